// Finds the tuning, and the keys, with which play measures what the doc asks for.

import { arcReach, jumpArc } from "./moves.js";
import { clamp } from "./numbers.js";

/** @typedef {import("./wishes.js").Wishes} Wishes */

/** @type {(value: number) => number} */
const tidy = (value) => Math.round(value * 1000) / 1000;
/** @type {(seconds: number) => number} */
const toTicks = (seconds) => Math.round(seconds / TICK);
/** @type {(height: number, gravity: number) => number} */
const timeToRise = (height, gravity) => Math.sqrt((2 * height) / gravity);

/**
 * A tuning for a new game. What the doc leaves open varies with the seed, and suits what it states.
 * @param {Wishes} wishes
 * @param {Random} random
 */
export function newTuning(wishes, random) {
  let height = random.pick([3, 3.3, 3.6, 3.8]);
  let time = random.whole(21, 25) * TICK;
  const gravity = wishes.value("gravity");
  if (gravity !== undefined) height = clamp((gravity * time * time) / 2, 2.6, 5.6);
  height = wishes.value("jump_height") ?? height;
  time *= Math.sqrt(height / 3.4);
  // Top falling speed shows only if a jump is enough to reach it.
  time = Math.max(0.25, Math.min(time, (2.8 * height) / (wishes.value("fall_speed") ?? 1)));
  const runSpeed = random.pick([7.5, 8, 8.5, 9]);
  if (wishes.value("run_speed") !== undefined) {
    const pace = wishes.amount("run_speed", runSpeed);
    time = clamp(time, 2 / pace, Math.max(0.28, 5 / pace));
  }
  time = toTicks(time) * TICK;
  const jumpSpeed = (2 * height) / time;
  const base = {
    runSpeed,
    runUpTicks: 6,
    jumpSpeed,
    gravity: jumpSpeed / time,
    fallGravityScale: 1.4,
    fallSpeed: 0,
    coyoteTicks: 6,
    bufferTicks: 6,
    variableJump: true,
    doubleJump: false,
    wallJump: false,
    dashDistance: 0,
    springHeight: 0,
  };
  return retune(base, wishes, wishes.value("jump_time") === undefined ? "time" : "height");
}

/**
 * Changes what the doc's targets need changed.
 * @param {Tuning} base A `fallSpeed` or `springHeight` of 0 is chosen to suit the jump.
 * @param {Wishes} wishes
 * @param {"time" | "height" | "jumpSpeed" | "gravity"} keep What stays as it is when the doc leaves the jump a freedom.
 * @returns {Tuning}
 */
export function retune(base, wishes, keep) {
  /** @type {(metric: string, now: boolean) => boolean} */
  const feature = (metric, now) => wishes.wants(metric) || (now && !wishes.forbids(metric));
  /** @type {(metric: string, now: number) => number} */
  const ticks = (metric, now) => ticksWithin(wishes.amount(metric, now * TICK), wishes.targets[metric]);
  const dashes = wishes.wants("dash_distance") || feature("dash", base.dashDistance > 0);
  const { height, time } = solveJump(base, wishes, keep);
  const jumpSpeed = (2 * height) / time;
  const tuning = {
    ...base,
    runSpeed: wishes.amount("run_speed", base.runSpeed),
    jumpSpeed: tidy(jumpSpeed),
    gravity: tidy(jumpSpeed / time),
    fallSpeed: tidy(wishes.amount("fall_speed", base.fallSpeed || 1.1 * jumpSpeed)),
    coyoteTicks: ticks("coyote_time", base.coyoteTicks),
    bufferTicks: ticks("jump_buffer", base.bufferTicks),
    variableJump: feature("variable_jump", base.variableJump),
    doubleJump: feature("double_jump", base.doubleJump),
    wallJump: feature("wall_jump", base.wallJump),
    dashDistance: dashes ? wishes.amount("dash_distance", base.dashDistance || 4) : 0,
    springHeight: base.springHeight || Math.round(height + 3.5),
  };
  if (wishes.value("fall_speed") !== undefined) {
    const needed = 1.15 * (tuning.fallSpeed / jumpSpeed) ** 2;
    tuning.fallGravityScale = tidy(clamp(needed, tuning.fallGravityScale, 8));
  }
  if (wishes.value("jump_distance") !== undefined) fitDistance(tuning, wishes);
  return tuning;
}

/**
 * The whole number of ticks nearest to a time, moved into the target if rounding left it outside.
 * @param {number} seconds
 * @param {Target | undefined} target
 */
