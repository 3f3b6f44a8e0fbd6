// Turns held controls into moves, tick by tick, with undo and restart. It depends on nothing but its state.

const TURN_TICKS = 8;
const CHEER_TICKS = 45;
/** A held key repeats only after this long, so that a tap is never two moves. */
const REPEAT_TICKS = 15;

/** @param {GameData} game @returns {Simulation} */
function createSimulation(game) {
  const levels = game.levels.map(parseLevel);
  return { levels, state: blankState(levels) };
}

/** @param {Level[]} levels @returns {State} */
function blankState([{ start }]) {
  return {
    status: "playing",
    tick: 0,
    level: 0,
    board: start,
    from: start,
    past: null,
    busy: 0,
    cheer: 0,
    facing: "down",
    down: [],
    heldFor: 0,
    queued: "",
    moves: 0,
    earlierMoves: 0,
    pushes: 0,
    undos: 0,
    restarts: 0,
  };
}

/** @param {Simulation} sim @param {Held} held @param {Listener} [listener] */
function stepSimulation(sim, held, listener) {
  const { state } = sim;
  if (state.status !== "playing") return;
  state.tick++;
  listenTo(state, held);
  if (state.cheer > 0) {
    if (--state.cheer === 0) enterNextLevel(sim, listener);
    return;
  }
  const level = sim.levels[state.level];
  if (state.busy === 0) {
    const control = state.queued || (state.heldFor >= REPEAT_TICKS ? state.down.at(-1) : "");
    state.queued = "";
    if (control) obey(level, state, control, listener);
  }
  if (state.busy > 0 && --state.busy === 0 && isSolved(level, state.board)) {
    state.cheer = CHEER_TICKS;
    listener?.("level", level.exit);
  }
}

/** @param {State} state @param {Held} held */
function listenTo(state, held) {
  state.heldFor++;
  if (state.down.length > 0) state.down = state.down.filter((control) => held[control]);
  for (const control in held) {
    if (!held[control] || state.down.includes(control)) continue;
    state.down = [...state.down, control];
    state.queued = control;
    state.heldFor = 0;
  }
}

/** @param {Level} level @param {State} state @param {string} control @param {Listener} [listener] */
function obey(level, state, control, listener) {
  const { board, moves, past } = state;
  /** @param {Board} next @param {number} movesThen @param {Past | null} pastThen */
  const turnTo = (next, movesThen, pastThen) => {
    [state.from, state.board, state.moves, state.past, state.busy] = [board, next, movesThen, pastThen, TURN_TICKS];
  };
  if (control === "undo") {
    if (!past) return;
    turnTo(past.board, past.moves, past.before);
    state.undos++;
    listener?.("undo", past.board.at);
  } else if (control === "restart") {
    if (board === level.start) return;
    // It can be undone too.
    turnTo(level.start, 0, { board, moves, before: past });
    state.restarts++;
    listener?.("restart", level.start.at);
  } else if (control in level.steps) {
    state.facing = /** @type {Direction} */ (control);
    const step = level.steps[state.facing];
    const next = moved(level, board, step);
    if (!next) return state.heldFor < REPEAT_TICKS ? listener?.("bump", board.at + step) : undefined;
    turnTo(next, moves + 1, { board, moves, before: past });
    if (next.blocks !== board.blocks) state.pushes++;
    if (listener) announce(level, board, next, listener);
  }
}

/** @param {Level} level @param {Board} before @param {Board} after @param {Listener} listener */
function announce(level, before, after, listener) {
  listener(after.blocks === before.blocks ? "step" : "push", after.at);
  for (const thing of level.things) if ((after.used ^ before.used) & thing.bit) listener(thing.kind, thing.cell);
  for (const cell of level.switches)
    if (after.blocks.includes(cell) && !before.blocks.includes(cell)) listener("switch", cell);
  if (areSwitchesPressed(level, after) && !areSwitchesPressed(level, before))
    for (const gate of level.gates) listener("open", gate);
  if (isExitOpen(level, after) && !isExitOpen(level, before)) listener("open", level.exit);
}

/** @param {Simulation} sim @param {Listener} [listener] */
function enterNextLevel({ levels, state }, listener) {
  if (state.level + 1 === levels.length) {
    state.status = "won";
    return listener?.("win", state.board.at);
  }
  const { start } = levels[++state.level];
  state.earlierMoves += state.moves;
  Object.assign(state, { board: start, from: start, past: null, moves: 0, facing: "down", queued: "", heldFor: 0 });
}

/**
 * Where something is on its way between two cells, in tiles from the level's lower left, at the middle of its feet.
 * @param {Level} level
 * @param {number} from
 * @param {number} to
 * @param {number} busy Ticks until it is there.
 */
function placeOf({ width, height }, from, to = from, busy = 0) {
  const behind = busy / TURN_TICKS;
  const between = (/** @type {number} */ start, /** @type {number} */ end) => end + (start - end) * behind;
  return {
    x: between(from % width, to % width) + 0.5,
    y: height - 1 - between(Math.floor(from / width), Math.floor(to / width)),
  };
}
