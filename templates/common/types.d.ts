// What every kit has in common. A kit adds its `Style`, and may add fields to these.

/** The controls that are down during one tick. */
type Held = Record<string, boolean | undefined>;

interface Window {
  playproof: object;
}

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
  place: { x: number; y: number } | null;
  /** The play that shows it. */
  tape: { ticks: number; steps: { tick: number; key_down?: string; key_up?: string }[] } | null;
  /** For a `spec_mismatch`. */
  metric: string | null;
  measured: number | null;
}

/** The text of a data file, and what was built or changed. */
interface Draft {
  source: string;
  notes: string[];
}

/** What `observe` gave at one tick. */
interface Observation {
  status: "playing" | "won" | "lost";
  player: { x: number; y: number; vx: number; vy: number; grounded: boolean; w: number; h: number } | null;
  goal: { x: number; y: number } | null;
  items: { id: string; x: number; y: number; taken: boolean }[];
  entities: { id: string; kind: string; x: number; y: number }[];
  counters: Record<string, number>;
}

/** All that a `measure` script gets. */
interface Evidence {
  /** Replayed with real input. Each yields its states, one for each tick. */
  plays: { name: "solver" | "speedrunner" | "newbie" | "random"; states: Iterable<Observation> }[];
  /** How each persona did over all its episodes. */
  personas: { persona: string; episodes: number; wins: number; counters: Record<string, number> }[];
  /** What Playproof has measured already. */
  metrics: Record<string, number | undefined>;
}

/** A `data:` URL for each slot whose art was generated, from generated-assets.js. */
declare const ASSETS: Record<string, string>;
