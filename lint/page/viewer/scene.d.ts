// A scene, as lint/src/report/scene.cpp writes it, and the types that the viewer's modules share.

type Level = "error" | "warning" | "note";
type Vector = [number, number, number];

/** By position in the model. */
interface Elements {
  textures: number[];
  points: number[];
  triangles: number[];
  edges: [number, number][];
}

/** What one rule found at one level. */
interface Marks {
  rule: string;
  level: Level;
  findings: number;
  elements: Elements;
}

interface SceneTexture {
  name: string;
  /** The same number always stands for the same picture. */
  picture: number | null;
  /** Without a picture, why. */
  absence: string;
}

interface SourceLines {
  lines: string[];
  lineNumbers: number[];
}

interface RecordCounts {
  textures: number;
  points: number;
  triangles: number;
}

interface SceneData {
  read: RecordCounts;
  /** What the counts line says. */
  declared: RecordCounts;
  unreadLines: number;
  /** The file's lines from `firstLine` on, joined by ";": the points, then the triangles, and blank lines. */
  rows: string;
  firstLine: number;
  /** In a file with format errors, `rows` is rewritten from what could be read, and these are the lines as typed. */
  typed?: SourceLines;
  textures: SceneTexture[];
  marks: Marks[];
  /** For a version of a changed model: what each line of `datlint diff` is about. */
  changes?: Elements[];
}

/** The source lines are those of the points, then those of the triangles. */
interface Geometry extends SourceLines {
  points: Float32Array;
  /** -1 for a point that is not there. */
  corners: Int32Array;
  textureOfTriangle: Int32Array;
  uvs: Float32Array;
}

interface Sphere {
  centre: Vector;
  radius: number;
}

interface Pose {
  target: Vector;
  yaw: number;
  pitch: number;
  distance: number;
}

/** Where a ray meets a triangle. `u` and `v` are the weights of its second and third corners. */
interface Hit {
  triangle: number;
  distance: number;
  isFront: boolean;
  u: number;
  v: number;
}

interface Shown {
  textures: boolean;
  wireframe: boolean;
  backs: boolean;
  marks: boolean;
}

/** Elements that are drawn alike. */
interface Layer {
  look: Level | "chosen";
  elements: Elements;
}

interface RecordRef {
  kind: "points" | "triangles";
  index: number;
}

interface Clicked extends RecordRef {
  /** Where on a triangle the click fell. */
  spot?: Vector;
}

interface Picked extends RecordRef {
  /** From 1. */
  line: number;
}

// TypeScript 4.8 does not know it yet.
declare var DecompressionStream: new (format: "deflate") => ReadableWritablePair<Uint8Array, Uint8Array>;
