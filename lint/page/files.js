// The list of files. Only the rows in view are in the page, so any number of files stays quick.
import { entries } from "./data.js";
import { byId, figure, icon, levels, make } from "./dom.js";
import { worseFirst } from "./filter.js";
import { clamp } from "./viewer/vectors.js";

/** As in the style sheet. */
const rowHeight = 44;

/** @param {Match} match */
function badgesOf({ entry, counts, mayBeMore }) {
  const badges = levels.filter((level) => counts[level] > 0)
    .map((level) => make("span", "badge", icon(level), figure(counts[level]) + (mayBeMore ? "+" : "")));
  if (entry.trouble) {
    return [make("span", "badge", icon("trouble"), "not checked")];
  }
  return badges.length > 0 ? badges : [icon("clean")];
}

export class FileRows {
  /** @param {(entry: Entry, isByPointer: boolean) => void} onChoose */
  constructor(onChoose) {
    this.onChoose = onChoose;
    /** @type {Match[]} */
    this.matches = [];
    /** The open file's place in `matches`, or -1. */
    this.position = -1;
    /** @type {Map<number, HTMLElement>} Those in the page, by position. */
    this.rows = new Map();
    this.list = byId("files");
    this.list.addEventListener("scroll", () => this.showRows());
    this.list.addEventListener("keydown", (event) => this.followKey(event));
    new ResizeObserver(() => this.showRows()).observe(this.list);
  }

  /** @param {import("./filter.js").Filter} filter */
  applyFilter(filter) {
    const isUnchecked = (/** @type {Match} */ { entry }) => Number(Boolean(entry.trouble));
    this.matches = entries.flatMap((entry) => filter.match(entry) || [])
      .sort((a, b) => isUnchecked(b) - isUnchecked(a) || worseFirst(a.counts, b.counts));
    const share = this.matches.length < entries.length ? `${figure(this.matches.length)} of ` : "";
    byId("file-count").textContent = share + figure(entries.length);
    this.rows.clear();
    byId("rows").replaceChildren();
    byId("rows").style.height = `${rowHeight * this.matches.length}px`;
    this.list.scrollTop = 0;
  }

  /**
   * The entry if it is in the list, else the first that is.
   * @param {Entry | null} entry @returns {Entry | null}
   */
  listedOrFirst(entry) {
    return (this.matches.find((match) => match.entry === entry) || this.matches[0])?.entry || null;
  }

  /** @param {Entry | null} entry */
  select(entry) {
    this.position = this.matches.findIndex((match) => match.entry === entry);
    const top = rowHeight * Math.max(0, this.position);
    this.list.scrollTop = clamp(this.list.scrollTop, top + rowHeight - this.list.clientHeight, top);
    this.showRows();
  }

  /** @param {number} rows */
  step(rows) {
    const position = clamp(this.position + rows, 0, this.matches.length - 1);
    if (position !== this.position && position >= 0) {
      this.onChoose(this.matches[position].entry, false);
    }
  }

  /** @param {KeyboardEvent} event */
  followKey(event) {
    const page = Math.floor(this.list.clientHeight / rowHeight);
    /** @type {Record<string, number>} */
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (event.key in steps) {
      event.preventDefault();
      this.step(steps[event.key]);
    }
  }

  /** Rows that stay in view stay in the page, so that a press on one outlasts a scroll. */
  showRows() {
    const first = Math.max(0, Math.floor(this.list.scrollTop / rowHeight) - 5);
    const end = Math.min(this.matches.length, first + Math.ceil(this.list.clientHeight / rowHeight) + 10);
    for (const [position, row] of this.rows) {
      if (position < first || position >= end) {
        row.remove();
        this.rows.delete(position);
      }
    }
    for (let position = end - 1; position >= first; --position) {
      const row = this.rows.get(position) ||
        byId("rows").insertBefore(this.rowOf(this.matches[position], position), this.rows.get(position + 1) || null);
      row.setAttribute("aria-selected", String(position === this.position));
      this.rows.set(position, row);
    }
    this.list.setAttribute("aria-activedescendant", this.position < 0 ? "" : `row-${this.position}`);
  }

  /** @param {Match} match @param {number} position */
  rowOf(match, position) {
    const { path } = match.entry.file;
    const cut = path.lastIndexOf("/") + 1;
    const names = make("span", "names", make("span", "name", path.slice(cut) || path),
      make("span", "folder", make("bdi", "", path.slice(0, cut))));
    const row = make("div", "file", names, ...badgesOf(match));
    row.id = `row-${position}`;
    row.title = path;
    row.style.top = `${rowHeight * position}px`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-posinset", String(position + 1));
    row.setAttribute("aria-setsize", String(this.matches.length));
    row.addEventListener("click", () => this.onChoose(match.entry, true));
    return row;
  }
}
