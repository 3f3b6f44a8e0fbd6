// Decides what each level holds and how long its solution should be. Stated counts are exact, and later levels get
// the remainders.

const MOST = { blocks: 4, keys: 2, pits: 1, items: 4 };
const USUAL_LEVELS = 4;

/** @param {Order["targets"]} targets @returns {Stock[]} */
export function planStock(targets) {
  const asks = (/** @type {string[]} */ ...metrics) => metrics.some((metric) => (targets[metric]?.value ?? 0) > 0);
  const forbids = (/** @type {string[]} */ ...metrics) => metrics.some((metric) => targets[metric]?.value === 0);
  const least = (/** @type {string} */ metric) => targets[metric]?.min ?? 0;
  const needed = [
    least("entities.block") / 3,
    least("entities.switch") / 3,
    least("entities.key") / MOST.keys,
    least("entities.door") / MOST.keys,
    least("entities.pit"),
    least("item_count") / 3,
  ];
  const wished = Math.max(USUAL_LEVELS, least("level_count"), least("counters.level"), ...needed.map(Math.ceil));
  const count = Math.min(wished, targets.level_count?.max ?? wished);

  /**
   * @param {string} metric
   * @param {(level: number) => number} usual
   * @param {(level: number) => number} most
   * @param {(level: number) => number} [fewest]
   */
  function share(metric, usual, most, fewest = () => 0) {
    const counts = Array.from({ length: count }, (_, level) =>
      Math.max(fewest(level), Math.min(most(level), usual(level))),
    );
    const [sum, target] = [counts.reduce((a, b) => a + b), targets[metric]];
    const total = Math.min(Math.max(sum, target?.min ?? 0), target?.max ?? Infinity);
    // A stated count may be one for each level.
    return !target || (total === sum && target.max !== target.min) ? counts : spread(total, count, fewest, most);
  }

  const named = {
    switches: asks("entities.switch", "counters.switches_pressed", "counters.gates_open"),
    keys: asks("entities.key", "counters.doors_unlocked"),
    pits: asks("entities.pit", "counters.pits_filled"),
  };
  const hasBlocks = !forbids("entities.block", "counters.pushes");
  const hasSwitches =
    hasBlocks && !forbids("entities.switch", "counters.switches_pressed") && (named.switches || !named.pits);
  const hasKeys =
    !forbids("entities.key", "entities.door", "counters.doors_unlocked") &&
    (named.keys || !hasBlocks || !(named.switches || named.pits));
  const isPast = (/** @type {number} */ level, /** @type {number} */ first) =>
    Number(level >= Math.min(first, count - 1));

  const pits = share(
    "entities.pit",
    (level) => Number(named.pits) * isPast(level, hasSwitches ? 1 : 0),
    () => MOST.pits,
  );
  const usualBlocks = (/** @type {number} */ level) => (hasBlocks ? 1 + isPast(level, 1) + Number(level >= 3) : 0);
  const stated = targets["entities.switch"]?.max
    ? share("entities.switch", usualBlocks, (level) => MOST.blocks - pits[level])
    : null;
  const blocks = share(
    "entities.block",
    (level) => (stated ? 0 : usualBlocks(level)),
    () => MOST.blocks,
    (level) => pits[level] + (stated?.[level] ?? 0),
  );
  const switches =
    stated ??
    share(
      "entities.switch",
      (level) => Number(hasSwitches) * blocks[level],
      (level) => blocks[level] - pits[level],
    );

  // A doc's doors are the locked ones and the gates together. Without a gate, switches open the exit itself.
  const doors = targets["entities.door"];
  const gated = switches.filter(Boolean).length;
  const usualKeys = (/** @type {number} */ level) => Number(hasKeys) * isPast(level, hasSwitches ? 1 : 0);
  let keys = share("entities.key", usualKeys, () => MOST.keys);
  const wantedDoors = Math.min(Math.max(keys.reduce((a, b) => a + b) + gated, doors?.min ?? 0), doors?.max ?? Infinity);
  if (!targets["entities.key"]?.max && wantedDoors !== keys.reduce((a, b) => a + b) + gated) {
    keys = spread(
      Math.max(Number(named.keys), wantedDoors - gated),
      count,
      () => 0,
      () => MOST.keys,
    );
  }
  const mostGates = forbids("counters.gates_open") ? 0 : 1;
  const gates = spread(
    wantedDoors - keys.reduce((a, b) => a + b),
    count,
    () => 0,
    (level) => Math.min(mostGates, switches[level]),
  );
  const items = share(
    "item_count",
    (level) => (asks("item_count") ? 1 + isPast(level, 2) : 0),
    () => MOST.items,
  );
  return blocks.map((_, level) => ({
    blocks: blocks[level],
    switches: switches[level],
    gates: gates[level],
    keys: keys[level],
    pits: pits[level],
    items: items[level],
  }));
}

/**
 * As evenly as the bounds allow.
 * @param {number} total
 * @param {number} count
 * @param {(level: number) => number} fewest
 * @param {(level: number) => number} most
 */
function spread(total, count, fewest, most) {
  const counts = Array.from({ length: count }, (_, level) => fewest(level));
  for (let left = total - counts.reduce((a, b) => a + b); left > 0; left--) {
    const open = counts.flatMap((has, level) => (has < most(level) ? [level] : []));
    if (open.length === 0) break;
    counts[open.reduce((best, level) => (counts[level] <= counts[best] ? level : best))]++;
  }
  return counts;
}

/**
 * The levels are put in order of length afterwards, so no two may be equally long.
 * @param {Order["targets"]} targets
 * @param {Stock[]} stocks
 * @param {number[]} taken The lengths of the levels so far.
 * @returns {Length}
 */
export function planLength({ fewest_moves: fewest, most_moves: longest }, stocks, taken) {
  const level = taken.length;
  const [stock, later] = [stocks[level], stocks.length - 1 - level];
  const most = Math.min(longest?.max ?? Infinity, (level === 0 && fewest?.max) || Infinity);
  // Any level may turn out long enough, and the last one has to if none did.
  const isLongDue = later === 0 && Math.max(0, ...taken) < (longest?.min ?? 0);
  const least = Math.max(fewest?.min ?? 0, (isLongDue && longest?.min) || 0);
  const natural = 6 + 7 * stock.blocks + 6 * stock.keys + 2 * stock.items + 2 * level;
  return { least, most, taken, aim: Math.max(least, Math.min(most - 2 * later, natural)) };
}
