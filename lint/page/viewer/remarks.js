// What the view lacks, in words.
import { counted, figure } from "../dom.js";

const mostTextureRemarks = 3;

/** @param {SceneData} scene @param {number} drawn */
function remarksOnRecords({ read, declared, unreadLines }, drawn) {
  const remarks = /** @type {const} */ (["points", "triangles"])
    .filter((kind) => read[kind] < declared[kind])
    .map((kind) => `Not drawn: ${figure(declared[kind] - read[kind])} of ${counted(declared[kind], kind.slice(0, -1))}`)
    .map((remark) => `${remark}, missing or unreadable`);
  if (remarks.length === 0 && unreadLines > 0) {
    remarks.push(`Not drawn: ${counted(unreadLines, "unreadable line")}`);
  }
  if (drawn < read.triangles) {
    remarks.push(`Not drawn: ${counted(read.triangles - drawn, "triangle")} without all three points`);
  }
  return remarks;
}

/** @param {SceneData} scene @param {(ImageBitmap | null)[]} pictures */
function remarksOnTextures({ read, textures }, pictures) {
  const absent = textures.filter((_, index) => !pictures[index]);
  const remarks = absent.slice(0, mostTextureRemarks)
    .map(({ name, absence }) => `Texture ${name}: ${absence || "this browser cannot read it"}`);
  const unnamed = absent.length - remarks.length + read.textures - textures.length;
  return unnamed > 0 ? [...remarks, `${counted(unnamed, "more texture")} not shown`] : remarks;
}

/** @param {SceneData} scene @param {number} drawn The count of triangles. @param {(ImageBitmap | null)[]} pictures */
export function remarksOn(scene, drawn, pictures) {
  return { records: remarksOnRecords(scene, drawn), textures: remarksOnTextures(scene, pictures) };
}
