// A tile platformer on a plain canvas. Searchable, in tiles; the key lies behind the start, so the way backtracks.
const MAP = [
  "#                                       D                    #",
  "#                                       D                    #",
  "#                                       D                    #",
  "#                                       D                    #",
  "#                                       D                    #",
  "#                                       D                    #",
  "#                  o                    D                    #",
  "# k                                     D            o       #",
  "####              ###             o     D                    #",
  "####    S   o    #####       ^          D                  G #",
  "########################  ###################       ##########",
  "########################  ###################       ##########",
  "########################  ###################       ##########",
  "########################  ###################       ##########",
  "########################  ###################       ##########",
  "########################  ###################       ##########",
];
const HEIGHT = MAP.length, WIDTH = MAP[0].length;
const HALF = 0.35, TALL = 0.9, RUN = 0.11, JUMP = 0.24, GRAVITY = 0.01, COYOTE = 6;
const FERRY = { from: 45, to: 49, y: 6, w: 3, trip: 80, rest: 40 };
const KEYS = { left: ["ArrowLeft", "KeyA"], right: ["ArrowRight", "KeyD"], jump: ["Space"] };

const tile = (x, y) => MAP[HEIGHT - 1 - Math.floor(y)]?.[Math.floor(x)] ?? " ";
const marked = (mark) => MAP.flatMap((row, r) => [...row].flatMap((c, x) => (c === mark ? [{ x: x + 0.5, y: HEIGHT - 1 - r }] : [])));
const [start] = marked("S"), [exit] = marked("G"), [key] = marked("k");
const crystals = marked("o");
let game = { x: start.x, y: start.y, vx: 0, vy: 0, air: 0, held: false, frame: 0, key: false, got: 0, deaths: 0, done: false };

const isRock = (x, y) => tile(x, y) === "#" || (tile(x, y) === "D" && !game.key);
const hits = (x, y) => isRock(x - HALF, y) || isRock(x + HALF, y) || isRock(x - HALF, y + TALL) || isRock(x + HALF, y + TALL);
const near = (thing) => Math.abs(thing.x - game.x) < 0.7 && Math.abs(thing.y - game.y) < 0.9;

function ferryX(frame) {
  const t = frame % (2 * FERRY.trip + FERRY.rest);
  const out = Math.max(0, Math.min(t, 2 * FERRY.trip - t)) / FERRY.trip;
  return FERRY.to + (FERRY.from - FERRY.to) * out;
}

function die() {
  Object.assign(game, { x: start.x, y: start.y, vx: 0, vy: 0, deaths: game.deaths + 1 });
}

function step(input) {
  if (game.done) return;
  const g = game, before = ferryX(g.frame), ferry = ferryX(++g.frame);
  const overFerry = g.x + HALF > ferry && g.x - HALF < ferry + FERRY.w;
  g.vx += ((input.right ? RUN : 0) - (input.left ? RUN : 0) - g.vx) / 2;
  if (Math.abs(g.vx) < 0.005) g.vx = 0;
  const dx = g.vx + (overFerry && g.y === FERRY.y ? ferry - before : 0);
  if (hits(g.x + dx, g.y)) g.vx = 0;
  else g.x += dx;

  if (input.jump && !g.held && g.air <= COYOTE) Object.assign(g, { vy: JUMP, air: COYOTE });
  g.held = input.jump;
  g.vy = Math.max(g.vy - GRAVITY, -0.4);
  g.air++;
  if (overFerry && g.y >= FERRY.y && g.y + g.vy < FERRY.y) Object.assign(g, { y: FERRY.y, vy: 0, air: 0 });
  else if (!hits(g.x, g.y + g.vy)) g.y += g.vy;
  else if (g.vy < 0) Object.assign(g, { y: Math.floor(g.y), vy: 0, air: 0 });
  else g.vy = 0;

  crystals.forEach((crystal, i) => {
    if (near(crystal)) g.got |= 1 << i;
  });
  if (near(key)) g.key = true;
  if (g.y < -1 || (tile(g.x, g.y) === "^" && g.y % 1 < 0.5)) die();
  g.done = near(exit);
}

const screen = document.querySelector("canvas").getContext("2d");
function paint() {
  const left = Math.max(0, Math.min(game.x - 12, WIDTH - 28));
  const box = (colour, x, y, w, h) => {
    screen.fillStyle = colour;
    screen.fillRect(Math.round((x - left) * 23), Math.round(360 - (y + h) * 23), w * 23, h * 23);
  };
  box("#1b1530", left, 0, 29, HEIGHT);
  for (let x = Math.floor(left); x < left + 29; x++) {
    for (let y = 0; y < HEIGHT; y++) {
      if (isRock(x, y)) box(tile(x, y) === "D" ? "#b7791f" : "#4c3f78", x, y, 1, 1);
      if (tile(x, y) === "^") box("#e53e3e", x, y, 1, 0.4);
    }
  }
  crystals.forEach((crystal, i) => game.got & (1 << i) || box("#4fd1c5", crystal.x - 0.2, crystal.y + 0.2, 0.4, 0.6));
  if (!game.key) box("#f6e05e", key.x - 0.3, key.y + 0.3, 0.6, 0.3);
  box("#a0aec0", ferryX(game.frame), FERRY.y - 0.3, FERRY.w, 0.3);
  box("#68d391", exit.x - 0.5, exit.y, 1, 2);
  box("#fbb6ce", game.x - HALF, game.y, 2 * HALF, TALL);
}

const pressed = {};
document.addEventListener("keydown", (event) => (pressed[event.code] = true));
document.addEventListener("keyup", (event) => (pressed[event.code] = false));
const isDown = (name) => KEYS[name].some((code) => pressed[code]);

let simulated = performance.now();
function loop(now) {
  requestAnimationFrame(loop);
  while (now - simulated > 16.6) {
    simulated += 1000 / 60;
    step({ left: isDown("left"), right: isDown("right"), jump: isDown("jump") });
  }
  paint();
}
requestAnimationFrame(loop);

const rocks = marked("#").map(({ x, y }) => ({ x: x - 0.5, y, w: 1, h: 1 }));
window.playproof = {
  version: 1,
  ready: true,
  controls: KEYS,
  observe: () => ({
    status: game.done ? "won" : "playing",
    player: { x: game.x, y: game.y, vx: game.vx * 60, vy: game.vy * 60, grounded: game.air === 0, w: 2 * HALF, h: TALL },
    goal: exit,
    items: crystals.map(({ x, y }, i) => ({ id: `crystal${i}`, x, y, taken: (game.got & (1 << i)) !== 0 })),
    entities: [{ id: "ferry", kind: "platform", x: ferryX(game.frame) + FERRY.w / 2, y: FERRY.y }],
    counters: { deaths: game.deaths, keys: Number(game.key), frames: game.frame },
  }),
  world: () => ({ bounds: { x: 0, y: 0, w: WIDTH, h: HEIGHT }, solids: rocks }),
  save: () => ({ ...game }),
  load: (saved) => (game = { ...saved }),
  update: step,
};
