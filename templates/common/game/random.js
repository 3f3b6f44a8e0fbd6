/** Seeded randomness (mulberry32), the same in every JavaScript engine. */
class Random {
  /**
   * A simulation passes its own state, whose `random` then moves on with each draw and is saved with the rest.
   * @param {string | { random: number }} source
   */
  constructor(source) {
    this.state = typeof source === "string" ? { random: Random.seedOf(source) } : source;
  }

  /** @param {string} text */
  static seedOf(text) {
    let seed = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
    return seed;
  }

  /** From 0 up to 1. */
  next() {
    const bits = (this.state.random = (this.state.random + 0x6d2b79f5) | 0);
    let mixed = Math.imul(bits ^ (bits >>> 15), bits | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** @type {(low: number, high: number) => number} Both ends included. */
  whole(low, high) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  /** @param {number} probability */
  chance(probability) {
    return this.next() < probability;
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  pick(choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  /**
   * @template T
   * @param {readonly T[]} list
   */
  shuffled(list) {
    const result = [...list];
    for (let i = result.length - 1; i > 0; i--) {
      const other = this.whole(0, i);
      [result[i], result[other]] = [result[other], result[i]];
    }
    return result;
  }
}
