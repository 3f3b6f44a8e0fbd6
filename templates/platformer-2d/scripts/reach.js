// Opens a way to a goal or an item that cannot be reached, by adding a little ground and taking nothing away.

import { AIR, GROUND } from "./grid.js";
import { Moves } from "./moves.js";
import { nearest } from "./numbers.js";
import { counted, spelled } from "./patch.js";
import { Terrain } from "./route.js";

/** @typedef {import("./patch.js").Patch} Patch */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./grid.js").Grid} Grid */

/**
 * From the smallest repair to the surest. A thorough one mends every obstacle on the way, and counts on no
 * ability but the plain jump.
 */
export const METHODS = [
  { prices: { ledge: 1, stone: 7, dig: 12 }, isThorough: false },
  { prices: { ledge: 3, stone: 2, dig: 8 }, isThorough: false },
  { prices: { ledge: 1, stone: 4, dig: 3 }, isThorough: true },
];

/** @typedef {typeof METHODS[number]} Method */

/** @type {(patch: Patch, fault: Fault, scene: Scene, method: Method) => void} */
export function openWayToGoal(patch, fault, scene, method) {
  const { things } = patch.level(scene.level);
  const left = things.filter((thing) => !scene.state.cleared.includes(thing.index));
  const door = left.find((thing) => thing.kind === "door");
  const isLockedOut = door !== undefined && scene.state.keys === 0 && Math.abs(door.x - scene.footing.x) < 6;
  const wanted = isLockedOut ? "key" : "goal";
  const target = nearest(
    left.filter((thing) => thing.kind === wanted),
    scene.footing,
  );
  const isBehindDoor = door && target && isLockedOut && target.x > door.x === door.x > scene.footing.x;
  if (target && !isBehindDoor) return void openWay(patch, fault, scene, target, method);

  const footings = new Terrain(patch.data.levels[scene.level], patch.moves).footings();
  patch.edit(fault, scene.level, (grid) => {
    const free = footings.filter(({ x, y }) => grid.isEmpty(x, y, 1, 1) && grid.at(x, y - 1) === GROUND);
    const nearSide = free.filter(({ x }) => door && x < door.x === scene.footing.x < door.x);
    const place = isLockedOut ? nearest(nearSide, scene.footing) : free.at(-1);
    if (!place) return undefined;
    if (target) grid.write(target.x, target.y, AIR);
    grid.write(place.x, place.y, isLockedOut ? "k" : "G");
    return `put the ${wanted} at ${spelled(place)}`;
  });
}

/** @type {(patch: Patch, fault: Fault, scene: Scene, method: Method) => void} */
export function openWayToItem(patch, fault, scene, method) {
  const item = patch.level(scene.level).things.find((thing) => thing.id === fault.subject);
  if (!item) return;
  if (!method.isThorough && openWay(patch, fault, scene, item, method)) return;

  // Staying in its column keeps the item's id.
  const terrain = new Terrain(patch.data.levels[scene.level], plainMoves(patch));
  const beside = terrain.footings().filter(({ x }) => Math.abs(x - item.x) <= 1);
  const heights = beside.flatMap(({ y }) => [y + 1, y]).map((y) => ({ x: item.x, y }));
  const place = nearest(
    heights.filter(({ x, y }) => terrain.grid.isEmpty(x, y, 1, 1)),
    item,
  );
  if (!place) return void openWay(patch, fault, scene, item, method);
  patch.edit(fault, scene.level, (grid) => {
    grid.write(item.x, item.y, AIR);
    grid.write(place.x, place.y, "o");
    return `moved ${item.id} from ${spelled(item)} to ${spelled(place)}`;
  });
}

/** @param {Patch} patch */
function plainMoves({ data }) {
  return new Moves({ ...data.tuning, doubleJump: false, wallJump: false, dashDistance: 0 });
}

/** @type {(patch: Patch, fault: Fault, scene: Scene, target: Thing, method: Method) => boolean} */
function openWay(patch, fault, scene, target, { prices, isThorough }) {
  const terrain = new Terrain(patch.data.levels[scene.level], isThorough ? plainMoves(patch) : patch.moves);
  const obstacles = terrain.edits(scene.footing, target, prices) ?? [];
  const edits = obstacles.slice(0, isThorough ? undefined : 1).flat();
  return patch.edit(fault, scene.level, (grid) => {
    for (const { x, y, mark } of edits) grid.write(x, y, mark);
    const floors = edits.filter((edit) => edit.mark === GROUND);
    for (const floor of floors) settle(grid, floor, floors);
    const changes = [
      ...(floors.length > 0 ? [`added ${counted(floors.length, "foothold")}`] : []),
      ...(floors.length < edits.length ? [`made ${counted(edits.length - floors.length, "opening")}`] : []),
    ];
    return edits[0] && `${changes.join(" and ")} from ${spelled(edits[0])} towards ${target.id}`;
  });
}

/**
 * Makes a new tile look built and feel fair: a bank reaches down like its neighbour, and a lone stone is widened.
 * @param {Grid} grid
 * @param {Point} floor
 * @param {Point[]} floors
 */
function settle(grid, { x, y }, floors) {
  const side = [-1, 1].find((across) => grid.at(x + across, y) === GROUND);
  if (side !== undefined) {
    for (let below = y - 1; grid.at(x + side, below) === GROUND && grid.isEmpty(x, below, 1, 1); below--) {
      grid.write(x, below, GROUND);
    }
    return;
  }
  /** @type {(column: number) => boolean} */
  const isFree = (column) =>
    grid.isEmpty(column, y, 1, 1) && !floors.some((other) => other.x === column && Math.abs(other.y - y) < 5);
  const wider = [x + 1, x - 1].find(isFree);
  if (wider !== undefined) grid.write(wider, y, GROUND);
}
