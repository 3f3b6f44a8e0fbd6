// The screen's size, and small helpers that the other common scripts use.

const SCREEN_W = 640;
const SCREEN_H = 360;

/**
 * Makes each value when it is first asked for.
 * @template Key, Value
 * @param {(key: Key) => Value} make
 * @returns {(key: Key) => Value}
 */
function lazily(make) {
  /** @type {Map<Key, Value>} */
  const made = new Map();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) made.set(key, (value = make(key)));
    return value;
  };
}

/**
 * A fixed number in [0, 1) for each pair of integers. Drawing uses no other randomness.
 * @param {number} a
 * @param {number} b
 */
function scatter(a, b) {
  let bits = Math.imul(a + 0x3c6ef372, 0x2c1b3c6d) ^ Math.imul(b + 0x1b873593, 0x297a2d39);
  bits = Math.imul(bits ^ (bits >>> 15), 0x5bd1e995);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {number} value @param {number} low @param {number} high */
function within(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number} value @param {number} period */
function wrapped(value, period) {
  return value - Math.floor(value / period) * period;
}
