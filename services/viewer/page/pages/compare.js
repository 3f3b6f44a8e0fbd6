// Two models side by side, paired by doc.

import { get, isLive } from "../lib/data.js";
import { h } from "../lib/dom.js";
import { counted, dollars, duration, number, score, sentence } from "../lib/format.js";
import { href, search } from "../lib/route.js";
import { card, empty, failure, select, stat, table } from "../lib/ui.js";
import { interval, pairsChart, percent, roundsChart, swatch, toneOfGain, whisker } from "../parts/estimates.js";
import { longTable } from "../parts/outcomes.js";

/** @import { Batch, Comparison, Contestant, Estimate, Pair } from "../batch.js" */
/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export async function comparePage({ query, signal, setTitle }) {
  setTitle("Compare");
  const sides = { a: query.get("a") ?? "", b: query.get("b") ?? "" };
  const draw = (/** @type {Comparison[]} */ all) => h("div", { class: "comparisons" }, all.map(comparison));
  const title = h("div", { class: "heading" }, h("h1", {}, "Compare"));
  if (!isLive) return [title, draw(await get("compare"))];
  const results = sides.a && sides.b && get(`compare${search(sides)}`, signal).then(draw, failure);
  const tools = choosers((await get("batches", signal)).batches, sides);
  return [title, tools, (await results) || h("div", { class: "card" }, empty("Choose two batches or models", "Their results are paired by doc."))];
}

/** @param {Batch[]} batches @param {{ a: string, b: string }} sides */
function choosers(batches, sides) {
  const options = batches.flatMap(({ batch, name, terms: { models } }) => {
    const each = models.length > 1 ? models.map((model) => [`${batch}:${model.name}`, `${name} (${batch}): ${model.name}`]) : [];
    return /** @type {[string, string][]} */ ([[batch, `${name} (${batch}): ${models.length > 1 ? "every model" : models[0].name}`], ...each]);
  });
  const chooser = (/** @type {"a" | "b"} */ side, /** @type {string} */ label) =>
    select(label, [["", `${label}…`], ...options], sides[side], (value) => (location.hash = href("compare", { ...sides, [side]: value })));
  return h("div", { class: "tools" }, chooser("a", "A, the baseline"), h("span", { class: "muted" }, "against"), chooser("b", "B"));
}

/** @param {Comparison} compared */
function comparison(compared) {
  const { a, b, pairs, better, worse, exam_differences: differences } = compared;
  const named = [{ ...a, model: `A: ${a.model}` }, { ...b, model: `B: ${b.model}` }];
  const warning = h("div", { class: "caveat warn" }, h("b", {}, "The exams differ, so the models may not be the cause."), h("ul", {}, differences.map((text) => h("li", {}, sentence(text)))));
  const stats = h(
    "div",
    { class: "card stats" },
    difference("Pass rate, B less A", compared.pass_rate, (rate) => signed(rate * 100, 0), " points"),
    difference("Score, B less A", compared.score, (value) => signed(value, 2), ""),
    stat("Paired docs", number(pairs.length), `B did better on ${number(better)}, and worse on ${number(worse)}`),
    stat("Exams", differences.length > 0 ? "Differ" : "The same", "Specs, judge, rubric, seeds and limits"),
  );
  const charts = h(
    "div",
    { class: "columns" },
    card({ title: "Score by doc" }, pairsChart(pairs)),
    card({ title: "Score by round", aside: "Best so far, with 95% intervals" }, roundsChart(named)),
  );
  const headings = ["Model", "Batch", "Pass rate", "Score", "Tokens a run#", "Cost a run#", "Median work#"];
  const models = card({ title: "On the paired docs", aside: "95% intervals", class: "sides" }, table(headings, named.map(contestant)));
  return h("div", { class: "stack" }, differences.length > 0 && warning, stats, models, charts, changes(pairs), unpaired("A", a), unpaired("B", b));
}

/** @param {number} value @param {number} digits */
function signed(value, digits) {
  return value.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits }).replace("-", "−");
}

/** @param {string} label @param {Estimate} estimate @param {(value: number) => string} format @param {string} unit */
function difference(label, estimate, format, unit) {
  const [low, high] = estimate.interval ?? [0, 0];
  const isClear = low > 0 || high < 0;
  const figure = h("span", { class: isClear && `toned ${toneOfGain(estimate.value)}` }, format(estimate.value), unit);
  return stat(label, figure, `${sentence(interval(estimate, format))}: ${isClear ? "a clear difference" : "may be chance"}`);
}

/** @param {Contestant} side @param {number} index */
function contestant({ batch, usage, runs, ...side }, index) {
  return [
    swatch(side.model, index),
    isLive ? h("a", { href: href(`batches/${batch}`) }, batch) : batch,
    whisker(side.pass_rate, percent, index),
    whisker(side.score, score, index),
    number(Math.round((usage.input_tokens + usage.output_tokens) / runs)),
    usage.dollars > 0 ? dollars(usage.dollars / runs) : "–",
    side.median_work_seconds === null ? "–" : duration(side.median_work_seconds),
  ];
}

/** @param {Pair[]} pairs */
function changes(pairs) {
  const row = (/** @type {Pair} */ { name, a, b, gain, same_spec: isSame }) => [
    [name, !isSame && h("small", {}, " (another spec)")],
    percent(a.pass_rate),
    percent(b.pass_rate),
    score(a.score),
    score(b.score),
    h("b", { class: `toned ${toneOfGain(gain)}` }, gain > 0 ? "Better" : gain < 0 ? "Worse" : "Same"),
  ];
  const ranked = pairs.toSorted((x, y) => Math.abs(y.gain) - Math.abs(x.gain));
  return card({ title: "Docs", aside: "Largest change first" }, longTable(["Input", "A passed#", "B passed#", "A score#", "B score#", "B did#"], ranked, row, {}));
}

/** @param {string} label @param {Contestant} side */
function unpaired(label, { unpaired: names }) {
  const head = { title: "Left out", aside: `Only ${label} has a counted run of ${counted(names.length, "doc")}` };
  return names.length > 0 && card(head, longTable(["Input"], names, (name) => [name], {}));
}
