// Estimates with their intervals, as figures and as charts. Each model keeps one colour throughout.

import { h, svg } from "../lib/dom.js";
import { score } from "../lib/format.js";

/** @import { Estimate, Pair, Results } from "../batch.js" */

const COLOURS = 6;
const [TOP, BOTTOM] = [16, 196];
const MOST_LABELS = 12;

/** @param {number} rate */
export function percent(rate) {
  return `${Math.round(rate * 100)}%`;
}

/** @param {number} index */
function series(index) {
  return `series-${index % COLOURS}`;
}

/** A name beside its colour. @param {string} name @param {number} index */
export function swatch(name, index) {
  return h("b", { class: `swatch ${series(index)}` }, name);
}

/** @param {Estimate} estimate @param {(value: number) => string} format */
export function interval({ interval: ends }, format) {
  return ends ? `${format(ends[0])} to ${format(ends[1])}` : "too few docs for an interval";
}

/**
 * A figure, and its interval on a scale from 0 to 1.
 * @param {Estimate | null} estimate
 * @param {(value: number) => string} format
 * @param {number} index
 */
export function whisker(estimate, format, index) {
  if (!estimate) return h("span", { class: "muted" }, "–");
  const [low, high] = estimate.interval ?? [estimate.value, estimate.value];
  const scale = h("span", { class: "scale", style: { "--low": low, "--high": high, "--value": estimate.value } });
  return h("span", { class: `whisker ${series(index)}` }, h("b", {}, format(estimate.value)), scale, h("small", {}, interval(estimate, format)));
}

/** The tenth at or below the lowest value, and never 1. @param {number[]} values */
function floorOf(values) {
  return Math.min(0.9, Math.floor(values.reduce((a, b) => Math.min(a, b), 1) * 10) / 10);
}

/**
 * The mean of the best score after each round. A model whose runs have all ended keeps its last.
 * @param {Results[]} models
 * @param {number} [target]
 */
export function roundsChart(models, target) {
  const rounds = Math.max(...models.map((model) => model.score_by_round.length));
  const floor = floorOf([target ?? 1, ...models.flatMap((model) => model.score_by_round.map((mean) => mean.interval?.[0] ?? mean.value))]);
  const spacing = Math.min(1.6, 40 / rounds / models.length);
  const x = (/** @type {number} */ round, /** @type {number} */ index) =>
    `${8 + (90 * (round + 0.5)) / rounds + (index - (models.length - 1) / 2) * spacing}%`;
  const y = (/** @type {number} */ value) => BOTTOM - ((value - floor) / (1 - floor)) * (BOTTOM - TOP);

  const rules = [floor, (floor + 1) / 2, 1].map((value) =>
    svg("g", {}, svg("line", { x1: 36, x2: "100%", y1: y(value), y2: y(value) }), svg("text", { x: 0, y: y(value) + 4 }, score(value))),
  );
  const goal = target && svg("line", { class: "target", x1: 36, x2: "100%", y1: y(target), y2: y(target) }, svg("title", {}, `Target ${score(target)}`));
  const every = Math.ceil(rounds / MOST_LABELS);
  const labels = Array.from({ length: rounds }, (_, round) =>
    round % every === 0 && svg("text", { class: "middle", x: x(round, (models.length - 1) / 2), y: BOTTOM + 22 }, round === 0 ? "Built" : round),
  );
  const lines = models.map(({ model, score_by_round: known }, index) => {
    const means = Array.from({ length: known.length && rounds }, (_, round) => known[Math.min(round, known.length - 1)]);
    const marks = means.map((mean, round) => {
      const [left, [low, high]] = [x(round, index), mean.interval ?? [mean.value, mean.value]];
      return svg(
        "g",
        {},
        svg("title", {}, `${model}, round ${round}: ${score(mean.value)} (${interval(mean, score)})`),
        svg("line", { class: "spread", x1: left, x2: left, y1: y(low), y2: y(high) }),
        round > 0 && svg("line", { x1: x(round - 1, index), x2: left, y1: y(means[round - 1].value), y2: y(mean.value) }),
        svg("circle", { cx: left, cy: y(mean.value), r: 4 }),
      );
    });
    return svg("g", { class: `series ${series(index)}` }, marks);
  });
  const chart = svg("svg", { class: "plot", height: BOTTOM + 28, role: "group", "aria-label": "Score by round" }, rules, goal, labels, lines);
  const key = [...models.map(({ model }, index) => swatch(model, index)), target && h("span", { class: "swatch target" }, `Target ${score(target)}`)];
  return h("figure", { class: "pad" }, chart, h("figcaption", { class: "key" }, key.filter(Boolean)));
}

/** One dot for each doc. Those above the diagonal went better for B. @param {Pair[]} pairs */
export function pairsChart(pairs) {
  const floor = floorOf(pairs.flatMap(({ a, b }) => [a.score, b.score]));
  const share = (/** @type {number} */ value) => (value - floor) / (1 - floor);
  const x = (/** @type {number} */ value) => `${14 + 82 * share(value)}%`;
  const y = (/** @type {number} */ value) => BOTTOM - share(value) * (BOTTOM - TOP);
  const rules = [floor, (floor + 1) / 2, 1].map((value) =>
    svg(
      "g",
      {},
      svg("line", { x1: x(floor), x2: x(1), y1: y(value), y2: y(value) }),
      svg("line", { x1: x(value), x2: x(value), y1: TOP, y2: BOTTOM }),
      svg("text", { x: 0, y: y(value) + 4 }, `B ${score(value)}`),
      svg("text", { class: "middle", x: x(value), y: BOTTOM + 22 }, `A ${score(value)}`),
    ),
  );
  const dots = pairs.map(({ name, a, b, gain }) => {
    const title = svg("title", {}, `${name}: ${score(a.score)} for A, ${score(b.score)} for B`);
    return svg("circle", { class: `dot ${toneOfGain(gain)}`, cx: x(a.score), cy: y(b.score), r: 4.5 }, title);
  });
  const diagonal = svg("line", { class: "target", x1: x(floor), y1: BOTTOM, x2: x(1), y2: TOP });
  const chart = svg("svg", { class: "plot", height: BOTTOM + 28, role: "group", "aria-label": "Each doc's two scores" }, rules, diagonal, dots);
  const key = Object.entries({ good: "B did better", bad: "B did worse", plain: "The same" });
  return h("figure", { class: "pad" }, chart, h("figcaption", { class: "key" }, key.map(([tone, text]) => h("span", { class: `swatch ${tone}` }, text))));
}

/** @param {number} gain */
export function toneOfGain(gain) {
  return gain > 0 ? "good" : gain < 0 ? "bad" : "plain";
}
