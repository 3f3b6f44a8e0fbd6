// Rectangles, and surfaces to paint them on.

/** @typedef {{ x: number, y: number, width: number, height: number }} Rect */

/**
 * @param {number} width
 * @param {number} height
 * @param {Rect} within
 * @returns {Rect}
 */
export function centre(width, height, within) {
  return { x: within.x + (within.width - width) / 2, y: within.y + (within.height - height) / 2, width, height };
}

/**
 * @param {Rect} one
 * @param {Rect} other
 * @returns {Rect}
 */
export function intersect(one, other) {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  return { x, y, width, height: Math.min(one.y + one.height, other.y + other.height) - y };
}

/**
 * @param {Rect} one
 * @param {Rect} other
 * @returns {Rect}
 */
export function unite(one, other) {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const width = Math.max(one.x + one.width, other.x + other.width) - x;
  return { x, y, width, height: Math.max(one.y + one.height, other.y + other.height) - y };
}

/**
 * @param {Rect} one
 * @param {Rect} other
 */
export function overlaps(one, other) {
  const { width, height } = intersect(one, other);
  return width > 0 && height > 0;
}

/**
 * To the nearest pixel.
 * @param {Rect} outer
 * @param {Rect} inner
 */
export function contains(outer, inner) {
  const { width, height } = intersect(outer, inner);
  return width > inner.width - 1 && height > inner.height - 1;
}

/** @param {{ width: number, height: number }} size */
export function newSurface({ width, height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
}
