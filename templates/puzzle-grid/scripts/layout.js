// Draws one candidate level: a hall for the blocks, and a chain of side rooms that each lie behind a barrier.
// The blocks start on their targets and are pulled away, so the pushes that bring them back exist.

const [WIDTH, HEIGHT] = [19, 10];
const STEPS = [-1, 1, -WIDTH, WIDTH];
const AROUND = [...STEPS, -WIDTH - 1, -WIDTH + 1, WIDTH - 1, WIDTH + 1];
const PULL_WALKS = 6;

/**
 * @param {Stock} stock
 * @param {number} effort From 0 to 1: how big the rooms are, and how far the blocks are from home.
 * @param {Random} random
 * @returns {string[] | null} Null when the parts did not fit.
 */
export function drawLevel(stock, effort, random) {
  const marks = Array(WIDTH * HEIGHT).fill("#");
  const hall = carveHall(marks, stock, effort, random);
  const bare = (/** @type {number[]} */ room) => random.shuffled(room.filter((cell) => marks[cell] === "."));
  const barriers = [
    ...Array(stock.pits).fill("~"),
    ...random.shuffled([...Array(stock.gates).fill("G"), ...Array(stock.keys).fill("D")]),
  ];
  const rooms = [hall];
  for (const [index, barrier] of barriers.entries()) {
    const latest = rooms[index];
    // Only the first door may lead off an earlier room, since any key fits it and no barrier may be skipped.
    const host = index === barriers.indexOf("D") ? random.pick(rooms) : latest;
    const room = carveAnnex(marks, host, barrier, effort, random);
    if (!room) return null;
    if (barrier === "D") marks[farthest(marks, bare(latest), room[0])] = "k";
    rooms.push(room);
  }
  const last = rooms[rooms.length - 1];
  marks[farthest(marks, bare(last), last === hall ? random.pick(hall) : hall[0])] = "E";
  // Each item among the blocks doubles the states to search, so most go in the side rooms.
  const aside = rooms.slice(1).flatMap(bare);
  const spots =
    stock.blocks < 3
      ? [...bare(hall).slice(0, 1), ...random.shuffled(aside), ...bare(hall)]
      : [...aside, ...bare(hall)];
  for (const cell of [...new Set(spots)].slice(0, stock.items)) marks[cell] = "+";

  const pit = marks.indexOf("~");
  const isRoomy = (/** @type {number} */ cell) =>
    STEPS.some((step) => marks[cell + step] === "." && marks[cell + 2 * step] === ".");
  const homes = bare(hall)
    .filter(isRoomy)
    .slice(0, stock.blocks - stock.pits);
  if (homes.length < stock.blocks - stock.pits) return null;
  for (const cell of homes.slice(0, stock.switches)) marks[cell] = "o";
  const start = scramble(marks, hall, pit < 0 ? homes : [pit, ...homes], effort, random);
  if (!start) return null;
  for (const cell of start.blocks) marks[cell] = "B";
  marks[start.at] = "P";
  return cropped(marks);
}

/** A rectangle with bites out of it. More blocks get a smaller one, which is tighter and quicker to search. */
function carveHall(
  /** @type {string[]} */ marks,
  /** @type {Stock} */ stock,
  /** @type {number} */ effort,
  /** @type {Random} */ random,
) {
  const area = Math.round([40, 30, 27, 23, 20][stock.blocks] * (0.6 + 0.4 * effort));
  const h = random.whole(4, area > 24 ? 6 : 5);
  const w = Math.min(9, Math.ceil((area * 1.25) / h));
  const [left, top] = [random.whole(4, WIDTH - 4 - w), random.whole(1, HEIGHT - 1 - h)];
  let cells = rectangle(left, top, w, h);
  for (const cell of cells) marks[cell] = ".";
  for (const bite of random.shuffled(cells)) {
    if (cells.length <= area) break;
    marks[bite] = "#";
    const rest = cells.filter((cell) => cell !== bite);
    const isNook = (/** @type {number} */ cell) => STEPS.filter((step) => marks[cell + step] === ".").length < 2;
    if (!rest.some(isNook) && flood(rest[0], (cell) => marks[cell] === ".").length === rest.length) cells = rest;
    else marks[bite] = ".";
  }
  return cells;
}

/**
 * A room that touches no other, behind a doorway off `host`.
 * @param {string[]} marks
 * @param {number[]} host
 * @param {string} barrier
 * @param {number} effort
 * @param {Random} random
 */
