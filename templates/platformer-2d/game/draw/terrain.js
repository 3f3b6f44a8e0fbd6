// The ground, tiled by its neighbours and painted in chunks as they come into view.

const CHUNK_TILES = 8;
const CHUNK_PX = CHUNK_TILES * TILE_PX;
/** A few screens' worth, so that an endless level uses bounded memory. */
const CHUNKS_KEPT = 96;

/**
 * Patterns inside one tile at (x, y). `roll` gives the tile's own fixed numbers.
 * @type {Record<Theme["texture"], (brush: Brush, x: number, y: number, light: string, dark: string, roll: (below:
 * number) => number) => void>}
 */
const TEXTURES = {
  earth(brush, x, y, light, dark, roll) {
    const [left, top] = [x + 1 + roll(7), y + 1 + roll(8)];
    brush.use(dark).box(x + roll(10), y + roll(11), 2, 1).box(x + roll(11), y + roll(11), 1, 1);
    brush.box(left, top + 1, 3, 2);
    if (roll(3) > 0) brush.use(light).box(left, top, 3, 2);
  },
  rock(brush, x, y, light, dark, roll) {
    const [seam, ledge] = [3 + roll(6), 4 + roll(3)];
    brush.use(dark).box(x + 1, y + 11, 10, 1).box(x + seam, y + ledge, 1, 11 - ledge).box(x, y + ledge, seam, 1);
    brush.box(x + 11, y, 1, 4 + roll(7));
    brush.use(light).box(x + 1 + roll(3), y + 1, 4, 1).box(x + seam + 1, y + ledge + 1, 2, 1);
  },
  strata(brush, x, y, light, dark, roll) {
    const step = 2 + roll(8);
    brush.use(dark).box(x, y + 8, step, 2).box(x + step, y + 9, 12 - step, 2);
    brush.use(light).box(x + roll(6), y + 3 + roll(2), 3 + roll(4), 1);
  },
  brick(brush, x, y, light, dark, roll) {
    brush.use(dark).box(x, y + 5, 12, 1).box(x, y + 11, 12, 1).box(x + 11, y, 1, 5).box(x + 5, y + 6, 1, 5);
    brush.use(light).box(x, y, 3 + roll(7), roll(7) ? 1 : 5).box(x + 6, y + 6, 2 + roll(4), 1);
  },
  plate(brush, x, y, light, dark, roll) {
    brush.use(dark).box(x, y + 11, 12, 1).box(x + 11, y, 1, 12);
    if (roll(5) === 0) brush.box(x + 3, y + 4, 5, 1).box(x + 3, y + 6, 5, 1);
    brush.use(light).box(x, y, 11, 1).box(x + 1, y + 2, 1, 1).box(x + 9, y + 2, 1, 1).box(x + 1, y + 9, 1, 1);
    brush.box(x + 9, y + 9, 1, 1);
  },
};

class Terrain {
  /** @param {Level} level @param {Palette} palette */
  constructor(level, palette) {
    this.level = level;
    this.palette = palette;
    /** Ground darkens with its distance from the air. */
    this.shades = [0, 0.22, 0.42].map((depth) => {
      const [fill, light, dark] = [palette.soil, palette.soilLight, palette.soilDark].map((color) =>
        blend(blend(color, palette.soil, depth), INK, depth),
      );
      return { fill, light, dark };
    });
    /** @type {Map<number, Picture | null>} */
    this.chunks = new Map();
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const [firstColumn, lastRow] = [Math.floor(-camera.left / CHUNK_PX), Math.floor(camera.floor / CHUNK_PX)];
    for (let row = lastRow; camera.floor - (row + 1) * CHUNK_PX < SCREEN_H; row--) {
      for (let column = firstColumn; camera.left + column * CHUNK_PX < SCREEN_W; column++) {
        const picture = this.chunk(column, row);
        if (picture) pen.drawImage(picture, camera.left + column * CHUNK_PX, camera.floor - (row + 1) * CHUNK_PX);
      }
    }
  }

  /** @param {number} column @param {number} row */
  chunk(column, row) {
    const key = column * 2 ** 20 + row;
    let picture = this.chunks.get(key);
    if (picture !== undefined) return picture;
    if (this.chunks.size >= CHUNKS_KEPT) this.chunks.delete(/** @type {number} */ (this.chunks.keys().next().value));
    picture = this.paintChunk(column * CHUNK_TILES, row * CHUNK_TILES);
    this.chunks.set(key, picture);
    return picture;
  }

  /**
   * The ground runs on past the level's sides and bottom, so that no edge shows there.
   * @param {number} x
   * @param {number} y
   */
  solid(x, y) {
    const { level } = this;
    return isSolid(level, within(x, 0, level.lap.x > 0 ? Infinity : level.width - 1), Math.max(0, y));
  }

