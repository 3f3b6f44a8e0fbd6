// What the scripts work with, besides the types in ../../common/types.d.ts.

interface Fault {
  /** The tuning parameters that move the metric. */
  tuning: (keyof Tuning)[];
}

/** Counts of what a level holds. */
type Stock = Record<Exclude<ThingKind, "goal">, number>;

/** All that is decided about a level before it is drawn. */
interface Plan {
  random: Random;
  moves: import("./moves.js").Moves;
  /** Exact when the doc states them. */
  width: number | undefined;
  height: number | undefined;
  /** How far the way forward should go when its size is not exact. */
  extent: number;
  endless: boolean;
  hasPits: boolean;
  needsPit: boolean;
  armoured: boolean;
  /** What the doc asks for. */
  required: Stock;
  /** What is welcome on top, if there is room. */
  optional: Stock;
  /** At the start and at the end, from 0 to 1. */
  difficulty: [number, number];
}
