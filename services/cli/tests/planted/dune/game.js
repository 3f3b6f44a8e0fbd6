// A one-button runner that never ends. Searchable, with its own seeded generator in the saved state.
const FINISH = Infinity, CACTUS_HEIGHT = 1.1, CACTUS_WIDTH = 0.5, PACE = 8, LEAP = 11;
const seed = Number(new URLSearchParams(location.search).get("seed") ?? 1);
let [x, y, vy, cactus, dice, over] = [0, 0, 0, 14, (seed % 1000) + 1, false];

function tick({ jump }) {
  if (over || x >= FINISH) return;
  x += PACE / 60;
  if (jump && y === 0) vy = LEAP;
  vy -= 30 / 60;
  y = Math.max(0, y + vy / 60);
  if (y === 0) vy = 0;
  over = Math.abs(x - cactus) < CACTUS_WIDTH && y < CACTUS_HEIGHT;
  if (x > cactus + 4) {
    dice = (dice * 48271) % 2147483647;
    cactus += 15 + (dice % 7);
  }
}

const sand = document.querySelector("canvas").getContext("2d");
function render() {
  const fill = (style, ...rect) => Object.assign(sand, { fillStyle: style }).fillRect(...rect);
  fill("#ffe8b0", 0, 0, 640, 360);
  fill("#d9a55b", 0, 280, 640, 80);
  fill("#3f7d3a", 112 + (cactus - x) * 40, 280 - CACTUS_HEIGHT * 40, 16, CACTUS_HEIGHT * 40);
  fill(over ? "#c0392b" : "#5b3a29", 108, 244 - y * 40, 24, 36);
  sand.fillText(`${Math.floor(x)} m`, 590, 20);
}

let isHeld = false, clock = performance.now();
onkeydown = onkeyup = (event) => {
  if (event.code === "ArrowUp") isHeld = event.type === "keydown";
};
(function animate(now) {
  for (; clock + 16.6 < now; clock += 1000 / 60) tick({ jump: isHeld });
  render();
  requestAnimationFrame(animate);
})(clock);

window.playproof = {
  version: 1,
  ready: true,
  controls: { jump: ["ArrowUp"] },
  observe: () => ({
    status: over ? "lost" : x >= FINISH ? "won" : "playing",
    player: { x, y, vx: PACE, vy, grounded: y === 0, w: 0.6, h: 0.9 },
    goal: FINISH < Infinity ? { x: FINISH, y: 0 } : undefined,
    entities: [{ id: "cactus", kind: "hazard", x: cactus, y: 0 }],
    counters: { metres: Math.floor(x) },
  }),
  save: () => [x, y, vy, cactus, dice, over],
  load: (saved) => ([x, y, vy, cactus, dice, over] = saved),
  update: tick,
};
