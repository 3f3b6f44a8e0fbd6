// Turns a spec into a game's data.

import { drawCourse } from "./course.js";
import { furnish } from "./furnish.js";
import { Moves } from "./moves.js";
import { clamp, share } from "./numbers.js";
import { chooseStyle } from "./style.js";
import { drawTower } from "./tower.js";
import { chooseControls, newTuning } from "./tuning.js";
import { Wishes } from "./wishes.js";

/** The most that a level measures across its way forward. */
const BROADEST = 80;

/** How many of each kind suit 100 tiles of level, and how often one appears unasked. */
const HABITS = {
  item: { density: 14, unasked: 1 },
  checkpoint: { density: 1.6, unasked: 1 },
  spike: { density: 2.5, unasked: 0.7 },
  spring: { density: 1, unasked: 0.6 },
  one_way_platform: { density: 3, unasked: 0.8 },
  moving_platform: { density: 1.5, unasked: 0.3 },
  crumbling_platform: { density: 3, unasked: 0.2 },
  patroller: { density: 2.5, unasked: 0.8 },
  flyer: { density: 2, unasked: 0.25 },
  key: { density: 0, unasked: 0 },
  door: { density: 0, unasked: 0 },
};
export const KINDS = /** @type {(keyof Stock)[]} */ (Object.keys(HABITS));

/** @type {(kind: string) => string} */
export const metricOf = (kind) => (kind === "item" ? "item_count" : `entities.${kind}`);

/** @param {Order} order */
export const randomFor = (order) => new Random(JSON.stringify([order.title, order.seed, order.targets]));

/**
 * @param {Order} order
 * @returns {GameData}
 */
export function generateData(order) {
  const wishes = new Wishes(order.targets);
  const random = randomFor(order);
  const style = chooseStyle(order.style, random);
  const tuning = newTuning(wishes, random);
  const levels = generateLevels(wishes, new Moves(tuning), random);
  return { title: order.title, tuning, controls: chooseControls(wishes, tuning), style, levels };
}

/**
 * @param {Wishes} wishes
 * @param {Moves} moves
 * @param {Random} random
 * @returns {LevelData[]}
 */
export function generateLevels(wishes, moves, random) {
  const vertical = wishes.wants("vertical");
  const endless = wishes.wants("endless") || wishes.forbids("has_goal");
  const count = endless ? 1 : Math.round(wishes.amount("level_count", wishes.amount("counters.level", 1)));
  const { width, height, extent } = chooseSize(wishes, moves, random, { vertical, endless, count });
  const { required, optional } = chooseStock(wishes, random, (count * extent * (vertical ? 2 : 1)) / 100, endless);
  if (vertical && !wishes.targets["entities.one_way_platform"]) {
    optional.one_way_platform = Math.round((count * extent) / (4 * moves.step));
  }
  const chasers = wishes.amount("entities.chaser", wishes.wants("entities.chaser") ? count : 0);
  const hardest = clamp(2.4 * (1 - (wishes.targets.newbie_completion?.min ?? 0.65)), 0.1, 0.85);

  return Array.from({ length: count }, (_, index) => {
    /** @type {(stock: Stock) => Stock} */
    const part = (stock) => stockOf((kind) => share(stock[kind], count, index));
    /** @type {Plan} */
    const plan = {
      random,
      moves,
      width,
      height,
      extent,
      endless,
      hasPits: !wishes.forbids("counters.pit_deaths", "counters.deaths"),
      needsPit: wishes.wants("counters.pit_deaths", "counters.deaths", "counters.checkpoint_deaths"),
      armoured: wishes.forbids("counters.stomps"),
      required: part(required),
      optional: part(optional),
      difficulty: [(hardest * index) / (count + 1), (hardest * (index + 2)) / (count + 1)],
    };
    const layout = (vertical ? drawTower : drawCourse)(plan);
    furnish(layout, plan, vertical);
    const level = {
      name: endless ? "Endless" : `Level ${index + 1}`,
      ...(vertical && { vertical }),
      ...(endless && { endless }),
      rows: layout.grid.rows(),
    };
    return index >= count - chasers ? withChaser(level, moves, layout.safeUntil) : level;
  });
}

/**
 * A chaser that presses a player who dawdles, and leaves time to wait for a platform.
 * @param {LevelData} level
 * @param {Moves} moves
 * @param {number} wakesAt
 * @returns {LevelData}
 */
