// The verdict, and the controls of the filter: levels, rules and search.
import { report } from "./data.js";
import { button, byId, counted, figure, icon, levels, listed, make, press } from "./dom.js";
import { countsOf, totalOf, worseFirst, worstOf } from "./filter.js";
import { describeClean, describeSetAside } from "./standing.js";

/** @param {Set<string>} set @param {string} member */
function toggle(set, member) {
  if (!set.delete(member)) {
    set.add(member);
  }
}

/** @param {Counts} totals */
function headlineOf(totals) {
  const faulty = report.files.filter((file) => file.tallies.length > 0).length;
  const found = listed(levels.filter((level) => totals[level] > 0).map((level) => counted(totals[level], level)));
  const share = faulty > 0 && faulty < report.files.length ? `${figure(faulty)} of ` : "";
  const since = report.revision && !report.listsOld ? ` affected by changes since ${report.revision}` : "";
  const unchecked = report.troubles.length > 0 ? `${figure(report.troubles.length)} could not be checked` : "";
  const files = `${share}${counted(report.files.length, "file")}${since}`;
  return [`${found || describeClean(report.files)} in ${files}`, ...describeSetAside(report.files), unchecked]
    .filter(Boolean).join("; ");
}

/** @param {Counts} totals */
function showVerdict(totals) {
  const headline = headlineOf(totals);
  const verdict = byId("verdict");
  const isBad = report.fails || report.troubles.length > 0;
  verdict.className = isBad ? "bad" : "good";
  verdict.textContent = isBad ? (report.fails ? "Failed" : "Incomplete") : "Passed";
  byId("headline").textContent = headline;
  byId("version").textContent = `J, K: findings · N, P: files · datlint ${report.version}`;
  document.title = `datlint: ${headline}`;
}

export class Controls {
  /** @param {import("./filter.js").Filter} filter @param {(cause: Cause) => void} onChange */
  constructor(filter, onChange) {
    this.filter = filter;
    this.tallies = report.files.flatMap((file) => file.tallies);
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    this.search.addEventListener("input", () => {
      filter.search = this.search.value;
      onChange("search");
    });
    this.search.addEventListener("keydown", ({ key }) => ["Enter", "ArrowDown"].includes(key) && byId("files").focus());

    /** @param {string} className @param {() => void} change @param {...(Node | string)} children */
    const control = (className, change, ...children) => button(className, () => {
      change();
      this.update();
      onChange("choice");
    }, ...children);
    const totals = countsOf(this.tallies);
    this.chips = levels.filter((level) => totals[level] > 0).map((level) => {
      const chip = control(`chip ${level}`, () => toggle(filter.hiddenLevels, level), icon(level),
        counted(totals[level], level));
      chip.title = `Show or hide ${level}s`;
      return { level, chip };
    });
    this.rules = Object.keys(report.rules)
      .map((rule) => ({ rule, tallies: this.tallies.filter((tally) => tally.rule === rule) }))
      .sort((a, b) => worseFirst(countsOf(a.tallies), countsOf(b.tallies)))
      .map(({ rule, tallies }) => ({ rule, tallies, row: control("rule", () => toggle(filter.rules, rule)) }));
    byId("levels").append(...this.chips.map(({ chip }) => chip));
    byId("rules").append(...this.rules.map(({ row }) => row));
    showVerdict(totals);
  }

  /**
   * Leaves out levels and rules that the report lacks, since no control could undo them.
   * @param {Pick<Bookmark, "hiddenLevels" | "rules" | "search">} bookmark
   */
  set({ hiddenLevels, rules, search }) {
    const { filter } = this;
    filter.hiddenLevels = new Set(hiddenLevels.filter((name) => this.chips.some(({ level }) => level === name)));
    filter.rules = new Set(rules.filter((name) => this.rules.some(({ rule }) => rule === name)));
    filter.search = this.search.value = search;
    this.update();
  }

  update() {
    const { filter } = this;
    const shownLevels = levels.filter((level) => !filter.hiddenLevels.has(level));
    this.chips.forEach(({ level, chip }) => press(chip, shownLevels.includes(level)));
    for (const { rule, tallies, row } of this.rules) {
      const files = tallies.filter((tally) => shownLevels.some((level) => tally[level] > 0)).length;
      const counts = countsOf(tallies);
      levels.filter((level) => !shownLevels.includes(level)).forEach((level) => (counts[level] = 0));
      row.hidden = files === 0;
      if (row.hidden) {
        filter.rules.delete(rule);
      }
      row.replaceChildren(icon(worstOf(counts)), make("span", "name", rule), make("span", "quiet", figure(files)),
        make("span", "total", figure(totalOf(counts))));
      row.title = `${report.rules[rule].summary}: ${counted(totalOf(counts), "finding")} in ${counted(files, "file")}`;
      press(row, filter.rules.has(rule));
    }
    byId("rules-title").hidden = this.rules.every(({ row }) => row.hidden);
  }
}
