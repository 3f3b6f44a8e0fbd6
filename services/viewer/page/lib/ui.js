// The small parts that every page is made of. Their looks are in styles/parts.css.

import { h, svg } from "./dom.js";
import { score, sentence, words } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @typedef {"good" | "bad" | "warn" | "info" | "plain"} Tone */

/** Strokes on a 16 × 16 grid. */
const ICONS = {
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4 4l8 8M12 4l-8 8",
  question: "M5.6 6a2.4 2.4 0 1 1 3.6 2.1C8.4 8.6 8 9 8 9.8M8 12.5v.01",
  alert: "M8 3.5v5.5M8 12.2v.01",
  dash: "M4 8h8",
  plus: "M4 8h8M8 4v8",
  fit: "M2.5 6V3h3M13.5 6V3h-3M2.5 10v3h3M13.5 10v3h-3",
  spinner: "M8 2.5a5.5 5.5 0 1 1-5.5 5.5",
  clock: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3l2 1.5",
  play: "M5 3.2v9.6L12.8 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  stop: "M4.5 4.5h7v7h-7z",
  back: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  star: "M8 2.2l1.8 3.8 4 .5-3 2.8.8 4.1L8 11.4l-3.6 2 .8-4.1-3-2.8 4-.5z",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  theme: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11M8 5.5h4.5M8 8h5.5M8 10.5h4.5",
  keyboard: "M1.5 4h13v8h-13zM4.5 6.7v.01M8 6.7v.01M11.5 6.7v.01M5.5 9.5h5",
  film: "M2 3.5h12v9H2zM6.8 6.2v3.6L9.8 8z",
};
/** @typedef {keyof typeof ICONS} Icon */

/** The look of each run state, check result and verdict. @type {Record<string, [Tone, Icon]>} */
const LOOKS = {
  running: ["info", "spinner"],
  waiting: ["info", "clock"],
  interrupted: ["plain", "pause"],
  stopped: ["plain", "stop"],
  passed: ["good", "check"],
  short: ["warn", "alert"],
  failed: ["bad", "cross"],
  pass: ["good", "check"],
  fail: ["bad", "cross"],
  unknown: ["warn", "question"],
  not_applicable: ["plain", "dash"],
  confirmed: ["bad", "alert"],
  unverifiable: ["warn", "question"],
  contradicted: ["plain", "cross"],
  done: ["good", "check"],
  paused: ["plain", "pause"],
  dropped: ["plain", "dash"],
  accepted: ["plain", "check"],
  fixed: ["good", "check"],
  kept: ["good", "check"],
  rejected: ["plain", "cross"],
  best: ["good", "star"],
};

/** @param {Icon} name */
export function icon(name) {
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {string} status A run state, check result or verdict. */
export function toneOf(status) {
  return LOOKS[status][0];
}

/**
 * A status as a word with its colour and sign.
 * @param {string} status
 * @param {string} [label]
 */
export function badge(status, label = words(status)) {
  const [tone, sign] = LOOKS[status];
  return h("span", { class: `badge ${tone}` }, icon(sign), label);
}

/**
 * A status as a sign alone.
 * @param {string} status
 */
export function mark(status) {
  const [tone, sign] = LOOKS[status];
  return h(
    "span",
    { class: `mark ${tone}`, role: "img", "aria-label": words(status), title: words(status) },
    icon(sign),
  );
}

/**
 * A score as a figure and a bar, with a notch at the target.
 * @param {number | null} value
 * @param {number} target
 */
export function meter(value, target) {
  if (value === null) return h("span", { class: "muted" }, "–");
  const bar = h("span", {
    class: `bar ${value >= target ? "good" : "warn"}`,
    style: { "--value": value, "--target": target },
  });
  return h("span", { class: "meter", title: `Target ${score(target)}` }, h("b", {}, score(value)), bar);
}

/** @param {{ title: Child, aside?: Child, class?: string }} head @param {Child[]} body */
export function card(head, ...body) {
  const header = h("header", {}, h("h2", {}, head.title), head.aside && h("div", { class: "aside" }, head.aside));
  return h("section", { class: `card ${head.class ?? ""}` }, header, ...body);
}

/**
 * One large figure. Put several in a `.stats`.
 * @param {string} label
 * @param {Child} value
 * @param {Child} [note]
 */
export function stat(label, value, note) {
  return h("div", { class: "stat" }, h("span", {}, label), h("strong", {}, value), h("small", {}, note));
}

/**
 * Says why there is nothing to show.
 * @param {string} title
 * @param {Child[]} advice
 */
export function empty(title, ...advice) {
  return h(
    "div",
    { class: "empty" },
    h("h3", {}, title),
    advice.map((line) => line && h("div", {}, line)),
  );
}

/** @param {unknown} error */
export function failure(error) {
  const cause = error instanceof Error ? error.message : `${error}`;
  return h("div", { role: "alert" }, empty("This cannot be shown", sentence(cause)));
}

/**
 * A place that `content` fills when it is ready.
 * @param {Promise<Child>} content
 */
export function later(content) {
  const place = h("div", { "aria-busy": "true" });
  content.catch(failure).then((child) => place.replaceWith(h("div", {}, child)));
  return place;
}

/**
 * A command line, with a button that copies it.
 * @param {string} line
 */
export function command(line) {
  const code = h("code", {}, line);
  async function copy() {
    getSelection()?.selectAllChildren(code);
    // Pages that are served over plain HTTP have no clipboard, and are left with the selection.
    await navigator.clipboard?.writeText(line);
  }
  return h("div", { class: "command" }, code, iconButton("copy", "Copy the command", copy));
}

/** @param {Icon} sign @param {string} label @param {() => unknown} onclick */
export function iconButton(sign, label, onclick) {
  return h("button", { class: "quiet", type: "button", "aria-label": label, title: label, onclick }, icon(sign));
}

/**
 * @param {string} label
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => void} onchoose
 */
export function select(label, options, chosen, onchoose) {
  const list = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h(
    "select",
    { id: `select-${label}`, "aria-label": label, onchange: (event) => onchoose(event.target.value) },
    list,
  );
}

/**
 * A table that scrolls sideways on a narrow screen. A heading that ends in `#` is of a column of numbers.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const kind = (/** @type {number} */ column) => headings[column].endsWith("#") && "number";
  const head = h(
    "tr",
    {},
    headings.map((text, column) => h("th", { scope: "col", class: kind(column) }, text.replace(/#$/, ""))),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, column) => h("td", { class: kind(column) }, cell)),
    ),
  );
  return h("div", { class: "scrolls" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}
