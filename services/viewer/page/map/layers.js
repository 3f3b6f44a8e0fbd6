// Draws a level as layers of SVG, in world units.

import { svg } from "../lib/dom.js";
import { counted, number, words } from "../lib/format.js";

/** @import { Level, Persona, Point, Rect, Spot } from "./types.js" */
/**
 * @typedef {object} Layer
 * @property {string} id Also its class.
 * @property {string} label
 * @property {SVGElement[]} shapes
 * @property {SVGElement} key Its sign in the legend, about 16 pixels across.
 * @property {boolean} [isOff] Until the user asks for it.
 * @property {boolean} [isOutline] The overview shows it too.
 */

/** Fewer at one place never glow at full heat. */
const MANY_DEATHS = 12;
const DIAMOND = "M0-5.5L4.5 0 0 5.5-4.5 0z";
const CROSS = "M-3-3l6 6M3-3l-6 6";
const LINE = "M-8 3C-4-5 2-5 8 3";
const BLOCK = "M-7-5h14v10h-14z";

const path = (/** @type {string} */ d, /** @type {string} */ kind = "") => svg("path", { d, class: kind });
const flag = () => path("M0 0v-17l11 4-11 4", "goal");
const heat = (/** @type {number} */ r, /** @type {string} */ id) => svg("circle", { r, fill: `url(#heat-${id})` });

/** @param {Point} place */
export function coordinates({ x, y }) {
  return `(${number(Math.round(x * 10) / 10)}, ${number(Math.round(y * 10) / 10)})`;
}

/**
 * Shapes in pixels, which keep their size at any zoom.
 * @param {Point} place
 * @param {string} title
 * @param {SVGElement[]} shapes
 */
export function pinned(place, title, ...shapes) {
  const style = { translate: `${place.x}px ${place.y}px` };
  return svg("g", { class: "pinned", style }, svg("title", {}, `${title} ${coordinates(place)}`), shapes);
}

/** @param {Rect[]} rects */
function filled(rects) {
  return rects.length > 0 ? [path(rects.map(({ x, y, w, h }) => `M${x} ${y}h${w}v${h}h${-w}z`).join(""))] : [];
}

/** @param {Level} level @returns {Rect[]} */
function reachedRects({ reached, cell }) {
  return reached.map(([row, first, last]) => ({ x: first * cell, y: row * cell, w: (last - first + 1) * cell, h: cell }));
}

/**
 * Deaths by place, the most first.
 * @param {Level} level
 * @param {number} reach How near to one another they must be.
 * @param {(persona: Persona) => boolean} isWanted
 * @returns {Spot[]}
 */
export function spotsOf(level, reach, isWanted) {
  /** @type {Spot[]} */
  const spots = [];
  for (const [, { x, y }] of level.deaths.filter(([persona]) => isWanted(persona))) {
    const spot = spots.find((known) => Math.hypot(known.x - x, known.y - y) <= reach) ?? spots[spots.push({ x, y, count: 0 }) - 1];
    spot.count++;
    spot.x += (x - spot.x) / spot.count;
    spot.y += (y - spot.y) / spot.count;
  }
  return spots.sort((a, b) => b.count - a.count);
}

/** The level, with as much of the world as lies near play. A floor may be a million wide. @param {Level} level @param {number} body */
export function extentOf(level, body) {
  const points = [level.start, level.goal ?? level.start, ...level.items, ...level.marks.map(({ place }) => place)];
  const known = around([...points.map((point) => ({ ...point, w: 0, h: 0 })), ...level.footing], 0);
  const walked = around([known, ...reachedRects(level)], 0);
  const near = around([walked], Math.max(walked.w, walked.h, 40 * body));
  const world = level.bounds ? [level.bounds] : [...level.solids, ...(level.footing.length > 0 ? [] : [walked])];
  const seen = around([known, ...world.flatMap((rect) => overlap(rect, near))], 0);
  return around([{ ...seen, h: Math.max(seen.h, known.y + known.h + 3 * body - seen.y) }], 1.5 * body);
}

/** @param {Rect[]} rects @param {number} margin @returns {Rect} */
function around(rects, margin) {
  const least = (/** @type {(rect: Rect) => number} */ of) => rects.reduce((low, rect) => Math.min(low, of(rect)), Infinity) - margin;
  const [x, y] = [least((rect) => rect.x), least((rect) => rect.y)];
  return { x, y, w: -least((rect) => -rect.x - rect.w) - x, h: -least((rect) => -rect.y - rect.h) - y };
}

/** @param {Rect} a @param {Rect} b @returns {Rect[]} */
function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [w, h] = [Math.min(a.x + a.w, b.x + b.w) - x, Math.min(a.y + a.h, b.y + b.h) - y];
  return w >= 0 && h >= 0 ? [{ x, y, w, h }] : [];
}

