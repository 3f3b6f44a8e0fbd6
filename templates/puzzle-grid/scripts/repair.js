// Mends a game's data from confirmed findings, by the smallest change that works.

import { controlsFor, generateLevel, generateLevels } from "./generate.js";
import { solve } from "./solve.js";

/** Boards, for one search and for all the edits of one level. */
const [SEARCH, BUDGET] = [30_000, 200_000];

/** @typedef {{ data: GameData, notes: string[] }} Patch */

/** @param {Order} order @param {GameData} data @param {Fault[]} faults @returns {Patch[]} */
export function repairData(order, data, faults) {
  const idsOf = (/** @type {(fault: Fault) => boolean} */ isIt) =>
    faults
      .filter(isIt)
      .map((fault) => fault.id)
      .join(", ");
  const isAboutControls = (/** @type {Fault} */ { kind, metric }) =>
    kind === "softlock" || /^(key\.|can_)/.test(metric ?? "");
  const controlIds = idsOf(isAboutControls);
  const reachIds = idsOf(({ kind }) => kind === "goal_unreachable" || kind === "item_unreachable");
  // Counts and lengths cannot be judged until every level can be played.
  const shapeIds = reachIds
    ? ""
    : idsOf((fault) => fault.kind === "trivial_win" || (fault.metric !== null && !isAboutControls(fault)));
  /** @type {Patch} */
  const patch = { data: { ...data }, notes: [] };
  if (controlIds) {
    patch.data.controls = controlsFor(order);
    patch.notes.push(
      `${controlIds}: set the controls to ${Object.keys(patch.data.controls).join(", ")}, on the doc's keys`,
    );
  }
  if (reachIds) {
    patch.data.levels = data.levels.map((level, index) => {
      const mended = solve(parseLevel(level), SEARCH).boards ? null : mend(level, new Random(`${order.seed} ${index}`));
      if (mended)
        patch.notes.push(`${reachIds}: in level ${index + 1}, ${mended.change}; it is solved in ${mended.par} moves`);
      return mended ? { ...level, par: mended.par, rows: mended.rows } : level;
    });
  }
  if (!shapeIds) return patch.notes.length > 0 ? [patch] : [];
  return ["", " again"].map((salt) => ({
    data: { ...patch.data, levels: generateLevels(order, data.style.theme, salt) },
    notes: [...patch.notes, `${shapeIds}: drew the levels anew, to the doc's counts and lengths`],
  }));
}

/** One edit that makes the level solvable and leaves it a puzzle, or else a new level of the same things. */
function mend(/** @type {LevelData} */ data, /** @type {Random} */ random) {
  const level = parseLevel(data);
  const marks = [...data.rows.map((row) => row.padEnd(level.width)).join("")];
  let spent = 0;
  for (const { change, writes } of edits(level, marks)) {
    const text = marks.map((mark, cell) => writes.get(cell) ?? mark).join("");
    const rows = data.rows.map((_, y) => text.slice(y * level.width, (y + 1) * level.width).trimEnd());
    const edited = parseLevel({ ...data, rows });
    const { boards, cost } = solve(edited, SEARCH);
    const end = boards?.at(-1);
    const isHonest =
      end &&
      areSwitchesPressed(edited, end) &&
      edited.things.every(({ kind, bit }) => kind !== "door" || end.used & bit);
    if (boards && isHonest) return { change, rows, par: boards.length - 1 };
    if ((spent += cost) > BUDGET) break;
  }
  const count = (/** @type {string} */ wanted, /** @type {number} */ most) =>
    Math.min(most, marks.filter((mark) => wanted.includes(mark)).length);
  const [pits, switches] = [count("~", 1), count("o*", 3)];
  const blocks = Math.max(count("B*", 4), pits + switches);
  const stock = {
    blocks,
    switches,
    pits,
    gates: count("G", Math.min(1, switches)),
    keys: count("D", 2),
    items: count("+", 4),
  };
  return {
    change: "drew new rooms for the same things",
    ...generateLevel(stock, { least: 0, most: Infinity, aim: data.par ?? 30, taken: [] }, random),
  };
}

/** The likeliest first. @param {Level} level @param {string[]} marks */
function* edits(level, marks) {
  const steps = Object.values(level.steps);
  const cellsOf = (/** @type {string} */ wanted) =>
    marks.flatMap((mark, cell) => (wanted.includes(mark) ? [cell] : []));
  const at = (/** @type {number} */ cell) =>
    `(${cell % level.width}, ${level.height - 1 - Math.floor(cell / level.width)})`;
  const isWall = (/** @type {number} */ cell) => (level.tiles[cell] ?? "wall") === "wall";
  const walked = new Set([level.start.at]);
  for (const cell of walked)
    for (const step of steps) if (!isWall(cell + step) && !"DG~".includes(marks[cell + step])) walked.add(cell + step);
  const bare = [...walked].filter((cell) => marks[cell] === ".").reverse();

  if (cellsOf("k").length < cellsOf("D").length) {
    for (const cell of bare.slice(0, 4)) yield { change: `added a key at ${at(cell)}`, writes: new Map([[cell, "k"]]) };
  }
  if (level.start.blocks.length < cellsOf("o*~").length) {
    for (const cell of bare) yield { change: `added a block at ${at(cell)}`, writes: new Map([[cell, "B"]]) };
  }
  for (const from of cellsOf("k+").filter((cell) => !walked.has(cell))) {
    const change = `moved the ${THING_MARKS[marks[from]]} from ${at(from)} to ${at(bare[0])}`;
    if (bare.length > 0)
      yield {
        change,
        writes: new Map([
          [from, "."],
          [bare[0], marks[from]],
        ]),
      };
  }
  for (const offsets of [steps, [-1, 1].flatMap((side) => [side - level.width, side + level.width])]) {
    for (const from of cellsOf("B")) {
      for (const to of offsets.map((offset) => from + offset).filter((cell) => marks[cell] === ".")) {
        yield {
          change: `moved the block from ${at(from)} to ${at(to)}`,
          writes: new Map([
            [from, "."],
            [to, "B"],
          ]),
        };
      }
    }
  }
  for (const cell of cellsOf("#").filter((wall) =>
    [1, level.width].some((step) => !isWall(wall - step) && !isWall(wall + step)),
  )) {
    yield { change: `opened the wall at ${at(cell)}`, writes: new Map([[cell, "."]]) };
  }
}
