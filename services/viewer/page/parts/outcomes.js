// How a batch's runs ended, and tables that may have thousands of rows.

import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { badge, table, toneOf } from "../lib/ui.js";

/** @import { Outcome, Outcomes } from "../batch.js" */
/** @import { Child } from "../lib/dom.js" */

const FIRST_ROWS = 25;

/** Each outcome's name, and the run state whose look it takes. @type {Record<Outcome, [string, string]>} */
const OUTCOMES = {
  passed: ["Passed", "passed"],
  short: ["Short", "short"],
  unusable: ["No usable reply", "short"],
  refused: ["Refused", "stopped"],
  budget: ["Out of budget", "stopped"],
  provider: ["Provider failed", "failed"],
  system: ["System failed", "failed"],
  unfinished: ["Unfinished", "waiting"],
};

/** Whether it says nothing about the model, and so is left out of rates. @param {Outcome} outcome */
export function isApart(outcome) {
  return ["refused", "budget", "provider", "system"].includes(outcome);
}

/** @param {Outcome} outcome @param {string} [label] */
export function outcomeBadge(outcome, label = OUTCOMES[outcome][0]) {
  return badge(OUTCOMES[outcome][1], label);
}

/** @param {Outcomes} outcomes */
export function outcomeBar(outcomes) {
  const counts = /** @type {[Outcome, number][]} */ (Object.entries(outcomes));
  const label = counts.map(([outcome, count]) => `${number(count)} ${OUTCOMES[outcome][0].toLowerCase()}`.replaceAll(" ", "\u00a0")).join(", ");
  const parts = counts.map(([outcome, count]) => h("span", { class: toneOf(OUTCOMES[outcome][1]), style: { flex: count } }));
  return h("span", { class: "outcomes" }, h("span", {}, parts), h("small", {}, label));
}

/**
 * Draws the first rows, and more on request. How many are shown is kept in `shown`, so a redraw keeps it.
 * @template Item
 * @param {string[]} headings
 * @param {Item[]} items
 * @param {(item: Item) => Child[]} row
 * @param {{ rows?: number }} shown
 * @returns {HTMLElement}
 */
export function longTable(headings, items, row, shown) {
  const count = shown.rows ?? FIRST_ROWS;
  function showMore() {
    shown.rows = count * 8;
    whole.replaceWith(longTable(headings, items, row, shown));
  }
  const more = h("div", { class: "more" }, h("span", { class: "muted" }, `${number(count)} of ${number(items.length)}`), h("button", { onclick: showMore }, "Show more"));
  const whole = h("div", {}, table(headings, items.slice(0, count).map(row)), items.length > count && more);
  return whole;
}
