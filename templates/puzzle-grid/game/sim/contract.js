// `window.playproof`: lets bots watch the simulation, and search its turns exactly.

/** @param {Simulation} sim @param {Record<string, string[]>} controls */
function exposeContract(sim, controls) {
  const observers = sim.levels.map(observerOf);
  window.playproof = {
    version: 1,
    ready: true,
    controls,
    turns: {
      moves: DIRECTIONS,
      // Counters that only keep score. Everything else that `observe` gives tells one state from another.
      tallies: ["moves", "pushes", "undos", "restarts"],
      isWaiting: () => sim.state.busy === 0 && sim.state.cheer === 0,
    },
    observe: () => observers[sim.state.level](sim.state),
    world() {
      const level = sim.levels[sim.state.level];
      const walls = level.tiles.flatMap((tile, cell) => (tile === "wall" ? [placeOf(level, cell)] : []));
      const solids = walls.map(({ x, y }) => ({ x: x - 0.5, y, w: 1, h: 1 }));
      return { bounds: { x: 0, y: 0, w: level.width, h: level.height }, solids };
    },
    save: () => ({ ...sim.state }),
    load: (/** @type {State} */ saved) => void (sim.state = { ...saved }),
    update: (/** @type {Held} */ held) => stepSimulation(sim, held),
  };
}

/** @param {Level} level @param {number} index */
function observerOf(level, index) {
  const places = level.tiles.map((_, cell) => placeOf(level, cell));
  /** @type {(kind: string, cell: number) => { id: string, kind: string, x: number, y: number }} */
  const fixed = (kind, cell) => ({ id: `${kind}-${index + 1}-${cell}`, kind, ...places[cell] });
  const switches = level.switches.map((cell) => fixed("switch", cell));
  const gates = level.gates.map((cell) => fixed("door", cell));
  const things = level.things.map((thing) => ({ ...thing, seen: fixed(thing.kind, thing.cell) }));
  const blockIds = level.start.blocks.map((_, block) => `block-${index + 1}-${block + 1}`);

  return (/** @type {State} */ state) => {
    const { board } = state;
    const pressed = level.switches.filter((cell) => board.blocks.includes(cell)).length;
    const areOpen = pressed === switches.length;
    const entities = areOpen ? switches.slice() : switches.concat(gates);
    board.blocks.forEach((cell, block) => {
      if (cell !== SUNK) entities.push({ id: blockIds[block], kind: "block", x: places[cell].x, y: places[cell].y });
    });
    const items = [];
    const used = { item: 0, key: 0, door: 0, pit: 0 };
    for (const { kind, bit, seen } of things) {
      const isUsed = (board.used & bit) !== 0;
      if (isUsed) used[kind]++;
      if (kind === "item") items.push({ id: seen.id, x: seen.x, y: seen.y, taken: isUsed });
      else if (!isUsed) entities.push(seen);
    }
    const counters = {
      level: index + 1,
      keys: board.keys,
      switches_pressed: pressed,
      gates_open: areOpen ? gates.length : 0,
      doors_unlocked: used.door,
      pits_filled: used.pit,
      moves: state.moves,
      pushes: state.pushes,
      undos: state.undos,
      restarts: state.restarts,
    };
    // An undo or a restart may cross a wall, so only a step is reported on its way.
    const { x, y } =
      state.past?.board === state.from && board !== level.start
        ? placeOf(level, state.from.at, board.at, state.busy)
        : places[board.at];
    const player = { x, y, grounded: true, w: 0.8, h: 0.9 };
    return { status: state.status, player, goal: places[level.exit], items, entities, counters };
  };
}
