// The set pieces of a level that runs across. Each is drawn from left to right, starting on ground at height 0,
// ends no lower than it began, and is measured in the player's own moves.

import { clamp } from "./numbers.js";

/** A piece being drawn. */
export class Piece {
  /**
   * @param {Plan} plan
   * @param {number} difficulty From 0 to 1.
   */
  constructor(plan, difficulty) {
    this.plan = plan;
    this.difficulty = difficulty;
    /** @type {{ top: number, isPit: boolean }[]} A pit's `top` is that of the ground before it. */
    this.columns = [];
    /** @type {(Point & { marks: string })[]} */
    this.marks = [];
    /** @type {(Point & { rank: number })[]} Places for items, the best with rank 0. */
    this.spots = [];
    /** @type {Point[]} Where walls rise to the top of the level. */
    this.pillars = [];
    /** @type {Partial<Stock>} */
    this.uses = {};
    /** The height of the ground where the pen is. */
    this.y = 0;
    /** The highest place that the player stands on. */
    this.peak = 0;
  }

  get x() {
    return this.columns.length;
  }

  /** @type {(width: number, rise?: number) => void} */
  ground(width, rise = 0) {
    this.y += rise;
    this.peak = Math.max(this.peak, this.y);
    for (let i = 0; i < width; i++) this.columns.push({ top: this.y, isPit: false });
  }

  /** @param {number} width */
  pit(width) {
    for (let i = 0; i < width; i++) this.columns.push({ top: this.y, isPit: true });
  }

  /** @type {(across: number, up: number, marks: string, kind?: keyof Stock) => void} Relative to the pen. */
  put(across, up, marks, kind) {
    this.marks.push({ x: this.x + across, y: this.y + up, marks });
    this.peak = Math.max(this.peak, this.y + up);
    if (kind) this.uses[kind] = (this.uses[kind] ?? 0) + 1;
  }

  /** @type {(across: number, up: number, rank: number) => void} */
  spot(across, up, rank) {
    this.spots.push({ x: this.x + across, y: this.y + up, rank });
  }

  /** @param {number} width Offers items along the jump over the next columns. */
  arc(width) {
    const top = Math.min(this.plan.moves.step, 3);
    const middle = Math.floor(width / 2);
    this.spot(middle, top, 1);
    for (const side of [-1, 1]) this.spot(middle + side * Math.ceil(width / 2), top - 1, 2);
  }

  /** @type {(rise?: number, ease?: number) => void} */
  gap(rise = 0, ease = 0) {
    const width = this.plan.moves.gap(Math.max(0, this.difficulty - ease), rise);
    this.arc(width);
    this.pit(width);
  }

  /** @param {number} most How many times to repeat a figure: more as the level gets harder. */
  repeats(most) {
    return clamp(Math.round(1 + this.difficulty * 1.6 + this.plan.random.next()), 1, most);
  }
}

/** @typedef {(piece: Piece, plan: Plan, left: number) => void} Draw `left` is the most that it may use of its kind. */

/** @type {Draw} */
function stairs(piece, { moves, random }) {
  const rise = random.whole(1, moves.step);
  for (let n = piece.repeats(3); n > 0; n--) piece.ground(moves.landing, rise);
  piece.spot(-2, 1, 1);
}

/** @type {Draw} */
function hill(piece, { moves, random }) {
  const rise = random.whole(1, moves.step);
  piece.ground(moves.landing - 1, 1);
  piece.ground(moves.landing, rise);
  for (let i = 1; i <= 3; i++) piece.spot(-i, 1, i === 2 ? 1 : 2);
  piece.ground(2, -rise);
  piece.ground(1, -1);
}

/** @type {Draw} */
export function leap(piece, { moves, random }) {
  const rise = random.whole(0, moves.step - 1);
  piece.gap(rise);
  piece.ground(moves.landing - 2, rise);
}

/** @type {Draw} Islands at an even beat. */
function islands(piece, { moves, random }) {
  const rise = random.whole(0, 1);
  for (let n = piece.repeats(3) + 1; n > 0; n--) {
    piece.gap(rise, 0.2);
    piece.ground(n > 1 ? moves.landing : moves.landing - 2, rise);
  }
}

/** @type {Draw} */
function floatingStones(piece, { moves }) {
  const stones = piece.repeats(2);
  for (let n = 0; n < stones; n++) {
    piece.gap(1, 0.2);
    piece.put(0, 0, "#".repeat(moves.landing));
    piece.spot(1, 2, 1);
    piece.pit(moves.landing);
  }
  piece.gap(0, 0.2);
  piece.ground(moves.landing - 2);
}

