// Joins the address, the filter, the lists and the stage.
import { Address } from "./address.js";
import { ChangeBar } from "./change.js";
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
const changeBar = new ChangeBar(showVersion, showStatement);
const stage = new Stage(changeBar, (picked) => {
  changeBar.select(-1);
  findingList.selectAbout(picked);
});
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
  changeBar.select(-1);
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

/** What the chosen finding or statement is about in the version shown. A finding is about the later one only. */
function chosenElements() {
  const finding = stage.version === "after" ? findingList.chosen : null;
  return stage.viewer?.scene?.changes?.[changeBar.chosen] || finding?.elements || null;
}

/** @param {Statement | null} statement */
async function showStatement(statement) {
  findingList.select(null);
  const isSeenHere = !statement || statement.seenIn.includes(stage.version);
  if (await stage.switchTo(isSeenHere ? stage.version : statement.seenIn[0])) {
    stage.viewer?.turnTo(chosenElements());
  }
}

/** @param {Finding | null} finding */
async function showFinding(finding) {
  changeBar.select(-1);
  if ((await stage.switchTo("after")) && finding === findingList.chosen) {
    stage.viewer?.turnTo(finding?.elements || null);
  }
}

/** @param {Version} version */
async function showVersion(version) {
  if (await stage.switchTo(version)) {
    stage.viewer?.highlight(chosenElements());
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
prefersDark.addEventListener("change", () => setTheme(chosenTheme));
byId("theme").addEventListener("click", () => {
  setTheme(document.documentElement.classList.contains("dark") ? "light" : "dark");
  recordView("address");
});
address.follow(true);
