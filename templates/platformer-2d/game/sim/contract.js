// `window.playproof`: lets bots watch the simulation, and search it by snapshots.

/** How many laps of an endless level its bounds claim: more than anyone plays. */
const ENDLESS_LAPS = 1000;

/**
 * @param {Simulation} sim
 * @param {Record<string, string[]>} controls
 */
function exposeContract(sim, controls) {
  /** @type {((state: State) => { goal?: Point, items: object[], entities: object[] })[]} */
  const views = sim.levels.map(viewOf);
  window.playproof = {
    version: 1,
    ready: true,
    controls,
    observe() {
      const { state } = sim;
      const { x, y, vx, vy, grounded } = state;
      const { goal, items, entities } = views[state.level](state);
      const counters = {
        level: state.level + 1,
        keys: state.keys,
        deaths: state.deaths,
        spike_deaths: state.spikeDeaths,
        pit_deaths: state.pitDeaths,
        enemy_deaths: state.enemyDeaths,
        checkpoint_deaths: state.checkpointDeaths,
        stomps: state.stomps,
        score: scoreOf(state),
      };
      const player = { x, y, vx, vy, grounded, w: PLAYER_WIDTH, h: PLAYER_HEIGHT };
      return { status: state.status, player, goal, items, entities, counters };
    },
    world: () => worldOf(sim.level, sim.state.lap),
    save: () => copyState(sim.state),
    /** @param {State} saved */
    load(saved) {
      sim.state = copyState(saved);
      sim.level = sim.levels[saved.level];
    },
    /** @param {Held} held */
    update: (held) => stepSimulation(sim, held),
  };
}

/**
 * Gives what `observe` reports of a level. Bots ask very often and little changes, so lists are built once and shared.
 * @param {Level} level
 * @param {number} index
 */
function viewOf(level, index) {
  const flag = level.things.find((thing) => thing.kind === "goal");
  const goal = flag && { x: flag.x + 0.5, y: flag.y };
  const items = level.things.filter((thing) => thing.kind === "item");
  const others = level.things.filter((thing) => thing.kind !== "item" && thing.kind !== "goal");
  const period = others.some((thing) => thing.dx + thing.dy > 0) ? SWING_TICKS : 1;
  /** @type {WeakMap<readonly number[], { lap: number, list: object[] }>} */
  const itemLists = new WeakMap();
  /** @type {{ lap: number, list: object[] }[]} */
  const entityLists = [];

  /** @param {State} state */
  function listItems({ taken, lap }) {
    const known = itemLists.get(taken);
    if (known?.lap === lap) return known.list;
    const list = items.map((item) => ({
      id: item.id,
      x: lap * level.lap.x + item.x + 0.5,
      y: lap * level.lap.y + item.y + 0.5,
      taken: taken.includes(item.index),
    }));
    itemLists.set(taken, { lap, list });
    return list;
  }

  /** @param {State} state */
  function listEntities(state) {
    const { lap } = state;
    const phase = state.tick % period;
    if (entityLists[phase]?.lap !== lap) {
      const list = others.map((thing) => ({
        id: thing.id,
        kind: thing.kind,
        x: lap * level.lap.x + thingX(thing, phase) + thing.w / 2,
        y: lap * level.lap.y + thingY(thing, phase) + (thing.kind.endsWith("_platform") ? 1 : 0),
      }));
      entityLists[phase] = { lap, list };
    }
    let { list } = entityLists[phase];
    if (state.cleared.length + state.crumbling.length > 0) list = withoutGone(list, state);
    if (!level.chaser) return list;
    const [x, y] = level.vertical ? [level.width / 2, state.chaser] : [state.chaser, level.start.y];
    return list.concat({ id: `chaser-${index + 1}`, kind: "chaser", x, y });
  }

  const places = new Map(others.map((thing, place) => [thing.index, place]));
  /** @type {(list: object[], state: State) => object[]} */
  function withoutGone(list, state) {
    const fallen = state.crumbling.filter(({ since }) => state.tick - since >= CRUMBLE_TICKS);
    const gone = [...state.cleared, ...fallen.map((platform) => platform.index)].sort((a, b) => b - a);
    const rest = list.slice();
    for (const thing of gone) rest.splice(places.get(thing) ?? 0, 1);
    return rest;
  }

  return (/** @type {State} */ state) => ({ goal, items: listItems(state), entities: listEntities(state) });
}

/**
 * The ground as one box for each run of tiles in a row. An endless level gives the laps around this one.
 * @param {Level} level
 * @param {number} lap
 */
function worldOf(level, lap) {
  /** @type {Box[]} */
  const solids = [];
  const [first, last] = level.endless ? [Math.max(0, lap - 1), lap + 1] : [0, 0];
  for (let y = first * level.lap.y; y < last * level.lap.y + level.height; y++) {
    const end = last * level.lap.x + level.width;
    for (let x = first * level.lap.x; x < end; x++) {
      const from = x;
      while (x < end && isSolid(level, x, y)) x++;
      if (x > from) solids.push({ x: from, y, w: x - from, h: 1 });
    }
  }
  const [w, h] = [level.width + ENDLESS_LAPS * level.lap.x, level.height + ENDLESS_LAPS * level.lap.y];
  return { bounds: { x: 0, y: 0, w, h }, solids };
}
