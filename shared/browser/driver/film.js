// Films a tape by replaying it, drawing only for the frames that are kept.
//
// A take outlasts the calls that drive it. It pauses to hand over finished frames or to ask for a screenshot,
// which only Rust can get, and the next call resumes it.

import { register } from "./calls.js";
import { clock } from "./clock.js";
import { canvases, conceal, isStale, reveal, setDrawing, surfaceOf } from "./drawing.js";
import { Camera } from "./film-camera.js";
import { Encoder } from "./film-encoder.js";
import { playTo } from "./play.js";
import { stage } from "./stage.js";

/** @import { Format } from "./film-encoder.js" */
/** @import { Tape } from "./types.js" */
/** @typedef {"resume" | "jpeg" | "png" | "nothing" | { retake: number[] }} Want */

/**
 * @typedef {object} Script
 * @property {Tape} tape
 * @property {number[]} filmed The ticks to film, in order.
 * @property {number[] | null} alsoDrawn Other ticks to draw, or null for all of them.
 * @property {string} label
 * @property {Format} format
 */

const FRAMES_PER_CALL = 100;

/** @type {PromiseWithResolvers<Want>} Ends the call in progress. */
let paused;
/** @type {PromiseWithResolvers<string>} Settled by the next call, with the screenshot if one was wanted. */
let resumed;
/** @type {Encoder} */
let encoder;

register("film_start", async (/** @type {Script} */ script) => {
  encoder = new Encoder(script.format, script.label);
  resumed = Promise.withResolvers();
  resumed.promise.then(() => roll(script)).then((want) => paused.resolve(want), (error) => paused.reject(error));
  return encoder.configure();
});

register("film_resume", async (/** @type {string} */ screenshot) => {
  paused = Promise.withResolvers();
  resumed.resolve(screenshot);
  const wants = await paused.promise;
  return { wants, frames: encoder.take() };
});

/** @param {Want} want */
function pause(want) {
  resumed = Promise.withResolvers();
  paused.resolve(want);
  return resumed.promise;
}

/** @param {"jpeg" | "png"} format */
async function shoot(format) {
  reveal();
  // A blob would travel to the browser's process and back, and `ImageDecoder` shifts a JPEG's colours.
  const image = new Image();
  image.src = `data:image/${format};base64,${await pause(format)}`;
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("there was no screenshot")));
  });
  return image;
}

/**
 * Films until the end, or until the screen turns out to show something from a tick that was not drawn.
 * @param {Script} script
 * @returns {Promise<Want>}
 */
async function roll({ tape, filmed, alsoDrawn, format }) {
  conceal();
  const camera = new Camera(format, shoot);
  const drawn = alsoDrawn && new Set([...filmed, ...alsoDrawn]);
  /** @type {Map<HTMLCanvasElement, { frame: number, tick: number }>} */
  const lastSkipped = new Map();
  /** @type {Set<number>} */
  const missed = new Set();

  function afterTick() {
    for (const canvas of canvases()) {
      const { skipping, frame } = surfaceOf(canvas);
      if (skipping && lastSkipped.get(canvas)?.frame !== frame) lastSkipped.set(canvas, { frame, tick: clock.tick });
    }
    // Once the take is spoilt, it only looks for the other ticks that the next one must draw.
    setDrawing(missed.size === 0 && (drawn?.has(clock.tick + 1) ?? true));
  }

  afterTick();
  for (const [index, tick] of filmed.entries()) {
    await playTo(tape, tick, afterTick);
    if (missed.size > 0 || isStale()) {
      const stale = canvases().filter((canvas) => surfaceOf(canvas).stale);
      for (const canvas of stale) missed.add(lastSkipped.get(canvas)?.tick ?? tick);
      continue;
    }
    const subject = await camera.expose(stage.window);
    await encoder.add(camera.pixels, subject, tick);
    if ((index + 1) % FRAMES_PER_CALL === 0) await pause("resume");
  }
  await encoder.finish();
  return missed.size > 0 ? { retake: [...missed] } : "nothing";
}
