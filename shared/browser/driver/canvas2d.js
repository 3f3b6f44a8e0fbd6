// Hashes 2D drawing, and skips what drawing.js says to.
/** @import { Surface } from "./drawing.js" */
import { afterSet, nameLimit, onWindow, settings, wrap } from "./stage.js";
import { mixBits, mixNumber, mixText } from "./hash.js";
import { clock } from "./clock.js";
import { surfaceOf, surfaces } from "./drawing.js";

const RECTANGLES = ["clearRect", "fillRect", "strokeRect"];
const PAINTS = ["fill", "stroke", "fillText", "strokeText", "drawImage", "putImageData"];
const SHAPES = [
  "moveTo",
  "lineTo",
  "rect",
  "roundRect",
  "arc",
  "arcTo",
  "ellipse",
  "bezierCurveTo",
  "quadraticCurveTo",
];
const TRANSFORMS = ["translate", "rotate", "scale", "transform", "setTransform"];
const IMAGE_ARITIES = [3, 5, 9];
const MAX_TEXTS = 64;

/** Where a context keeps its surface: a property is quicker than a map. */
const SURFACE = Symbol("surface");
/** @type {WeakMap<object, number>} */
const imageHashes = new WeakMap();
/** Pictures that have been drawn without an error. */
const drawable = new WeakSet();

/** Whether drawing it is sure not to throw. Trying would make the browser paint a cache that nobody sees. @param {any} source */
function isDrawable(source) {
  return drawable.has(source) || (surfaces.has(source) && source.width > 0 && source.height > 0);
}

/** Stands for an image, a canvas or raw pixels. @param {any} source */
export function hashPicture(source) {
  const surface = surfaces.get(source);
  if (surface) return surface.shown;
  if (source?.data?.length) return hashArray(source.data);
  if (Object(source) !== source) return 0;
  let hash = imageHashes.get(source);
  if (hash === undefined) {
    // A blob's URL differs on each load.
    const name = typeof source.src === "string" && !source.src.startsWith("blob:") ? source.src.slice(-200) : "";
    imageHashes.set(source, (hash = mixText(0, `${name} ${source.width} ${source.height}`)));
  }
  return hash;
}

/** Samples long arrays. @param {ArrayLike<number>} values @param {number} [length] */
export function hashArray(values, length = values.length) {
  // An odd stride keeps from falling on the same channel or attribute each time.
  const stride = (length >> 10) | 1;
  let hash = length;
  for (let i = 0; i < length; i += stride) hash = mixNumber(hash, values[i]);
  return hash;
}

/** @param {number} hash @param {any[]} args */
function mixArguments(hash, args) {
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    if (typeof value === "number") hash = mixNumber(hash, value);
    else hash = typeof value === "string" ? mixText(hash, value) : mixBits(hash, hashPicture(value));
  }
  return hash;
}

/**
 * For the calls made thousands of times a frame, where gathering the arguments would cost more than the rest.
 * @type {(hash: number, a: number, b: number, c: number, d: number) => number}
 */
function mixFour(hash, a, b, c, d) {
  return mixBits(mixBits(hash, (a * 256) ^ Math.imul(b * 256, 40503)), (c * 256) ^ Math.imul(d * 256, 40503));
}

/** Whether the call replaces every pixel. @param {CanvasRenderingContext2D} pen @param {string} name @param {any[]} args */
function wipes(pen, name, args) {
  let box = args;
  if (name === "putImageData") return args[0]?.width >= pen.canvas.width && args[0].height >= pen.canvas.height;
  if (name === "drawImage")
    box = args.length > 3 ? args.slice(-4) : [args[1], args[2], args[0]?.width, args[0]?.height];
  else if (name !== "clearRect" && name !== "fillRect") return false;
  const isTranslucent = name === "fillRect" && typeof pen.fillStyle === "string" && pen.fillStyle[0] !== "#";
  if (name !== "clearRect" && (pen.globalAlpha < 1 || isTranslucent)) return false;
  const { a, d, e, f } = pen.getTransform();
  const spans = (/** @type {number} */ from, /** @type {number} */ length, /** @type {number} */ size) =>
    Math.min(from, from + length) <= 1 && Math.max(from, from + length) >= size - 1;
  return spans(box[0] * a + e, box[2] * a, pen.canvas.width) && spans(box[1] * d + f, box[3] * d, pen.canvas.height);
}

/** @param {CanvasRenderingContext2D} pen @param {Surface} surface @param {any[]} args */
function noteText(pen, surface, [words, x, y]) {
  const text = String(words);
  surface.addFeature(mixText(0, text.replace(/\d+/g, "")));
  if (surface.texts.length >= MAX_TEXTS) return;
  // A point inside the first or last letter is near enough, and needs no measuring.
  const [align, baseline] = [pen.textAlign, pen.textBaseline];
  const inward = align === "center" ? 0 : align === "right" || align === "end" ? -8 : 8;
  const down = baseline === "middle" ? 0 : baseline === "top" || baseline === "hanging" ? 5 : -5;
  const { a, d, e, f } = pen.getTransform();
  surface.texts.push({ text, x: (x + inward) * a + e, y: (y + down) * d + f });
}

