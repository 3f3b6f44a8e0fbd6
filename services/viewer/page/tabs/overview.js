// The first look: whether the game works, what is wrong, and what changed.

import { fileUrl } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { counted, duration, number, score, sentence, words } from "../lib/format.js";
import { badge, card, mark, stat } from "../lib/ui.js";
import { scoreChart } from "../parts/chart.js";
import {
  MATCHES_DOC,
  amount,
  checkLine,
  confirmed,
  fate,
  findingLine,
  fixedBy,
  patchNotes,
  requirements,
} from "../parts/judged.js";
import { player } from "../parts/player.js";
import { status } from "../parts/status.js";
import { timeline } from "./timeline.js";

/** @import { Clip, Run, Tab, TabVisit, Version } from "../types.js" */

const MOST_FAULTS = 6;
const MOST_CHANGES = 4;

/** @type {Tab} */
export const overviewTab = {
  id: "overview",
  label: "Overview",
  draw(visit) {
    const { version, live, link } = visit;
    const verdict = h(
      "section",
      { class: "card" },
      live((run) => [status(run), version && figures(run, version)]),
    );
    if (!version) return h("div", { class: "stack" }, verdict, visit.run.timeline.length > 0 && live(timeline));
    const left = h(
      "div",
      { class: "stack" },
      faults(version, visit),
      live((run) => changes(run, link)),
      live(assets),
      howPlayed(version),
    );
    const right = h("div", { class: "stack" }, footage(version, visit), checks(version, visit.run));
    return h("div", { class: "stack overview" }, verdict, h("div", { class: "columns" }, left, right));
  },
};

/** @param {Run} run @param {Version} version */
function figures(run, version) {
  const asked = requirements(version);
  const count = (/** @type {string} */ result) => asked.filter((check) => check.result === result).length;
  const [faulty, first] = [confirmed(version).length, run.versions[0]];
  const dismissed = version.findings.filter((finding) => finding.verdict === "contradicted").length;
  const gain = version !== first && `, from ${score(first.score)} in v${first.n}`;
  const unmet = [
    count("fail") > 0 && `${count("fail")} not met`,
    count("unknown") > 0 && `${count("unknown")} unknown`,
  ].filter(Boolean);
  const mended = fixedBy(run, version).length;
  const others = [
    mended > 0 && `${mended} fixed`,
    dismissed > 0 && `${counted(dismissed, "claim")} contradicted`,
  ].filter(Boolean);
  const stats = h(
    "div",
    { class: "stats" },
    stat(
      run.is_test ? "Score" : `Score of version ${version.n}`,
      score(version.score),
      run.is_test ? basis(version) : [`Target ${score(run.target)}`, gain],
    ),
    asked.length > 0 &&
      stat("Requirements met", `${count("pass")} of ${asked.length}`, unmet.join(", ") || "All that the doc asks"),
    stat("Confirmed faults", number(faulty), others.join(", ") || (faulty > 0 ? "Each one tested" : "None found")),
    stat("Played by bots", duration(version.play.game_seconds), `${duration(version.play.filmed_seconds)} filmed`),
  );
  const isOther = version.n !== run.best;
  return [
    isOther &&
      h(
        "p",
        { class: "aside-note" },
        h(
          "b",
          {},
          `What follows is of version ${version.n}, ${version.kept ? "which a later one replaced" : "which was rejected"}.`,
        ),
      ),
    stats,
  ];
}

/**
 * An undecided check earns nothing, so a game with no fault can score low.
 * @param {Version} version
 */
function basis({ checks: all }) {
  const asked = all.filter((check) => check.result !== "not_applicable");
  const decided = asked.filter((check) => check.result !== "unknown");
  return decided.length < asked.length
    ? `${decided.length} of ${counted(asked.length, "check")} could be decided`
    : "Share of checks that pass, by weight";
}

/**
 * Findings, then the checks that fail for some other reason.
 * @param {Version} version
 * @param {TabVisit} visit
 */
function faults(version, { run, link }) {
  const findings = confirmed(version);
  const ids = new Set(findings.map((finding) => finding.id));
  const missed = ["fail", "unknown"].flatMap((result) => version.checks.filter((check) => check.result === result));
  const items = [
    ...findings.map((finding) =>
      h(
        "a",
        { class: "item", href: link("findings", { finding: finding.id }), "data-row": true },
        findingLine(finding),
      ),
    ),
    ...missed
      .filter((check) => !check.findings.some((id) => ids.has(id)))
      .map((check) =>
        h(
          "a",
          {
            class: "item",
            href: check.line !== null && link("doc", { line: check.line }),
            "data-row": check.line !== null,
          },
          checkLine(check, run),
        ),
      ),
  ];
  if (items.length === 0)
    return card(
      { title: "What is wrong" },
      h("div", { class: "item" }, mark("pass"), "Nothing. Every check passes, and no fault was confirmed."),
    );
  const rest = items.slice(MOST_FAULTS);
  const more = rest.length > 0 && h("details", { class: "fold" }, h("summary", {}, `${rest.length} more`), rest);
  const isWrong = findings.length > 0 || missed.some((check) => check.result === "fail");
  return card(
    {
      title: [isWrong ? "What is wrong" : "What could not be checked", h("span", { class: "count" }, items.length)],
      class: "faults",
    },
    items.slice(0, MOST_FAULTS),
    more,
  );
}

