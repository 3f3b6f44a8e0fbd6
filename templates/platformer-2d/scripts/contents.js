// Brings what the levels hold, and their size, back to what the doc says.

import { footingsOf, scatter } from "./furnish.js";
import { KINDS, generateData, generateLevels, metricOf, randomFor, withChaser } from "./generate.js";
import { AIR, GROUND } from "./grid.js";
import { share, spread } from "./numbers.js";
import { counted } from "./patch.js";
import { Wishes } from "./wishes.js";

/** @typedef {import("./patch.js").Patch} Patch */
/** @typedef {import("./grid.js").Grid} Grid */

/** @type {Record<string, keyof Stock | undefined>} What must be in a level for a counter to rise. */
const CAUSES = {
  "counters.spike_deaths": "spike",
  "counters.enemy_deaths": "patroller",
  "counters.stomps": "patroller",
  "counters.checkpoint_deaths": "checkpoint",
  "counters.keys": "key",
};

/** @type {(patch: Patch, fault: Fault, metric: string) => void} */
export function matchContents(patch, fault, metric) {
  const { wishes } = patch;
  const kind = KINDS.find((known) => metricOf(known) === metric);
  const cause = CAUSES[metric];
  /** @param {string[]} kinds */
  const count = (...kinds) => thingsOf(patch, kinds).length;
  /** @type {(now: number) => number} */
  const missing = (now) => Math.round(wishes.amount(metric, now)) - now;
  if (metric === "counters.stomps") setArmour(patch, fault, wishes.forbids(metric));

  if (kind) changeCount(patch, fault, kind, missing(count(kind)));
  else if (metric === "entities.enemy") changeCount(patch, fault, "patroller", missing(count("patroller", "flyer")));
  else if (cause && wishes.wants(metric) && count(cause) === 0) changeCount(patch, fault, cause, 2);
  else if (metric === "entities.chaser") changeChasers(patch, fault);
  else if (metric === "level_length" || metric === "completion_time") changeLength(patch, fault, metric);
  else if (metric === "level_height") changeHeight(patch, fault);
  else if (metric === "level_count") changeLevelCount(patch, fault, missing(patch.data.levels.length));
  else if (["vertical", "endless", "has_goal"].includes(metric)) changeShape(patch, fault);
}

/** @type {(patch: Patch, kinds: string[]) => { level: number, thing: Thing }[]} */
function thingsOf(patch, kinds) {
  return patch.data.levels.flatMap((_, level) =>
    patch
      .level(level)
      .things.filter((thing) => kinds.includes(thing.kind))
      .map((thing) => ({ level, thing })),
  );
}

/** @type {(patch: Patch, fault: Fault, kind: keyof Stock, change: number) => void} */
function changeCount(patch, fault, kind, change) {
  const { moves, wishes, data } = patch;
  const surplus = spread(thingsOf(patch, [kind]), -change);
  data.levels.forEach((level, index) => {
    patch.edit(fault, index, (grid) => {
      const gone = surplus.filter((found) => found.level === index);
      for (const { thing } of gone) erase(grid, thing);
      if (change <= 0) return gone[0] && `removed ${counted(gone.length, kind)}`;
      const footings = footingsOf(level, moves, level.vertical ? moves.headroom : moves.runway);
      const options = { step: moves.step, armoured: wishes.forbids("counters.stomps") };
      const added = scatter(grid, kind, share(change, data.levels.length, index), footings, options);
      return added > 0 ? `added ${counted(added, kind)}` : undefined;
    });
  });
}

/** @type {(grid: Grid, thing: Thing) => void} A platform leaves ground behind, so that the way stays open. */
function erase(grid, { kind, x, y, w, h, dx, dy }) {
  for (let up = 0; up < h + dy; up++) {
    for (let across = 0; across < w + dx; across++) {
      const isDrawn = !"#okCGP".includes(grid.at(x + across, y + up));
      if (isDrawn) grid.write(x + across, y + up, kind.endsWith("_platform") && up === 0 ? GROUND : AIR);
    }
  }
}

/** @type {(patch: Patch, fault: Fault, armoured: boolean) => void} */
function setArmour(patch, fault, armoured) {
  const wrong = armoured ? /[ef]/g : /[EF]/g;
  patch.data.levels.forEach((level, index) => {
    if (!level.rows.join("").match(wrong)) return;
    level.rows = level.rows.map((row) =>
      row.replace(wrong, (mark) => (armoured ? mark.toUpperCase() : mark.toLowerCase())),
    );
    patch.note(fault, `made the enemies ${armoured ? "armoured" : "stompable"} in level ${index + 1}`);
  });
}

