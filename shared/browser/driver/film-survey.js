// Works out what a page shows, and so the cheapest way to film it faithfully.

import { centre, contains, overlaps } from "./film-rects.js";

/** @import { Rect } from "./film-rects.js" */
/** @typedef {{ box: Rect, colour: string }} Fill */

/**
 * @typedef {object} Placement
 * @property {HTMLCanvasElement} canvas
 * @property {Rect} box The content box.
 * @property {Rect} picture Where `object-fit` puts the bitmap.
 * @property {string} colour The canvas's own background.
 * @property {boolean} pixelated
 * @property {number[]} depth Sorts canvases from back to front.
 */

/**
 * @typedef {object} Survey Rectangles are in CSS pixels of the viewport.
 * @property {Rect} viewport
 * @property {Placement[]} placements From back to front.
 * @property {Fill[]} backdrop The flat colours behind the canvases.
 * @property {boolean} hasContent There is more to see than canvases and their surroundings.
 * @property {boolean} isDressed A canvas is faded, clipped or set against an image.
 * @property {boolean} isBare The body holds nothing but canvases and their surroundings, shown or not.
 * @property {boolean} isLive Only a new screenshot can be trusted.
 * @property {() => string} signature Stays the same while all but the canvases' pixels does.
 */

/** @typedef {{ dressed: boolean, warped: boolean, positioned: boolean, clips: Rect[], depth: number[] }} Inherited */

/** Looking at more elements than this takes longer than a screenshot. */
const MOST_ELEMENTS = 600;
const UNSEEN = new Set(["head", "script", "style", "link", "noscript"]);
const SELF_PAINTING = new Set(["img", "svg", "input", "select", "textarea", "progress", "meter", "math"]);
/** These change with no trace in the document. */
const OPAQUE_TO_US = new Set(["video", "iframe", "embed", "object", "marquee"]);
/** What selectors such as `:hover` and edits to style sheets commonly change. */
const WATCHED_STYLES = /** @type {const} */ ([
  "color",
  "opacity",
  "transform",
  "filter",
  "backgroundColor",
  "backgroundImage",
  "backgroundPosition",
  "borderColor",
  "boxShadow",
]);
const TRANSPARENT = "rgba(0, 0, 0, 0)";
/** @type {Rect} */
const EVERYWHERE = { x: -1e5, y: -1e5, width: 2e5, height: 2e5 };

/**
 * @param {Window} window
 * @returns {Survey}
 */
export function survey(window) {
  const { document } = window;
  const viewport = { x: 0, y: 0, width: window.innerWidth, height: window.innerHeight };
  /** @type {Survey} */
  const found = {
    viewport,
    placements: [],
    backdrop: [],
    hasContent: false,
    isDressed: false,
    isBare: true,
    isLive: false,
    // A background image or a font may arrive after the change that asked for it.
    signature: () =>
      parts.map((part) => part()).join("") +
      describeAnimations(document, seen) +
      window.performance.getEntriesByType("resource").length,
  };
  /** @type {Set<Element | null>} */
  const seen = new Set();
  /** @type {(() => string)[]} */
  const parts = [];

  /**
   * @param {Element} element
   * @param {Inherited} outer
   */
  function visit(element, outer) {
    if (UNSEEN.has(element.localName)) return;
    found.isBare &&= !element.shadowRoot && (element.localName === "canvas" || element.querySelector("canvas") !== null);
    const style = getComputedStyle(element);
    if (found.isLive || style.display === "none" || style.opacity === "0") return;
    found.isLive = seen.add(element).size > MOST_ELEMENTS;
    const box = element.getBoundingClientRect();
    const isRoot = element === document.documentElement || element === document.body;
    const isShown = style.visibility === "visible" && (isRoot || overlaps(box, viewport));
    const inherited = inherit(outer, style, isRoot ? null : box);
    const [canvasesBefore, fillsBefore] = [found.placements.length, found.backdrop.length];

    if (element.localName !== "canvas") {
      for (const child of element.shadowRoot?.children ?? []) visit(child, inherited);
      for (const child of element.children) visit(child, inherited);
    } else if (isShown) {
      const placement = place(/** @type {HTMLCanvasElement} */ (element), style, box, inherited);
      found.placements.push(placement);
      found.isLive ||= inherited.warped;
      found.isDressed ||= inherited.dressed || inherited.clips.some((clip) => !contains(clip, placement.box));
    }
    if (style.visibility !== "visible") return;

    const text = element.localName === "canvas" ? "" : ownText(element) + generatedText(element);
    parts.push(() => describe(element, style, box) + text);
    if (!isShown) return;
    found.isLive ||= OPAQUE_TO_US.has(element.localName);
    found.hasContent ||= text !== "" || SELF_PAINTING.has(element.localName);
    if (!isRoot && found.placements.length === canvasesBefore) {
      found.hasContent ||= paintsBox(style);
    } else if (element.localName !== "canvas") {
      found.backdrop.splice(fillsBefore, 0, { box: isRoot ? EVERYWHERE : box, colour: style.backgroundColor });
    }
  }

  const root = document.documentElement;
  if (root) visit(root, { dressed: false, warped: false, positioned: false, clips: [], depth: [] });
  const isDark = root && getComputedStyle(root).colorScheme === "dark";
  found.backdrop.unshift({ box: EVERYWHERE, colour: isDark ? "#121212" : "#fff" });
  found.placements.sort((one, other) => compareDepths(one.depth, other.depth));
  return found;
}

