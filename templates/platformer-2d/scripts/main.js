// What Playproof calls. The functions are pure: equal arguments give equal text.

import { KINDS, generateData } from "./generate.js";
import { counted } from "./patch.js";
import { repairData } from "./repair.js";

export { survey } from "./survey.js";

/**
 * @param {Order} order
 * @returns {Draft}
 */
export function generate(order) {
  const data = generateData(order);
  return { source: print(data), notes: data.levels.map(describe) };
}

/**
 * Ways to take the next step in mending the faults, the most promising first. None if there is nothing to try.
 * @param {Order} order
 * @param {GameData} data
 * @param {Fault[]} faults
 * @returns {Draft[]}
 */
export function repair(order, data, faults) {
  const drafts = repairData(order, data, faults).map((patch) => ({ source: print(patch.data), notes: patch.notes }));
  const sources = [print(data), ...drafts.map((draft) => draft.source)];
  return drafts.filter((draft, index) => sources.indexOf(draft.source) === index + 1);
}

/**
 * @param {LevelData} data
 * @param {number} index
 */
function describe(data, index) {
  const { width, height, things } = parseLevel(data, index + 1);
  const contents = KINDS.flatMap((kind) => {
    const count = things.filter((thing) => thing.kind === kind).length;
    return count === 0 ? [] : [counted(count, kind)];
  });
  if (data.chaser) contents.push("a chaser");
  return `${data.name}: ${[`${width} by ${height} tiles`, ...contents].join(", ")}`;
}

/** @param {GameData} data */
function print(data) {
  const header = "// The game's tuning, keys, look and levels. sim/level.js has the legend for the rows.";
  return `${header}\nconst GAME = ${JSON.stringify(data, null, 2)};\n`;
}
