// Runs first in each page of a game that a person plays.

(() => {
  const scope = /** @type {any} */ (globalThis);
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  script.remove();
  // A security policy does not cover WebRTC.
  delete scope.RTCPeerConnection;
  delete scope.webkitRTCPeerConnection;

  /** @param {Record<string, string>} items @param {() => void} changed */
  function storageOf(items, changed) {
    const methods = {
      getItem: (/** @type {string} */ key) => items[key] ?? null,
      setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => ((items[key] = String(value)), changed()),
      removeItem: (/** @type {string} */ key) => (delete items[key], changed()),
      clear: () => Object.keys(items).forEach(methods.removeItem),
      key: (/** @type {number} */ index) => Object.keys(items)[index] ?? null,
      get length() {
        return Object.keys(items).length;
      },
    };
    return new Proxy(items, {
      get: (_, key) => Reflect.get(key in methods ? methods : items, key),
      set: (_, key, value) => (methods.setItem(String(key), value), true),
      deleteProperty: (_, key) => (methods.removeItem(String(key)), true),
    });
  }

  /** Kept in the frame's name, which lasts through the game's own reloads. */
  function emulateStorage() {
    const mark = "storage:";
    const kept = window.name.startsWith(mark) ? JSON.parse(window.name.slice(mark.length)) : {};
    for (const kind of ["localStorage", "sessionStorage"]) {
      kept[kind] = Object.assign(Object.create(null), kept[kind]);
      const value = storageOf(kept[kind], () => (window.name = mark + JSON.stringify(kept)));
      Object.defineProperty(window, kind, { value });
    }
    Object.defineProperty(document, "cookie", { get: () => "", set: () => {} });
  }

  /** Runs in the worker, as text. @param {any} worker @param {string} url */
  function resolveAgainst(worker, url) {
    const { fetch, importScripts } = worker;
    const resolved = (/** @type {any} */ target) => (typeof target === "string" ? new URL(target, url).href : target);
    worker.fetch = (/** @type {any} */ target, /** @type {any} */ options) => fetch(resolved(target), options);
    worker.importScripts = (/** @type {string[]} */ ...targets) => importScripts(...targets.map(resolved));
  }

  /** In a sandbox the game's own files are foreign: no worker starts from one, and its pictures spoil a canvas. */
  function adoptOwnFiles() {
    const inline = (/** @type {string} */ source) => `data:text/javascript,${encodeURIComponent(source)}`;
    scope.Worker = new Proxy(Worker, {
      construct(native, [address, options], target) {
        const url = new URL(address, document.baseURI).href;
        const quoted = JSON.stringify(url);
        const setUp = `(${resolveAgainst})(self, ${quoted});`;
        const source =
          options?.type === "module" ? `import "${inline(setUp)}"; import ${quoted};` : `${setUp} importScripts(${quoted});`;
        return Reflect.construct(native, [url.startsWith("http") ? inline(source) : url, options], target);
      },
    });
    const { set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src") ?? {};
    Object.defineProperty(HTMLImageElement.prototype, "src", {
      set(url) {
        this.crossOrigin ??= "anonymous";
        set?.call(this, url);
      },
    });
  }

  try {
    void localStorage;
  } catch {
    emulateStorage();
  }
  if (origin === "null") adoptOwnFiles();

  /** @type {any} */
  let outermost = window;
  while (origin !== "null" && outermost.frameElement) outermost = outermost.frameElement.ownerDocument.defaultView;
  if (outermost.driver?.adopt && outermost !== window) {
    window.focus = () => {};
    outermost.driver.adopt(window);
  } else if (outermost === window) {
    addEventListener("load", () => focus());
  }
})();
