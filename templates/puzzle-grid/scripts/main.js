// What Playproof calls. The functions are pure: equal arguments give equal text.

import { generateData } from "./generate.js";
import { repairData } from "./repair.js";
import { solve } from "./solve.js";

const SURVEY_SEARCH = 30_000;

/** @param {Order} order @returns {Draft} */
export function generate(order) {
  const data = generateData(order);
  return { source: print(data), notes: data.levels.map(describe) };
}

/** @param {Order} order @param {GameData} data @param {Fault[]} faults @returns {Draft[]} */
export function repair(order, data, faults) {
  const drafts = repairData(order, data, faults).map((patch) => ({ source: print(patch.data), notes: patch.notes }));
  return drafts.filter((draft) => draft.source !== print(data));
}

/** Each level with its rows numbered as findings number them, and a solution. @param {GameData} data */
export function survey(data) {
  const chart = (/** @type {LevelData} */ levelData, /** @type {number} */ index) => {
    const level = parseLevel(levelData);
    const { boards } = solve(level, SURVEY_SEARCH);
    const way = boards
      ?.slice(1)
      .map(({ at }, move) => DIRECTIONS.find((name) => level.steps[name] === at - boards[move].at)?.[0]);
    return [
      `Level ${index + 1}: ${way ? `by the kit's own rules, solved by ${way.join("")}` : "the kit's own rules give no solution"}`,
      `  x=  ${Array.from({ length: level.width }, (_, x) => x % 10).join("")}`,
      ...levelData.rows.map((row, y) => `  y=${String(level.height - 1 - y).padEnd(2)}${row}`),
    ].join("\n");
  };
  return data.levels.map(chart).join("\n\n");
}

/** @param {LevelData} data */
function describe(data) {
  const { start, switches, gates, things } = parseLevel(data);
  const kinds = [
    ...start.blocks.map(() => "block"),
    ...switches.map(() => "switch"),
    ...gates.map(() => "gate"),
    ...things.map(({ kind }) => kind),
  ];
  const counted = [...new Set(kinds)].map((kind) => {
    const count = kinds.filter((other) => other === kind).length;
    return `${count} ${kind}${count === 1 ? "" : kind === "switch" ? "es" : "s"}`;
  });
  return `${data.name}: ${[...counted, `par ${data.par}`].join(", ")}`;
}

/** @param {GameData} data */
function print(data) {
  const header = "// The game's keys, look and levels. sim/rules.js has the legend for the rows.";
  return `${header}\nconst GAME = ${JSON.stringify(data, null, 2)};\n`;
}
