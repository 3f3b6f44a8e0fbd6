// Every job as a bar in running time, by round. A stage opens to show the jobs that it needed.

import { h } from "../lib/dom.js";
import { counted, duration, sentence, words } from "../lib/format.js";
import { card, empty, mark } from "../lib/ui.js";

/** @import { Run, Span, Tab } from "../types.js" */

/** Tasks whose names say little by themselves. @type {Record<string, string>} */
const NAMES = { smoke: "Smoke test", edit: "Cut the footage", coach: "Write players", design: "Read the doc" };

/** @type {Tab} */
export const timelineTab = {
  id: "timeline",
  label: "Timeline",
  draw: ({ live }) => live(timeline),
};

/** @param {Run} run */
export function timeline(run) {
  const spans = run.timeline.map((span, index) => ({ ...span, index }));
  if (spans.length === 0) return h("div", { class: "card" }, empty("No job has been opened"));
  const needs = Map.groupBy(spans, (span) => span.parent);

  /** @param {typeof spans[number]} span @param {number} depth @param {[number, number]} range @returns {HTMLElement} */
  function row(span, depth, range) {
    const [end, [from, to]] = [span.ended ?? run.seconds, range];
    const share = (/** @type {number} */ seconds) => seconds / Math.max(to - from, 0.001);
    const state = stateOf(span, run);
    const bar = h("span", {
      class: `span span-${state}`,
      style: { "--from": share(span.began - from), "--length": share(end - span.began) },
    });
    const children = needs.get(span.index) ?? [];
    const subject =
      depth === 0 && !["designer", "builder", "fixer"].includes(span.stage) && span.version > 0
        ? `v${span.version}, `
        : "";
    const name = h(
      "span",
      { class: "name", style: { "--depth": depth } },
      mark(state),
      h("b", {}, NAMES[span.task] ?? words(span.task)),
      h("small", {}, subject, span.stage),
    );
    const cells = [
      name,
      h("span", { class: "lane" }, bar),
      h("span", { class: "number" }, span.ended === null ? "…" : duration(end - span.began)),
      span.note && h("p", {}, span.note),
    ];
    if (children.length === 0) return h("div", { class: "job" }, cells);
    const details = h(
      "details",
      { id: `job-${span.index}`, open: span.ended === null },
      h("summary", { class: "job", id: `job-${span.index}-name`, "data-row": true }, cells),
    );
    details.append(...children.map((child) => row(child, depth + 1, range)));
    return details;
  }

  const rounds = [...Map.groupBy(needs.get(null) ?? [], (span) => span.round)].map(([round, leading]) => {
    /** @type {[number, number]} */
    const range = [leading[0].began, leading.at(-1)?.ended ?? run.seconds];
    const jobs = spans.filter((span) => span.round === round).length;
    const title = run.is_test ? "The test" : round === 0 ? "First version" : `Round ${round}`;
    return card(
      { title, aside: `${counted(jobs, "job")}, ${duration(range[1] - range[0])}`, class: "jobs" },
      leading.map((span) => row(span, 0, range)),
    );
  });
  const hint = h(
    "small",
    {},
    "A bar runs from when its job was queued to when it was done. Time spent stopped or waiting is left out.",
  );
  return h("div", { class: "stack" }, failures(spans), rounds, hint);
}

/**
 * A job that is open in a run that is not going on is only paused.
 * @param {Span} span
 * @param {Run} run
 */
function stateOf({ state }, run) {
  if (state !== "open") return state;
  return run.state === "running" || run.state === "waiting" ? run.state : "paused";
}

/** @param {Span[]} spans */
function failures(spans) {
  const items = spans
    .filter((span) => span.state === "failed")
    .map((span) => {
      const title = h(
        "div",
        { class: "line" },
        h("b", {}, NAMES[span.task] ?? words(span.task)),
        h("small", {}, `${span.stage}, round ${span.round}`),
      );
      return h("div", { class: "item" }, mark("failed"), h("div", {}, title, h("p", {}, sentence(span.note))));
    });
  return items.length > 0 && card({ title: ["Failed jobs", h("span", { class: "count" }, items.length)] }, items);
}
