// Lengths are in tiles, with y up and the origin at a level's lower left. There are 60 ticks in a second.

/** The content of `game/data.js`. */
interface GameData {
  title: string;
  tuning: Tuning;
  /** Control name to `KeyboardEvent.code` names: left, right, jump, and dash if the player can dash. */
  controls: Record<string, string[]>;
  style: Style;
  levels: LevelData[];
}

interface Tuning {
  /** Tiles a second. */
  runSpeed: number;
  /** Ticks from rest to full speed on the ground. */
  runUpTicks: number;
  /** Upward speed at take-off. 0 for a player who cannot jump. */
  jumpSpeed: number;
  /** Tiles a second squared, while rising. */
  gravity: number;
  /** Multiplies gravity while falling. */
  fallGravityScale: number;
  fallSpeed: number;
  coyoteTicks: number;
  bufferTicks: number;
  /** Letting go of the button cuts the jump short. */
  variableJump: boolean;
  doubleJump: boolean;
  wallJump: boolean;
  /** 0 for a player who cannot dash. */
  dashDistance: number;
  /** How high a spring throws the player. */
  springHeight: number;
}

interface Style {
  theme: string;
  time: string;
  item: string;
  enemy: string;
  flyer: string;
  chaser: string;
  hero: string;
  goal: string;
}

interface LevelData {
  name: string;
  /** The way forward is up, not right. */
  vertical?: boolean;
  /** The rows repeat for ever along the way forward. There is no goal, and a death ends the game. */
  endless?: boolean;
  /** A deadly wall, or a flood in a vertical level. It sleeps until the player is `wakesAt` tiles along the way. */
  chaser?: { speed: number; wakesAt: number };
  /** Top row first. `game/sim/level.js` has the legend. */
  rows: string[];
}

interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are the lower left corner. */
interface Box extends Point {
  w: number;
  h: number;
}

type ThingKind =
  | "item"
  | "goal"
  | "checkpoint"
  | "spike"
  | "spring"
  | "one_way_platform"
  | "moving_platform"
  | "crumbling_platform"
  | "patroller"
  | "flyer"
  | "key"
  | "door";

/** Anything in a level but solid ground. Its box is whole tiles; a run of spikes, platform or door tiles is one thing. */
interface Thing extends Box {
  /** Unique across levels. */
  id: string;
  kind: ThingKind;
  /** Its place in `Level.things`. */
  index: number;
  /** A mover swings between (x, y) and (x + dx, y + dy). Use `thingX` and `thingY`. */
  dx: number;
  dy: number;
  /** Where in its swing a mover is at tick 0, in ticks. */
  phase: number;
  /** An enemy that cannot be stomped. */
  armoured: boolean;
}

interface Level {
  name: string;
  width: number;
  height: number;
  vertical: boolean;
  endless: boolean;
  /** How far each lap of an endless level lies from the one before; (0, 0) otherwise. */
  lap: Point;
  chaser: { speed: number; wakesAt: number } | null;
  /** The middle of the player's feet. */
  start: Point;
  /** 1 for solid ground, at `y * width + x`. Use `isSolid`. */
  tiles: Uint8Array;
  things: Thing[];
  /** The things that can touch a player in each square of the level. Use `thingsNear`. */
  squares: Thing[][];
}

/** All that changes in play. Every field is a plain value or an array that is replaced and never edited. */
interface State {
  status: "playing" | "won" | "lost";
  /** Stops when the game ends. */
  tick: number;
  /** From 0. */
  level: number;
  /** Which repeat of an endless level the player is in. Its things lie at `lap * level.lap` plus their own place. */
  lap: number;
  /** The middle of the feet. The body is `PLAYER_WIDTH` by `PLAYER_HEIGHT`. */
  x: number;
  y: number;
  vx: number;
  vy: number;
  facing: number;
  grounded: boolean;
  /** The index of the platform under the feet, or -1. */
  riding: number;
  /** The side, -1 or 1, of the wall that the player slides down; or 0. */
  sliding: number;
  /** Ticks left of each. */
  coyote: number;
  buffer: number;
  dashing: number;
  dashRest: number;
  wallKick: number;
  /** Rising from a jump that letting go would cut short. */
  jumping: boolean;
  canAirJump: boolean;
  canDash: boolean;
  jumpHeld: boolean;
  dashHeld: boolean;
  /** The index of the checkpoint to respawn at, or -1. */
  checkpoint: number;
  /** Indices of this level's taken items. Use `isGone`. */
  taken: readonly number[];
  /** Indices of this level's taken keys, opened doors and stomped enemies. Use `isGone`. */
  cleared: readonly number[];
  /** Platforms that were stepped on and are not back yet. Use `crumbleAge`. */
  crumbling: readonly { index: number; since: number }[];
  /** The chaser's front: an x, or a y in a vertical level. */
  chaser: number;
  chaserAwake: boolean;
  /** The furthest that the player has come in an endless level. */
  furthest: number;
  /** Items taken in all levels. */
  items: number;
  /** Keys in hand. */
  keys: number;
  deaths: number;
  spikeDeaths: number;
  pitDeaths: number;
  enemyDeaths: number;
  checkpointDeaths: number;
  stomps: number;
}

type Effect =
  | "jump"
  | "air_jump"
  | "wall_jump"
  | "land"
  | "dash"
  | "stomp"
  | "pickup"
  | "key"
  | "death"
  | "checkpoint"
  | "spring"
  | "crumble"
  | "door"
  | "level"
  | "win";

/** Hears what should be seen and heard, and where. After `death` and `level` the player is somewhere else. */
type Listener = (effect: Effect, x: number, y: number) => void;

interface Simulation {
  tuning: Tuning;
  levels: Level[];
  /** `levels[state.level]`. */
  level: Level;
  /** Replaced by `restart` and by the contract's `load`, so read it afresh each frame. */
  state: State;
  /** Set only during a `stepSimulation` that was given one. */
  listener: Listener | null;
}

declare const GAME: GameData;
