// A cell is a tile's index, row by row from the top left. The contract's y points up.

/** The content of `game/data.js`. */
interface GameData {
  title: string;
  /** Control name to `KeyboardEvent.code` names: left, right, up, down, restart, and undo if moves can be taken back. */
  controls: Record<string, string[]>;
  style: Style;
  levels: LevelData[];
}

interface Style {
  theme: string;
  hero: string;
  block: string;
  item: string;
}

interface LevelData {
  name: string;
  /** The fewest moves that solve it, to show the player. Nothing is judged by it. */
  par?: number;
  rows: string[];
}

type Direction = "left" | "right" | "up" | "down";
/** What can be used up: taken, unlocked or filled. */
type ThingKind = "item" | "key" | "door" | "pit";

interface Thing {
  kind: ThingKind;
  cell: number;
  /** Its bit in `Board.used`. */
  bit: number;
}

/** What never changes in a level. */
interface Level {
  width: number;
  height: number;
  /** By cell. Outside the rooms there is only wall. */
  tiles: ("wall" | "floor" | "switch" | "gate" | "exit")[];
  thingAt: (Thing | undefined)[];
  things: Thing[];
  switches: number[];
  gates: number[];
  exit: number;
  /** The bits of its items. */
  items: number;
  /** What each direction adds to a cell. */
  steps: Record<Direction, number>;
  start: Board;
}

/** What a move changes. Never edited, so that history and saves can share it. */
interface Board {
  readonly at: number;
  /** Each block's cell, or `SUNK`. */
  readonly blocks: readonly number[];
  readonly used: number;
  /** In hand. */
  readonly keys: number;
}

interface Past {
  readonly board: Board;
  readonly moves: number;
  readonly before: Past | null;
}

interface State {
  status: "playing" | "won";
  tick: number;
  level: number;
  board: Board;
  /** The board that the present turn began on. */
  from: Board;
  past: Past | null;
  /** Ticks left of the present turn, and of the cheer after a level. */
  busy: number;
  cheer: number;
  facing: Direction;
  /** The controls that were down at the last tick, the latest last. */
  down: readonly string[];
  /** Ticks since the latest of them was pressed. */
  heldFor: number;
  /** A control that was pressed during a turn, or "". */
  queued: string;
  /** In this level, less those undone. */
  moves: number;
  /** In the levels that are solved. */
  earlierMoves: number;
  pushes: number;
  undos: number;
  restarts: number;
}

type Effect = ThingKind | "step" | "push" | "bump" | "switch" | "open" | "undo" | "restart" | "level" | "win";
type Listener = (effect: Effect, cell: number) => void;

interface Simulation {
  levels: Level[];
  /** Replaced by a new game and by the contract's `load`, so read it afresh each frame. */
  state: State;
}

declare const GAME: GameData;
