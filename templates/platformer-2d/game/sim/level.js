// Turns a level's rows into ground and things, and says where things are.
//
//   #  ground           =  one-way platform    %  crumbling platform    M  moving platform
//   P  start            G  goal                C  checkpoint            o  item
//   ^  spikes           S  spring              k  key                   D  door
//   e  patroller        f  flyer               E, F  the same, armoured against stomps
//   -  the track of a mover to either side     |  the track above and below its left end
//
// Any other character is air.

/** Every mover swings there and back in this many ticks, so the whole level repeats. */
const SWING_TICKS = 240;
/** The side, in tiles, of the squares that things are filed under. */
const SQUARE = 4;

/** @type {Record<string, ThingKind | undefined>} */
const THING_KINDS = {
  "=": "one_way_platform",
  "%": "crumbling_platform",
  M: "moving_platform",
  G: "goal",
  C: "checkpoint",
  o: "item",
  "^": "spike",
  S: "spring",
  k: "key",
  D: "door",
  e: "patroller",
  E: "patroller",
  f: "flyer",
  F: "flyer",
};

/** How far along its track a mover is at each tick, from 0 to 1, slowing at the ends. */
const SWING = Float64Array.from({ length: SWING_TICKS }, (_, tick) => {
  const t = 1 - Math.abs((2 * tick) / SWING_TICKS - 1);
  return t * t * (3 - 2 * t);
});

/**
 * @param {LevelData} data
 * @param {number} number From 1.
 * @returns {Level}
 */
function parseLevel(data, number) {
  const height = data.rows.length;
  const width = data.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const { vertical = false, endless = false } = data;
  /** @type {(x: number, y: number) => string} */
  const at = (x, y) => data.rows[height - 1 - y]?.[x] ?? " ";
  const tiles = new Uint8Array(width * height);
  /** @type {Thing[]} */
  const things = [];
  /** @type {Record<string, number>} */
  const counts = {};
  let start;
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const mark = at(x, y);
      if (mark === "#") tiles[y * width + x] = 1;
      if (mark === "P") start = { x: x + 0.5, y };
      const kind = THING_KINDS[mark];
      const shape = kind && thingShape(at, x, y);
      if (!kind || !shape) continue;
      counts[kind] = (counts[kind] ?? 0) + 1;
      const id = `${kind}-${number}-${counts[kind]}`;
      things.push({ id, kind, index: things.length, armoured: "EF".includes(mark), ...shape });
    }
  }
  if (!start) throw new Error(`level ${number} has no start (P)`);
  const lap = { x: endless && !vertical ? width : 0, y: endless && vertical ? height : 0 };
  const squares = fileBySquare(things, width, height);
  const chaser = data.chaser ?? null;
  return { name: data.name, width, height, vertical, endless, lap, chaser, start, tiles, things, squares };
}

/**
 * The box and track of the thing that begins at this tile, or null if the tile continues one.
 * @param {(x: number, y: number) => string} at
 * @param {number} x
 * @param {number} y
 */
function thingShape(at, x, y) {
  const mark = at(x, y);
  /** @type {(wanted: string, fromX: number, fromY: number, stepX: number, stepY: number) => number} */
  const run = (wanted, fromX, fromY, stepX, stepY) => {
    let length = 0;
    while (at(fromX + length * stepX, fromY + length * stepY) === wanted) length++;
    return length;
  };
  const isWide = "=%M^".includes(mark);
  const isTall = mark === "D";
  if ((isWide && at(x - 1, y) === mark) || (isTall && at(x, y - 1) === mark)) return null;
  const w = isWide ? run(mark, x, y, 1, 0) : 1;
  const h = isTall ? run(mark, x, y, 0, 1) : 1;
  if (!"MeEfF".includes(mark)) return { x, y, w, h, dx: 0, dy: 0, phase: 0 };

  const left = run("-", x - 1, y, -1, 0);
  const below = run("|", x, y - 1, 0, -1);
  const dx = left + run("-", x + w, y, 1, 0);
  const dy = below + run("|", x, y + 1, 0, 1);
  const phase = Math.round((((left + below) / (dx + dy || 1)) * SWING_TICKS) / 2);
  return { x: x - left, y: y - below, w, h, dx, dy, phase };
}

/**
 * @param {Thing[]} things
 * @param {number} width
 * @param {number} height
 */
function fileBySquare(things, width, height) {
  const margin = 2;
  const columns = Math.ceil(width / SQUARE);
  const rows = Math.ceil(height / SQUARE);
  /** @type {Thing[][]} */
  const squares = Array.from({ length: columns * rows }, () => []);
  /** @type {(place: number, count: number) => number} */
  const square = (place, count) => Math.max(0, Math.min(count - 1, Math.floor(place / SQUARE)));
  for (const thing of things) {
    const right = square(thing.x + thing.dx + thing.w + margin, columns);
    const top = square(thing.y + thing.dy + thing.h + margin, rows);
    for (let row = square(thing.y - margin, rows); row <= top; row++) {
      for (let column = square(thing.x - margin, columns); column <= right; column++) {
        squares[row * columns + column].push(thing);
      }
    }
  }
  return squares;
}

/**
 * Whether a tile is ground. An endless level repeats; beyond any other edge is air.
 * @param {Level} level
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function isSolid(level, x, y) {
  if (x < 0 || y < 0) return false;
  if (x >= level.width) return level.lap.x > 0 && isSolid(level, x % level.width, y);
  if (y >= level.height) return level.lap.y > 0 && isSolid(level, x, y % level.height);
  return level.tiles[y * level.width + x] === 1;
}

/**
 * The things that can touch a player whose feet are at this place of the level.
 * @param {Level} level
 * @param {number} x
 * @param {number} y
 */
function thingsNear(level, x, y) {
  const column = (Math.max(0, Math.min(level.width - 1, x)) / SQUARE) | 0;
  const row = (Math.max(0, Math.min(level.height - 1, y)) / SQUARE) | 0;
  return level.squares[row * Math.ceil(level.width / SQUARE) + column];
}

/** @type {(thing: Thing, tick: number) => number} */
const trackShare = (thing, tick) => SWING[(tick + thing.phase) % SWING_TICKS];

/** @type {(thing: Thing, tick: number) => number} The left edge. */
const thingX = (thing, tick) => (thing.dx === 0 ? thing.x : thing.x + thing.dx * trackShare(thing, tick));

/** @type {(thing: Thing, tick: number) => number} The bottom edge. */
const thingY = (thing, tick) => (thing.dy === 0 ? thing.y : thing.y + thing.dy * trackShare(thing, tick));

/** @type {(thing: Thing, tick: number) => number} 1 while a mover goes right or up, -1 on its way back. */
const thingHeading = (thing, tick) => ((tick + thing.phase) % SWING_TICKS < SWING_TICKS / 2 ? 1 : -1);
