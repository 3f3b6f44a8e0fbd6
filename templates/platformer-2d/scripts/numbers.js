/** @type {(value: number, low: number, high: number) => number} `low` wins when the bounds cross. */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(total: number, parts: number, index: number) => number} One part of an even split; later parts get the rest. */
export const share = (total, parts, index) => Math.floor((total + index) / parts);

/**
 * Up to `count` members of the list, evenly spaced.
 * @template T
 * @param {readonly T[]} list
 * @param {number} count
 */
export function spread(list, count) {
  const length = clamp(count, 0, list.length);
  return Array.from({ length }, (_, i) => list[Math.floor(((i + 0.5) * list.length) / length)]);
}

/**
 * @template {Point} T
 * @param {readonly T[]} places
 * @param {Point} to
 * @returns {T | undefined}
 */
export function nearest(places, to) {
  return places.toSorted((a, b) => distance(a, to) - distance(b, to))[0];
}
