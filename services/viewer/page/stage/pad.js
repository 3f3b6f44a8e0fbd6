// Lies over the game, and turns the user's keys and pointer into the steps of a tape. No real event reaches the game.

import { h } from "../lib/dom.js";
import { HEIGHT, WIDTH } from "./screen.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {() => void} changed */
export function padFor(session, changed) {
  const label = "The game. Enter takes the controls, and Tab gives them back.";
  const pad = h("div", { class: "game-pad", tabindex: 0, role: "application", "aria-label": label });
  /** @param {PointerEvent} event */
  function place({ clientX, clientY }) {
    const box = pad.getBoundingClientRect();
    const scaled = (/** @type {number} */ share, /** @type {number} */ size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return { x: scaled((clientX - box.x) / box.width, WIDTH), y: scaled((clientY - box.y) / box.height, HEIGHT) };
  }
  /** What the game has been told is down. @type {Set<string>} */
  const held = new Set();

  function drive() {
    if (session.ending || session.isDriving) return;
    held.clear();
    session.takeOver();
    pad.focus();
    changed();
  }

  pad.addEventListener("keydown", (event) => {
    const isBrowsers = event.key === "Tab" || event.metaKey || /^F\d+$/.test(event.key) || (event.ctrlKey && /^[lrtw+=0-]$/.test(event.key));
    if (isBrowsers || (!session.isDriving && event.key !== "Enter")) return;
    event.preventDefault();
    if (event.repeat || !event.code) return;
    if (!session.isDriving) return drive();
    held.add(event.code);
    session.add({ key_down: event.code });
  });
  pad.addEventListener("keyup", ({ code }) => held.delete(code) && session.add({ key_up: code }));
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (!session.isDriving) return drive();
    pad.setPointerCapture(event.pointerId);
    held.add("pointer");
    session.add({ pointer_down: place(event) });
  });
  pad.addEventListener("pointermove", (event) => session.add({ pointer_move: place(event) }));
  pad.addEventListener("lostpointercapture", (event) => held.delete("pointer") && session.add({ pointer_up: place(event) }));
  pad.addEventListener("blur", () => {
    if (session.isDriving) session.pause();
    changed();
  });
  return { pad, drive };
}
