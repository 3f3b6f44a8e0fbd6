// Decides which drawing to skip, and remembers what each canvas would show.
//
// Skipping is a bet that nobody will need those pixels. When the game or the camera does need them,
// the page is loaded again with everything drawn, so the bet never changes a result.
import { onWindow, settings, stage } from "./stage.js";
import { clock } from "./clock.js";
import { requestReload } from "./calls.js";

/** Frames of steady painting after which a canvas that is wiped each time counts as animated. */
const ANIMATED_AFTER = 2;
/** The same for any other target in muted play. A cache of sprites is never painted for this long. */
const STEADY_AFTER = 30;
/** Frames that may pass between two paintings of an animated canvas. */
const LONGEST_GAP = 15;
const MAX_FEATURES = 256;

let isDrawing = !settings.muted;
let isRevealed = isDrawing;

/** @param {boolean} on */
export function setDrawing(on) {
  isDrawing = on;
}

// The browser spends nothing on painting a frame that cannot be seen, yet lays it out as usual.
onWindow(() => {
  if (!isRevealed) conceal();
});

export function conceal() {
  isRevealed = false;
  stage.frame.style.opacity = "0";
}

/** Call before a screenshot. */
export function reveal() {
  isRevealed = true;
  stage.frame.style.opacity = "";
}

/** A canvas, or a WebGL render target. */
export class Surface {
  /** The frame in which it was last painted. */
  frame = -Infinity;
  streak = 0;
  /** Whether this frame's painting is being skipped. */
  skipping = false;
  /** Whether its pixels lack something that was skipped. */
  stale = false;
  /** Of the calls so far in frame `hashed`. */
  hash = 0;
  hashed = -1;
  /** Of the calls up to the last that painted. */
  shown = 0;
  /** Hashes of the colours, images and words in the last frame painted. @type {Set<number>} */
  features = new Set();
  /** Their sum. */
  coarse = 0;
  /** The words in it, at their places on the canvas. @type {{ text: string, x: number, y: number }[]} */
  texts = [];

  /** @param {HTMLCanvasElement | OffscreenCanvas | null} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** The hash to build on: each frame starts anew. */
  get running() {
    if (this.hashed === clock.frame) return this.hash;
    this.hashed = clock.frame;
    return 0;
  }

  get isOnScreen() {
    return this.canvas !== null && "isConnected" in this.canvas && this.canvas.isConnected;
  }

  /** Call before a frame's first painting. @param {boolean} wipes Whether that replaces every pixel. */
  beginFrame(wipes) {
    this.streak = clock.frame - this.frame <= LONGEST_GAP ? this.streak + 1 : 0;
    this.frame = clock.frame;
    // A film needs the frames that stay on screen. Muted play needs none, and a first frame is the dearest.
    const isAnimated = wipes && (settings.muted || this.streak >= ANIMATED_AFTER) && this.isOnScreen;
    const isUnwatched = settings.muted && this.streak >= STEADY_AFTER;
    this.skipping = !isDrawing && !settings.drawsEverything && (isAnimated || isUnwatched);
    this.stale = this.skipping || (this.stale && !wipes);
    if (!wipes && this.streak < ANIMATED_AFTER) return;
    this.features.clear();
    this.coarse = 0;
    this.texts.length = 0;
  }

  /** @param {number} feature */
  addFeature(feature) {
    if (this.features.size >= MAX_FEATURES || this.features.has(feature)) return;
    this.features.add(feature);
    this.coarse = (this.coarse + feature) | 0;
  }

  /** The game is about to read these pixels. */
  read() {
    if (this.stale) requestReload("undrawn");
  }
}

/** @type {WeakMap<object, Surface>} */
export const surfaces = new WeakMap();

/** @type {Set<WeakRef<HTMLCanvasElement>>} */
const known = new Set();

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
export function surfaceOf(canvas) {
  let surface = surfaces.get(canvas);
  if (!surface) {
    surfaces.set(canvas, (surface = new Surface(canvas)));
    if ("isConnected" in canvas) known.add(new WeakRef(canvas));
  }
  return surface;
}

/** The canvases in the page that have a context, oldest first. */
export function canvases() {
  const found = [];
  for (const reference of known) {
    const canvas = reference.deref();
    if (!canvas) known.delete(reference);
    else if (canvas.isConnected && canvas.ownerDocument.defaultView) found.push(canvas);
  }
  return found;
}

/** Whether the screen lacks something that was skipped. */
export function isStale() {
  return canvases().some((canvas) => surfaceOf(canvas).stale);
}
