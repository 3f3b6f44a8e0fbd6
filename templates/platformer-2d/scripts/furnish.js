// Brings a drawn level up to its counts: first in the places that its pieces offer, then wherever is fair.

import { GROUND } from "./grid.js";
import { spread } from "./numbers.js";
import { Terrain } from "./route.js";

/** @typedef {import("./grid.js").Grid} Grid */

/**
 * @typedef {object} Layout
 * @property {Grid} grid
 * @property {(Point & { rank: number })[]} spots Places for items, the best with rank 0.
 * @property {Point[]} rests Places for checkpoints.
 * @property {number} safeUntil How far along the way the opening goes.
 */

const HAZARDS = "^eEfF-|";
const HAVENS = "PCGSDk";

/**
 * How each kind fits at a footing, if it does: its marks, and where they go. Each `round` is less choosy.
 * @typedef {(grid: Grid, at: Point, round: number, step: number) => (Point & { marks: string }) | false} Fit
 * @type {Partial<Record<keyof Stock, Fit>>}
 */
export const FITS = {
  item: pickup("o"),
  key: pickup("k"),
  checkpoint: (grid, { x, y }) =>
    isFlat(grid, x, y, 1) && !grid.has(x - 2, y, 5, 3, HAZARDS + "S") && { x, y, marks: "C" },
  spring: (grid, { x, y }) =>
    isFlat(grid, x, y, 1) && !grid.has(x - 1, y, 3, 1, HAZARDS + HAVENS) && { x, y, marks: "S" },
  spike: hazard("^"),
  patroller: hazard("e-"),
  flyer: aloft("f--", 3),
  one_way_platform: aloft("===", 0),
  crumbling_platform: aloft("%%", 0),
  moving_platform: aloft("MM--", 0),
};

/** @type {(mark: string) => Fit} */
function pickup(mark) {
  return (grid, { x, y }, round, step) =>
    round <= step &&
    !grid.has(x, y, 1, round + 1, GROUND) &&
    grid.isEmpty(x, y + round, 1, 1) && { x, y: y + round, marks: mark };
}

/** @type {(marks: string) => Fit} With ground to jump from and land on, and away from where the player respawns. */
function hazard(marks) {
  return (grid, { x, y }, round) => {
    const margin = round === 0 ? 3 : 2;
    const isClear = !grid.has(x - margin, y - 1, marks.length + 2 * margin, 4, HAZARDS + HAVENS);
    const hasSky = !grid.has(x - 1, y, marks.length + 2, 3, GROUND);
    return isClear && hasSky && isFlat(grid, x - 1, y, marks.length + 2) && { x, y, marks };
  };
}

/** @type {(marks: string, clearance: number) => Fit} */
function aloft(marks, clearance) {
  return (grid, { x, y }, round, step) => {
    const row = y + step - 1 + clearance + 2 * round;
    const isHarmless = clearance === 0 || !grid.has(x - 2, row - 2, marks.length + 4, 4, HAVENS);
    return isHarmless && grid.isEmpty(x - 1, row, marks.length + 2, 2) && { x, y: row, marks };
  };
}

/** @type {(grid: Grid, x: number, y: number, width: number) => boolean} */
function isFlat(grid, x, y, width) {
  const floor = grid.cells[y - 1]?.slice(x, x + width) ?? [];
  return grid.isEmpty(x, y, width, 1) && floor.every((mark) => mark === GROUND);
}

/**
 * Adds up to `count` things of a kind, spread over the footings. Returns how many fitted.
 * @param {Grid} grid
 * @param {keyof Stock} kind
 * @param {number} count
 * @param {Point[]} footings
 * @param {{ step: number, armoured: boolean }} options
 */
export function scatter(grid, kind, count, footings, { step, armoured }) {
  const fit = FITS[kind];
  let added = 0;
  for (let round = 0; fit && round < 5 && added < count; round++) {
    const open = footings.filter((at) => fit(grid, at, round, step));
    for (const at of [...spread(open, count - added), ...open]) {
      const place = added < count && fit(grid, at, round, step);
      if (!place) continue;
      grid.write(place.x, place.y, armoured ? place.marks.replace(/[ef]/, (mark) => mark.toUpperCase()) : place.marks);
      added++;
    }
  }
  return added;
}

/**
 * The places to stand, from `safeUntil` along the way up to the goal.
 * @param {LevelData} level
 * @param {import("./moves.js").Moves} moves
 * @param {number} safeUntil
 */
export function footingsOf(level, moves, safeUntil) {
  const terrain = new Terrain(level, moves);
  const goal = terrain.level.things.find((thing) => thing.kind === "goal");
  const end = goal ? along(terrain.level, goal) : Infinity;
  return terrain.footings().filter((place) => {
    const progress = along(terrain.level, place);
    return progress >= safeUntil && progress < end && "#=%".includes(terrain.grid.at(place.x, place.y - 1));
  });
}

/**
 * @param {Layout} layout
 * @param {Plan} plan
 * @param {boolean} vertical
 */
export function furnish({ grid, spots, rests, safeUntil }, plan, vertical) {
  const { required, optional, moves } = plan;
  const options = { step: moves.step, armoured: plan.armoured };
  const level = () => ({ name: "", vertical, rows: grid.rows() });
  const checkpoints = required.checkpoint + optional.checkpoint;
  // With the ends of the level counted in, checkpoints part it evenly.
  const inner = rests.slice(Math.floor(rests.length / (2 * checkpoints + 2)));
  const havens = checkpoints > inner.length ? rests : inner;
  scatter(grid, "checkpoint", checkpoints, havens, options);

  const { things } = parseLevel(level(), 1);
  /** @type {Point[] | undefined} */
  let footings;
  /** @type {(kind: keyof Stock, count: number, from?: number) => void} */
  const topUp = (kind, count, from = 0) => {
    if (count <= 0) return;
    footings ??= footingsOf(level(), moves, safeUntil);
    const places = footings.filter((place) => place.y >= from);
    scatter(grid, kind, count, places, options);
  };
  for (const kind of /** @type {(keyof Stock)[]} */ (Object.keys(FITS))) {
    if (kind === "item") continue;
    const missing = required[kind] - things.filter((thing) => thing.kind === kind).length;
    // A flood can cover all that lies below the last checkpoint.
    const lastHaven = Math.max(0, ...things.filter((thing) => thing.kind === "checkpoint").map((thing) => thing.y));
    topUp(kind, missing, vertical && kind === "key" ? lastHaven - 4 : 0);
  }

  /** @param {Point} spot */
  const isQuiet = ({ x, y }) => grid.isEmpty(x, y, 1, 1) && !grid.has(x - 1, y, 3, 1, "fF");
  let items = required.item + optional.item;
  for (let rank = 0; rank <= 2; rank++) {
    const open = spots.filter((spot) => spot.rank === rank && isQuiet(spot));
    for (const { x, y } of spread(open, items)) {
      if (!grid.isEmpty(x, y, 1, 1)) continue;
      grid.write(x, y, "o");
      items--;
    }
  }
  topUp("item", items - optional.item);
}
