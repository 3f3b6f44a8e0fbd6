// Holds back WebGL uniforms while draws are skipped, and sends the latest of each before a real draw.
//
// They are most of what a 3D game says to the GPU process, and nearly all are overwritten unused.
import { wrap } from "./stage.js";
import { requestReload } from "./calls.js";

const LONGEST = 16;
/** On a context, the program in use. On a program, its `Link`. On a location, its `Slot`. */
const KEPT = Symbol("kept");

/** @typedef {{ slots: Map<string, Slot>, waiting: Slot[] }} Link */

/**
 * @typedef {object} Slot One uniform that is no array, so that each write replaces the last.
 * @property {Link} link
 * @property {WebGLUniformLocation} location
 * @property {Float64Array} values
 * @property {number} length
 * @property {Send | null} send Null unless a value is held back.
 * @property {boolean} isWaiting Whether its link lists it.
 */

/** @typedef {(gl: any, location: WebGLUniformLocation, values: number[]) => void} Send */

/** Call before a draw that is not skipped. @param {any} gl */
export function sendUniforms(gl) {
  /** @type {Slot[] | undefined} */
  const waiting = gl[KEPT]?.[KEPT]?.waiting;
  for (let slot; (slot = waiting?.pop()); slot.isWaiting = false) release(gl, slot);
}

/** @param {any} gl @param {Slot} slot */
function release(gl, slot) {
  slot.send?.(gl, slot.location, Array.from(slot.values.subarray(0, slot.length)));
  slot.send = null;
}

/** @param {any} prototype @param {(gl: any) => boolean} isSkipping */
export function holdUniforms(prototype, isSkipping) {
  /**
   * Says whether the write is held back. If not, it must go through.
   * @param {any} gl @param {any} location @param {Send} send @param {any} values
   */
  function hold(gl, location, send, values) {
    /** @type {Slot | undefined} */
    const slot = location?.[KEPT];
    if (!slot || slot.link !== gl[KEPT]?.[KEPT]) return false;
    const length = values?.length;
    // The browser may refuse a write of another kind, which would leave the earlier one in force.
    if (slot.send !== null && (slot.send !== send || slot.length !== length)) release(gl, slot);
    slot.send = null;
    if (!(length <= LONGEST && isSkipping(gl))) return false;
    for (let i = 0; i < length; i++) slot.values[i] = values[i];
    slot.length = length;
    slot.send = send;
    if (!slot.isWaiting) slot.link.waiting.push(slot);
    return (slot.isWaiting = true);
  }

  for (const name of Object.keys(prototype).filter((key) => /^uniform(Matrix)?\d/.test(key))) {
    const native = prototype[name];
    const [isMatrix, isVector] = [name.includes("Matrix"), name.endsWith("v")];
    /** @type {Send} */
    const send = (gl, location, values) =>
      native.call(gl, location, ...(isMatrix ? [false, values] : isVector ? [values] : values));
    prototype[name] = function (/** @type {any} */ location, /** @type {any[]} */ ...args) {
      const isPlain = !isVector || (isMatrix ? args.length === 2 && !args[0] : args.length === 1);
      const values = !isPlain ? null : isVector ? args[args.length - 1] : args;
      if (!hold(this, location, send, values)) native.call(this, location, ...args);
    };
  }
  trackPrograms(prototype);
}

/** @param {any} prototype */
function trackPrograms(prototype) {
  wrap(prototype, "useProgram", (native) => function (program) {
    native.call(this, program);
    this[KEPT] = program;
  });
  wrap(prototype, "linkProgram", (native) => function (program) {
    native.call(this, program);
    program[KEPT] = { slots: new Map(), waiting: [] };
  });
  wrap(prototype, "getUniformLocation", (native) => function (program, name) {
    const location = native.call(this, program, name);
    const link = location && program[KEPT];
    if (link && !link.slots.has(name) && !String(name).endsWith("]") && !native.call(this, program, `${name}[0]`)) {
      link.slots.set(name, { link, location, values: new Float64Array(LONGEST), length: 0, send: null, isWaiting: false });
    }
    if (link) location[KEPT] = link.slots.get(name);
    return location;
  });
  wrap(prototype, "getUniform", (native) => function (program, location) {
    if (location?.[KEPT]?.send) requestReload("undrawn");
    return native.call(this, program, location);
  });
}
