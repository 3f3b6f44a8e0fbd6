// Makes a game from a spec. The same spec and seed give the same game.

import { drawLevel } from "./layout.js";
import { planLength, planStock } from "./plan.js";
import { rowsWith, solve } from "./solve.js";

/** Boards that one candidate's search may take. It keeps the whole level within reach of Playproof's own search. */
const LARGEST_SEARCH = 9000;
/** The cost, in boards, after which a level within its bounds will do, and after which any will. */
const [PATIENCE, BUDGET] = [2500, 150_000];
const DRAWING_COST = 150;

const USUAL_CONTROLS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  undo: ["KeyZ", "Backspace"],
  restart: ["KeyR"],
};

/** The hero, block and item that suit each theme, and words for its levels' names. @type {Record<string, string[]>} */
const THEME_LOOKS = {
  dungeon: ["knight", "crate", "gem", "Cellar Guardroom Armoury Cistern Crypt Gallery Vault Keep"],
  warehouse: ["explorer", "crate", "coin", "Dock Aisle Bay Storeroom Loft Annex Office Depot"],
  garden: ["cat", "stone", "fruit", "Lawn Hedge Arbour Orchard Terrace Maze Grove Bower"],
  ice: ["penguin", "ice", "star", "Porch Drift Hollow Gallery Grotto Hall Spire Heart"],
  tomb: ["explorer", "stone", "gem", "Steps Passage Chapel Well Gallery Treasury Shrine Chamber"],
  station: ["robot", "metal", "star", "Airlock Bay Corridor Lab Hold Reactor Relay Bridge"],
};

/** @param {Order} order @returns {GameData} */
export function generateData(order) {
  const theme = order.style.theme ?? new Random(order.title + order.seed).pick(Object.keys(THEME_LOOKS));
  const [hero, block, item] = THEME_LOOKS[theme];
  const style = { theme, hero, block, item, ...order.style };
  return { title: order.title, controls: controlsFor(order), style, levels: generateLevels(order, theme) };
}

/** The doc's keys come first, and the usual ones stay where the doc has no other use for them. @param {Order} order */
export function controlsFor({ targets }) {
  const stated = Object.entries(targets).flatMap(([metric, target]) => {
    const [family, control, code] = metric.split(".");
    return family === "key" ? [{ control, code, isWanted: target?.value === 1 }] : [];
  });
  const bindings = Object.entries(USUAL_CONTROLS).map(([name, usual]) => {
    const own = stated.filter(({ control, isWanted }) => control === name && isWanted).map(({ code }) => code);
    const isFree = (/** @type {string} */ key) =>
      !stated.some(({ control, code, isWanted }) => code === key && (isWanted || control === name));
    const codes = [...own, ...usual.filter(isFree)];
    return /** @type {const} */ ([name, codes.length > 0 ? codes : ["Delete"]]);
  });
  return Object.fromEntries(bindings.filter(([name]) => name !== "undo" || targets.can_undo?.value !== 0));
}

/** @param {Order} order @param {string} theme @param {string} [salt] Gives other levels. @returns {LevelData[]} */
export function generateLevels({ title, seed, targets }, theme, salt = "") {
  const stocks = planStock(targets);
  const places = (THEME_LOOKS[theme] ?? THEME_LOOKS.dungeon)[3].split(" ");
  /** @type {number[]} */
  const pars = [];
  const levels = stocks.map((stock, level) => {
    const drawn = generateLevel(
      stock,
      planLength(targets, stocks, pars),
      new Random(`${title} ${seed} ${level}${salt}`),
    );
    pars.push(drawn.par);
    return drawn;
  });
  const nameOf = (/** @type {number} */ level) =>
    `The ${level < places.length ? "" : "far "}${places[level % places.length]}`;
  return levels.sort((a, b) => a.par - b.par).map(({ par, rows }, level) => ({ name: nameOf(level), par, rows }));
}

/**
 * Draws candidates, harder or easier by how the last one came out, and keeps the one nearest to the wanted length.
 * @param {Stock} stock
 * @param {Length} length
 * @param {Random} random
 */
export function generateLevel(stock, { least, most, aim, taken }, random) {
  /** @type {{ rows: string[], par: number, miss: number } | null} */
  let best = null;
  let effort = Math.min(1, aim / 50);
  for (let spent = 0; spent < (best ? BUDGET : 4 * BUDGET); spent += DRAWING_COST) {
    if (best && best.miss < (spent < PATIENCE ? 4 : 1000)) break;
    const rows = drawLevel(stock, effort, random);
    if (!rows) {
      effort += (0.7 - effort) / 20;
      continue;
    }
    const level = parseLevel({ name: "A candidate", rows });
    const { boards, cost } = solve(level, LARGEST_SEARCH);
    spent += cost;
    effort = Math.max(0, Math.min(1, effort + (!boards ? -0.03 : boards.length <= aim ? 0.15 : -0.1)));
    if (!boards) continue;
    const skipped = opening(level, boards, boards.length - 1 - Math.min(most, aim + 3));
    const par = boards.length - 1 - skipped;
    const miss = 1000 * Math.max(Number(taken.includes(par)), least - par, par - most) + Math.abs(par - aim);
    if (!best || miss < best.miss) best = { rows: rowsWith(rows, boards[skipped]), par, miss };
  }
  if (!best) throw new Error(`no level could be drawn with ${JSON.stringify(stock)}`);
  return best;
}

/**
 * How many moves, up to `wanted`, can be made for the player. What is left of a shortest solution is a shortest one.
 * @param {Level} level
 * @param {Board[]} boards
 * @param {number} wanted
 */
function opening(level, boards, wanted) {
  const isFresh = (/** @type {Board} */ { at, blocks, used }) =>
    used === 0 && [at, ...blocks].every((cell) => level.tiles[cell] === "floor");
  return Math.max(0, boards.slice(0, Math.max(0, wanted) + 1).findLastIndex(isFresh));
}
