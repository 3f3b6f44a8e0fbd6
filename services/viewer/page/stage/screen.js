// The frame in which a version runs. Whatever comes out of it may be the game's own words.

import { h } from "../lib/dom.js";

/** @typedef {{ done?: any, fault?: { tick: number, message: string }, again?: true, broken?: string }} Outcome */
/** @typedef {(order: object) => Promise<Outcome>} Call */

/** The window of the harness, in which a tape's pointer positions are given. */
export const [WIDTH, HEIGHT] = [640, 360];

/** Browsers lead any `NAME.localhost` to this machine, which gives each game an origin of its own. */
export const hasOwnOrigin = location.protocol === "http:" && ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {string} run @param {number} version @param {"real" | "taped" | "sandboxed"} mode */
export function frameOf(run, version, mode) {
  return h("iframe", { class: mode, title: "Game", src: `stage/${run}/${version}/${mode}`, tabindex: mode === "taped" && -1, allowfullscreen: true });
}

/**
 * Resolves, once the deck in a taped frame has loaded, to a function that gives it an order.
 * @param {HTMLIFrameElement} frame
 * @param {AbortSignal} signal
 * @returns {Promise<Call>}
 */
export function connect(frame, signal) {
  return new Promise((resolve) => {
    /** @param {MessageEvent} event */
    function greet({ source, ports: [port] }) {
      if (!port || !frame.contentWindow?.length || source !== frame.contentWindow[0]) return;
      removeEventListener("message", greet);
      port.start();
      resolve((order) => {
        port.postMessage(order);
        return new Promise((answer) => port.addEventListener("message", ({ data }) => answer(Object(data)), { once: true }));
      });
    }
    addEventListener("message", greet, { signal });
  });
}
