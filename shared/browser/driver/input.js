// Sends a tape's steps as the events that a keyboard and a mouse would cause.
/** @import { Input, Point, Win } from "./types.js" */
import { settings, stage } from "./stage.js";
import { settle } from "./loads.js";
import { findAnimations } from "./animations.js";
import { manners } from "./manners.js";
import { KEYS } from "./keys.js";

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const FOCUSABLE = "a[href],button,input,select,textarea,[tabindex],[contenteditable]";
const BUTTON = "button,input[type=button],input[type=submit]";
const TEXT_FIELD = "textarea,input:not([type]),input[type=text]";

/** @type {Set<string>} */
const held = new Set();

/** @param {Input} input */
export async function send({ key_down, key_up, pointer_move, pointer_down, pointer_up }) {
  if (key_down) pressKey(key_down);
  else if (key_up) releaseKey(key_up);
  else if (pointer_move) movePointer(pointer_move);
  else if (pointer_down) clicking(() => pressPointer(pointer_down));
  else if (pointer_up) clicking(() => releasePointer(pointer_up));
  await settle();
  findAnimations();
}

/** @param {() => void} act */
function clicking(act) {
  manners.isClicking = true;
  act();
  manners.isClicking = false;
}

/** @param {Element} element */
function windowOf(element) {
  return /** @type {Win} */ (element.ownerDocument.defaultView ?? stage.window);
}

function modifiers() {
  const isHeld = (/** @type {string} */ name) => held.has(`${name}Left`) || held.has(`${name}Right`);
  return { shiftKey: isHeld("Shift"), ctrlKey: isHeld("Control"), altKey: isHeld("Alt") };
}

/** @param {Document} document @returns {any} */
function focused(document = stage.document) {
  /** @type {any} */
  let element = document.activeElement ?? document.documentElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element?.contentDocument ? focused(element.contentDocument) : (element ?? stage.frame);
}

/** Says whether the game let the key have its usual effect. @param {Element} target @param {string} type @param {string} code */
function sendKey(target, type, code) {
  const view = windowOf(target);
  let { key, keyCode } = KEYS.get(code) ?? { key: code, keyCode: 0 };
  const state = modifiers();
  if (state.shiftKey && key.length === 1) key = key.toUpperCase();
  const charCode = type !== "keypress" ? 0 : key === "Enter" ? 13 : key.charCodeAt(0);
  keyCode = charCode || keyCode;
  const location = code.startsWith("Numpad") ? 3 : keyCode >= 16 && keyCode <= 18 ? (code.endsWith("Left") ? 1 : 2) : 0;
  const init = { ...BUBBLING, ...state, view, code, key, keyCode, charCode, which: keyCode, location };
  return target.dispatchEvent(new view.KeyboardEvent(type, init));
}

/** @param {string} code */
function pressKey(code) {
  const target = focused();
  const key = KEYS.get(code)?.key ?? "";
  held.add(code);
  if (!sendKey(target, "keydown", code) || (key.length !== 1 && key !== "Enter")) return;
  if (!sendKey(target, "keypress", code)) return;
  if (key === "Enter") {
    if (target.matches(`${BUTTON},a[href]`)) clicking(() => target.click());
  } else if (target.matches(TEXT_FIELD)) {
    target.value += key;
    target.dispatchEvent(new (windowOf(target).InputEvent)("input", { bubbles: true, data: key }));
  }
}

/** @param {string} code */
function releaseKey(code) {
  const target = focused();
  held.delete(code);
  if (sendKey(target, "keyup", code) && code === "Space" && target.matches(BUTTON)) clicking(() => target.click());
}

const pointer = {
  /** In the stage. */
  place: { x: 0, y: 0 },
  /** In the window of `over`. */
  client: { x: 0, y: 0 },
  /** @type {Element | null} */
  over: null,
  /** @type {Element | null} */
  pressed: null,
};

/** The element at a point of the stage, looking into frames, and the point in its window. @param {Point} place */
export function hitTest(place) {
  let [x, y] = [place.x * settings.zoom, place.y * settings.zoom];
  /** @type {any} */
  let element = stage.document.elementFromPoint(x, y) ?? stage.document.documentElement ?? stage.frame;
  for (;;) {
    const frame = element.contentDocument && element.getBoundingClientRect();
    const [innerX, innerY] = frame ? [x - frame.x - element.clientLeft, y - frame.y - element.clientTop] : [x, y];
    const inner = (element.contentDocument ?? element.shadowRoot)?.elementFromPoint(innerX, innerY);
    if (!inner || inner === element) return { element: /** @type {Element} */ (element), client: { x, y } };
    [element, x, y] = [inner, innerX, innerY];
  }
}

/** Sends `pointer…` and then `mouse…`. @param {Element} target @param {string} action @param {MouseEventInit} [extra] */
function sendPointer(target, action, extra) {
  const view = windowOf(target);
  const init = { ...mouseState(view), ...extra };
  const button = action === "down" || action === "up" ? 0 : -1;
  const allowed = target.dispatchEvent(new view.PointerEvent(`pointer${action}`, { ...init, button }));
  // Cancelling `pointerdown` holds back `mousedown`.
  return (allowed || action !== "down") && target.dispatchEvent(new view.MouseEvent(`mouse${action}`, init));
}

/** @param {Win} view */
function mouseState(view) {
  const { x, y } = pointer.client;
  const buttons = pointer.pressed ? 1 : 0;
  const device = { pointerId: 1, pointerType: "mouse", isPrimary: true, pressure: buttons / 2 };
  return { ...BUBBLING, ...modifiers(), ...device, view, clientX: x, clientY: y, screenX: x, screenY: y, buttons };
}

/** Returns the element that now takes the pointer's events. @param {Point} place */
function movePointer(place) {
  const { element, client } = hitTest(place);
  const target = manners.pointerLock ?? element;
  const [movementX, movementY] = [
    (place.x - pointer.place.x) * settings.zoom,
    (place.y - pointer.place.y) * settings.zoom,
  ];
  const left = pointer.over;
  Object.assign(pointer, { place, client, over: target });
  if (left !== target) {
    if (left) sendPointer(left, "out", { relatedTarget: target });
    if (left && !left.contains(target)) sendPointer(left, "leave", { bubbles: false });
    sendPointer(target, "over", { relatedTarget: left });
    if (!target.contains(left)) sendPointer(target, "enter", { bubbles: false });
  }
  if (movementX || movementY || !left) sendPointer(target, "move", { movementX, movementY });
  return target;
}

/** @param {Point} place */
function pressPointer(place) {
  const target = movePointer(place);
  pointer.pressed = target;
  if (!sendPointer(target, "down", { detail: 1 })) return;
  const focusable = /** @type {HTMLElement | null} */ (target.closest(FOCUSABLE));
  if (focusable) return focusable.focus({ preventScroll: true });
  focused().blur?.();
  windowOf(target).focus();
}

/** @param {Point} place */
function releasePointer(place) {
  const target = movePointer(place);
  let clicked = pointer.pressed;
  pointer.pressed = null;
  sendPointer(target, "up", { detail: 1 });
  while (clicked && !clicked.contains(target)) clicked = clicked.parentElement;
  if (!clicked || clicked.closest(":disabled")) return;
  const view = windowOf(clicked);
  clicked.dispatchEvent(new view.PointerEvent("click", { ...mouseState(view), detail: 1 }));
}
