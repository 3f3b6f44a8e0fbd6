// Draws the simulation, which it never changes.

const FADE_TICKS = 14;
const BUMP_TICKS = 8;

/** @type {Partial<Record<Effect, [keyof typeof SPRAYS, string]>>} */
const BURSTS = {
  push: ["dust", `${PAPER}90`],
  switch: ["ring", GLOW],
  open: ["sparks", GLOW],
  item: ["sparks", "#ffb8d8"],
  key: ["sparks", GOLD],
  door: ["rubble", "#d89858"],
  pit: ["rubble", "#b0a8c0"],
  restart: ["ring", PAPER],
  level: ["confetti", GOLD],
  win: ["confetti", GLOW],
};

/** Puts a level in the middle of the screen, below the bar. One that is too big is drawn smaller. */
class Camera {
  /** @param {Level} level */
  constructor({ width, height }) {
    this.scale = Math.min(1, SCREEN_W / (width * TILE_PX), (SCREEN_H - BAR_HEIGHT) / (height * TILE_PX));
    this.left = Math.round((SCREEN_W / this.scale - width * TILE_PX) / 4) * 2;
    this.top = Math.round(((SCREEN_H + BAR_HEIGHT - 8) / this.scale - height * TILE_PX) / 4) * 2;
    this.bottom = this.top + height * TILE_PX;
  }

  /** @param {number} x */
  screenX(x) {
    return this.left + x * TILE_PX;
  }

  /** @param {number} y */
  screenY(y) {
    return this.bottom - y * TILE_PX;
  }
}

class View {
  clock = 0;
  endingAge = 0;
  /** When the level was entered, and when the player last walked into something. */
  enteredAt = -FADE_TICKS;
  bumpedAt = -BUMP_TICKS;
  shownLevel = 0;
  particles = new Particles();

  /** @param {Pen} pen @param {GameData} game @param {Simulation} sim @param {Input} input */
  constructor(pen, game, sim, input) {
    this.pen = pen;
    this.sim = sim;
    this.theme = THEMES[game.style.theme];
    this.sprites = spritesFor(game.style);
    this.hud = new Hud(game, sim, input, this.sprites);
    this.outside = paintOutside(this.theme);
    this.roomOf = lazily((/** @type {Level} */ level) => ({
      ...paintRoom(level, this.theme),
      camera: new Camera(level),
    }));
    pen.imageSmoothingEnabled = false;
  }

  step() {
    const { level, status } = this.sim.state;
    this.clock++;
    this.endingAge = status === "won" ? this.endingAge + 1 : 0;
    if (level !== this.shownLevel) [this.shownLevel, this.enteredAt, this.particles.bursts] = [level, this.clock, []];
  }

  /** @type {Listener} */
  show(effect, cell) {
    if (effect === "bump") this.bumpedAt = this.clock;
    const burst = BURSTS[effect];
    const { x, y } = placeOf(this.sim.levels[this.sim.state.level], cell);
    if (burst) this.particles.add(SPRAYS[burst[0]], burst[1], x, y + (effect === "push" ? 0.1 : 0.5), this.clock);
  }

