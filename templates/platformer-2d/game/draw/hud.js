// Everything over the level: counters, cards, the controls' hint, touch buttons, and the pause and end screens.

const TITLE_TICKS = 150;
const HINT_TICKS = 330;
const FADE_TICKS = 24;
/** An end screen slides in over this long, and only then takes a tap. */
const ENDING_TICKS = 45;
const SHADE = `${INK}b0`;

class Hud {
  /** @param {GameData} game @param {Simulation} sim @param {Input} input */
  constructor(game, sim, input) {
    this.game = game;
    this.sim = sim;
    this.input = input;
    this.itemCount = sim.levels.flatMap((level) => level.things).filter((thing) => thing.kind === "item").length;
    this.itemIcon = generatedSprite("item") ?? animationOf(ITEM_SKINS[game.style.item])(0);
    const keyOf = (/** @type {string} */ control) => keyLabel(game.controls[control]?.[0] ?? "");
    const moves = ["jump", "dash"]
      .filter((control) => game.controls[control]?.length)
      .map((control) => `${keyOf(control)}: ${control}`);
    this.hint = [`${keyOf("left")} ${keyOf("right")}: run`, ...moves].join("    ");
  }

  /** @param {Pen} pen @param {number} clock @param {number} best */
  drawCounters(pen, clock, best) {
    const { state, level, levels } = this.sim;
    let x = 6;
    /** @type {(icon: Picture, text: string, style?: typeof plainText) => void} */
    const counter = (icon, text, style) => {
      drawCentered(pen, icon, x + icon.width / 2, 16);
      x = drawFigures(pen, text, x + icon.width + 4, 9, style) + 14;
    };
    if (level.endless) counter(goldText("Score"), `${scoreOf(state)}`);
    if (this.itemCount > 0) {
      const isComplete = !level.endless && state.items === this.itemCount;
      counter(
        this.itemIcon,
        level.endless ? `${state.items}` : `${state.items}/${this.itemCount}`,
        isComplete ? goldText : plainText,
      );
    }
    if (!level.endless) counter(animationOf(PROP_SKINS.skull)(0), `${state.deaths}`);
    if (state.keys > 0) counter(animationOf(PROP_SKINS.key)(0), `${state.keys}`, clock & 16 ? goldText : plainText);

    x = SCREEN_W - 66 - (level.endless ? 100 : 0) - (levels.length > 1 ? 100 : 0);
    if (levels.length > 1) counter(goldText("Level"), `${state.level + 1}/${levels.length}`);
    if (level.endless) counter(goldText("Best"), `${best}`);
    x = Math.max(x, SCREEN_W - 74);
    counter(animationOf(PROP_SKINS.clock)(0), clockText(state.tick));
  }

  /**
   * The title or the level's name, and the controls, over live play.
   * @param {Pen} pen
   * @param {number} age Ticks in this level.
   */
  drawCards(pen, age) {
    const { state, level, levels } = this.sim;
    const isFirst = state.level === 0;
    if (age < TITLE_TICKS) {
      const shown = Math.min(1, (TITLE_TICKS - age) / FADE_TICKS);
      const y = 62 - (1 - shown) ** 2 * 30;
      pen.globalAlpha = shown;
      drawCentered(pen, headingText(isFirst ? this.game.title : level.name), SCREEN_W / 2, y);
      if (isFirst && levels.length > 1) drawCentered(pen, plainText(level.name), SCREEN_W / 2, y + 32);
    }
    if (isFirst && age < HINT_TICKS && !this.input.isTouched) {
      pen.globalAlpha = Math.min(1, (HINT_TICKS - age) / FADE_TICKS);
      const hint = plainText(this.hint);
      pen.fillStyle = SHADE;
      pen.fillRect((SCREEN_W - hint.width) / 2 - 10, 310, hint.width + 20, 24);
      drawCentered(pen, hint, SCREEN_W / 2, 323);
    }
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {boolean} isMuted */
  drawPause(pen, isMuted) {
    const { input } = this;
    /** @type {[string, string][]} */
    const rows = [
      ["Resume", input.keyFor("pause")],
      ["Restart", input.keyFor("restart")],
      [isMuted ? "Sound on" : "Sound off", input.keyFor("mute")],
    ];
    const keys = rows.filter(([, code]) => code).map(([name, code]) => [name, keyLabel(code)]);
    drawPanel(pen, "Paused", input.isTouched ? [] : keys, input.isTouched ? "Tap to go on" : this.hint, 1);
  }

  /** @param {Pen} pen @param {number} age Ticks since the game ended. @param {number} best */
  drawEnding(pen, age, best) {
    const { state, level } = this.sim;
    const rows = [["Time", clockText(state.tick)]];
    if (this.itemCount > 0) {
      rows.push(["Collected", level.endless ? `${state.items}` : `${state.items}/${this.itemCount}`]);
    }
    if (state.stomps > 0) rows.push(["Stomped", `${state.stomps}`]);
    if (level.endless) rows.push(["Score", `${scoreOf(state)}`], ["Best", `${best}`]);
    else rows.push(["Deaths", `${state.deaths}`]);
    const isPerfect = state.deaths === 0 && this.itemCount > 0 && state.items === this.itemCount;
    const heading = state.status === "lost" ? "Game over" : isPerfect ? "Perfect!" : "You win!";
    const again = this.input.isTouched ? "Tap" : keyLabel(this.input.keyFor("confirm") || this.input.keyFor("restart"));
    drawPanel(
      pen,
      heading,
      rows,
      `${again} to play again`,
      within((age - ENDING_TICKS + FADE_TICKS) / FADE_TICKS, 0, 1),
    );
  }
}