function carveAnnex(marks, host, barrier, effort, random) {
  const isRock = (/** @type {number} */ cell) => marks[cell] === "#";
  for (let attempt = 0; attempt < 60; attempt++) {
    const [from, step] = [random.pick(host), random.pick([...STEPS, -1, 1])];
    const [doorway, inside] = [from + step, from + 2 * step];
    const isSealed = isRock(doorway) && STEPS.filter((side) => !isRock(doorway + side)).length === 1;
    if (!isSealed || marks[from] !== "." || (barrier === "~" && marks[from - step] !== ".")) continue;
    const [w, h] = [0, 0].map(() => random.whole(2, effort > 0.3 ? 3 : 2));
    const left = (inside % WIDTH) - (step === 1 ? 0 : step === -1 ? w - 1 : random.whole(0, w - 1));
    const top = Math.floor(inside / WIDTH) - (step === WIDTH ? 0 : step === -WIDTH ? h - 1 : random.whole(0, h - 1));
    if (
      left < 1 ||
      top < 1 ||
      left + w >= WIDTH ||
      top + h >= HEIGHT ||
      Math.abs((inside % WIDTH) - (from % WIDTH)) > 2
    )
      continue;
    const room = rectangle(left, top, w, h);
    if (!room.every((cell) => isRock(cell) && AROUND.every((side) => isRock(cell + side)))) continue;
    for (const cell of room) marks[cell] = ".";
    marks[doorway] = barrier;
    return room;
  }
  return null;
}

/**
 * Plays backwards a few times, and keeps the start that needs the most changes of block and direction.
 * @param {string[]} marks
 * @param {number[]} hall
 * @param {number[]} homes
 * @param {number} effort
 * @param {Random} random
 */
function scramble(marks, hall, homes, effort, random) {
  const [inHall, isFloor] = [new Set(hall), (/** @type {number} */ cell) => marks[cell] === "." || marks[cell] === "o"];
  let best = null;
  for (let walk = 0; walk < PULL_WALKS; walk++) {
    const blocks = [...homes];
    const isFree = (/** @type {number} */ cell) => inHall.has(cell) && !blocks.includes(cell);
    let [at, turns, last] = [random.pick(hall.filter(isFree)), 0, ""];
    for (let pulls = Math.round(homes.length * (2 + 5 * effort)); pulls > 0; pulls--) {
      const reach = flood(at, isFree);
      const options = blocks.flatMap((cell, block) =>
        STEPS.filter((step) => isFloor(cell + step) && reach.includes(cell + step) && isFree(cell + 2 * step)).map(
          (step) => ({ block, step }),
        ),
      );
      const outward = options.filter(
        ({ block, step }) => gap(blocks[block] + step, homes[block]) > gap(blocks[block], homes[block]),
      );
      if (options.length === 0) break;
      const { block, step } = random.pick(outward.length > 0 ? outward : options);
      at = (blocks[block] += step) + step;
      if (last !== (last = `${block} ${step}`)) turns++;
    }
    const starts = flood(at, isFree).filter((cell) => marks[cell] === ".");
    const score = turns * blocks.reduce((sum, cell, block) => sum + gap(cell, homes[block]), 0);
    if (starts.length > 0 && blocks.every((cell) => marks[cell] === ".") && score > (best?.score ?? -1)) {
      best = { blocks, at: effort > 0.9 ? starts[starts.length - 1] : random.pick(starts), score };
    }
  }
  return best;
}

/** @param {number} left @param {number} top @param {number} w @param {number} h */
function rectangle(left, top, w, h) {
  return Array.from({ length: w * h }, (_, index) => (top + Math.floor(index / w)) * WIDTH + left + (index % w));
}

/** Nearest first. @param {number} start @param {(cell: number) => boolean} isOpen */
function flood(start, isOpen) {
  const found = new Set([start]);
  for (const cell of found)
    for (const step of STEPS) if (!found.has(cell + step) && isOpen(cell + step)) found.add(cell + step);
  return [...found];
}

/** @param {string[]} marks @param {number[]} cells @param {number} from */
function farthest(marks, cells, from) {
  return flood(from, (cell) => marks[cell] !== "#").findLast((cell) => cells.includes(cell)) ?? cells[0];
}

/** @param {number} a @param {number} b */
function gap(a, b) {
  return Math.abs((a % WIDTH) - (b % WIDTH)) + Math.abs(Math.floor(a / WIDTH) - Math.floor(b / WIDTH));
}

/** Only the walls that touch a room. @param {string[]} marks */
function cropped(marks) {
  const touchesRoom = (/** @type {number} */ cell) =>
    [0, ...AROUND].some((side) => (marks[cell + side] ?? "#") !== "#");
  const text = marks.map((mark, cell) => (touchesRoom(cell) ? mark : " ")).join("");
  const rows = Array.from({ length: HEIGHT }, (_, y) => text.slice(y * WIDTH, (y + 1) * WIDTH).trimEnd()).filter(
    Boolean,
  );
  const margin = Math.min(...rows.map((row) => row.search(/\S/)));
  return rows.map((row) => row.slice(margin));
}
