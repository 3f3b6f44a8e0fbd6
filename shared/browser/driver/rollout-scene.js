// Turns observations into changes, so that what crosses the wire does not grow with the level.

/** @import { RawObservation } from "./types.js" */

/**
 * @typedef {{ id?: string | number, x: number, y: number, taken?: boolean, kind?: string }} Thing
 * @typedef {{ items: Thing[], entities: Thing[], counters: string[] }} Catalog
 * @typedef {object} Roster A list as it was when it last changed. Never modified, so scenes can share it.
 * @property {Thing["id"][]} ids
 * @property {unknown[]} states Whether each item is taken, or each entity's kind.
 * @property {number[]} indices Positions in the catalog.
 * @property {Float64Array} places
 */

const OFFERED = 1;
const TAKEN = 2;
const APPEARED = 3;
const GONE = 4;
export const COUNTER = 5;
const MOVERS = 3;

/** @type {Thing[]} */
const NOTHING = [];
/** @type {Roster} */
const EMPTY = { ids: [], states: [], indices: [], places: new Float64Array(0) };

/** Numbers things in the order that they are met, and keeps the new ones for Rust. */
class Register {
  /** @type {Map<string, number>} */
  indices = new Map();
  /** @type {unknown[]} */
  news = [];

  /** @param {string} key @param {() => unknown} describe */
  indexOf(key, describe) {
    let index = this.indices.get(key);
    if (index === undefined) {
      this.indices.set(key, (index = this.indices.size));
      this.news.push(describe());
    }
    return index;
  }
}

const items = new Register();
const entities = new Register();
const counters = new Register();

/** @param {unknown} value */
const finite = (value) => (Number.isFinite(value) ? value : 0);

/** @param {Thing} item @param {number} position */
function itemIndex(item, position) {
  const id = String(item.id ?? position).toWellFormed();
  return items.indexOf(id, () => ({ id, x: finite(item.x), y: finite(item.y), taken: !!item.taken }));
}

/** @param {Thing} entity @param {number} position */
function entityIndex(entity, position) {
  const id = String(entity.id ?? position).toWellFormed();
  const kind = String(entity.kind ?? "entity").toWellFormed();
  return entities.indexOf(`${id}\n${kind}`, () => ({ id, kind, x: finite(entity.x), y: finite(entity.y) }));
}

/** Gives the numbers that an earlier page used. @param {Catalog} known */
export function recall(known) {
  known.items.forEach(itemIndex);
  known.entities.forEach(entityIndex);
  for (const name of known.counters) counters.indexOf(name, () => name);
  takeNews();
}

export function takeNews() {
  return { items: items.news.splice(0), entities: entities.news.splice(0), counters: counters.news.splice(0) };
}

/**
 * Looks up only what moved to another position in the list: most changes are to one thing.
 * @param {Thing[]} things @param {unknown[]} states @param {Roster} old @param {(thing: Thing, position: number) => number} indexOf
 * @returns {Roster}
 */
function makeRoster(things, states, old, indexOf) {
  const places = new Float64Array(2 * things.length);
  let at = 0;
  const indices = things.map((thing, i) => {
    places[2 * i] = thing.x;
    places[2 * i + 1] = thing.y;
    if (old.ids[at] !== thing.id && old.ids[at + 1] === thing.id) at++;
    if (thing.id === undefined || old.ids[at] !== thing.id) return indexOf(thing, i);
    return old.states[at++] === states[i] ? old.indices[at - 1] : indexOf(thing, i);
  });
  return { ids: things.map((thing) => thing.id), states, indices, places };
}

/** Scratch space, by catalog position, for comparing two rosters without building sets. @type {number[]} */
const marks = [];
let stamp = 0;

/**
 * Records `change` for each member of `roster` that is not a member of `other`.
 * @param {Roster} roster @param {(state: unknown) => boolean} counts
 * @param {Roster} other @param {(state: unknown) => boolean} countsInOther
 * @param {number} change @param {number[]} changes
 */
