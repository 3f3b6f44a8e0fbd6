// The level map: what the level is made of, where the bots went, and where things go wrong.

import { get, isLive } from "../lib/data.js";
import { h, redraw, svg } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { card, empty, icon, iconButton, later } from "../lib/ui.js";
import { coordinates, extentOf, gradients, layersOf, pinned, spotsOf } from "../map/layers.js";
import { viewport } from "../map/viewport.js";
import { findingName, notJudged } from "../parts/judged.js";

/** @import { Tab, TabVisit, Version } from "../types.js" */
/** @import { Level, Maps, Point } from "../map/types.js" */
/** @typedef {{ id: string, sign: string, title: string, text: string, place: Point, target?: Point | null, links?: HTMLElement[] }} Place */

const HARDEST_SPOTS = 3;
/** Fewer at one place may be chance. */
const FEWEST_DEATHS = 3;

/** The layers that the user has turned on or off. They stay so between levels and versions. @type {Map<string, boolean>} */
const chosen = new Map();

/** @type {Tab} */
export const mapTab = {
  id: "map",
  label: "Map",
  draw(visit) {
    const { run, version, signal } = visit;
    if (!version) return notJudged(run);
    return later(get(`runs/${run.run}/map/${version.n}`, signal).then((maps) => (maps.levels.length > 0 ? atlas(maps, version, visit) : unmapped(version))));
  },
};

/** @param {Version} version */
function unmapped({ play, n, reason }) {
  const why =
    play.contract === "black box"
      ? ["The game does not say where its player is. ", h("code", {}, "window.playproof"), " or an ", h("code", {}, "--adapter"), " would."]
      : play.contract
        ? "The solver found no player to steer, or the game does not play the same way twice."
        : `Version ${n} was not searched: ${reason}.`;
  return h("div", { class: "card" }, empty("There is no map", why));
}

/** @param {Maps} maps @param {Version} version @param {TabVisit} visit */
function atlas({ levels, body }, version, visit) {
  const root = h("div", { class: "stack" });
  let leave = new AbortController();

  /** @param {number} index @param {string | null} wanted */
  function draw(index, wanted) {
    leave.abort();
    leave = new AbortController();
    const buttons = levels.map(({ marks }, other) => {
      const onclick = () => (remember({ level: other + 1, finding: null }), draw(other, null));
      return h("button", { id: `level-${other}`, "aria-pressed": `${other === index}`, onclick }, `Level ${other + 1}`, marks.length > 0 && h("span", { class: "count" }, marks.length));
    });
    const title = levels.length > 1 ? h("div", { class: "segments", role: "group", "aria-label": "Level" }, buttons) : "Level map";
    const places = placesOf(levels[index], body, version, visit.link);
    redraw(root, sheet(levels[index], body, title, places, wanted, AbortSignal.any([visit.signal, leave.signal])));
  }
  const wanted = visit.query.get("finding");
  const marked = levels.findIndex(({ marks }) => marks.some(({ finding }) => finding === wanted));
  const asked = Number(visit.query.get("level")) - 1;
  draw(marked >= 0 ? marked : levels[asked] ? asked : Math.max(0, levels.findIndex(({ marks }) => marks.length > 0)), wanted);
  return root;
}

/** The findings, and then where the newbie dies most. @param {Level} level @param {number} body @param {Version} version @param {TabVisit["link"]} link @returns {Place[]} */
function placesOf(level, body, version, link) {
  const found = level.marks.flatMap(({ finding: id, place, target }, index) =>
    version.findings.filter((finding) => finding.id === id).map((finding) => {
      const { summary, tape, verdict } = finding;
      const links = [h("a", { href: link("findings", { finding: id }) }, "Evidence")];
      if (isLive && tape) links.push(h("a", { href: link("play", { finding: id }) }, "Replay in the game"));
      return { id, sign: `${index + 1}`, title: findingName(finding) + (verdict === "confirmed" ? "" : ` (${verdict})`), text: sentence(summary), place, target, links };
    }),
  );
  const spots = spotsOf(level, 2.5 * body, (persona) => persona === "newbie");
  const all = spots.reduce((sum, { count }) => sum + count, 0);
  const hardest = spots.filter(({ count }) => count >= FEWEST_DEATHS).slice(0, HARDEST_SPOTS).map((spot, index) => {
    const text = `${spot.count} of the newbie's ${all} deaths on this level are at ${coordinates(spot)}`;
    return { id: `spot-${index}`, sign: "ABC"[index], title: "Hard spot", text, place: spot };
  });
  return [...found, ...hardest];
}

