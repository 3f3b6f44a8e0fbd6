// A quick 32-bit hash for digests. It only has to tell states apart.

/** Numbers count to 1/256. @param {number} hash @param {number} value */
export function mixNumber(hash, value) {
  return mixBits(hash, (value * 256) | 0);
}

/** @param {number} hash @param {number} bits */
export function mixBits(hash, bits) {
  const mixed = Math.imul(hash ^ bits, 0x9e3779b1) + 1;
  return mixed ^ (mixed >>> 15);
}

/** @param {number} hash @param {string} text */
export function mixText(hash, text) {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mixBits(hash, text.length);
}
