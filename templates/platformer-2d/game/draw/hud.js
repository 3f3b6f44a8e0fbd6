// Everything over the level: counters, cards, the controls' hint, touch buttons, and the pause and end screens.

const TITLE_TICKS = 150;
const HINT_TICKS = 330;
const FADE_TICKS = 24;
/** An end screen slides in over this long, and only then takes a tap. */
const ENDING_TICKS = 45;
const SHADE = `${INK}b0`;

/** @type {Record<string, string | undefined>} */
const KEY_LABELS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/** @param {string} code */
function keyLabel(code) {
  return KEY_LABELS[code] ?? code.replace(/^(Key|Digit)|(Left|Right)$/, "");
}

/** @param {number} ticks */
function clockText(ticks) {
  const seconds = Math.floor(ticks / 60);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} label */
function paintTouchButton(label) {
  const brush = new Brush(40, 40).use(`${PAPER}50`).oval(20, 20, 20).use(`${INK}70`).oval(20, 20, 18);
  const text = paintText(label, PAPER, label.length > 1 ? 1 : 3);
  brush.context.drawImage(text, 20 * PIXEL - text.width / 2, 21 * PIXEL - text.height / 2);
  return brush.picture;
}

const touchButtonOf = lazily(paintTouchButton);

class Hud {
  /** @param {GameData} game @param {Simulation} sim @param {Input} input */
  constructor(game, sim, input) {
    this.game = game;
    this.sim = sim;
    this.input = input;
    this.itemCount = sim.levels.flatMap((level) => level.things).filter((thing) => thing.kind === "item").length;
    this.itemIcon = animationOf(ITEM_SKINS[game.style.item])(0);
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

  /** @param {Pen} pen */
  drawTouchButtons(pen) {
    for (const { control, label, x, y } of this.input.buttons) {
      pen.globalAlpha = this.input.held[control] ? 1 : 0.65;
      drawCentered(pen, touchButtonOf(label), x, y);
    }
    pen.globalAlpha = 1;
    drawCentered(pen, plainText("Pause"), SCREEN_W / 2, 17);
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

/**
 * @param {Pen} pen
 * @param {string} heading
 * @param {string[][]} rows
 * @param {string} footer
 * @param {number} shown From 0 to 1.
 */
function drawPanel(pen, heading, rows, footer, shown) {
  const [w, h] = [Math.max(headingText(heading).width, plainText(footer).width, 240) + 44, 104 + rows.length * 20];
  const [left, top] = [(SCREEN_W - w) / 2, Math.round((SCREEN_H - h) / 2 - 24 - (1 - shown) ** 2 * 60)];
  pen.globalAlpha = shown;
  for (const [color, inset] of /** @type {const} */ ([
    [INK, 0],
    [GOLD, 2],
    ["#2c2148", 4],
  ])) {
    pen.fillStyle = color;
    pen.fillRect(left + inset, top + inset + 2, w - 2 * inset, h - 2 * inset - 4);
    pen.fillRect(left + inset + 2, top + inset, w - 2 * inset - 4, h - 2 * inset);
  }
  drawCentered(pen, headingText(heading), SCREEN_W / 2, top + 36);
  rows.forEach(([name, value], index) => {
    pen.drawImage(plainText(name), SCREEN_W / 2 - 90, top + 66 + index * 20);
    pen.drawImage(goldText(value), SCREEN_W / 2 + 90 - goldText(value).width, top + 66 + index * 20);
  });
  drawCentered(pen, plainText(footer), SCREEN_W / 2, top + h - 20);
  pen.globalAlpha = 1;
}