/**
 * @param {Inherited} outer
 * @param {CSSStyleDeclaration} style
 * @param {Rect | null} box Null for the roots, whose overflow belongs to the viewport.
 * @returns {Inherited}
 */
function inherit(outer, style, box) {
  const positioned = style.position !== "static";
  const isFiltered = style.filter !== "none" && !style.filter.startsWith("drop-shadow");
  return {
    dressed: outer.dressed || style.opacity !== "1" || style.backgroundImage !== "none" || style.clipPath !== "none",
    warped: outer.warped || isFiltered || style.mixBlendMode !== "normal" || !isUpright(style),
    positioned: outer.positioned || positioned,
    clips: box && style.overflow !== "visible" ? [...outer.clips, box] : outer.clips,
    depth: positioned && style.zIndex !== "auto" ? [...outer.depth, Number(style.zIndex)] : outer.depth,
  };
}

/**
 * Whether the element is at most moved and stretched, so that its bounding box says where its pixels go.
 * @param {CSSStyleDeclaration} style
 */
function isUpright(style) {
  if (style.rotate !== "none" || style.scale.includes("-")) return false;
  if (style.transform === "none") return true;
  const { is2D, a, b, c, d } = new DOMMatrix(style.transform);
  return is2D && a > 0 && d > 0 && b === 0 && c === 0;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CSSStyleDeclaration} style
 * @param {Rect} outerBox
 * @param {Inherited} inherited
 * @returns {Placement}
 */
function place(canvas, style, outerBox, inherited) {
  const [zoomX, zoomY] = [outerBox.width / canvas.offsetWidth, outerBox.height / canvas.offsetHeight];
  /** @param {"Left" | "Right" | "Top" | "Bottom"} side */
  const edge = (side) => parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]);
  const box = {
    x: outerBox.x + edge("Left") * zoomX,
    y: outerBox.y + edge("Top") * zoomY,
    width: outerBox.width - (edge("Left") + edge("Right")) * zoomX,
    height: outerBox.height - (edge("Top") + edge("Bottom")) * zoomY,
  };
  const ratios = [box.width / canvas.width, box.height / canvas.height];
  /** @type {Record<string, number | undefined>} */
  const scales = {
    contain: Math.min(...ratios),
    cover: Math.max(...ratios),
    none: zoomX,
    "scale-down": Math.min(zoomX, ...ratios),
  };
  const scale = scales[style.objectFit];
  return {
    canvas,
    box,
    picture: scale ? centre(canvas.width * scale, canvas.height * scale, box) : box,
    colour: style.backgroundColor,
    pixelated: style.imageRendering === "pixelated" || style.imageRendering === "crisp-edges",
    depth: [...inherited.depth, inherited.positioned ? 0 : -0.5],
  };
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
function compareDepths(one, other) {
  return one.map((depth, level) => depth - (other[level] ?? 0)).find(Boolean) ?? 0;
}

/** @param {Element} element */
function ownText(element) {
  let text = "";
  for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
  return text.trim();
}

/**
 * The CSS values of `::before` and `::after`. An empty string counts, since it can still be a painted box.
 * @param {Element} element
 */
function generatedText(element) {
  const contents = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return contents.filter((content) => content !== "none").join("");
}

/** @param {CSSStyleDeclaration} style */
function paintsBox(style) {
  const isFilled = style.backgroundColor !== TRANSPARENT || style.backgroundImage !== "none";
  const isEdged = style.borderWidth !== "0px" || style.boxShadow !== "none" || style.outlineStyle !== "none";
  return isFilled || isEdged || style.backdropFilter !== "none";
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Rect} box
 */
function describe(element, style, box) {
  const { value, checked, complete } = /** @type {HTMLInputElement & HTMLImageElement} */ (element);
  let text = `<${element.localName} ${box.x} ${box.y} ${box.width} ${box.height} ${value} ${checked} ${complete}`;
  for (const attribute of element.attributes) text += ` ${attribute.name}=${attribute.value}`;
  for (const name of WATCHED_STYLES) text += ` ${style[name]}`;
  return `${text} ${element.scrollLeft} ${element.scrollTop}>`;
}

/**
 * @param {Document} document
 * @param {Set<Element | null>} shown
 */
function describeAnimations(document, shown) {
  const effects = document.getAnimations().map(({ effect }) => /** @type {KeyframeEffect} */ (effect));
  return effects.map((effect) => shown.has(effect.target) && effect.getComputedTiming().progress).join();
}