/** @param {Surface} surface @param {any[]} args */
function noteImage(surface, args) {
  const source = surfaces.get(args[0]);
  if (!source) return surface.addFeature(hashPicture(args[0]));
  if (source === surface) return;
  surface.stale ||= source.stale;
  surface.addFeature(source.coarse);
  if (source.texts.length === 0) return;
  const [x, y] = args.length > 5 ? [args[5] - args[1], args[6] - args[2]] : [args[1], args[2]];
  for (const text of source.texts) {
    if (surface.texts.length < MAX_TEXTS) surface.texts.push({ text: text.text, x: text.x + x, y: text.y + y });
  }
}

/** @param {any} prototype */
function watchPen(prototype) {
  for (const name of RECTANGLES) {
    const salt = mixText(0, name);
    wrap(
      prototype,
      name,
      (native) =>
        function (x, y, w, h) {
          /** @type {Surface} */
          const surface = this[SURFACE];
          if (surface.frame !== clock.frame) surface.beginFrame(wipes(this, name, [x, y, w, h]));
          surface.shown = surface.hash = mixFour(surface.running ^ salt, x, y, w, h);
          if (!surface.skipping) native.apply(this, arguments);
        },
    );
  }
  for (const name of PAINTS) {
    const salt = mixText(0, name);
    const [isText, isImage] = [name.endsWith("Text"), name === "drawImage"];
    wrap(
      prototype,
      name,
      (native) =>
        function (...args) {
          /** @type {Surface} */
          const surface = this[SURFACE];
          if (surface.frame !== clock.frame) surface.beginFrame(wipes(this, name, args));
          surface.shown = surface.hash = mixArguments(surface.running ^ salt, args);
          if (isText) noteText(this, surface, args);
          else if (isImage) noteImage(surface, args);
          // What cannot be drawn must still throw.
          if (surface.skipping && (!isImage || (isDrawable(args[0]) && IMAGE_ARITIES.includes(args.length)))) return;
          native.apply(this, args);
          if (isImage && args[0].complete !== false) drawable.add(args[0]);
        },
    );
  }
  for (const name of [...SHAPES, ...TRANSFORMS]) {
    const isOnlyForPainting = settings.muted && SHAPES.includes(name);
    wrap(
      prototype,
      name,
      (native) =>
        function (a, b, c, d, e = 0, f = 0) {
          const surface = this[SURFACE];
          surface.hash = mixFour(surface.running, a, b, c, d);
          if (e || f) surface.hash = mixFour(surface.hash, e, f, 0, 0);
          // A negative radius must still throw.
          const isSkipped = isOnlyForPainting && surface.skipping && surface.frame === clock.frame && !(c < 0);
          if (!isSkipped) native.apply(this, arguments);
        },
    );
  }
  for (const name of ["fillStyle", "strokeStyle"]) {
    const last = { style: "", surface: null, frame: 0 };
    afterSet(prototype, name, (pen, style) => {
      const surface = pen[SURFACE];
      const isRepeat = style === last.style && surface === last.surface && clock.frame === last.frame;
      if (isRepeat) return;
      const hash = typeof style === "string" ? mixText(0, style) : 0;
      surface.hash = mixBits(surface.running, hash);
      last.style = style;
      last.surface = surface;
      last.frame = clock.frame;
      // Colours made from numbers tend to fade or cycle, which is motion, not a new scene.
      if (hash !== 0 && !style.endsWith(")")) surface.addFeature(hash);
    });
  }
  afterSet(prototype, "globalAlpha", (pen, alpha) => (pen[SURFACE].hash = mixNumber(pen[SURFACE].running, alpha)));
  for (const name of ["getImageData", "isPointInPath", "isPointInStroke"]) {
    wrap(
      prototype,
      name,
      (native) =>
        function (...args) {
          this[SURFACE].read();
          return native.apply(this, args);
        },
    );
  }
}

/** @param {any} prototype */
function watchCanvas(prototype) {
  wrap(
    prototype,
    "getContext",
    (native) =>
      function (kind, ...args) {
        const context = native.call(this, kind, ...args);
        if (context && kind === "2d") context[SURFACE] ??= surfaceOf(this);
        if (context && kind === "webgpu") nameLimit("WebGPU");
        return context;
      },
  );
  for (const name of ["toDataURL", "toBlob", "convertToBlob"]) {
    wrap(
      prototype,
      name,
      (native) =>
        function (...args) {
          surfaces.get(this)?.read();
          return native.apply(this, args);
        },
    );
  }
  // Setting a canvas's size wipes it.
  afterSet(prototype, "width", (canvas) => {
    const surface = surfaces.get(canvas);
    if (surface && surface.frame !== clock.frame) surface.beginFrame(true);
  });
}

onWindow((win) => {
  watchCanvas(win.HTMLCanvasElement.prototype);
  watchCanvas(win.OffscreenCanvas.prototype);
  watchPen(win.CanvasRenderingContext2D.prototype);
  watchPen(win.OffscreenCanvasRenderingContext2D.prototype);
  wrap(
    win.HTMLCanvasElement.prototype,
    "transferControlToOffscreen",
    (native) =>
      function () {
        nameLimit("a canvas that is drawn off screen");
        return native.call(this);
      },
  );
});
