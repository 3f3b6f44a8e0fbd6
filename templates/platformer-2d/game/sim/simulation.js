// One tick of the game: lives, levels, the chaser, winning and losing. Nothing here draws or reads a clock.

/** How far below the highest footing so far an endless tower lets the player fall. */
const FALL_LIMIT = 9;
/** The chaser starts this far behind the player, and is never left further behind than that. */
const CHASER_HEAD_START = 8;
const CHASER_LEASH = 14;
/** It sleeps until the player has come this far from the respawn place, so that standing there is safe. */
const CHASER_PATIENCE = 3;

/**
 * @param {Pick<GameData, "tuning" | "levels">} data
 * @returns {Simulation}
 */
function createSimulation(data) {
  const levels = data.levels.map((level, index) => parseLevel(level, index + 1));
  const sim = { tuning: data.tuning, levels, level: levels[0], state: blankState(), listener: null };
  enterLevel(sim, 0);
  return sim;
}

/** @param {Simulation} sim */
function restartSimulation(sim) {
  sim.state = blankState();
  enterLevel(sim, 0);
}

/**
 * @param {Simulation} sim
 * @param {Held} held
 * @param {Listener | null} listener
 */
function stepSimulation(sim, held, listener = null) {
  const { state, level } = sim;
  if (state.status !== "playing") return;
  sim.listener = listener;
  state.tick++;
  const { x, y } = state;
  regrowPlatforms(state);
  ridePlatform(sim);
  movePlayer(sim, held);
  if (level.endless) followLaps(sim);

  const touched = touchThings(sim, x, y);
  if (touched === "goal") finishLevel(sim);
  else if (touched) die(sim, touched);
  else if (state.y < (level.lap.y > 0 ? Math.max(0, state.furthest - FALL_LIMIT) : 0)) die(sim, "pit");
  else if (level.chaser && chase(sim, level.chaser)) die(sim, "chaser");
}

/** @param {State} state */
function scoreOf(state) {
  return 10 * state.items + 20 * state.stomps + Math.floor(state.furthest);
}

/** @param {Simulation} sim */
function followLaps({ state, level }) {
  const length = level.lap.x + level.lap.y;
  state.lap = Math.max(0, Math.floor((level.vertical ? state.y : state.x) / length));
  if (!state.grounded) return;
  if (state.lap > Math.floor(state.furthest / length)) state.taken = state.cleared = [];
  state.furthest = Math.max(state.furthest, level.vertical ? state.y : state.x);
}

/**
 * Moves the chaser, and returns whether it has caught the player.
 * @param {Simulation} sim
 * @param {{ speed: number, wakesAt: number }} chaser
 */
function chase(sim, chaser) {
  const { state, level } = sim;
  const player = along(level, state);
  if (!state.chaserAwake) {
    const alarm = Math.max(chaser.wakesAt, along(level, respawnPlace(sim)) + CHASER_PATIENCE);
    state.chaserAwake = state.grounded && player >= alarm;
  }
  if (state.chaserAwake) {
    state.chaser += chaser.speed * TICK;
    if (state.grounded) state.chaser = Math.max(state.chaser, player - CHASER_LEASH);
  }
  return player < state.chaser;
}

/** @type {(level: Level, place: Point) => number} */
const along = (level, place) => (level.vertical ? place.y : place.x);

/**
 * @param {Simulation} sim
 * @returns {Point}
 */
function respawnPlace({ state, level }) {
  if (state.checkpoint < 0) return level.start;
  const { x, y } = level.things[state.checkpoint];
  return { x: x + 0.5, y };
}

/**
 * @param {Simulation} sim
 * @param {"spike" | "enemy" | "pit" | "chaser"} cause
 */
function die(sim, cause) {
  const { state } = sim;
  sim.listener?.("death", state.x, state.y);
  state.deaths++;
  if (cause === "spike") state.spikeDeaths++;
  if (cause === "enemy") state.enemyDeaths++;
  if (cause === "pit") state.pitDeaths++;
  if (sim.level.endless) {
    state.status = "lost";
    state.y = Math.max(0, state.y);
    return;
  }
  if (state.checkpoint >= 0) state.checkpointDeaths++;
  respawn(sim);
}

/** @param {Simulation} sim */
function finishLevel(sim) {
  const { state } = sim;
  const isLast = state.level === sim.levels.length - 1;
  sim.listener?.(isLast ? "win" : "level", state.x, state.y);
  if (isLast) state.status = "won";
  else enterLevel(sim, state.level + 1);
}

/**
 * @param {Simulation} sim
 * @param {number} index
 */
function enterLevel(sim, index) {
  const { state } = sim;
  sim.level = sim.levels[index];
  state.level = index;
  state.checkpoint = -1;
  state.keys = 0;
  state.taken = state.cleared = [];
  respawn(sim);
}

/** @param {Simulation} sim */
function respawn(sim) {
  const { state, level } = sim;
  const place = respawnPlace(sim);
  state.x = place.x;
  state.y = place.y;
  state.vx = state.vy = 0;
  state.facing = 1;
  state.riding = -1;
  state.sliding = state.coyote = state.buffer = state.dashing = state.dashRest = state.wallKick = 0;
  state.jumping = state.chaserAwake = false;
  state.canAirJump = state.canDash = true;
  state.crumbling = [];
  state.chaser = along(level, place) - CHASER_HEAD_START;
  state.grounded = isSolid(level, Math.floor(place.x), place.y - 1) || landOnPlatform(sim, place.y);
}

/** @returns {State} */
function blankState() {
  return {
    status: "playing",
    tick: 0,
    level: 0,
    lap: 0,
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    facing: 1,
    grounded: false,
    riding: -1,
    sliding: 0,
    coyote: 0,
    buffer: 0,
    dashing: 0,
    dashRest: 0,
    wallKick: 0,
    jumping: false,
    canAirJump: true,
    canDash: true,
    jumpHeld: false,
    dashHeld: false,
    checkpoint: -1,
    taken: [],
    cleared: [],
    crumbling: [],
    chaser: 0,
    chaserAwake: false,
    furthest: 0,
    items: 0,
    keys: 0,
    deaths: 0,
    spikeDeaths: 0,
    pitDeaths: 0,
    enemyDeaths: 0,
    checkpointDeaths: 0,
    stomps: 0,
  };
}

/**
 * Written out, because a spread is many times slower. The arrays are never edited, so they can be shared.
 * @param {State} state
 * @returns {State}
 */
function copyState(state) {
  return {
    status: state.status,
    tick: state.tick,
    level: state.level,
    lap: state.lap,
    x: state.x,
    y: state.y,
    vx: state.vx,
    vy: state.vy,
    facing: state.facing,
    grounded: state.grounded,
    riding: state.riding,
    sliding: state.sliding,
    coyote: state.coyote,
    buffer: state.buffer,
    dashing: state.dashing,
    dashRest: state.dashRest,
    wallKick: state.wallKick,
    jumping: state.jumping,
    canAirJump: state.canAirJump,
    canDash: state.canDash,
    jumpHeld: state.jumpHeld,
    dashHeld: state.dashHeld,
    checkpoint: state.checkpoint,
    taken: state.taken,
    cleared: state.cleared,
    crumbling: state.crumbling,
    chaser: state.chaser,
    chaserAwake: state.chaserAwake,
    furthest: state.furthest,
    items: state.items,
    keys: state.keys,
    deaths: state.deaths,
    spikeDeaths: state.spikeDeaths,
    pitDeaths: state.pitDeaths,
    enemyDeaths: state.enemyDeaths,
    checkpointDeaths: state.checkpointDeaths,
    stomps: state.stomps,
  };
}
