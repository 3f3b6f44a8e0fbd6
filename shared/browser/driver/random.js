// Seeded randomness.
import { onWindow, settings } from "./stage.js";
import { mixBits, mixText } from "./hash.js";

/** `state` is all that there is to save and restore. */
export const random = { state: mixBits(mixText(0, settings.seed), 0) };

/** A counter, scrambled: every state is a good one. */
export function randomBits() {
  random.state = (random.state + 0x9e3779b9) | 0;
  let bits = Math.imul(random.state ^ (random.state >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

onWindow((win) => {
  win.Math.random = () => randomBits() / 2 ** 32;
  win.crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = randomBits();
    return array;
  };
  win.crypto.randomUUID = () => {
    const hex = (/** @type {number} */ digits) => randomBits().toString(16).padStart(8, "0").slice(0, digits);
    return `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(8)}${hex(4)}`;
  };
});
