// How the player runs, jumps, dashes and collides with the ground.

const TICK = 1 / 60;
const PLAYER_WIDTH = 0.7;
const PLAYER_HEIGHT = 0.9;
/** A corner missed by this much is slipped round, not hit. */
const FORGIVENESS = 0.25;
/** Keeps a body that rests against a tile from counting as inside it. */
const SKIN = 1e-6;

// Shares of the take-off speed.
const AIR_JUMP = 0.9;
const WALL_JUMP = 0.95;
const WALL_SLIDE = 0.2;
/** The share of upward speed that is left when the button is let go. */
const JUMP_CUT = 0.45;
const WALL_KICK_TICKS = 9;
const DASH_REST_TICKS = 18;

/**
 * @param {Simulation} sim
 * @param {Held} held
 */
function movePlayer(sim, held) {
  const { state } = sim;
  const direction = (held.right ? 1 : 0) - (held.left ? 1 : 0);
  if (state.dashRest > 0) state.dashRest--;
  if (held.dash && !state.dashHeld) startDash(sim, direction);
  state.dashHeld = !!held.dash;

  if (state.dashing === 0) steer(sim, direction);
  jump(sim, !!held.jump);
  const rise = state.dashing > 0 ? 0 : fall(sim, direction);
  moveAcross(sim, state.vx * TICK);
  moveUpOrDown(sim, rise);
  if (state.dashing > 0 && --state.dashing === 0) {
    state.vx = direction === state.facing ? direction * sim.tuning.runSpeed : 0;
  }
}

/**
 * @param {Simulation} sim
 * @param {number} direction
 */
function steer({ state, tuning }, direction) {
  if (state.wallKick > 0) {
    state.wallKick--;
    return;
  }
  if (direction !== 0) state.facing = direction;
  const isBraking = direction * state.vx <= 0 && state.vx !== 0;
  const grip = (isBraking ? 1.6 : 1) * (state.grounded ? 1 : 0.8);
  const most = (grip * tuning.runSpeed) / Math.max(1, tuning.runUpTicks);
  const wanted = direction * tuning.runSpeed;
  const gap = wanted - state.vx;
  state.vx = Math.abs(gap) <= most + SKIN ? wanted : state.vx + Math.sign(gap) * most;
}

/**
 * @param {Simulation} sim
 * @param {number} direction
 */
function startDash(sim, direction) {
  const { state, tuning } = sim;
  if (tuning.dashDistance <= 0 || !state.canDash || state.dashRest > 0) return;
  const ticks = Math.max(3, Math.min(14, Math.round(tuning.dashDistance / (2.5 * tuning.runSpeed * TICK))));
  if (direction !== 0) state.facing = direction;
  state.dashing = ticks;
  state.dashRest = ticks + DASH_REST_TICKS;
  state.vx = (state.facing * tuning.dashDistance) / (ticks * TICK);
  state.vy = 0;
  state.wallKick = state.sliding = 0;
  state.canDash = state.jumping = false;
  sim.listener?.("dash", state.x, state.y);
}

/**
 * @param {Simulation} sim
 * @param {boolean} isHeld
 */
function jump(sim, isHeld) {
  const { state, tuning } = sim;
  const isPressed = isHeld && !state.jumpHeld;
  state.jumpHeld = isHeld;
  if (state.jumping && (!isHeld || state.vy <= 0)) {
    if (tuning.variableJump && state.vy > 0) state.vy *= JUMP_CUT;
    state.jumping = false;
  }

  const isWanted = isPressed || state.buffer > 0;
  const hasFooting = state.grounded || state.coyote > 0;
  state.buffer = isPressed ? tuning.bufferTicks : Math.max(0, state.buffer - 1);
  state.coyote = state.grounded ? tuning.coyoteTicks : Math.max(0, state.coyote - 1);
  if (!isWanted || state.dashing > 0 || tuning.jumpSpeed <= 0) return;
  if (hasFooting) return takeOff(sim, "jump", 1);

  const wall = tuning.wallJump ? wallBeside(sim) : 0;
  if (wall !== 0) {
    state.facing = -wall;
    state.vx = -wall * tuning.runSpeed;
    state.wallKick = WALL_KICK_TICKS;
    takeOff(sim, "wall_jump", WALL_JUMP);
  } else if (tuning.doubleJump && state.canAirJump) {
    state.canAirJump = false;
    takeOff(sim, "air_jump", AIR_JUMP);
  }
}

/**
 * @param {Simulation} sim
 * @param {Effect} effect
 * @param {number} share
 */
function takeOff(sim, effect, share) {
  launch(sim, effect, share * sim.tuning.jumpSpeed);
  sim.state.jumping = true;
}

/**
 * Sends the player upwards.
 * @param {Simulation} sim
 * @param {Effect} effect
 * @param {number} speed
 */
