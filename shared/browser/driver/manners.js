// Keeps the game in its place: dialogs, windows, navigation, the console, full screen and pointer lock.
/** @import { Win } from "./types.js" */
import { define, onWindow, stage, wrap } from "./stage.js";
import { clock, startTimer } from "./clock.js";
import { faults } from "./faults.js";
import { hold } from "./loads.js";

/** What a game may log in a second. */
const CONSOLE_LIMIT = { messages: 3000, characters: 5_000_000 };
/** Page loads in one frame. */
const NAVIGATION_LIMIT = 5;

export const manners = {
  /** While true, a dialog or a link is the player's choice, and is refused without blame. */
  isClicking: false,
  /** @type {Element | null} */
  pointerLock: null,
  /** Called after the game has loaded another of its pages. */
  onNavigated: () => {},
};

/** @param {string} deed */
function refuse(deed) {
  if (!manners.isClicking) faults.report(`the game ${deed}`);
}

/** @param {Win} win */
function refuseDialogs(win) {
  /** @template T @param {string} deed @param {(...args: any[]) => T} answer */
  const refusal =
    (deed, answer) =>
    (/** @type {unknown[]} */ ...args) => {
      refuse(deed);
      return answer(...args);
    };
  win.alert = refusal("opened an alert dialog, which stops play", () => {});
  win.confirm = refusal("opened a confirm dialog, which stops play", () => true);
  win.prompt = refusal("opened a prompt dialog, which stops play", (_question, suggestion) => suggestion || "Player");
  win.print = refusal("opened the print dialog, which stops play", () => {});
  win.open = refusal("opened another window", () => null);
}

const logged = { second: 0, messages: 0, characters: 0 };

/** @param {unknown[]} parts */
function countLog(...parts) {
  const second = Math.floor(clock.now / 1000);
  if (second !== logged.second) Object.assign(logged, { second, messages: 0, characters: 0 });
  logged.messages++;
  for (const part of parts) if (typeof part === "string") logged.characters += part.length;
  if (logged.messages > CONSOLE_LIMIT.messages || logged.characters > CONSOLE_LIMIT.characters) {
    faults.report(`the game floods the console: over ${CONSOLE_LIMIT.messages} messages or 5 MB in a second`);
  }
}

/** Whether a URL names one of the game's files. @param {string} url */
export function isOwnFile(url) {
  if (URL.parse(url)?.origin !== location.origin) return false;
  const request = new XMLHttpRequest();
  request.open("HEAD", url, false);
  request.send();
  return request.status === 200;
}

const navigations = { frame: 0, count: 0 };

/** The game may move among its own pages, and reload. @param {Win} win */
function guardNavigation(win) {
  const { frameElement, navigation } = win;
  navigation.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return;
    const url = new URL(event.destination.url);
    const isOwn = event.downloadRequest === null && isOwnFile(url.href);
    navigations.count = navigations.frame === clock.frame ? navigations.count + 1 : 1;
    navigations.frame = clock.frame;
    if (isOwn && navigations.count <= NAVIGATION_LIMIT) {
      const left = win.document;
      const loaded = new Promise((resolve) =>
        frameElement?.addEventListener("load", () => left.defaultView || resolve(undefined)),
      );
      hold(/** @type {Win} */ (window), loaded, () => frameElement === stage.frame && manners.onNavigated());
      return;
    }
    event.preventDefault();
    const place = url.origin === location.origin ? url.pathname : url.host || url.href;
    if (frameElement === stage.frame)
      refuse(isOwn ? "reloads its page without end" : `navigated away to ${place.slice(0, 80)}`);
  });
  // History is shared with the stage and with earlier loads.
  for (const name of ["back", "forward", "go"]) wrap(win.history, name, () => () => {});
}

/** The browser grants these only to a person's own click. @param {Win} win */
function grantCapture(win) {
  const { document, Element } = win;
  /** @param {string} type */
  const changed = (type) => {
    startTimer(win, () => document.dispatchEvent(new win.Event(type, { bubbles: true })));
    return win.Promise.resolve();
  };
  /** @param {Element | null} element */
  const lock = (element) => {
    manners.pointerLock = element;
    return changed("pointerlockchange");
  };
  define(document, "pointerLockElement", () => manners.pointerLock);
  wrap(
    Element.prototype,
    "requestPointerLock",
    () =>
      function () {
        return lock(this);
      },
  );
  wrap(document, "exitPointerLock", () => () => void lock(null));
  const granted = () => () => win.Promise.resolve();
  for (const name of ["requestFullscreen", "webkitRequestFullscreen"]) wrap(Element.prototype, name, granted);
  for (const name of ["setPointerCapture", "releasePointerCapture"]) wrap(Element.prototype, name, () => () => {});
  wrap(document, "exitFullscreen", granted);
  wrap(win.screen.orientation, "lock", granted);
  // The real one starts a thread that polls the machine's devices.
  win.navigator.getGamepads = () => win.Array.of(null, null, null, null);
}

onWindow((win) => {
  refuseDialogs(win);
  guardNavigation(win);
  grantCapture(win);
  for (const name of Object.keys(win.console)) wrap(win.console, name, () => (name === "assert" ? () => {} : countLog));
});
