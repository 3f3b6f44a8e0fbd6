// The game's rules. This is a placeholder: touch three sparks.

/** In world units, with y up. The screen shows 32 by 18. */
const WORLD = { bounds: { x: 0, y: 0, w: 32, h: 18 }, solids: [] };
/** Control name to `KeyboardEvent.code` names. P, M, R, Enter and Escape pause, mute and restart unless listed here. */
const CONTROLS = { left: ["ArrowLeft", "KeyA"], right: ["ArrowRight", "KeyD"] };
/**
 * Null, or for a turn-based game `{ moves, tallies, isWaiting: (state) => boolean }`.
 * @type {{ isWaiting(state: State): boolean } | null}
 */
const TURNS = null;

/** @typedef {ReturnType<typeof createState>} State */

/** Plain data only: numbers, strings, booleans, null, arrays and objects. @param {number} seed */
function createState(seed) {
  return { status: "playing", random: seed, x: 16, spark: 24, score: 0 };
}

/** One sixtieth of a second. @param {State} state @param {Held} held @param {Emit} emit */
function step(state, held, emit) {
  state.x = within(state.x + (Number(!!held.right) - Number(!!held.left)) * 0.2, 1, 31);
  if (Math.abs(state.x - state.spark) > 1) return;
  emit("spark", state.spark, 4.5);
  state.spark = new Random(state).whole(2, 12) + (state.x < 16 ? 18 : 0);
  if (++state.score === 3) state.status = "won";
}

/** What the bots see. @param {State} state */
function observe({ status, x, spark, score }) {
  return {
    status,
    player: { x, y: 4, w: 1, h: 1, grounded: true },
    entities: [{ id: `spark-${score}`, kind: "spark", x: spark, y: 4 }],
    counters: { score },
  };
}
