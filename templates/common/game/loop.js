// Runs a game at 60 ticks a second on a screen of any refresh rate.

const TICK_MS = 1000 / 60;
/** After a stall, such as a hidden tab, the game goes on from where it was. */
const LONGEST_FRAME_MS = 100;

/**
 * Draws at once. Then each frame gets the ticks that are due, and one drawing.
 * @param {Input} input
 * @param {{ tick: (held: Held) => void, draw: () => void }} game
 */
function runLoop(input, { tick, draw }) {
  let lastTime = performance.now();
  // Starting half a tick ahead keeps a 60 Hz screen at exactly one tick a frame, whatever the jitter in its times.
  let owedMs = TICK_MS / 2;

  /** @param {number} time */
  function frame(time) {
    requestAnimationFrame(frame);
    input.pollPads();
    owedMs += within(time - lastTime, 0, LONGEST_FRAME_MS);
    lastTime = time;
    for (; owedMs >= TICK_MS; owedMs -= TICK_MS) tick(input.sample());
    draw();
  }

  draw();
  requestAnimationFrame(frame);
}
