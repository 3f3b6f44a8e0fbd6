// A tape in the live game, with the controls of a video player and a way to take over.

import { h, redraw } from "../lib/dom.js";
import { clock, number, sentence } from "../lib/format.js";
import { icon, iconButton, select } from "../lib/ui.js";
import { SPEEDS } from "../parts/player.js";
import { padFor } from "./pad.js";
import { WIDTH, connect } from "./screen.js";

/** @import { Session } from "./session.js" */

/** After this long without an answer, the page says so. */
const PATIENCE_MS = 8000;

/**
 * @param {HTMLIFrameElement} frame
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function transport(frame, session, signal) {
  const { pad, drive } = padFor(session, show);
  /** @param {() => void} change */
  const acting = (change) => () => (change(), show());
  const shownTick = () => session.target ?? Math.max(0, session.tick);
  const banner = h("div", { class: "game-banner", role: "status" });
  const screen = h("div", { class: "game-screen" }, frame, pad, banner);
  const scrubber = h("input", { type: "range", min: 0, "aria-label": "Tick", oninput: acting(() => session.seek(scrubber.valueAsNumber)) });
  const toggle = iconButton("play", "Play", acting(() => (session.isPlaying ? session.pause() : session.play())));
  const back = iconButton("back", "One tick back", acting(() => session.seek(shownTick() - 1)));
  const next = iconButton("next", "One tick on", acting(() => session.seek(shownTick() + 1)));
  for (const [key, button] of Object.entries({ p: toggle, ",": back, ".": next })) button.ariaKeyShortcuts = key;
  const speed = select("Speed", SPEEDS, 1, (rate) => (session.speed = Number(rate)));
  const take = h("button", { class: "primary", onclick: drive });
  // Pressing these must not first take the focus from the game, which pauses it.
  for (const button of [toggle, take]) button.addEventListener("mousedown", (event) => event.preventDefault());
  const [time, readout] = [h("span", { class: "time" }), h("ul", { class: "facts" })];
  const faults = h("ul", { class: "game-faults", "aria-label": "Errors" });
  const opened = performance.now();
  let isConnected = false;

  /** The game has not answered for long, and its tape goes as far as the order that it was given. */
  function isStuck() {
    return performance.now() - (session.pending?.since ?? (isConnected ? Infinity : opened)) > PATIENCE_MS;
  }

  function message() {
    if (session.ending) return `Play cannot go on: ${session.ending}`;
    if (isStuck()) return isConnected ? "The game is not answering. Its tape can still be saved." : "The game's address does not open in this browser. Try playing with sound.";
    if (session.tick < 0) return "Loading…";
    if (session.target !== null && Math.abs(session.target - session.tick) > 1) return "Seeking…";
    if (session.isPlaying) return "";
    return session.tape.ticks === 0 ? "Click the game to play" : "Paused. Click the game to play on from here.";
  }

  /** Writing only what has changed spares the layout, and a screen reader. @type {Map<Element, string>} */
  const written = new Map();
  /** @param {Element} element @param {unknown} facts @param {() => import("../lib/dom.js").Child} draw */
  function write(element, facts, draw) {
    if (written.get(element) !== JSON.stringify(facts)) redraw(element, draw());
    written.set(element, JSON.stringify(facts));
  }

  function show() {
    const { tape, isPlaying, isDriving } = session;
    const tick = shownTick();
    [scrubber.max, scrubber.value, scrubber.ariaValueText] = [`${tape.ticks}`, `${tick}`, clock(tick)];
    scrubber.style.setProperty("--at", `${tick / Math.max(1, tape.ticks)}`);
    for (const control of [toggle, back, next, scrubber]) control.disabled = tape.ticks === 0;
    toggle.title = toggle.ariaLabel = isPlaying ? "Pause" : "Replay";
    take.disabled = isDriving || session.ending !== "";
    screen.classList.toggle("is-driving", isDriving);
    screen.ariaBusy = `${session.target !== null}`;
    pad.toggleAttribute("data-own-keys", isDriving);
    const offer = isDriving ? "Recording. Tab pauses" : tape.ticks === 0 ? "Play" : "Take over here";
    write(take, offer, () => offer);
    write(toggle, isPlaying, () => icon(isPlaying ? "pause" : "play"));
    write(time, tick, () => [h("b", {}, clock(tick)), h("small", {}, `tick ${tick}`)]);
    write(banner, message(), () => message() && h("span", {}, message()));
    const facts = factsOf(session.state);
    write(readout, facts, () => facts.map((fact) => h("li", {}, fact)));
    write(faults, session.faults, () => session.faults.map((fault) => h("li", {}, `Tick ${fault?.tick}: ${fault?.message}`)));
  }

  const resized = new ResizeObserver(() => screen.style.setProperty("--zoom", `${screen.clientWidth / WIDTH}`));
  resized.observe(screen);
  const watching = setInterval(show, 1000);
  signal.addEventListener("abort", () => (resized.disconnect(), clearInterval(watching)));
  void connect(frame, signal).then((call) => ((isConnected = true), session.run(call, show, signal)));
  show();

  const controls = h("div", { class: "controls" }, toggle, h("div", { class: "track" }, scrubber), time, back, next, speed);
  return {
    root: [screen, controls, h("div", { class: "game-status" }, readout, take), faults],
    /** The tape up to the tick on screen, and the game's state there. */
    played() {
      const ticks = session.pending?.until || Math.max(0, session.tick);
      return ticks > 0 ? { tape: session.upTo(ticks), end: session.pending ? null : session.state } : null;
    },
  };
}

/** @param {any} state As the game reports it. */
function factsOf(state) {
  if (!state) return [];
  const { status, player, items, counters } = state;
  const taken = Array.isArray(items) && items.length > 0 && `${items.filter((item) => item?.taken).length} of ${items.length} items`;
  const counted = Object.entries(counters ?? {}).filter(([, value]) => value !== 0).slice(0, 5);
  const place = player && `x ${Number(player.x).toFixed(1)}, y ${Number(player.y).toFixed(1)}`;
  return [status !== "playing" && sentence(`${status}`), place, taken, ...counted.map(([name, value]) => `${name} ${number(Number(value))}`)].filter(Boolean);
}
