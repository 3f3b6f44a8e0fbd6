// Virtual time and the callbacks that wait on it.
/** @import { Win } from "./types.js" */

export const clock = {
  /** Ticks run since the game was ready. */
  tick: 0,
  /** Frames run since the load began. */
  frame: 0,
  /** Milliseconds since the load began. */
  now: 0,
  /** Called whenever the game asks for a callback or starts a load. */
  onRequest: () => {},
};

/** How often one callback may read the clock before it counts as waiting for it. */
const FREE_READS = 2000;
const BUSY_STEP = 1 / 1024;
/** Browsers stretch timers nested deeper than this to at least 4 ms. */
const FREE_DEPTH = 5;
/** Promise reactions that may follow one another after a callback. A longer chain goes on after the next. */
const MICROTASK_DEPTH = 20;

let reads = 0;
let depth = 0;

/** The time as the game sees it. It creeps forward under a busy-wait, which would otherwise never end. */
export function readClock() {
  if (++reads > FREE_READS) clock.now += BUSY_STEP;
  return clock.now;
}

/** @param {number} time */
export function moveClock(time) {
  clock.now = Math.max(clock.now, time);
  reads = 0;
  depth = 0;
}

/** Lets promise reactions run, as a browser does after each callback, without the cost of a real task. */
export async function drainMicrotasks() {
  for (let turn = 0; turn < MICROTASK_DEPTH; turn++) await undefined;
}

/** @typedef {{ id: number, owner: Document, due: number, depth: number, every?: number, run: () => void }} Timer */

/** The next due comes last. @type {Timer[]} */
const queue = [];
/** @type {Map<number, Timer>} */
const timers = new Map();
let lastId = 0;

/** @param {Timer} timer @param {number} from @param {number} delay */
function enqueue(timer, from, delay) {
  timer.due = from + (timer.depth > FREE_DEPTH ? Math.max(delay, 4) : delay);
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (queue[middle].due > timer.due) low = middle + 1;
    else high = middle;
  }
  queue.splice(low, 0, timer);
}

/**
 * @param {Win} win
 * @param {() => void} run
 * @param {number} [delay]
 * @param {boolean} [repeats]
 */
export function startTimer(win, run, delay = 0, repeats = false) {
  const wait = Math.max(delay | 0, repeats ? 1 : 0);
  const timer = { id: ++lastId, owner: win.document, due: 0, depth: depth + 1, every: repeats ? wait : undefined, run };
  timers.set(timer.id, timer);
  enqueue(timer, clock.now, wait);
  clock.onRequest();
  return timer.id;
}

/** @param {number} id */
export function stopTimer(id) {
  timers.delete(Number(id));
}

/** Runs the first timer due by `time`, and says whether there was one. @param {number} time */
export function runNextTimer(time) {
  while (queue.length > 0 && queue[queue.length - 1].due <= time) {
    const timer = /** @type {Timer} */ (queue.pop());
    if (!timers.has(timer.id)) continue;
    if (timer.every === undefined || !timer.owner.defaultView) timers.delete(timer.id);
    if (!timer.owner.defaultView) continue;
    moveClock(timer.due);
    depth = timer.depth++;
    if (timer.every !== undefined) enqueue(timer, timer.due, timer.every);
    runCallback(timer.owner, timer.run);
    return true;
  }
  return false;
}

/** @typedef {{ owner: Document, run: (time: number) => void }} FrameRequest */
/** @type {Map<number, FrameRequest>} */
export const frameRequests = new Map();

/** @param {Win} win @param {(time: number) => void} run */
export function requestFrame(win, run) {
  frameRequests.set(++lastId, { owner: win.document, run });
  clock.onRequest();
  return lastId;
}

/** Whether anything waits on the clock. */
export function isClockAwaited() {
  return timers.size > 0 || frameRequests.size > 0;
}

/** Runs the game's code, and reports what it throws as the browser would. @param {Document} owner @param {(time: number) => void} run */
export function runCallback(owner, run) {
  try {
    run(clock.now);
  } catch (error) {
    owner.defaultView?.reportError(error);
  }
}