/**
 * @param {Level} level
 * @param {number} body
 * @param {HTMLElement | string} title
 * @param {Place[]} places
 * @param {string | null} wanted The id of the place to begin at.
 * @param {AbortSignal} signal
 */
function sheet(level, body, title, places, wanted, signal) {
  const layers = layersOf(level, body);
  const groups = layers.map(({ id, shapes }) => svg("g", { class: `layer ${id}` }, shapes));
  const toneOf = (/** @type {Place} */ place) => (place.links ? "bad" : "warn");
  const pins = places.map((place) => {
    const { x, y } = place.place;
    const gap = place.target && svg("path", { class: "gap", d: `M${x} ${y}L${place.target.x} ${place.target.y}` });
    const drop = svg("path", { d: "M0 0C-3-5-9.5-10-9.5-17a9.5 9.5 0 0 1 19 0C9.5-10 3-5 0 0z" });
    const pin = pinned(place.place, place.title, svg("circle", { r: 26, cy: -12 }), drop, svg("text", { y: -13 }, place.sign));
    return svg("g", { class: `place ${toneOf(place)}`, onclick: () => choose(place) }, gap, pin);
  });
  const dots = places.map((place) => svg("path", { class: `dot ${toneOf(place)}`, d: `M${place.place.x} ${place.place.y}h0` }));
  const outline = [...groups.filter((_, index) => layers[index].isOutline).map((group) => /** @type {SVGElement} */ (group.cloneNode(true))), ...dots];
  const first = places.find(({ id }) => id === wanted);
  const opening = first?.place ?? places.find(({ links }) => links)?.place ?? level.start;
  const view = viewport({ extent: extentOf(level, body), body, first: opening, shapes: [gradients(), ...groups, ...pins.toReversed()], outline }, signal);

  const rows = places.map((place) => {
    const go = h("button", { class: "go", "data-row": true, onclick: () => choose(place) }, h("span", { class: `sign ${toneOf(place)}` }, place.sign), h("span", {}, h("b", {}, place.title), " ", place.text));
    return h("li", {}, go, place.links);
  });
  /** @param {Place | undefined} place */
  function highlight(place) {
    for (const [index, one] of places.entries()) for (const element of [pins[index], rows[index]]) element.ariaCurrent = one === place ? "true" : null;
  }
  /** @param {Place} place */
  function choose(place) {
    remember({ finding: place.links && place.id });
    highlight(place);
    view.goTo(place.place);
    view.root.scrollIntoView({ block: "nearest" });
  }
  highlight(first);

  const legend = layers.map(({ id, label, key, isOff }, index) => {
    const show = (/** @type {boolean} */ isOn) => groups[index].classList.toggle("is-off", !isOn);
    const checked = chosen.get(id) ?? !isOff;
    show(checked);
    const box = h("input", { type: "checkbox", checked, onchange: ({ target }) => (chosen.set(id, target.checked), show(target.checked)) });
    return h("label", {}, box, svg("svg", { class: `layer ${id}`, viewBox: "-9 -9 18 18", "aria-hidden": "true" }, key), label);
  });
  const aside = [iconButton("dash", "Zoom out", view.zoomOut), iconButton("plus", "Zoom in", view.zoomIn), iconButton("fit", "Show the whole level", view.fit)];
  const partial = level.is_partial && h("p", { class: "pad muted" }, icon("alert"), " This level has more in it than a map keeps, so parts are missing.");
  return [
    card({ title, aside, class: "map" }, view.root, h("div", { class: "legend", role: "group", "aria-label": "Layers" }, legend.toReversed()), partial),
    rows.length > 0 && card({ title: "Places", class: "map" }, h("ol", { class: "places" }, rows)),
  ];
}