  /** @param {{ isPaused: boolean, isMuted: boolean }} options */
  draw({ isPaused, isMuted }) {
    const { pen, hud, clock } = this;
    const { state, levels } = this.sim;
    const level = levels[state.level];
    const { picture, lamps, camera } = this.roomOf(level);
    /** @type {(sprite: Picture, place: { x: number, y: number }, lift?: number) => void} Stands it on a tile's lower edge. */
    const put = (sprite, { x, y }, lift = 0) => drawStanding(pen, sprite, camera.screenX(x), camera.screenY(y) - lift);

    pen.drawImage(this.outside, 0, 0);
    pen.setTransform(camera.scale, 0, 0, camera.scale, 0, 0);
    pen.drawImage(picture, camera.left, camera.top);
    for (const cell of lamps) {
      put(haloOf(this.theme.light), placeOf(level, cell), -18);
      put(this.sprites.lamp((Math.floor(clock / 12) + cell) % LAMP_FRAMES.length), placeOf(level, cell), 2);
    }
    this.drawFixtures(level, put);
    this.drawMovers(level, put);
    this.particles.draw(pen, camera, clock);
    pen.resetTransform();

    const isLeaving = state.cheer > 0 && state.level + 1 < levels.length;
    const dark = Math.max(1 - (clock - this.enteredAt) / FADE_TICKS, isLeaving ? 1 - state.cheer / FADE_TICKS : 0);
    if (dark > 0) {
      pen.fillStyle = `${INK}${Math.round(dark * 200)
        .toString(16)
        .padStart(2, "0")}`;
      pen.fillRect(0, 0, SCREEN_W, SCREEN_H);
    }
    hud.drawBar(pen);
    if (state.status === "won") hud.drawEnding(pen, this.endingAge);
    else if (isPaused) hud.drawPause(pen, isMuted);
    else if (state.cheer > 0) hud.drawCheer(pen);
    else hud.drawHints(pen, camera.bottom * camera.scale < SCREEN_H - 18);
  }

  /** @param {Level} level @param {(sprite: Picture, place: { x: number, y: number }, lift?: number) => void} put */
  drawFixtures(level, put) {
    const { sprites, clock } = this;
    const { board, from, busy } = this.sim.state;
    // What a move uses up stays until the move is half made.
    const shown = busy > TURN_TICKS / 2 ? from : board;
    const isOpen = isExitOpen(level, shown);
    put(sprites.exit(isOpen), placeOf(level, level.exit));
    if (isOpen) put(haloOf(GOLD), placeOf(level, level.exit), -12);
    for (const cell of level.switches) put(sprites.switch, placeOf(level, cell), 4);
    for (const cell of level.gates) put(sprites.gate(areSwitchesPressed(level, shown)), placeOf(level, cell));
    for (const { kind, cell, bit } of level.things) {
      const place = placeOf(level, cell);
      if (kind === "pit") put(sprites.pit(((busy > 0 ? from : board).used & bit) !== 0), place);
      else if (shown.used & bit) continue;
      else if (kind === "door") put(sprites.door, place);
      else {
        put(sprites.shadow, place, 2);
        put(sprites[kind], place, 9 + Math.round(Math.sin(clock / 14 + cell)) * 2);
      }
    }
  }

  /** @param {Level} level @param {(sprite: Picture, place: { x: number, y: number }, lift?: number) => void} put */
  drawMovers(level, put) {
    const { sprites, clock } = this;
    const { board, from, busy, facing, moves, cheer } = this.sim.state;
    const step = level.steps[facing];
    /** @type {{ sprite: Picture, place: { x: number, y: number }, lift: number }[]} */
    const movers = board.blocks.flatMap((cell, block) => {
      const start = from.blocks[block];
      const isSinking = cell === SUNK && start !== SUNK && busy > 0;
      if (cell === SUNK && !isSinking) return [];
      const place = placeOf(level, start === SUNK ? cell : start, isSinking ? start + step : cell, busy);
      const isHome = busy < 3 && level.tiles[cell] === "switch";
      if (isHome) put(haloOf(GLOW), place, -12);
      return [{ sprite: sprites.block(isHome), place, lift: 1 }];
    });

    const place = placeOf(level, from.at, board.at, busy);
    const lean = clock - this.bumpedAt < BUMP_TICKS / 2 ? 0.12 : 0;
    place.x += Math.abs(step) === 1 ? step * lean : 0;
    place.y -= Math.abs(step) === 1 ? 0 : Math.sign(step) * lean;
    const hop = cheer > 0 ? Math.abs(Math.sin(cheer / 5)) * 12 : Math.sin((busy / TURN_TICKS) * Math.PI) * 4;
    const sprite = sprites.hero(cheer > 0 ? "down" : facing)[busy > 0 ? 1 + (moves % 2) : 0];
    put(sprites.shadow, place, 1);
    movers.push({ sprite, place, lift: 3 + Math.round(hop) });
    for (const mover of movers.sort((a, b) => b.place.y - a.place.y)) put(mover.sprite, mover.place, mover.lift);
  }
}
