// Puts each way of telling the time, or of waiting, on the virtual clock.
/** @import { Win } from "./types.js" */
import { define, nameLimit, onWindow, settings, wrap } from "./stage.js";
import { clock, frameRequests, readClock, requestFrame, startTimer, stopTimer } from "./clock.js";

/** Each seed starts at its own second, as some games seed themselves from the date. */
const EPOCH = Date.UTC(2025, 0, 15, 12) + Number(BigInt(settings.seed) % 10_000n) * 1000;

export function currentDate() {
  return EPOCH + Math.floor(readClock());
}

/** @param {Win} win */
function replaceTimers(win) {
  /** @param {boolean} repeats */
  const timer =
    (repeats) =>
    (/** @type {any} */ handler, /** @type {number} */ delay, /** @type {unknown[]} */ ...args) => {
      const run = typeof handler === "function" ? () => handler.apply(win, args) : () => win.eval(String(handler));
      return startTimer(win, run, delay, repeats);
    };
  const after = (delay = 0) => new win.Promise((resolve) => startTimer(win, () => resolve(undefined), delay));
  Object.assign(win, {
    setTimeout: timer(false),
    setInterval: timer(true),
    clearTimeout: stopTimer,
    clearInterval: stopTimer,
    cancelIdleCallback: stopTimer,
    /** @param {IdleRequestCallback} callback */
    requestIdleCallback(callback) {
      const run = () => {
        const end = clock.now + 1;
        callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - readClock()) });
      };
      return startTimer(win, run, 16);
    },
  });
  wrap(win.scheduler, "postTask", () => (task, options) => after(options?.delay).then(() => task()));
  wrap(win.scheduler, "yield", () => after);
  win.AbortSignal.timeout = (delay) => {
    const controller = new win.AbortController();
    startTimer(win, () => controller.abort(new win.DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  };
}

/** @param {Win} win */
function replacePerformance(win) {
  const start = clock.now;
  const now = () => readClock() - start;
  win.performance.now = now;
  define(win.performance, "timeOrigin", () => EPOCH + start);
  define(win.performance.timing, "navigationStart", () => EPOCH + Math.floor(start));
  define(win.document.timeline, "currentTime", () => clock.now - start);
  wrap(
    win.performance,
    "mark",
    (native) => (name, options) => native.call(win.performance, name, { startTime: now(), ...options }),
  );
  wrap(win.performance, "measure", (native) => (name, from, end) => {
    const span = typeof from === "object" && from ? { ...from } : { start: from, end };
    if (span.duration === undefined) span.end ??= now();
    return native.call(win.performance, name, span);
  });

  const stamps = new WeakMap();
  define(win.Event.prototype, "timeStamp", function () {
    if (!stamps.has(this)) stamps.set(this, clock.now - start);
    return stamps.get(this);
  });

  win.requestAnimationFrame = win.webkitRequestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) =>
    requestFrame(win, (time) => callback.call(win, time - start));
  win.cancelAnimationFrame = win.webkitCancelAnimationFrame = (/** @type {number} */ id) =>
    void frameRequests.delete(id);
}

/** @param {Win} win */
function replaceDate(win) {
  const Native = win.Date;
  Native.now = currentDate;
  win.Date = Native.prototype.constructor = new Proxy(Native, {
    apply: () => new Native(currentDate()).toString(),
    construct: (native, args, target) => Reflect.construct(native, args.length > 0 ? args : [currentDate()], target),
  });
  wrap(win.Temporal?.Now, "instant", () => () => win.Temporal.Instant.fromEpochMilliseconds(currentDate()));
  wrap(win.Atomics, "waitAsync", (native) => (...args) => {
    nameLimit("Atomics.waitAsync");
    return native(...args);
  });
}

onWindow((win) => {
  replaceTimers(win);
  replacePerformance(win);
  replaceDate(win);
});
