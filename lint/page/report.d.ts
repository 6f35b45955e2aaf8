// What lint/src/report/html.cpp writes into the page, and the types that the page's modules share.

type Counts = Record<Level, number>;

interface Place {
  line: number;
  column: number;
  before: string;
  marked: string;
  after: string;
}

interface Finding {
  rule: string;
  level: Level;
  message: string;
  label: string;
  help: string;
  place: Place;
  /** The command that mends it. */
  fix?: string;
  /** It was there before the commit. */
  isOld?: true;
  /** How many of the counted findings it describes, if not one. */
  standsFor?: number;
  related?: { message: string; place: Place }[];
  elements?: Elements;
}

interface Tally extends Counts {
  rule: string;
}

/** A line of `datlint diff`. */
interface Statement {
  text: string;
  /** The versions whose scenes have elements for it. */
  seenIn: Version[];
}

interface FileReport extends RecordCounts {
  path: string;
  excused: number;
  /** Findings that the earlier version had too. They are in `tallies` only if the report lists them. */
  old: number;
  tallies: Tally[];
  findings: Finding[];
  /** Why there is no scene. */
  absence?: "nothing" | "large" | "budget";
  /** For a changed model: what `datlint diff` says, and whether its earlier version has a scene. */
  difference?: Statement[];
  hasEarlier?: boolean;
}

interface CheckReport {
  version: string;
  fails: boolean;
  listsOld: boolean;
  /** What the models are compared with, if anything. */
  revision?: string;
  mostRecords: number;
  budgetMiB: number;
  rules: Record<string, { summary: string; explanation: string }>;
  troubles: { path: string; message: string }[];
  /** Worst first. */
  files: FileReport[];
}

/** A checked file, or one that could not be checked. */
interface Entry {
  file: FileReport;
  /** Its place in the report's files. */
  number: number;
  trouble?: string;
}

/** An entry that passes the filter, with the findings that do. */
interface Match {
  entry: Entry;
  counts: Counts;
  /** The search could not look at unlisted findings. */
  mayBeMore: boolean;
}

/** What the address holds. */
interface Bookmark {
  path: string;
  rules: string[];
  hiddenLevels: string[];
  search: string;
  theme: string;
}

/** What changed the view. */
type Cause = "address" | "search" | "choice";
type Version = "before" | "after";
type Notice = [symbol: "clean" | "trouble" | "model", title: string, text: string];
