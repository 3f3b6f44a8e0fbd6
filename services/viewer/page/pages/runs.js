// Every run, newest first. The server filters, sorts and pages, so the page holds only what it shows.

import { watch } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { counted, date, dollars, duration, number, runName, words } from "../lib/format.js";
import { currentRoute, href, remember, search } from "../lib/route.js";
import { badge, command, empty, failure, meter, select, table } from "../lib/ui.js";

/** @import { Query } from "../lib/route.js" */
/** @import { RunState, Summary, Visit } from "../types.js" */
/** @typedef {{ runs: Summary[], total: number, states: Record<string, number>, page: number, pages: number, flags: string }} Listing */

/** @type {RunState[]} */
const STATES = ["running", "waiting", "passed", "short", "failed", "stopped", "interrupted"];
/** @type {[string, string][]} */
const ORDERS = [
  ["", "Newest first"],
  ["worst", "Lowest score"],
  ["best", "Highest score"],
  ["slowest", "Longest"],
  ["dearest", "Most tokens"],
];

/** @param {Visit} visit */
export async function runsPage({ query, signal, setTitle }) {
  setTitle("Runs");
  const [states, results] = [h("div", { class: "segments", role: "group", "aria-label": "State" }), h("div")];
  const field = h("input", {
    type: "search",
    value: query.get("q"),
    placeholder: "Title, file, id or model",
    "aria-label": "Search the runs",
    "aria-keyshortcuts": "/",
    oninput: (event) => choose({ q: event.target.value }),
  });
  const order = select("Order", ORDERS, query.get("order") ?? "", (value) => choose({ order: value }));
  const tools = h("div", { class: "tools" }, states, field, order);
  let latest = new AbortController();

  /** @param {Query} changes */
  function choose(changes) {
    remember({ page: null, ...changes });
    const current = load();
    const { signal: superseded } = latest;
    current.catch((error) => superseded.aborted || redraw(results, failure(error)));
  }

  function load() {
    latest.abort();
    latest = new AbortController();
    const filter = Object.fromEntries(currentRoute().query);
    return watch(
      `runs${search(filter)}`,
      AbortSignal.any([signal, latest.signal]),
      (/** @type {Listing} */ listing) => {
        const isFiltered = Boolean(filter.q || filter.state || filter.batch);
        tools.hidden = listing.total === 0 && !isFiltered;
        redraw(states, stateButtons(listing, filter.state ?? "", choose));
        if (listing.total > 0)
          redraw(results, h("div", { class: "card runs" }, runsTable(listing.runs)), pager(listing, choose));
        else redraw(results, h("div", { class: "card" }, isFiltered ? noMatch() : welcome(listing.flags)));
      },
    );
  }

  await load();
  return [h("div", { class: "heading" }, h("h1", {}, "Runs")), tools, results];
}

/** @param {Summary[]} runs */
export function runsTable(runs) {
  const rows = runs.map(({ usage, ...run }) => [
    h(
      "a",
      { class: "row-link", href: href(`runs/${run.run}`), "data-row": true },
      h("b", {}, runName(run)),
      h("small", {}, run.run),
    ),
    badge(run.state),
    meter(run.score, run.target),
    run.model,
    usage.dollars > 0
      ? dollars(usage.dollars)
      : usage.calls > 0
        ? `${number(usage.input_tokens + usage.output_tokens)} tokens`
        : "–",
    duration(run.seconds),
    date(run.started),
  ]);
  return table(["Run", "State", "Score", "Model", "Cost#", "Time#", "Started#"], rows);
}

/**
 * @param {Listing} listing
 * @param {string} chosen
 * @param {(changes: Query) => void} choose
 */
function stateButtons({ states }, chosen, choose) {
  const all = Object.values(states).reduce((sum, count) => sum + count, 0);
  return ["", ...STATES.filter((state) => states[state] || state === chosen)].map((state) => {
    const props = { id: `state-${state}`, "aria-pressed": `${state === chosen}`, onclick: () => choose({ state }) };
    return h(
      "button",
      props,
      h("b", {}, state ? words(state) : "All"),
      h("span", {}, number(state ? (states[state] ?? 0) : all)),
    );
  });
}

/**
 * @param {Listing} listing
 * @param {(changes: Query) => void} choose
 */
function pager({ page, pages, total }, choose) {
  /** @param {string} label @param {number} to */
  function button(label, to) {
    const onclick = () => {
      choose({ page: to });
      scrollTo(0, 0);
    };
    return pages > 1 && h("button", { id: `page-${label}`, disabled: to < 1 || to > pages, onclick }, label);
  }
  const place = pages > 1 ? `, page ${page} of ${number(pages)}` : "";
  return h(
    "div",
    { class: "pager" },
    h("span", { role: "status" }, counted(total, "run"), place),
    button("Previous", page - 1),
    button("Next", page + 1),
  );
}

function noMatch() {
  return empty("No run matches", h("a", { href: href("runs") }, "Show all runs"));
}

/** @param {string} flags */
function welcome(flags) {
  return empty(
    "No runs yet",
    "Build a game from a design doc, or test one of your own. It will show here as it happens.",
    command(`playproof run my-game.md${flags}`),
    command(`playproof test path/to/game${flags}`),
  );
}
