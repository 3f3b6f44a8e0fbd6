// Hashes WebGL drawing, and skips what drawing.js says to.
import { onWindow, wrap } from "./stage.js";
import { mixBits, mixNumber } from "./hash.js";
import { clock } from "./clock.js";
import { Surface, surfaceOf, surfaces } from "./drawing.js";
import { hashArray, hashPicture } from "./canvas2d.js";
import { holdUniforms, sendUniforms } from "./uniforms.js";

const DRAWS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "drawRangeElements"];
const EXTENSION_DRAWS = [
  "drawArraysInstancedANGLE",
  "drawElementsInstancedANGLE",
  "multiDrawArraysWEBGL",
  "multiDrawElementsWEBGL",
  "multiDrawArraysInstancedWEBGL",
  "multiDrawElementsInstancedWEBGL",
];
const GL = WebGL2RenderingContext;
const STATE = Symbol("state");
/** What was uploaded to a texture, or the order in which a program was made. */
const FEATURE = Symbol("feature");

/**
 * @typedef {object} State
 * @property {WebGL2RenderingContext} gl
 * @property {Surface} screen
 * @property {Surface} target What draws go to.
 * @property {Surface} source What reads come from.
 * @property {boolean} preserves Whether the game asked to keep the buffer between frames.
 * @property {any} texture The last one bound.
 * @property {Set<number>} features Those used since the last draw.
 * @property {number} programs
 */

/** Each canvas's context. @type {WeakMap<object, State>} */
const states = new WeakMap();
const PACKING = [GL.PIXEL_PACK_BUFFER_BINDING, GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS];

/**
 * Reads what a canvas shows, several times faster than the browser copies it. Refuses if it is no WebGL canvas,
 * or if the game has left its context in a state that would change what is read.
 * @param {HTMLCanvasElement} canvas
 * @param {Uint8Array} bytes
 */