export function withChaser({ rows, ...level }, moves, wakesAt) {
  const hasWaits = rows.some((row) => /[MD]/.test(row));
  const pace = level.vertical ? moves.step / (1 + moves.arc.length * TICK) : 0.45 * moves.tuning.runSpeed;
  const speed = Math.round(10 * (hasWaits ? Math.min(0.6 * pace, 2) : pace)) / 10;
  return { ...level, chaser: { speed: Math.max(0.2, speed), wakesAt }, rows };
}

/**
 * @param {Wishes} wishes
 * @param {Moves} moves
 * @param {Random} random
 * @param {{ vertical: boolean, endless: boolean, count: number }} shape
 */
function chooseSize(wishes, moves, random, { vertical, endless, count }) {
  const { runSpeed } = moves.tuning;
  // How fast the solver gets along the way forward, in tiles a second.
  const pace = vertical ? moves.step / 0.55 : 0.95 * runSpeed;
  const usual = random.whole(16, 20) * (endless ? 1.5 : 1) * (count > 2 ? 0.75 : 1) * count;
  const seconds = wishes.amount("completion_time", usual) * (wishes.wants("completion_time") ? 1.03 : 1);
  const natural = clamp(Math.round((seconds * pace) / count), vertical ? 30 : 40, vertical ? 1000 : 2000);
  /** @type {(metric: string, size: number) => number | undefined} */
  const stated = (metric, size) => wishes.targets[metric] && Math.round(wishes.amount(metric, size));
  const isTimed = wishes.targets.completion_time?.max;
  const width = stated("level_length", vertical ? 30 : natural) ?? (isTimed && !vertical ? natural : undefined);
  const height = stated("level_height", vertical ? natural : 20) ?? (isTimed && vertical ? natural : undefined);
  if (vertical) return { width: width && Math.min(width, BROADEST), height, extent: height ?? natural };
  return { width, height: height && Math.min(height, BROADEST), extent: width ?? natural };
}

/** @type {(count: (kind: keyof Stock) => number) => Stock} */
const stockOf = (count) => /** @type {Stock} */ (Object.fromEntries(KINDS.map((kind) => [kind, count(kind)])));

/**
 * What the whole game holds.
 * @param {Wishes} wishes
 * @param {Random} random
 * @param {number} size In hundreds of tiles.
 * @param {boolean} endless
 */
function chooseStock(wishes, random, size, endless) {
  /** @type {(kind: keyof Stock) => number} */
  const natural = (kind) => Math.max(1, Math.round(HABITS[kind].density * size));
  const implied = {
    spike: wishes.wants("counters.spike_deaths"),
    patroller: wishes.wants("counters.stomps", "counters.enemy_deaths") && !wishes.wants("entities.flyer"),
    checkpoint: wishes.wants("counters.checkpoint_deaths"),
    key: wishes.wants("counters.keys"),
  };
  /** @type {(kind: keyof Stock) => boolean} */
  const isStated = (kind) => metricOf(kind) in wishes.targets || Reflect.get(implied, kind) === true;
  const required = stockOf((kind) => (isStated(kind) ? Math.round(wishes.amount(metricOf(kind), natural(kind))) : 0));

  const countsEnemies = "entities.enemy" in wishes.targets;
  if (countsEnemies) {
    const open = wishes.targets["entities.patroller"] ? "flyer" : "patroller";
    const others = required.patroller + required.flyer - required[open];
    const total = Math.round(wishes.amount("entities.enemy", others + natural(open)));
    if (!wishes.targets[metricOf(open)] || total > others + required[open])
      required[open] = Math.max(0, total - others);
  }
  if (!isStated("door")) required.door = required.key;
  required.key = Math.max(required.key, required.door);

  // A doc that names its dangers gets no others.
  const dangers = /** @type {const} */ (["spike", "patroller", "flyer"]);
  const hasOwnDangers = dangers.some((kind) => required[kind] > 0) || wishes.forbids("counters.deaths");
  const noEnemies = hasOwnDangers || countsEnemies || wishes.forbids("counters.enemy_deaths");
  const unwelcome = {
    spike: hasOwnDangers || wishes.forbids("counters.spike_deaths"),
    patroller: noEnemies,
    flyer: noEnemies,
    checkpoint: endless || wishes.forbids("counters.checkpoint_deaths"),
  };
  const optional = stockOf((kind) =>
    random.chance(HABITS[kind].unasked) && !isStated(kind) && !Reflect.get(unwelcome, kind) ? natural(kind) : 0,
  );
  return { required, optional };
}