  /** @param {number} fromX @param {number} fromY */
  paintChunk(fromX, fromY) {
    /** @type {Brush | undefined} */
    let brush;
    for (let row = 0; row < CHUNK_TILES; row++) {
      for (let column = 0; column < CHUNK_TILES; column++) {
        const [x, y] = [fromX + column, fromY + row];
        const isGround = this.solid(x, y);
        if (!isGround && !this.solid(x, y - 1)) continue;
        brush ??= new Brush(CHUNK_TILES * TILE_ART, CHUNK_TILES * TILE_ART);
        const [left, top] = [column * TILE_ART, (CHUNK_TILES - 1 - row) * TILE_ART];
        if (isGround) this.paintGround(brush, left, top, x, y);
        else this.paintPlant(brush, left, top, x, y);
      }
    }
    return brush?.picture ?? null;
  }

  /**
   * How many rings of ground, up to two, lie around a tile.
   * @param {number} x
   * @param {number} y
   */
  depthAt(x, y) {
    for (let reach = 1; reach <= 2; reach++) {
      for (let side = -1; side <= 1; side++) {
        if (!this.solid(x + side, y + reach) || !this.solid(x + side, y - reach) || !this.solid(x + side * reach, y)) {
          return reach - 1;
        }
      }
    }
    return 2;
  }

  /** @param {Brush} brush @param {number} left @param {number} top @param {number} x @param {number} y */
  paintGround(brush, left, top, x, y) {
    const { palette } = this;
    let rolls = 0;
    const roll = (/** @type {number} */ below) => Math.floor(scatter(x * 31 + rolls++, y) * below);
    const depth = this.depthAt(x, y);
    const shade = this.shades[depth];
    const { texture } = palette.theme;
    const isBuilt = texture === "brick" || texture === "plate";
    brush.use(shade.fill).box(left, top, 12, 12);
    if (depth > 0 && !isBuilt && this.depthAt(x, y + 1) < depth) {
      brush.use(this.shades[depth - 1].fill);
      for (let step = 0; step < 12; step += 4) brush.box(left + step, top, 4, 1 + roll(4));
    }
    TEXTURES[texture](brush, left, top, shade.light, shade.dark, roll);
    if (depth > 0) return;

    const [west, east, north, south] = [
      !this.solid(x - 1, y),
      !this.solid(x + 1, y),
      !this.solid(x, y + 1),
      !this.solid(x, y - 1),
    ];
    if (west) brush.use(palette.soilLight).box(left + 1, top, 1, 12);
    if (east) brush.use(palette.soilDark).box(left + 9, top, 2, 12);
    if (south) brush.use(palette.soilDark).box(left, top + 9, 12, 2);
    if (north) {
      for (let step = 0; step < 12; step += isBuilt ? 12 : 3) {
        const [w, h] = isBuilt ? [12, 4] : [3, 3 + roll(3)];
        brush.use(palette.capDark).box(left + step, top + h, w, 1);
        brush.use(palette.cap).box(left + step, top, w, h);
      }
      brush.use(palette.capLight).box(left, top, 12, 1);
      if (isBuilt) brush.use(palette.capDark).box(left + 11, top + 1, 1, 3);
    }
    brush.use(palette.edge);
    if (west) brush.box(left, top, 1, 12);
    if (east) brush.box(left + 11, top, 1, 12);
    if (south) brush.box(left, top + 11, 12, 1);
  }

  /**
   * The air over a surface: its outline, and sometimes something that grows there.
   * @param {Brush} brush
   * @param {number} left
   * @param {number} top
   * @param {number} x
   * @param {number} y
   */
  paintPlant(brush, left, top, x, y) {
    const { palette, level } = this;
    const [west, east] = [this.solid(x - 1, y - 1) ? 0 : 1, this.solid(x + 1, y - 1) ? 0 : 1];
    brush.use(palette.edge).box(left + west, top + 11, 12 - west - east, 1);
    if (scatter(x, y + 500) > 0.4) return;
    const [homeX, homeY] = [x % level.width, y % level.height];
    if (
      thingsNear(level, homeX, homeY).some(
        (thing) => thing.y === homeY && homeX >= thing.x && homeX < thing.x + thing.w,
      )
    ) {
      return;
    }

    const { plants } = palette.theme;
    const rows = DECORATIONS[plants[Math.floor(scatter(x, y + 700) * plants.length)]].split(" ");
    // Plants are dimmed and have no outline, which sets them apart from all that can be touched.
    const dimmed = (/** @type {string} */ color) => blend(color, palette.land, 0.28);
    const colors = {
      g: dimmed(palette.cap),
      d: dimmed(palette.capDark),
      s: blend(palette.soilLight, PAPER, 0.15),
      a: dimmed(palette.accent),
      w: dimmed(PAPER),
    };
    brush.stamp(rows, colors, left + Math.floor(scatter(x, y + 900) * (13 - rows[0].length)), top + 11 - rows.length);
  }
}
