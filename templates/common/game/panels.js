// Pieces of a pixel-art HUD: the names of keys, a clock, touch buttons and a panel.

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

/** @param {Pen} pen @param {Input} input */
function drawTouchButtons(pen, input) {
  for (const { control, label, x, y } of input.buttons) {
    pen.globalAlpha = input.held[control] ? 1 : 0.65;
    drawCentered(pen, touchButtonOf(label), x, y);
  }
  pen.globalAlpha = 1;
  drawCentered(pen, plainText("Pause"), SCREEN_W / 2, 17);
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
