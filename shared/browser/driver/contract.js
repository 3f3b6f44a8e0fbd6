// The game's contract, checked and in one shape.
/** @import { Observation, RawObservation, Rect, World } from "./types.js" */
import { stage } from "./stage.js";
import { GameFault, describe, faults } from "./faults.js";
import { countTick, register } from "./calls.js";
import { fromIterplay } from "./iterplay.js";

const MAX_THINGS = 10_000;
const MAX_SOLIDS = 200_000;
const MAX_COUNTERS = 200;
const MAX_NAME = 200;
const MAX_JSON = 1_000_000;

/** What the game offers. @type {any} */
let api = null;
/** The object that `api` was made from. @type {unknown} */
let offered = null;

/** Looks for the contract anew, as it moves when the game reloads. Returns it, ready or not. */
export function findContract() {
  for (const win of stage.windows) {
    const found = typeof win.playproof?.observe === "function" ? win.playproof : win.iterplay?.getState && win.iterplay;
    if (!found) continue;
    if (found === offered) return api;
    const candidate = found.observe ? found : fromIterplay(found);
    // The old page answers until the new one is ready.
    if (!isReady(candidate)) return candidate;
    [api, offered] = [candidate, found];
    if (candidate !== found) ask("reset()", candidate.begin);
    return api;
  }
  return null;
}

/** @param {any} candidate */
export function isReady(candidate) {
  return Boolean(ask("ready", () => candidate.ready ?? true));
}

/** @template T @param {string} name @param {() => T} call */
function ask(name, call) {
  try {
    return call();
  } catch (error) {
    throw new GameFault("runtime_error", `${name} threw ${describe(error)}`);
  }
}

/** @param {string} complaint @param {string} [method] @returns {never} */
function reject(complaint, method = "observe") {
  throw new GameFault("false_report", `${method}() returned ${complaint}`);
}

/** @param {any} value @param {string} name @param {string} [method] */
function finite(value, name, method) {
  if (!Number.isFinite(value)) reject(`${typeof value === "number" ? value : typeof value} for ${name}`, method);
  return /** @type {number} */ (value);
}

/** @param {unknown} value */
function label(value) {
  const text = String(value);
  return text.length <= MAX_NAME ? text.toWellFormed() : reject(`a name of over ${MAX_NAME} characters`);
}

/** @param {any} list @param {string} name */
function checkList(list, name) {
  if (!list) return;
  if (!Array.isArray(list)) reject(`${name} that are not an array`);
  if (list.length > MAX_THINGS) reject(`over ${MAX_THINGS} ${name}`);
}

/** @param {any} point @param {string} name */
function copyPoint(point, name) {
  return { x: finite(point?.x, `${name}.x`), y: finite(point?.y, `${name}.y`) };
}

/** @param {any} rect @returns {Rect} */
function copyRect(rect) {
  const side = (/** @type {string} */ name) => finite(rect?.[name], `a rectangle's ${name}`, "world");
  return { x: side("x"), y: side("y"), w: side("w"), h: side("h") };
}

/** @param {RawObservation} raw @returns {Observation} */
export function copyObservation({ status, player, goal, items, entities, counters }) {
  const numbers = Object.entries(counters ?? {}).filter(
    ([, value]) => typeof value === "number" || typeof value === "boolean",
  );
  if (numbers.length > MAX_COUNTERS) reject(`over ${MAX_COUNTERS} counters`);
  const optional = (/** @type {"vx" | "vy" | "w" | "h"} */ name) => finite(player?.[name] ?? 0, `player.${name}`);
  return {
    status,
    player: player
      ? {
          x: player.x,
          y: player.y,
          vx: optional("vx"),
          vy: optional("vy"),
          grounded: Boolean(player.grounded),
          w: optional("w"),
          h: optional("h"),
        }
      : null,
    goal: goal ? copyPoint(goal, "goal") : null,
    items: Array.from(items ?? [], (item, index) => ({
      id: label(item?.id ?? index),
      ...copyPoint(item, "an item"),
      taken: Boolean(item.taken),
    })),
    entities: Array.from(entities ?? [], (entity, index) => ({
      id: label(entity?.id ?? index),
      kind: label(entity?.kind ?? "entity"),
      ...copyPoint(entity, "an entity"),
    })),
    counters: Object.fromEntries(
      numbers.map(([name, value]) => [label(name), finite(Number(value), `counters.${name}`)]),
    ),
  };
}

/** Too slow for every tick. @param {RawObservation} raw */
export function checkSize(raw) {
  let size = 0;
  try {
    size = JSON.stringify(raw).length;
  } catch {
    // A game may hand over its own objects, cycles and all. Only the contract's fields are ever copied.
  }
  if (size > MAX_JSON) reject("over 1 MB");
}

export const contract = {
  /** @returns {"black_box" | "observed" | "searchable"} */
  get level() {
    if (!api) return "black_box";
    return ["save", "load", "update"].every((name) => typeof api[name] === "function") ? "searchable" : "observed";
  },

  /** @returns {Record<string, string[]>} */
  get controls() {
    const declared = Object.entries(api?.controls ?? {}).slice(0, MAX_COUNTERS);
    return Object.fromEntries(declared.map(([name, codes]) => [label(name), [codes].flat().map(label)]));
  },

  /** The game's own object, which it may go on changing. @returns {RawObservation} */
  peek() {
    let raw;
    try {
      raw = api.observe();
    } catch (error) {
      throw new GameFault("runtime_error", `observe() threw ${describe(error)}`);
    }
    const status = raw?.status;
    if (status !== "playing" && status !== "won" && status !== "lost")
      reject('a status other than "playing", "won" or "lost"');
    const { player } = raw;
    if (player && !(Number.isFinite(player.x) && Number.isFinite(player.y))) copyPoint(player, "player");
    checkList(raw.items, "items");
    checkList(raw.entities, "entities");
    return raw;
  },

  /** A copy, with every field. */
  observe() {
    return copyObservation(contract.peek());
  },

  /** A copy. @returns {World | null} */
  world() {
    const world = typeof api?.world === "function" && ask("world()", () => api.world());
    if (!world) return null;
    if (world.solids?.length > MAX_SOLIDS) reject(`over ${MAX_SOLIDS} solids`, "world");
    return { bounds: world.bounds ? copyRect(world.bounds) : null, solids: Array.from(world.solids ?? [], copyRect) };
  },

  /** @returns {unknown} */
  save() {
    return ask("save()", () => api.save());
  },

  /** @param {unknown} data */
  load(data) {
    ask("load()", () => api.load(data));
  },

  /** @param {Record<string, boolean>} held */
  update(held) {
    try {
      api.update(held);
    } catch (error) {
      faults.reportThrown(error);
    }
    countTick();
  },
};

register("observe", () => {
  if (!api) return null;
  const raw = contract.peek();
  checkSize(raw);
  return copyObservation(raw);
});
register("world", contract.world);
