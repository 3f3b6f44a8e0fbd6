// Each version's fate, and what the chosen one changed: in its checks, its findings and its code.

import { get, has } from "../lib/data.js";
import { h } from "../lib/dom.js";
import { score, sentence, words } from "../lib/format.js";
import { badge, card, empty, icon, later, mark, meter, select } from "../lib/ui.js";
import { diff } from "../parts/diff.js";
import { amount, checkName, confirmed, fate, findingName, notJudged, numbered, patchNotes } from "../parts/judged.js";

/** @import { Check, Finding, Run, Tab, TabVisit, Version } from "../types.js" */

/** @type {Tab} */
export const changesTab = {
  id: "changes",
  label: "Changes",
  isShown: (run) => !run.is_test,
  draw({ run, version, query, signal, link, live }) {
    if (!version) return notJudged(run);
    const path = (/** @type {Version} */ from) => `runs/${run.run}/diff/${from.n}/${version.n}`;
    const others = run.versions.filter((one) => one !== version && has(path(one)));
    const base = others.find((one) => one === numbered(run, query.get("with") ?? run.bases[version.n]));
    const choices = others.map((one) => /** @type {[number, string]} */ ([one.n, `Compared with version ${one.n}`]));
    const onchoose = (/** @type {string} */ n) => (location.hash = link("changes", { v: version.n, with: n }));
    const rival = base && choices.length > 1 && select("Compare with", choices, base.n, onchoose);

    const story = h(
      "div",
      { class: "pad stack" },
      h("p", { class: "summary" }, `${version.kept ? "Kept" : "Rejected"}: ${version.reason}.`),
      patchNotes(version),
    );
    const head = card({ title: [`Version ${version.n}`, badge(fate(run, version))], aside: rival }, story);
    const detail = base
      ? [effects(run, base, version, link), later(get(path(base), signal).then(diff))]
      : h(
          "div",
          { class: "card" },
          empty(
            "This is where the run began",
            run.versions.length > 1
              ? "Choose a later version to see what it changed."
              : "There is no earlier version to compare it with.",
          ),
        );
    return h(
      "div",
      { class: "columns changes" },
      live((now) => versions(now, version, link)),
      h("div", { class: "stack" }, head, detail),
    );
  },
};

/** @param {Run} run @param {Version} shown @param {TabVisit["link"]} link */
function versions(run, shown, link) {
  const items = run.versions.map((version) => {
    const title = h("div", { class: "line" }, h("b", {}, `Version ${version.n}`), meter(version.score, run.target));
    const props = {
      class: "item",
      href: link("changes", { v: version.n }),
      "aria-current": version.n === shown.n && "true",
      "data-row": true,
    };
    return h("a", props, mark(fate(run, version)), h("div", {}, title, h("p", {}, sentence(version.reason))));
  });
  return card({ title: "Versions" }, items);
}

/** @param {Run} run @param {Version} base @param {Version} version @param {TabVisit["link"]} link */
function effects(run, base, version, link) {
  const [before, after] = [confirmed(base), confirmed(version)];
  const missingFrom = (/** @type {Finding[]} */ list) => (/** @type {Finding} */ finding) =>
    !list.some(({ id }) => id === finding.id);
  /** @param {Finding} finding @param {Version} of @param {string} status @param {string} label */
  function item(finding, of, status, label) {
    const text = h(
      "div",
      {},
      h("div", { class: "line" }, h("b", {}, findingName(finding)), badge(status, label)),
      h("p", {}, sentence(finding.summary)),
    );
    return h("a", { class: "item", href: link("findings", { v: of.n, finding: finding.id }) }, text);
  }
  const findings = [
    ...after.filter(missingFrom(before)).map((finding) => item(finding, version, "confirmed", "New")),
    ...before
      .filter(missingFrom(after))
      .map((finding) =>
        version.fixed.includes(finding.id)
          ? item(finding, base, "fixed", "Fixed")
          : item(finding, base, "not_applicable", "Not seen"),
      ),
  ];
  const checks = version.checks.flatMap((check) => {
    const old = base.checks.find(({ id }) => id === check.id);
    if (!old || (old.result === check.result && (check.result === "pass" || old.measured === check.measured)))
      return [];
    return [
      h("div", { class: "item shift" }, h("b", {}, checkName(check)), state(old, run), icon("next"), state(check, run)),
    ];
  });
  const footage = h("a", { href: link("footage", { v: version.n, with: base.n }) }, "Footage side by side");
  const isSame = findings.length + checks.length === 0;
  return card(
    { title: `Score ${score(base.score)} → ${score(version.score)}`, aside: footage },
    findings,
    checks,
    isSame && h("p", { class: "pad muted" }, "No check or finding differs."),
  );
}

/** @param {Check} check @param {Run} run */
function state(check, run) {
  return h("span", { class: "aside" }, mark(check.result), amount(check, run.doc) || words(check.result));
}
