// What a page offers to a player who knows nothing about it.
/** @import { Point } from "./types.js" */
import { onWindow, settings, stage, wrap } from "./stage.js";
import { register } from "./calls.js";
import { isVisible } from "./dom.js";
import { noteAnimationListener } from "./animations.js";
import { isOwnFile } from "./manners.js";
import { canvases, surfaceOf } from "./drawing.js";
import { codeFor } from "./keys.js";
import { hitTest } from "./input.js";

const PRESSES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart"];
const INPUTS = [...PRESSES, "keydown", "keyup", "keypress", "mousemove", "pointermove"];
const CONTROL = "a[href],button,input,select,summary,label,[role=button]";
const MAX_LISTED = 100;

/** @type {Set<string>} */
const listened = new Set();
const pressable = new WeakSet();

onWindow((win) => {
  wrap(
    win.EventTarget.prototype,
    "addEventListener",
    (native) =>
      function (type, listener, options) {
        const target = this ?? win;
        if (INPUTS.includes(type)) listened.add(type);
        if (PRESSES.includes(type)) pressable.add(target);
        noteAnimationListener(type);
        // A listener for these starts a thread that polls the machine's devices.
        if (!/^(gamepad|device)/.test(type)) native.call(target, type, listener, options);
      },
  );
});

/** From a point in the element's window to one in the stage. @param {Element} element @param {number} x @param {number} y @returns {Point} */
function inStage(element, x, y) {
  const frame = element.ownerDocument.defaultView?.frameElement;
  if (!frame || frame === stage.frame) return { x: Math.round(x / settings.zoom), y: Math.round(y / settings.zoom) };
  const box = frame.getBoundingClientRect();
  return inStage(frame, x + box.x + frame.clientLeft, y + box.y + frame.clientTop);
}

/** @param {any} element */
function takesClicks(element) {
  if (element.matches(":disabled,html,body")) return false;
  if (element.matches("a[href]") && element.protocol !== "javascript:" && !isOwnFile(element.href)) return false;
  const hasOwnCursor =
    getComputedStyle(element).cursor === "pointer" && getComputedStyle(element.parentElement).cursor !== "pointer";
  return (
    hasOwnCursor || element.matches(CONTROL) || pressable.has(element) || PRESSES.some((type) => element[`on${type}`])
  );
}

/** @param {string} text */
function tidy(text) {
  return text.trim().replace(/\s+/g, " ").slice(0, 80).toWellFormed();
}

/** @param {any} element */
function clickableElement(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView;
  // The middle of the part that is in view.
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const place = inStage(element, x, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2);
  if (!element.contains(hitTest(place).element)) return [];
  return [
    {
      ...place,
      label: tidy(String(element.innerText || element.value || element.ariaLabel || element.id || element.localName)),
    },
  ];
}

/** @param {HTMLCanvasElement} canvas */
function drawnTexts(canvas) {
  const box = canvas.getBoundingClientRect();
  return surfaceOf(canvas).texts.map(({ text, x, y }) => ({
    ...inStage(canvas, box.x + (x * box.width) / canvas.width, box.y + (y * box.height) / canvas.height),
    label: tidy(text),
  }));
}

/** @param {string[]} mentionedKeys Codes, `key` values and key numbers from the game's source. */
export function affordances(mentionedKeys) {
  const documents = stage.windows.map((win) => win.document);
  const elements = documents.flatMap((document) => Array.from(document.querySelectorAll("body, body *")));
  const drawn = canvases().filter(isVisible).flatMap(drawnTexts);
  const clickables = [
    ...elements.filter((element) => isVisible(element) && takesClicks(element)).flatMap(clickableElement),
    ...drawn,
  ];
  const isInView = (/** @type {Point} */ { x, y }) => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
  /** @type {any[]} */
  const targets = [...stage.windows, ...documents, ...elements];
  const lines = [
    ...documents.flatMap((document) => document.body?.innerText.split("\n") ?? []),
    ...drawn.map(({ label }) => label),
  ];
  return {
    clickables: clickables.filter(isInView).slice(0, MAX_LISTED),
    listens: INPUTS.filter((type) => listened.has(type) || targets.some((target) => target[`on${type}`])),
    keys: [...new Set(mentionedKeys.flatMap((name) => codeFor(name) ?? []))],
    text: [...new Set(lines.map(tidy).filter(Boolean))].slice(0, MAX_LISTED),
  };
}

register("affordances", affordances);
