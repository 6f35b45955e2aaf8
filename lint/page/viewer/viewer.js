// A model in 3D with its switches, remarks and legend. It knows nothing of the report, so any page can hold one.
import { button, levels, make, press, sourceLine } from "../dom.js";
import { elementsOf, geometryOf, hasGeometry, recordOn, sourceOf } from "./geometry.js";
import { Pictures } from "./pictures.js";
import { remarksOn } from "./remarks.js";
import { Shape } from "./shape.js";
import { Viewport } from "./viewport.js";

/** @type {[keyof Shown, string][]} Each one's key is its first letter. */
const switches = [["textures", "Textures"], ["wireframe", "Wireframe"], ["backs", "Back faces"], ["marks", "Marks"]];
const longestPickedLine = 200;

/**
 * As the file calls it: "Point 7".
 * @param {Geometry} geometry @param {RecordRef} record
 */
function nameOf(geometry, record) {
  return `${record.kind === "points" ? "Point" : "Triangle"} ${sourceOf(geometry, record).text.trim().split(" ")[0]}`;
}

/** @param {string} look @param {string} name */
function legendKey(look, name = look) {
  return make("span", "key", make("i", look), name);
}

export class Viewer {
  /**
   * Fills the host element. Throws if the browser has no WebGL 2.
   * @param {HTMLElement} host
   * @param {object} owner
   * @param {(picture: number) => string} owner.packedPicture A texture's image file, deflated and in hexadecimal.
   * @param {(picked: Picked | null) => void} owner.onPick Called when the user clicks a record, or beside the model.
   */
  constructor(host, { packedPicture, onPick }) {
    this.onPick = onPick;
    this.pictures = new Pictures(packedPicture);
    /** @type {SceneData | null} */
    this.scene = null;
    /** @type {SceneData | null} The scene last asked for, which may still be loading. */
    this.wanted = null;
    /** @type {RecordRef | null} */
    this.inspected = null;
    /** @type {(marks: Marks) => boolean} */
    this.isMarkShown = () => true;
    /** @type {Record<string, () => void>} By key, for the owner to bind. */
    this.shortcuts = { escape: () => this.pick([]) };

    this.covered = make("p", "covered", "Hidden behind other faces, and shown through them");
    this.picked = make("div", "picked");
    this.remarks = make("ul", "remarks");
    this.keys = make("span", "keys");
    for (const status of [this.covered, this.picked]) {
      status.setAttribute("role", "status");
      status.hidden = true;
    }
    const canvas = make("canvas", "");
    this.viewport = new Viewport(canvas, (records) => this.pick(records), (isCovered) => {
      this.covered.hidden = !isCovered;
    });
    const hint = make("span", "hint", "Click a triangle or a corner · drag to orbit · Shift-drag to pan");
    host.classList.add("viewer");
    host.replaceChildren(this.toolbar(), make("div", "picture", canvas, this.covered), this.picked, this.remarks,
      make("div", "legend", this.keys, hint));
  }

  toolbar() {
    const { viewport } = this;
    const buttons = switches.map(([name, label]) => {
      const toggle = button("", () => press(toggle, viewport.toggle(name)), label);
      press(toggle, viewport.shown[name]);
      return toggle;
    });
    buttons.push(button("", () => viewport.turnTo(null), "Fit"));
    for (const tool of buttons) {
      const key = String(tool.textContent)[0];
      tool.title = `Key: ${key}`;
      this.shortcuts[key.toLowerCase()] = () => tool.click();
    }
    return make("div", "tools", ...buttons);
  }

  /**
   * Draws a scene with nothing chosen. Resolves to false if a later call has overtaken this one.
   * @param {SceneData} scene
   * @param {{keepCamera?: boolean}} options
   */
  async show(scene, { keepCamera = false } = {}) {
    this.wanted = scene;
    const pictures = await this.pictures.load(scene.textures);
    if (this.wanted !== scene) {
      return false;
    }
    const shape = new Shape(geometryOf(scene));
    const { records, textures } = remarksOn(scene, shape.drawable.length, pictures);
    this.scene = scene;
    this.remarks.replaceChildren(...records.map((remark) => make("li", "grave", remark)),
      ...textures.map((remark) => make("li", "", remark)));
    this.viewport.show(shape, pictures, keepCamera);
    this.pictures.keepOnly(scene.textures);
    this.filterMarks(this.isMarkShown);
    return true;
  }

