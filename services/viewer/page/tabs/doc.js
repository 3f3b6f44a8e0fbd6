// The design doc as it was written, with each requirement's result beside its line.

import { h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { card, mark, toneOf } from "../lib/ui.js";
import { MATCHES_DOC, amount, checkName, earlierDoc } from "../parts/judged.js";

/** @import { Block, Check, Doc, Tab, TabVisit, Version } from "../types.js" */

const RESULTS = { fail: "Not met", unknown: "Unknown", pass: "Met" };

/** @type {Tab} */
export const docTab = {
  id: "doc",
  label: "Doc",
  isShown: (run) => run.doc.blocks.length > 0,
  watches: (run) => run.doc,
  draw({ run, version, query, link }) {
    const { doc } = run;
    const checks = checksOf(doc, version);
    const places = placesOf(doc.blocks);
    const checksAt = Map.groupBy(checks, (check) => places(check.line));
    const skippedAt = Map.groupBy(doc.skipped, (skipped) => places(skipped.line));
    const wordsOf = new Map(doc.requirements.map(({ id, text }) => [id, text]));
    const sought = query.has("line") && places(Number(query.get("line")));
    const rows = doc.blocks.map((block) => {
      const own = checksAt.get(block) ?? [];
      const worst = Object.keys(RESULTS).find((result) => own.some((check) => check.result === result));
      const reasons = block.kind === "heading" ? [] : new Set(skippedAt.get(block)?.map((skipped) => skipped.reason));
      const results = [
        ...own.map((check) => result(check, doc, link)),
        ...[...reasons].map((reason) => h("small", {}, sentence(reason))),
      ];
      const props = {
        class: `doc-row doc-${block.kind === "row" ? "cells" : block.kind} ${worst ? toneOf(worst) : ""}`,
        "data-results": own.map((check) => check.result).join(" "),
        "data-reveal": block === sought,
      };
      const line = h(
        "a",
        {
          class: "line-number",
          href: link("doc", { line: block.lines[0] }),
          "data-row": own.length > 0,
          tabindex: own.length === 0 && -1,
        },
        block.lines[0],
      );
      return h("div", props, line, prose(block, own, wordsOf), h("div", { class: "results" }, results));
    });
    const sheet = h("div", { class: "card doc" }, rows);
    const assumed = h(
      "ul",
      { class: "notes" },
      doc.assumptions.map((text) => h("li", {}, sentence(text))),
    );
    return h(
      "div",
      { class: "stack" },
      earlierDoc(run, version) &&
        h("p", { class: "caveat info" }, `This is the doc that version ${version?.n} was judged by. It has changed since.`),
      filter(checks, sheet, query.get("show") ?? ""),
      sheet,
      doc.assumptions.length > 0 && card({ title: "What was assumed" }, h("div", { class: "pad" }, assumed)),
    );
  },
};

/**
 * A version's own checks; or else the spec's, as unknown.
 * @param {Doc} doc
 * @param {Version | null} version
 * @returns {Check[]}
 */
function checksOf(doc, version) {
  const judged = version?.checks.filter((check) => check.line !== null && check.result !== "not_applicable") ?? [];
  if (judged.length > 0) return judged;
  const blank = {
    criterion: MATCHES_DOC,
    expected: null,
    measured: null,
    unit: "",
    note: "not judged yet",
    findings: [],
  };
  return doc.requirements.map(({ id, line }) => ({ ...blank, id, line, result: "unknown" }));
}

/**
 * Finds the block that a line is in, or else the one before it.
 * @param {Block[]} blocks
 */
function placesOf(blocks) {
  /** @type {Block[]} */
  const byLine = [];
  for (const block of blocks) {
    const previous = byLine.at(-1) ?? block;
    while (byLine.length < block.lines[0]) byLine.push(previous);
    byLine[block.lines[0]] = block;
  }
  return (/** @type {number | null} */ line) => byLine[Math.min(line ?? 0, byLine.length - 1)];
}

/**
 * The block's text, in which the words of each requirement are underlined by its result.
 * @param {Block} block
 * @param {Check[]} checks
 * @param {Map<string, string>} wordsOf
 */
function prose({ kind, depth, cells }, checks, wordsOf) {
  const texts = cells.map((cell) => {
    const whole = cell.map(([, text]) => text).join("");
    /** The result at each character. Worse ones are written last. @type {string[]} */
    const results = Array.from({ length: checks.length > 0 ? whole.length : 0 }, () => "");
    for (const result of Object.keys(RESULTS).reverse()) {
      for (const asked of checks.flatMap((check) => (check.result === result && wordsOf.get(check.id)) || [])) {
        const at = whole.indexOf(asked);
        if (at >= 0) results.fill(result, at, at + asked.length);
      }
    }
    let offset = 0;
    return cell.map(([tag, text]) => h(tag, {}, underlined(text, results.slice(offset, (offset += text.length)))));
  });
  if (kind === "heading") return h("div", { class: "prose", role: "heading", "aria-level": depth + 1 }, texts);
  const isTable = kind === "row" || kind === "header";
  return h(
    "div",
    { class: "prose", style: { "--depth": depth } },
    isTable ? texts.map((text) => h("div", {}, text)) : texts,
  );
}

/** @param {string} text @param {string[]} results */
function underlined(text, results) {
  const starts = [0, ...results.flatMap((result, at) => (at > 0 && result !== results[at - 1] ? [at] : []))];
  return starts.map((start, index) => {
    const part = text.slice(start, starts[index + 1]);
    return results[start] ? h("u", { class: toneOf(results[start]) }, part) : part;
  });
}

/** @param {Check} check @param {Doc} doc @param {TabVisit["link"]} link */
function result(check, doc, link) {
  const value = h("span", { class: "value" }, amount(check, doc));
  const evidence = check.findings
    .slice(0, 1)
    .map((finding) => h("a", { href: link("findings", { finding }) }, "See it"));
  const note = sentence(check.note.replace(/^not read: /, ""));
  const why = (check.result !== "pass" || check.measured === null) && h("p", {}, note, " ", evidence);
  return h(
    "div",
    { class: "result", "data-result": check.result, title: check.note },
    mark(check.result),
    h("b", {}, checkName(check)),
    value,
    why,
  );
}

/** @param {Check[]} checks @param {HTMLElement} sheet @param {string} initial */
function filter(checks, sheet, initial) {
  const choices = Object.entries({ "": "Whole doc", ...RESULTS }).flatMap(([result, label]) => {
    const count = checks.filter((check) => check.result === result).length;
    if (result && count === 0) return [];
    const onclick = () => {
      remember({ show: result, line: null });
      choose(result);
    };
    return [h("button", { value: result, onclick }, h("b", {}, label), result && h("span", {}, count))];
  });
  /** @param {string} result */
  function choose(result) {
    sheet.dataset.show = result;
    for (const choice of choices) choice.ariaPressed = `${choice.value === result}`;
  }
  choose(choices.some((choice) => choice.value === initial) ? initial : "");
  return h("div", { class: "segments", role: "group", "aria-label": "Lines to show" }, choices);
}
