// Signatures of the screen, from draw calls and the DOM. They need no pixels, so muting does not change them.
import { stage } from "./stage.js";
import { mixBits, mixNumber, mixText } from "./hash.js";
import { dom } from "./dom.js";
import { animations } from "./animations.js";
import { canvases, surfaceOf } from "./drawing.js";

let documents = { version: -1, exact: 0, coarse: 0 };

function lookAtDocuments() {
  if (documents.version === dom.version) return documents;
  let exact = 0;
  /** @type {Set<number>} */
  const features = new Set();
  /** @param {Node} node */
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const text = node.nodeValue ?? "";
      exact = mixText(exact, text);
      features.add(mixText(0, text.replace(/\d+/g, "")));
    }
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const element = /** @type {Element} */ (node);
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    for (const name of element.getAttributeNames()) {
      // A blob's URL differs on each load.
      exact = mixText(exact, (element.getAttribute(name) ?? "").replace(/blob:[^"')\s]+/g, ""));
    }
    features.add(mixText(0, `${element.localName} ${element.getAttribute("class")}`.replace(/\d+/g, "")));
    for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) visit(child);
  };
  for (const win of stage.windows) if (win.document.body) visit(win.document.body);
  return (documents = { version: dom.version, exact, coarse: sum(features) });
}

/** Does not depend on order. @param {Set<number>} features */
function sum(features) {
  let total = 0;
  for (const feature of features) total = (total + feature) | 0;
  return total;
}

/** `exact` changes with anything drawn; `coarse` with which colours, images and words are drawn. */
export function look() {
  let { exact, coarse } = lookAtDocuments();
  for (const animation of animations.keys()) exact = mixNumber(exact, Number(animation.currentTime));
  for (const canvas of canvases()) {
    const surface = surfaceOf(canvas);
    exact = mixBits(exact, surface.shown);
    coarse = mixBits(coarse, surface.coarse);
  }
  return { exact: exact >>> 0, coarse: coarse >>> 0 };
}
