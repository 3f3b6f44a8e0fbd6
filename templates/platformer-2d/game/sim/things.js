// What platforms, enemies, hazards and pickups do to the player.

/** A crumbling platform holds for this long, and then is away for that long. */
const CRUMBLE_TICKS = 40;
const REGROW_TICKS = 100;

/**
 * The part of its tiles in which each kind is touched: trimmed at the sides, and from `bottom` to `top`.
 * What hurts is smaller than it looks, and what helps is larger.
 * @type {Record<string, { trim: number, bottom: number, top: number } | undefined>}
 */
const TOUCH_BOXES = {
  item: { trim: 0, bottom: 0, top: 1 },
  key: { trim: 0, bottom: 0, top: 1 },
  goal: { trim: 0, bottom: 0, top: 2 },
  checkpoint: { trim: 0, bottom: 0, top: 5 },
  spring: { trim: 0.1, bottom: 0, top: 0.4 },
  spike: { trim: 0.25, bottom: 0, top: 0.4 },
  patroller: { trim: 0.2, bottom: 0, top: 0.65 },
  flyer: { trim: 0.2, bottom: 0.15, top: 0.7 },
};

/**
 * Ticks since the player stepped on a crumbling platform, or -1 if it is whole.
 * @param {State} state
 * @param {Thing} thing
 */
function crumbleAge(state, thing) {
  for (const { index, since } of state.crumbling) {
    if (index === thing.index) return state.tick - since;
  }
  return -1;
}

/**
 * Whether it was taken, opened or stomped, or has crumbled away.
 * @param {State} state
 * @param {Thing} thing
 */
function isGone(state, thing) {
  if (thing.kind === "crumbling_platform") return crumbleAge(state, thing) >= CRUMBLE_TICKS;
  return (thing.kind === "item" ? state.taken : state.cleared).includes(thing.index);
}

/** @param {State} state */
function regrowPlatforms(state) {
  if (state.crumbling.length > 0 && state.tick - state.crumbling[0].since >= CRUMBLE_TICKS + REGROW_TICKS) {
    state.crumbling = state.crumbling.slice(1);
  }
}

/** @param {Simulation} sim */
function ridePlatform({ state, level }) {
  if (state.riding < 0) return;
  const platform = level.things[state.riding];
  const x = state.x + thingX(platform, state.tick) - thingX(platform, state.tick - 1);
  if (fitsAt(level, x, state.y)) state.x = x;
  const y = state.lap * level.lap.y + thingY(platform, state.tick) + 1;
  if (fitsAt(level, state.x, y)) state.y = y;
}

/**
 * Lands the player on a platform whose top lies between the feet and `lowest`, if there is one.
 * @param {Simulation} sim
 * @param {number} lowest
 */
function landOnPlatform(sim, lowest) {
  const { state, level } = sim;
  const x = state.x - state.lap * level.lap.x;
  const lapY = state.lap * level.lap.y;
  for (const thing of thingsNear(level, x, state.y - lapY)) {
    const crumbles = thing.kind === "crumbling_platform";
    if (!crumbles && thing.kind !== "one_way_platform" && thing.kind !== "moving_platform") continue;
    const top = lapY + thingY(thing, state.tick) + 1;
    if (lowest > top + SKIN || state.y < top - FORGIVENESS) continue;
    const left = thingX(thing, state.tick);
    if (x + PLAYER_WIDTH / 2 <= left || x - PLAYER_WIDTH / 2 >= left + thing.w) continue;
    if ((crumbles && isGone(state, thing)) || !fitsAt(level, state.x, top)) continue;

    if (crumbles && crumbleAge(state, thing) < 0) {
      state.crumbling = [...state.crumbling, { index: thing.index, since: state.tick }];
      sim.listener?.("crumble", state.x, top);
    }
    state.y = top;
    state.grounded = true;
    state.riding = thing.index;
    return true;
  }
  return false;
}

