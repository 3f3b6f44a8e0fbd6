// Puts the picture together. It reads the simulation and never changes it.

const SHUTTER_TICKS = 22;
const FLASH_TICKS = 12;
const DUST = "#fff8ecb0";
const CONFETTI = [GOLD, "#ff6890", "#54ecf5", "#8adc48"];

class View {
  /** Ticks shown. Unlike the simulation's, it runs on after the game ends. */
  clock = 0;
  /** The clock when these last happened. */
  enteredAt = 0;
  diedAt = -Infinity;
  playedAt = 0;
  /** The speed of the last tick's fall, which sizes a landing. */
  fall = 0;
  particles = new Particles();

  /** @param {Pen} pen @param {GameData} game @param {Simulation} sim @param {Input} input */
  constructor(pen, game, sim, input) {
    pen.imageSmoothingEnabled = false;
    this.pen = pen;
    this.sim = sim;
    this.style = game.style;
    this.palette = paletteOf(game.style.theme, game.style.time);
    const salt = Array.from(game.title).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
    this.backdrop = new Backdrop(this.palette, salt);
    this.hero = new Hero(game.style.hero);
    this.hud = new Hud(game, sim, input);
    this.scene = this.sceneOfLevel();
  }

  sceneOfLevel() {
    const { level, state } = this.sim;
    return {
      level,
      camera: new Camera(level, state),
      terrain: new Terrain(level, this.palette),
      props: new Props(level, this.palette, this.style),
    };
  }

  /** Cuts to the player, after a new level or a restart. */
  cut() {
    this.scene = this.sceneOfLevel();
    this.particles = new Particles();
    this.enteredAt = this.clock;
  }

  /** Ticks since the game ended. */
  get endingAge() {
    return this.clock - this.playedAt;
  }

  /** Call once after each tick of the simulation. */
  step() {
    const { state, level } = this.sim;
    const clock = ++this.clock;
    if (level !== this.scene.level) this.cut();
    const { camera } = this.scene;
    camera.follow(state, clock);
    this.hero.step(state, clock);
    this.fall = -state.vy;
    if (state.status === "playing") {
      this.playedAt = clock;
      if (state.grounded && Math.abs(state.vx) > 3 && clock % 9 === 0) this.spray(SPRAYS.step, DUST, state.x, state.y);
      if (state.sliding && clock % 5 === 0) {
        this.spray(SPRAYS.step, DUST, state.x + state.sliding * 0.35, state.y + 0.6);
      }
      if (clock - this.diedAt === FLASH_TICKS) this.spray(SPRAYS.ring, PAPER, state.x, state.y + 0.5);
    } else if (state.status === "won" && clock % 14 === 0) {
      this.spray(
        SPRAYS.confetti,
        CONFETTI[(clock / 14) % CONFETTI.length],
        camera.x + scatter(clock, 7) * VIEW_W,
        camera.y + 3 + scatter(clock, 8) * 7,
      );
    }
  }

  /** @param {Spray} spray @param {string} color @param {number} x @param {number} y */
  spray(spray, color, x, y) {
    this.particles.add(spray, color, x, y, this.clock);
  }

  /** @param {Effect} effect @param {number} x @param {number} y */
  show(effect, x, y) {
    const { hero, palette } = this;
    const { camera } = this.scene;
    switch (effect) {
      case "jump":
      case "wall_jump":
        hero.stretch = 0.35;
        return this.spray(SPRAYS.dust, DUST, x, y);
      case "air_jump":
      case "spring":
        if (effect === "spring") this.scene.props.sprungAt = this.clock;
        hero.stretch = 0.45;
        return this.spray(SPRAYS.ring, DUST, x, y);
      case "land":
        hero.stretch = -within(this.fall / 45, 0.1, 0.4);
        return this.spray(SPRAYS.dust, DUST, x, y);
      case "dash":
        camera.shake = 5;
        return this.spray(SPRAYS.dust, "#9cf0ff", x, y + 0.3);
      case "stomp":
        camera.shake = 8;
        this.spray(SPRAYS.sparks, ENEMY_SKINS[this.style.enemy].colors.a ?? PAPER, x, y);
        return this.spray(SPRAYS.ring, PAPER, x, y);
      case "pickup":
        this.spray(SPRAYS.step, PAPER, x, y);
        return this.spray(SPRAYS.ring, ITEM_SKINS[this.style.item].colors.a, x, y);
      case "key":
        return this.spray(SPRAYS.sparks, GOLD, x, y);
      case "checkpoint":
        return this.spray(SPRAYS.sparks, GOLD, x, y + 1.1);
      case "crumble":
        return this.spray(SPRAYS.rubble, palette.soilLight, x, y - 0.4);
      case "door":
        camera.shake = 8;
        this.spray(SPRAYS.rubble, palette.plank, x, y + 1.5);
        return this.spray(SPRAYS.sparks, GOLD, x, y + 0.5);
      case "death":
        camera.shake = 18;
        camera.linger = FLASH_TICKS - 4;
        this.diedAt = this.clock;
        this.spray(SPRAYS.sparks, PAPER, x, y + 0.5);
        return this.spray(SPRAYS.blast, hero.color, x, y + 0.5);
      case "win":
        return this.spray(SPRAYS.blast, GOLD, x, y + 1);
    }
  }

  /** @param {{ isPaused: boolean, isMuted: boolean, best: number }} session */
  draw({ isPaused, isMuted, best }) {
    const { pen, clock, hud, backdrop } = this;
    const { state, level } = this.sim;
    const { camera, terrain, props } = this.scene;
    const [across, up] = [camera.x * TILE_PX, (camera.y - camera.startY) * TILE_PX];
    backdrop.draw(pen, across, up, clock);
    terrain.draw(pen, camera);
    props.draw(pen, camera, state, clock);
    this.hero.draw(pen, camera, state, clock);
    if (level.chaser) drawChaser(pen, camera, this.style.chaser, state.chaser, clock);
    this.particles.draw(pen, camera, clock);
    backdrop.drawMotes(pen, across, up, clock);
    this.drawTransitions();

    hud.drawCounters(pen, clock, best);
    if (isPaused) hud.drawPause(pen, isMuted);
    else if (state.status !== "playing") hud.drawEnding(pen, this.endingAge, best);
    else {
      hud.drawCards(pen, clock - this.enteredAt);
      if (hud.input.isTouched) drawTouchButtons(pen, hud.input);
    }
  }

  /** A red flash on a death; slats that open on a new level. */
  drawTransitions() {
    const { pen, clock } = this;
    const flash = 1 - (clock - this.diedAt) / FLASH_TICKS;
    if (flash > 0) {
      pen.globalAlpha = flash * 0.3;
      pen.fillStyle = "#ff3050";
      pen.fillRect(0, 0, SCREEN_W, SCREEN_H);
      pen.globalAlpha = 1;
    }
    const closed = 1 - (clock - this.enteredAt) / SHUTTER_TICKS;
    if (closed <= 0 || this.enteredAt === 0) return;
    pen.fillStyle = INK;
    for (let x = 0; x < SCREEN_W; x += 40) {
      pen.fillRect(x, 0, Math.round(within(closed * 1.2 - 0.4 + (x / SCREEN_W) * 0.4, 0, 1) * 40), SCREEN_H);
    }
  }
}
