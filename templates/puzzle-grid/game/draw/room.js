// Paints what never moves in a level, once: the surroundings, the floor and the walls.

/** Art pixels in a tile, and in the face of a wall. */
const TILE_ART = 16;
const WALL_FACE = 8;
const TILE_PX = TILE_ART * PIXEL;

/**
 * @typedef {object} Theme
 * @property {string} outside
 * @property {string} floor
 * @property {string} top
 * @property {string} face
 * @property {string} light
 * @property {string} speck What grows or lies on the floor.
 * @property {"slabs" | "planks" | "grass" | "plates"} ground
 * @property {"bricks" | "leaves" | "panels"} walls
 */

/** @type {Record<string, Theme>} */
const THEMES = {
  dungeon: {
    outside: "#171225",
    floor: "#4c4668",
    top: "#9a93b8",
    face: "#5f5786",
    light: "#ffb347",
    speck: "#5f9a62",
    ground: "slabs",
    walls: "bricks",
  },
  warehouse: {
    outside: "#1f1a24",
    floor: "#7d6a62",
    top: "#d9a583",
    face: "#a8503c",
    light: "#ffe9a0",
    speck: "#c9b070",
    ground: "planks",
    walls: "bricks",
  },
  garden: {
    outside: "#16302b",
    floor: "#8fbf5e",
    top: "#3f8f4c",
    face: "#24603f",
    light: "#fff2a0",
    speck: "#fff0f4",
    ground: "grass",
    walls: "leaves",
  },
  ice: {
    outside: "#131f3d",
    floor: "#6f9fd0",
    top: "#eef8ff",
    face: "#8cc4ec",
    light: "#b8fff4",
    speck: "#e6f6ff",
    ground: "slabs",
    walls: "bricks",
  },
  tomb: {
    outside: "#27171c",
    floor: "#9c7348",
    top: "#f0d08c",
    face: "#c08c4c",
    light: "#ff9a3c",
    speck: "#45b8a8",
    ground: "slabs",
    walls: "bricks",
  },
  station: {
    outside: "#0c1024",
    floor: "#38466a",
    top: "#b8c6e0",
    face: "#62749e",
    light: "#5cf5ff",
    speck: "#5cc8e0",
    ground: "plates",
    walls: "panels",
  },
};

const lighter = (/** @type {string} */ color, share = 0.15) => blend(color, "#ffffff", share);
const darker = (/** @type {string} */ color, share = 0.2) => blend(color, INK, share);

/** @param {Theme} theme */
function paintOutside({ outside, face, light }) {
  const [w, h] = [SCREEN_W / PIXEL, SCREEN_H / PIXEL];
  const brush = new Brush(w, h).use(outside).box(0, 0, w, h);
  for (const radius of [190, 165, 140, 115]) brush.use(`${face}0c`).oval(w / 2, h / 2 + 6, radius, radius * 0.58);
  for (let n = 0; n < 90; n++) {
    const [x, y] = [Math.floor(scatter(n, 1) * 40) * 8, Math.floor(scatter(n, 2) * 45) * 4];
    if (n % 3 === 0) brush.use(`${light}40`).box(x + 3, y, 1, 1);
    else
      brush
        .use(`${face}1c`)
        .box(x, y, 7, 3)
        .box(x + 4, y + 4, 7, n % 2 ? 3 : 0);
  }
  return brush.picture;
}

/** Also gives the cells of the walls that carry a lamp. @param {Level} level @param {Theme} theme */
function paintRoom({ width, height, tiles }, theme) {
  const brush = new Brush(width * TILE_ART + 3, height * TILE_ART + 4);
  /** @type {(x: number, y: number) => boolean} */
  const isOpen = (x, y) => x >= 0 && x < width && (tiles[y * width + x] ?? "wall") !== "wall";
  /** @type {(x: number, y: number) => boolean} Only a wall that touches a room is drawn. */
  const isWall = (x, y) => !isOpen(x, y) && [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isOpen(x + dx, y + dy)));
  const cells = tiles.map((_, cell) => ({ cell, x: cell % width, y: Math.floor(cell / width) }));
  const walls = cells.filter(({ x, y }) => isWall(x, y));

  for (const { cell, x, y } of cells)
    if (isOpen(x, y)) paintFloor(brush, theme, x * TILE_ART, y * TILE_ART, cell, (x + y) % 2);
  brush.use(`${INK}48`);
  for (const { x, y } of walls) {
    if (!isWall(x + 1, y)) brush.box((x + 1) * TILE_ART, y * TILE_ART, 2, TILE_ART);
    if (!isWall(x, y + 1)) brush.box(x * TILE_ART, (y + 1) * TILE_ART, TILE_ART, 3);
  }
  for (const { cell, x, y } of walls) {
    const joins = { left: isWall(x - 1, y), right: isWall(x + 1, y), up: isWall(x, y - 1), down: isWall(x, y + 1) };
    paintWall(brush, theme, x * TILE_ART, y * TILE_ART, cell, joins);
  }
  const lamps = walls.filter(
    ({ x, y }) => tiles[(y + 1) * width + x] === "floor" && isWall(x - 1, y) && isWall(x + 1, y) && (x + y) % 3 === 0,
  );
  return { picture: brush.picture, lamps: lamps.map(({ cell }) => cell) };
}