  /** The scene's marks that are shown. */
  marks() {
    return this.scene ? this.scene.marks.filter(this.isMarkShown) : [];
  }

  /**
   * Shows only some marks, in this scene and later ones.
   * @param {(marks: Marks) => boolean} isShown
   */
  filterMarks(isShown) {
    this.isMarkShown = isShown;
    // What is worse, or rarer, is drawn on top.
    const layers = this.marks()
      .filter(({ elements }) => hasGeometry(elements))
      .sort((a, b) => levels.indexOf(b.level) - levels.indexOf(a.level) || b.findings - a.findings)
      .map(({ level, elements }) => ({ look: level, elements }));
    const present = levels.filter((level) => layers.some(({ look }) => look === level));
    this.keys.replaceChildren(...present.map((level) => legendKey(level)), legendKey("chosen"),
      legendKey("back", "back face"));
    this.viewport.mark(layers);
    this.inspect(null);
  }

  /**
   * Highlights a finding's elements. The camera stays.
   * @param {Elements | null} elements
   */
  highlight(elements) {
    const { shape } = this.viewport;
    this.inspect(null);
    this.viewport.highlight(shape && elements && shape.withTrianglesToShow(elements));
  }

  /**
   * Highlights a finding's elements and turns to them, or with null to the whole model.
   * @param {Elements | null} elements
   */
  turnTo(elements) {
    this.highlight(elements);
    this.viewport.turnTo(this.viewport.chosen);
  }

  /**
   * Highlights the point or triangle on a line of the file, or nothing if there is none. The camera stays.
   * @param {number} line From 1.
   */
  lightLine(line) {
    const { shape } = this.viewport;
    this.inspect(shape && recordOn(shape.geometry, line));
  }

  /** To call when the style sheet's colours have changed. */
  redraw() {
    this.viewport.redraw();
  }

  /**
   * Picks the first of the records under the pointer, or the one after that which is picked already.
   * @param {Clicked[]} records
   */
  pick(records) {
    const { inspected, viewport: { shape } } = this;
    const last = records.findIndex(({ kind, index }) => kind === inspected?.kind && index === inspected.index);
    const record = records[last + 1] || records[0] || null;
    this.inspect(record);
    if (records.length > 1) {
      this.picked.append(make("span", "quiet", `${records.length} triangles lie here. Click again for the next.`));
    }
    this.onPick(shape && record &&
      { kind: record.kind, index: record.index, line: sourceOf(shape.geometry, record).line });
  }

  /**
   * Highlights a record, and shows its line and the rules that mark it.
   * @param {Clicked | null} record
   */
  inspect(record) {
    const { scene, viewport: { shape } } = this;
    this.inspected = record;
    this.picked.hidden = !record;
    this.viewport.highlight(record && elementsOf(record), record?.spot);
    if (!record || !scene || !shape) {
      return;
    }
    const isPoint = record.kind === "points";
    const { line, text } = sourceOf(shape.geometry, record);
    const texture = isPoint ? undefined : scene.textures[shape.geometry.textureOfTriangle[record.index]];
    const rules = this.marks()
      .filter(({ elements }) => elements[record.kind].includes(record.index))
      .map(({ rule, level }) => legendKey(level, rule));
    const name = make("strong", "", nameOf(shape.geometry, record));
    this.picked.replaceChildren(make("div", "about", name, make("span", "quiet", texture?.name || ""), ...rules),
      sourceLine(line, text.length > longestPickedLine ? `${text.slice(0, longestPickedLine)}…` : text),
      isPoint ? "" : this.cornerButtons(shape, record.index));
  }

  /** @param {Shape} shape @param {number} triangle */
  cornerButtons(shape, triangle) {
    const corners = shape.pointsOf(triangle).filter((index) => shape.points[index] !== undefined).map((index) => {
      /** @type {RecordRef} */
      const point = { kind: "points", index };
      const label = `${nameOf(shape.geometry, point)}, line ${sourceOf(shape.geometry, point).line}`;
      return button("", () => this.pick([point]), label);
    });
    return make("div", "corners", ...corners);
  }
}
