// Steps CSS animations, transitions and Web Animations.
//
// Each really plays at rate 0, while the game sees the rate that it asked for. The browser would send their
// events on its next real frame, so those are swallowed and sent from here instead.
/** @import { Win } from "./types.js" */
import { define, onWindow, stage, wrap } from "./stage.js";
import { clock } from "./clock.js";
import { beforeWaiting, intercept } from "./loads.js";
import { dom } from "./dom.js";

const EVENTS = [
  "animationstart",
  "animationiteration",
  "animationend",
  "animationcancel",
  "transitionrun",
  "transitionstart",
  "transitionend",
  "transitioncancel",
];

/** The iteration that each live animation has reached; -1 before its start. @type {Map<Animation, number>} */
export const animations = new Map();
let seenVersion = -1;
let steppedAt = 0;

const realRate = /** @type {{ get(): number, set(rate: number): void }} */ (
  Object.getOwnPropertyDescriptor(Animation.prototype, "playbackRate")
);
/** The game's rate for each animation that is frozen. @type {WeakMap<Animation, number>} */
const rates = new WeakMap();

/** @param {Animation} animation */
function freeze(animation) {
  if (rates.has(animation) || animation.playState === "finished") return;
  rates.set(animation, realRate.get.call(animation));
  realRate.set.call(animation, 0);
}

/** @param {Animation} animation */
function thaw(animation) {
  const rate = rates.get(animation);
  const time = animation.currentTime;
  if (rate === undefined) return;
  rates.delete(animation);
  // The browser works out a new start time only for an animation that is short of its end.
  if (time !== null) animation.currentTime = rate > 0 ? -1 : 1;
  realRate.set.call(animation, rate);
  if (time !== null) animation.currentTime = time;
}

/** @param {any} animation @param {string} phase */
function announce(animation, phase) {
  const { target, pseudoElement } = animation.effect ?? {};
  /** @type {Win | undefined} */
  const win = target?.ownerDocument.defaultView;
  if (!win) return;
  const elapsedTime = phase === "start" || phase === "run" ? 0 : Number(animation.currentTime) / 1000;
  const init = { bubbles: true, elapsedTime, pseudoElement: pseudoElement ?? "" };
  const { animationName, transitionProperty: propertyName } = animation;
  if (phase === "end")
    animation.dispatchEvent(new win.AnimationPlaybackEvent("finish", { currentTime: animation.currentTime }));
  if (!animationName && !propertyName) return;
  const send = (/** @type {string} */ type) =>
    target.dispatchEvent(
      animationName
        ? new win.AnimationEvent(type, { ...init, animationName })
        : new win.TransitionEvent(type, { ...init, propertyName }),
    );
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
  for (const win of stage.windows) win.document.getAnimations().forEach(follow);
}

/** @type {WeakSet<Animation>} */
const paused = new WeakSet();

/** Chromium draws an animation that CSS pauses at rate 0 at its start, until its time is seen to change. @param {Animation} animation */
function holdPose(animation) {
  if (animation.playState !== "paused") return void paused.delete(animation);
  const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect ?? {});
  if (paused.has(animation) || !target || !("animationName" in animation)) return;
  paused.add(animation);
  const time = Number(animation.currentTime);
  animation.currentTime = time + 1;
  getComputedStyle(target, pseudoElement).getPropertyValue("left");
  animation.currentTime = time;
}

/** @param {Animation} animation */
function follow(animation) {
  freeze(animation);
  holdPose(animation);
  if (animations.has(animation) || !rates.has(animation)) return;
  intercept(animation, ["finish"]);
  animations.set(animation, -1);
  announce(animation, "run");
}

beforeWaiting(findAnimations);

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
  if (animation.playbackRate !== 0) animation.finish();
  announce(animation, "end");
}

/** @param {Win} win */
function hideFreezing(win) {
  const { prototype } = win.Animation;
  define(
    prototype,
    "playbackRate",
    function () {
      return rates.get(this) ?? realRate.get.call(this);
    },
    function (rate) {
      thaw(this);
      realRate.set.call(this, rate);
      follow(this);
    },
  );
  prototype.updatePlaybackRate = function (rate) {
    this.playbackRate = rate;
  };
  prototype.reverse = function () {
    this.playbackRate *= -1;
    this.play();
  };
  for (const name of ["play", "finish"]) {
    wrap(
      prototype,
      name,
      (native) =>
        function () {
          thaw(this);
          native.call(this);
          follow(this);
        },
    );
  }
  wrap(
    win.Element.prototype,
    "animate",
    (native) =>
      function (...args) {
        const animation = native.apply(this, args);
        follow(animation);
        return animation;
      },
  );
}

onWindow((win) => {
  intercept(win, EVENTS);
  hideFreezing(win);
  wrap(
    win.CSSStyleSheet.prototype,
    "insertRule",
    (native) =>
      function (...args) {
        dom.version++;
        return native.apply(this, args);
      },
  );
  // While a page loads, the browser may draw frames of its own, on which its animations would start.
  const { document } = win;
  let request = requestAnimationFrame(function guard() {
    document.getAnimations().forEach(freeze);
    if (document.defaultView && document.readyState !== "complete") request = requestAnimationFrame(guard);
  });
  win.addEventListener("load", () => {
    cancelAnimationFrame(request);
    document.getAnimations().forEach(freeze);
    dom.version++;
  });
});
