// Tells loads.js of each way in which a page starts real work.
/** @import { Win } from "./types.js" */
import { afterNew, afterSet, nameLimit, onWindow, wrap } from "./stage.js";
import { faults } from "./faults.js";
import { hold, holdPromise, intercept, nextRequest } from "./loads.js";
import { onElement } from "./dom.js";

/** For a module that began to await the game's clock while the page was still loading. */
const IMPORT_PATIENCE_MS = 10_000;
const ASK_FOR_FRAMES_MS = 4;
const BODY = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
const PROGRESS = ["readystatechange", "progress", "load", "error", "abort", "timeout", "loadend"];

/** Methods that return a promise of real work. @param {Win} win @returns {[any, string[]][]} */
const promising = (win) => [
  [win, ["createImageBitmap"]],
  [win.Response.prototype, BODY],
  [win.Blob.prototype, BODY],
  [win.ReadableStreamDefaultReader.prototype, ["read"]],
  [win.HTMLImageElement.prototype, ["decode"]],
  [win.OffscreenCanvas.prototype, ["convertToBlob"]],
  [win.WebAssembly, ["compile", "instantiate"]],
  [win.FontFace.prototype, ["load"]],
  [win.document.fonts, ["load"]],
  [win.Worklet.prototype, ["addModule"]],
  [win.OfflineAudioContext.prototype, ["startRendering"]],
  [win.crypto.subtle, ["digest", "importKey", "encrypt", "decrypt"]],
  [win.navigator.gpu, ["requestAdapter"]],
  [win.caches, ["open", "match", "keys"]],
];

/** Streams that the network feeds. Any other is fed by the game, so waiting on it could wait for ever. */
const networkReaders = new WeakSet();

/** @param {Win} win */
function holdPromises(win) {
  // The browser decodes on frames of its own, which it draws only when asked.
  wrap(
    win.HTMLImageElement.prototype,
    "decode",
    (native) =>
      function () {
        const asking = setInterval(() => reportTicks("0"), ASK_FOR_FRAMES_MS);
        const stop = () => clearInterval(asking);
        win.addEventListener("pagehide", stop);
        return native.call(this).finally(stop);
      },
  );
  for (const [owner, names] of promising(win)) {
    for (const name of names) {
      wrap(
        owner,
        name,
        (native) =>
          function (...args) {
            if (gameFed.has(this)) return win.Promise.resolve(gather(win, this)).then((whole) => whole[name]());
            const promise = native.apply(this, args);
            return name === "read" && !networkReaders.has(this) ? promise : holdPromise(win, promise);
          },
      );
    }
  }
  wrap(win, "fetch", (native) => (resource, options) => {
    const response = native.call(win, resource, options);
    if (URL.parse(resource?.url ?? resource, win.document.baseURI)?.origin !== location.origin) {
      response.catch((/** @type {any} */ error) => Object(error) === error && faults.excused.add(error));
    }
    return holdPromise(win, response);
  });
  // The streaming forms would wait on a response that is itself held.
  const bytes = async (/** @type {Response | PromiseLike<Response>} */ source) => (await source).arrayBuffer();
  const { WebAssembly: wasm } = win;
  wasm.compileStreaming = (source) => win.Promise.resolve(bytes(source)).then((code) => wasm.compile(code));
  wasm.instantiateStreaming = (source, imports) =>
    win.Promise.resolve(bytes(source)).then((code) => wasm.instantiate(code, imports));
  wrap(
    win.HTMLCanvasElement.prototype,
    "toBlob",
    (native) =>
      function (callback, ...args) {
        void holdPromise(win, new Promise((resolve) => native.call(this, resolve, ...args))).then(callback);
      },
  );
}

/**
 * The same response once the game has fed it all. That takes only promises, and what is left can be held.
 * @param {Win} win
 * @param {Response} response
 * @returns {Promise<any>}
 */
async function gather(win, response) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const chunks = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) chunks.push(part.value);
  return new win.Response(new win.Blob(chunks), { headers: response.headers });
}

/** Streams made by the game, and responses made from them. */
const gameFed = new WeakSet();

/** @param {Win} win */
function traceStreams(win) {
  afterNew(win, "ReadableStream", (stream) => gameFed.add(stream));
  afterNew(win, "TransformStream", (transform) => gameFed.add(transform.readable));
  afterNew(win, "Response", (response, [body]) => gameFed.has(body) && gameFed.add(response));
  wrap(
    win.Response.prototype,
    "clone",
    (native) =>
      function () {
        const copy = native.call(this);
        if (gameFed.has(this)) gameFed.add(copy);
        return copy;
      },
  );
  wrap(
    win.ReadableStream.prototype,
    "getReader",
    (native) =>
      function (options) {
        const reader = native.call(this, options);
        if (!gameFed.has(this)) networkReaders.add(reader);
        return reader;
      },
  );
}

/** Ends the wait for a target's present request. @type {WeakMap<EventTarget, (event?: Event) => void>} */
const listeners = new WeakMap();

