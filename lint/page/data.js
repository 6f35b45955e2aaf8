// Reading what datlint wrote into the page.
import { byId } from "./dom.js";

/** @param {string} id */
function embedded(id) {
  return byId(id).textContent || "";
}

/** @type {CheckReport} */
export const report = JSON.parse(embedded("report"));

const unread = { textures: 0, points: 0, triangles: 0, excused: 0, old: 0, tallies: [], findings: [] };

/** @type {Entry[]} What could not be checked comes first. */
export const entries = [
  ...report.troubles.map(({ path, message }) => ({ file: { ...unread, path }, number: -1, trouble: message })),
  ...report.files.map((file, number) => ({ file, number })),
];

/** @param {Entry} entry @param {Version} version @returns {SceneData} */
export function sceneOf({ number }, version) {
  return JSON.parse(embedded(`${version}-${number}`));
}

/** @param {number} picture */
export function packedPictureOf(picture) {
  return embedded(`picture-${picture}`);
}
