// What the baseline and history make of the findings of one file, or of all, in words.
import { report } from "./data.js";
import { counted, figure } from "./dom.js";

/** @param {FileReport[]} files @param {"excused" | "old"} kind */
function countIn(files, kind) {
  return files.reduce((sum, file) => sum + file[kind], 0);
}

/**
 * For files that have no findings to show.
 * @param {FileReport[]} files
 */
export function describeClean(files) {
  return countIn(files, "excused") + countIn(files, "old") > 0 ? "No new findings" : "No findings";
}

/** @param {FileReport[]} files */
export function describeSetAside(files) {
  const [old, excused] = [countIn(files, "old"), countIn(files, "excused")];
  const oldOnes = report.listsOld ? `${figure(old)} from before this commit` :
    `${counted(old, "old finding")} not shown`;
  return [...(old > 0 ? [oldOnes] : []), ...(excused > 0 ? [`${figure(excused)} excused by the baseline`] : [])];
}
