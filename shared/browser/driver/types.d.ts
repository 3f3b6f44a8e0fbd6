// The shapes that cross to Rust (see proto/src/web), and the stage page's globals.

export type Win = Window & typeof globalThis & Record<string, any>;
export type Point = { x: number; y: number };
export type Rect = Point & { w: number; h: number };
export type Player = Rect & { vx: number; vy: number; grounded: boolean };
export type Item = Point & { id: string; taken: boolean };
export type Entity = Point & { id: string; kind: string };
export type World = { bounds: Rect | null; solids: Rect[] };

export type Observation = {
  status: "playing" | "won" | "lost";
  player: Player | null;
  goal: Point | null;
  items: Item[];
  entities: Entity[];
  counters: Record<string, number>;
};

/** What a game's `observe()` returns. `escapes` counts the times that it says the player left the world. */
export type RawObservation = Partial<Observation> & Pick<Observation, "status"> & { escapes?: number };

export type Input = {
  key_down?: string;
  key_up?: string;
  pointer_move?: Point;
  pointer_down?: Point;
  pointer_up?: Point;
};
export type Step = Input & { tick: number };
export type Tape = { ticks: number; steps: Step[] };

export type GameEvent = {
  tick: number;
  kind: "death" | "pickup" | "win" | "loss" | "out_of_bounds" | "inside_solid";
  subject: string;
  place: Point | null;
};
export type Fault = { kind: "boot_failure" | "runtime_error" | "hang" | "false_report"; tick: number; message: string };

export type Settings = {
  url: string;
  /** In decimal, as it may not fit a number. */
  seed: string;
  refreshRate: number;
  /** How many of the game's CSS pixels make one of the stage's. */
  zoom: number;
  muted: boolean;
  drawsEverything: boolean;
  expectsContract: boolean;
  adapter: string | null;
};

declare global {
  const driverSettings: Settings;
  /** Tells the watchdog how many ticks have finished. None asks the browser for a frame of its own. */
  function reportTicks(count: string): void;
  /** What outlasts one load of the game. */
  var lasting: { globals: Set<string>; storageUsed: boolean; durations: Map<string, Promise<number>> } | undefined;
}
