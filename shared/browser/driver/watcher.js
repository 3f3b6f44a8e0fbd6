// Derives events from one observation after another.
/** @import { GameEvent, Player, Point, RawObservation, Rect } from "./types.js" */
import { contract } from "./contract.js";

/** Ticks outside the world, with no death, before it counts. A fall into a pit ends sooner. */
export const OUTSIDE_TICKS = 180;
/** Ticks of deep overlap with a solid before it counts. */
const OVERLAP_TICKS = 4;
/** Ticks for which a death still explains an overlap: being crushed is no fault. */
const CRUSH_TICKS = 30;
/** The part of the player's box, from each side, that may overlap. */
const SHALLOW = 0.3;
const COLUMNS = 256;

/** A reading of `world()`, with its solids sorted into columns. */
class Terrain {
  constructor() {
    const world = contract.world();
    this.bounds = world?.bounds;
    const solids = world?.solids ?? [];
    this.left = solids.reduce((least, { x }) => Math.min(least, x), Infinity);
    this.width = solids.reduce((most, { x, w }) => Math.max(most, x + w - this.left), 1e-9);
    /** @type {Rect[][]} */
    this.columns = [];
    for (const solid of solids) {
      for (let at = this.column(solid.x); at <= this.column(solid.x + solid.w); at++)
        (this.columns[at] ??= []).push(solid);
    }
  }

  /** @param {number} x */
  column(x) {
    return Math.max(0, Math.min(COLUMNS, ((x - this.left) / this.width) * COLUMNS)) | 0;
  }

  /** Above the top is not outside: players jump there and come back. @param {Player} player */
  excludes({ x, y, w = 0, h = 0 }) {
    const { bounds } = this;
    return Boolean(bounds && (x + w / 2 < bounds.x || x - w / 2 > bounds.x + bounds.w || y + h < bounds.y));
  }

  /** @param {Player} player */
  buries({ x, y, w = 0, h = 0 }) {
    // With no size given, there is no telling deep from shallow.
    if (!(h > 0)) return false;
    const reach = w * (0.5 - SHALLOW);
    const [low, high] = [y + h * SHALLOW, y + h * (1 - SHALLOW)];
    for (let at = this.column(x - reach), last = this.column(x + reach); at <= last; at++) {
      const column = this.columns[at];
      if (!column) continue;
      for (const solid of column) {
        if (x + reach > solid.x && x - reach < solid.x + solid.w && high > solid.y && low < solid.y + solid.h)
          return true;
      }
    }
    return false;
  }
}

/** Counts up with each death, whether the game counts deaths or lives. @param {RawObservation} state */
export function deathCount({ counters }) {
  return counters?.deaths ?? -(counters?.lives ?? 0);
}

/** Changes when any item is taken or put back. @param {RawObservation} state */
function takenMark({ items }) {
  let mark = 0;
  if (items) for (let i = 0; i < items.length; i++) if (items[i]?.taken) mark = (Math.imul(mark, 31) + i + 1) | 0;
  return mark;
}

/** @param {RawObservation} state */
function takenIds({ items }) {
  return new Set(items?.flatMap((item, index) => (item?.taken ? [String(item.id ?? index)] : [])));
}

/** The state of a clone until it is overwritten. @type {RawObservation} */
const BLANK = { status: "playing" };

export class Watcher {
  /** Ticks in a row outside the world. */
  outside = 0;
  /** Ticks in a row inside a solid. */
  buried = 0;
  /** Ticks until an overlap is reported; 0 for none. */
  verdictIn = 0;
  /** Where the player left the world or entered the solid. @type {Point | null} */
  breach = null;

  /** @param {RawObservation} state */
  constructor(state, terrain = new Terrain(), taken = takenIds(state)) {
    this.status = state.status;
    this.deaths = deathCount(state);
    this.escapes = state.escapes ?? 0;
    this.mark = takenMark(state);
    /** Replaced, never changed, so clones share it. */
    this.taken = taken;
    this.terrain = terrain;
    /** Where the goal was when the terrain was read. */
    this.goal = goalMark(state);
    this.x = state.player?.x ?? NaN;
    this.y = state.player?.y ?? NaN;
  }

  /** @returns {Watcher} */
  clone() {
    return Object.assign(new Watcher(BLANK, this.terrain, this.taken), this);
  }

  /** Whether more ticks would settle a pending event. */
  get suspicious() {
    return (
      (this.outside > 0 && this.outside < OUTSIDE_TICKS) ||
      (this.buried > 0 && this.buried < OVERLAP_TICKS) ||
      this.verdictIn > 0
    );
  }

  get place() {
    return Number.isNaN(this.x) ? null : { x: this.x, y: this.y };
  }

  /** @param {RawObservation} state @param {number} tick @param {GameEvent[]} events */
  step(state, tick, events) {
    const { status, player } = state;
    const mark = takenMark(state);
    if (mark !== this.mark) {
      const taken = takenIds(state);
      for (const id of taken)
        if (!this.taken.has(id)) events.push({ tick, kind: "pickup", subject: id, place: this.place });
      [this.mark, this.taken] = [mark, taken];
    }
    const deaths = deathCount(state);
    const died = deaths > this.deaths;
    if (died)
      events.push({
        tick,
        kind: "death",
        subject: state.counters?.deaths === undefined ? "lives" : "deaths",
        place: this.place,
      });
    if (status !== this.status && status !== "playing")
      events.push({ tick, kind: status === "won" ? "win" : "loss", subject: "", place: this.place });
    if ((state.escapes ?? 0) > this.escapes)
      events.push({ tick, kind: "out_of_bounds", subject: "", place: this.place });
    this.deaths = deaths;
    this.status = status;
    this.escapes = state.escapes ?? 0;

    if (died || status !== "playing" || !player) this.outside = this.buried = this.verdictIn = 0;
    else this.checkTerrain(state, player, tick, events);
    this.x = player?.x ?? NaN;
    this.y = player?.y ?? NaN;
  }

  /** @param {RawObservation} state @param {Player} player @param {number} tick @param {GameEvent[]} events */
  checkTerrain(state, player, tick, events) {
    // Worlds change, so the game is asked again on a new level and before each step towards a verdict.
    const goal = goalMark(state);
    const isDecisive = this.outside === 0 || this.outside === OUTSIDE_TICKS - 1;
    let [isOutside, isBuried] = [this.terrain.excludes(player), this.terrain.buries(player)];
    if (goal !== this.goal || (isOutside && isDecisive) || (isBuried && this.buried < OVERLAP_TICKS)) {
      this.goal = goal;
      this.terrain = new Terrain();
      [isOutside, isBuried] = [this.terrain.excludes(player), this.terrain.buries(player)];
    }
    this.outside = isOutside ? this.outside + 1 : 0;
    this.buried = isBuried ? this.buried + 1 : 0;
    if ((this.outside === 1 || this.buried === 1) && this.verdictIn === 0) this.breach = this.place;
    if (this.outside === OUTSIDE_TICKS) events.push({ tick, kind: "out_of_bounds", subject: "", place: this.breach });
    if (this.verdictIn > 0 && --this.verdictIn === 0)
      events.push({ tick, kind: "inside_solid", subject: "", place: this.breach });
    if (this.buried === OVERLAP_TICKS && this.verdictIn === 0) this.verdictIn = CRUSH_TICKS;
  }
}

/** In whole units, so that a goal that bobs does not have the world read on every tick. @param {RawObservation} state */
function goalMark({ goal }) {
  return goal ? (Math.round(goal.x) * 4096 + Math.round(goal.y)) | 0 : 0;
}
