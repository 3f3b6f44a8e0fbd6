// A rough model of where a player can go with fair jumps, and of the fewest edits that would open a way.
// It only proposes: the solver's play decides whether a place can be reached.

import { GROUND, Grid } from "./grid.js";
import { clamp, distance } from "./numbers.js";

/** @typedef {Point & { mark: string }} Edit */
/** @typedef {{ ledge: number, stone: number, dig: number }} Prices Of floor added beside the player, and a jump away. */
/** @typedef {Point & { cost: number, rank: number, edit?: Edit, from?: Stop }} Stop */

/** A way that needs more edits tried than this is given up. */
const MOST_EDITS_TRIED = 1500;

export class Terrain {
  /**
   * @param {LevelData} data
   * @param {import("./moves.js").Moves} moves
   */
  constructor(data, moves) {
    this.grid = Grid.of(data.rows);
    this.level = parseLevel(data, 1);
    this.moves = moves;
    /** The places that a platform can carry the player to. */
    this.decks = new Set();
    for (const { kind, x, y, w, dx, dy } of this.level.things) {
      if (!kind.endsWith("_platform")) continue;
      for (let across = 0; across < w + dx; across++) {
        for (let up = 1; up <= 1 + dy; up++) this.decks.add(this.key(x + across, y + up));
      }
    }
    /** The widest fair gap for each rise, from 0. */
    this.gaps = Array.from({ length: moves.bestStep + 1 }, (_, rise) => Math.min(moves.bestGap(rise), 16));
    this.start = { x: Math.floor(this.level.start.x), y: this.level.start.y };
  }

  /** @type {(x: number, y: number) => number} */
  key(x, y) {
    return y * this.grid.width + x;
  }

  /** @type {(x: number, y: number) => boolean} */
  isOpen(x, y) {
    const mark = this.grid.cells[y]?.[x];
    return mark !== undefined && mark !== GROUND && mark !== "^";
  }

  /** @type {(x: number, y: number) => boolean} Whether the player can jump from here. */
  hasFooting(x, y) {
    const { grid } = this;
    if (grid.at(x, y - 1) === GROUND || this.decks.has(this.key(x, y))) return true;
    return this.moves.tuning.wallJump && (grid.at(x - 1, y) === GROUND || grid.at(x + 1, y) === GROUND);
  }

  /**
   * Calls `visit` for each open tile that one move reaches: up, across and down, with room for the arc.
   * @param {Point} from
   * @param {(x: number, y: number) => boolean | void} visit Returns true to skip the fall below that tile.
   */
  eachMove(from, visit) {
    const { moves, gaps } = this;
    const highest = this.grid.at(from.x, from.y) === "S" ? moves.springStep : moves.bestStep;
    for (const side of [-1, 1]) {
      let swept = 0;
      for (let rise = 0; rise <= highest && (rise === 0 || this.isOpen(from.x, from.y + rise)); rise++) {
        const y = from.y + rise;
        visit(from.x, y);
        // A long jump needs room for a high arc.
        const far = 1 + (rise >= moves.step ? gaps[0] : Math.min(2 * rise, gaps[0]));
        let across = 1;
        for (; across <= far && this.isOpen(from.x + side * across, y); across++) {
          const x = from.x + side * across;
          for (let below = y; this.isOpen(x, below); below--) {
            if (across <= 1 + gaps[clamp(below - from.y, 0, moves.bestStep)] && visit(x, below) && below < from.y)
              break;
            // What lies lower in this column was seen from the row beneath.
            if (across < swept || this.decks.has(this.key(x, below))) break;
          }
        }
        swept = across;
      }
    }
  }

  /** Every place to stand that can be reached from the start, in order of progress. */
  footings() {
    const seen = new Set([this.key(this.start.x, this.start.y)]);
    const found = [this.start];
    for (const place of found) {
      this.eachMove(place, (x, y) => {
        if (seen.has(this.key(x, y))) return true;
        seen.add(this.key(x, y));
        if (this.hasFooting(x, y)) found.push({ x, y });
        return false;
      });
    }
    return found.sort((a, b) => (this.level.vertical ? a.y - b.y || a.x - b.x : a.x - b.x || a.y - b.y));
  }

  /**
   * The edits along a cheap way from one tile to another, in order, in one group for each obstacle.
   * @param {Point} from
   * @param {Point} to
   * @param {Prices} prices
   * @returns {Edit[][] | undefined}
   */
  edits(from, to, prices) {
    /** @type {Stop[]} Best last. */
    const queue = [{ ...from, cost: 0, rank: 0 }];
    const costs = new Map([[this.key(from.x, from.y), 0]]);
    let tried = 0;
    for (let stop = queue.pop(); stop; stop = queue.pop()) {
      const here = stop;
      if (here.cost > (costs.get(this.key(here.x, here.y)) ?? 0)) continue;
      if (here.edit && ++tried > MOST_EDITS_TRIED) break;
      let hasArrived = false;
      /** @type {(x: number, y: number, price: number, edit?: Edit) => void} */
      const offer = (x, y, price, edit) => {
        const cost = here.cost + price + 0.001 * distance(here, { x, y });
        if (cost >= (costs.get(this.key(x, y)) ?? Infinity)) return;
        costs.set(this.key(x, y), cost);
        // Edits are tried after the free ways, and those near the target first.
        insert(queue, { x, y, cost, rank: cost + (edit ? 0.8 : 0.04) * distance({ x, y }, to), edit, from: here });
      };
      this.eachMove(here, (x, y) => {
        hasArrived ||= x === to.x && y === to.y && Math.abs(x - here.x) <= 2;
        if (this.hasFooting(x, y)) return offer(x, y, 0);
        // Floor straight overhead would block the jump that is meant to reach it.
        if (x === here.x || y < here.y - 2 || !this.grid.isEmpty(x, y - 1, 1, 1)) return;
        const isBeside = y === here.y && Math.abs(x - here.x) === 1;
        offer(x, y, isBeside ? prices.ledge : prices.stone, { x, y: y - 1, mark: GROUND });
      });
      if (hasArrived) return groups(here);
      // A thin ceiling within a step gets a hatch.
      for (let y = here.y + 1; y < here.y + Math.max(2, this.moves.step); y++) {
        if (this.isOpen(here.x, y)) continue;
        const side = [-2, 2].find(
          (across) => this.isOpen(here.x + across, y + 1) && this.hasFooting(here.x + across, y + 1),
        );
        const isThin = this.grid.isEmpty(here.x - 1, y + 1, 3, 1);
        if (side && isThin) offer(here.x + side, y + 1, 2 * prices.dig, { x: here.x - 1, y, mark: "   " });
        break;
      }
      for (const x of [here.x - 1, here.x + 1]) {
        if (!this.grid.contains(x, here.y) || this.isOpen(x, here.y) || !this.hasFooting(x, here.y)) continue;
        offer(x, here.y, this.grid.at(x, here.y) === GROUND ? prices.dig : prices.ledge, { x, y: here.y, mark: " " });
      }
    }
    return undefined;
  }
}

/** @type {(queue: Stop[], stop: Stop) => void} */
function insert(queue, stop) {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (queue[middle].rank > stop.rank) low = middle + 1;
    else high = middle;
  }
  queue.splice(low, 0, stop);
}

/** @param {Stop} last */
function groups(last) {
  /** @type {Edit[][]} */
  const found = [[]];
  for (let stop = /** @type {Stop | undefined} */ (last); stop; stop = stop.from) {
    if (stop.edit) found[0].unshift(stop.edit);
    else if (found[0].length > 0) found.unshift([]);
  }
  return found.filter((group) => group.length > 0);
}
