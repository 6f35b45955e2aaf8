// Which findings the levels, rules and search leave.
import { levels } from "./dom.js";

/** @param {Tally[]} tallies @returns {Counts} */
export function countsOf(tallies) {
  const sum = (/** @type {Level} */ level) => tallies.reduce((total, tally) => total + tally[level], 0);
  return { error: sum("error"), warning: sum("warning"), note: sum("note") };
}

/** @param {Counts} counts */
export function totalOf(counts) {
  return counts.error + counts.warning + counts.note;
}

/**
 * How many of the counted findings these describe.
 * @param {Finding[]} findings
 */
export function countDescribed(findings) {
  return findings.reduce((sum, { standsFor = 1 }) => sum + standsFor, 0);
}

/** @param {Counts} counts */
export function worstOf(counts) {
  return levels.find((level) => counts[level] > 0) || "note";
}

/** @param {Counts} a @param {Counts} b */
export function worseFirst(a, b) {
  return b.error - a.error || b.warning - a.warning || b.note - a.note;
}

/** @param {string} text @param {string[]} words */
function hasAll(text, words) {
  const lower = text.toLowerCase();
  return words.every((word) => lower.includes(word));
}

export class Filter {
  constructor() {
    /** @type {Set<string>} */
    this.hiddenLevels = new Set();
    /** @type {Set<string>} Empty for all. */
    this.rules = new Set();
    this.search = "";
  }

  /**
   * The search plays no part here: it only chooses files.
   * @param {{rule: string, level: Level}} item
   */
  passes({ rule, level }) {
    return !this.hiddenLevels.has(level) && (this.rules.size === 0 || this.rules.has(rule));
  }

  /**
   * The tallies of the findings that pass.
   * @param {Tally[]} tallies @returns {Tally[]}
   */
  left(tallies) {
    return tallies.map(({ rule, ...counts }) => {
      const count = (/** @type {Level} */ level) => (this.passes({ rule, level }) ? counts[level] : 0);
      return { rule, error: count("error"), warning: count("warning"), note: count("note") };
    }).filter((tally) => totalOf(tally) > 0);
  }

  /**
   * A file's row in the list, or null if it has none. Each word of the search must be in the path or the finding.
   * @param {Entry} entry @returns {Match | null}
   */
  match(entry) {
    const { file, trouble } = entry;
    const words = this.search.toLowerCase().split(/\s+/).filter((word) => !hasAll(file.path, [word]));
    const tallies = this.left(file.tallies);
    const counts = countsOf(tallies.filter(({ rule }) => hasAll(rule, words)));
    let mayBeMore = false;
    for (const tally of tallies.filter(({ rule }) => !hasAll(rule, words))) {
      const listed = file.findings.filter((finding) => finding.rule === tally.rule && this.passes(finding));
      const found = listed.filter(({ rule, message }) => hasAll(`${rule} ${message}`, words));
      found.forEach((finding) => (counts[finding.level] += countDescribed([finding])));
      mayBeMore = mayBeMore || (found.length > 0 && countDescribed(listed) < totalOf(tally));
    }
    const needsFindings = words.length > 0 || this.rules.size > 0 || (this.hiddenLevels.size > 0 && !trouble);
    return needsFindings && totalOf(counts) === 0 ? null : { entry, counts, mayBeMore };
  }
}
