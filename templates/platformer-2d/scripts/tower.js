// Composes a level that goes up: flights of ledges from wall to wall, joined by stairs in the corners.

import { GROUND, Grid } from "./grid.js";
import { clamp, sum } from "./numbers.js";
import { onTrack } from "./pieces.js";

/** @type {(keyof Stock)[]} */
const LEDGE_KINDS = [
  "moving_platform",
  "crumbling_platform",
  "spring",
  "patroller",
  "flyer",
  "spike",
  "one_way_platform",
];

/** The climb so far. The pen is at the far end of the last ledge, and draws on in its `heading`. */
class Tower {
  /**
   * @param {Plan} plan
   * @param {Grid} grid
   */
  constructor(plan, grid) {
    this.plan = plan;
    this.grid = grid;
    /** Columns behind the pen, from the wall that it is leaving. */
    this.along = 0;
    this.y = 0;
    this.heading = 1;
    /** How far up the next ledge is. */
    this.rise = plan.moves.step;
    /** @type {import("./furnish.js").Layout["spots"]} */
    this.spots = [];
    /** @type {Point[]} */
    this.rests = [];
  }

  /** Columns between the pen and the wall ahead. */
  get room() {
    return this.grid.width - 1 - this.along;
  }

  /** @param {number} ahead */
  column(ahead) {
    return this.heading > 0 ? this.along + ahead : this.grid.width - 1 - this.along - ahead;
  }

  /** @type {(ahead: number, up: number, marks: string) => void} */
  put(ahead, up, marks) {
    marks.split("").forEach((mark, i) => this.grid.write(this.column(ahead + i), this.y + up, mark));
  }

  /** @type {(ahead: number, up: number, rank: number) => void} */
  spot(ahead, up, rank) {
    this.spots.push({ x: this.column(ahead), y: this.y + up, rank });
  }

  /** @param {number} gap Moves the pen to where the next ledge begins. */
  hop(gap) {
    this.along += gap;
    this.y += this.rise;
    this.rise = this.plan.moves.step;
  }

  /** @param {string} marks */
  ledge(marks) {
    this.put(0, -1, marks);
    this.spot(Math.floor(marks.length / 2), 1, 1);
    this.spot(0, 0, 2);
    this.along += marks.length;
  }

  /** @param {number} steps Builds stairs against the wall ahead, and turns round on top of them. */
  turn(steps) {
    const { step } = this.plan.moves;
    const tread = this.room >= 2 * steps + 2 ? 2 : 1;
    for (let n = steps; n > 0; n--) {
      for (let up = 0; up < step; up++) this.put(this.room - n * tread, up, GROUND.repeat(n * tread));
      this.y += step;
    }
    this.spot(this.room - 1, 0, 0);
    this.heading = -this.heading;
    this.along = 1 + tread;
  }
}

/**
 * @param {Plan} plan
 * @returns {import("./furnish.js").Layout}
 */
export function drawTower(plan) {
  const { moves, required, optional, random } = plan;
  const depth = Math.min(moves.step, 3);
  // The first flight passes high enough over the start to leave it open sky.
  const firstSteps = Math.ceil((moves.headroom + depth + 2) / moves.step) - 1;
  const cornerSteps = Math.ceil(4 / moves.step) - 1 || 1;
  const corner = cornerSteps + 3;
  const width =
    plan.width ?? Math.max(moves.runway + 2 * firstSteps + 7, 2 * moves.gap(1) + 20, 2 * required.door + 18, 27);
  const needed = 20 + 2 * moves.step * sum(LEDGE_KINDS.map((kind) => required[kind]));
  const height = plan.height ?? Math.max(plan.extent, needed, width + 15);
  const tower = new Tower(plan, new Grid(width, height));
  const safeUntil = drawBase(tower, depth, firstSteps);

  const top = plan.endless ? height : height - moves.headroom;
  const summit = required.door > 0 ? 2 * required.door + 5 : 0;
  const reserve = (summit > 0 ? cornerSteps + 2 : 1) * moves.step;
  /** @type {(stock: Stock) => (keyof Stock)[]} */
  const listed = (stock) => random.shuffled(LEDGE_KINDS.flatMap((kind) => Array(stock[kind]).fill(kind)));
  const [owed, spare] = [listed(required), listed(optional)];
  while (tower.y + tower.rise + reserve <= top) {
    const progress = tower.y / height;
    const gap = moves.gap(plan.difficulty[0] * (1 - progress) + plan.difficulty[1] * progress * 0.8, moves.step);
    const ledgesToGo = (top - tower.y) / (2 * moves.step);
    const hasSky = tower.y + moves.springStep + 2 * moves.step + reserve <= top;
    /** @param {(keyof Stock)[]} kinds Draws the first that fits, now and then, so that they last the climb. */
    const drawsOneOf = (kinds, eagerness = 1) => {
      if (!random.chance((eagerness * kinds.length) / ledgesToGo)) return false;
      const drawn = kinds.findIndex((kind) => (kind !== "spring" || hasSky) && drawLedge(tower, kind, gap, corner));
      return drawn >= 0 && kinds.splice(drawn, 1).length > 0;
    };
    if (!drawsOneOf(owed, 2) && !drawsOneOf(spare) && !drawLedge(tower, undefined, gap, corner)) {
      if (tower.y + tower.rise + cornerSteps * moves.step + reserve > top) break;
      drawCorner(tower, gap, cornerSteps);
    }
  }
  if (plan.endless) drawSeam(tower);
  else drawSummit(tower, summit, cornerSteps);
  return { grid: tower.grid, spots: tower.spots, rests: tower.rests, safeUntil };
}

