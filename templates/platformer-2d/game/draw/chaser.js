// The chasing hazard. It is painted as a flood, and turned on its side to make a wall.

/**
 * @type {Record<string, { crest: string, rim: string, body: string, lump: number }>} `lump` is the size of the rolling
 * pieces; 0 for a liquid.
 */
const CHASER_LOOKS = {
  lava: { crest: "#fff0a0", rim: "#ffa028", body: "#e8481c", lump: 0 },
  water: { crest: "#ffffff", rim: "#6cd4ff", body: "#2468d8", lump: 0 },
  shadow: { crest: "#f078ff", rim: "#6c28a8", body: "#1c0c30", lump: 8 },
  avalanche: { crest: "#7c94c8", rim: "#ffffff", body: "#c0d4f2", lump: 11 },
  boulder: { crest: INK, rim: "#c0a890", body: "#74605c", lump: 15 },
};
/** The front repeats at this length, and is this deep, in art pixels. */
const FRONT_W = 96;
const FRONT_H = 116;
const FRONT_FRAMES = 6;

/** @param {string} name @param {number} frame */
function paintFront(name, frame) {
  const { crest, rim, body, lump } = CHASER_LOOKS[name];
  const brush = new Brush(FRONT_W, FRONT_H);
  const phase = (frame / FRONT_FRAMES) * Math.PI * 2;
  if (lump === 0) {
    for (let x = 0; x < FRONT_W; x += 2) {
      const turn = (x / FRONT_W) * Math.PI * 2;
      const y = Math.round(4 + Math.sin(turn * 3 + phase) * 2 + Math.sin(turn * 2 - phase) * 1.5);
      brush.use(crest).box(x, y, 2, 2);
      brush.use(rim).box(x, y + 2, 2, 4);
      brush.use(blend(rim, body, 0.6)).box(x, y + 6, 2, 6);
      brush.use(body).box(x, y + 12, 2, FRONT_H);
    }
    for (let bubble = 0; bubble < 24; bubble++) {
      const y = 16 + (bubble % 4) * 24 + wrapped(scatter(bubble, 1) * 24 - frame * 4, 24);
      brush.use(blend(rim, body, y / FRONT_H)).oval(3 + scatter(bubble, 2) * (FRONT_W - 6), y, 1 + (bubble % 3));
    }
    return brush.picture;
  }

  brush.use(body).box(0, lump + 2, FRONT_W, FRONT_H);
  const count = Math.round(FRONT_W / (lump * 1.9));
  // Ranks of rolling pieces, which fade into the mass behind.
  for (let rank = 2; rank >= 0; rank--) {
    const [edge, light, dark] = [crest, rim, blend(rim, body, 0.6)].map((color) => blend(color, body, rank * 0.38));
    for (let piece = -1; piece <= count; piece++) {
      const home = wrapped(piece, count);
      const turn = phase + home * 2.4 + rank;
      const size = lump * (0.85 + scatter(home, rank) * 0.35);
      const [x, y] = [((piece + (rank % 2) / 2) * FRONT_W) / count, size + 3 + rank * lump * 1.8 + Math.sin(turn) * 2];
      brush.use(edge).oval(x, y, size + 1);
      brush.use(light).oval(x, y, size);
      brush.use(dark).oval(x + 1, y + size * 0.2, size * 0.8);
      brush.use(body);
      for (const spoke of [0, 2.5]) {
        brush.oval(x + Math.cos(turn + spoke) * size * 0.5, y + Math.sin(turn + spoke) * size * 0.5, size * 0.2);
      }
    }
  }
  return brush.picture;
}

const frontOf = lazily((/** @type {string} */ name) =>
  lazily((/** @type {number} */ frame) => paintFront(name, frame)),
);

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {string} name
 * @param {number} front Its place in tiles.
 * @param {number} clock
 */
function drawChaser(pen, camera, name, front, clock) {
  const { vertical } = camera.level;
  const crest = 4 * PIXEL;
  const top = (vertical ? camera.screenY(front) : SCREEN_H - camera.screenX(front)) - crest;
  if (top > SCREEN_H) return;
  if (!vertical) pen.setTransform(0, 1, -1, 0, SCREEN_H, 0);
  const picture = frontOf(name)(Math.floor(clock / 6) % FRONT_FRAMES);
  const [length, slide] = vertical ? [SCREEN_W, camera.left] : [SCREEN_H, camera.floor];
  for (let x = wrapped(slide, picture.width) - picture.width; x < length; x += picture.width) {
    pen.drawImage(picture, x, top);
  }
  pen.fillStyle = CHASER_LOOKS[name].body;
  pen.fillRect(0, top + picture.height, length, Math.max(0, SCREEN_H - top - picture.height));
  pen.resetTransform();
}
