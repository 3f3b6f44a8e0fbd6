// A window on a drawing in world units, y up: zoom and pan by pointer and keys, axes, and an overview of the whole.

import { h, redraw, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";

/** @import { Point, Rect } from "./types.js" */

/** Pixels to the player's size: the least that reads well, the most that a first view uses, and the closest zoom. */
const [READABLE, COMFORTABLE, CLOSEST] = [10, 34, 120];
const ZOOM_STEP = 1.5;
/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {object} drawing
 * @param {Rect} drawing.extent
 * @param {number} drawing.body The player's size.
 * @param {Point} drawing.first What is in view at first, when not everything can be.
 * @param {SVGElement[]} drawing.shapes
 * @param {SVGElement[]} drawing.outline For the overview.
 * @param {AbortSignal} signal
 */
export function viewport({ extent, body, first, shapes, outline }, signal) {
  const isTall = extent.h > extent.w;
  const [grid, world, axes] = [svg("path", { class: "grid" }), svg("g", { class: "world" }, shapes), svg("g", { class: "axes" })];
  const canvas = svg("svg", { "aria-hidden": "true" }, grid, world, axes);
  const label = "Level map. The arrow keys move it, plus and minus zoom, and 0 shows the whole level.";
  const pane = h("div", { class: "pane", tabindex: 0, role: "application", "aria-label": label }, canvas);
  const frame = svg("rect", { class: "frame" });
  const viewBox = `${extent.x} ${-extent.y - extent.h} ${extent.w} ${extent.h}`;
  const whole = svg("svg", { viewBox, preserveAspectRatio: "none" }, svg("g", { transform: "scale(1 -1)" }, outline, frame));
  const overview = h("div", { class: "minimap", "aria-hidden": "true" }, whole);
  const style = { "--shape": extent.w / extent.h, "--rows": extent.h / body };
  const root = h("div", { class: `viewport ${isTall ? "tall" : "long"}`, style }, pane, overview);
  /** The world's point in the middle, and pixels to a world unit. */
  const view = { ...first, scale: 0 };
  const fitted = () => Math.min(pane.clientWidth / extent.w, pane.clientHeight / extent.h, COMFORTABLE / body);

  /** @param {Partial<typeof view>} changes */
  function show(changes) {
    const { clientWidth: width, clientHeight: height } = pane;
    if (width === 0) return;
    Object.assign(view, changes);
    const scale = (view.scale = within(view.scale, fitted(), CLOSEST / body));
    const [across, up] = [width / scale, height / scale];
    view.x = across < extent.w ? within(view.x, extent.x + across / 2, extent.x + extent.w - across / 2) : extent.x + extent.w / 2;
    view.y = up < extent.h ? within(view.y, extent.y + up / 2, extent.y + extent.h - up / 2) : extent.y + extent.h / 2;
    const [left, top] = [view.x - across / 2, view.y + up / 2];
    world.setAttribute("transform", `matrix(${scale} 0 0 ${-scale} ${-left * scale} ${top * scale})`);
    world.style.setProperty("--pixel", `${1 / scale}`);
    const seen = { x: Math.max(left, extent.x), y: Math.max(top - up, extent.y), width: Math.min(across, extent.w), height: Math.min(up, extent.h) };
    for (const [name, value] of Object.entries(seen)) frame.setAttribute(name, `${value}`);
    root.classList.toggle("is-whole", across > extent.w * 0.999 && up > extent.h * 0.999);

    const columns = roundNumbers(left, across, scale).map((x) => [(x - left) * scale, x]);
    const rows = roundNumbers(top - up, up, scale).map((y) => [(top - y) * scale, y]);
    grid.setAttribute("d", [...columns.map(([at]) => `M${at} 0V${height}`), ...rows.map(([at]) => `M0 ${at}H${width}`)].join(""));
    redraw(
      axes,
      columns.filter(([at]) => at > 24).map(([at, x]) => svg("text", { x: at + 4, y: 13 }, number(x))),
      rows.filter(([at]) => at > 28).map(([at, y]) => svg("text", { x: 4, y: at - 4 }, number(y))),
    );
  }

  /** Keeps the world's point under `at` in its place. @param {number} factor @param {{ clientX: number, clientY: number }} [at] */
  function zoom(factor, at) {
    const box = pane.getBoundingClientRect();
    const scale = within(view.scale * factor, fitted(), CLOSEST / body);
    const shift = 1 / view.scale - 1 / scale;
    const [dx, dy] = at ? [at.clientX - box.x - box.width / 2, box.y + box.height / 2 - at.clientY] : [0, 0];
    show({ x: view.x + dx * shift, y: view.y + dy * shift, scale });
  }
  const pan = (/** @type {number} */ dx, /** @type {number} */ dy) => show({ x: view.x + dx / view.scale, y: view.y + dy / view.scale });
  const controls = { zoomIn: () => zoom(ZOOM_STEP), zoomOut: () => zoom(1 / ZOOM_STEP), fit: () => show({ scale: 0 }) };

  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  pane.addEventListener("pointerdown", (event) => fingers.set(event.pointerId, event));
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, (event) => fingers.delete(event.pointerId), { signal });
  addEventListener(
    "pointermove",
    (event) => {
      const before = fingers.get(event.pointerId);
      if (!before) return;
      const other = [...fingers.values()].find((finger) => finger !== before);
      const gap = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
      fingers.set(event.pointerId, event);
      if (other) zoom(gap(event, other) / gap(before, other), other);
      else pan(before.clientX - event.clientX, event.clientY - before.clientY);
    },
    { signal },
  );
  pane.addEventListener("dblclick", (event) => zoom(2, event));
  pane.addEventListener("wheel", (event) => {
    // A pinch on a trackpad comes as this too. The plain wheel is left to scroll the page.
    if (event.ctrlKey || event.metaKey) zoom(2 ** (-within(event.deltaY, -50, 50) / 100), event);
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX, 0);
    else return;
    event.preventDefault();
  });
  pane.addEventListener("keydown", (event) => {
    const [way, step] = [PANS[event.key], event.shiftKey ? 320 : 80];
    const act = way ? () => pan(way[0] * step, way[1] * step) : { "+": controls.zoomIn, "=": controls.zoomIn, "-": controls.zoomOut, 0: controls.fit }[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
  /** @param {PointerEvent} event */
  function scrub(event) {
    if (!event.buttons) return;
    const box = whole.getBoundingClientRect();
    overview.setPointerCapture(event.pointerId);
    show({ x: extent.x + ((event.clientX - box.x) / box.width) * extent.w, y: extent.y + ((box.bottom - event.clientY) / box.height) * extent.h });
  }
  overview.addEventListener("pointerdown", scrub);
  overview.addEventListener("pointermove", scrub);

  // A level that would be too small to read fills the pane's shorter way instead, and the overview shows the rest.
  const resized = new ResizeObserver(() => {
    const filling = Math.min(isTall ? pane.clientWidth / extent.w : pane.clientHeight / extent.h, (1.6 * READABLE) / body);
    show({ scale: view.scale || (fitted() * body < READABLE ? Math.max(filling, READABLE / body) : 0) });
  });
  resized.observe(pane);
  signal.addEventListener("abort", () => resized.disconnect());

  return { root, ...controls, goTo: (/** @type {Point} */ { x, y }) => show({ x, y, scale: Math.max(view.scale, (2 * READABLE) / body) }) };
}

/** @param {number} value @param {number} low @param {number} high */
function within(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** Multiples of 1, 2 or 5 times a power of ten, far enough apart to label. @param {number} from @param {number} span @param {number} scale */
function roundNumbers(from, span, scale) {
  const least = 70 / scale;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  const start = Math.ceil(from / step);
  return Array.from({ length: Math.floor((from + span) / step) - start + 1 }, (_, index) => (start + index) * step);
}
