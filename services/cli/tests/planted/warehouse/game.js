// A top-down maze in PixiJS. Searchable, in pixels, with a guard to dodge and a game over.
const CELL = 40, SIZE = 24, SPEED = 2.5;
const PLAN = [
  "WWWWWWWWWWWWWWWW",
  "W@  W    p W   W",
  "W   W  W   W X W",
  "W      W   WW=WW",
  "WWW WWWW       W",
  "W      W       W",
  "W p W  WWWW WWWW",
  "W   W  pW c    W",
  "WWWWWWWWWWWWWWWW",
];
const cells = PLAN.flatMap((row, r) => Array.from(row, (mark, c) => ({ mark, x: c * CELL, y: (PLAN.length - 1 - r) * CELL })));
const centres = (mark) => cells.filter((cell) => cell.mark === mark).map((cell) => ({ x: cell.x + CELL / 2, y: cell.y + CELL / 2 }));
const parcels = centres("p"), [card] = centres("c"), [exit] = centres("X"), [home] = centres("@");

class Shift {
  at = { ...home };
  guard = { x: 340, y: 180, heading: 1 };
  parcels = parcels.map(() => false);
  hasCard = false;
  outcome = "playing";

  isBlocked(x, y) {
    const marks = [-1, 1].flatMap((i) => [-1, 1].map((j) => PLAN[PLAN.length - 1 - Math.floor((y + (j * SIZE) / 2) / CELL)]?.[Math.floor((x + (i * SIZE) / 2) / CELL)]));
    return marks.includes("W") || (marks.includes("=") && !this.hasCard);
  }

  touches({ x, y }) {
    return Math.abs(x - this.at.x) < SIZE && Math.abs(y - this.at.y) < SIZE;
  }

  tick({ north, south, east, west }) {
    if (this.outcome !== "playing") return;
    const dx = SPEED * ((east ? 1 : 0) - (west ? 1 : 0)), dy = SPEED * ((north ? 1 : 0) - (south ? 1 : 0));
    if (!this.isBlocked(this.at.x + dx, this.at.y)) this.at.x += dx;
    if (!this.isBlocked(this.at.x, this.at.y + dy)) this.at.y += dy;
    this.guard.x += this.guard.heading * 2;
    if (this.guard.x <= 340 || this.guard.x >= 580) this.guard.heading *= -1;
    this.parcels = this.parcels.map((taken, i) => taken || this.touches(parcels[i]));
    this.hasCard ||= this.touches(card);
    if (this.touches(this.guard)) this.outcome = "lost";
    if (this.touches(exit)) this.outcome = "won";
  }
}

const BINDINGS = { north: ["KeyW"], south: ["KeyS"], west: ["KeyA"], east: ["KeyD"] };
const held = {};
for (const type of ["keydown", "keyup"]) {
  window.addEventListener(type, ({ code }) => {
    for (const [name, [bound]] of Object.entries(BINDINGS)) if (code === bound) held[name] = type === "keydown";
  });
}

const shift = new Shift();
const app = new PIXI.Application();
await app.init({ width: 640, height: 360, background: "#22303c" });
document.body.append(app.canvas);
const square = (size, colour) => app.stage.addChild(new PIXI.Graphics().rect(-size / 2, -size / 2, size, size).fill(colour));
const place = (sprite, { x, y }) => Object.assign(sprite, { x, y: 360 - y });
centres("W").forEach((wall) => place(square(CELL, "#51677a"), wall));
place(square(30, "#5fd38d"), exit);
const gates = centres("=").map((gate) => place(square(CELL, "#d35f5f"), gate));
const boxes = parcels.map((parcel) => place(square(16, "#d9a441"), parcel));
const pass = place(square(12, "#6cb6ff"), card), worker = square(SIZE, "#ffffff"), guard = square(SIZE, "#b05fd3");

let owed = 0;
app.ticker.add((ticker) => {
  for (owed += ticker.deltaMS; owed >= 16.66; owed -= 1000 / 60) shift.tick(held);
  place(worker, shift.at);
  place(guard, shift.guard);
  boxes.forEach((box, i) => (box.visible = !shift.parcels[i]));
  [pass, ...gates].forEach((sprite) => (sprite.visible = !shift.hasCard));
});

const copy = (from) => ({ ...from, at: { ...from.at }, guard: { ...from.guard }, parcels: [...from.parcels] });
window.playproof = {
  version: 1,
  ready: true,
  controls: BINDINGS,
  observe: () => ({
    status: shift.outcome,
    player: { x: shift.at.x, y: shift.at.y - SIZE / 2, w: SIZE, h: SIZE },
    goal: exit,
    items: parcels.map((parcel, i) => ({ id: `parcel-${i}`, ...parcel, taken: shift.parcels[i] })),
    entities: [{ id: "guard", kind: "enemy", x: shift.guard.x, y: shift.guard.y }],
    counters: { cards: Number(shift.hasCard) },
  }),
  world: () => ({
    bounds: { x: 0, y: 0, w: 640, h: 360 },
    solids: cells.filter((cell) => cell.mark === "W").map(({ x, y }) => ({ x, y, w: CELL, h: CELL })),
  }),
  save: () => copy(shift),
  load: (saved) => Object.assign(shift, copy(saved)),
  update: (input) => shift.tick(input),
};
