// Notices changes to the game's documents.
/** @import { Win } from "./types.js" */
import { onWindow } from "./stage.js";

/** `version` rises on each change. */
export const dom = { version: 0 };

/** @type {[selector: string, added: (element: any, win: Win) => void][]} */
const watchers = [];

/** @param {string} selector @param {(element: any, win: Win) => void} added Called as a match enters a document. */
export function onElement(selector, added) {
  watchers.push([selector, added]);
}

onWindow((win) => {
  const anyWatched = watchers.map(([selector]) => selector).join();
  /** @param {Element} element */
  const announce = (element) => {
    for (const [selector, added] of watchers) if (element.matches(selector)) added(element, win);
  };
  /** @param {MutationRecord[]} records */
  const changed = (records) => {
    dom.version++;
    for (const record of records) {
      if (record.type !== "childList") continue;
      for (const node of record.addedNodes) {
        if (node.nodeType !== Node.ELEMENT_NODE) continue;
        const element = /** @type {Element} */ (node);
        if (element.matches(anyWatched)) announce(element);
        if (element.firstElementChild) element.querySelectorAll(anyWatched).forEach(announce);
      }
    }
  };
  // A node takes its prototype from the window of the callback that first sees it, which must be the game's.
  const observer = new win.MutationObserver(new win.Function("call", "return (records) => call(records)")(changed));
  observer.observe(win.document, { subtree: true, childList: true, attributes: true, characterData: true });
});

/** Whether a player can see the element. @param {Element} element */
export function isVisible(element) {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
