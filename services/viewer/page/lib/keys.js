// Shortcuts. A key acts on whatever element declares it with `aria-keyshortcuts`, so pages need no handlers.

import { h } from "./dom.js";
import { iconButton } from "./ui.js";

const SHORTCUTS = [
  ["j k", "Next or previous row"],
  ["Enter", "Open the row"],
  ["/", "Search the runs"],
  ["1 … 9", "A run's tabs"],
  ["[ ]", "Previous or next version"],
  ["p", "Play or pause the footage"],
  [", .", "One frame back or on"],
  ["t", "Light or dark"],
  ["?", "This list"],
];

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.closest("input:not([type=range]), textarea, select, dialog, [data-own-keys]");
    if (isTyping || event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (event.key === "j" || event.key === "k") return moveFocus(event.key === "j" ? 1 : -1);
    const element = visible(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)[0];
    if (!element || event.altKey) return;
    event.preventDefault();
    if (element instanceof HTMLInputElement) element.focus();
    else element.click();
  });
}

export function shortcutsDialog() {
  const rows = SHORTCUTS.map(([keys, effect]) => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => (key === "…" ? key : h("kbd", {}, key))),
    ),
    h("dd", {}, effect),
  ]);
  const dialog = h("dialog", { class: "card", "aria-label": "Keyboard", closedby: "any" }, h("dl", {}, rows));
  dialog.prepend(
    h(
      "header",
      {},
      h("h2", {}, "Keyboard"),
      iconButton("cross", "Close", () => dialog.close()),
    ),
  );
  return dialog;
}

/**
 * Walks the elements that are marked `data-row`.
 * @param {number} step
 */
function moveFocus(step) {
  const rows = visible("[data-row]");
  const focused = rows.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const from = focused >= 0 ? focused : rows.findIndex((row) => row.hasAttribute("aria-current"));
  rows[Math.max(0, Math.min(rows.length - 1, from + step))]?.focus();
}

/** @param {string} selector */
function visible(selector) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
  return [...all].filter((element) => element.checkVisibility());
}
