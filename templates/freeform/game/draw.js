// The game's picture. It reads the state and never changes it. This is a placeholder.

/** From world units to the screen. */
const CAMERA = {
  screenX: (/** @type {number} */ x) => x * 20,
  screenY: (/** @type {number} */ y) => SCREEN_H - y * 20,
};
/** @type {Layout} */
const LAYOUT = {
  pad: { left: [14], right: [15] },
  touch: [
    { control: "left", label: "←", x: 52, y: 306 },
    { control: "right", label: "→", x: 588, y: 306 },
  ],
};
/** The particles of an effect, if it has any. @type {Record<string, [Spray, string] | undefined>} */
const BURSTS = { spark: [SPRAYS.sparks, GOLD] };
const WORDS = {
  won: "You win!",
  lost: "Game over",
  paused: "Paused",
  again: "Enter to play again",
  resume: "P to go on",
};

/** Paints the whole screen. @param {Pen} pen @param {State} state @param {number} clock Ticks, for animation. */
function draw(pen, state, clock) {
  pen.fillStyle = INK;
  pen.fillRect(0, 0, SCREEN_W, SCREEN_H);
  pen.fillStyle = PAPER;
  pen.fillRect(CAMERA.screenX(state.x) - 10, CAMERA.screenY(5), 20, 20);
  drawCentered(pen, haloOf(GOLD), CAMERA.screenX(state.spark), CAMERA.screenY(4.5) + Math.sin(clock / 9) * 3);
  drawFigures(pen, `${state.score}`, 10, 8);
}

/** The rows of the end screen. @param {State} state */
function results(state) {
  return [["Score", `${state.score}`]];
}
