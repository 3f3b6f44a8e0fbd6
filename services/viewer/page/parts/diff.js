// The files that differ between two versions.

import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { card, empty } from "../lib/ui.js";

/** @typedef {[before: number | null, after: number | null, text: string]} Line */
/** @typedef {{ path: string, sizes: (number | null)[], is_text: boolean, added: number, removed: number, hunks: Line[][], is_cut: boolean }} FileDiff */

/** Files past this many lines in all start closed, and are drawn when opened. */
const OPEN_LINES = 600;

/** @param {FileDiff[]} files */
export function diff(files) {
  if (files.length === 0) return card({ title: "Code" }, empty("The files are the same"));
  let lines = 0;
  const parts = files.map((file) => {
    lines += file.hunks.flat().length;
    const fate = file.sizes[0] === null ? "new" : file.sizes[1] === null ? "deleted" : "";
    const summary = h("summary", {}, h("code", {}, file.path), h("small", {}, fate), file.is_text && tally([file]));
    const details = h("details", { class: "fold", open: lines <= OPEN_LINES }, summary);
    details.addEventListener("toggle", () => details.append(body(file)), { once: true });
    return details;
  });
  return card({ title: "Code", aside: [counted(files.length, "file"), tally(files)] }, parts);
}

/** @param {FileDiff[]} files */
function tally(files) {
  const sum = (/** @type {"added" | "removed"} */ kind) => files.reduce((total, file) => total + file[kind], 0);
  return h(
    "span",
    { class: "tally" },
    h("b", { class: "good" }, `+${sum("added")}`),
    h("b", { class: "bad" }, `−${sum("removed")}`),
  );
}

/** @param {FileDiff} file */
function body(file) {
  if (!file.is_text) {
    const sizes = file.sizes.flatMap((size) => (size === null ? [] : [counted(size, "byte")]));
    return h("p", { class: "pad muted" }, `Not text: ${sizes.join(", now ")}.`);
  }
  const hunks = file.hunks.map((hunk) => {
    const partners = partnersOf(hunk);
    const rows = hunk.map((line) => {
      const [before, after, text] = line;
      const [tone, sign] = before === null ? ["good", "+"] : after === null ? ["bad", "−"] : ["", ""];
      const cells = [before, after, sign].map((cell) => h("th", {}, cell));
      return h("tr", { class: tone }, cells, h("td", {}, stressed(text, partners.get(line))));
    });
    return h("tbody", {}, rows);
  });
  const cut =
    file.is_cut &&
    h("p", { class: "pad muted" }, "This is too long to show whole. Export both versions to compare the rest.");
  return h("div", {}, h("div", { class: "scrolls" }, h("table", { class: "diff" }, hunks)), cut);
}

/**
 * Where some lines are replaced by as many, each one's counterpart.
 * @param {Line[]} hunk
 */
function partnersOf(hunk) {
  /** @type {Map<Line, string>} */
  const partners = new Map();
  const kinds = hunk.map(([before, after]) => (before === null ? "+" : after === null ? "-" : " ")).join("");
  for (const { index, 1: removed, 2: added } of kinds.matchAll(/(-+)(\++)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      const [old, fresh] = [hunk[at], hunk[at + removed.length]];
      partners.set(old, fresh[2]).set(fresh, old[2]);
    }
  }
  return partners;
}

/**
 * Marks what lies between the start and the end that `text` shares with `other`.
 * @param {string} text
 * @param {string} [other]
 */
function stressed(text, other) {
  if (other === undefined) return text;
  const [own, theirs] = [[...text], [...other]];
  const most = Math.min(own.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === theirs[start]) start++;
  while (start + end < most && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (/** @type {number} */ from, /** @type {number} */ to) => own.slice(from, to).join("");
  return [part(0, start), h("mark", {}, part(start, own.length - end)), part(own.length - end, own.length)];
}
