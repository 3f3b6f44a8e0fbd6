// A frame's bytes. Each pass over them costs about as much as a tick of the game, so they are kept few.

import { readScreen } from "./webgl.js";

/** @import { Rect } from "./film-rects.js" */

/** How far a channel may stray in a picture of one flat colour. */
const FLAT_TOLERANCE = 3;

export class Pixels {
  /** @type {"RGBX" | "BGRX"} */
  format = "RGBX";
  bytes;
  #words;
  #width;
  #height;
  /** WebGL's rows, which run from the bottom up. */
  #upturned;

  /** @param {{ width: number, height: number }} size */
  constructor({ width, height }) {
    this.#width = width;
    this.#height = height;
    this.bytes = new Uint8Array(width * height * 4);
    this.#upturned = new Uint8Array(this.bytes.length);
    this.#words = new Int32Array(this.bytes.buffer);
  }

  /**
   * Copies a canvas of the frame's size, which is far quicker than `getImageData`.
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @returns {Promise<"opaque" | "has alpha" | "unusual">} An unusual one is not 8-bit sRGB, and was not copied.
   */
  async copy(canvas) {
    const frame = new VideoFrame(canvas, { timestamp: 0 });
    const format = frame.format ?? "";
    const isUsual = /^(RGB|BGR)/.test(format) && frame.colorSpace.primaries === "bt709";
    if (isUsual) await frame.copyTo(this.bytes);
    frame.close();
    this.format = format.startsWith("RGB") ? "RGBX" : "BGRX";
    if (!isUsual) return "unusual";
    return format.endsWith("X") ? "opaque" : "has alpha";
  }

  /**
   * Copies a game's canvas of the frame's size, and says whether that gave all that there is to see.
   * @param {HTMLCanvasElement} canvas
   */
  async copyIfOpaque(canvas) {
    if (readScreen(canvas, this.#upturned)) {
      const row = this.#width * 4;
      for (let to = 0, from = this.bytes.length; from > 0; to += row, from -= row) {
        this.bytes.set(this.#upturned.subarray(from - row, from), to);
      }
      this.format = "RGBX";
      return isOpaque(this.#words);
    }
    const kind = await this.copy(canvas);
    return kind === "opaque" || (kind === "has alpha" && isOpaque(this.#words));
  }

  /**
   * Lays a small picture in the bottom right corner.
   * @param {ImageData} picture
   * @param {number} margin
   */
  overlay({ data, width, height }, margin) {
    const { bytes } = this;
    const red = this.format === "RGBX" ? 0 : 2;
    for (let row = 0, from = 0; row < height; row++) {
      let to = ((this.#height - margin - height + row + 1) * this.#width - margin - width) * 4;
      for (let column = 0; column < width; column++, from += 4, to += 4) {
        const alpha = data[from + 3] + (data[from + 3] >> 7);
        bytes[to + red] += ((data[from] - bytes[to + red]) * alpha) >> 8;
        bytes[to + 1] += ((data[from + 1] - bytes[to + 1]) * alpha) >> 8;
        bytes[to + 2 - red] += ((data[from + 2] - bytes[to + 2 - red]) * alpha) >> 8;
      }
    }
  }

  /** @param {Rect} subject In whole pixels. */
  isBlank(subject) {
    // The outermost pixels may be blended with what lies around the picture.
    const [x, y, width, height] = [subject.x + 1, subject.y + 1, subject.width - 2, subject.height - 2];
    if (Math.min(width, height) < 1) return true;
    // One column settles nearly every frame.
    return this.#isFlat({ x: x + (width >> 1), y, width: 1, height }) && this.#isFlat({ x, y, width, height });
  }

  /** @param {Rect} area */
  #isFlat({ x, y, width, height }) {
    const [words, stride] = [this.#words, this.#width];
    const first = words[y * stride + x];
    for (let row = y; row < y + height; row++) {
      for (let index = row * stride + x, end = index + width; index < end; index++) {
        if (words[index] === first) continue;
        for (let shift = 0; shift < 24; shift += 8) {
          if (Math.abs(((words[index] >> shift) & 255) - ((first >> shift) & 255)) > FLAT_TOLERANCE) return false;
        }
      }
    }
    return true;
  }
}

/** @param {Int32Array} words A multiple of four of them, with alpha in the top byte. */
function isOpaque(words) {
  let common = -1;
  for (let i = 0; i < words.length; i += 4) common &= words[i] & words[i + 1] & words[i + 2] & words[i + 3];
  return common >>> 24 === 255;
}
