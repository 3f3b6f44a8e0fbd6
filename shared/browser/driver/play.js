// Plays tapes and records what happens.
/** @import { Fault, GameEvent, Observation, Tape } from "./types.js" */
import { limits } from "./stage.js";
import { mixText } from "./hash.js";
import { clock } from "./clock.js";
import { GameFault, faults } from "./faults.js";
import { register } from "./calls.js";
import { advance, hearRejections } from "./ticks.js";
import { send } from "./input.js";
import { look } from "./looks.js";
import { checkSize, contract, copyObservation, findContract } from "./contract.js";
import { Watcher } from "./watcher.js";

const DIGEST_EVERY = 60;
/** Items, entities and counters in all the samples of one play. */
const MAX_SAMPLED = 2_000_000;
const MAX_EVENTS = 20_000;

/**
 * Sends the steps due from the present tick on, and advances to `until`.
 * @param {Tape} tape
 * @param {number} until
 * @param {() => boolean | void} [afterTick] Returns true to stop early.
 */
export async function playTo({ steps }, until, afterTick) {
  let [next, high] = [0, steps.length];
  while (next < high) {
    const middle = (next + high) >> 1;
    if (steps[middle].tick < clock.tick) next = middle + 1;
    else high = middle;
  }
  const isObserved = contract.level !== "black_box";
  while (clock.tick < until) {
    while (next < steps.length && steps[next].tick <= clock.tick) await send(steps[next++]);
    await advance();
    if (isObserved) findContract();
    if (afterTick?.()) return;
  }
}

function newPlayback() {
  return {
    ticks: clock.tick,
    /** @type {{ tick: number, state: Observation }[]} */
    samples: [],
    /** @type {GameEvent[]} */
    events: [],
    /** @type {Fault[]} */
    faults: [],
    /** @type {Observation | null} */
    end: null,
    /** @type {number[]} */
    digests: [],
    /** @type {{ tick: number, exact: number, coarse: number }[]} */
    looks: [],
    /** @type {string[]} */
    limits: [],
  };
}

let playback = newPlayback();
/** Lasts from one play to the next, unless something else has moved the game between them. @type {{ tick: number, watcher: Watcher } | null} */
let watching = null;

/** @param {Tape} tape @param {number} sampleEvery */
async function record(tape, sampleEvery) {
  const isObserved = contract.level !== "black_box";
  if (isObserved && watching?.tick !== clock.tick)
    watching = { tick: clock.tick, watcher: new Watcher(contract.peek()) };
  let sampled = 0;
  const isDue = (/** @type {number} */ every) => every > 0 && clock.tick % every === 0;

  /** @param {import("./types.js").RawObservation | null} raw */
  const sample = (raw) => {
    playback.looks.push({ tick: clock.tick, ...look() });
    if (!raw) return;
    const state = copyObservation(raw);
    sampled += 1 + state.items.length + state.entities.length + Object.keys(state.counters).length;
    if (sampled > MAX_SAMPLED) throw new GameFault("false_report", "observe() returns too much to record");
    playback.samples.push({ tick: clock.tick, state });
  };

  if (clock.tick === 0 && sampleEvery > 0) sample(isObserved ? contract.peek() : null);
  await playTo(tape, tape.ticks, () => {
    const raw = isObserved ? contract.peek() : null;
    if (raw && watching && playback.events.length < MAX_EVENTS) {
      watching.watcher.step(raw, clock.tick, playback.events);
      watching.tick = clock.tick;
    }
    if (isDue(sampleEvery)) sample(raw);
    if (!isDue(DIGEST_EVERY)) return;
    if (raw) checkSize(raw);
    playback.digests.push(raw ? mixText(0, JSON.stringify(copyObservation(raw))) >>> 0 : look().exact);
  });
  if (isObserved) playback.end = contract.observe();
}

/** @param {Fault[]} last */
function finish(...last) {
  const finished = { ...playback, ticks: clock.tick, faults: [...faults.take(), ...last], limits: [...limits] };
  playback = newPlayback();
  return finished;
}

register("play", async (/** @type {{ tape: Tape, sampleEvery: number }} */ { tape, sampleEvery }) => {
  try {
    await record(tape, sampleEvery);
  } catch (error) {
    if (error instanceof GameFault) return finish(error.fault);
    throw error;
  }
  await hearRejections();
  return finish();
});

// The play so far, once the watchdog has stopped it.
register("salvage", () => finish());
