// Plays a tape in a person's own browser. Only `live.rs` bundles this.
//
// There the window really gains and loses the focus, is hidden, and has another density. The game must notice
// none of it, or its tape would not replay in the harness.
/** @import { Step, Win } from "./types.js" */
import { afterNew, define, onWindow, stage, wrap } from "./stage.js";
import { clock } from "./clock.js";
import { faults } from "./faults.js";
import { intercept } from "./loads.js";
import { holdEvents } from "./assets.js";
import { register, requestReload } from "./calls.js";
import { isStale, setDrawing } from "./drawing.js";
import { contract } from "./contract.js";
import { playTo } from "./play.js";

/** A seek draws only this many of its last ticks. */
const DRAWN_TICKS = 4;

// The harness has no scroll bars, which would take from the width.
stage.frame.setAttribute("scrolling", "no");

/** The real focus stays outside, with the controls that record the keys. @param {Win} win */
function emulateFocus(win) {
  const { document } = win;
  /** @type {HTMLElement | null} */
  let active = null;
  /** @param {HTMLElement | null} element @param {string} type @param {string} bubbling */
  const tell = (element, type, bubbling) => {
    element?.dispatchEvent(new win.FocusEvent(type, { composed: true }));
    element?.dispatchEvent(new win.FocusEvent(bubbling, { composed: true, bubbles: true }));
  };
  /** @param {HTMLElement | null} next */
  const move = (next) => {
    if (next === active) return;
    const left = active;
    active = next;
    tell(left, "blur", "focusout");
    tell(next, "focus", "focusin");
  };
  /** @param {HTMLElement} element */
  const takesFocus = (element) =>
    (element.tabIndex >= 0 || element.matches("[tabindex],[contenteditable]")) &&
    !element.matches(":disabled") &&
    element.checkVisibility({ visibilityProperty: true });

  define(document, "activeElement", () => (active && takesFocus(active) ? active : document.body));
  document.hasFocus = () => true;
  win.focus = () => void (win !== stage.window && /** @type {HTMLElement | null} */ (win.frameElement)?.focus());
  wrap(win.HTMLElement.prototype, "focus", () => function () {
    if (takesFocus(this)) move(this);
  });
  wrap(win.HTMLElement.prototype, "blur", () => function () {
    if (this === active) move(null);
  });
}

onWindow((win) => {
  emulateFocus(win);
  // A socket that a security policy refuses fails without closing, and time must not wait for it.
  afterNew(win, "WebSocket", (socket) => holdEvents(win, socket, ["error", "close"], ["error", "close"]));
  intercept(win, ["focus", "blur", "focusin", "focusout", "visibilitychange", "resize", "gamepadconnected"]);
  define(win.document, "hidden", () => false);
  define(win.document, "visibilityState", () => "visible");
  define(win, "devicePixelRatio", () => 1);
  define(win.navigator, "maxTouchPoints", () => 0);
});

// `shown` is the tick that will stay on screen, which a long seek reaches in several calls.
register("live", async (/** @type {{ steps: Step[], until: number, shown: number }} */ { steps, until, shown }) => {
  const choose = () => setDrawing(clock.tick >= shown - DRAWN_TICKS);
  choose();
  await playTo({ steps, ticks: until }, until, choose);
  if (until === shown && isStale()) requestReload("undrawn");
  return { state: contract.level === "black_box" ? null : contract.observe(), faults: faults.take() };
});