/** From the back to the front, without those that have nothing in them. @param {Level} level @param {number} body @returns {Layer[]} */
export function layersOf(level, body) {
  /** @param {Persona | null} persona @returns {Layer} */
  const way = (persona) => {
    const legs = level.paths.filter(([who]) => who === persona).map(([, points]) => `M${points.map(({ x, y }) => `${x} ${y + body / 3}`).join("L")}`);
    const shapes = legs.length > 0 ? [path(legs.join(""))] : [];
    return { id: `way ${persona ?? "solver"}`, label: `${words(persona ?? "solver")} path`, shapes, key: path(LINE), isOff: persona === "random" || persona === "speedrunner" };
  };
  /** @param {string} id @param {string} label @param {(persona: Persona) => boolean} isWanted @returns {Layer} */
  const deaths = (id, label, isWanted) => {
    const spots = spotsOf(level, body, isWanted);
    const shapes = spots.map((spot) => {
      const share = Math.sqrt(spot.count / Math.max(spots[0].count, MANY_DEATHS));
      const title = svg("title", {}, `${counted(spot.count, "death")} ${coordinates(spot)}`);
      return svg("g", { opacity: 0.25 + 0.75 * share, transform: `translate(${spot.x} ${spot.y + body / 3})` }, title, heat(body * (1 + 1.4 * share), id));
    });
    return { id: `deaths ${id}`, label, shapes, key: heat(9, id), isOutline: id === "newbie", isOff: id !== "newbie" && level.deaths.some(([who]) => who === "newbie") };
  };
  const isMissed = (/** @type {{ id: string }} */ { id }) => level.unreachable.includes(id) || level.undecided.includes(id);
  const missed = (/** @type {string[]} */ ids, /** @type {string} */ title, /** @type {() => SVGElement[]} */ sign) =>
    level.items.filter(({ id }) => ids.includes(id)).map((item) => pinned(item, `${item.id}: ${title}`, ...sign()));
  const crossed = () => [svg("circle", { r: 7 }), path(CROSS)];
  const ringed = () => [svg("circle", { r: 7.5 }), path(DIAMOND)];
  const ends = [pinned(level.start, "Start", path("M0 0l-6-11h12z", "start")), ...(level.goal ? [pinned(level.goal, "Goal", flag())] : [])];
  const footing = level.footing.map(({ x, y, w }) => `M${x} ${y}h${w}`).join("");
  // The solver looks only every few ticks, and a border closes the gaps that this leaves.
  const reached = filled(reachedRects(level)).map((area) => svg("g", { "stroke-width": level.cell * 1.05 }, area));
  const square = () => path("M-3.5-3.5h7v7h-7z");
  /** @type {Layer[]} */
  const layers = [
    { id: "reached", label: "Solver got here", shapes: reached, key: path(BLOCK), isOutline: true },
    { id: "solids", label: "Solids", shapes: filled(level.solids), key: path(BLOCK), isOutline: true },
    { id: "footing", label: "Stood here", shapes: footing ? [path(footing)] : [], key: path("M-7 0h14"), isOutline: level.solids.length === 0 },
    deaths("others", "Other bots' deaths", (persona) => persona !== "newbie"),
    deaths("newbie", "Newbie deaths", (persona) => persona === "newbie"),
    .../** @type {const} */ (["random", "speedrunner", "newbie", null]).map(way),
    { id: "entities", label: "Entities, at the start", shapes: level.entities.map((one) => pinned(one, one.kind, square())), key: square() },
    { id: "items", label: "Items", shapes: level.items.filter((item) => !isMissed(item)).map((item) => pinned(item, item.id, path(DIAMOND))), key: path(DIAMOND) },
    { id: "undecided", label: "Items not reached", shapes: missed(level.undecided, "the search ran out of budget", ringed), key: svg("g", {}, ringed()) },
    { id: "unreachable", label: "Unreachable items", shapes: missed(level.unreachable, "cannot be reached", crossed), key: svg("g", {}, crossed()) },
    { id: "ends", label: level.goal ? "Start and goal" : "Start", shapes: ends, key: svg("g", { transform: "translate(-4 7) scale(.8)" }, flag()) },
  ];
  return layers.filter((layer) => layer.shapes.length > 0);
}

/** What the heat of deaths is painted with. */
export function gradients() {
  const gradient = (/** @type {string} */ id) =>
    svg("radialGradient", { id: `heat-${id}`, class: `deaths ${id}` }, [[0, 0.9], [0.45, 0.55], [1, 0]].map(([offset, opacity]) => svg("stop", { offset, "stop-opacity": opacity })));
  return svg("defs", {}, ["newbie", "others"].map(gradient));
}
