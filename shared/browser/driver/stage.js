// The frame that holds the game, and the means of taking over its windows.
/** @import { Win } from "./types.js" */

export const settings = driverSettings;

export const lasting = (globalThis.lasting ??= {
  globals: new Set([...Object.keys(globalThis), "lasting", "driver"]),
  storageUsed: false,
  durations: new Map(),
});

/** `window` and `document` are the game's, and change when it navigates. */
export const stage = {
  frame: document.createElement("iframe"),
  window: /** @type {Win} */ (window),
  document,
  /** The game's window and those of its frames. @type {Win[]} */
  windows: [],
};

/** What the game has used that the harness cannot control. @type {Set<string>} */
export const limits = new Set();

/** @param {string} what */
export function nameLimit(what) {
  limits.add(`the harness cannot control ${what}`);
}

/** @type {((win: Win) => void)[]} */
const installers = [];
const adopted = new WeakSet();

/** Runs `install` on each of the game's windows, before its scripts. @param {(win: Win) => void} install */
export function onWindow(install) {
  installers.push(install);
}

/** @param {Win} win */
export function adopt(win) {
  // A frame's first, empty document hands its window on to the page that it loads.
  if (
    win.location.href === "about:blank" &&
    win.frameElement?.matches("[src]:not([src^='about:'],[src='']),[srcdoc]")
  ) {
    return;
  }
  if (win.frameElement === stage.frame) Object.assign(stage, { window: win, document: win.document });
  if (adopted.has(win.Object)) return;
  adopted.add(win.Object);
  stage.windows.push(win);
  win.addEventListener("pagehide", () => (stage.windows = stage.windows.filter((other) => other !== win)));
  for (const install of installers) install(win);
}

/**
 * Replaces a method, if this browser has it.
 * @param {any} owner
 * @param {string} name
 * @param {(native: any) => (this: any, ...args: any[]) => any} replace
 */
export function wrap(owner, name, replace) {
  if (typeof owner?.[name] === "function") owner[name] = replace(owner[name]);
}

/**
 * Calls `after` each time that a native property has been set.
 * @param {any} prototype
 * @param {string} name
 * @param {(target: any, value: any) => void} after
 */
export function afterSet(prototype, name, after) {
  const native = /** @type {(value: unknown) => void} */ (Object.getOwnPropertyDescriptor(prototype, name)?.set);
  Object.defineProperty(prototype, name, {
    set(value) {
      native.call(this, value);
      after(this, value);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(this: any) => unknown} get
 * @param {(this: any, value: any) => void} [set]
 */
export function define(owner, name, get, set) {
  Object.defineProperty(owner, name, { get, set, configurable: true });
}

/**
 * Calls `after` with each object that the game constructs.
 * @param {Win} win
 * @param {string} name
 * @param {(made: any, args: any[]) => void} after
 */
export function afterNew(win, name, after) {
  win[name] = new Proxy(win[name], {
    construct(native, args, target) {
      const made = Reflect.construct(native, args, target);
      after(made, args);
      return made;
    },
  });
}

/** Removes the last load's frame and all that it left in the stage. */
export function clearStage() {
  document.body.replaceChildren();
  for (const name of Object.keys(globalThis)) if (!lasting.globals.has(name)) Reflect.deleteProperty(globalThis, name);
  localStorage.clear();
  sessionStorage.clear();
}

/** Resolves once the game's page has loaded. */
export function openFrame() {
  const { frame } = stage;
  const size = `${settings.zoom * 100}%`;
  frame.style.cssText = `position:fixed;border:0;width:${size};height:${size};transform-origin:0 0`;
  if (settings.zoom !== 1) frame.style.scale = String(1 / settings.zoom);
  // Drawn at under half size, a background tile one pixel high vanishes. This draws at full size, then shrinks.
  if (settings.zoom > 2 && !settings.muted) frame.style.willChange = "transform";
  // The browser itself then refuses dialogs, new windows, downloads and leaving the stage.
  frame.sandbox.value = "allow-scripts allow-same-origin allow-forms";
  frame.src = settings.url;
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  document.body.append(frame);
  // Gives the frame its size before the game can ask for it.
  frame.getBoundingClientRect();
  return loaded;
}

onWindow((win) => {
  if (win !== stage.window) return;
  win.parent = win;
  win.focus();
  // `top` cannot be replaced, and engines listen on it for the pointer.
  for (const name of /** @type {const} */ (["addEventListener", "removeEventListener"])) {
    Object.defineProperty(window, name, {
      value: (/** @type {[string, any]} */ ...args) => win[name](...args),
      configurable: true,
    });
  }
});
