// What can be seen from where. It follows the renderer, so that a click picks what is drawn under the pointer.
import { opacityAt } from "./pictures.js";
import { leastOpacity, strokeLift } from "./shaders.js";
import { between, lengthOf, moved, unit } from "./vectors.js";

/** How near a click must be to a point, in pixels. */
const pointReach = 8;
/** On a small triangle, a click must also be this near to a corner, as a share of the shortest edge. */
const cornerShare = 0.25;
/** Triangles lie in one place if their distances differ by less than this share. */
const sameDepth = 1e-5;
/** Ray and triangle pairs that can be tested without a noticeable pause. */
const affordableTests = 2e6;

export class Sight {
  /** @param {import("./shape.js").Shape} shape @param {(ImageBitmap | null)[]} pictures @param {Shown} shown */
  constructor(shape, pictures, shown) {
    this.shape = shape;
    this.pictures = pictures;
    this.shown = shown;
    this.affordableRays = Math.max(8, Math.floor(affordableTests / (shape.drawable.length + 1)));
  }

  /** @param {Hit} hit */
  isOpaque({ triangle, u, v }) {
    const { textureOfTriangle, uvs } = this.shape.geometry;
    const picture = this.pictures[textureOfTriangle[triangle]];
    const mixed = (/** @type {number} */ at) => (1 - u - v) * uvs[at] + u * uvs[at + 2] + v * uvs[at + 4];
    return !picture || !this.shown.textures ||
      opacityAt(picture, mixed(6 * triangle), mixed(6 * triangle + 1)) >= leastOpacity;
  }

  /** @param {Vector} eye @param {Vector} spot */
  sees(eye, spot) {
    const way = between(eye, spot);
    const reach = lengthOf(way) * (1 - strokeLift);
    return !this.shape.hits(eye, unit(way)).some((hit) => hit.distance < reach && this.isOpaque(hit));
  }

  /**
   * Whether other faces cover all of the elements. False if they are too many to tell.
   * @param {Vector} eye @param {Elements} elements
   * @param {Vector} [clicked] Tested as well, since a click may have found the only corner that is in view.
   */
  hides(eye, elements, clicked) {
    const { points, edges, triangles } = elements;
    if (points.length + edges.length + triangles.length > this.affordableRays / 4) {
      return false;
    }
    const spots = [...(clicked ? [clicked] : []), ...this.shape.spotsOn(elements)];
    return spots.length > 0 && !spots.some((spot) => this.sees(eye, spot));
  }

  /**
   * The points that lie at a pixel, in view or not, nearest to it first.
   * @param {import("./camera.js").Camera} camera @param {number} x @param {number} y @param {number[]} points
   */
  pointsAt(camera, x, y, points) {
    return [...new Set(points)]
      .flatMap((index) => this.shape.placesOf([index]).map((place) => {
        const [placeX, placeY] = camera.project(place);
        return { index, place, gap: Math.hypot(placeX - x, placeY - y) };
      }))
      .filter(({ gap }) => gap <= pointReach)
      .sort((a, b) => a.gap - b.gap);
  }

  /**
   * The nearest of them to the pixel that is in view.
   * @param {import("./camera.js").Camera} camera @param {number} x @param {number} y @param {number[]} points
   */
  seenPointAt(camera, x, y, points) {
    const near = this.pointsAt(camera, x, y, points).slice(0, this.affordableRays);
    return near.find(({ place }) => this.sees(camera.eye, place));
  }

  /**
   * The corner that a click on this triangle is meant for. A click beside the model may be meant for any point.
   * @param {import("./camera.js").Camera} camera @param {number} x @param {number} y @param {Hit | undefined} hit
   */
  cornerAt(camera, x, y, hit) {
    const { shape } = this;
    if (!hit) {
      return this.seenPointAt(camera, x, y, [...shape.points.keys()]);
    }
    const pixels = shape.cornersOf(hit.triangle).map((place) => camera.project(place));
    const edges = pixels.map(([fromX, fromY], corner) => {
      const [toX, toY] = pixels[(corner + 1) % 3];
      return Math.hypot(toX - fromX, toY - fromY);
    });
    const corner = this.seenPointAt(camera, x, y, shape.pointsOf(hit.triangle));
    return corner && corner.gap <= cornerShare * Math.min(...edges) ? corner : undefined;
  }

  /**
   * The records that are seen at a pixel. Where several triangles lie in one place, the one with the topmost mark
   * comes first, then one that faces the eye, then the later one.
   * @param {import("./camera.js").Camera} camera @param {number} x @param {number} y
   * @param {Layer[]} layers The marks that are drawn, the topmost last.
   * @param {Elements | null} onTop What is drawn through the faces that cover it.
   * @returns {Clicked[]}
   */
  recordsAt(camera, x, y, layers, onTop) {
    const point = this.pointsAt(camera, x, y, onTop ? onTop.points : [])[0] ||
      this.seenPointAt(camera, x, y, layers.flatMap(({ elements }) => elements.points));
    if (point) {
      return [{ kind: "points", index: point.index }];
    }
    const marks = layers.map(({ elements }) => ({ elements, triangles: new Set(elements.triangles) }));
    const topMark = (/** @type {Hit} */ hit) =>
      marks.map(({ triangles }) => triangles.has(hit.triangle)).lastIndexOf(true);
    // A mark's colour fills a triangle even where its texture is transparent.
    const filled = marks.filter(({ elements }) => !this.shape.isWidespread(elements));
    const isSeen = (/** @type {Hit} */ hit) =>
      filled.some(({ triangles }) => triangles.has(hit.triangle)) || this.isOpaque(hit);

    const ray = camera.rayThrough(x, y);
    const hits = this.shape.hits(camera.eye, ray);
    const nearest = hits.find(({ triangle }) => onTop && onTop.triangles.includes(triangle)) || hits.find(isSeen);
    const corner = this.cornerAt(camera, x, y, nearest);
    if (corner) {
      return [{ kind: "points", index: corner.index }];
    }
    return hits
      .filter(({ distance }) => nearest && Math.abs(distance / nearest.distance - 1) < sameDepth)
      .sort((a, b) => topMark(b) - topMark(a) || Number(b.isFront) - Number(a.isFront) || b.triangle - a.triangle)
      .map((hit) => ({ kind: "triangles", index: hit.triangle, spot: moved(camera.eye, ray, hit.distance) }));
  }
}
