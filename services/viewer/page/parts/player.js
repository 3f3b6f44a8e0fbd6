// Plays one clip, or several in step, with one set of controls. Its position is a frame, counted from each clip's start.

import { fileUrl } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { TICKS_PER_SECOND, clock } from "../lib/format.js";
import { icon, iconButton, select } from "../lib/ui.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {{ video: string, ticks: [number, number] }} Film */
/** @typedef {{ film?: Film, caption?: Child }} Screen */

const FRAMES_PER_SECOND = 10;
const TICKS_PER_FRAME = TICKS_PER_SECOND / FRAMES_PER_SECOND;
const LEAD_UP_FRAMES = 4 * FRAMES_PER_SECOND;
/** Seconds by which clips may part before one is moved. */
const DRIFT = 0.15;
/** @type {[number, string][]} */
export const SPEEDS = [
  [0.25, "¼×"],
  [0.5, "½×"],
  [1, "1×"],
  [2, "2×"],
  [4, "4×"],
];

/**
 * @param {Screen[]} screens
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {number | null} [options.tick] Where to begin.
 * @param {boolean} [options.leadsUp] Playing from `tick` begins a little before it, to show how it came about.
 * @param {{ tick: number, label: string }[]} [options.marks]
 * @param {(tick: number) => void} [options.onrest] Called when the user leaves it at a tick.
 */
export function player(screens, { signal, tick, leadsUp, marks = [], onrest }) {
  const videos = screens.map(({ film }) => videoOf(film));
  const figures = screens.map(({ film, caption }, index) => {
    const absence = film ? "This clip was left out to keep the report small." : "This was not filmed.";
    return h(
      "figure",
      {},
      videos[index] ?? h("div", { class: "no-film" }, icon("film"), absence),
      caption && h("figcaption", {}, caption),
    );
  });
  const reels = screens.flatMap(({ film }, index) => {
    const video = videos[index];
    return film && video ? [{ video, ticks: film.ticks, frames: frameAt(film.ticks[1], film.ticks) }] : [];
  });
  const root = h("div", { class: "player" }, h("div", { class: "screens" }, figures));
  if (reels.length === 0) return root;

  const lead = reels.reduce((longest, reel) => (reel.frames > longest.frames ? reel : longest));
  const scrubber = h("input", { type: "range", min: 0, max: lead.frames, "aria-label": "Position" });
  const time = h("span", { class: "time" });
  const toggle = iconButton("play", "Play", () => (isPlaying ? rest(frame) : play()));
  const start = Math.min(lead.frames, frameAt(tick ?? 0, lead.ticks));
  let [frame, isPlaying] = [0, false];

  /** @param {number} to */
  function show(to) {
    frame = Math.max(0, Math.min(lead.frames, to));
    scrubber.value = `${frame}`;
    scrubber.ariaValueText = clock(shownTick());
    scrubber.style.setProperty("--at", `${frame / Math.max(1, lead.frames)}`);
    redraw(time, h("b", {}, clock(shownTick())), h("small", {}, `tick ${shownTick()}`));
  }

  function shownTick() {
    return Math.min(lead.ticks[1], lead.ticks[0] + (frame + 1) * TICKS_PER_FRAME);
  }

  /** @param {number} to */
  function seek(to) {
    setPlaying(false);
    show(to);
    for (const { video, frames } of reels) {
      video.pause();
      // The middle of a frame, so that rounding cannot show its neighbour.
      video.currentTime = (Math.min(frame, frames) + 0.5) / FRAMES_PER_SECOND;
    }
  }

  /** @param {number} to */
  function rest(to) {
    seek(to);
    onrest?.(shownTick());
  }

  /** @param {boolean} to */
  function setPlaying(to) {
    if (to === isPlaying) return;
    isPlaying = to;
    toggle.title = toggle.ariaLabel = to ? "Pause" : "Play";
    redraw(toggle, icon(to ? "pause" : "play"));
  }

  function play() {
    if (leadsUp && frame === start) seek(start - LEAD_UP_FRAMES);
    else if (frame >= lead.frames) seek(0);
    setPlaying(true);
    // A pause that comes before playing has begun rejects the promise, and is no fault.
    for (const { video, frames } of reels) if (frame < frames) video.play().catch(() => {});
    follow();
  }

  function follow() {
    if (!isPlaying || signal.aborted) return;
    const now = lead.video.currentTime;
    if (lead.video.ended) return seek(lead.frames);
    show(Math.floor(now * FRAMES_PER_SECOND));
    for (const { video, frames } of reels) {
      const hasDrifted = Math.abs(video.currentTime - now) > DRIFT * Math.max(1, video.playbackRate);
      if (frame < frames && !video.seeking && hasDrifted) video.currentTime = now;
    }
    requestAnimationFrame(follow);
  }

  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  scrubber.addEventListener("change", () => rest(scrubber.valueAsNumber));
  for (const { video } of reels) video.addEventListener("click", () => toggle.click());
  const back = iconButton("back", "One frame back", () => rest(frame - 1));
  const next = iconButton("next", "One frame on", () => rest(frame + 1));
  for (const [key, button] of Object.entries({ p: toggle, ",": back, ".": next })) button.ariaKeyShortcuts = key;
  const speed = select("Speed", SPEEDS, 1, (rate) => reels.forEach(({ video }) => (video.playbackRate = Number(rate))));
  const pins = marks.map((mark) => {
    const at = Math.min(lead.frames, frameAt(mark.tick, lead.ticks));
    const style = { "--at": at / Math.max(1, lead.frames) };
    return h("button", {
      class: "pin",
      style,
      title: mark.label,
      "aria-label": `Go to: ${mark.label}`,
      onclick: () => rest(at),
    });
  });
  root.append(
    h("div", { class: "controls" }, toggle, h("div", { class: "track" }, scrubber, pins), time, back, next, speed),
  );
  seek(start);
  return root;
}

/**
 * The first frame that shows `tick` or a later one. Each frame shows the end of its tenth of a second.
 * @param {number} tick
 * @param {[number, number]} ticks
 */
function frameAt(tick, [first]) {
  return Math.max(0, Math.ceil((tick - first) / TICKS_PER_FRAME) - 1);
}

/** @param {Film | undefined} film */
function videoOf(film) {
  const src = film && fileUrl(film.video);
  if (!src) return null;
  const video = h("video", { src, preload: "auto", playsinline: true, disablepictureinpicture: true });
  video.muted = true;
  video.addEventListener("error", () =>
    video.replaceWith(h("div", { class: "no-film" }, "This clip cannot be played.")),
  );
  return video;
}