function ticksWithin(seconds, target) {
  const fewest = Math.ceil((target?.min ?? 0) / TICK - SKIN);
  const most = Math.floor((target?.max ?? Infinity) / TICK + SKIN);
  return fewest <= most ? clamp(toTicks(seconds), fewest, most) : toTicks(seconds);
}

/**
 * Any two of height, time and gravity settle a jump.
 * @param {Tuning} base
 * @param {Wishes} wishes
 * @param {"time" | "height" | "jumpSpeed" | "gravity"} keep
 */
function solveJump(base, wishes, keep) {
  const now = { time: base.jumpSpeed / base.gravity, height: base.jumpSpeed ** 2 / (2 * base.gravity) };
  /** @type {(metric: string, natural: number) => number | undefined} */
  const stated = (metric, natural) => wishes.targets[metric] && wishes.amount(metric, natural);
  let height = stated("jump_height", now.height);
  let gravity = stated("gravity", base.gravity);
  let time = stated("jump_time", now.time);
  // The top of the arc is then a tick that play can see.
  if (time !== undefined) time = ticksWithin(time, wishes.targets.jump_time) * TICK;

  const distance = wishes.value("jump_distance");
  if (time === undefined && distance !== undefined && (height === undefined || gravity === undefined)) {
    const riseShare = 1 / (1 + 1 / Math.sqrt(base.fallGravityScale));
    const speed = wishes.value("run_speed") ?? clamp((distance * riseShare) / now.time, 5, 13);
    // With gravity given, the time also settles the height, which must stay one that levels can be built for.
    const [shortest, longest] = gravity ? [timeToRise(1.7, gravity), timeToRise(8, gravity)] : [0.17, 1.5];
    time = toTicks(clamp((distance / speed) * riseShare, shortest, longest)) * TICK;
  }
  if (time === undefined && height !== undefined && gravity === undefined) {
    if (keep === "gravity") gravity = base.gravity;
    else time = keep === "jumpSpeed" ? (2 * height) / base.jumpSpeed : now.time;
  }
  if (time === undefined) {
    gravity ??= base.gravity;
    height ??= keep === "jumpSpeed" ? base.jumpSpeed ** 2 / (2 * gravity) : now.height;
    return { height, time: timeToRise(height, gravity) };
  }
  if (keep === "gravity") gravity ??= base.gravity;
  if (gravity !== undefined) height ??= (gravity * time * time) / 2;
  return { height: height ?? (keep === "jumpSpeed" ? (base.jumpSpeed * time) / 2 : now.height), time };
}

/**
 * Meets the jump distance by the run speed, as far as the doc leaves that open, and then by the weight of the fall.
 * @param {Tuning} tuning
 * @param {Wishes} wishes
 */
function fitDistance(tuning, wishes) {
  // The tick that lands carries the player on by one more step.
  const measure = () => arcReach(jumpArc(tuning), 0) + tuning.runSpeed * TICK;
  const wanted = wishes.amount("jump_distance", measure());
  tuning.runSpeed = tidy(wishes.amount("run_speed", clamp((tuning.runSpeed * wanted) / measure(), 3, 20)));
  let [light, heavy] = [0.1, 12];
  for (let round = 0; round < 14; round++) {
    const excess = measure() - wanted;
    if (Math.abs(excess) <= (tuning.runSpeed * TICK) / 2) return;
    if (excess > 0) light = tuning.fallGravityScale;
    else heavy = tuning.fallGravityScale;
    tuning.fallGravityScale = tidy(Math.sqrt(light * heavy));
  }
}

const USUAL_KEYS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  jump: ["Space", "ArrowUp", "KeyW"],
  dash: ["ShiftLeft", "KeyX"],
};

/**
 * The doc's keys first, then those in use that the doc gives no other job.
 * @param {Wishes} wishes
 * @param {Tuning} tuning
 * @param {Record<string, string[]>} inUse
 */
export function chooseControls(wishes, tuning, inUse = {}) {
  const asked = Object.keys(wishes.targets)
    .filter((metric) => metric.startsWith("key.") && wishes.wants(metric))
    .map((metric) => metric.split("."));
  /** @type {Record<string, string[]>} */
  const controls = {};
  for (const [control, usual] of Object.entries(USUAL_KEYS)) {
    if (control === "dash" && tuning.dashDistance === 0) continue;
    /** @param {string} code */
    const isFree = (code) => !asked.some((key) => key[2] === code) && !wishes.forbids(`key.${control}.${code}`);
    const own = asked.filter((key) => key[1] === control).map((key) => key[2]);
    controls[control] = [...own, ...(inUse[control]?.length ? inUse[control] : usual).filter(isFree)];
  }
  return controls;
}
