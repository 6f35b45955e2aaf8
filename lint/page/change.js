// The bar above a changed model: the switch between its versions, and what `datlint diff` says.
import { button, byId, make, press } from "./dom.js";

/** @type {Version[]} */
const versions = ["before", "after"];

export class ChangeBar {
  /** @param {(version: Version) => void} onSwitch @param {(statement: Statement | null) => void} onChoose */
  constructor(onSwitch, onChoose) {
    this.onChoose = onChoose;
    /** @type {Statement[]} */
    this.statements = [];
    /** The chosen statement's place, or -1. */
    this.chosen = -1;
    versions.forEach((version) => byId(version).addEventListener("click", () => onSwitch(version)));
  }

  /** @param {FileReport | null} file @param {boolean} canDraw */
  show(file, canDraw) {
    this.statements = file?.difference || [];
    byId("change").hidden = this.statements.length === 0;
    byId("versions").hidden = !file?.hasEarlier || !canDraw;
    byId("difference").replaceChildren(...this.statements.map(({ text, seenIn }, place) =>
      make("li", "", seenIn.length > 0 && canDraw ? button("", () => this.toggle(place), text) : text)));
    this.select(-1);
  }

  /** @param {Version} shown */
  showVersion(shown) {
    versions.forEach((version) => press(byId(version), version === shown));
  }

  /** @param {number} place */
  toggle(place) {
    this.select(place === this.chosen ? -1 : place);
    this.onChoose(this.statements[this.chosen] || null);
  }

  /** @param {number} place */
  select(place) {
    this.chosen = place;
    [...byId("difference").children].forEach((item, other) => {
      item.querySelectorAll("button").forEach((control) => press(control, other === place));
    });
  }
}
