// Composes a level that runs across: a safe opening, set pieces with rests between them, and a finish.

import { GROUND, Grid } from "./grid.js";
import { clamp, share, spread, sum } from "./numbers.js";
import { PIECES_BY_KIND, Piece, TERRAIN, abilityPieces, leap } from "./pieces.js";

/** The lowest ground. */
const FLOOR = 3;
/** Flat ground before each piece, where nothing can hurt. */
const REST = 4;
const FINISH = 9;

/** @type {(rise: number) => number} What goes up may come down, and a drop needs more ground to land on. */
const runOut = (rise) => Math.ceil(rise / 2);
/** @type {(piece: Piece) => number} */
const roomFor = (piece) => REST + piece.x + runOut(piece.y);

/**
 * @param {Plan} plan
 * @returns {import("./furnish.js").Layout}
 */
export function drawCourse(plan) {
  const { moves, random } = plan;
  const opening = drawOpening(plan);
  const ends = opening.x + runOut(opening.y) + FINISH;
  const pieces = choosePieces(plan, (plan.width ?? plan.extent) - ends);
  const width = plan.width ?? Math.max(plan.extent, ends + sum(pieces.map(roomFor)));
  const tallest = Math.max(opening.peak, ...pieces.map((piece) => piece.peak));
  const height = plan.height ?? Math.max(16, FLOOR + tallest + moves.step + moves.headroom + 3);

  // The land wanders, and comes down when the next piece needs the sky.
  let y = FLOOR + opening.y;
  const legs = pieces.map((piece) => {
    const highest = Math.min(height - moves.headroom - piece.peak - 1, FLOOR + 3 * moves.step);
    const ground = clamp(y + random.pick([0, 0, -1, -moves.step]), FLOOR, highest);
    const rest = REST + Math.floor((y - ground) / 2);
    y = ground + piece.y;
    return { piece, ground, rest };
  });
  const slack = width - opening.x - FINISH - sum(legs.map(({ piece, rest }) => rest + piece.x));

  const grid = new Grid(width, height);
  /** @type {Piece["spots"]} */
  const spots = [];
  stamp(grid, opening, { x: 0, y: FLOOR }, spots);
  let x = opening.x;
  const rests = legs.map(({ piece, ground, rest }, index) => {
    const length = rest + share(slack, legs.length, index);
    grid.fill(x, 0, length, ground, GROUND);
    stamp(grid, piece, { x: x + length, y: ground }, spots);
    x += length + piece.x;
    return { x: x - piece.x - REST + 1, y: ground };
  });

  // The goal stands on a step, so that the last thing the player does is jump.
  y = plan.endless ? Math.min(y, FLOOR + opening.y) : clamp(y, FLOOR, height - 5);
  grid.fill(x, 0, width - x, y, GROUND);
  if (!plan.endless) {
    grid.fill(width - 6, y, 6, 1, GROUND);
    grid.write(width - 4, y + 1, "G");
    grid.fill(0, 0, 1, height, GROUND);
  }
  return { grid, spots, rests, safeUntil: opening.x };
}

/**
 * Flat ground under open sky, then a harmless hollow: room to learn the controls, and for probes to measure them.
 * @param {Plan} plan
 */
function drawOpening(plan) {
  const { moves } = plan;
  const piece = new Piece(plan, 0);
  const depth = Math.min(moves.step, 3);
  const room = (plan.width ?? Infinity) - FINISH;
  const hollow = clamp(Math.floor(room / 5), 3, moves.landing + 1);
  piece.ground(Math.min(moves.runway, room - hollow - 1), depth);
  piece.put(2 - piece.x, 0, "P");
  piece.ground(hollow, -depth);
  piece.ground(1, depth);
  return piece;
}

/**
 * What the doc asks for comes first, then what is welcome, then plain terrain. The easiest go first in the level.
 * @param {Plan} plan
 * @param {number} room In columns.
 */
function choosePieces(plan, room) {
  const { random, moves, difficulty } = plan;
  const sky = (plan.height ?? Infinity) - FLOOR - Math.min(moves.headroom, 3);
  /** @type {Piece[]} */
  const pieces = [];
  let misses = 0;

  /** @type {(draw: import("./pieces.js").Draw, left: number, mayOverrun: boolean) => Piece | undefined} */
  function add(draw, left, mayOverrun) {
    const piece = new Piece(plan, difficulty[0] + (difficulty[1] - difficulty[0]) * random.next());
    draw(piece, plan, left);
    if (piece.peak > sky || (roomFor(piece) > room && !mayOverrun)) return undefined;
    room -= roomFor(piece);
    pieces.push(piece);
    return piece;
  }

  /** @type {(stock: Stock, mayOverrun: boolean, until: number) => void} Takes turns, so that every kind gets a piece. */
  function spend(stock, mayOverrun, until) {
    const left = { ...stock };
    for (misses = 0; misses < 3 && room > until; misses++) {
      for (const [kind, draws] of PIECES_BY_KIND) {
        if (left[kind] === 0 || room <= until) continue;
        const isCrowded = !mayOverrun && room < 9 * sum(PIECES_BY_KIND.map(([other]) => left[other]));
        const piece = add(isCrowded ? draws[0] : random.pick(draws), left[kind], mayOverrun);
        if (!piece) continue;
        left[kind] -= piece.uses[kind] ?? 0;
        misses = 0;
      }
    }
  }

  const mayGrow = plan.width === undefined;
  if (plan.needsPit) add(leap, 0, mayGrow);
  spend(plan.required, mayGrow, -Infinity);
  const abilities = abilityPieces(moves.tuning);
  for (const draw of abilities) add(draw, 0, mayGrow);
  spend(plan.optional, false, room * 0.4);
  for (misses = 0; misses < 2; misses++) {
    for (const draw of random.shuffled([...TERRAIN, ...abilities])) {
      if (add(draw, 0, false)) misses = 0;
    }
  }
  return paced(pieces);
}

/**
 * In order of difficulty, with breathers of plain terrain spread between the pieces that hold something.
 * @param {Piece[]} pieces
 */
function paced(pieces) {
  const sorted = pieces.toSorted((a, b) => a.difficulty - b.difficulty);
  const plain = sorted.filter((piece) => Object.keys(piece.uses).length === 0);
  const busy = sorted.filter((piece) => !plain.includes(piece));
  const breathers = new Set(spread([...sorted.keys()], plain.length));
  return [...sorted.keys()].flatMap((index) => (breathers.has(index) ? plain : busy).splice(0, 1));
}

/**
 * Copies a piece into the level. Where pits are forbidden, each gets a floor.
 * @param {Grid} grid
 * @param {Piece} piece
 * @param {Point} at
 * @param {Piece["spots"]} spots
 */
function stamp(grid, piece, at, spots) {
  piece.columns.forEach(({ top, isPit }, x) => {
    if (!isPit || !piece.plan.hasPits) grid.fill(at.x + x, 0, 1, at.y + top - (isPit ? 1 : 0), GROUND);
  });
  for (const { x, y, marks } of piece.marks) grid.write(at.x + x, at.y + y, marks);
  for (const { x, y } of piece.pillars) grid.fill(at.x + x, at.y + y, 1, grid.height, GROUND);
  for (const { x, y, rank } of piece.spots) spots.push({ x: at.x + x, y: at.y + y, rank });
}