function launch(sim, effect, speed) {
  const { state } = sim;
  state.vy = speed;
  state.grounded = state.jumping = false;
  state.coyote = state.buffer = 0;
  state.riding = -1;
  sim.listener?.(effect, state.x, state.y);
}

/**
 * Applies gravity and returns this tick's rise. The mean of the speeds before and after keeps the arc a true parabola.
 * @param {Simulation} sim
 * @param {number} direction
 */
function fall(sim, direction) {
  const { state, tuning } = sim;
  const before = state.vy;
  const maySlide = tuning.wallJump && !state.grounded && before <= 0 && direction !== 0;
  state.sliding = maySlide && wallBeside(sim) === direction ? direction : 0;
  const gravity = before > SKIN ? tuning.gravity : tuning.gravity * tuning.fallGravityScale;
  const fastest = state.sliding === 0 ? tuning.fallSpeed : Math.min(tuning.fallSpeed, WALL_SLIDE * tuning.jumpSpeed);
  state.vy = Math.max(before - gravity * TICK, -fastest);
  return ((before + state.vy) / 2) * TICK;
}

/** @param {Simulation} sim */
function wallBeside({ state, level }) {
  const reach = PLAYER_WIDTH / 2 + 0.15;
  const row = Math.floor(state.y + PLAYER_HEIGHT / 2);
  if (isSolid(level, Math.floor(state.x + reach), row)) return 1;
  return isSolid(level, Math.floor(state.x - reach), row) ? -1 : 0;
}

/**
 * Whether the player's body is clear of the ground, and of the level's sides and top.
 * @param {Level} level
 * @param {number} x
 * @param {number} y
 */
function fitsAt(level, x, y) {
  const left = Math.floor(x - PLAYER_WIDTH / 2 + SKIN);
  const right = Math.floor(x + PLAYER_WIDTH / 2 - SKIN);
  const bottom = Math.floor(y + SKIN);
  const top = Math.floor(y + PLAYER_HEIGHT - SKIN);
  if (left < 0 || (right >= level.width && level.lap.x === 0) || (top >= level.height && level.lap.y === 0)) {
    return false;
  }
  return !(
    isSolid(level, left, bottom) ||
    isSolid(level, right, bottom) ||
    isSolid(level, left, top) ||
    isSolid(level, right, top)
  );
}

/**
 * Moves by half a tile at most at a time, so that no speed passes through a wall.
 * @param {Simulation} sim
 * @param {number} distance
 */
function moveAcross({ state, level }, distance) {
  const steps = Math.ceil(Math.abs(distance) * 2);
  for (let step = 0; step < steps; step++) {
    const x = state.x + distance / steps;
    if (!fitsAt(level, x, state.y)) {
      const ledge = Math.ceil(state.y);
      if (state.vy > 0 || ledge - state.y > FORGIVENESS || !fitsAt(level, x, ledge)) {
        const half = PLAYER_WIDTH / 2;
        state.x = distance > 0 ? Math.floor(x + half) - half : Math.ceil(x - half) + half;
        state.vx = 0;
        return;
      }
      state.y = ledge;
    }
    state.x = x;
  }
}

/**
 * @param {Simulation} sim
 * @param {number} distance
 */
function moveUpOrDown(sim, distance) {
  const { state, level } = sim;
  const wasGrounded = state.grounded;
  const steps = Math.max(1, Math.ceil(Math.abs(distance) * 2));
  state.grounded = false;
  state.riding = -1;
  for (let step = 0; step < steps && !state.grounded; step++) {
    const y = state.y + distance / steps;
    if (distance > 0) {
      if (fitsAt(level, state.x, y) || slipRoundCorner(sim, y)) {
        state.y = y;
        continue;
      }
      state.y = Math.floor(y + PLAYER_HEIGHT) - PLAYER_HEIGHT;
      state.vy = 0;
      return;
    }
    if (landOnPlatform(sim, y)) break;
    // Looking a little lower finds the floor under a dash, which does not fall.
    state.grounded = !fitsAt(level, state.x, y - 2 * SKIN);
    state.y = state.grounded ? Math.ceil(y - SKIN) : y;
  }
  if (!state.grounded) return;
  state.vy = state.sliding = state.wallKick = 0;
  state.canAirJump = state.canDash = true;
  if (!wasGrounded) sim.listener?.("land", state.x, state.y);
}

/**
 * @param {Simulation} sim
 * @param {number} y
 */
function slipRoundCorner({ state, level }, y) {
  const half = PLAYER_WIDTH / 2;
  const edge = Math.round(state.x);
  const x = state.x < edge ? edge - half : edge + half;
  if (Math.abs(x - state.x) > FORGIVENESS || !fitsAt(level, x, y)) return false;
  state.x = x;
  return true;
}
