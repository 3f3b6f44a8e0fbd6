// Loads the simulation as a page would, and plays it.

import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

globalThis.window = globalThis;
for (const path of [
  "../../common/game/random",
  "../game/sim/rules",
  "../game/sim/simulation",
  "../game/sim/contract",
]) {
  runInThisContext(readFileSync(new URL(`${path}.js`, import.meta.url), "utf8"));
}
const scripts = await import("../scripts/main.js");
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

export function repair(data, fault, targets = {}) {
  const drafts = scripts.repair(orderOf(targets, 1), data, [{ id: "f1", metric: null, ...fault }]);
  return drafts.map((draft) => ({ data: evaluate(draft), notes: draft.notes }));
}

export const gameOf = (...rows) => ({ ...generate({ level_count: 1 }), levels: [{ name: "Test", rows }] });

/** Gives the contract, and a way to take turns: l, r, u, d, z to undo and x to restart. */
export function open(data) {
  exposeContract(createSimulation(data), data.controls);
  const game = window.playproof;
  const controls = { l: "left", r: "right", u: "up", d: "down", z: "undo", x: "restart" };
  function take(turns) {
    for (const turn of turns) {
      game.update({ [controls[turn]]: true });
      do game.update({});
      while (!game.turns.isWaiting());
    }
    return game.observe();
  }
  return { game, take };
}

/** The fewest moves, and the boards looked at, by a search that prunes nothing. */
export function shortest(levelData) {
  const level = parseLevel(levelData);
  const keyOf = ({ at, used, blocks }) => `${at} ${used} ${blocks.toSorted((a, b) => a - b)}`;
  const seen = new Set([keyOf(level.start)]);
  for (let wave = [level.start], moves = 1; wave.length > 0; moves++) {
    const next = wave.flatMap((board) => Object.values(level.steps).flatMap((step) => moved(level, board, step) ?? []));
    if (next.some((board) => isSolved(level, board))) return { moves, states: seen.size };
    wave = next.filter((board) => !seen.has(keyOf(board)) && seen.add(keyOf(board)));
  }
  return { moves: null, states: seen.size };
}
