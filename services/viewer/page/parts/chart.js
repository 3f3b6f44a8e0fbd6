// The score of each version against the target. The line joins the versions that were kept.

import { svg } from "../lib/dom.js";
import { score } from "../lib/format.js";
import { fate } from "./judged.js";

/** @import { Run } from "../types.js" */

const [TOP, BOTTOM] = [26, 128];
const MOST_LABELS = 10;

/**
 * @param {Run} run
 * @param {(n: number) => string} link
 */
export function scoreChart(run, link) {
  const { versions, target } = run;
  const floor = Math.max(
    0,
    Math.floor((Math.min(target, ...versions.map((version) => version.score)) - 0.03) * 10) / 10,
  );
  const x = (/** @type {number} */ index) => `${18 + (74 * (index + 0.25)) / (versions.length - 0.5)}%`;
  const y = (/** @type {number} */ value) => BOTTOM - ((value - floor) / (1 - floor)) * (BOTTOM - TOP);
  const every = Math.ceil(versions.length / MOST_LABELS);

  /** @param {number} value @param {string} label @param {string} kind */
  function rule(value, label, kind) {
    const line = svg("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value) });
    return svg("g", { class: kind }, line, svg("text", { x: 0, y: y(value) - 5 }, label));
  }
  const kept = [...versions.entries()].filter(([, version]) => version.kept);
  const path = kept.slice(1).map(([index, version], step) => {
    const [from, earlier] = kept[step];
    return svg("line", { class: "path", x1: x(from), y1: y(earlier.score), x2: x(index), y2: y(version.score) });
  });
  const points = versions.map((version, index) => {
    const [left, top, state] = [x(index), y(version.score), fate(run, version)];
    const isLabelled = index % every === 0;
    return svg(
      "a",
      {
        href: link(version.n),
        class: `point ${state}`,
        "aria-label": `Version ${version.n}, ${state}, scores ${score(version.score)}`,
      },
      svg("title", {}, `Version ${version.n}: ${version.reason}`),
      svg("circle", { cx: left, cy: top, r: 5 }),
      isLabelled && svg("text", { class: "value", x: left, y: top - 11 }, score(version.score)),
      isLabelled && svg("text", { x: left, y: BOTTOM + 20 }, `v${version.n}`),
    );
  });
  const rules = [
    rule(floor, y(floor) - y(target) > 14 ? score(floor) : "", "rule"),
    rule(target, `Target ${score(target)}`, "rule target"),
  ];
  return svg(
    "svg",
    { class: "score-chart", height: BOTTOM + 26, role: "group", "aria-label": "Score by version" },
    rules,
    path,
    points,
  );
}
