// A parallax layer is a strip that repeats sideways.

const STRIP_W = 400;
const STRIP_H = 220;

/** A brush that wraps around the strip's ends and notes how high it has painted. */
class StripBrush extends Brush {
  top = STRIP_H;

  /** @param {number} salt Sets this layer's shapes apart from another's. */
  constructor(salt) {
    super(STRIP_W, STRIP_H);
    this.salt = salt;
    this.rolls = 0;
  }

  /** @override @param {number} x @param {number} y @param {number} w @param {number} h */
  box(x, y, w, h) {
    this.top = Math.max(0, Math.min(this.top, Math.floor(y), Math.floor(y + h)));
    const left = wrapped(Math.round(x), STRIP_W);
    if (left + w > STRIP_W) super.box(left - STRIP_W, y, w, h);
    return super.box(left, y, w, h);
  }

  /** @param {number} low @param {number} high */
  roll(low, high) {
    return Math.floor(low + scatter(this.salt, this.rolls++) * (high - low + 1));
  }

  /**
   * Calls `paint` at `count` loosely even places.
   * @param {number} count
   * @param {(x: number) => void} paint
   */
  along(count, paint) {
    const gap = STRIP_W / count;
    for (let index = 0; index < count; index++) paint(Math.round(index * gap) + this.roll(0, gap * 0.55));
  }

  /**
   * Rolling ground about the line `y`, with a lit rim.
   * @param {Tones} tones
   * @param {number} y
   * @param {number} swell
   */
  ground(tones, y, swell) {
    const phase = this.roll(0, 60);
    const heightAt = (/** @type {number} */ x) => {
      const turn = (x / STRIP_W) * Math.PI * 2;
      return Math.round(y + swell * (Math.sin(turn * 2 + phase) * 0.6 + Math.sin(turn * 5 + phase * 2) * 0.4));
    };
    this.use(tones.light);
    for (let x = 0; x < STRIP_W; x += 2) this.box(x, heightAt(x), 2, 2);
    this.use(tones.base);
    for (let x = 0; x < STRIP_W; x += 2) this.box(x, heightAt(x) + 2, 2, STRIP_H);
  }

  /**
   * Fills everything under the line `y`.
   * @param {string} color
   * @param {number} y
   */
  floor(color, y) {
    this.use(color).box(0, y, STRIP_W, STRIP_H);
  }
}

/** @typedef {{ base: string, light: string, dark: string, bright: string, glow: string }} Tones */
/** @typedef {(brush: StripBrush, tones: Tones, y: number) => void} Painter `y` is the layer's ground line. */
