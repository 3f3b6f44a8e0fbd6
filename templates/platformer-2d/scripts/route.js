// A rough model of where a player can go with fair jumps, and of the fewest edits that would open a way.
// It only proposes: the solver's play decides whether a place can be reached.

import { GROUND, Grid } from "./grid.js";
import { distance } from "./numbers.js";

/** @typedef {Point & { mark: string }} Edit */
/** @typedef {{ ledge: number, stone: number }} Prices Of floor added next to the player's, and a jump away. */
/** @typedef {Point & { cost: number, rank: number, edit?: Edit, from?: Stop }} Stop */

const DIG_PRICE = 8;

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
    this.gaps = Array.from({ length: moves.bestStep + 1 }, (_, rise) => moves.bestGap(rise));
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
   * @param {(x: number, y: number) => void} visit
   */
  eachMove(from, visit) {
    const { moves, gaps } = this;
    const highest = this.grid.at(from.x, from.y) === "S" ? moves.springStep : moves.bestStep;
    for (let rise = 0; rise <= highest && this.isOpen(from.x, from.y + rise); rise++) {
      const y = from.y + rise;
      visit(from.x, y);
      // A long jump needs a high arc; the last part of one comes down to the landing.
      const lift = Math.min(rise, moves.step);
      const far = rise >= moves.step ? gaps[0] + 1 : 1 + Math.min(2 * lift, gaps[0]);
      for (const side of [-1, 1]) {
        for (let across = 1; across <= far && this.isOpen(from.x + side * across, y); across++) {
          const x = from.x + side * across;
          for (let below = y; this.isOpen(x, below); below--) {
            if (across <= 1 + gaps[Math.min(Math.max(0, below - from.y), moves.bestStep)]) visit(x, below);
            if (this.decks.has(this.key(x, below))) break;
          }
        }
      }
    }
  }

  /** Every place to stand that can be reached from the start, in order of progress. */
  footings() {
    const seen = new Set([this.key(this.start.x, this.start.y)]);
    const found = [this.start];
    for (const place of found) {
      this.eachMove(place, (x, y) => {
        if (!this.hasFooting(x, y) || seen.has(this.key(x, y))) return;
        seen.add(this.key(x, y));
        found.push({ x, y });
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
    for (let stop = queue.pop(); stop; stop = queue.pop()) {
      const here = stop;
      if (here.cost > (costs.get(this.key(here.x, here.y)) ?? 0)) continue;
      let hasArrived = false;
      /** @type {(x: number, y: number, price: number, edit?: Edit) => void} */
      const offer = (x, y, price, edit) => {
        const cost = here.cost + price + 0.001 * distance(here, { x, y });
        if (cost >= (costs.get(this.key(x, y)) ?? Infinity)) return;
        costs.set(this.key(x, y), cost);
        // The pull towards the target keeps a long level cheap to search.
        insert(queue, { x, y, cost, rank: cost + 0.04 * distance({ x, y }, to), edit, from: here });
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
      for (const x of [here.x - 1, here.x + 1]) {
        if (!this.grid.contains(x, here.y) || this.isOpen(x, here.y) || !this.hasFooting(x, here.y)) continue;
        offer(x, here.y, this.grid.at(x, here.y) === GROUND ? DIG_PRICE : prices.ledge, { x, y: here.y, mark: " " });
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
