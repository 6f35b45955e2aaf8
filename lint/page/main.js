// Joins the address, the filter, the lists and the stage.
import { Address } from "./address.js";
import { Controls } from "./controls.js";
import { entries } from "./data.js";
import { byId } from "./dom.js";
import { FileRows } from "./files.js";
import { Filter } from "./filter.js";
import { FindingList } from "./findings.js";
import { Stage } from "./stage.js";

const activeFilter = new Filter();
const address = new Address(followBookmark);
const controls = new Controls(activeFilter, followFilter);
const fileRows = new FileRows(chooseFile);
const findingList = new FindingList(activeFilter, showFinding, () => {
  controls.set({ hiddenLevels: [], rules: [], search: activeFilter.search });
  fileRows.applyFilter(activeFilter);
  openEntry(stage.entry, "choice");
});
const stage = new Stage((picked) => findingList.selectAbout(picked));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** "dark", "light", or "" to follow the system. */
let chosenTheme = "";

/** @param {Cause} cause */
function recordView(cause, path = stage.entry?.file.path || "") {
  const { rules, hiddenLevels, search } = activeFilter;
  address.record({ path, rules: [...rules], hiddenLevels: [...hiddenLevels], search, theme: chosenTheme }, cause);
}

/** @param {Entry | null} entry @param {Cause} cause */
async function openEntry(entry, cause) {
  fileRows.select(entry);
  findingList.show(entry && entry.file);
  stage.viewer?.filterMarks((marks) => activeFilter.passes(marks));
  recordView(cause, entry?.file.path || "");
  if (!entry) {
    stage.clear(entries.length === 0 ? ["clean", "All clear", "There was no model to check."] :
      ["model", "No file matches", "Clear the search, or change the levels and rules to show."]);
  } else if (await stage.show(entry)) {
    findingList.tellUnlisted(stage.marks);
  }
}

/** On a small screen, the model is below the lists. */
function scrollToModel() {
  byId("main").scrollIntoView();
}

/** @param {Entry} entry @param {boolean} isByPointer */
function chooseFile(entry, isByPointer) {
  openEntry(entry, "choice");
  if (isByPointer) {
    scrollToModel();
  }
}

/** @param {Finding | null} finding */
async function showFinding(finding) {
  if ((await stage.switchTo("after")) && finding === findingList.chosen) {
    stage.viewer?.turnTo(finding?.elements || null);
  }
}

/** @param {Version} version */
async function showVersion(version) {
  // A finding is about the present version, so its highlight comes back with that.
  if ((await stage.switchTo(version)) && version === "after" && findingList.chosen) {
    stage.viewer?.highlight(findingList.chosen.elements || null);
  }
}

/** @param {Cause} cause */
function followFilter(cause) {
  fileRows.applyFilter(activeFilter);
  openEntry(fileRows.listedOrFirst(stage.entry), cause);
}

/** @param {Bookmark} bookmark @param {boolean} isLink */
function followBookmark(bookmark, isLink) {
  const { path, theme } = bookmark;
  setTheme(["dark", "light"].includes(theme) ? theme : chosenTheme);
  controls.set(bookmark);
  fileRows.applyFilter(activeFilter);
  const entry = path ? entries.find(({ file }) => file.path === path) : fileRows.listedOrFirst(null);
  if (entry === undefined) {
    fileRows.select(null);
    findingList.show(null);
    stage.clear(["trouble", "Not in this report", `The link names ${path}, which was not among the files checked.`]);
  } else {
    openEntry(entry, "address");
  }
  if (path && isLink) {
    scrollToModel();
  }
}

/** @param {string} theme */
function setTheme(theme) {
  chosenTheme = theme;
  document.documentElement.classList.toggle("dark", theme ? theme === "dark" : prefersDark.matches);
  stage.viewer?.redraw();
}

/** @type {Record<string, () => void>} */
const shortcuts = {
  escape: () => findingList.select(null),
  ...stage.viewer?.shortcuts,
  "/": () => byId("search").focus(),
  j: () => findingList.step(1),
  k: () => findingList.step(-1),
  n: () => fileRows.step(1),
  p: () => fileRows.step(-1),
  c: () => showVersion(stage.version === "after" ? "before" : "after"),
};

document.addEventListener("keydown", (event) => {
  const act = shortcuts[event.key.toLowerCase()];
  if (act && event.target !== byId("search") && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    act();
  }
});
byId("before").addEventListener("click", () => showVersion("before"));
byId("after").addEventListener("click", () => showVersion("after"));
prefersDark.addEventListener("change", () => setTheme(chosenTheme));
byId("theme").addEventListener("click", () => {
  setTheme(document.documentElement.classList.contains("dark") ? "light" : "dark");
  recordView("address");
});
address.follow(true);
