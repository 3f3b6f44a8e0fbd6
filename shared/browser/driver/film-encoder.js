// Labels frames and encodes them. Each frame is encoded once, here, and only copied after that.

import { intersect } from "./film-rects.js";
import { Slate } from "./film-slate.js";

/** @import { Pixels } from "./film-pixels.js" */
/** @import { Rect } from "./film-rects.js" */
/** @typedef {{ width: number, height: number, framesPerSecond: number, ticksPerSecond: number }} Format */
/** @typedef {{ tick: number, blank: boolean, key: boolean, data: string }} EncodedFrame `data` is base64. */

/** Not every build of Chromium has an H.264 encoder. All have VP8, which the media stage converts. */
const CODECS = { h264: "avc1.42e01e", vp8: "vp8" };
const BITS_PER_SECOND = 600_000;
const KEY_FRAME_EVERY = 40;
const LONGEST_QUEUE = 4;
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

  /**
   * @param {Format} format
   * @param {string} label
   */
  constructor(format, label) {
    this.#format = format;
    this.#slate = new Slate(label);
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
   * Draws the slate on `pixels` and queues them.
   * @param {Pixels} pixels
   * @param {Rect} subject The part of them that is the game's picture.
   * @param {number} tick
   */
  async add(pixels, subject, tick) {
    const { width, height, framesPerSecond, ticksPerSecond } = this.#format;
    const blank = pixels.isBlank(intersect(subject, { x: 0, y: 0, width, height }));
    this.#slate.draw(pixels, Math.floor((tick * 10) / ticksPerSecond));

    const timestamp = (this.#count * 1e6) / framesPerSecond;
    const layout = { format: pixels.format, codedWidth: width, codedHeight: height, colorSpace: STANDARD_COLOURS };
    const frame = new VideoFrame(pixels.bytes, { ...layout, timestamp });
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

  /** @param {EncodedVideoChunk} chunk */
  #collect(chunk) {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    const queued = /** @type {{ tick: number, blank: boolean }} */ (this.#queued.get(chunk.timestamp));
    this.#queued.delete(chunk.timestamp);
    this.#encoded.push({ ...queued, key: chunk.type === "key", data: bytes.toBase64() });
  }
}
