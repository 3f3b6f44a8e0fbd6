// A maze seen from above, in pixels. The exit opens when every coin is taken.   # wall   @ start   G exit   o coin
const TILE = 32;
const rows = window.OPTIONS.levels[0];
const find = (wanted) =>
  rows.flatMap((row, line) =>
    [...row].flatMap((tile, column) => (tile === wanted ? [{ x: (column + 0.5) * TILE, y: (rows.length - line - 0.5) * TILE }] : [])),
  );
const [coins, [exit]] = [find("o"), find("G")];
const isWall = (x, y) => rows[rows.length - 1 - Math.floor(y / TILE)][Math.floor(x / TILE)] === "#";
const fits = (x, y) => [-11, 11].every((dx) => [-11, 11].every((dy) => !isWall(x + dx, y + dy)));

run({
  controls: { north: ["KeyI"], south: ["KeyK"], west: ["KeyJ"], east: ["KeyL"] },
  start: () => ({ ...find("@")[0], taken: coins.map(() => false), won: false }),
  step(state, held) {
    const [dx, dy] = [3 * (held.east - held.west), 3 * (held.north - held.south)];
    if (fits(state.x + dx, state.y)) state.x += dx;
    if (fits(state.x, state.y + dy)) state.y += dy;
    const touches = (thing) => Math.hypot(thing.x - state.x, thing.y - state.y) < 16;
    state.taken = coins.map((coin, i) => state.taken[i] || touches(coin));
    state.won ||= state.taken.every(Boolean) && touches(exit);
  },
  observe: (state) => ({
    status: state.won ? "won" : "playing",
    player: { x: state.x, y: state.y - 11, w: 22, h: 22 },
    goal: exit,
    items: coins.map((coin, id) => ({ id, ...coin, taken: state.taken[id] })),
  }),
  world: () => ({ bounds: { x: 0, y: 0, w: rows[0].length * TILE, h: rows.length * TILE }, solids: [] }),
});
