// Vectors of three numbers.

/**
 * a + b × factor.
 * @param {Vector} a @param {Vector} b @param {number} factor @returns {Vector}
 */
export function moved(a, b, factor) {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

/** @param {Vector} from @param {Vector} to */
export function between(from, to) {
  return moved(to, from, -1);
}

/** @param {Vector} a @param {number} factor */
export function scaled(a, factor) {
  return moved([0, 0, 0], a, factor);
}

/** @param {Vector} a @param {Vector} b */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vector} a @param {Vector} b @returns {Vector} */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {Vector} a */
export function lengthOf(a) {
  return Math.sqrt(dot(a, a));
}

/**
 * Zero stays zero.
 * @param {Vector} a
 */
export function unit(a) {
  return scaled(a, 1 / (lengthOf(a) || 1));
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

/**
 * Centred on the points' box.
 * @param {Vector[]} points @returns {Sphere}
 */
export function sphereAround(points) {
  const middle = (/** @type {number} */ axis) =>
    (points.reduce((least, point) => Math.min(least, point[axis]), Infinity) +
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) / 2 || 0;
  /** @type {Vector} */
  const centre = [middle(0), middle(1), middle(2)];
  return { centre, radius: points.reduce((most, point) => Math.max(most, lengthOf(between(centre, point))), 0) };
}