/**
 * A side path: ledges that climb over safe ground to a prize.
 * @type {(piece: Piece, ledges: number, mark: string, kind?: keyof Stock) => Point}
 */
function climb(piece, ledges, mark, kind) {
  const { moves } = piece.plan;
  for (let n = 1; n <= ledges; n++) {
    piece.ground(n === 1 ? 1 : moves.gap(0, moves.step));
    piece.put(0, n * moves.step - 1, mark.repeat(moves.landing), kind);
    piece.ground(moves.landing);
    if (n < ledges) piece.spot(-2, n * moves.step, 2);
  }
  piece.ground(1);
  return { x: -3, y: ledges * moves.step };
}

/** @type {Draw} */
function lookout(piece) {
  const prize = climb(piece, 2, "#");
  piece.spot(prize.x, prize.y, 0);
}

/** @type {Draw} */
function canopy(piece, _, left) {
  const prize = climb(piece, Math.min(left, piece.repeats(2) + 1), "=", "one_way_platform");
  piece.spot(prize.x, prize.y, 0);
}

/** @type {Draw} A cliff climbed by jumping up through platforms. */
function scaffold(piece, { moves }, left) {
  const floors = Math.min(left, 2);
  for (let n = 1; n <= floors; n++) piece.put(0, n * moves.step - 1, "=".repeat(moves.landing), "one_way_platform");
  piece.spot(1, floors * moves.step, 1);
  piece.ground(moves.landing);
  piece.ground(2, (floors + 1) * moves.step);
}

/** @type {Draw} */
function spikeBeds(piece, { moves }, left) {
  const width = clamp(moves.gap(piece.difficulty, 0.5) - 1, 1, 4);
  for (let n = piece.repeats(left); n > 0; n--) {
    piece.ground(1);
    piece.arc(width);
    piece.put(0, 0, "^".repeat(width), "spike");
    piece.ground(width + (n > 1 ? moves.landing : 2));
  }
}

/** @type {Draw} */
function spikeDitch(piece, { moves }) {
  const width = moves.gap(piece.difficulty);
  piece.ground(1);
  piece.arc(width);
  piece.put(0, -1, "^".repeat(width), "spike");
  piece.ground(width, -1);
  piece.ground(moves.landing - 1, 1);
}

/** @type {(plan: Plan, mark: string, length: number) => string} An enemy somewhere along its track. */
export function onTrack({ random, armoured }, mark, length) {
  const before = random.whole(0, length);
  return "-".repeat(before) + (armoured ? mark.toUpperCase() : mark) + "-".repeat(length - before);
}

/** @type {Draw} */
function patrol(piece, plan) {
  const length = plan.random.whole(2, 3) + Math.round(piece.difficulty);
  const rise = plan.random.whole(0, 1);
  piece.ground(2, rise);
  piece.put(0, 0, onTrack(plan, "e", length), "patroller");
  piece.arc(length);
  piece.ground(length + 3);
}

/** @type {Draw} Enemies in a hollow, with a stone to watch them from. */
function den(piece, plan, left) {
  const enemies = Math.min(left, piece.repeats(2));
  piece.ground(2, 1);
  for (let n = 0; n < enemies; n++) {
    piece.ground(1, -1);
    piece.put(0, 0, onTrack(plan, "e", 3), "patroller");
    piece.arc(4);
    piece.ground(5);
    piece.ground(2, 1);
  }
}

/** @type {Draw} Flyers that bob across the way, to be run under. */
function swoop(piece, { armoured, random }, left) {
  for (let n = piece.repeats(Math.min(left, 2)); n > 0; n--) {
    piece.ground(2);
    const at = random.whole(0, 3);
    for (let up = 0; up <= 3; up++) {
      if (up === at) piece.put(0, up, armoured ? "F" : "f", "flyer");
      else piece.put(0, up, "|");
    }
    piece.spot(2, 0, 1);
    piece.ground(3);
  }
}

/** @type {Draw} A flyer that guards a mound. */
function sentry(piece, plan) {
  piece.put(1, 2, onTrack(plan, "f", 4), "flyer");
  piece.ground(2);
  piece.spot(1, 1, 1);
  piece.ground(3, 1);
  piece.ground(2, -1);
}

