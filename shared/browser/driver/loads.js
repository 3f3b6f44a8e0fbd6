// Holds time still while real work finishes.
//
// The game hears of a result only when everything begun with it has arrived, and then in the order asked for.
// A slow load and a fast one therefore look the same.
/** @import { Win } from "./types.js" */
import { onWindow } from "./stage.js";
import { clock, drainMicrotasks } from "./clock.js";

/** Loads may start one another this many times before time moves on. */
const MAX_ROUNDS = 100;

/** @typedef {{ owner: Document, arrived: Promise<unknown>, deliver: (result: any) => void }} Load */
/** @type {Load[]} */
export const loads = [];
/** Resolves when a document goes, as its loads then never arrive. @type {WeakMap<Document, Promise<unknown>>} */
const departures = new WeakMap();

onWindow((win) => departures.set(win.document, new Promise((resolve) => win.addEventListener("pagehide", resolve))));

/**
 * @template T
 * @param {Win} win
 * @param {Promise<T>} arrived Must not reject.
 * @param {(result: T) => void} [deliver]
 */
export function hold(win, arrived, deliver = () => {}) {
  const departed = departures.get(win.document);
  loads.push({ owner: win.document, arrived: departed ? Promise.race([arrived, departed]) : arrived, deliver });
  clock.onRequest();
}

/** The same promise, settled in its turn. @template T @param {Win} win @param {Promise<T>} promise @returns {Promise<T>} */
export function holdPromise(win, promise) {
  return new win.Promise((resolve, reject) => {
    hold(win, Promise.allSettled([promise]), ([result]) =>
      result.status === "fulfilled" ? resolve(result.value) : reject(result.reason),
    );
  });
}

/** Keeps the browser's own events from the game. @param {EventTarget} target @param {string[]} types @param {(event: Event) => void} [heard] */
export function intercept(target, types, heard) {
  const listener = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    heard?.(event);
  };
  for (const type of types) EventTarget.prototype.addEventListener.call(target, type, listener, true);
}

let isWaiting = false;
/** @type {((value?: unknown) => void)[]} */
const requestWaits = [];
clock.onRequest = () => {
  while (isWaiting && requestWaits.length > 0) requestWaits.pop()?.();
};

/** Resolves when code that a load brought in asks for a callback or a load of its own. */
export function nextRequest() {
  return new Promise((resolve) => requestWaits.push(resolve));
}

/** @type {(() => void)[]} */
const preparations = [];

/** Runs `prepare` before real time is let pass. @param {() => void} prepare */
export function beforeWaiting(prepare) {
  preparations.push(prepare);
}

export async function settle() {
  await drainMicrotasks();
  for (let round = 0; round < MAX_ROUNDS && loads.length > 0; round++) {
    for (const prepare of preparations) prepare();
    const batch = loads.splice(0);
    isWaiting = true;
    const results = await Promise.all(batch.map((load) => load.arrived));
    isWaiting = false;
    for (const [index, { owner, deliver }] of batch.entries()) {
      if (owner.defaultView) deliver(results[index]);
      await drainMicrotasks();
    }
  }
}

/** Lets the browser run the tasks that it has queued. */
export function realTask() {
  return scheduler.postTask(() => {});
}
