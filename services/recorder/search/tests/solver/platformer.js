// A platformer drawn in text. It runs 6 tiles a second, and jumps 2.5 tiles high and about 5 far.
//   # solid   @ start   G goal   o gem   k key   D door   ^ spike   e walker   C checkpoint
//   = ferry (OPTIONS.ferry)   ! throws   % hangs   ~ a solid that does not stop the player
//   * glue, which holds for good a player who jumps into it
const { levels, scale = 1, ferry, endless, gap = 0, drift = 0 } = window.OPTIONS;
const SPEED = 0.1;
const KINDS = { k: "key", D: "door", "^": "spike", e: "walker", C: "checkpoint", "=": "ferry" };

const maps = levels.map((rows, level) => {
  const things = rows.flatMap((row, line) =>
    [...row].map((tile, x) => ({ tile, x: x + 0.5, y: rows.length - 1 - line, id: `${level}:${x},${line}` })),
  );
  const all = (tiles) => things.filter((thing) => tiles.includes(thing.tile));
  const solids = all("#~D");
  return { rows, width: rows[0].length, start: all("@")[0], goal: all("G")[0], gems: all("o"), solids, entities: all("kD^eC=") };
});

function tileAt(state, x, y) {
  const { rows, width } = maps[state.level];
  const column = endless && x > 0 ? Math.floor(x) % width : Math.floor(x);
  // `gap` widens a pit by a part of a tile.
  if (rows.at(-1 - Math.floor(y))?.[column - 1] === " " && y >= 0 && x % 1 < gap) return " ";
  const isSide = column === 0 || column === width - 1;
  const line = rows.length - 1 - Math.floor(y);
  return (y >= 0 && rows[isSide ? Math.max(0, line) : line]?.[column]) || " ";
}

/** Starts `span` tiles to the right, comes over, rests, goes back and rests again. */
function shuttle(tick, span, rest) {
  const leg = span / 0.04;
  const time = tick % (2 * (leg + rest));
  return span - 0.04 * (Math.min(time, leg) - Math.max(0, Math.min(time - leg - rest, leg)));
}

function placeOf(entity, tick) {
  if (entity.tile === "=") return entity.x + shuttle(Math.max(0, tick - ferry.late), ferry.span, ferry.rest);
  return entity.x + (entity.tile === "e" ? shuttle(tick, 2, 0) : 0);
}

function blocked(state, x, y) {
  const solid = (px, py) => {
    const tile = tileAt(state, px, py);
    return tile === "#" || (tile === "D" && !state.opened);
  };
  return solid(x - 0.3, y) || solid(x + 0.3, y) || solid(x - 0.3, y + 0.9) || solid(x + 0.3, y + 0.9);
}

function move(state, held, isReal) {
  state.vx = SPEED * (window.OPTIONS.runsByItself ? 1 : held.right - held.left) * (isReal ? 1 : 1 + drift);
  if (state.grounded) state.jumps = window.OPTIONS.jumps ?? 1;
  else if (state.jumps === (window.OPTIONS.jumps ?? 1)) state.jumps--;
  if (held.jump && !state.wasJumping && state.jumps > 0) Object.assign(state, { vy: 0.21, jumps: state.jumps - 1 });
  state.wasJumping = held.jump;
  state.vy = Math.max(state.vy - 0.0085, -0.3);
  if (!blocked(state, state.x + state.vx, state.y)) state.x += state.vx;
  const hits = blocked(state, state.x, state.y + state.vy);
  state.grounded = hits && state.vy < 0;
  if (state.grounded) state.y = Math.floor(state.y);
  if (hits) state.vy = 0;
  state.y += state.vy;
}

