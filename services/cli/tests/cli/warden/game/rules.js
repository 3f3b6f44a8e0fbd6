// Star Warden's rules: three waves of drones drift overhead and drop bombs.

const WORLD = { bounds: { x: 0, y: 0, w: 32, h: 18 }, solids: [] };
const CONTROLS = { left: ["ArrowLeft", "KeyA"], right: ["ArrowRight", "KeyD"], fire: ["Space"] };
const TURNS = null;

const [WAVES, WAVE_SIZE, LIVES] = [3, 6, 3];
const SHIP_Y = 2;
const [SHIP_SPEED, SHOT_SPEED, BOMB_SPEED] = [0.18, 0.5, 0.1];
const [RELOAD_TICKS, SHIELD_TICKS, ENTRY_TICKS] = [24, 120, 40];
/** How far a wave drifts to either side. */
const SWAY = 3;

function createState(seed) {
  const state = {
    status: "playing",
    random: seed,
    x: 2,
    vx: 0,
    lives: LIVES,
    shield: 0,
    reload: 0,
    fired: 0,
    destroyed: 0,
    wave: 0,
    bombCount: 0,
  };
  return Object.assign(state, { shots: [], bombs: [] }, nextWave(state));
}

function nextWave({ wave }) {
  const drones = Array.from({ length: WAVE_SIZE }, (_, index) => ({
    id: `drone-${wave * WAVE_SIZE + index}`,
    x: 8.5 + index * 3,
    y: 13 + (wave > 0 ? (index % 2) * 1.6 : 0),
  }));
  return { wave: wave + 1, drones, drift: 0, heading: 1, entry: ENTRY_TICKS, fuse: 90 };
}

/** A wave flies in from above. */
function dronePlace({ drift, entry }, { x, y }) {
  return { x: x + drift, y: y + entry * 0.12 };
}

function step(state, held, emit) {
  state.vx = (Number(!!held.right) - Number(!!held.left)) * SHIP_SPEED * 60;
  state.x = within(state.x + state.vx / 60, 1, 31);
  for (const timer of ["shield", "reload", "entry", "fuse"]) state[timer] = Math.max(0, state[timer] - 1);
  if (held.fire && state.reload === 0) {
    state.reload = RELOAD_TICKS;
    state.shots.push({ id: `shot-${++state.fired}`, x: state.x, y: SHIP_Y + 1 });
    emit("fire", state.x, SHIP_Y + 1);
  }
  state.drift += state.heading * (0.02 + 0.01 * state.wave);
  if (Math.abs(state.drift) > SWAY) state.heading = -Math.sign(state.drift);
  stepShots(state, emit);
  stepBombs(state, emit);
  if (state.lives === 0) state.status = "lost";
  else if (state.drones.length === 0 && state.wave === WAVES) state.status = "won";
  else if (state.drones.length === 0) Object.assign(state, nextWave(state));
}

function stepShots(state, emit) {
  state.shots = state.shots.filter((shot) => {
    shot.y += SHOT_SPEED;
    const hit = state.drones.findIndex((drone) => {
      const { x, y } = dronePlace(state, drone);
      return Math.abs(x - shot.x) < 0.9 && Math.abs(y - shot.y) < 0.6;
    });
    if (hit < 0) return shot.y < WORLD.bounds.h;
    state.drones.splice(hit, 1);
    state.destroyed++;
    emit("boom", shot.x, shot.y + 0.5);
    return false;
  });
}

function stepBombs(state, emit) {
  if (state.fuse === 0 && state.drones.length > 0) {
    const random = new Random(state);
    state.fuse = random.whole(50, 90) - 8 * state.wave;
    state.bombs.push({ id: `bomb-${++state.bombCount}`, ...dronePlace(state, random.pick(state.drones)) });
  }
  state.bombs = state.bombs.filter((bomb) => {
    bomb.y -= BOMB_SPEED;
    if (state.shield > 0 || Math.abs(bomb.x - state.x) > 0.7 || Math.abs(bomb.y - SHIP_Y - 0.4) > 0.5)
      return bomb.y > 0.5;
    state.lives--;
    state.shield = SHIELD_TICKS;
    emit("hurt", state.x, SHIP_Y + 0.5);
    return false;
  });
}

function observe(state) {
  const { status, x, vx, lives, wave, destroyed, fired } = state;
  return {
    status,
    player: { x, y: SHIP_Y, vx, vy: 0, w: 1.2, h: 1, grounded: true },
    entities: [
      ...state.drones.map((drone) => ({ id: drone.id, kind: "drone", ...dronePlace(state, drone) })),
      ...state.bombs.map((bomb) => ({ ...bomb, kind: "bomb" })),
      ...state.shots.map((shot) => ({ ...shot, kind: "shot" })),
    ],
    counters: { destroyed, wave, lives, shots_fired: fired, deaths: LIVES - lives },
  };
}
