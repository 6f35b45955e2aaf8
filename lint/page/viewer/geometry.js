// The numbers in a scene's rows. datlint has checked the rows, so nothing here can fail.

/** @param {SceneData} scene @returns {Geometry} */
export function geometryOf({ read, rows, firstLine, typed }) {
  const points = new Float32Array(3 * read.points);
  const corners = new Int32Array(3 * read.triangles);
  const textureOfTriangle = new Int32Array(read.triangles);
  const uvs = new Float32Array(6 * read.triangles);
  /** @type {SourceLines} */
  const source = { lines: [], lineNumbers: [] };
  rows.split(";").forEach((row, offset) => {
    const line = row.trim();
    if (!line) {
      return;
    }
    const fields = line.split(/ +/).map(Number);
    const record = source.lines.length;
    const triangle = record - read.points;
    if (triangle < 0) {
      points.set(fields.slice(1), 3 * record);
    } else {
      textureOfTriangle[triangle] = fields[1];
      corners.set(fields.slice(3, 6), 3 * triangle);
      uvs.set(fields.slice(6), 6 * triangle);
    }
    source.lines.push(line);
    source.lineNumbers.push(firstLine + offset);
  });
  return { points, corners, textureOfTriangle, uvs, ...(typed || source) };
}

/** @param {Geometry} geometry @param {RecordRef} record */
export function sourceOf({ points, lines, lineNumbers }, { kind, index }) {
  const at = index + (kind === "points" ? 0 : points.length / 3);
  return { line: lineNumbers[at], text: lines[at] };
}

/** @param {Geometry} geometry @param {number} line @returns {RecordRef | null} */
export function recordOn({ points, lineNumbers }, line) {
  const at = lineNumbers.indexOf(line);
  const triangle = at - points.length / 3;
  if (at < 0) {
    return null;
  }
  return triangle < 0 ? { kind: "points", index: at } : { kind: "triangles", index: triangle };
}

/** @param {Elements} elements */
export function hasGeometry({ points, edges, triangles }) {
  return points.length + edges.length + triangles.length > 0;
}

/** @param {RecordRef} record @returns {Elements} */
export function elementsOf({ kind, index }) {
  return { textures: [], points: [], triangles: [], edges: [], [kind]: [index] };
}
