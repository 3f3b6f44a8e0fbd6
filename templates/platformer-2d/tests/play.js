// Loads the simulation as a page would, and plays it.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

globalThis.window = globalThis;
for (const name of ["level", "player", "things", "simulation", "contract"]) {
  runInThisContext(readFileSync(new URL(`../game/sim/${name}.js`, import.meta.url), "utf8"));
}
runInThisContext(readFileSync(new URL("../../common/game/random.js", import.meta.url), "utf8"));
const scripts = await import("../scripts/main.js");
export const Random = runInThisContext("Random");

const evaluate = ({ source }) => new Function(`${source}; return GAME;`)();

/** A number is an exact target, and a pair is a range. */
function orderOf(targets, seed) {
  const range = ([min, max]) => ({ value: min ?? max, min, max });
  const ranges = Object.entries(targets).map(([metric, target]) => [
    metric,
    range(Array.isArray(target) ? target : [target, target]),
  ]);
  return { title: "Test", style: {}, seed: String(seed), targets: Object.fromEntries(ranges) };
}

export const generate = (targets = {}, seed = 1) => evaluate(scripts.generate(orderOf(targets, seed)));

export function repair(data, faults, targets = {}) {
  const blank = { id: "f1", subject: "", place: null, tape: null, metric: null, measured: null, tuning: [] };
  const drafts = scripts.repair(
    orderOf(targets, 1),
    data,
    faults.map((fault) => ({ ...blank, ...fault })),
  );
  return drafts.map((draft) => ({ data: evaluate(draft), notes: draft.notes }));
}

/** A game with a plain jump of 3 tiles, and these rows under open sky. */
export function gameOf(rows, { tuning, ...level } = {}) {
  const data = generate({ run_speed: 8, jump_height: 3, jump_time: 0.4 });
  const levels = [{ name: "Test", rows: [...Array(8).fill(""), ...rows], ...level }];
  return { ...data, tuning: { ...data.tuning, ...tuning }, levels };
}

/** Holds controls, named with spaces between, for some ticks or until something is true. */
export function hold(sim, controls, until) {
  const held = Object.fromEntries(controls.split(" ").map((control) => [control, true]));
  const isOver = typeof until === "number" ? (ticks) => ticks >= until : (ticks) => ticks > 0 && until(sim.state);
  let ticks = 0;
  for (; !isOver(ticks); ticks++) {
    if (ticks > 5000) throw new Error(`holding ${controls} never got there`);
    stepSimulation(sim, held);
  }
  return ticks;
}

export const thingsOf = (data, kind) =>
  data.levels.flatMap((level, index) => parseLevel(level, index + 1).things).filter((thing) => thing.kind === kind);

/** The ids of the goals and items that random jumps from every footing found do not reach. */
export function unreached(data, jumps = 40_000) {
  return data.levels.flatMap((_, index) => explore(data, index, jumps));
}

function explore(data, index, jumps) {
  const sim = createSimulation(data);
  enterLevel(sim, index);
  const { level } = sim;
  const random = new Random("explore");
  const left = new Set(level.things.filter((thing) => thing.kind === "item").map((thing) => thing.id)).add("goal");
  const footings = new Map();
  const list = [];
  const keep = (state) => {
    const opened = state.cleared.filter((thing) => level.things[thing].kind === "door").length;
    const key = [Math.floor(state.x), Math.floor(state.y), state.keys, opened].join();
    if (!footings.has(key)) list.push(footings.set(key, { tries: 0, state }).get(key));
    else if (random.chance(state.chaser <= footings.get(key).state.chaser ? 0.2 : 0.02))
      footings.get(key).state = state;
  };
  keep(sim.state);
  for (let n = 0; n < jumps && left.size > 0; n++) {
    const picks = Array.from({ length: 12 }, (_, i) => random.pick(i < 3 ? list.slice(-8) : list));
    const from = picks.reduce((best, pick) => (pick.tries < best.tries ? pick : best));
    from.tries++;
    const state = copyState(from.state);
    Object.assign(sim, { state, level });
    for (const held of randomJump(data.tuning, state, random)) {
      stepSimulation(sim, held);
      const isThrough = state.level !== index || state.status === "won" || state.lap > 0;
      if (isThrough) left.delete("goal");
      if (isThrough || state.deaths > 0) break;
      for (const item of state.taken) left.delete(level.things[item].id);
    }
    if (state.grounded && state.deaths + state.lap === 0 && state.level === index) keep({ ...state, taken: [] });
  }
  return [...left];
}

function* randomJump(tuning, state, random) {
  const air = Math.ceil((120 * tuning.jumpSpeed) / tuning.gravity);
  const sometimes = (probability, most, otherwise) => (random.chance(probability) ? random.whole(0, most) : otherwise);
  let way = random.pick(["left", "right"]);
  const [steer, stop] = [sometimes(0.3, air / 2, 0), sometimes(0.5, air, Infinity)];
  const [release, again] = [sometimes(0.4, air, air), tuning.doubleJump ? sometimes(0.7, air, Infinity) : Infinity];
  const dash = sometimes(0.5, air, -1);
  const kicks = tuning.wallJump && random.chance(0.5);
  for (let tick = sometimes(0.2, 120, 0); tick > 0; tick--) yield {};
  for (let tick = random.whole(1, 10); tick > 0; tick--) yield { [way]: steer === 0 };
  for (let tick = 0; tick < 300 && (tick < 4 || !state.grounded); tick++) {
    if (kicks && state.sliding !== 0 && !state.jumpHeld && random.chance(0.5)) way = way === "left" ? "right" : "left";
    const jump = kicks ? state.sliding === 0 || !state.jumpHeld : tick > again || tick < Math.min(release, again);
    yield { [way]: kicks || (tick >= steer && tick <= stop), jump, dash: tick === dash };
  }
}
