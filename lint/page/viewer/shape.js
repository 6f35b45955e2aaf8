// A scene's geometry, moved and scaled to fill the unit sphere.
import { between, clamp, cross, dot, lengthOf, moved, scaled, sphereAround, unit } from "./vectors.js";

/** @param {number[]} values @param {number} share */
function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] || 0;
}

/**
 * Leaves out stray points, one of which would shrink the model to a dot.
 * @param {Vector[]} points
 */
function bulkOf(points) {
  const median = (/** @type {number} */ axis) => quantile(points.map((point) => point[axis]), 0.5);
  /** @type {Vector} */
  const centre = [median(0), median(1), median(2)];
  const distances = points.map((point) => lengthOf(between(centre, point)));
  const reach = 50 * quantile(distances, 0.75) || Infinity;
  return points.filter((_, index) => distances[index] <= reach);
}

/** @param {Vector} place In the shape's own space. */
function isStray(place) {
  return lengthOf(place) > 1.01;
}

/** @param {Vector[]} places */
function middleOf(places) {
  return places.reduce((sum, place) => moved(sum, place, 1 / places.length), [0, 0, 0]);
}

export class Shape {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    /** @type {(Vector | null)[]} Null for one that is not finite. */
    this.points = Array.from({ length: geometry.points.length / 3 }, (_, index) => {
      /** @type {Vector} */
      const point = [geometry.points[3 * index], geometry.points[3 * index + 1], geometry.points[3 * index + 2]];
      return point.every(Number.isFinite) ? point : null;
    });
    const bulk = bulkOf(this.placesOf([...this.points.keys()]));
    const { centre, radius } = sphereAround(bulk);
    /** @type {Sphere} The part of the model's own space that becomes the unit sphere. */
    this.frame = { centre, radius: radius || 1 };
    const fit = (/** @type {Vector} */ point) => {
      const offset = scaled(between(centre, point), 1 / this.frame.radius);
      // A stray point comes no farther than floats can draw.
      return scaled(offset, Math.min(1, 1000 / lengthOf(offset)));
    };
    this.points = this.points.map((point) => point && fit(point));
    this.floor = bulk.reduce((lowest, point) => Math.min(lowest, fit(point)[1]), 0);
    /** The triangles that have all their points. */
    this.drawable = [...geometry.textureOfTriangle.keys()].filter((triangle) => this.cornersOf(triangle).length === 3);
    const edges = this.drawable.map((triangle) => this.cornersOf(triangle)).map(([a, b]) => lengthOf(between(a, b)));
    this.usualEdge = quantile(edges, 0.5) || 1;
  }

  /**
   * The places of those points that have one.
   * @param {number[]} points
   */
  placesOf(points) {
    return /** @type {Vector[]} */ (points.map((point) => this.points[point]).filter(Boolean));
  }

  /** @param {number} triangle */
  pointsOf(triangle) {
    const { corners } = this.geometry;
    return [corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]];
  }

  /**
   * Fewer than three in a broken file.
   * @param {number} triangle
   */
  cornersOf(triangle) {
    return this.placesOf(this.pointsOf(triangle));
  }

  /** @param {number} triangle @returns {Vector} */
  normalOf(triangle) {
    const [a, b, c] = this.cornersOf(triangle);
    return c ? unit(cross(between(a, b), between(a, c))) : [0, 0, 0];
  }

  /** @param {Elements} elements */
  placesIn({ points, edges, triangles }) {
    return this.placesOf([...points, ...edges.flat(), ...triangles.flatMap((triangle) => this.pointsOf(triangle))]);
  }

  /**
   * Places at which to test whether the elements can be seen: the middle of each, then more on each triangle.
   * @param {Elements} elements
   */
  spotsOn({ points, edges, triangles }) {
    const faces = triangles.map((triangle) => this.cornersOf(triangle));
    const parts = [...faces, ...[...edges, ...points.map((point) => [point])].map((ends) => this.placesOf(ends))];
    const nearCorners = faces.flatMap((corners) => corners.map((corner) => middleOf([corner, middleOf(corners)])));
    return [...parts.filter((places) => places.length > 0).map(middleOf), ...nearCorners];
  }

  /** @param {number[]} points */
  trianglesAt(points) {
    const wanted = new Set(points);
    const usesOne = (/** @type {number} */ triangle) => this.pointsOf(triangle).some((point) => wanted.has(point));
    return wanted.size === 0 ? [] : this.drawable.filter(usesOne);
  }

  /**
   * A texture is shown by its triangles, and so is a point that is too far off to be in view.
   * @param {Elements} elements @returns {Elements}
   */
  withTrianglesToShow(elements) {
    const { textureOfTriangle } = this.geometry;
    const textures = new Set(elements.textures);
    const textured = textures.size === 0 ? [] : this.drawable.filter((index) => textures.has(textureOfTriangle[index]));
    const strays = elements.points.filter((point) => this.placesOf([point]).some(isStray));
    return { ...elements, triangles: [...elements.triangles, ...textured, ...this.trianglesAt(strays)] };
  }

  /**
   * The places to have in view for these elements. For a stray point, those where its triangles leave the model.
   * @param {Elements} elements @returns {Vector[]}
   */
  placesToFrame(elements) {
    const triangles = [...elements.triangles, ...this.trianglesAt(elements.points)];
    const places = this.placesIn({ ...elements, triangles });
    const near = places.filter((place) => !isStray(place));
    return near.length > 0 || places.length === 0 ? near : [...places, [0, 0, 0]];
  }

  /**
   * Such marks are drawn lightly, so as not to bury the model and its rarer faults.
   * @param {Elements} elements
   */
  isWidespread({ triangles }) {
    return new Set(triangles).size > Math.max(8, this.drawable.length / 4);
  }

  /**
   * What to frame, so that these places are seen with some of their surroundings.
   * @param {Vector[]} places
   */
  surroundingsOf(places) {
    const { centre, radius } = sphereAround(places);
    return { centre, radius: Math.max(radius, clamp(Math.max(3 * radius, 5 * this.usualEdge), 0.01, 0.9)) };
  }

  /**
   * The triangles along a ray, nearest first, by the method of Möller and Trumbore.
   * @param {Vector} origin @param {Vector} direction
   */
  hits(origin, direction) {
    const { corners } = this.geometry;
    const points = /** @type {Vector[]} */ (this.points);
    /** @type {Hit[]} */
    const hits = [];
    for (const triangle of this.drawable) {
      const a = points[corners[3 * triangle]];
      const ab = between(a, points[corners[3 * triangle + 1]]);
      const ac = between(a, points[corners[3 * triangle + 2]]);
      const across = cross(direction, ac);
      const facing = dot(ab, across);
      const offset = between(a, origin);
      const u = dot(offset, across) / facing;
      if (u >= 0 && u <= 1) {
        const along = cross(offset, ab);
        const v = dot(direction, along) / facing;
        const distance = dot(ac, along) / facing;
        if (v >= 0 && u + v <= 1 && distance > 0) {
          hits.push({ triangle, distance, isFront: facing > 0, u, v });
        }
      }
    }
    return hits.sort((a, b) => a.distance - b.distance);
  }
}
