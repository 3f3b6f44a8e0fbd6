// How checks, findings and versions are worded wherever they appear.

import { h } from "../lib/dom.js";
import { number, sentence, words } from "../lib/format.js";
import { empty, mark } from "../lib/ui.js";

/** @import { Check, Doc, Finding, Run, Version } from "../types.js" */

export const MATCHES_DOC = "matches_doc";

/**
 * The checks that the doc asks for.
 * @param {Version} version
 */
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

/**
 * The doc that judged a version, if it has been edited since. The version's checks hold that doc's line numbers.
 * @param {Run} run
 * @param {Version | null} version
 */
export function earlierDoc(run, version) {
  return version && run.earlier_docs.find(([last]) => version.n <= last)?.[1];
}

/**
 * The faults that were mended on the way to a version and have not come back, each as it was last seen.
 * @param {Run} run
 * @param {Version} version
 */
export function fixedBy(run, version) {
  const line = run.versions.filter((one) => one === version || (one.kept && one.n < version.n));
  const menders = new Map(line.flatMap((mender) => mender.fixed.map((id) => [id, mender])));
  for (const { id } of confirmed(version)) menders.delete(id);
  return [...menders].flatMap(([id, mender]) => {
    const seenIn = line.findLast((one) => one.n < mender.n && one.findings.some((finding) => finding.id === id));
    const finding = seenIn?.findings.find((one) => one.id === id);
    return seenIn && finding ? [{ finding, seenIn, mender }] : [];
  });
}

/**
 * A line that the designer could not read has only its number for an id.
 * @param {Check} check
 */
export function checkName(check) {
  return /^line_\d/.test(check.id) ? "Not read" : words(check.id);
}

/**
 * What was measured, if anything.
 * @param {Check} check
 * @param {Doc} doc
 */
export function amount({ id, measured, unit }, doc) {
  if (measured === null) return "";
  return doc.features.includes(id) ? (measured ? "Yes" : "No") : `${number(measured)} ${unit}`.trim();
}

/** @param {Finding} finding */
export function severity({ severity: level }) {
  return h("span", { class: `severity ${{ high: "bad", medium: "warn", low: "plain" }[level]}` }, words(level));
}

/** @param {Finding} finding */
export function findingName({ kind, subject }) {
  if (kind === "spec_mismatch") return `${words(subject)} differs from the doc`;
  return words(kind === "other" && subject ? subject : kind);
}

/**
 * What goes inside an `.item` that stands for a finding.
 * @param {Finding} finding
 */
export function findingLine(finding) {
  const title = h("b", {}, findingName(finding));
  const text = h(
    "div",
    {},
    h("div", { class: "line" }, title, finding.verdict === "confirmed" && severity(finding)),
    h("p", {}, sentence(finding.summary)),
  );
  return [mark(finding.verdict), text];
}

/**
 * What goes inside an `.item` that stands for a check: a requirement goes by the doc's words.
 * @param {Check} check
 * @param {Run} run
 */
export function checkLine(check, run) {
  const asked = run.doc.requirements.find(({ id, line }) => id === check.id && line === check.line);
  const title = h(
    "div",
    { class: "line" },
    h("b", {}, asked ? `“${asked.text}”` : checkName(check)),
    check.line !== null && h("small", {}, `line ${check.line}`),
  );
  return [mark(check.result), h("div", {}, title, h("p", {}, sentence(check.note)))];
}

/**
 * A note may begin with the ids of what it is for, which are put after it, in words.
 * @param {Version} version
 */
export function patchNotes({ notes, checks }) {
  const nameOf = (/** @type {string} */ id) =>
    checks.some((check) => check.id === id) ? id : id.match(/^([a-z_]+)-[0-9a-f]{8}$/)?.[1];
  const items = notes.map((note) => {
    const [, ids = "", change] = note.match(/^([\w, -]+): (.*)/s) ?? [];
    const names = ids.split(", ").flatMap((id) => nameOf(id) ?? []);
    if (names.length < ids.split(", ").length) return h("li", {}, sentence(note));
    return h(
      "li",
      {},
      sentence(change),
      " ",
      [...new Set(names)].map((name) => h("span", { class: "tag", title: ids }, words(name))),
    );
  });
  return items.length > 0 && h("ul", { class: "notes" }, items);
}

/**
 * In place of a tab's content while no version is known.
 * @param {Run} run
 */
export function notJudged(run) {
  const isUnderWay = run.state === "running" || run.state === "waiting";
  const message = isUnderWay
    ? empty("No version has been judged yet", "This fills in as soon as one is.")
    : empty("No version was judged", sentence(run.reason));
  return h("div", { class: "card" }, message);
}