function meet(state, entity) {
  const x = placeOf(entity, state.tick);
  const above = state.y - entity.y;
  if (entity.tile === "=") {
    if (Math.abs(x - state.x) > 1.3 || state.vy > 0 || above > 1 || above < 0.65) return;
    Object.assign(state, { x: state.x + x - placeOf(entity, state.tick - 1), y: entity.y + 1, vy: 0, grounded: true });
  }
  if (Math.abs(x - state.x) > 0.6 || Math.abs(above) > 0.8 || state.gone.includes(entity.id)) return;
  if (entity.tile === "k") Object.assign(state, { opened: true, gone: [...state.gone, entity.id] });
  else if (entity.tile === "C") state.home = { x: entity.x + (window.OPTIONS.respawnOffset ?? 0), y: entity.y };
  else if (entity.tile === "e" && state.vy < 0 && above > 0.4) Object.assign(state, { stomps: state.stomps + 1, gone: [...state.gone, entity.id] });
  else if ("e^".includes(entity.tile)) die(state);
}

function die(state) {
  Object.assign(state, state.home, { vy: 0, deaths: state.deaths + 1 });
}

function enter(state, level) {
  const { x, y } = maps[level].start;
  return Object.assign(state, { level, x, y, vx: 0, vy: 0, grounded: true, opened: false, home: { x, y } });
}

const scaled = (box) => Object.fromEntries(Object.entries(box).map(([name, value]) => [name, value * scale]));

run({
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], jump: ["Space", "KeyZ"] },
  start: () => enter({ tick: 0, taken: [], gone: [], deaths: 0, stomps: 0, dust: 0, won: false }, 0),
  step(state, held, isReal) {
    if (state.won) return;
    const map = maps[state.level];
    state.tick++;
    if (window.OPTIONS.sparkles) state.dust = Math.random();
    if (tileAt(state, state.x, state.y) === "*") state.glued = { x: state.x, y: map.start.y, vy: 0, grounded: true };
    move(state, held, isReal);
    Object.assign(state, state.glued);
    for (const entity of map.entities) if (Math.abs(entity.x - state.x) < 30) meet(state, entity);
    const touches = (thing) => Math.abs(thing.x - state.x) < 0.7 && Math.abs(thing.y - state.y) < 0.8;
    for (const gem of map.gems) if (touches(gem) && !state.taken.includes(gem.id)) state.taken.push(gem.id);
    const tile = tileAt(state, state.x, state.y);
    if (tile === "!") throw new Error("stepped on a bug");
    while (tile === "%") state.tick++;
    if (state.y < -1 && state.x > 0) die(state);
    if (!map.goal || !touches(map.goal)) return;
    if (state.level + 1 < maps.length) enter(state, state.level + 1);
    else state.won = !(isReal && window.OPTIONS.neverReallyWins);
  },
  observe(state) {
    const map = maps[state.level];
    const isThere = (entity) =>
      !window.OPTIONS.hidesEntities && !state.gone.includes(entity.id) && !(entity.tile === "D" && state.opened);
    return {
      status: state.won ? "won" : "playing",
      player: { ...scaled({ x: state.x, y: state.y, vx: state.vx, vy: state.vy, w: 0.6, h: 0.9 }), grounded: state.grounded },
      goal: map.goal && scaled({ x: map.goal.x, y: map.goal.y }),
      items: map.gems.map(({ id, x, y }) => ({ id, x: x * scale, y: (y + 0.5) * scale, taken: state.taken.includes(id) })),
      entities: map.entities
        .filter(isThere)
        .map((entity) => ({ id: entity.id, kind: KINDS[entity.tile], x: placeOf(entity, state.tick) * scale, y: entity.y * scale })),
      counters: { deaths: state.deaths, stomps: state.stomps, ticks: state.tick },
    };
  },
  world(state) {
    const map = maps[state.level];
    const solids = map.solids.filter((solid) => solid.tile !== "D" || !state.opened);
    return {
      bounds: scaled({ x: 0, y: 0, w: endless ? state.x + 20 : map.width, h: map.rows.length }),
      solids: gap ? [] : solids.map(({ x, y }) => scaled({ x: x - 0.5, y, w: 1, h: 1 })),
    };
  },
});
