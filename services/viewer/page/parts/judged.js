// How checks, findings and versions are worded wherever they appear.

import { h } from "../lib/dom.js";
import { number, sentence, words } from "../lib/format.js";
import { empty, mark } from "../lib/ui.js";

/** @import { Check, Finding, Run, Version } from "../types.js" */

export const MATCHES_DOC = "matches_doc";

/** The checks that the doc asks for. @param {Version} version */
export function requirements(version) {
  return version.checks.filter((check) => check.criterion === MATCHES_DOC && check.result !== "not_applicable");
}

/** @param {Version} version */
export function confirmed(version) {
  return version.findings.filter((finding) => finding.verdict === "confirmed");
}

/** @param {Run} run @param {Version} version */
export function fate(run, version) {
  return version.n === run.best ? "best" : version.kept ? "kept" : "rejected";
}

/** @param {Run} run @param {unknown} n */
export function numbered(run, n) {
  return run.versions.find((version) => version.n === Number(n));
}

/** A line that the designer could not read has only its number for an id. @param {Check} check */
export function checkName(check) {
  return /^line_\d/.test(check.id) ? "Not read" : words(check.id);
}

/** @param {number | null} value @param {string} unit */
export function amount(value, unit) {
  return value === null ? "" : `${number(value)} ${unit}`.trim();
}

/** @param {Finding} finding */
export function severity({ severity: level }) {
  return h("span", { class: `severity ${{ high: "bad", medium: "warn", low: "plain" }[level]}` }, words(level));
}

/** What goes inside an `.item` that stands for a finding. @param {Finding} finding */
export function findingLine(finding) {
  const title = h("b", {}, finding.kind === "other" ? words(finding.subject) : words(finding.kind));
  const text = h("div", {}, h("div", { class: "line" }, title, finding.verdict === "confirmed" && severity(finding)), h("p", {}, sentence(finding.summary)));
  return [mark(finding.verdict), text];
}

/** What goes inside an `.item` that stands for a check. @param {Check} check */
export function checkLine(check) {
  const title = h("div", { class: "line" }, h("b", {}, checkName(check)), check.line !== null && h("small", {}, `line ${check.line}`));
  return [mark(check.result), h("div", {}, title, h("p", {}, sentence(check.note)))];
}

/** @param {Version} version */
export function patchNotes(version) {
  return version.notes.length > 0 && h("ul", { class: "notes" }, version.notes.map((note) => h("li", {}, note)));
}

/** In place of a tab's content while no version is known. @param {Run} run */
export function notJudged(run) {
  const isUnderWay = run.state === "running" || run.state === "waiting";
  const message = isUnderWay ? empty("No version has been judged yet", "This fills in as soon as one is.") : empty("No version was judged", sentence(run.reason));
  return h("div", { class: "card" }, message);
}
