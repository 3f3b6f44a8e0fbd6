// A game that uses all that a browser may deny it, and ways to find it in a page.

import { json, stored, write } from "./harness.js";

/** What `window.parts` holds once everything has loaded. */
export const PARTS = { module: 6, imported: "late", fetched: 12, worker: "hello 12", pixel: 255, stored: "yes", style: true };

const MAIN = `import { SPEED } from "./lib/speed.js";
const pen = document.querySelector("canvas").getContext("2d"), down = new Set();
const image = Object.assign(new Image(), { src: "red.svg" });
await image.decode();
pen.drawImage(image, 0, 0);
localStorage.setItem("seen", "yes");
const parts = {
  module: SPEED,
  imported: (await import("./lib/" + "late.js")).word,
  fetched: (await (await fetch("level.json")).json()).length,
  worker: await new Promise((resolve) => (new Worker("lib/worker.js").onmessage = ({ data }) => resolve(data))),
  pixel: pen.getImageData(0, 0, 1, 1).data[0],
  stored: localStorage.seen,
  style: getComputedStyle(document.body).marginTop === "0px",
};
let s = { x: 1, won: false }, last = performance.now(), owed = 0;
const counters = { luck: 0, clicked: 0, presses: 0, loads: (localStorage.loads = Number(localStorage.loads ?? 0) + 1) };
onkeydown = (e) => {
  down.add(e.code);
  if (e.code === "KeyL") counters.luck = Math.random() + performance.now();
  if (e.code === "KeyQ") quit();
  while (e.code === "KeyH");
};
onkeyup = (e) => down.delete(e.code);
onblur = () => (s.x = 1);
document.querySelector("canvas").onpointerdown = (e) => (counters.clicked = e.clientX * 1000 + e.clientY);
document.querySelector("button").onclick = () => counters.presses++;
function update(held) {
  s.x = Math.max(0.5, Math.min(parts.fetched, s.x + ((!!held.right - !!held.left) * SPEED) / 60));
  s.won ||= s.x > 10 && !!held.use;
}
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  for (owed += now - last, last = now; owed > 16.6; owed -= 1000 / 60)
    update({ left: down.has("ArrowLeft"), right: down.has("ArrowRight"), use: down.has("KeyE") });
  pen.fillStyle = "navy"; pen.fillRect(0, 0, 640, 300);
  pen.fillStyle = "gold"; pen.fillRect(s.x * 50, 200, 30, 30);
});
window.parts = parts;
window.playproof = {
  version: 1, ready: true, update, save: () => ({ ...s }), load: (saved) => { s = { ...saved }; },
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], use: ["KeyE"] },
  world: () => ({ bounds: { x: 0, y: -1, w: 13, h: 5 }, solids: [{ x: 0, y: -1, w: 13, h: 1 }] }),
  observe: () => ({ status: s.won ? "won" : "playing", player: { x: s.x, y: 0, w: 1, h: 1 }, goal: { x: 10.5, y: 0 }, counters }),
};`;

export function writeBusyGame() {
  const files = {
    "index.html": `<!doctype html><link rel="stylesheet" href="style.css"><canvas width="640" height="300"></canvas>
      <button>Press</button><script type="module" src="/main.js"></script>`,
    "main.js": MAIN,
    "style.css": '@import "lib/reset.css"; canvas { display: block } button { width: 640px; height: 60px; display: block }',
    "level.json": '{ "length": 12 }',
    "red.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4H0z" fill="red"/></svg>',
    "lib/reset.css": "body { margin: 0 }",
    "lib/speed.js": "export const SPEED = 6;",
    "lib/late.js": 'export const word = "late";',
    "lib/greeting.js": 'const greeting = "hello";',
    "lib/worker.js": `importScripts("greeting.js");
      fetch("../level.json").then((reply) => reply.json()).then(({ length }) => postMessage(greeting + " " + length));`,
  };
  for (const [name, content] of Object.entries(files)) write(`busy/${name}`, content);
}

/** The report of a run on it, which has no fixing rounds. */
export const busy = stored("busy", () => {
  writeBusyGame();
  write("busy.md", "# Busy\n\n- Run speed: 6 tiles/s\n");
  return json("run busy.md --from busy --rounds 0", 0);
});

/** The innermost frame of the page, once the game in it has started. */
export async function gameIn(page) {
  for (let tries = 0; tries < 1200; tries++) {
    for (const frame of page.frames()) if (await frame.evaluate(() => Boolean(window.playproof)).catch(() => false)) return frame;
    await page.waitForTimeout(100);
  }
  throw new Error("the game never started");
}
