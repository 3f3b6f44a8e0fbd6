// Starts the game, and runs it at 60 ticks a second on a screen of any refresh rate.

const TICK_MS = 1000 * TICK;
/** After a stall, such as a hidden tab, the game goes on from where it was. */
const LONGEST_FRAME_MS = 100;

/** The best score of an endless game. It lasts between visits where the browser allows storage. */
class BestScore {
  value = 0;

  /** @param {string} title */
  constructor(title) {
    this.key = `best score: ${title}`;
    this.store(() => (this.value = Number(localStorage.getItem(this.key)) || 0));
  }

  /** @param {number} score */
  offer(score) {
    if (score <= this.value) return;
    this.value = score;
    this.store(() => localStorage.setItem(this.key, `${score}`));
  }

  /** @param {() => void} access */
  store(access) {
    try {
      access();
    } catch {
      // Storage is refused, so the score lasts for this visit.
    }
  }
}

/** @param {GameData} game */
function startGame(game) {
  document.title = game.title;
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const sim = createSimulation(game);
  const sound = new Sound(game.style);
  const input = new Input(canvas, game.controls, { command: obey, gesture: () => sound.start() });
  const view = new View(/** @type {Pen} */ (canvas.getContext("2d", { alpha: false })), game, sim, input);
  const best = sim.levels.some((level) => level.endless) ? new BestScore(game.title) : null;
  let isPaused = false;
  let lastTime = performance.now();
  // Starting half a tick ahead keeps a 60 Hz screen at exactly one tick a frame, whatever the jitter in its times.
  let owedMs = TICK_MS / 2;

  /** @param {Command} command */
  function obey(command) {
    const hasEnded = sim.state.status !== "playing";
    if (command === "mute") {
      sound.isMuted = !sound.isMuted;
    } else if (command === "restart" || (hasEnded && view.endingAge >= ENDING_TICKS)) {
      restartSimulation(sim);
      view.cut();
      isPaused = false;
    } else {
      isPaused = command === "pause" && !isPaused && !hasEnded;
    }
  }

  /** @type {Listener} */
  function present(effect, x, y) {
    view.show(effect, x, y);
    sound.play(effect);
  }

  function tick() {
    const held = input.sample();
    if (isPaused) return;
    stepSimulation(sim, held, present);
    view.step();
    if (sim.state.status === "lost") best?.offer(scoreOf(sim.state));
  }

  /** @param {number} time */
  function frame(time) {
    requestAnimationFrame(frame);
    input.pollPads();
    owedMs += within(time - lastTime, 0, LONGEST_FRAME_MS);
    lastTime = time;
    for (; owedMs >= TICK_MS; owedMs -= TICK_MS) tick();
    if (!isPaused && sim.state.status === "playing") sound.keepPlaying();
    draw();
  }

  function draw() {
    view.draw({ isPaused, isMuted: sound.isMuted, best: best?.value ?? 0 });
  }

  exposeContract(sim, game.controls);
  draw();
  requestAnimationFrame(frame);
}

startGame(GAME);