function difference(roster, counts, other, countsInOther, change, changes) {
  stamp++;
  other.indices.forEach((index, i) => {
    while (marks.length <= index) marks.push(0);
    if (countsInOther(other.states[i])) marks[index] = stamp;
  });
  roster.indices.forEach((index, i) => {
    if (marks[index] !== stamp && counts(roster.states[i])) changes.push(change, index, 0);
  });
}

const always = () => true;
/** @param {unknown} taken */
const isTaken = (taken) => taken === true;
/** @param {unknown} taken */
const isOffered = (taken) => taken === false;

/** What the last observation showed besides the player. */
export class Scene {
  items = EMPTY;
  entities = EMPTY;
  /** @type {string[]} */
  counterNames = [];
  /** @type {number[]} */
  counterValues = [];
  /** Entities by their position in the roster, nearest first, and their squared distances. */
  static movers = { count: 0, at: new Int32Array(MOVERS + 1), distance: new Float64Array(MOVERS + 1) };

  clone() {
    const copy = new Scene();
    copy.items = this.items;
    copy.entities = this.entities;
    copy.counterNames = this.counterNames;
    copy.counterValues = this.counterValues;
    return copy;
  }

  /**
   * Appends what differs, three numbers a change, and fills `Scene.movers`.
   * @param {RawObservation} seen @param {number[]} changes
   */
  see(seen, changes) {
    this.#seeItems(seen.items ?? NOTHING, changes);
    this.#seeEntities(seen.entities ?? NOTHING, seen.player?.x ?? 0, seen.player?.y ?? 0, changes);
    this.#seeCounters(seen.counters ?? {}, changes);
  }

  /** @param {Thing[]} things @param {number[]} changes */
  #seeItems(things, changes) {
    const old = this.items;
    const { ids, states } = old;
    let same = things.length === ids.length;
    for (let i = 0; same && i < ids.length; i++) same = things[i].id === ids[i] && !!things[i].taken === states[i];
    if (same) return;
    this.items = makeRoster(things, things.map((item) => !!item.taken), old, itemIndex);
    difference(this.items, isOffered, old, isOffered, OFFERED, changes);
    difference(this.items, isTaken, old, isTaken, TAKEN, changes);
  }

  /** @param {Thing[]} things @param {number} x @param {number} y @param {number[]} changes */
  #seeEntities(things, x, y, changes) {
    const old = this.entities;
    const { ids, states, places } = old;
    const { movers } = Scene;
    movers.count = 0;
    let same = things.length === ids.length;
    for (let i = 0; same && i < ids.length; i++) {
      const thing = things[i];
      same = thing.id === ids[i] && thing.kind === states[i];
      if (thing.x === places[2 * i] && thing.y === places[2 * i + 1]) continue;
      const distance = (thing.x - x) * (thing.x - x) + (thing.y - y) * (thing.y - y);
      let rank = movers.count;
      for (; rank > 0 && movers.distance[rank - 1] > distance; rank--) {
        movers.distance[rank] = movers.distance[rank - 1];
        movers.at[rank] = movers.at[rank - 1];
      }
      movers.distance[rank] = distance;
      movers.at[rank] = i;
      if (movers.count < MOVERS) movers.count++;
    }
    if (same) return;
    movers.count = 0;
    this.entities = makeRoster(things, things.map((entity) => entity.kind), old, entityIndex);
    difference(this.entities, always, old, always, APPEARED, changes);
    difference(old, always, this.entities, always, GONE, changes);
  }

  /** @param {Record<string, number>} values @param {number[]} changes */
  #seeCounters(values, changes) {
    const { counterNames, counterValues } = this;
    let same = true;
    let count = 0;
    for (const name in values) {
      same &&= name === counterNames[count] && values[name] === counterValues[count];
      count++;
    }
    if (same && count === counterNames.length) return;
    this.counterNames = Object.keys(values);
    this.counterValues = Object.values(values);
    this.counterNames.forEach((name, i) => {
      const value = this.counterValues[i];
      const isNumber = Number.isFinite(value) || typeof value === "boolean";
      if (!isNumber || value === counterValues[counterNames[i] === name ? i : counterNames.indexOf(name)]) return;
      changes.push(COUNTER, counters.indexOf(name, () => name.toWellFormed()), Number(value));
    });
  }
}
