// Turn-based games: grows a level's graph of states breadth first, and plays turns with real keys.
/** @import { RawObservation, Tape } from "./types.js" */
import { clock } from "./clock.js";
import { GameFault, faults } from "./faults.js";
import { register } from "./calls.js";
import { advance } from "./ticks.js";
import { send } from "./input.js";
import { contract, findContract } from "./contract.js";

/** Where a move leads, if to no state of the graph. */
const [SOLVED, DIED, ELSEWHERE] = [-1, -2, -3];
const LONGEST_TURN = 600;
const MAX_MOVES = 8;

/** @returns {{ moves: string[], tallies?: string[], isWaiting(): boolean } | null} */
function declared() {
  const turns = contract.level === "searchable" && findContract()?.turns;
  if (!turns) return null;
  const { controls } = contract;
  const { moves, isWaiting } = turns;
  const areControls = Array.isArray(moves) && moves.every((move) => controls[move]?.length > 0);
  if (areControls && moves.length > 0 && moves.length <= MAX_MOVES && typeof isWaiting === "function") return turns;
  throw new GameFault("false_report", `turns needs isWaiting(), and from 1 to ${MAX_MOVES} controls as its moves`);
}

class Turns {
  ticks = 0;

  constructor() {
    const turns = declared();
    if (!turns) throw new GameFault("false_report", "the game no longer declares its turns");
    this.turns = turns;
    this.tallies = new Set([...(turns.tallies ?? []), "deaths"]);
    const names = Object.keys(contract.controls);
    const holding = (/** @type {string} */ name) => Object.fromEntries(names.map((other) => [other, other === name]));
    this.idle = holding("");
    this.held = new Map(names.map((name) => [name, holding(name)]));
  }

  /** @param {number} waited */
  isOver(waited) {
    if (waited > LONGEST_TURN) throw new GameFault("hang", `a turn goes on for over ${LONGEST_TURN / 60} s`);
    return waited > 0 && (this.turns.isWaiting() || (waited % 30 === 0 && contract.peek().status !== "playing"));
  }

  /** A turn is a tap of one tick, and then a wait. @param {string} control */
  byUpdate(control) {
    contract.update(this.held.get(control) ?? this.idle);
    let waited = 0;
    for (; !this.isOver(waited); waited++) contract.update(this.idle);
    this.ticks += 1 + waited;
  }

  /** @param {string} code @param {Tape["steps"]} steps Gains the key's events. @param {() => void} [afterTick] */
  async byKey(code, steps, afterTick) {
    for (let waited = -1; !this.isOver(waited); waited++, this.ticks++) {
      if (waited <= 0) {
        steps.push(waited < 0 ? { tick: clock.tick, key_down: code } : { tick: clock.tick, key_up: code });
        await send(steps[steps.length - 1]);
      }
      await advance();
      afterTick?.();
    }
  }

  /** All that tells two states apart. Entities of one kind can stand in for each other. @param {RawObservation} raw */
  keyOf({ player, items, entities, counters }) {
    let key = `${player?.x},${player?.y}|`;
    for (const item of items ?? []) key += item.taken ? "1" : "0";
    for (const name in counters) if (!this.tallies.has(name)) key += `|${counters[name]}`;
    return key + Array.from(entities ?? [], ({ kind, x, y }) => `${kind}${x},${y}`).sort().join();
  }
}

/** The states of one level, numbered in the order of their distance from its start. */
class Graph extends Turns {
  /** @type {Map<string, number>} */
  ids = new Map();
  /** Of the states whose moves are still to be tried. @type {unknown[]} */
  saves = [];
  expanded = 0;
  root = contract.save();
  opening = contract.observe();
  /** The first state at each place, with each item taken, and after an error. */
  firsts = { places: new Map(), items: new Map(), error: /** @type {[number, number] | null} */ (null) };
  /** @type {Map<string, number>} */
  counters = new Map();
  /** The kind of each entity. @type {Map<string, string>} */
  kinds = new Map();

  constructor() {
    super();
    this.add(this.keyOf(contract.peek()), contract.peek());
  }