/**
 * Holds the events of one request until `last` has come, and then sends copies.
 * @param {Win} win
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {string[]} last
 */
export function holdEvents(win, target, types, last) {
  if (!listeners.has(target)) intercept(target, types, (event) => listeners.get(target)?.(event));
  listeners.get(target)?.();
  /** How many progress events come depends on timing, so only the last of each type is kept. @type {Map<string, any>} */
  const heard = new Map();
  const arrived = new Promise((resolve) => {
    listeners.set(target, (event) => {
      if (event) heard.delete(event.type);
      if (event) heard.set(event.type, event);
      else heard.clear();
      if (!event || last.includes(event.type)) resolve(undefined);
    });
  });
  hold(win, arrived, () => {
    for (const [type, event] of Array.from(heard)) target.dispatchEvent(new event.constructor(type, event));
  });
}

/** @param {Win} win @param {HTMLImageElement} image */
function holdImage(win, image) {
  image.loading = "eager";
  holdEvents(win, image, ["load", "error"], ["load", "error"]);
  // An image with nothing to load sends no event.
  const end = listeners.get(image);
  if (!image.getAttribute("src") || image.ownerDocument !== win.document) end?.();
}

/** Scripts made by code, which run when added. Those made from markup after the load never do. */
const unstarted = new WeakSet();

/** @param {Win} win */
function holdElements(win) {
  afterSet(win.HTMLImageElement.prototype, "src", (image) => holdImage(win, image));
  wrap(
    win.HTMLImageElement.prototype,
    "setAttribute",
    (native) =>
      function (name, value) {
        native.call(this, name, value);
        if (name === "src") holdImage(win, this);
      },
  );
  wrap(
    win.HTMLImageElement.prototype,
    "removeAttribute",
    (native) =>
      function (name) {
        native.call(this, name);
        if (name === "src") listeners.get(this)?.();
      },
  );
  wrap(
    win.Document.prototype,
    "createElement",
    (native) =>
      function (...args) {
        const element = native.apply(this, args);
        if (element.localName === "script") unstarted.add(element);
        return element;
      },
  );
  // They then run in the order added, not in the order of arrival.
  afterSet(win.HTMLScriptElement.prototype, "src", (script) => (script.async = false));

  // The server rewrites `import(…)` to call this.
  win.heldImport = (/** @type {Function} */ start, /** @type {unknown[]} */ ...args) => {
    const imported = start(...args);
    // A module may await a timer or a load of its own, so the wait also ends when it asks for one.
    const patience = new Promise((resolve) => setTimeout(resolve, IMPORT_PATIENCE_MS));
    hold(win, Promise.race([Promise.allSettled([imported]), nextRequest(), patience]));
    return imported.then((/** @type {unknown} */ module) => holdPromise(win, Promise.resolve(module)));
  };
}

/** Holds until the element has loaded. Its events reach the game untouched. @param {HTMLElement} element @param {Win} win */
function awaitElement(element, win) {
  // The page's own load event covers what is added before it.
  if (win.document.readyState !== "complete" || !element.isConnected) return;
  hold(win, new Promise((resolve) => ["load", "error"].forEach((type) => element.addEventListener(type, resolve))));
}

onElement("script[src]", (script, win) => {
  if (unstarted.delete(script) && /^$|module|script/i.test(script.type) && !script.noModule) awaitElement(script, win);
});
onElement("link[rel=stylesheet][href]:not([href=''],[disabled])", (link, win) => link.sheet || awaitElement(link, win));
onElement("iframe[src]:not([src=''],[src^='about:'],[src^='javascript:'],[loading=lazy]),iframe[srcdoc]", awaitElement);
onElement("img[src]", (image, win) => {
  if (!listeners.has(image) && !image.complete && win.document.readyState === "complete") holdImage(win, image);
});

/** @param {Win} win */
function holdRequests(win) {
  const synchronous = new WeakSet();
  wrap(
    win.XMLHttpRequest.prototype,
    "open",
    (native) =>
      function (...args) {
        listeners.get(this)?.();
        if (args.length > 2 && !args[2]) synchronous.add(this);
        else synchronous.delete(this);
        return native.apply(this, args);
      },
  );
  wrap(
    win.XMLHttpRequest.prototype,
    "send",
    (native) =>
      function (body) {
        native.call(this, body);
        if (!synchronous.has(this)) holdEvents(win, this, PROGRESS, ["loadend"]);
      },
  );
  for (const name of ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"]) {
    wrap(
      win.FileReader.prototype,
      name,
      (native) =>
        function (...args) {
          native.apply(this, args);
          holdEvents(win, this, PROGRESS, ["loadend"]);
        },
    );
  }
  afterNew(win, "WebSocket", (socket) => {
    nameLimit("a server, which the game needs for a WebSocket");
    holdEvents(win, socket, ["error", "close"], ["close"]);
  });
}

onWindow((win) => {
  holdPromises(win);
  traceStreams(win);
  holdElements(win);
  holdRequests(win);
});
