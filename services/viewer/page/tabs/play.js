// Plays a version in the page: a bot's tape, the user's own, or freely with sound.

import { get, isLive } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { remember } from "../lib/route.js";
import { failure, select } from "../lib/ui.js";
import { findingName, notJudged } from "../parts/judged.js";
import { noteCard, saveCard } from "../stage/keep.js";
import { frameOf, hasOwnOrigin } from "../stage/screen.js";
import { Session } from "../stage/session.js";
import { transport } from "../stage/transport.js";

/** @import { Tab, TabVisit, Version } from "../types.js" */
/** @typedef {{ label: string, query: { clip?: string, finding?: string }, key?: string, tick?: number }} Source */

/** A finding's replay begins this many ticks before it. */
const RUN_UP = 180;

/** @type {Tab} */
export const playTab = {
  id: "play",
  label: "Play",
  isShown: () => isLive,
  draw(visit) {
    const { run, version } = visit;
    if (!version) return notJudged(run);
    // A note makes a new best version, which must not take this one off the screen.
    remember({ v: version.n });
    return stage(version, visit);
  },
};

/** @param {Version} version @returns {Source[]} */
function sourcesOf({ media, findings }) {
  const clips = media.clips.map(({ label, tape }) => ({ label: `Replay: ${label}`, query: { clip: label }, key: tape }));
  const shown = findings.flatMap((finding, index) => {
    const { id, tape, tick } = finding;
    return tape ? [{ label: `Finding ${index + 1}: ${findingName(finding)}`, query: { finding: id }, key: tape, tick: (tick ?? 0) - RUN_UP }] : [];
  });
  return [{ label: "Your own play", query: {} }, ...clips, ...shown];
}

/** @param {Version} version @param {TabVisit} visit */
function stage(version, { run, query, signal }) {
  const sources = sourcesOf(version);
  const isAsked = (/** @type {Source} */ source) => Object.entries(source.query).some(([name, value]) => query.get(name) === value);
  let source = sources.find(isAsked) ?? sources[0];
  // A tape has no touches.
  let isTaped = hasOwnOrigin && (source !== sources[0] || !matchMedia("(pointer: coarse)").matches);
  let leave = new AbortController();
  /** @type {ReturnType<typeof transport> | null} */
  let deck = null;
  const played = () => deck?.played() ?? null;
  const [tools, screen] = [h("div", { class: "tools" }), h("div", { class: "card" })];
  const save = saveCard(run, version.n, played);

  /** @param {number | null} tick */
  async function open(tick) {
    leave.abort();
    const shown = AbortSignal.any([signal, (leave = new AbortController()).signal]);
    deck = null;
    save.hidden = !isTaped;
    const mode = (/** @type {boolean} */ taped, /** @type {string} */ label) =>
      h("button", { id: `taped-${taped}`, "aria-pressed": `${taped === isTaped}`, onclick: () => ((isTaped = taped), open(null)) }, label);
    const choice = select("Tape", sources.map(({ label }, index) => [index, label]), sources.indexOf(source), (index) => {
      source = sources[Number(index)];
      remember({ clip: null, finding: null, tick: null, ...source.query });
      void open(null);
    });
    const modes = h("div", { class: "segments", role: "group", "aria-label": "Clock" }, mode(true, "On tape"), mode(false, "With sound"));
    const restart = h("button", { id: "restart", onclick: () => open(null) }, "Start again");
    redraw(tools, hasOwnOrigin && modes, isTaped && choice, restart);
    if (!isTaped) return redraw(screen, freePlay(run.run, version.n));
    try {
      const { key } = source;
      const tape = key ? await get(`runs/${run.run}/tapes/${key.replace(/^.*\/|\..*$/g, "")}`, shown) : { seed: run.seed, ticks: 0, steps: [] };
      const session = new Session(tape, tick ?? source.tick ?? 0);
      if (key && tick === null) session.play();
      deck = transport(frameOf(run.run, version.n, "taped"), session, shown);
      redraw(screen, deck.root);
    } catch (error) {
      if (!shown.aborted) redraw(screen, failure(error));
    }
  }
  void open(query.has("tick") ? Number(query.get("tick")) || 0 : null);
  const side = h("div", { class: "stack" }, save, !run.is_test && noteCard(run, played));
  return h("div", { class: "stack" }, tools, h("div", { class: "columns play" }, screen, side));
}

/** @param {string} run @param {number} version */
function freePlay(run, version) {
  const frame = frameOf(run, version, hasOwnOrigin ? "real" : "sandboxed");
  const limit = hasOwnOrigin ? "On the real clock, as people will play it. This play is not taped." : "Tapes need the viewer to be opened as localhost, through a tunnel or a forwarded port if need be.";
  const enlarge = h("button", { onclick: () => frame.requestFullscreen() }, "Full screen");
  return [h("div", { class: "game-screen" }, frame), h("div", { class: "game-status" }, h("p", { class: "muted" }, limit), document.fullscreenEnabled && enlarge)];
}
