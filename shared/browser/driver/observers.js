// Resize and intersection observers that report on virtual frames. The browser's own report on real ones.
/** @import { Win } from "./types.js" */
import { onWindow } from "./stage.js";
import { runCallback } from "./clock.js";
import { dom } from "./dom.js";

/** @type {Set<{ look(): void }>} */
const observers = new Set();
let seenVersion = -1;

export function stepObservers() {
  if (observers.size === 0 || seenVersion === dom.version) return;
  seenVersion = dom.version;
  for (const observer of Array.from(observers)) observer.look();
}

/**
 * @param {Win} win
 * @param {(target: HTMLElement) => [state: string, entry: object]} measure An entry is reported when its state changes.
 */
function observerClass(win, measure) {
  return class {
    /** @type {Map<HTMLElement, string>} */
    #states = new Map();
    #callback;

    /** @param {(entries: object[], observer: unknown) => void} callback */
    constructor(callback) {
      this.#callback = callback;
    }

    /** @param {HTMLElement} target */
    observe(target) {
      this.#states.set(target, "");
      observers.add(this);
      dom.version++;
    }

    /** @param {HTMLElement} target */
    unobserve(target) {
      this.#states.delete(target);
    }

    disconnect() {
      this.#states.clear();
      observers.delete(this);
    }

    takeRecords() {
      return [];
    }

    look() {
      const entries = new win.Array();
      for (const [target, before] of this.#states) {
        const [state, entry] = measure(target);
        this.#states.set(target, state);
        if (state !== before) entries.push({ target, ...entry });
      }
      if (entries.length > 0) runCallback(win.document, () => this.#callback(entries, this));
    }
  };
}

onWindow((win) => {
  const ResizeObserver = observerClass(win, (target) => {
    const style = win.getComputedStyle(target);
    const padding = (/** @type {string} */ side) => parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
    const width = Math.max(0, target.clientWidth - padding("left") - padding("right"));
    const height = Math.max(0, target.clientHeight - padding("top") - padding("bottom"));
    const content = [{ inlineSize: width, blockSize: height }];
    const entry = {
      contentRect: new win.DOMRectReadOnly(padding("left"), padding("top"), width, height),
      contentBoxSize: content,
      devicePixelContentBoxSize: content,
      borderBoxSize: [{ inlineSize: target.offsetWidth, blockSize: target.offsetHeight }],
    };
    return [`${width} ${height}`, entry];
  });
  const IntersectionObserver = observerClass(win, (target) => {
    const box = target.getBoundingClientRect();
    const isInView = box.right >= 0 && box.bottom >= 0 && box.left <= win.innerWidth && box.top <= win.innerHeight;
    const isIntersecting = isInView && target.checkVisibility();
    return [
      String(isIntersecting),
      { isIntersecting, intersectionRatio: Number(isIntersecting), boundingClientRect: box },
    ];
  });
  Object.assign(win, { ResizeObserver, IntersectionObserver });
});