  /** @param {string} key @param {RawObservation} raw */
  add(key, { player, items, entities, counters }) {
    const id = this.ids.size;
    this.ids.set(key, id);
    this.saves.push(contract.save());
    const { places, items: taken } = this.firsts;
    const place = `${player?.x},${player?.y}`;
    if (player && !places.has(place)) places.set(place, [{ x: player.x, y: player.y }, id]);
    items?.forEach((item, at) => item.taken && !taken.has(`${item.id ?? at}`) && taken.set(`${item.id ?? at}`, id));
    entities?.forEach((entity, at) => this.kinds.set(`${entity.id ?? at}`, `${entity.kind ?? "entity"}`));
    for (const name in counters) {
      const value = Number(counters[name]);
      if (Number.isFinite(value) && !(value <= (this.counters.get(name) ?? NaN))) this.counters.set(name, value);
    }
    return id;
  }

  /** @param {RawObservation} raw */
  ending({ status, counters }) {
    const { level, deaths = 0 } = this.opening.counters;
    if (status === "won" || (level !== undefined && Number(counters?.level) > level)) return SOLVED;
    return status === "lost" || Number(counters?.deaths) > deaths ? DIED : undefined;
  }

  /** Where each move leads from the next state. */
  expand() {
    const from = this.expanded++;
    const save = this.saves[from];
    this.saves[from] = null;
    return this.turns.moves.map((move, index) => {
      const faultsBefore = faults.count;
      contract.load(save);
      this.byUpdate(move);
      if (faults.count > faultsBefore) this.firsts.error ??= [from, index];
      const raw = contract.peek();
      const key = this.keyOf(raw);
      return this.ending(raw) ?? this.ids.get(key) ?? this.add(key, raw);
    });
  }
}

/** @type {Graph} */
let graph;

register("turns.declared", () => declared()?.moves ?? null);

// Takes these moves from the last level's start, or from wherever play is, and begins a graph there.
register("turns.begin", (/** @type {string[] | null} */ moves) => {
  if (moves) contract.load(graph.root);
  for (const move of moves ?? []) graph.byUpdate(move);
  graph = new Graph();
  return [graph.opening, contract.world()];
});

// Gives the edges of the states that it expands.
register("turns.grow", (/** @type {{ most: number, until_solved: boolean }} */ { most, until_solved }) => {
  const edges = [];
  while (graph.expanded < Math.min(graph.ids.size, most)) {
    const next = graph.expand();
    edges.push(...next);
    if (until_solved && next.includes(SOLVED)) break;
  }
  return edges;
});

register("turns.census", () => ({
  places: [...graph.firsts.places.values()],
  items: Object.fromEntries(graph.firsts.items),
  error: graph.firsts.error,
  counters: Object.fromEntries(graph.counters),
  kinds: Object.fromEntries(graph.kinds),
  ticks: graph.ticks,
}));

// Where each path leads from the level's start: first its controls by `update`, then its keys for real.
register("turns.try", async (/** @type {{ controls: string[], keys: string[] }[]} */ paths) => {
  const ends = [];
  for (const { controls, keys } of paths) {
    contract.load(graph.root);
    for (const control of controls) graph.byUpdate(control);
    for (const code of keys) await graph.byKey(code, []);
    const raw = contract.peek();
    ends.push(graph.ending(raw) ?? graph.ids.get(graph.keyOf(raw)) ?? ELSEWHERE);
  }
  return ends;
});

// Plays with real keys, and no snapshot. `pause` is the ticks to rest before each turn.
register("turns.play", async (/** @type {{ keys: string[], pause: number }} */ { keys, pause }) => {
  const turns = new Turns();
  /** @type {Tape["steps"]} */
  const steps = [];
  const played = [];
  for (const code of keys) {
    for (let rested = 0; rested < pause; rested++) await advance();
    const [pressed, before] = [clock.tick, turns.keyOf(contract.peek())];
    let delay = /** @type {number | null} */ (null);
    await turns.byKey(code, steps, () => {
      if (delay === null && turns.keyOf(contract.peek()) !== before) delay = clock.tick - pressed;
    });
    const state = contract.observe();
    played.push({ tick: clock.tick, delay, state: { ...state, entities: [] } });
    if (state.status !== "playing") break;
  }
  return { steps, turns: played };
});
