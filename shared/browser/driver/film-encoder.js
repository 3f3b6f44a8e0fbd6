// Labels frames and encodes them. Each frame is encoded once, here, and only copied after that.

import { intersect } from "./film-rects.js";
import { Slate } from "./film-slate.js";

/** @import { Rect } from "./film-rects.js" */
/** @typedef {{ width: number, height: number, framesPerSecond: number, ticksPerSecond: number }} Format */
/** @typedef {{ tick: number, blank: boolean, key: boolean, data: string }} EncodedFrame `data` is base64. */

/** Not every build of Chromium has an H.264 encoder. All have VP8, which the media stage converts. */
const CODECS = { h264: "avc1.42e01e", vp8: "vp8" };
const BITS_PER_SECOND = 600_000;
const KEY_FRAME_EVERY = 40;
const LONGEST_QUEUE = 4;
/** How far a channel may stray in a picture of one flat colour. */
const FLAT_TOLERANCE = 3;
/** Chromium converts to the colour space that a frame names. Left alone it picks full range, which some players ignore. */
const STANDARD_COLOURS = /** @type {const} */ ({
  matrix: "rgb",
  primaries: "smpte170m",
  transfer: "smpte170m",
  fullRange: false,
});

export class Encoder {
  /** @type {EncodedFrame[]} */
  #encoded = [];
  /** @type {Map<number, { tick: number, blank: boolean }>} By time stamp. */
  #queued = new Map();
  #count = 0;
  #wake = () => {};
  /** @type {DOMException | undefined} */
  #failure;
  #encoder = new VideoEncoder({
    output: (chunk) => this.#collect(chunk),
    error: (error) => {
      this.#failure = error;
      this.#wake();
    },
  });
  #format;
  #slate;
  #pixels;

  /**
   * @param {Format} format
   * @param {string} label
   */
  constructor(format, label) {
    this.#format = format;
    this.#slate = new Slate(label);
    this.#pixels = new Uint8Array(format.width * format.height * 4);
    this.#encoder.addEventListener("dequeue", () => this.#wake());
  }

  /** Returns the name of the codec that it chose. */
  async configure() {
    const { width, height, framesPerSecond } = this.#format;
    for (const [name, codec] of Object.entries(CODECS)) {
      /** @type {VideoEncoderConfig} */
      const config = {
        codec,
        width,
        height,
        framerate: framesPerSecond,
        bitrate: BITS_PER_SECOND,
        avc: { format: "annexb" },
        hardwareAcceleration: "prefer-software",
      };
      if ((await VideoEncoder.isConfigSupported(config)).supported) {
        this.#encoder.configure(config);
        return name;
      }
    }
    throw new Error("this Chromium can encode neither H.264 nor VP8");
  }

  /**
   * Draws the slate on `screen` and queues it.
   * @param {OffscreenCanvasRenderingContext2D} screen
   * @param {Rect} subject The part of the screen that is the game's picture.
   * @param {number} tick
   */
  async add(screen, subject, tick) {
    const { width, height, framesPerSecond, ticksPerSecond } = this.#format;
    const blank = await this.#isBlank(screen, intersect(subject, { x: 0, y: 0, width, height }));
    this.#slate.draw(screen, Math.floor((tick * 10) / ticksPerSecond));
    const format = await this.#read(screen);

    const timestamp = (this.#count * 1e6) / framesPerSecond;
    const layout = { format, codedWidth: width, codedHeight: height, colorSpace: STANDARD_COLOURS };
    const frame = new VideoFrame(this.#pixels, { ...layout, timestamp });
    this.#queued.set(timestamp, { tick, blank });
    this.#encoder.encode(frame, { keyFrame: this.#count++ % KEY_FRAME_EVERY === 0 });
    frame.close();
    while (this.#encoder.encodeQueueSize > LONGEST_QUEUE) {
      await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    }
  }

  /** The frames finished since the last call. */
  take() {
    if (this.#failure) throw this.#failure;
    return this.#encoded.splice(0);
  }

  async finish() {
    await this.#encoder.flush();
    this.#encoder.close();
  }

  /**
   * @param {OffscreenCanvasRenderingContext2D} screen
   * @param {Rect} subject In whole pixels.
   */
  async #isBlank(screen, subject) {
    // The outermost pixels may be blended with what lies around the picture.
    const [x, y, width, height] = [subject.x + 1, subject.y + 1, subject.width - 2, subject.height - 2];
    if (Math.min(width, height) < 1) return true;
    // One column settles nearly every frame.
    const column = screen.getImageData(x + (width >> 1), y, 1, height).data;
    if (!isFlat(column.buffer, 1, { x: 0, y: 0, width: 1, height })) return false;
    await this.#read(screen);
    return isFlat(this.#pixels.buffer, this.#format.width, { x, y, width, height });
  }

  /**
   * Copies the screen's own bytes, which is far quicker than `getImageData`.
   * @param {OffscreenCanvasRenderingContext2D} screen
   */
  async #read(screen) {
    const frame = new VideoFrame(screen.canvas, { timestamp: 0, alpha: "discard" });
    const format = /** @type {VideoPixelFormat} */ (frame.format);
    await frame.copyTo(this.#pixels);
    frame.close();
    return format;
  }

  /** @param {EncodedVideoChunk} chunk */
  #collect(chunk) {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    const queued = /** @type {{ tick: number, blank: boolean }} */ (this.#queued.get(chunk.timestamp));
    this.#queued.delete(chunk.timestamp);
    this.#encoded.push({ ...queued, key: chunk.type === "key", data: bytes.toBase64() });
  }
}

/**
 * @param {ArrayBuffer} pixels Four bytes each, with alpha last.
 * @param {number} stride Pixels in a row.
 * @param {Rect} area
 */
function isFlat(pixels, stride, { x, y, width, height }) {
  const words = new Int32Array(pixels);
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
