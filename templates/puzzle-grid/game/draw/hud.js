// Everything over the level: the bar of figures, the controls' hint, and the pause and end screens.

const BAR_HEIGHT = 30;
/** The end screen slides in over this long, and only then takes a key. */
const ENDING_TICKS = 40;
const TITLE_TICKS = 130;

class Hud {
  /** @param {GameData} game @param {Simulation} sim @param {Input} input @param {ReturnType<typeof spritesFor>} sprites */
  constructor(game, sim, input, sprites) {
    this.game = game;
    this.sim = sim;
    this.input = input;
    this.sprites = sprites;
    const keyOf = (/** @type {string} */ control) => keyLabel(game.controls[control][0]);
    const others = Object.keys(game.controls).filter((control) => !(control in sim.levels[0].steps));
    this.hint = [`${DIRECTIONS.map(keyOf).join(" ")}: move`, ...others.map((name) => `${keyOf(name)}: ${name}`)].join(
      "    ",
    );
  }

  /** @param {Pen} pen */
  drawBar(pen) {
    const { game, sprites } = this;
    const { state, levels } = this.sim;
    const [level, { name, par }] = [levels[state.level], game.levels[state.level]];
    pen.fillStyle = `${INK}c0`;
    pen.fillRect(0, 0, SCREEN_W, BAR_HEIGHT);
    let x = drawFigures(pen, `${state.level + 1}/${levels.length}`, 10, 7, goldText);
    pen.drawImage(plainText(name), x + 10, 7);

    x = 290;
    /** @type {(icon: Picture, text: string) => void} */
    const counter = (icon, text) => {
      pen.drawImage(icon, x, Math.round((BAR_HEIGHT - icon.height) / 2));
      x = drawFigures(pen, text, x + icon.width + 4, 7) + 14;
    };
    const items = level.things.filter((thing) => thing.kind === "item");
    const pressed = level.switches.filter((cell) => state.board.blocks.includes(cell));
    if (level.switches.length > 0) counter(sprites.switch, `${pressed.length}/${level.switches.length}`);
    if (items.length > 0)
      counter(sprites.item, `${items.filter((item) => state.board.used & item.bit).length}/${items.length}`);
    if (state.board.keys > 0) counter(sprites.key, `${state.board.keys}`);
    x = par ? 478 : 552;
    counter(goldText("Moves"), `${state.moves}`);
    x = 568;
    if (par) counter(goldText("Par"), `${par}`);
  }

  /** @param {Pen} pen @param {boolean} hasRoom Whether the level leaves the bottom of the screen free. */
  drawHints(pen, hasRoom) {
    const { tick, moves, level } = this.sim.state;
    if (this.input.isTouched) drawTouchButtons(pen, this.input);
    else if (hasRoom || moves === 0) drawCentered(pen, plainText(this.hint), SCREEN_W / 2, SCREEN_H - 12);
    if (level > 0 || moves > 0 || tick >= TITLE_TICKS) return;
    pen.globalAlpha = within((TITLE_TICKS - tick) / 25, 0, 1);
    drawCentered(pen, headingText(this.game.title), SCREEN_W / 2, 56);
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen */
  drawCheer(pen) {
    const { moves, level, cheer } = this.sim.state;
    const rise = Math.max(0, cheer - CHEER_TICKS + 8) * 3;
    drawCentered(
      pen,
      headingText(moves <= (this.game.levels[level].par ?? 0) ? "Perfect!" : "Solved!"),
      SCREEN_W / 2,
      64 + rise,
    );
  }

  /** @param {Pen} pen @param {boolean} isMuted */
  drawPause(pen, isMuted) {
    const keys = [
      ["Resume", this.input.keyFor("pause")],
      [isMuted ? "Sound on" : "Sound off", this.input.keyFor("mute")],
    ];
    const rows = keys.filter(([, code]) => code && !this.input.isTouched).map(([name, code]) => [name, keyLabel(code)]);
    drawPanel(pen, "Paused", rows, this.input.isTouched ? "Tap to go on" : this.hint, 1);
  }

  /** @param {Pen} pen @param {number} age Ticks since the win. */
  drawEnding(pen, age) {
    const { earlierMoves, moves, undos, tick } = this.sim.state;
    const par = this.game.levels.reduce((sum, level) => sum + (level.par ?? NaN), 0);
    const rows = [
      ["Moves", `${earlierMoves + moves}`],
      ["Par", `${par || ""}`],
      ["Undos", `${undos || ""}`],
      ["Time", clockText(tick)],
    ];
    const again = this.input.isTouched ? "Tap" : keyLabel(this.input.keyFor("confirm") || this.input.keyFor("pause"));
    drawPanel(
      pen,
      "All solved!",
      rows.filter(([, value]) => value),
      `${again} to play again`,
      within(age / ENDING_TICKS, 0, 1),
    );
  }
}
