// The middle of the page: the file's name, what changed in it, and the viewer or a notice of why there is none.
import { packedPictureOf, report, sceneOf } from "./data.js";
import { byId, counted, figure, icon, make } from "./dom.js";
import { describeClean, describeSetAside } from "./standing.js";
import { Viewer } from "./viewer/viewer.js";

/** With more points and triangles, the sign of loading is painted before the work starts. */
const quickRecords = 5000;

/** @param {Entry} entry @returns {Notice | null} */
function noticeFor({ file, trouble }) {
  const isClean = file.tallies.length === 0;
  const findings = isClean ? `${describeClean([file])}.` : "Its findings are listed all the same.";
  const symbol = isClean ? "clean" : "model";
  if (trouble) {
    return ["trouble", "This could not be checked", trouble];
  }
  if (file.absence === "large") {
    const limit = `${figure(report.mostRecords)} points and triangles together, in ${report.budgetMiB} MiB of text`;
    return [symbol, "Too large to draw", `The view takes up to ${limit}. ${findings}`];
  }
  if (file.absence === "budget") {
    const advice = "To see it, make a report of this file alone.";
    return [symbol, "Not embedded", `The report's room for models went to other files. ${findings} ${advice}`];
  }
  return file.absence ? [symbol, "Nothing to draw", "This file has no point that could be read."] : null;
}

/** @param {Pick<SceneData, "read" | "declared">} counts */
function describeSize({ read, declared }) {
  return /** @type {const} */ (["triangles", "points", "textures"]).map((kind) => {
    const share = read[kind] < declared[kind] ? `${figure(read[kind])} of ` : "";
    return share + counted(Math.max(read[kind], declared[kind]), kind.slice(0, -1));
  }).join(" · ");
}

/** @param {Entry} entry */
function showTitle({ file, trouble }) {
  const cut = file.path.lastIndexOf("/") + 1;
  const isClean = !trouble && file.tallies.length === 0;
  byId("title").hidden = false;
  byId("path").replaceChildren(make("span", "quiet", file.path.slice(0, cut)), file.path.slice(cut));
  byId("standing").replaceChildren(isClean ? make("span", "badge", icon("clean"), describeClean([file])) : "",
    describeSetAside([file]).join("; "));
}

function nextPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

export class Stage {
  /**
   * @param {import("./change.js").ChangeBar} changeBar
   * @param {(picked: Picked | null) => void} onPick Gets null for a record of the earlier version.
   */
  constructor(changeBar, onPick) {
    this.changeBar = changeBar;
    /** @type {Entry | null} */
    this.entry = null;
    /** @type {Version} */
    this.version = "after";
    /** @type {Promise<boolean>} Resolves to whether what was last asked for is drawn. */
    this.drawing = Promise.resolve(false);
    this.requests = 0;
    /** @type {Marks[]} Those of the entry last drawn. */
    this.marks = [];
    /** @type {Entry | null} The one that the viewer's camera is set for. */
    this.framed = null;
    /** @type {Viewer | null} */
    this.viewer = null;
    this.whyNoViewer = "";
    try {
      this.viewer = new Viewer(byId("viewer"), {
        packedPicture: packedPictureOf,
        onPick: (picked) => onPick(this.version === "after" ? picked : null),
      });
    } catch (error) {
      this.whyNoViewer = /** @type {Error} */ (error).message;
    }
  }

  /**
   * Shows a notice in place of any file.
   * @param {Notice} notice
   */
  clear(notice) {
    this.entry = null;
    byId("title").hidden = true;
    this.changeBar.show(null, false);
    this.notify(notice);
  }

  /** @param {Notice} notice */
  notify([symbol, title, text]) {
    ++this.requests;
    this.drawing = Promise.resolve(false);
    byId("notice").replaceChildren(icon(symbol), make("h3", "", title), make("p", "", text));
    byId("stage").dataset.state = "notice";
  }

  /**
   * Resolves to whether the entry is now drawn.
   * @param {Entry} entry
   */
  show(entry) {
    if (entry === this.entry) {
      return this.drawing;
    }
    this.entry = entry;
    showTitle(entry);
    this.changeBar.show(entry.file, Boolean(this.viewer));
    this.load(entry, "after");
    return this.drawing;
  }

  /**
   * The camera stays, so that only what changed moves.
   * @param {Version} version
   */
  switchTo(version) {
    if (this.entry?.file.hasEarlier && version !== this.version) {
      this.load(this.entry, version);
    }
    return this.drawing;
  }

  /** @param {Entry} entry @param {Version} version */
  load(entry, version) {
    this.version = version;
    this.changeBar.showVersion(version);
    byId("stats").textContent = entry.trouble ? "" : describeSize({ read: entry.file, declared: entry.file });
    const notice = version === "after" ? noticeFor(entry) : null;
    if (notice || !this.viewer) {
      this.notify(notice || ["model", "No 3D view", `${this.whyNoViewer} The lists still work.`]);
    } else {
      this.drawing = this.draw(this.viewer, entry, version);
    }
  }

  /** @param {Viewer} viewer @param {Entry} entry @param {Version} version */
  async draw(viewer, entry, version) {
    const request = ++this.requests;
    const isWanted = () => request === this.requests;
    const keepCamera = entry === this.framed;
    const isSlow = entry.file.points + entry.file.triangles > quickRecords;
    // A quick switch between versions must not blink, since the eye finds the change by what moves.
    byId("stage").dataset.state = keepCamera && !isSlow ? "switching" : "loading";
    if (isSlow) {
      await nextPaint();
    }
    const scene = isWanted() && sceneOf(entry, version);
    if (!scene) {
      return false;
    }
    this.framed = keepCamera ? entry : null;
    if (!(await viewer.show(scene, { keepCamera })) || !isWanted()) {
      return false;
    }
    this.framed = entry;
    byId("stats").textContent = describeSize(scene);
    this.marks = version === "after" ? scene.marks : this.marks;
    byId("stage").dataset.state = "drawn";
    return true;
  }
}
