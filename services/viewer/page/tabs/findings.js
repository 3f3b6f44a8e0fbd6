// Every claim by its verdict, beside the footage of the chosen one at its tick.

import { h, redraw } from "../lib/dom.js";
import { clock, number, sentence, words } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { badge, card, empty, icon, mark } from "../lib/ui.js";
import { confirmed, findingLine, findingName, fixedBy, notJudged, severity } from "../parts/judged.js";
import { player } from "../parts/player.js";

/** @import { Finding, Run, Tab, TabVisit, Version } from "../types.js" */

const VERDICTS = {
  confirmed: "A test showed it",
  unverifiable: "No test could decide",
  contradicted: "Claimed, and its test did not show it",
};
const NARROW = matchMedia("(width < 860px)");

/** @type {Tab} */
export const findingsTab = {
  id: "findings",
  label: "Findings",
  count: (_, version) => (version ? confirmed(version).length : 0),
  draw(visit) {
    const { run, version, query, signal } = visit;
    if (!version) return notJudged(run);
    const mended = fixed(run, version, visit.link);
    if (version.findings.length === 0) {
      const none = h(
        "div",
        { class: "card" },
        empty("No findings", "The bots met no fault in this version, and no critic claimed one."),
      );
      return h("div", { class: "stack" }, none, mended);
    }
    const [side, detail] = [h("div", { class: "beside" }), h("div", { class: "finding" })];
    const rows = new Map(
      version.findings.map((finding) => [
        finding,
        h("button", { class: "item", "data-row": true }, findingLine(finding)),
      ]),
    );
    let chosen = version.findings.find(({ id }) => id === query.get("finding")) ?? version.findings[0];

    // On a narrow screen the evidence opens beneath its row.
    const place = () => (NARROW.matches ? rows.get(chosen)?.after(detail) : side.append(detail));
    const show = () => {
      for (const [finding, row] of rows) row.ariaCurrent = finding === chosen ? "true" : null;
      redraw(detail, evidence(chosen, version, visit));
      place();
    };
    for (const [finding, row] of rows) {
      row.addEventListener("click", () => {
        chosen = finding;
        remember({ finding: finding.id });
        show();
        row.scrollIntoView({ block: "nearest" });
      });
    }
    const groups = Object.entries(VERDICTS).map(([verdict, meaning]) => {
      const own = [...rows].filter(([finding]) => finding.verdict === verdict).map(([, row]) => row);
      return (
        own.length > 0 &&
        card({ title: [words(verdict), h("span", { class: "count" }, own.length)], aside: meaning }, own)
      );
    });
    const layout = h("div", { class: "columns findings" }, h("div", { class: "stack" }, groups, mended), side);
    NARROW.addEventListener("change", place, { signal });
    if (version.findings.indexOf(chosen) > 2) rows.get(chosen)?.setAttribute("data-reveal", "");
    show();
    return layout;
  },
};

/** @param {Finding} finding @param {Version} version @param {TabVisit} visit */
function evidence(finding, version, { run, signal, link, hasTab }) {
  const { id, tick, place, test } = finding;
  const film = filmOf(finding, version, run);
  const marks = tick === null ? [] : [{ tick, label: findingName(finding) }];
  const failing = version.checks.filter((check) => check.findings.includes(id));
  const checks = failing.map((check) =>
    check.line === null
      ? h("span", {}, words(check.id))
      : h("a", { href: link("doc", { line: check.line }) }, `${words(check.id)} (line ${check.line})`),
  );
  const facts = Object.entries({
    Evidence: sentence(finding.evidence),
    Test: typeof test === "object" ? h("code", {}, test.cel) : test === "none" && "None: it is a matter of taste",
    When: tick !== null && `${clock(tick)}, tick ${tick}`,
    Where:
      place &&
      `x ${number(place.x)}, y ${number(place.y)}${finding.on_new_ground ? "; the best version never got here" : ""}`,
    Fails: checks.length > 0 && h("div", { class: "commas" }, checks),
    Versions: run.versions.length > 1 && history(id, run, link),
    Id: h("code", {}, id),
  });
  const actions = [
    hasTab("play") &&
      finding.tape &&
      h("a", { class: "button", href: link("play", { finding: id }) }, icon("play"), "Replay in the game"),
    hasTab("map") && place && h("a", { class: "button", href: link("map", { finding: id }) }, "Show on the map"),
  ].filter(Boolean);
  const signs = [
    run.accepted.includes(id) && badge("accepted"),
    finding.verdict === "confirmed" && severity(finding),
    badge(finding.verdict),
  ];
  return card(
    { title: findingName(finding), aside: signs },
    film && player([{ film }], { signal, tick, marks, leadsUp: true }),
    h(
      "div",
      { class: "pad stack" },
      h("p", { class: "summary" }, sentence(finding.summary)),
      h(
        "dl",
        { class: "pairs" },
        facts.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : [])),
      ),
      actions.length > 0 && h("div", { class: "tools" }, actions),
    ),
  );
}

/**
 * Its own clip, or else the bot's clip that it was claimed of.
 * @param {Finding} finding
 * @param {Version} version
 * @param {Run} run
 */
function filmOf({ clip, tape, tick }, version, run) {
  if (clip && run.clip_ticks[clip]) return { video: clip, ticks: run.clip_ticks[clip] };
  return version.media.clips.find(
    (one) => one.tape === tape && tick !== null && tick >= one.ticks[0] && tick <= one.ticks[1],
  );
}

/**
 * What became of a finding in each version that says anything of it.
 * @param {string} id
 * @param {Run} run
 * @param {TabVisit["link"]} link
 */
function history(id, run, link) {
  const steps = run.versions.map(({ n, findings, fixed: ids }) => {
    const verdict = ids.includes(id) ? "fixed" : findings.find((finding) => finding.id === id)?.verdict;
    const href = verdict === "fixed" ? link("changes", { v: n }) : link("findings", { v: n, finding: id });
    return verdict && h("a", { href }, badge(verdict, `v${n} ${verdict}`));
  });
  return h("div", { class: "aside" }, steps);
}

/**
 * @param {Run} run
 * @param {Version} version
 * @param {TabVisit["link"]} link
 */
function fixed(run, version, link) {
  const items = fixedBy(run, version).map(({ finding, seenIn, mender }) => {
    const title = h("div", { class: "line" }, h("b", {}, findingName(finding)), h("small", {}, `fixed in v${mender.n}`));
    const text = h("div", {}, title, h("p", {}, sentence(finding.summary)));
    const href = link("findings", { v: seenIn.n, finding: finding.id });
    return h("a", { class: "item", href, "data-row": true }, mark("fixed"), text);
  });
  return (
    items.length > 0 &&
    card(
      {
        title: ["Fixed", h("span", { class: "count" }, items.length)],
        aside: "The place was reached, and the fault is gone",
      },
      items,
    )
  );
}