/** @type {(patch: Patch, fault: Fault) => void} */
function changeChasers(patch, fault) {
  const { data, moves, wishes } = patch;
  const wanted = wishes.amount("entities.chaser", data.levels.filter((level) => level.chaser).length);
  data.levels = data.levels.map(({ chaser, ...level }, index) => {
    if (index < data.levels.length - wanted) return level;
    return chaser ? { ...level, chaser } : withChaser(level, moves, level.vertical ? 10 : moves.runway + 5);
  });
  patch.note(fault, `gave ${counted(wanted, "level")} a chaser`);
}

/** @type {(patch: Patch, fault: Fault, metric: string) => void} Stretches or squeezes plain ground. */
function changeLength(patch, fault, metric) {
  const { data, wishes, moves } = patch;
  const measured = fault.measured ?? 0;
  const wanted = wishes.amount(metric, measured);
  if (measured === 0) return;
  const isAsBuilt = JSON.stringify(data.levels) === JSON.stringify(generateData(patch.order).levels);
  if (metric === "completion_time" && isAsBuilt && data.levels.some((level) => level.vertical)) {
    const value = (wanted * wanted) / measured;
    const scaled = new Wishes({ ...wishes.targets, completion_time: { value, min: value, max: value } });
    data.levels = generateLevels(scaled, moves, randomFor(patch.order));
    return patch.note(fault, `built the levels again, to take ${wanted} s`);
  }
  const columns = (wanted - measured) * (metric === "level_length" ? data.levels.length : data.tuning.runSpeed);
  if (metric === "completion_time" && wishes.targets.level_length) return;
  data.levels.forEach((level, index) => {
    const change = share(Math.round(columns), data.levels.length, index);
    if (!level.vertical) patch.edit(fault, index, (grid) => stretch(grid, change, moves.runway));
  });
}

/** @type {(grid: Grid, change: number, from: number) => string | undefined} */
function stretch(grid, change, from) {
  const columns = Array.from({ length: grid.width }, (_, x) => grid.cells.map((row) => row[x]).join(""));
  // Only the middle of a stretch of bare floor can go, or grow, without changing a jump.
  const isPlain = (/** @type {number} */ x) =>
    x > from && /^#+ +$/.test(columns[x]) && columns[x - 1] === columns[x] && columns[x + 1] === columns[x];
  const plain = [...columns.keys()].filter(isPlain);
  const places = change < 0 ? spread(plain, -change) : plain;
  if (places.length === 0 || change === 0) return undefined;
  const copies = columns.map(() => 1);
  places.forEach((x, index) => (copies[x] = change < 0 ? 0 : 1 + share(change, places.length, index)));
  grid.cells = grid.cells.map((row) => row.flatMap((mark, x) => Array(copies[x]).fill(mark)));
  return change < 0
    ? `took out ${counted(places.length, "column")} of bare floor`
    : `added ${counted(change, "column")} of floor`;
}

/** @type {(patch: Patch, fault: Fault) => void} Adds sky, or takes away sky that holds nothing. */
function changeHeight(patch, fault) {
  patch.data.levels.forEach(({ rows }, index) => {
    const before = rows.length;
    const wanted = Math.round(patch.wishes.amount("level_height", before));
    if (/[^ #]/.test(rows[0])) return;
    while (rows.length < wanted) rows.unshift(rows[0]);
    while (rows.length > wanted && rows[0] === rows[2]) rows.shift();
    if (rows.length !== before) patch.note(fault, `made level ${index + 1} ${rows.length} tiles high`);
  });
}

/** @type {(patch: Patch, fault: Fault, change: number) => void} */
function changeLevelCount(patch, fault, change) {
  if (change === 0) return;
  const { data, wishes, moves, order } = patch;
  const fresh = generateLevels(wishes, moves, randomFor(order));
  data.levels = fresh.map((level, index) => data.levels[index] ?? level);
  patch.note(fault, `${change > 0 ? "added" : "removed"} ${counted(Math.abs(change), "level")} at the end`);
}

/** @type {(patch: Patch, fault: Fault) => void} No small edit turns one kind of level into another. */
function changeShape(patch, fault) {
  const { data, wishes, moves, order } = patch;
  const fresh = generateLevels(wishes, moves, randomFor(order));
  const [now, wanted] = [data.levels[0], fresh[0]];
  if (!now.vertical === !wanted.vertical && !now.endless === !wanted.endless) return;
  data.levels = fresh;
  patch.note(fault, "built new levels of the kind that the doc asks for");
}
