// Labels frames and encodes them. Each frame is encoded once, here, and only copied after that.

import { intersect } from "./film-rects.js";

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
  primaries: "smpte170m",
  transfer: "smpte170m",
  fullRange: false,
});

const SLATE = { margin: 6, height: 20, padding: 8, widestLabel: 260 };
const LABEL_FONT = "bold 12px sans-serif";
const CLOCK_FONT = "bold 12px monospace";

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
  #label;
  #pixels;

  /**
   * @param {Format} format
   * @param {string} label
   */
  constructor(format, label) {
    this.#format = format;
    this.#label = label;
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
        // The encoder's screen mode finds scrolling, so it is both quicker and smaller on games.
        contentHint: "text",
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
    const { width, height, framesPerSecond } = this.#format;
    await this.#read(screen);
    const blank = isFlat(this.#pixels, width, intersect(subject, { x: 0, y: 0, width, height }));
    this.#drawSlate(screen, tick);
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
   * Copies the screen's own bytes, which takes a tenth of the time of `getImageData`.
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

  /**
   * @param {OffscreenCanvasRenderingContext2D} screen
   * @param {number} tick
   */
  #drawSlate(screen, tick) {
    const { margin, height, padding, widestLabel } = SLATE;
    const tenths = Math.floor((tick * 10) / this.#format.ticksPerSecond);
    const clock = `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
    screen.font = CLOCK_FONT;
    const clockWidth = Math.ceil(screen.measureText(clock).width);
    screen.font = LABEL_FONT;
    this.#label = shorten(screen, this.#label, widestLabel);
    const width = Math.ceil(screen.measureText(this.#label).width) + clockWidth + 3 * padding;
    const [x, y] = [screen.canvas.width - margin - width, screen.canvas.height - margin - height];

    screen.fillStyle = "#10131ad8";
    screen.beginPath();
    screen.roundRect(x, y, width, height, 5);
    screen.fill();
    screen.fillStyle = "#5ee0a8";
    screen.fillText(this.#label, x + padding, y + 14);
    screen.font = CLOCK_FONT;
    screen.fillStyle = "#f2f4f8";
    screen.fillText(clock, x + width - padding - clockWidth, y + 14);
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} screen
 * @param {string} text
 * @param {number} width
 */
function shorten(screen, text, width) {
  if (screen.measureText(text).width <= width) return text;
  const characters = Array.from(text).slice(0, width);
  while (screen.measureText(`${characters.join("")}…`).width > width) characters.pop();
  return `${characters.join("")}…`;
}

/**
 * @param {Uint8Array} pixels
 * @param {number} width
 * @param {Rect} area
 */
function isFlat(pixels, width, area) {
  const words = new Int32Array(pixels.buffer);
  // The outermost pixels may be blended with what lies around the picture.
  const [left, right] = [Math.ceil(area.x) + 1, Math.floor(area.x + area.width) - 1];
  const [top, bottom] = [Math.ceil(area.y) + 1, Math.floor(area.y + area.height) - 1];
  const first = words[top * width + left] ?? 0;
  for (let y = top; y < bottom; y++) {
    for (let index = y * width + left; index < y * width + right; index++) {
      const word = words[index] ?? 0;
      if (word === first) continue;
      for (let shift = 0; shift < 24; shift += 8) {
        if (Math.abs(((word >> shift) & 255) - ((first >> shift) & 255)) > FLAT_TOLERANCE) return false;
      }
    }
  }
  return true;
}
