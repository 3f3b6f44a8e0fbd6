// Runs the programs of src/rollout: over snapshots with update(), or on the live page with real keys.

import { register } from "./calls.js";
import { contract, findContract } from "./contract.js";
import { GameFault, faults } from "./faults.js";
import { send } from "./input.js";
import { random } from "./random.js";
import { Scene, recall, takeNews } from "./rollout-scene.js";
import { END, FAULT, takeRecords, writeEnd, writeLook } from "./rollout-wire.js";
import { advance } from "./ticks.js";
import { deathCount } from "./watcher.js";

/** @import { Fault } from "./types.js" */
/** @import { Catalog } from "./rollout-scene.js" */

const FREE = 0;
const SAVE = 1;
/** By their number in a program. @type {Task[]} */
const TASKS = ["end", "holds", "ticks"].flatMap((detail) => [false, true].map((untilLanded) => ({ detail, untilLanded })));

/** What the harness knows of a play in progress. */
class Play {
  tick = 0;
  x = 0.5;
  y = 0.5;
  beforeX = 0.5;
  beforeY = 0.5;
  deaths = 0;
  died = false;
  wasInAir = false;
  landed = false;
  scene = new Scene();
  /** Not yet reported. @type {number[]} */
  changes = [];

  /** @param {Play} other */
  resume(other) {
    this.tick = other.tick;
    this.x = other.x;
    this.y = other.y;
    this.deaths = other.deaths;
    this.wasInAir = other.wasInAir;
    this.scene = other.scene.clone();
    return this;
  }

  look() {
    const seen = contract.peek();
    const deaths = deathCount(seen);
    this.died = deaths > this.deaths;
    this.deaths = deaths;
    this.beforeX = this.x;
    this.beforeY = this.y;
    this.x = seen.player?.x ?? 0;
    this.y = seen.player?.y ?? 0;
    this.landed = this.wasInAir && !!seen.player?.grounded;
    this.wasInAir = !seen.player?.grounded;
    try {
      this.scene.see(seen, this.changes);
    } catch (error) {
      // The full check is too slow for every look, but it can say what is wrong with this one.
      contract.observe();
      throw error;
    }
    return seen;
  }

  /**
   * Looks, and reports it if the detail asks for that. Returns whether the rollout is over.
   * @param {Task} task @param {boolean} isLast
   */
  report(task, isLast) {
    const seen = this.look();
    const isOver =
      isLast || this.died || seen.status === "won" || seen.status === "lost" || (task.untilLanded && this.landed);
    if (isOver || task.detail !== "end") {
      writeLook(seen, this);
      if (this.changes.length > 0) this.changes = [];
    }
    return isOver;
  }
}

/** @typedef {{ detail: string, untilLanded: boolean }} Task */
/** @typedef {{ play: Play, data?: unknown, random: number, fault?: Fault }} Saved */

/** @type {Map<number, Saved>} */
const saves = new Map();
/** @type {Map<number, Record<string, boolean>>} */
const heldByMask = new Map();
/** @type {{ names: string[], codes: string[] }} */
let keymap = { names: [], codes: [] };
/** The play on the page itself, and its keys that are down, when there are no snapshots. */
const live = { play: new Play(), mask: 0 };
let ticksRun = 0;
let drewRandomNumbers = false;
/** @type {Fault[]} */
const faultsMet = [];

/** @param {number} mask */
function heldFor(mask) {
  let held = heldByMask.get(mask);
  if (!held) {
    held = Object.fromEntries(Object.keys(contract.controls).map((name) => [name, false]));
    for (const [bit, name] of keymap.names.entries()) held[name] = ((mask >>> bit) & 1) === 1;
    heldByMask.set(mask, held);
  }
  return held;
}

/** @param {Play} play @returns {Saved} */
function save(play) {
  play.look();
  play.changes = [];
  return { play, data: contract.save(), random: random.state };
}

/** @param {Saved} saved */
function load(saved) {
  contract.load(saved.data);
  random.state = saved.random;
  return new Play().resume(saved.play);
}

/** Returns false if the game threw. @param {Play} play @param {number} mask @param {number} ticks */
function hold(play, mask, ticks) {
  const held = heldFor(mask);
  const before = faults.count;
  const { state } = random;
  let done = 0;
  for (; done < ticks && faults.count === before; done++) contract.update(held);
  play.tick += done;
  ticksRun += done;
  drewRandomNumbers ||= random.state !== state;
  return faults.count === before;
}

/** @param {Play} play @returns {Fault} */
const lastFault = (play) => ({ .../** @type {Fault} */ (faults.last), tick: play.tick });

/** A state that cannot be observed ends one rollout, and the rest go on. @param {unknown} error @param {Play} play */
function faultOf(error, play) {
  if (error instanceof GameFault) return { ...error.fault, tick: play.tick };
  throw error;
}

