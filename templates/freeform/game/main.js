// The skeleton: runs rules.js, draw.js and sound.js, with pause, restart and end screens, and offers the contract.

/** The end screen slides in over this long, and only then takes a key. */
const ENDING_TICKS = 40;

/** Several times quicker than `structuredClone`, and bots make millions. @template T @param {T} value @returns {T} */
function copyOf(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return /** @type {T} */ (value.map(copyOf));
  const copy = { ...value };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy;
}

/** The game in play. A script that loads after this one may use it. */
const session = {
  state: createState(Random.seedOf(new URLSearchParams(location.search).get("seed") ?? `${Math.random()}`)),
  isPaused: false,

  /** With no seed, the last game's randomness goes on. @param {number | string} [seed] */
  restart(seed) {
    session.state = createState(seed === undefined ? session.state.random : Random.seedOf(`${seed}`));
    session.isPaused = false;
  },

  /** @param {Held} held @param {Emit} emit */
  update(held, emit = () => {}) {
    if (session.state.status === "playing") step(session.state, held, emit);
  },
};

function startGame() {
  document.title = GAME.title;
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  const sound = new Sound(SOUNDS, TUNE);
  const particles = new Particles();
  const input = new Input(canvas, CONTROLS, LAYOUT, { command, gesture: () => sound.start() });
  let [clock, endingAge] = [0, 0];

  /** @param {Command} name */
  function command(name) {
    if (name === "mute") sound.isMuted = !sound.isMuted;
    else if (name === "restart" || endingAge >= ENDING_TICKS) session.restart();
    else session.isPaused = name === "pause" && !session.isPaused && endingAge === 0;
  }

  /** @type {Emit} */
  function present(effect, x, y) {
    const burst = BURSTS[effect];
    if (burst) particles.add(...burst, x, y, clock);
    if (effect in SOUNDS) sound.play(effect);
  }

  /** @param {Held} held */
  function tick(held) {
    if (session.isPaused) return;
    clock++;
    session.update(held, present);
    endingAge = session.state.status === "playing" ? 0 : endingAge + 1;
  }

  function drawAll() {
    const { state, isPaused } = session;
    draw(pen, state, clock);
    particles.draw(pen, CAMERA, clock);
    if (input.isTouched) drawTouchButtons(pen, input);
    const heading = state.status === "won" ? WORDS.won : WORDS.lost;
    if (endingAge > 0) drawPanel(pen, heading, results(state), WORDS.again, Math.min(1, endingAge / ENDING_TICKS));
    else if (isPaused) drawPanel(pen, WORDS.paused, [], WORDS.resume, 1);
    else sound.keepPlaying();
  }

  pen.imageSmoothingEnabled = false;
  window.playproof = {
    version: 1,
    ready: true,
    controls: CONTROLS,
    turns: TURNS && { ...TURNS, isWaiting: () => TURNS.isWaiting(session.state) },
    observe: () => observe(session.state),
    world: () => WORLD,
    save: () => copyOf(session.state),
    load: (/** @type {State} */ saved) => void (session.state = copyOf(saved)),
    update: (/** @type {Held} */ held) => session.update(held),
  };
  runLoop(input, { tick, draw: drawAll });
}

startGame();
