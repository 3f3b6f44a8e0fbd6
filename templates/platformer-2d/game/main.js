// Starts the game, and joins its simulation to input, picture and sound.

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
  const sound = soundFor(game.style);
  const layout = { pad: PAD_CONTROLS, touch: TOUCH_BUTTONS };
  const input = new Input(canvas, game.controls, layout, { command: obey, gesture: () => sound.start() });
  const view = new View(/** @type {Pen} */ (canvas.getContext("2d", { alpha: false })), game, sim, input);
  const best = sim.levels.some((level) => level.endless) ? new BestScore(game.title) : null;
  let isPaused = false;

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

  /** @param {Held} held */
  function tick(held) {
    if (isPaused) return;
    stepSimulation(sim, held, present);
    view.step();
    if (sim.state.status === "lost") best?.offer(scoreOf(sim.state));
  }

  function draw() {
    if (!isPaused && sim.state.status === "playing") sound.keepPlaying();
    view.draw({ isPaused, isMuted: sound.isMuted, best: best?.value ?? 0 });
  }

  exposeContract(sim, game.controls);
  runLoop(input, { tick, draw });
}

withArt(() => startGame(GAME));
