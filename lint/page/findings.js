// The findings of one file, by rule.
import { report } from "./data.js";
import { button, byId, counted, figure, icon, levels, make, press, sourceLine } from "./dom.js";
import { countDescribed, countsOf, totalOf, worstOf } from "./filter.js";
import { hasGeometry } from "./viewer/geometry.js";
import { clamp } from "./viewer/vectors.js";

/** Findings of a rule that enter the page at a time. */
const findingsAtOnce = 100;
/** With more than this, some rules are out of sight, so buttons lead to them. */
const findingsInView = 6;
/** The room kept around a card that is scrolled to, in pixels. */
const cardMargin = 8;

/** @param {Place} place @param {string} [label] */
function snippetOf({ line, before, marked, after }, label = "") {
  const isWholeLine = !before.trim() && !after.trim();
  const mark = make("mark", "", marked);
  mark.title = label;
  return marked ? sourceLine(line, ...(isWholeLine ? [marked] : [before, mark, after])) : "";
}

/**
 * Each word is a box, so that no line breaks within `--fix`.
 * @param {string} command
 */
function commandOf(command) {
  return make("code", "command", ...command.split(/( )/).map((word) => (word === " " ? word : make("span", "", word))));
}

/** @param {Finding} finding */
function detailsOf({ related = [], help, fix }) {
  /** @param {string} name @param {...(Node | string)} text */
  const advice = (name, ...text) => make("span", "advice", make("b", "", name), make("span", "", ...text));
  return make("span", "details",
    ...related.flatMap(({ message, place }) => [make("span", "quiet", message), snippetOf(place)]),
    help ? advice("Help", help) : "",
    fix ? advice("Fix", commandOf(fix)) : "");
}

function oldTag() {
  return Object.assign(make("span", "count", "old"), { title: "This was there before the commit" });
}

/**
 * Not a `<button>`, in which some browsers let no text be selected.
 * @param {Finding} finding @param {() => void} toggle
 */
function cardOf(finding, toggle) {
  const { level, message, place, label, isOld } = finding;
  const heading = make("span", "message", icon(level), make("span", "", message), isOld ? oldTag() : "");
  const card = make("div", `finding ${level}`, heading, snippetOf(place, label), detailsOf(finding));
  card.tabIndex = 0;
  card.setAttribute("role", "button");
  press(card, false);
  card.addEventListener("click", ({ target }) => {
    const selection = getSelection();
    const isSelecting = selection && !selection.isCollapsed && card.contains(selection.anchorNode);
    // Only its heading folds a card, since a click in a line may be the first of a double click.
    const mayToggle = card.getAttribute("aria-pressed") === "false" || heading.contains(/** @type {Node} */ (target));
    if (mayToggle && !isSelecting) {
      toggle();
    }
  });
  card.addEventListener("keydown", (event) => {
    if (["Enter", " "].includes(event.key)) {
      event.preventDefault();
      toggle();
    }
  });
  return card;
}

/** One rule's findings. Their cards enter the page as they are needed. */
class Group {
  /** @param {Tally} tally @param {Finding[]} findings @param {(finding: Finding) => void} toggle */
  constructor(tally, findings, toggle) {
    const { summary, explanation } = report.rules[tally.rule];
    const level = worstOf(tally);
    const heading = make("summary", "", icon(level), make("h3", "", summary),
      make("span", "count", figure(totalOf(tally))), make("span", "name", `${level} · ${tally.rule}`));
    this.tally = tally;
    this.findings = findings;
    this.toggle = toggle;
    this.cards = make("div", "cards");
    this.more = button("more", () => this.addCards(), "Show more");
    this.unlisted = make("p", "unlisted");
    this.unlisted.hidden = totalOf(tally) === countDescribed(findings);
    this.element = make("div", "group", make("details", "", heading, make("p", "", explanation)), this.cards,
      this.more, this.unlisted);
    this.addCards();
  }

  addCards() {
    const next = this.findings.slice(this.cards.childElementCount, this.cards.childElementCount + findingsAtOnce);
    this.cards.append(...next.map((finding) => cardOf(finding, () => this.toggle(finding))));
    this.more.hidden = this.cards.childElementCount === this.findings.length;
  }

  /** @param {Finding} finding */
  cardFor(finding) {
    const index = this.findings.indexOf(finding);
    while (this.cards.childElementCount <= index) {
      this.addCards();
    }
    return /** @type {HTMLElement} */ (this.cards.children[index]);
  }