export function readScreen(canvas, bytes) {
  const state = states.get(canvas);
  if (!state || state.source !== state.screen) return false;
  const { gl } = state;
  const isUsual = gl.drawingBufferColorSpace === "srgb" && Reflect.get(gl, "drawingBufferFormat") !== GL.RGBA16F;
  if (gl.isContextLost() || !isUsual) return false;
  if ("readBuffer" in gl && PACKING.some((name) => gl.getParameter(name))) return false;
  gl.readPixels(0, 0, canvas.width, canvas.height, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
  return true;
}

/** Says whether to go on with a draw or a clear. @param {State} state @param {boolean} clears */
function paint(state, clears) {
  const { screen, target } = state;
  if (target.frame !== clock.frame) {
    const isWipedForGame = target === screen && !state.preserves;
    target.beginFrame(clears || isWipedForGame);
    if (isWipedForGame && !clears && !target.skipping) wipe(state.gl);
  }
  if (target === screen) {
    screen.shown = screen.hash;
    for (const feature of state.features) screen.addFeature(feature);
    state.features.clear();
  }
  if (!target.skipping) sendUniforms(state.gl);
  return !target.skipping;
}

/** The browser does this between real frames, unless told to preserve the buffer, as it is here. @param {WebGL2RenderingContext} gl */
function wipe(gl) {
  const { clear, clearColor } = "texStorage2D" in gl ? GL.prototype : WebGLRenderingContext.prototype;
  const colour = gl.getParameter(gl.COLOR_CLEAR_VALUE);
  clearColor.call(gl, 0, 0, 0, 0);
  clear.call(gl, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  clearColor.apply(gl, colour);
}

/** Hashes a call's numbers and arrays into the screen's hash. @param {State} state @param {any[]} args */
function note({ screen }, args) {
  let hash = screen.running;
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    if (typeof value === "number") hash = mixNumber(hash, value);
    else if (value?.length > 0) hash = mixBits(hash, hashArray(value));
    else if (value?.byteLength >= 4)
      hash = mixBits(hash, hashArray(new Float32Array(value.buffer ?? value, 0, value.byteLength >> 2)));
  }
  screen.hash = hash;
}

/** WebGL 2 lets a call name a part of a larger array, often a whole WebAssembly heap. @param {any[]} args */
function usedPart(args) {
  const index = args.findIndex((value) => value?.subarray);
  const [offset, length] = args.slice(-2);
  if (index < 0 || index > args.length - 3) return args;
  return [args[index].subarray(offset, length ? offset + length : undefined)];
}

/** @param {any} owner @param {string[]} names @param {(owner: any) => State} stateOf */
function watchDraws(owner, names, stateOf) {
  for (const name of names) {
    wrap(
      owner,
      name,
      (native) =>
        function (...args) {
          const state = stateOf(this);
          note(state, args);
          if (paint(state, name === "clear" && (args[0] & GL.COLOR_BUFFER_BIT) !== 0)) native.apply(this, args);
        },
    );
  }
}

/** @param {any} prototype */
function watchContext(prototype) {
  /** @param {string} name @param {(state: State, args: any[], result: any) => void} after */
  const watch = (name, after) =>
    wrap(
      prototype,
      name,
      (native) =>
        function (...args) {
          const result = native.apply(this, args);
          after(this[STATE], args, result);
          return result;
        },
    );

  holdUniforms(prototype, (gl) => gl[STATE].target.skipping);
  watchDraws(prototype, [...DRAWS, "clear", "blitFramebuffer"], (gl) => gl[STATE]);
  for (const name of Object.keys(prototype)) {
    if (/^(uniform(Matrix)?\d|buffer(Sub)?Data|clearColor)/.test(name)) {
      watch(name, (state, args) => note(state, args.length > 3 ? usedPart(args) : args));
    }
  }
  for (const name of ["texImage2D", "texSubImage2D"]) {
    watch(name, (state, args) => {
      const picture = args.at(-1);
      // There is no telling which textures end up on screen.
      surfaces.get(picture)?.read();
      const hash = picture?.length > 0 ? hashArray(picture) : hashPicture(picture);
      state.screen.hash = mixBits(state.screen.running, hash);
      if (state.texture) state.texture[FEATURE] ||= hash;
    });
  }
  watch("bindTexture", (state, [, texture]) => {
    state.texture = texture;
    state.features.add(texture?.[FEATURE] ?? 0);
    state.screen.hash = mixBits(state.screen.running, texture?.[FEATURE] ?? 0);
  });
  watch("createProgram", (state, _, program) => program && (program[FEATURE] = ++state.programs));
  watch("useProgram", (state, [program]) => state.features.add(program?.[FEATURE] ?? 0));
  watch("bindFramebuffer", (state, [role, framebuffer]) => {
    const surface = framebuffer ? (framebuffer[STATE] ??= new Surface(null)) : state.screen;
    if (role !== GL.READ_FRAMEBUFFER) state.target = surface;
    if (role !== GL.DRAW_FRAMEBUFFER) state.source = surface;
  });
  watch("readPixels", (state) => state.source.read());
  watch("getExtension", (state, _, extension) => {
    if (!extension || extension[STATE]) return;
    extension[STATE] = state;
    watchDraws(extension, EXTENSION_DRAWS, () => state);
  });
  // Shaders that compile in the background would be ready on a different frame each time.
  wrap(
    prototype,
    "getExtension",
    (native) =>
      function (name) {
        return name === "KHR_parallel_shader_compile" ? null : native.call(this, name);
      },
  );
}

onWindow((win) => {
  for (const { prototype } of [win.HTMLCanvasElement, win.OffscreenCanvas]) {
    wrap(
      prototype,
      "getContext",
      (native) =>
        function (kind, options) {
          if (!String(kind).includes("webgl")) return native.call(this, kind, options);
          // A preserved buffer can be filmed at any time. Antialiasing in software is slow.
          const forced = { preserveDrawingBuffer: true, antialias: false, failIfMajorPerformanceCaveat: false };
          const gl = native.call(this, kind, { ...options, ...forced });
          if (!gl || gl[STATE]) return gl;
          const screen = surfaceOf(this);
          const preserves = Boolean(options?.preserveDrawingBuffer);
          gl[STATE] = {
            gl,
            screen,
            target: screen,
            source: screen,
            preserves,
            texture: null,
            features: new Set(),
            programs: 0,
          };
          states.set(this, gl[STATE]);
          // Frees its memory now, and not whenever the collector gets to it.
          win.addEventListener("pagehide", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
          return gl;
        },
    );
  }
  watchContext(win.WebGLRenderingContext.prototype);
  watchContext(win.WebGL2RenderingContext.prototype);
});
