// One batch: how each model did, what went wrong most, and every doc.

import { isLive, watch } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { counted, date, dollars, duration, number, score, sentence, words } from "../lib/format.js";
import { href } from "../lib/route.js";
import { badge, card, empty, stat, table } from "../lib/ui.js";
import { percent, roundsChart, swatch, whisker } from "../parts/estimates.js";
import { isApart, longTable, outcomeBadge, outcomeBar } from "../parts/outcomes.js";

/** @import { BatchReport, Row } from "../batch.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Visit } from "../types.js" */

const MOST_KINDS = 6;

/** @param {Visit} visit */
export async function batchPage({ path, signal, setTitle }) {
  const [page, shown] = [h("div", { class: "batch" }), { docs: {}, apart: {} }];
  await watch(`batches/${path[1]}`, signal, (/** @type {BatchReport} */ report) => {
    setTitle(report.name);
    const hasScores = report.models.some((model) => model.score_by_round.length > 0);
    const chart = hasScores ? roundsChart(report.models, report.terms.rubric.target) : empty("No run has finished yet");
    const middle = h("div", { class: "columns" }, card({ title: "Score by round", aside: "Best so far, with 95% intervals" }, chart), h("div", { class: "stack" }, findings(report), critics(report)));
    const caveats = report.caveats.map((caveat) => h("p", { class: "caveat warn" }, caveat));
    redraw(page, heading(report), h("div", { class: "stack" }, caveats, totals(report), models(report), middle, docs(report, shown.docs), apart(report, shown.apart)));
  });
  return page;
}

/** @param {BatchReport} report */
function heading({ batch, name, state, terms, started, inputs }) {
  const facts = [
    batch,
    counted(inputs, "input"),
    counted(terms.seeds.length, "seed"),
    `judged by ${terms.judge.name}`,
    date(started),
    isLive && h("a", { href: href("runs", { batch }) }, "All runs"),
    isLive && h("a", { href: href("compare", { b: batch }) }, "Compare"),
  ];
  const title = h("div", { class: "title" }, h("h1", {}, name), badge(state));
  return h("div", { class: "heading" }, title, h("ul", { class: "facts" }, facts.map((fact) => fact && h("li", {}, fact))));
}

/** @param {BatchReport} report */
function totals({ runs, outcomes, usage, terms, seconds }) {
  const cap = terms.budget.dollars;
  return h(
    "div",
    { class: "card stats" },
    stat("Runs", number(runs.length), outcomeBar(outcomes)),
    stat("Tokens", number(usage.input_tokens + usage.output_tokens), `${counted(usage.calls, "call")}, ${number(usage.cached_calls)} from the cache`),
    stat("Cost", usage.dollars > 0 ? dollars(usage.dollars) : "–", cap !== null && `of at most ${dollars(cap)}`),
    stat("Time", duration(seconds), "with time in the queue"),
  );
}

/** @param {BatchReport} report */
function models(report) {
  const rows = report.models.map(({ usage, ...standing }, index) => [
    swatch(standing.model, index),
    whisker(standing.pass_rate, percent, index),
    whisker(standing.score, score, index),
    number(standing.docs),
    `${number(standing.outcomes.passed ?? 0)} of ${number(standing.counted)}`,
    number(usage.input_tokens + usage.output_tokens),
    usage.dollars > 0 ? dollars(usage.dollars) : "–",
    standing.median_work_seconds === null ? "–" : duration(standing.median_work_seconds),
  ]);
  const headings = ["Model", "Pass rate", "Score", "Docs#", "Runs passed#", "Tokens#", "Cost#", "Median work#"];
  return card({ title: "Models", aside: "Means over docs, with 95% intervals" }, table(headings, rows));
}

/** @param {BatchReport} report */
function findings(report) {
  const all = Map.groupBy(report.models.flatMap((model) => model.findings), (common) => common.kind);
  const ranked = [...all].map(([kind, each]) => ({ kind, found: each.reduce((sum, common) => sum + common.found, 0) })).toSorted((a, b) => b.found - a.found);
  const rows = ranked.slice(0, MOST_KINDS).map(({ kind }) => [
    words(kind),
    ...report.models.map((model) => {
      const common = model.findings.find((known) => known.kind === kind);
      return common ? `${number(common.found)} → ${number(common.left)}` : "–";
    }),
  ]);
  const body = rows.length > 0 ? table(["Kind", ...report.models.map(({ model }) => `${model}#`)], rows) : h("p", { class: "pad muted" }, "None was confirmed.");
  return card({ title: "Common findings", aside: "Runs that had one → runs that still do" }, body);
}

/** @param {BatchReport} report */
function critics(report) {
  const rows = report.critics.map(({ critic, confirmed, unverifiable, contradicted, contradicted_rate: rate }) => [
    critic,
    number(confirmed),
    number(unverifiable),
    rate === null ? "–" : `${number(contradicted)} (${percent(rate)})`,
  ]);
  return rows.length > 0 && card({ title: "Claims" }, table(["Critic", "Confirmed#", "Unverifiable#", "Contradicted#"], rows));
}

/** The docs with the most misses come first. @param {BatchReport} report @param {{}} shown */
function docs(report, shown) {
  const misses = (/** @type {Row[]} */ runs) => runs.filter((run) => run.outcome === "short" || run.outcome === "unusable").length;
  const byDoc = [...Map.groupBy(report.runs.filter((run) => run.run), (run) => run.name)].toSorted(([, a], [, b]) => misses(b) - misses(a));
  const chip = (/** @type {Row} */ run) => {
    const sign = outcomeBadge(run.outcome, run.score === null ? undefined : score(run.score));
    sign.title = `Seed ${run.seed}: ${run.reason || run.state}`;
    return linked(run, sign);
  };
  const row = (/** @type {[string, Row[]]} */ [name, runs]) => [
    name,
    ...report.models.map(({ model }) => h("span", { class: "chips" }, runs.filter((run) => run.model === model).map(chip))),
  ];
  return card({ title: "Inputs", aside: "A score for each seed; hardest first" }, longTable(["Input", ...report.models.map(({ model }) => model)], byDoc, row, shown));
}

/** @param {BatchReport} report @param {{}} shown */
function apart(report, shown) {
  // An input that was refused before any run is the same for every model and seed.
  const runs = report.runs.filter((run, index, all) => isApart(run.outcome) && (run.run || all[index - 1]?.name !== run.name));
  const row = (/** @type {Row} */ run) => [linked(run, run.name), run.run ? `${run.model}, seed ${run.seed}` : "–", outcomeBadge(run.outcome), sentence(run.reason)];
  const head = { title: "Not counted", aside: "These say nothing about a model", class: "apart" };
  return runs.length > 0 && card(head, longTable(["Input", "Run", "Outcome", "Reason"], runs, row, shown));
}

/** A report file holds no run's page. @param {Row} row @param {Child} content */
function linked({ run }, content) {
  return isLive && run ? h("a", { href: href(`runs/${run}`) }, content) : h("span", {}, content);
}
