// Starts the game, and joins its simulation to input, picture and sound.

/** @type {Layout} */
const LAYOUT = {
  pad: { left: [14], right: [15], up: [12], down: [13], undo: [1, 4], restart: [3] },
  touch: [
    { control: "left", label: "←", x: 42, y: 262 },
    { control: "right", label: "→", x: 158, y: 262 },
    { control: "up", label: "↑", x: 100, y: 204 },
    { control: "down", label: "↓", x: 100, y: 320 },
    { control: "undo", label: "Undo", x: 590, y: 310 },
    { control: "restart", label: "Reset", x: 590, y: 110 },
  ],
};

/** @param {GameData} game */
function startGame(game) {
  document.title = game.title;
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const sim = createSimulation(game);
  const sound = new Sound(EFFECT_SOUNDS, TUNES[game.style.theme]);
  const input = new Input(canvas, game.controls, LAYOUT, { command, gesture: () => sound.start() });
  const view = new View(/** @type {Pen} */ (canvas.getContext("2d", { alpha: false })), game, sim, input);
  let isPaused = false;

  /** @param {Command} name */
  function command(name) {
    if (name === "mute") sound.isMuted = !sound.isMuted;
    else if (sim.state.status === "playing") isPaused = name === "pause" && !isPaused;
    else if (view.endingAge >= ENDING_TICKS) sim.state = blankState(sim.levels);
  }

  /** @type {Listener} */
  function present(effect, cell) {
    view.show(effect, cell);
    sound.play(effect);
  }

  exposeContract(sim, game.controls);
  runLoop(input, {
    tick(held) {
      if (isPaused) return;
      stepSimulation(sim, held, present);
      view.step();
    },
    draw() {
      if (!isPaused && sim.state.status === "playing") sound.keepPlaying();
      view.draw({ isPaused, isMuted: sound.isMuted });
    },
  });
}

startGame(GAME);
