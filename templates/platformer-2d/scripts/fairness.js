// Mends levels that are too hard, too easy, or deadly on arrival.

import { FITS, footingsOf, scatter } from "./furnish.js";
import { AIR, GROUND } from "./grid.js";
import { distance, nearest, spread } from "./numbers.js";
import { spelled } from "./patch.js";

/** @typedef {(patch: import("./patch.js").Patch, fault: Fault, scene: import("./scene.js").Scene) => void} Mend */
/** @typedef {import("./grid.js").Grid} Grid */

/** @type {Mend} Makes the hardest spot a little kinder, and leaves it in the level. */
export function ease(patch, fault, { level: index, place }) {
  const level = patch.level(index);
  const dangers = level.things
    .filter((thing) => ["spike", "patroller", "flyer"].includes(thing.kind))
    .map((thing) => ({ thing, x: thing.x + (thing.w + thing.dx) / 2, y: thing.y + thing.dy / 2 }));
  const danger = nearest(dangers, place);
  const isEased = patch.edit(fault, index, (grid) =>
    danger && distance(danger, place) < 4 ? tame(grid, danger.thing) : narrowGap(grid, place),
  );

  const { chaser } = patch.data.levels[index];
  if (chaser) {
    chaser.speed = Math.round(chaser.speed * 7.5) / 10;
    patch.note(fault, `slowed the chaser to ${chaser.speed} tiles a second in level ${index + 1}`);
  }
  if (level.endless || patch.wishes.targets["entities.checkpoint"] || (isEased && chaser)) return;
  const isRecent = (/** @type {Point} */ at) => along(level, at) < along(level, place) - 2 && distance(at, place) < 16;
  if (level.things.some((thing) => thing.kind === "checkpoint" && isRecent(thing))) return;
  const before = footingsOf(patch.data.levels[index], patch.moves, 0).filter(isRecent);
  patch.edit(fault, index, (grid) => {
    const added = scatter(grid, "checkpoint", 1, before, { step: 1, armoured: false });
    return added > 0 ? `added a checkpoint before ${spelled(place)}` : undefined;
  });
}

/** @type {(grid: Grid, danger: Thing) => string | undefined} */
function tame(grid, { id, x, y, w, dx, dy }) {
  if (w > 1) {
    grid.write(x + w - 1, y, AIR);
    if (grid.at(x + w, y) === GROUND) grid.write(x + w - 1, y, GROUND);
    return `made ${id} one tile shorter`;
  }
  const end = [
    { x, y },
    { x: x + dx, y: y + dy },
  ].find((at) => "-|".includes(grid.at(at.x, at.y)));
  if (!end || dx + dy < 2) return undefined;
  grid.write(end.x, end.y, AIR);
  return `made the track of ${id} one tile shorter`;
}

/** @type {(grid: Grid, place: Point) => string | undefined} Builds out the nearest brink, as long as a gap stays. */
function narrowGap(grid, place) {
  const brinks = grid.cells.flatMap((row, y) =>
    row.flatMap((mark, x) => {
      if (mark !== GROUND || grid.at(x, y + 1) === GROUND || Math.abs(x - place.x) > 8) return [];
      const sides = [-1, 1].filter((side) => grid.isEmpty(side > 0 ? x + 1 : x - 3, y - 1, 3, 3));
      return sides.map((side) => ({ x: x + side, y, side }));
    }),
  );
  const brink = nearest(brinks, place);
  if (!brink) return undefined;
  for (let y = brink.y; grid.at(brink.x - brink.side, y) === GROUND && grid.isEmpty(brink.x, y, 1, 1); y--) {
    grid.write(brink.x, y, GROUND);
  }
  return `narrowed the gap at ${spelled(brink)} by one tile`;
}

/** @type {Mend} Moves the place where the player comes back to the nearest safe ground. */
export function moveRespawn(patch, fault, { level: index, place }) {
  const { things, start } = patch.level(index);
  const checkpoints = things.filter((thing) => thing.kind === "checkpoint");
  const from = nearest([{ x: Math.floor(start.x), y: start.y }, ...checkpoints], place) ?? start;
  patch.edit(fault, index, (grid) => {
    const tiles = grid.cells.flatMap((row, y) => row.map((_, x) => ({ x, y })));
    const to = nearest(
      tiles.filter((tile) => FITS.checkpoint?.(grid, tile, 0, 1)),
      from,
    );
    if (!to) return undefined;
    grid.write(to.x, to.y, grid.at(from.x, from.y));
    grid.write(from.x, from.y, AIR);
    return `moved the respawn place from ${spelled(from)} to ${spelled(to)}`;
  });
}

/** @type {Mend} Puts something in the way that only a jump gets past. */
export function addHurdles(patch, fault) {
  const { moves } = patch;
  patch.data.levels.forEach((level, index) => {
    const footings = footingsOf(level, moves, 0);
    patch.edit(fault, index, (grid) => {
      const flat = footings.filter(({ x, y }) => grid.isEmpty(x - 1, y, 3, moves.step + 1));
      const afterOpening = flat.filter(({ x }) => x > moves.runway);
      const places = spread(afterOpening.length > 0 ? afterOpening : flat, Math.ceil(afterOpening.length / 25) || 1);
      for (const { x, y } of places) grid.fill(x, y, 2, moves.step, GROUND);
      return places[0] && `put a block to jump over at ${places.map(spelled).join(", ")}`;
    });
  });
}
