import { distance } from "./numbers.js";

/**
 * Where a fault shows.
 * @typedef {object} Scene
 * @property {number} level From 0.
 * @property {Point} place Within the level, however many laps came before.
 * @property {Point} footing The tile where the player last stood.
 * @property {State} state
 */

/**
 * A finding names a place and not a level, so its tape is followed to where it comes nearest to that place.
 * @param {GameData} data What the tape was played on.
 * @param {Fault} fault
 * @returns {Scene}
 */
export function findScene(data, { tape, place }) {
  const sim = createSimulation(data);
  const { state } = sim;
  /** @type {(point: Point) => Point} */
  const local = ({ x, y }) => ({ x: x - state.lap * sim.level.lap.x, y: y - state.lap * sim.level.lap.y });
  const tile = () => ({ x: Math.floor(local(state).x), y: Math.round(local(state).y) });
  let footing = tile();
  const capture = () => ({ level: state.level, place: local(place ?? state), footing, state: copyState(state) });
  let scene = capture();
  let least = Infinity;
  const down = new Set();
  /** @type {Held} */
  const held = {};
  const steps = tape?.steps.toReversed() ?? [];
  for (let tick = 0; tick < (tape?.ticks ?? 0); tick++) {
    while (steps.at(-1)?.tick === tick) {
      const step = steps.pop();
      down.add(step?.key_down).delete(step?.key_up);
      for (const [control, codes] of Object.entries(data.controls))
        held[control] = codes.some((code) => down.has(code));
    }
    const { level } = state;
    stepSimulation(sim, held);
    // The player may stand on the very edge of a tile, with their middle over the drop.
    const isFirm = state.riding >= 0 || isSolid(sim.level, Math.floor(state.x), Math.round(state.y) - 1);
    if ((state.grounded && isFirm) || state.level !== level) footing = tile();
    const gap = place ? distance(place, state) : 0;
    if (gap > least + 0.25) continue;
    least = Math.min(least, gap);
    scene = capture();
  }
  return scene;
}
