// One endless runner for every benchmark page, so that they differ only in how they draw.

/** @typedef {{ id: number, x: number, y: number }} Gem */

const STEP = 1 / 60;
const RUN_SPEED = 7;
const JUMP_SPEED = 14;
const GRAVITY = 38;

export const player = { x: 2, y: 0, vx: 0, vy: 0, grounded: true, w: 0.8, h: 0.8 };
/** @type {Set<number>} */
export const taken = new Set();
export const clock = { ticks: 0 };

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));

/** @param {number} x */
export function groundAt(x) {
  return [0, 0, 1, 2, 1, 0, 1][Math.floor(Math.max(0, x) / 5) % 7];
}

/** The 24 columns around the player. */
export function columns() {
  return Array.from({ length: 24 }, (_, index) => Math.floor(player.x) - 11 + index);
}

/** @returns {Gem[]} */
export function gems() {
  const places = columns().filter((x) => x > 0 && x % 4 === 0 && !taken.has(x));
  return places.map((x) => ({ id: x, x: x + 0.5, y: groundAt(x) + 1.5 + Math.sin(clock.ticks / 20 + x) / 4 }));
}

function update() {
  clock.ticks += 1;
  player.vx = RUN_SPEED * (Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft")));
  const x = Math.max(0, player.x + player.vx * STEP);
  if (groundAt(x) <= player.y) player.x = x;
  if (player.grounded && held.has("Space")) player.vy = JUMP_SPEED;
  player.vy -= GRAVITY * STEP;
  player.y = Math.max(groundAt(player.x), player.y + player.vy * STEP);
  player.grounded = player.y === groundAt(player.x);
  if (player.grounded) player.vy = 0;
  for (const gem of gems()) if (Math.hypot(gem.x - player.x, gem.y - player.y) < 0.9) taken.add(gem.id);
}

/**
 * Runs the simulation up to a frame's time.
 * @param {number} milliseconds Since the first frame.
 */
export function advance(milliseconds) {
  while (clock.ticks < Math.round(milliseconds / 1000 / STEP)) update();
}

/** @param {() => void} draw */
export function start(draw) {
  const began = performance.now();
  requestAnimationFrame(function frame(now) {
    advance(now - began);
    draw();
    requestAnimationFrame(frame);
  });
}
