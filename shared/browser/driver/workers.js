// Workers on the page's clock.
//
// A worker's timers are the page's. After each timer or message, time stands still until the worker is idle.
/** @import { Win } from "./types.js" */
import { afterNew, lasting, nameLimit, onWindow } from "./stage.js";
import { clock, startTimer, stopTimer } from "./clock.js";
import { hold, intercept } from "./loads.js";
import { currentDate } from "./time.js";
import { randomBits } from "./random.js";
import { releasePorts } from "./messages.js";

/**
 * Runs in the worker before its own script, as text: it can use nothing from this file.
 * @param {any} scope
 * @param {{ url: string, seed: number, now: number, date: number }} state
 */
function takeOverWorker(scope, state) {
  const post = scope.postMessage.bind(scope);
  const tell = (/** @type {object} */ harness) => post({ harness });
  const realTask = () => new Promise((resolve) => scope.scheduler.postTask(resolve));
  const callbacks = new Map();
  const work = new Set();
  let [lastId, reads] = [0, 0];

  const timer =
    (/** @type {boolean} */ repeats) =>
    (/** @type {Function} */ run, delay = 0, /** @type {unknown[]} */ ...args) => {
      callbacks.set(++lastId, { repeats, run: () => run(...args) });
      tell({ start: lastId, delay: Number(delay), repeats });
      return lastId;
    };
  [scope.setTimeout, scope.setInterval] = [timer(false), timer(true)];
  scope.requestAnimationFrame = (/** @type {Function} */ run) => scope.setTimeout(() => run(state.now), 16);
  scope.clearTimeout =
    scope.clearInterval =
    scope.cancelAnimationFrame =
      (/** @type {number} */ id) => callbacks.delete(id) && tell({ stop: id });
  const waited = () => Math.max(0, ++reads - 2000) / 1024;
  scope.performance.now = () => state.now + waited();
  Date.now = () => Math.floor(state.date + waited());
  scope.Date = new Proxy(Date, {
    construct: (native, args, target) => Reflect.construct(native, args.length > 0 ? args : [Date.now()], target),
  });
  Math.random = () => (state.seed = (Math.imul(state.seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

  // The worker really runs from a blob, against which no URL resolves.
  const resolve = (/** @type {any} */ url) => (typeof url === "string" && URL.parse(url, state.url)?.href) || url;
  const { importScripts, fetch, close } = scope;
  const { open } = scope.XMLHttpRequest.prototype;
  Object.defineProperty(scope, "location", { value: new URL(state.url) });
  scope.importScripts = (/** @type {string[]} */ ...urls) => importScripts(...urls.map(resolve));
  scope.fetch = (/** @type {any} */ url, /** @type {any} */ options) => fetch(resolve(url), options);
  scope.XMLHttpRequest.prototype.open = function (/** @type {any[]} */ ...args) {
    return open.apply(this, args.with(1, resolve(args[1])));
  };
  scope.heldImport = (/** @type {Function} */ start, /** @type {unknown[]} */ ...args) => start(...args);
  scope.close = () => {
    tell({ closed: true });
    close();
  };

  /** @type {[any, string[]][]} */
  const promising = [
    [scope, ["fetch", "createImageBitmap", "heldImport"]],
    [Response.prototype, ["arrayBuffer", "blob", "json", "text"]],
    [WebAssembly, ["compile", "instantiate", "compileStreaming", "instantiateStreaming"]],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) {
      const native = owner[name];
      owner[name] = function (/** @type {unknown[]} */ ...args) {
        const promise = native.apply(this, args);
        work.add(promise);
        return promise;
      };
    }
  }

  scope.addEventListener("message", async (/** @type {MessageEvent} */ event) => {
    const order = event.data?.harness;
    if (!order) return;
    event.stopImmediatePropagation();
    Object.assign(state, order.time);
    reads = 0;
    if (!order.awaited) return;
    const due = callbacks.get(order.fire);
    if (!due?.repeats) callbacks.delete(order.fire);
    queueMicrotask(() => due?.run());
    for (await realTask(); work.size > 0; await realTask()) {
      const begun = [...work];
      work.clear();
      await Promise.allSettled(begun);
    }
    tell({ idle: true });
  });
}

/** @param {string} source */
function scriptUrl(source) {
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** @param {Win} win @param {string} address @param {WorkerOptions} [options] */
function bootstrap(win, address, options) {
  const url = new URL(address, win.document.baseURI).href;
  let script = url;
  if (url.startsWith("blob:")) {
    // The game may revoke its URL before the worker has read it.
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    script = scriptUrl(request.responseText);
  }
  const prelude = `(${takeOverWorker})(self, ${JSON.stringify({ url, seed: randomBits(), ...time() })});`;
  const quoted = JSON.stringify(script);
  return scriptUrl(
    options?.type === "module"
      ? `import "${scriptUrl(prelude)}"; import ${quoted};`
      : `${prelude} importScripts(${quoted});`,
  );
}

function time() {
  return { now: clock.now, date: currentDate() };
}

/** @param {Win} win @param {Worker} worker */
function follow(win, worker) {
  const [post, terminate] = [worker.postMessage.bind(worker), worker.terminate.bind(worker)];
  /** @type {Map<number, number>} */
  const timers = new Map();
  /** @type {MessageEvent[]} */
  const inbox = [];
  /** @type {((value?: unknown) => void)[]} */
  const waits = [];
  let closed = false;

  const close = () => {
    closed = true;
    timers.forEach(stopTimer);
    waits.splice(0).forEach((resolve) => resolve());
  };
  const deliver = () => {
    for (const { data, ports } of inbox.splice(0)) {
      const order = data?.harness;
      if (!order) worker.dispatchEvent(new win.MessageEvent("message", { data, ports: [...ports] }));
      else if (order.start && !closed)
        timers.set(
          order.start,
          startTimer(win, () => wake(order.start), order.delay, order.repeats),
        );
      else if (order.stop) stopTimer(timers.get(order.stop) ?? 0);
    }
  };
  /** @param {number} [fire] */
  const wake = (fire) => {
    if (closed) return;
    post({ harness: { time: time(), fire, awaited: true } });
    hold(win, new Promise((resolve) => waits.push(resolve)), deliver);
  };

  intercept(worker, ["message"], (heard) => {
    const event = /** @type {MessageEvent} */ (heard);
    if (event.data?.harness?.idle) return waits.shift()?.();
    if (event.data?.harness?.closed) return close();
    inbox.push(event);
    if (waits.length > 0) return;
    nameLimit("work that a worker finishes in its own time");
    hold(win, Promise.resolve(), deliver);
  });
  // A plain event, with no message, means that the script never loaded.
  worker.addEventListener("error", (event) => event.message === undefined && close());
  worker.postMessage = (/** @type {unknown} */ message, /** @type {any} */ transfer) => {
    releasePorts(transfer);
    post({ harness: { time: time() } });
    post(message, transfer);
    wake();
  };
  worker.terminate = () => {
    terminate();
    inbox.length = 0;
    close();
  };
  wake();
}

onWindow((win) => {
  win.Worker = new Proxy(win.Worker, {
    construct(native, [address, options], target) {
      lasting.storageUsed = true;
      const worker = Reflect.construct(native, [bootstrap(win, address, options), options], target);
      follow(win, worker);
      return worker;
    },
  });
  afterNew(win, "SharedWorker", () => nameLimit("a shared worker"));
});
