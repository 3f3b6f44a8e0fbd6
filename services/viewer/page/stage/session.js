// One tape in the live game. The driver in the frame is the only clock: this says how many ticks are due, and with
// which input. The tape is kept here, so a game that hangs cannot take it along.

import { TICKS_PER_SECOND } from "../lib/format.js";

/** @import { Call, Outcome } from "./screen.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ key_down?: string, key_up?: string, pointer_move?: Point, pointer_down?: Point, pointer_up?: Point }} Input */
/** @typedef {{ seed: number, ticks: number, steps: (Input & { tick: number })[] }} Tape */

/** The limit of `SavedTape` in proto. */
const LONGEST = 600 * TICKS_PER_SECOND;
/** After a stall, such as a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_MS = 100;
const SEEK_TICKS = 300;
const MOST_LOADS = 10;
const MOST_FAULTS = 20;

export class Session {
  /** Ticks run, or -1 until the game is ready. */
  tick = -1;
  speed = 1;
  isPlaying = false;
  /** The user has the controls, and the tape grows. */
  isDriving = false;
  /** Where a seek is going. @type {number | null} */
  target = null;
  /** What `observe()` gave on this tick. @type {any} */
  state = null;
  /** What the game has done wrong up to this tick. @type {{ tick: number, message: string }[]} */
  faults = [];
  /** Why play cannot go on from here. */
  ending = "";
  /** The order that the game has yet to finish: when it was given, and its last tick. @type {{ since: number, until: number } | null} */
  pending = null;
  /** @type {Input[]} */
  #inputs = [];
  #owed = 0;

  /** @param {Tape} tape @param {number} tick */
  constructor(tape, tick) {
    this.tape = tape;
    this.seek(tick);
  }

  /** @param {number} tick */
  seek(tick) {
    this.pause();
    this.target = Math.max(0, Math.min(this.tape.ticks, Math.round(tick)));
  }

  /** Replays the tape, from its start if it is at its end. */
  play() {
    if ((this.target ?? this.tick) >= this.tape.ticks) this.seek(0);
    this.isPlaying = true;
  }

  pause() {
    [this.isPlaying, this.isDriving, this.#inputs] = [false, false, []];
  }

  /** Drops the rest of the tape, and lets go of all that it held. */
  takeOver() {
    if (this.isDriving) return;
    this.tape = this.upTo(this.target ?? this.pending?.until ?? this.tick);
    /** @type {Map<string, Input | null>} */
    const releases = new Map();
    for (const { key_down, key_up, pointer_move, pointer_down, pointer_up } of this.tape.steps) {
      if (key_down || key_up) releases.set(key_down ?? key_up ?? "", key_down ? { key_up: key_down } : null);
      else if (!pointer_move || releases.get("pointer")) releases.set("pointer", pointer_up ? null : { pointer_up: pointer_down ?? pointer_move });
    }
    [this.isPlaying, this.isDriving, this.#inputs] = [true, true, [...releases.values()].filter((input) => input !== null)];
  }

  /** @param {Input} input */
  add(input) {
    if (!this.isDriving) return;
    if (input.pointer_move && this.#inputs.at(-1)?.pointer_move) this.#inputs.pop();
    this.#inputs.push(input);
  }

  /** @param {number} ticks @returns {Tape} */
  upTo(ticks) {
    return { seed: this.tape.seed, ticks, steps: this.tape.steps.filter((step) => step.tick < ticks) };
  }

  /** @param {Call} call @param {() => void} changed @param {AbortSignal} signal */
  async run(call, changed, signal) {
    let last = performance.now();
    let loads = 0;
    while (!signal.aborted) {
      if (this.target === null || this.target === this.tick) await new Promise(requestAnimationFrame);
      const now = performance.now();
      const elapsed = Math.min(now - last, LONGEST_FRAME_MS);
      last = now;
      if (this.target !== null && (this.tick < 0 || this.target < this.tick)) {
        [this.faults, this.ending] = [[], ""];
        if (++loads > MOST_LOADS) this.#end("the game kept asking to be loaded again");
        else await this.#order(call, { seed: this.tape.seed }, 0);
      } else if (this.target === this.tick || (this.ending && this.target !== null)) {
        [this.target, loads] = [null, 0];
      } else if (this.target !== null) {
        await this.#playTo(call, Math.min(this.target, this.tick + SEEK_TICKS), this.target);
      } else if (!this.isPlaying || this.ending) {
        continue;
      } else {
        await this.#keepPace(call, elapsed);
      }
      if (this.tick === this.target) loads = 0;
      if (!signal.aborted) changed();
    }
  }

  /** @param {Call} call @param {number} elapsed In milliseconds. */
  async #keepPace(call, elapsed) {
    this.#owed += (elapsed / 1000) * TICKS_PER_SECOND * this.speed;
    // Rounding keeps a 60 Hz screen at one tick a frame, whatever the jitter in its times.
    const due = Math.round(this.#owed);
    if (due <= 0) return;
    this.#owed -= due;
    const last = this.isDriving ? LONGEST : this.tape.ticks;
    const until = Math.min(this.tick + due, last);
    if (until <= this.tick) return this.pause();
    if (this.isDriving) this.#record(until);
    await this.#playTo(call, until, until);
  }

  /** A release waits for the tick after its press, or a game that polls would miss the tap. @param {number} until */
  #record(until) {
    const isTap = (/** @type {Input} */ { key_up, pointer_up }, /** @type {number} */ index) =>
      this.#inputs.slice(0, index).some((earlier) => (key_up && earlier.key_down === key_up) || (pointer_up && earlier.pointer_down));
    const tap = this.#inputs.findIndex(isTap);
    for (const input of this.#inputs.splice(0, tap < 0 ? Infinity : tap)) this.tape.steps.push({ tick: this.tick, ...input });
    this.tape.ticks = until;
  }

  /** @param {Call} call @param {number} until @param {number} shown */
  async #playTo(call, until, shown) {
    const { steps } = this.tape;
    const due = steps.slice(steps.findLastIndex((step) => step.tick < this.tick) + 1).filter((step) => step.tick < until);
    await this.#order(call, { steps: due, until, shown }, until);
  }

  /** @param {Call} call @param {object} order @param {number} until */
  async #order(call, order, until) {
    this.pending = { since: performance.now(), until };
    /** @type {Outcome} */
    const { done, fault, again, broken } = await call(order);
    this.pending = null;
    if (again) {
      [this.tick, this.target] = [-1, this.target ?? until];
    } else if (done) {
      [this.tick, this.state] = [until, done.state ?? null];
      const faults = Array.isArray(done.faults) ? done.faults : [];
      this.faults = [...this.faults, ...faults].slice(0, MOST_FAULTS);
    } else {
      [this.tick, this.state] = [until, null];
      this.#end(fault ? `${fault.message}` : `this browser cannot run the harness's clock (${broken})`);
    }
  }

  /** @param {string} why */
  #end(why) {
    this.pause();
    [this.ending, this.target] = [why, null];
  }
}
