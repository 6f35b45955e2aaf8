// A camera that orbits a target, with y up.
import { between, clamp, cross, dot, moved, scaled, unit } from "./vectors.js";

/** The tangent of half the angle of view, across the canvas's shorter side. */
const lens = 0.32;
const steepest = 1.5;

/**
 * The way from the target to the eye.
 * @param {{yaw: number, pitch: number}} angles @returns {Vector}
 */
function backwardOf({ yaw, pitch }) {
  return [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
}

/** @param {number} radius */
function distanceToFit(radius) {
  return (1.15 * radius) / lens;
}

/** @returns {Pose} */
export function homePose() {
  return { target: [0, -0.09, 0], yaw: 0.65, pitch: 0.42, distance: distanceToFit(1) };
}

/** @param {Pose} pose @param {number} yaw @param {number} pitch @returns {Pose} */
export function orbited(pose, yaw, pitch) {
  return { ...pose, yaw: pose.yaw + yaw, pitch: clamp(pose.pitch + pitch, -steepest, steepest) };
}

/** @param {Pose} pose @param {number} factor @returns {Pose} */
export function zoomed(pose, factor) {
  return { ...pose, distance: clamp(pose.distance * factor, 0.002, 10000) };
}

/** @param {Pose} from @param {Pose} to @param {number} share @returns {Pose} */
export function poseBetween(from, to, share) {
  const shortestTurn = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  return {
    target: moved(from.target, between(from.target, to.target), share),
    yaw: from.yaw + shortestTurn * share,
    pitch: from.pitch + (to.pitch - from.pitch) * share,
    distance: from.distance * (to.distance / from.distance) ** share,
  };
}

/**
 * The same pose in the model's own space, for a shape that is scaled to another frame.
 * @param {Pose} pose @param {Sphere} from @param {Sphere} to @returns {Pose}
 */
export function reframed(pose, from, to) {
  const target = scaled(between(to.centre, moved(from.centre, pose.target, from.radius)), 1 / to.radius);
  return { ...pose, target, distance: (pose.distance * from.radius) / to.radius };
}

/**
 * Rates a way to the eye by how squarely it meets the elements, up to 1.
 * @param {import("./shape.js").Shape} shape @param {Elements} elements @param {Vector} centre
 * @returns {(way: Vector) => number}
 */
function facingOf(shape, { points, triangles }, centre) {
  const around = triangles.length > 0 ? [] : shape.trianglesAt(points.slice(0, 1));
  if (around.length > 0) {
    const outward = unit(around.map((triangle) => shape.normalOf(triangle)).reduce((a, b) => moved(a, b, 1)));
    return (way) => dot(way, outward);
  }
  // A faulty triangle may be flipped, so either side will do.
  const normal = [1, 2].includes(triangles.length) ? shape.normalOf(triangles[0]) : unit(centre);
  return (way) => Math.abs(dot(way, normal));
}

/**
 * A pose from which nothing hides the elements, and the face that they lie on is not seen edge-on. Null if they have
 * no place. Among such poses, it prefers one from outside, from above and near the present one.
 * @param {import("./sight.js").Sight} sight @param {Elements} elements @param {Pose} present
 * @returns {Pose | null}
 */
export function poseToSee(sight, elements, present) {
  const { shape } = sight;
  const places = shape.placesToFrame(elements);
  if (places.length === 0) {
    return null;
  }
  const { centre, radius } = shape.surroundingsOf(places);
  const distance = distanceToFit(radius);
  const facing = facingOf(shape, elements, centre);

  const candidates = [0.42, 1, -0.42, -1].flatMap((pitch) => [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => {
    const pose = { target: centre, yaw: 0.5 + (eighth * Math.PI) / 4, pitch, distance };
    const way = backwardOf(pose);
    const squareness = Math.min(0.8, facing(way));
    const score = 4 * squareness + 0.6 * dot(way, unit(centre)) + 0.6 * dot(way, backwardOf(present));
    return { pose, way, score: score - Math.abs(pitch - 0.42) };
  })).sort((a, b) => b.score - a.score);

  const spots = shape.spotsOn(elements).slice(0, 4);
  let best = { pose: candidates[0].pose, seen: 0 };
  for (const { pose, way } of candidates.slice(0, Math.max(4, sight.affordableRays / spots.length))) {
    const seen = spots.filter((spot) => sight.sees(moved(centre, way, distance), spot)).length;
    best = seen > best.seen ? { pose, seen } : best;
    if (seen === spots.length) {
      break;
    }
  }
  return best.pose;
}

/** A pose on a canvas of some size. Places on the canvas are in CSS pixels from its top left. */
export class Camera {
  /** @param {Pose} pose @param {number} width @param {number} height */
  constructor(pose, width, height) {
    this.pose = pose;
    this.width = width;
    this.height = height;
    this.backward = backwardOf(pose);
    this.right = unit(cross([0, 1, 0], this.backward));
    this.up = cross(this.backward, this.right);
    this.eye = moved(pose.target, this.backward, pose.distance);
    /** The pixels that a length of 1 covers at a depth of 1. */
    this.focus = Math.min(width, height) / 2 / lens;
  }

  /** To clip space, row by row. There is no far plane. */
  matrix() {
    const row = (/** @type {Vector} */ axis, shift = 0) => [...axis, shift - dot(axis, this.eye)];
    const forward = scaled(this.backward, -1);
    return [
      ...row(scaled(this.right, (2 * this.focus) / this.width)),
      ...row(scaled(this.up, (2 * this.focus) / this.height)),
      ...row(forward, -this.pose.distance / 25),
      ...row(forward),
    ];
  }

  /**
   * Infinitely far off for what is behind the eye.
   * @param {Vector} place
   */
  project(place) {
    const offset = between(this.eye, place);
    const scale = this.focus / Math.max(0, -dot(offset, this.backward));
    return [this.width / 2 + dot(offset, this.right) * scale, this.height / 2 - dot(offset, this.up) * scale];
  }

  /** @param {number} x @param {number} y */
  rayThrough(x, y) {
    const ahead = scaled(this.backward, -this.focus);
    return unit(moved(moved(ahead, this.right, x - this.width / 2), this.up, this.height / 2 - y));
  }

  /**
   * The pose in which the target has moved by these pixels.
   * @param {number} x @param {number} y @returns {Pose}
   */
  panned(x, y) {
    const step = this.pose.distance / this.focus;
    return { ...this.pose, target: moved(moved(this.pose.target, this.right, -x * step), this.up, y * step) };
  }
}
