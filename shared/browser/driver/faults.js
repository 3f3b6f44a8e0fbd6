// What the game does wrong, in words that are the same on every replay.
/** @import { Fault } from "./types.js" */
import { onWindow } from "./stage.js";
import { clock } from "./clock.js";

const MAX_DISTINCT = 20;
const MAX_LENGTH = 300;
/** Refusals and blocked trackers, which a player never notices. */
const NOISE =
  /^NotAllowedError|^ReferenceError: (_gaq|ga|gtag|fbq|dataLayer|adsbygoogle|twttr|FB|WebFont) is not defined/;

/** A fault after which the call cannot go on. */
export class GameFault extends Error {
  /** @param {Fault["kind"]} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    /** @type {Fault} */
    this.fault = { kind, tick: clock.tick, message };
  }
}

const seen = new Set();
/** @type {Fault[]} */
let untaken = [];

export const faults = {
  /** Rises on every fault, repeated or not. */
  count: 0,
  /** @type {Fault | null} */
  last: null,
  /** Errors that the harness caused by blocking the network. */
  excused: new WeakSet(),

  /** @param {string} message */
  report(message) {
    faults.count++;
    faults.last = { kind: "runtime_error", tick: clock.tick, message };
    if (seen.has(message) || seen.size >= MAX_DISTINCT) return;
    seen.add(message);
    untaken.push(faults.last);
  },

  /** @param {any} thrown @param {string} [place] */
  reportThrown(thrown, place) {
    const message = describe(thrown, place);
    if (!NOISE.test(message) && !faults.excused.has(thrown)) faults.report(message);
  },

  /** The faults not seen before, in order. */
  take() {
    const taken = untaken;
    untaken = [];
    return taken;
  },
};

/** Such as `TypeError: x is not a function (game.js:12)`. @param {any} thrown @param {string} [place] */
export function describe(thrown, place = "") {
  const text = typeof thrown?.message === "string" ? `${thrown.name ?? "Error"}: ${thrown.message}` : show(thrown);
  const [, file, line] = /https?:\/\/[^/]+\/([^\s?:]+)\S*?:(\d+):\d+/.exec(`${thrown?.stack ?? ""} ${place}`) ?? [];
  const stable = text
    .slice(0, MAX_LENGTH)
    .replace(/blob:\S+/g, "a blob")
    .replaceAll(`${location.origin}/`, "");
  return (file ? `${stable} (${file}:${line})` : stable).toWellFormed();
}

/** @param {unknown} thrown */
function show(thrown) {
  return `uncaught ${Object(thrown) === thrown ? Object.prototype.toString.call(thrown) : String(thrown)}`;
}

onWindow((win) => {
  win.addEventListener("error", (event) => {
    // Keeps Chromium from sending each one over the wire.
    event.preventDefault();
    faults.reportThrown(event.error ?? event.message, `${event.filename}:${event.lineno}:0`);
  });
  win.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    faults.reportThrown(event.reason);
  });
});