/** @param {Saved} base @param {number[]} program @param {number} at @param {number} end @returns {Saved} */
function saveAfter(base, program, at, end) {
  if (base.fault) return base;
  const play = load(base);
  for (; at < end; at += 2) {
    if (!hold(play, program[at], program[at + 1])) return { ...base, fault: lastFault(play) };
  }
  try {
    return save(play);
  } catch (error) {
    return { ...base, fault: faultOf(error, play) };
  }
}

/** @param {Saved} base @param {number[]} program @param {number} at @param {number} end @param {Task} task */
function rollOut(base, program, at, end, task) {
  if (base.fault) return base.fault;
  const play = load(base);
  try {
    if (at === end) play.report(task, true);
    for (; at < end; at += 2) {
      const stride = task.detail === "ticks" ? 1 : program[at + 1];
      for (let left = program[at + 1] - stride; left >= 0; left -= stride) {
        if (!hold(play, program[at], stride)) return lastFault(play);
        if (play.report(task, left === 0 && at + 2 === end)) return undefined;
      }
    }
  } catch (error) {
    return faultOf(error, play);
  }
  return undefined;
}

/** @param {Fault | undefined} fault */
function endRollout(fault) {
  writeEnd(fault ? FAULT : END);
  if (fault) faultsMet.push(fault);
}

/** @param {unknown} data */
function sizeOf(data) {
  try {
    return JSON.stringify(data ?? null).length;
  } catch {
    // It has a cycle or a BigInt, so guess.
    return 4096;
  }
}

function respond() {
  const ticks = ticksRun;
  ticksRun = 0;
  faults.take();
  return { records: takeRecords(), news: takeNews(), faults: faultsMet.splice(0), ticks, drew_random_numbers: drewRandomNumbers };
}

register("rollout.open", (/** @type {typeof keymap & { snapshots: boolean, known: Catalog }} */ setup) => {
  keymap = setup;
  recall(setup.known);
  if (setup.snapshots) saves.set(0, save(new Play()));
  else live.play.look();
  return [takeNews(), sizeOf(saves.get(0)?.data)];
});

register("rollout.run", (/** @type {number[]} */ program) => {
  /** @param {number} id */
  const saved = (id) => /** @type {Saved} */ (saves.get(id));
  for (let at = 0; at < program.length; ) {
    if (program[at] === FREE) {
      saves.delete(program[at + 1]);
      at += 2;
      continue;
    }
    const end = at + 4 + 2 * program[at + 3];
    if (program[at] === SAVE) saves.set(program[at + 1], saveAfter(saved(program[at + 2]), program, at + 4, end));
    else endRollout(rollOut(saved(program[at + 1]), program, at + 4, end, TASKS[program[at + 2]]));
    at = end;
  }
  return respond();
});

/** @param {number} mask */
async function pressKeys(mask) {
  for (const [bit, code] of keymap.codes.entries()) {
    if ((live.mask & ~mask) >>> bit & 1) await send({ key_up: code });
  }
  for (const [bit, code] of keymap.codes.entries()) {
    if ((mask & ~live.mask) >>> bit & 1) await send({ key_down: code });
  }
  live.mask = mask;
}

/**
 * Plays holds with real keys, until `isOver` says so after a tick.
 * An error does not end play, as it would not for a person.
 * @param {number[]} holds @param {(endsHold: boolean, isLast: boolean) => boolean} isOver
 */
async function playLive(holds, isOver) {
  /** @type {Fault | undefined} */
  let fault;
  for (let at = 0; at < holds.length; at += 2) {
    for (let left = holds[at + 1] - 1; left >= 0; left--) {
      const before = faults.count;
      await pressKeys(holds[at]);
      await advance();
      findContract();
      live.play.tick++;
      ticksRun++;
      if (faults.count !== before) fault ??= lastFault(live.play);
      if (isOver(left === 0, left === 0 && at + 2 === holds.length)) return fault;
    }
  }
  return fault;
}

// The program is one SAVE, which catches the page up with the rollout's start, and one rollout.
register("rollout.replay", async (/** @type {number[]} */ program) => {
  const { play } = live;
  const split = 4 + 2 * program[3];
  await playLive(program.slice(4, split), () => false);
  play.look();
  play.changes = [];
  const task = TASKS[program[split + 2]];
  const holds = program.slice(split + 4);
  if (holds.length === 0) play.report(task, true);
  const looksEachTick = task.detail === "ticks";
  const played = playLive(holds, (endsHold, isLast) => (endsHold || looksEachTick) && play.report(task, isLast));
  endRollout(await played.catch((error) => faultOf(error, play)));
  return respond();
});