/** @param {Run} run @param {TabVisit["link"]} link */
function changes(run, link) {
  const [first] = run.versions;
  if (run.versions.length === 1)
    return first.notes.length > 0 && card({ title: "What was built" }, h("div", { class: "pad" }, patchNotes(first)));
  const items = run.versions
    .slice(1)
    .toReversed()
    .slice(0, MOST_CHANGES)
    .map((version) => {
      const title = h("div", { class: "line" }, h("b", {}, `Version ${version.n}`), badge(fate(run, version)));
      const text = h("div", {}, title, h("p", {}, sentence(version.reason)), patchNotes(version));
      return h("a", { class: "item", href: link("changes", { v: version.n }), "data-row": true }, text);
    });
  const all = h("a", { href: link("changes") }, "Details and code");
  return card(
    { title: "What changed", aside: all },
    h(
      "div",
      { class: "pad" },
      scoreChart(run, (v) => link("changes", { v })),
    ),
    items,
  );
}

/** @param {Version} version @param {TabVisit} visit */
function footage(version, { signal, link }) {
  const { clips } = version.media;
  if (clips.length === 0) return null;
  const screen = h("div");
  /** @param {Clip} chosen */
  function show(chosen) {
    const buttons = clips.map((clip, index) => {
      return h(
        "button",
        { id: `clip-${index}`, "aria-pressed": `${clip === chosen}`, onclick: () => show(clip) },
        words(clip.label),
      );
    });
    const choice = h("div", { class: "segments", role: "group", "aria-label": "Clip" }, buttons);
    const larger = h("a", { href: link("footage", { clip: chosen.label }) }, "Larger");
    redraw(screen, card({ title: choice, aside: larger }, player([{ film: chosen }], { signal })));
  }
  show(clips[0]);
  screen.className = "reel";
  return screen;
}

/** @param {Version} version @param {Run} run */
function checks(version, run) {
  const stock = version.checks.filter((check) => check.criterion !== MATCHES_DOC && check.result !== "not_applicable");
  const measured = version.checks.filter((check) => check.result === "not_applicable" && check.measured !== null);
  stock.sort((a, b) => Number(a.result === "pass") - Number(b.result === "pass"));
  const passed = stock.filter((check) => check.result === "pass").length;
  const facts = measured.map((check) => [h("dt", {}, words(check.id)), h("dd", {}, amount(check, run.doc))]);
  return [
    stock.length > 0 &&
      card(
        { title: "Checks", aside: `${passed} of ${stock.length} pass`, class: "checks" },
        stock.map((check) => h("div", { class: "item" }, checkLine(check, run))),
      ),
    facts.length > 0 && card({ title: "Also measured" }, h("dl", { class: "pairs pad" }, facts)),
  ];
}

/** @param {Run} run */
function assets(run) {
  const items = run.assets.map(({ name, service, file, preview, summary, cause }) => {
    const picture = preview ?? file;
    const src = picture?.endsWith(".png") && fileUrl(picture);
    const title = h("div", { class: "line" }, h("b", {}, words(name)), h("small", {}, service));
    return h(
      "div",
      { class: "item" },
      src ? h("img", { class: "asset", src, alt: "" }) : mark(file ? "done" : "failed"),
      h("div", {}, title, h("p", {}, sentence(summary ?? cause ?? ""))),
    );
  });
  const paid = run.assets.reduce((sum, asset) => sum + asset.paid_requests, 0);
  return items.length > 0 && card({ title: "Assets", aside: counted(paid, "paid request") }, items);
}

/** @param {Version} version */
function howPlayed({ play, hash }) {
  if (!play.contract) return null;
  const facts = Object.entries({
    Page: play.page,
    "Contract level": words(play.contract),
    Replays: play.deterministic ? "The same each time" : "Not shown to be the same",
    Browser: play.browser,
    "Version hash": h("code", {}, hash),
    "State hash": h("code", {}, play.state_hash),
  });
  const pairs = h(
    "dl",
    { class: "pairs" },
    facts.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
  const notes =
    play.notes.length > 0 &&
    h(
      "ul",
      { class: "notes" },
      play.notes.map((note) => h("li", {}, sentence(note))),
    );
  return card({ title: "How it was played", class: "played" }, h("div", { class: "pad stack" }, notes, pairs));
}
