// Steps CSS animations, transitions and Web Animations.
//
// Their timeline is stopped from outside. The browser would send their events on its next real frame,
// so those are swallowed and sent from here instead.
/** @import { Win } from "./types.js" */
import { afterNew, onWindow, stage, wrap } from "./stage.js";
import { clock } from "./clock.js";
import { intercept } from "./loads.js";
import { dom } from "./dom.js";

const EVENTS = [
  "animationstart", "animationiteration", "animationend", "animationcancel",
  "transitionrun", "transitionstart", "transitionend", "transitioncancel",
];

/** The iteration that each live animation has reached; -1 before its start. @type {Map<Animation, number>} */
export const animations = new Map();
const ended = new WeakSet();
let seenVersion = -1;
let steppedAt = 0;

/** @param {any} animation @param {string} phase */
function announce(animation, phase) {
  const { target, pseudoElement } = animation.effect ?? {};
  /** @type {Win | undefined} */
  const win = target?.ownerDocument.defaultView;
  if (!win) return;
  const elapsedTime = phase === "start" || phase === "run" ? 0 : Number(animation.currentTime) / 1000;
  const init = { bubbles: true, elapsedTime, pseudoElement: pseudoElement ?? "" };
  const { animationName, transitionProperty: propertyName } = animation;
  if (phase === "end") animation.dispatchEvent(new win.AnimationPlaybackEvent("finish", { currentTime: animation.currentTime }));
  if (!animationName && !propertyName) return;
  const send = (/** @type {string} */ type) =>
    target.dispatchEvent(animationName ? new win.AnimationEvent(type, { ...init, animationName }) : new win.TransitionEvent(type, { ...init, propertyName }));
  if (animationName && phase === "run") return;
  send((animationName ? "animation" : "transition") + phase);
  // Browsers give their own events to listeners for the old names too.
  const oldName = `webkit${animationName ? "Animation" : "Transition"}${phase[0].toUpperCase()}${phase.slice(1)}`;
  if (oldListeners.has(oldName)) send(oldName);
}

/** Event names that the game listens for only in their `webkit` form. @type {Set<string>} */
const oldListeners = new Set();
const newListeners = new Set();

/** @param {string} type */
export function noteAnimationListener(type) {
  if (EVENTS.includes(type)) newListeners.add(type);
  else if (/^webkit(Animation|Transition)/.test(type)) oldListeners.add(type);
  else return;
  for (const old of oldListeners) if (newListeners.has(old.slice(6).toLowerCase())) oldListeners.delete(old);
}

/** Takes charge of the animations that have begun since the last look. */
export function findAnimations() {
  if (seenVersion === dom.version) return;
  seenVersion = dom.version;
  for (const win of stage.windows) {
    for (const animation of win.document.getAnimations()) {
      if (animations.has(animation) || (ended.has(animation) && animation.playState === "finished")) continue;
      intercept(animation, ["finish"]);
      animations.set(animation, -1);
      announce(animation, "run");
    }
  }
}

/** Says whether there were any to step. */
export function stepAnimations() {
  const elapsed = clock.now - steppedAt;
  steppedAt = clock.now;
  findAnimations();
  if (animations.size === 0) return false;
  // Reading an animation's state updates styles, so all reads come before the first write.
  const states = Array.from(animations.keys(), (animation) => ({ animation, state: animation.playState }));
  for (const { animation, state } of states) {
    if (state === "running") animation.currentTime = Number(animation.currentTime) + elapsed * animation.playbackRate;
  }
  for (const { animation, state } of states) {
    if (state === "idle") animations.delete(animation);
    else reportProgress(animation);
  }
  return true;
}

/** @param {Animation} animation */
function reportProgress(animation) {
  const timing = animation.effect?.getComputedTiming() ?? {};
  const [time, reached] = [Number(animation.currentTime), animations.get(animation) ?? -1];
  const iteration = time < (timing.delay ?? 0) ? -1 : (timing.currentIteration ?? Math.max(reached, 0));
  const isOver = animation.playbackRate < 0 ? time <= 0 : time >= Number(timing.endTime);
  animations.set(animation, iteration);
  if (reached < 0 && iteration >= 0) announce(animation, "start");
  else if (iteration > reached && !isOver) announce(animation, "iteration");
  if (!isOver) return;
  animations.delete(animation);
  ended.add(animation);
  if (animation.playbackRate !== 0) animation.finish();
  announce(animation, "end");
}

onWindow((win) => {
  intercept(win, EVENTS);
  // Animations that start with no change to the document.
  afterNew(win, "Animation", () => dom.version++);
  const starters = [[win.Element, "animate"], [win.Animation, "play"], [win.Animation, "reverse"], [win.CSSStyleSheet, "insertRule"]];
  for (const [{ prototype }, name] of /** @type {[{ prototype: unknown }, string][]} */ (starters)) {
    wrap(prototype, name, (native) => function (...args) {
      dom.version++;
      return native.apply(this, args);
    });
  }
});
