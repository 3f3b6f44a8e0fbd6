// What Playproof hands to `generate` and `repair`, and what they hand back.

/** The range that a metric must fall in. A feature is 1 or 0. */
interface Target {
  value: number;
  min: number | null;
  max: number | null;
}

/** A spec, as far as a kit can act on it. */
interface Order {
  title: string;
  style: Partial<Style>;
  /** By metric, each within the manifest's range. */
  targets: Record<string, Target | undefined>;
  seed: string;
}

/** A confirmed finding. */
interface Fault {
  id: string;
  kind: string;
  subject: string;
  place: Point | null;
  /** The play that shows it. */
  tape: { ticks: number; steps: { tick: number; key_down?: string; key_up?: string }[] } | null;
  /** For a `spec_mismatch`. */
  metric: string | null;
  measured: number | null;
  /** The tuning parameters that move the metric. */
  tuning: (keyof Tuning)[];
}

/** The text of a data file, and what was built or changed. */
interface Draft {
  source: string;
  notes: string[];
}

/** Counts of what a level holds. */
type Stock = Record<Exclude<ThingKind, "goal">, number>;

/** All that is decided about a level before it is drawn. */
interface Plan {
  random: import("./random.js").Random;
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