/**
 * @param {Simulation} sim
 * @param {number} fromX Where the player was a tick ago.
 * @param {number} fromY
 * @returns {"goal" | "spike" | "enemy" | null} What ends this life or level, if anything.
 */
function touchThings(sim, fromX, fromY) {
  const { state, level } = sim;
  const lapX = state.lap * level.lap.x;
  const lapY = state.lap * level.lap.y;
  for (const thing of thingsNear(level, state.x - lapX, state.y - lapY)) {
    const left = lapX + thingX(thing, state.tick);
    if (state.x + PLAYER_WIDTH / 2 <= left || state.x - PLAYER_WIDTH / 2 >= left + thing.w) continue;
    const bottom = lapY + thingY(thing, state.tick);
    if (thing.kind === "door") {
      const meets = state.y < bottom + thing.h && state.y + PLAYER_HEIGHT > bottom;
      if (meets && !isGone(state, thing)) meetDoor(sim, thing, left, fromX);
      continue;
    }
    const box = TOUCH_BOXES[thing.kind];
    if (!box || state.y >= bottom + box.top || state.y + PLAYER_HEIGHT <= bottom + box.bottom) continue;
    if (Math.abs(state.x - left - thing.w / 2) >= (thing.w + PLAYER_WIDTH) / 2 - box.trim) continue;
    if (isGone(state, thing)) continue;

    if (thing.kind === "goal" || thing.kind === "spike") return thing.kind;
    if (thing.kind === "patroller" || thing.kind === "flyer") {
      const isFromAbove = state.vy < 0 && fromY > bottom + box.top / 2;
      if (thing.armoured || !isFromAbove) return "enemy";
      stomp(sim, thing);
    } else {
      use(sim, thing, left + thing.w / 2, bottom);
    }
  }
  return null;
}

/**
 * @param {Simulation} sim
 * @param {Thing} door
 * @param {number} left
 * @param {number} fromX
 */
function meetDoor(sim, door, left, fromX) {
  const { state } = sim;
  if (state.keys > 0) {
    state.keys--;
    state.cleared = [...state.cleared, door.index];
    sim.listener?.("door", left + 0.5, state.y);
    return;
  }
  const x = fromX < left + 0.5 ? left - PLAYER_WIDTH / 2 : left + 1 + PLAYER_WIDTH / 2;
  if (fitsAt(sim.level, x, state.y)) state.x = x;
  state.vx = 0;
}

/**
 * @param {Simulation} sim
 * @param {Thing} enemy
 */
function stomp(sim, enemy) {
  const { state } = sim;
  state.stomps++;
  state.cleared = [...state.cleared, enemy.index];
  bounce(sim, "stomp", (state.jumpHeld ? 0.95 : 0.65) * sim.tuning.jumpSpeed);
}

/**
 * @param {Simulation} sim
 * @param {Effect} effect
 * @param {number} speed
 */
function bounce(sim, effect, speed) {
  const { state } = sim;
  if (state.dashing > 0) state.vx = state.facing * sim.tuning.runSpeed;
  state.dashing = 0;
  state.canAirJump = state.canDash = true;
  launch(sim, effect, speed);
}

/**
 * @param {Simulation} sim
 * @param {Thing} thing
 * @param {number} x The middle of its bottom edge.
 * @param {number} y
 */
function use(sim, thing, x, y) {
  const { state, tuning } = sim;
  if (thing.kind === "item") {
    state.items++;
    state.taken = [...state.taken, thing.index];
    sim.listener?.("pickup", x, y + 0.5);
  } else if (thing.kind === "key") {
    state.keys++;
    state.cleared = [...state.cleared, thing.index];
    sim.listener?.("key", x, y + 0.5);
  } else if (thing.kind === "checkpoint" && state.checkpoint !== thing.index) {
    state.checkpoint = thing.index;
    sim.listener?.("checkpoint", x, y);
  } else if (thing.kind === "spring" && state.vy <= 0) {
    bounce(sim, "spring", Math.sqrt(2 * tuning.gravity * tuning.springHeight));
  }
}
