// One run: its heading, the choice of version, and its tabs.

import { watch } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { date, dollars, duration, number, runName, score } from "../lib/format.js";
import { currentRoute, href } from "../lib/route.js";
import { badge, icon } from "../lib/ui.js";
import { earlierDoc, fate, numbered } from "../parts/judged.js";
import { changesTab } from "../tabs/changes.js";
import { docTab } from "../tabs/doc.js";
import { findingsTab } from "../tabs/findings.js";
import { footageTab } from "../tabs/footage.js";
import { mapTab } from "../tabs/map.js";
import { modelsTab } from "../tabs/models.js";
import { overviewTab } from "../tabs/overview.js";
import { playTab } from "../tabs/play.js";
import { timelineTab } from "../tabs/timeline.js";

/** @import { Run, Tab, TabVisit, Version, Visit } from "../types.js" */

/** @type {Tab[]} */
const TABS = [overviewTab, docTab, findingsTab, footageTab, mapTab, playTab, changesTab, timelineTab, modelsTab];
/** These are empty until a version is known, so until then only an address leads to them. */
const OF_A_VERSION = new Set([findingsTab, footageTab, mapTab, playTab, changesTab]);

/** @param {Visit} visit */
export async function runPage({ path, signal, setTitle }) {
  const [head, body] = [h("div", { class: "run-head" }), h("div", { class: "run-body" })];
  let drawn = "";
  /** @type {((run: Run) => void)[]} */
  let liveParts = [];
  let erase = new AbortController();
  signal.addEventListener("abort", () => erase.abort());
  const revealChoices = () => head.querySelectorAll("nav [aria-current]").forEach(scrollSidewaysTo);
  addEventListener("resize", revealChoices, { signal });

  await watch(`runs/${path[1]}`, signal, (/** @type {Run} */ sent) => {
    const { query } = currentRoute();
    const chosen = numbered(sent, query.get("v"));
    const version = chosen ?? numbered(sent, sent.best) ?? sent.versions.at(-1) ?? null;
    const run = { ...sent, doc: earlierDoc(sent, version) ?? sent.doc };
    const tabs = TABS.filter(
      (tab) => (tab.isShown?.(run) ?? true) && (version || !OF_A_VERSION.has(tab) || tab.id === path[2]),
    );
    const tab = tabs.find(({ id }) => id === path[2]) ?? tabs[0];
    /** @type {TabVisit["link"]} */
    const link = (id, more) => href(`runs/${run.run}/${id}`, { v: chosen?.n, ...more });

    setTitle(`${runName(run)} (${run.state})`);
    const tabLinks = tabs.map((one, index) => {
      const count = one.count?.(run, version);
      const props = {
        href: link(one.id),
        "aria-current": one === tab && "page",
        "aria-keyshortcuts": index < 9 && index + 1,
      };
      return h("a", props, one.label, Boolean(count) && h("span", { class: "count" }, count));
    });
    const bar = h("nav", { class: "tabs", "aria-label": "Parts of the run" }, tabLinks);
    redraw(
      head,
      heading(run),
      versionPicker(run, version, (v) => link(tab.id, { v })),
      bar,
    );
    requestAnimationFrame(revealChoices);

    const watched = JSON.stringify([tab.id, version?.n, version?.reason ?? run.state, tab.watches?.(run)]);
    if (watched === drawn) return liveParts.forEach((update) => update(run));
    [drawn, liveParts] = [watched, []];
    erase.abort();
    erase = new AbortController();
    /** @type {TabVisit["live"]} */
    const live = (draw) => {
      const part = h("div", { class: "live" }, draw(run));
      liveParts.push((now) => redraw(part, draw(now)));
      return part;
    };
    const hasTab = (/** @type {string} */ id) => tabs.some((one) => one.id === id);
    redraw(body, tab.draw({ run, version, query, signal: erase.signal, link, live, hasTab }));
  });
  return [head, body];
}

/** @param {Run} run */
function heading(run) {
  const tokens = run.usage.input_tokens + run.usage.output_tokens;
  const facts = [
    runName(run) !== run.name && run.name,
    h("code", {}, run.run),
    `${run.is_test ? "test, " : ""}model ${[...new Set([run.model, ...Object.values(run.roles)])].join(" and ")}, seed ${run.seed}`,
    date(run.started),
    duration(run.seconds),
    tokens > 0 && `${number(tokens)} tokens${run.usage.dollars > 0 ? `, ${dollars(run.usage.dollars)}` : ""}`,
    run.batch && h("a", { href: href(`batches/${run.batch}`) }, "in a batch"),
  ];
  return h(
    "div",
    { class: "heading" },
    h("div", { class: "title" }, h("h1", {}, runName(run)), badge(run.state)),
    h(
      "ul",
      { class: "facts" },
      facts.filter(Boolean).map((fact) => h("li", {}, fact)),
    ),
  );
}

/**
 * @param {Run} run
 * @param {Version | null} shown
 * @param {(n: number) => string} link
 */
function versionPicker(run, shown, link) {
  const { versions } = run;
  if (versions.length < 2 || !shown) return null;
  const links = versions.map((version, index) => {
    const state = fate(run, version);
    const props = {
      href: link(version.n),
      class: state,
      title: `Version ${version.n}: ${state}`,
      "aria-current": version === shown && "true",
      "aria-keyshortcuts": (versions[index + 1] === shown && "[") || (versions[index - 1] === shown && "]"),
    };
    return h(
      "a",
      props,
      state === "best" && icon("star"),
      h("b", {}, `v${version.n}`),
      h("span", {}, score(version.score)),
    );
  });
  return h("nav", { class: "segments versions", "aria-label": "Versions" }, links);
}

/** @param {Element} link */
function scrollSidewaysTo(link) {
  const bar = /** @type {HTMLElement} */ (link.parentElement);
  const [inner, outer] = [link.getBoundingClientRect(), bar.getBoundingClientRect()];
  bar.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}
