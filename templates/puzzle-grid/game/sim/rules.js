// The rules of one move. The game and the generator's solver both use them.
//
//   #  wall       .  floor      P  start      E  exit
//   B  block      o  switch     *  block on a switch
//   G  gate: open while a block is on every switch. In a level without a gate, the switches open the exit.
//   k  key        D  door: a key opens any one
//   +  item: the exit opens only when all are taken
//   ~  pit: a block fills it

/** @type {Direction[]} */
const DIRECTIONS = ["left", "right", "up", "down"];
/** The place of a block that has filled a pit. */
const SUNK = 0;
const MOST_THINGS = 30;
/** @type {Record<string, ThingKind | undefined>} */
const THING_MARKS = { "+": "item", k: "key", D: "door", "~": "pit" };
/** @type {Record<string, Level["tiles"][number] | undefined>} */
const TILE_MARKS = { "#": "wall", " ": "wall", o: "switch", "*": "switch", G: "gate", E: "exit" };

/** @param {LevelData} data @returns {Level} */
function parseLevel({ name, rows }) {
  const [width, height] = [Math.max(...rows.map((row) => row.length)), rows.length];
  const marks = [...rows.map((row) => row.padEnd(width)).join("")];
  const cellsOf = (/** @type {string} */ wanted) =>
    marks.flatMap((mark, cell) => (wanted.includes(mark) ? [cell] : []));
  const isRim = (/** @type {number} */ cell) => cell < width || cell >= marks.length - width || (cell + 1) % width < 2;
  const things = cellsOf(Object.keys(THING_MARKS).join("")).map((cell, index) => ({
    kind: /** @type {ThingKind} */ (THING_MARKS[marks[cell]]),
    cell,
    bit: 1 << index,
  }));
  const [starts, exits] = [cellsOf("P"), cellsOf("E")];
  if (starts.length !== 1 || exits.length !== 1) throw new Error(`${name} needs one P and one E`);
  if (things.length > MOST_THINGS) throw new Error(`${name} has over ${MOST_THINGS} items, keys, doors and pits`);
  if (marks.some((mark, cell) => isRim(cell) && TILE_MARKS[mark] !== "wall"))
    throw new Error(`${name} needs a wall all round`);
  /** @type {Level["thingAt"]} */
  const thingAt = marks.map(() => undefined);
  for (const thing of things) thingAt[thing.cell] = thing;
  return {
    width,
    height,
    tiles: marks.map((mark) => TILE_MARKS[mark] ?? "floor"),
    thingAt,
    things,
    switches: cellsOf("o*"),
    gates: cellsOf("G"),
    exit: exits[0],
    items: things.reduce((bits, thing) => (thing.kind === "item" ? bits | thing.bit : bits), 0),
    steps: { left: -1, right: 1, up: -width, down: width },
    start: { at: starts[0], blocks: cellsOf("B*"), used: 0, keys: 0 },
  };
}

/** @param {Level} level @param {Board} board */
function areSwitchesPressed(level, board) {
  return level.switches.every((cell) => board.blocks.includes(cell));
}

/** @param {Level} level @param {Board} board */
function isExitOpen(level, board) {
  return (board.used & level.items) === level.items && (level.gates.length > 0 || areSwitchesPressed(level, board));
}

/** @param {Level} level @param {Board} board */
function isSolved(level, board) {
  return board.at === level.exit && isExitOpen(level, board);
}

/** What is still on a cell. @param {Level} level @param {Board} board @param {number} cell */
function thingOn(level, board, cell) {
  const thing = level.thingAt[cell];
  return thing && (board.used & thing.bit) === 0 ? thing : undefined;
}

/**
 * The board after a move, or null if the way is blocked.
 * @param {Level} level
 * @param {Board} board
 * @param {number} step One of `level.steps`.
 * @returns {Board | null}
 */
function moved(level, board, step) {
  const at = board.at + step;
  const tile = level.tiles[at];
  if (tile === "wall" || (tile === "gate" && !areSwitchesPressed(level, board))) return null;
  const { blocks, used, keys } = board;
  const pushed = blocks.indexOf(at);
  if (pushed >= 0) return afterPush(level, board, pushed, step);
  const thing = thingOn(level, board, at);
  if (!thing) return { at, blocks, used, keys };
  if (thing.kind === "pit" || (thing.kind === "door" && keys === 0)) return null;
  return {
    at,
    blocks,
    used: used | thing.bit,
    keys: keys + (thing.kind === "key" ? 1 : thing.kind === "door" ? -1 : 0),
  };
}

/**
 * A block goes only onto bare floor, a switch or a pit. It does not fit through a doorway.
 * @param {Level} level
 * @param {Board} board
 * @param {number} pushed
 * @param {number} step
 * @returns {Board | null}
 */
function afterPush(level, board, pushed, step) {
  const at = board.at + step;
  const beyond = at + step;
  const [tile, thing] = [level.tiles[beyond], thingOn(level, board, beyond)];
  if ((tile !== "floor" && tile !== "switch") || level.thingAt[beyond]?.kind === "door") return null;
  if (board.blocks.includes(beyond) || (thing && thing.kind !== "pit")) return null;
  const blocks = board.blocks.slice();
  blocks[pushed] = thing ? SUNK : beyond;
  return { at, blocks, used: board.used | (thing?.bit ?? 0), keys: board.keys };
}