/**
 * The walls, the start, a harmless drop and the first stairs. Returns the height that they reach.
 * @param {Tower} tower
 * @param {number} depth
 * @param {number} steps
 */
function drawBase(tower, depth, steps) {
  const { grid, plan } = tower;
  const runway = Math.min(plan.moves.runway, grid.width - steps - 7);
  // Each lap of an endless tower is entered from below.
  const floor = plan.endless ? 1 : 2;
  grid.fill(0, 0, grid.width, floor, plan.endless ? "=" : GROUND);
  if (plan.endless) grid.write(0, floor + depth - 1, "=".repeat(runway));
  else grid.fill(0, floor, runway, depth, GROUND);
  grid.write(2, floor + depth, "P");
  for (const x of [0, grid.width - 1]) grid.fill(x, 0, 1, grid.height, GROUND);
  tower.along = runway + 3;
  tower.y = floor;
  if (plan.needsPit && !plan.endless) grid.fill(tower.along++, 0, 1, floor, " ");
  tower.turn(steps);
  return tower.y;
}

/**
 * Adds a ledge of this kind, or a plain one, if that leaves room for the corner.
 * @param {Tower} tower
 * @param {keyof Stock | undefined} kind
 * @param {number} gap
 * @param {number} corner
 */
function drawLedge(tower, kind, gap, corner) {
  const { plan } = tower;
  const { landing, crumbling, springStep } = plan.moves;
  const plain = Math.min(landing, 5) - plan.random.whole(0, landing > 3 ? 1 : 0);
  /** @type {Partial<Record<keyof Stock, string>>} */
  const floors = {
    one_way_platform: "=".repeat(plain),
    crumbling_platform: "%".repeat(crumbling),
    moving_platform: plan.random.pick(["MMM---", "---MMM"]),
    patroller: GROUND.repeat(plain + 4),
    spike: GROUND.repeat(plain + 4),
    flyer: GROUND.repeat(plain + 2),
  };
  const floor = (kind && floors[kind]) ?? GROUND.repeat(plain);
  if (tower.room < gap + floor.length + 1 + corner) return false;
  tower.hop(gap);
  if (kind === undefined) tower.rests.push({ x: tower.column(1), y: tower.y });
  if (kind === "patroller") tower.put(plain - 1, 0, onTrack(plan, "e", 2));
  if (kind === "spike") tower.put(plain, 0, "^");
  if (kind === "flyer") tower.put(1, 2, onTrack(plan, "f", plain - 1));
  if (kind === "spring") {
    tower.put(plain - 1, 0, "S");
    tower.spot(plain - 1, springStep, 0);
    tower.rise = springStep;
  }
  tower.ledge(floor);
  return true;
}

/**
 * @param {Tower} tower
 * @param {number} gap
 * @param {number} steps
 */
function drawCorner(tower, gap, steps) {
  tower.hop(clamp(tower.room - steps - 3, 1, gap));
  tower.put(0, -1, GROUND.repeat(Math.max(0, tower.room)));
  tower.rests.push({ x: tower.column(1), y: tower.y });
  tower.turn(steps);
}

/**
 * The goal, at the end of a corridor of doors if there are any.
 * @param {Tower} tower
 * @param {number} corridor
 * @param {number} cornerSteps
 */
function drawSummit(tower, corridor, cornerSteps) {
  const { moves, required } = tower.plan;
  const gap = moves.gap(0, moves.step);
  if (corridor > 0 && tower.room < gap + corridor) drawCorner(tower, gap, cornerSteps);
  tower.hop(gap);
  const length = corridor > 0 ? tower.room : Math.min(tower.room, 5);
  tower.put(0, -1, GROUND.repeat(Math.max(0, length)));
  tower.put(Math.max(0, length - 2), 0, "G");
  for (let door = 0; door < required.door; door++) {
    const ahead = length - 4 - 2 * door;
    for (let up = 0; up < tower.grid.height - tower.y; up++) tower.put(ahead, up, up < 3 ? "D" : GROUND);
  }
}

/** @param {Tower} tower Rungs above the last ledge, up to the next lap's floor. */
function drawSeam(tower) {
  const { grid, plan } = tower;
  const rungs = Math.ceil((grid.height + 1 - tower.y) / plan.moves.step) - 1;
  const from = tower.y;
  for (let rung = 1; rung <= rungs; rung++) {
    tower.y = from + Math.ceil(((grid.height + 1 - from) * rung) / (rungs + 1));
    tower.put(rung % 2 === 1 ? 0 : -1, -1, "===");
  }
}