  /** @param {number} marked */
  tellUnlisted(marked) {
    const total = totalOf(this.tally);
    const share = marked < total ? `The first ${figure(marked)}` : `All ${figure(total)}`;
    const unlisted = counted(total - countDescribed(this.findings), "more finding");
    this.unlisted.replaceChildren(make("b", "", `${unlisted} not listed. `),
      marked > 0 ? `${share} are marked on the model. ` : "", make("code", "", "--max-per-rule 0"), " lists all.");
  }
}

export class FindingList {
  /**
   * @param {import("./filter.js").Filter} filter
   * @param {(finding: Finding | null) => void} onChoose @param {() => void} onShowAll
   */
  constructor(filter, onChoose, onShowAll) {
    this.filter = filter;
    this.onChoose = onChoose;
    this.onShowAll = onShowAll;
    this.element = byId("findings");
    /** @type {Group[]} */
    this.groups = [];
    /** @type {Finding | null} */
    this.chosen = null;
  }

  /** @param {FileReport | null} file */
  show(file) {
    const { tallies, findings } = file || { tallies: [], findings: [] };
    const isAllOld = (/** @type {Tally} */ { rule }) =>
      Number(findings.every((finding) => finding.rule !== rule || finding.isOld));
    const left = this.filter.left(tallies).sort((a, b) =>
      isAllOld(a) - isAllOld(b) || levels.indexOf(worstOf(a)) - levels.indexOf(worstOf(b)) || totalOf(a) - totalOf(b));
    this.chosen = null;
    this.groups = left.map((tally) => new Group(tally,
      findings.filter((finding) => finding.rule === tally.rule && this.filter.passes(finding)),
      (finding) => this.choose(this.chosen === finding ? null : finding)));
    this.element.replaceChildren(...this.groups.map(({ element }) => element));

    const hidden = totalOf(countsOf(tallies)) - totalOf(countsOf(left));
    if (hidden > 0) {
      this.element.prepend(make("p", "filtered", `The filter hides ${counted(hidden, "finding")} of this file. `,
        button("", this.onShowAll, "Show all")));
    }
    if (this.groups.length > 1 && this.listed().length > findingsInView) {
      this.element.prepend(make("div", "jumps", ...this.groups.map(({ tally, element }) =>
        button("chip", () => this.reveal(element, true), icon(worstOf(tally)), tally.rule))));
    }
    this.element.scrollTop = 0;
    this.tellUnlisted([]);
  }

  listed() {
    return this.groups.flatMap(({ findings }) => findings);
  }

  /**
   * Says how many findings are not listed, and whether the view marks them.
   * @param {Marks[]} allMarks
   */
  tellUnlisted(allMarks) {
    const drawn = allMarks.filter((marks) => this.filter.passes(marks) && hasGeometry(marks.elements));
    for (const group of this.groups.filter(({ unlisted }) => !unlisted.hidden)) {
      const own = drawn.filter(({ rule }) => rule === group.tally.rule);
      group.tellUnlisted(own.reduce((sum, { findings }) => sum + findings, 0));
    }
  }

  /**
   * Scrolls the list alone. `scrollIntoView` would also scroll a small screen away from the model.
   * @param {HTMLElement} part @param {boolean} toTop
   */
  reveal(part, toTop) {
    const list = this.element.getBoundingClientRect();
    const { top, bottom } = part.getBoundingClientRect();
    const toItsTop = top - list.top - (this.element.querySelector(".jumps")?.clientHeight || 0) - cardMargin;
    this.element.scrollTop += toTop ? toItsTop : clamp(0, bottom - list.bottom + cardMargin, toItsTop);
  }

  /** @param {Finding | null} finding */
  cardFor(finding) {
    return finding && this.groups.find(({ tally }) => tally.rule === finding.rule)?.cardFor(finding);
  }

  /** @param {Finding | null} finding */
  select(finding) {
    const [before, card] = [this.cardFor(this.chosen), this.cardFor(finding)];
    this.chosen = finding;
    if (before) {
      press(before, false);
    }
    if (card) {
      press(card, true);
      this.reveal(card, false);
    }
  }

  /** @param {Finding | null} finding */
  choose(finding) {
    this.select(finding);
    this.onChoose(finding);
  }

  /**
   * Selects a listed finding about a record, if possible one on its own line.
   * @param {Picked | null} picked
   */
  selectAbout(picked) {
    const about = this.listed().filter(({ elements }) => picked && elements?.[picked.kind].includes(picked.index));
    this.select(about.find(({ place }) => place.line === picked?.line) || about[0] || null);
  }

  /**
   * Chooses the next finding, or the one before.
   * @param {1 | -1} way
   */
  step(way) {
    const findings = this.listed();
    const next = findings[findings.findIndex((finding) => finding === this.chosen) + way];
    if (next) {
      this.choose(next);
      this.cardFor(next)?.focus({ preventScroll: true });
    }
  }
}
