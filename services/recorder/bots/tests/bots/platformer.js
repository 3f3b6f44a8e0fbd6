// A platformer with known physics. The test sets OPTIONS; lengths are in tiles and times in ticks.
const o = {
  rows: [], unit: 1, speed: 7.5, accelerate: 1, height: 3, rise: 24, maxFall: 20, coyote: 0, buffer: 0, airJumps: 0,
  variable: false, repeats: false, wallJump: false, dash: 0, searchable: true, endless: false, title: null, deadKey: null,
  controls: { left: ["ArrowLeft", "KeyA"], right: ["ArrowRight", "KeyD"], jump: ["Space"] },
  names: { left: "left", right: "right", jump: "jump", dash: "dash" },
  ...window.OPTIONS,
};
const gravity = (2 * o.height) / o.rise ** 2;
const width = o.rows[0].length;
const tile = (x, y) => {
  const column = o.endless && x >= 0 ? Math.floor(x) % width : Math.floor(x);
  return column < 0 || column >= width ? "#" : (o.rows[o.rows.length - 1 - Math.floor(y)]?.[column] ?? " ");
};
const find = (letter) =>
  o.rows.flatMap((row, r) => [...row].flatMap((c, x) => (c === letter ? [{ x: x + 0.5, y: o.rows.length - 1 - r }] : [])))[0];
const [start, goal, key, ferry] = [..."SGkm"].map(find);
const ferryX = (tick) => ferry.x + Math.abs(((tick + 240) % 480) - 240) / 20;
let s = { ...start, vx: 0, vy: 0, grounded: true, air: 0, spare: 0, wish: 0, jump: false, dash: false, dashing: 0, keys: 0, found: false, open: false, deaths: 0, tick: 0, won: false };
let started = !o.title;

const touches = (x, y, letter) => [-0.3, 0.2999].some((dx) => [0, 0.8].some((dy) => tile(x + dx, y + dy) === letter));
const blocked = (x, y) => touches(x, y, "#") || (!s.open && touches(x, y, "D"));

function update(pressed) {
  if (s.won || !started) return;
  const held = Object.fromEntries(Object.entries(o.names).map(([role, name]) => [role, !!pressed[name]]));
  const way = held.right - held.left;
  const step = o.speed / 60 / o.accelerate;
  s.vx += Math.max(-step, Math.min(step, (way * o.speed) / 60 - s.vx));
  if (held.dash && !s.dash) s.dashing = 10;
  const isPress = held.jump && (o.repeats || !s.jump);
  s.wish = isPress ? o.buffer + 1 : Math.max(0, s.wish - 1);
  if (s.grounded) Object.assign(s, { air: 0, spare: o.airJumps });
  const isGroundJump = s.wish > 0 && s.air <= o.coyote;
  const isWallJump = !isGroundJump && isPress && o.wallJump && way !== 0 && blocked(s.x + way * 0.15, s.y);
  if (isGroundJump || isWallJump || (isPress && s.spare-- > 0)) Object.assign(s, { vy: gravity * o.rise, air: 999, wish: 0 });
  if (isWallJump) s.vx = -way * 0.2;
  if (o.variable && s.jump && !held.jump && s.vy > 0) s.vy *= 0.4;
  Object.assign(s, { jump: held.jump, dash: held.dash });

  const rides = (y) => ferry && Math.abs(s.x - ferryX(s.tick)) < 1.5 && s.y >= ferry.y + 1 && y <= ferry.y + 1;
  const carried = s.grounded && rides(s.y) ? ferryX(s.tick + 1) - ferryX(s.tick) : 0;
  s.tick++;
  const dx = s.dashing-- > 0 ? o.dash / 10 : s.vx + carried;
  if (s.keys > 0 && touches(s.x + dx, s.y, "D")) Object.assign(s, { keys: 0, open: true });
  if (blocked(s.x + dx, s.y)) s.vx = 0;
  else s.x += dx;
  const y = s.y + Math.max(s.vy - gravity / 2, -o.maxFall / 60);
  const hits = blocked(s.x, y) || rides(y);
  s.grounded = hits && y < s.y;
  s.y = s.grounded ? Math.floor(s.y) : hits ? s.y : y;
  s.vy = hits ? 0 : s.vy - gravity;
  if (!s.grounded) s.air++;
  if (s.grounded && touches(s.x, s.y, "s")) Object.assign(s, { vy: 1.6 * gravity * o.rise, grounded: false, air: 999 });
  if (!s.found && touches(s.x, s.y, "k")) Object.assign(s, { keys: 1, found: true });
  if (touches(s.x, s.y, "!")) throw new Error("the trap was sprung");
  if (s.y < -6 || touches(s.x, s.y + 0.5, "^")) Object.assign(s, start, { vx: 0, vy: 0, deaths: s.deaths + 1 });
  s.won = touches(s.x, s.y, "G");
}

const down = new Set();
addEventListener("keydown", (event) => {
  if (event.code !== o.deadKey) down.add(event.code);
  started ||= o.title === event.code || o.title === "any";
});
addEventListener("keyup", (event) => down.delete(event.code));
let last = performance.now();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  const held = Object.fromEntries(Object.entries(o.controls).map(([name, codes]) => [name, codes.some((code) => down.has(code))]));
  for (; now - last > 1000 / 60 - 0.5; last += 1000 / 60) update(held);
});

const scaled = (point) => point && { x: point.x * o.unit, y: point.y * o.unit };
window.playproof = {
  version: 1,
  ready: true,
  controls: o.controls,
  observe: () => ({
    status: s.won ? "won" : "playing",
    player: { ...scaled(s), vx: s.vx * 60 * o.unit, vy: s.vy * 60 * o.unit, grounded: s.grounded, w: 0.6 * o.unit, h: 0.8 * o.unit },
    goal: scaled(goal),
    entities: [
      ...(ferry ? [{ id: "ferry", kind: "platform", ...scaled({ x: ferryX(s.tick), y: ferry.y + 1 }) }] : []),
      ...(key && !s.found ? [{ id: "key", kind: "key", ...scaled(key) }] : []),
    ],
    counters: { deaths: s.deaths, keys: s.keys },
  }),
  ...(o.searchable && { save: () => ({ ...s }), load: (saved) => void (s = { ...saved }), update }),
};