/** @type {Draw} */
function ferry(piece, { moves, random }) {
  const track = clamp(Math.round(moves.distance * 0.7), 3, 8);
  const before = random.pick([0, track]);
  const deck = "M".repeat(clamp(moves.landing, 3, 5));
  piece.put(0, -1, "-".repeat(before) + deck + "-".repeat(track - before), "moving_platform");
  for (const across of [-2, 0, 2]) piece.spot(Math.floor((track + deck.length) / 2) + across, 1, across ? 2 : 0);
  piece.pit(track + deck.length);
  piece.ground(1);
}

/** @type {Draw} */
function lift(piece, { moves }) {
  const rise = Math.min(moves.bestStep + 2, 7);
  piece.put(0, -1, "MMM", "moving_platform");
  for (let up = 0; up < rise; up++) piece.put(0, up, "|");
  piece.spot(1, rise, 1);
  piece.ground(3, -1);
  piece.ground(2, rise + 1);
}

/** @type {Draw} */
function crumblingBridge(piece, { moves }, left) {
  for (let n = piece.repeats(left); n > 0; n--) {
    piece.pit(moves.gap(piece.difficulty / 3));
    piece.put(0, -1, "%".repeat(moves.crumbling), "crumbling_platform");
    piece.spot(Math.floor(moves.crumbling / 2), 1, 1);
    piece.pit(moves.crumbling);
  }
  piece.pit(moves.gap(0));
  piece.ground(moves.landing - 2);
}

/** @type {Draw} */
function springCliff(piece, { moves }) {
  piece.ground(1);
  piece.put(0, 0, "S", "spring");
  piece.spot(0, moves.springStep, 1);
  piece.spot(0, moves.springStep - 2, 2);
  piece.ground(2);
  piece.ground(moves.landing, moves.springStep);
}

/** @type {Draw} */
function springPerch(piece, { moves }) {
  piece.ground(1);
  piece.put(0, 0, "S", "spring");
  piece.ground(2);
  piece.put(0, moves.springStep - 1, "#".repeat(moves.landing + 1));
  for (let i = 0; i < 3; i++) piece.spot(1 + i, moves.springStep, i === 1 ? 0 : 2);
  piece.ground(moves.landing + 1);
}

/** @type {Draw} The key is on a ledge within sight of its door, so it can always be fetched. */
function gate(piece) {
  const prize = climb(piece, piece.repeats(2), "#");
  piece.put(prize.x, prize.y, "k", "key");
  piece.ground(2);
  for (let up = 0; up < 3; up++) piece.put(0, up, "D", up === 0 ? "door" : undefined);
  piece.pillars.push({ x: piece.x, y: piece.y + 3 });
  piece.ground(2);
}

/** @type {Draw} */
function doubleJumpCliff(piece, { moves }) {
  piece.spot(0, moves.bestStep, 0);
  piece.ground(2);
  piece.ground(moves.landing, moves.bestStep);
}

/** @type {Draw} A gap for the dash or the second jump, with a floor to try again from. */
function longGap(piece, { moves }) {
  const width = moves.bestGap();
  piece.ground(2, 1);
  piece.ground(moves.landing, moves.step);
  const depth = moves.step + 1;
  piece.spot(Math.floor(width / 2), moves.step, 0);
  piece.ground(1, -moves.step);
  piece.ground(width - 1, moves.step - depth);
  piece.ground(moves.landing, depth);
}

/** @type {Draw} */
function chimney(piece, { moves }) {
  const rise = Math.ceil(moves.bestHeight) + 2;
  const width = clamp(Math.round(moves.distance * 0.45), 2, 5);
  for (let up = 2; up < rise; up++) piece.put(0, up, "#");
  piece.spot(0, rise, 0);
  piece.ground(1 + width);
  piece.ground(moves.landing, rise);
}

/** Pieces that use nothing which a doc can count. */
export const TERRAIN = [stairs, hill, leap, leap, islands, floatingStones, lookout];

/** @type {[keyof Stock, Draw[]][]} The first of each list is the smallest. */
export const PIECES_BY_KIND = [
  ["door", [gate]],
  ["moving_platform", [ferry, ferry, lift]],
  ["crumbling_platform", [crumblingBridge]],
  ["spring", [springCliff, springPerch]],
  ["patroller", [patrol, patrol, den]],
  ["flyer", [swoop, sentry]],
  ["spike", [spikeBeds, spikeDitch]],
  ["one_way_platform", [scaffold, canopy, canopy]],
];

/** @param {Tuning} tuning */
export function abilityPieces({ doubleJump, dashDistance, wallJump }) {
  return [doubleJump && doubleJumpCliff, dashDistance > 0 && longGap, wallJump && chimney].filter((draw) => !!draw);
}