/** @param {Brush} brush @param {Theme} theme @param {number} x @param {number} y @param {number} cell @param {number} check */
function paintFloor(brush, { floor, ground, speck }, x, y, cell, check) {
  const base = check ? floor : darker(floor, 0.09);
  const [seam, shine] = [darker(base, ground === "grass" ? 0.16 : 0.3), lighter(base, 0.1)];
  const spot = (/** @type {number} */ n) => [
    x + 2 + Math.floor(scatter(cell, n) * 11),
    y + 2 + Math.floor(scatter(n, cell) * 11),
  ];
  brush.use(base).box(x, y, TILE_ART, TILE_ART);
  if (ground === "planks") {
    for (let row = 0; row < 4; row++)
      brush
        .use(darker(base, 0.16))
        .box(x, y + row * 4 + 3, 16, 1)
        .box(spot(row)[0], y + row * 4, 1, 3);
  }
  if (ground !== "grass")
    brush
      .use(shine)
      .box(x, y, 15, 1)
      .box(x, y, 1, 15)
      .use(seam)
      .box(x, y + 15, 16, 1)
      .box(x + 15, y, 1, 16);
  if (ground === "plates")
    for (const [dx, dy] of [
      [2, 2],
      [12, 2],
      [2, 12],
      [12, 12],
    ])
      brush.use(seam).box(x + dx, y + dy, 1, 1);
  for (let n = 0; n < 3; n++) {
    const [left, top] = spot(n + 4);
    if (ground === "grass")
      brush
        .use(seam)
        .box(left, top, 1, 2)
        .box(left + 2, top - 1, 1, 3);
    else if (ground === "slabs")
      brush
        .use(n === 0 ? shine : darker(base, 0.14))
        .box(left, top, 2, 1)
        .box(left + 1, top + 1, n, 1);
  }
  if (scatter(cell, 9) < 0.3)
    brush
      .use(blend(base, speck, 0.7))
      .box(spot(9)[0], spot(9)[1], 1, 1)
      .box(spot(10)[0], spot(10)[1], 1, 1);
}

/**
 * @param {Brush} brush
 * @param {Theme} theme
 * @param {number} x
 * @param {number} y
 * @param {number} cell
 * @param {Record<Direction, boolean>} joins Whether the wall goes on that way.
 */
function paintWall(brush, { top, face, walls }, x, y, cell, joins) {
  const lid = joins.down ? TILE_ART : TILE_ART - WALL_FACE;
  brush
    .use(top)
    .box(x, y, TILE_ART, lid)
    .use(face)
    .box(x, y + lid, TILE_ART, TILE_ART - lid);
  if (walls === "leaves") {
    for (let n = 0; n < 14; n++) {
      const [dx, dy] = [1 + Math.floor(scatter(cell, n) * 12), 1 + Math.floor(scatter(n, cell) * 13)];
      const base = dy < lid ? top : face;
      brush
        .use(n % 2 ? lighter(base, 0.16) : darker(base))
        .box(x + dx, y + dy, 3, 1)
        .box(x + dx + 1, y + dy - 1, 1, 1);
    }
  } else {
    brush.use(darker(top, 0.16));
    for (let row = 0; row < lid; row += 8)
      brush.box(x, y + row + 7, 16, 1).box(x + (walls === "panels" || row ? 15 : 7), y + row, 1, 7);
    brush.use(lighter(top, 0.25)).box(x + 2 + Math.floor(scatter(cell, 3) * 9), y + 2, 3, 1);
    if (!joins.down && walls === "panels")
      brush
        .use(darker(face, 0.4))
        .box(x + 15, y + lid, 1, 8)
        .box(x + 3, y + lid + 2, 9, 1)
        .box(x + 3, y + lid + 4, 9, 1);
    else if (!joins.down)
      brush
        .use(darker(face, 0.35))
        .box(x, y + lid + 3, 16, 1)
        .box(x + 3, y + lid, 1, 3)
        .box(x + 11, y + lid, 1, 3)
        .box(x + 7, y + lid + 4, 1, 4)
        .box(x + 15, y + lid + 4, 1, 4);
  }
  brush.use(darker(face, 0.65));
  if (!joins.left) brush.box(x, y, 1, TILE_ART);
  if (!joins.right) brush.box(x + 15, y, 1, TILE_ART);
  if (!joins.up) brush.box(x, y, TILE_ART, 1);
  if (!joins.down)
    brush
      .box(x, y + 15, TILE_ART, 1)
      .use(lighter(top, 0.3))
      .box(x + 1, y + lid - 1, 14, 1);
}
