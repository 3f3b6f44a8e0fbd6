// Pixel art on off-screen canvases. Art is painted once in art pixels, then copied to the screen unscaled.

/** Screen pixels in one art pixel. */
const PIXEL = 2;
const INK = "#1a1226";
const PAPER = "#fff8ec";
const GOLD = "#ffd447";

/** @typedef {OffscreenCanvas} Picture */
/** @typedef {CanvasRenderingContext2D} Pen */

/** Paints whole art pixels, so that no edge is blurred. */
class Brush {
  /** @param {number} w @param {number} h */
  constructor(w, h) {
    this.picture = new OffscreenCanvas(w * PIXEL, h * PIXEL);
    this.context = /** @type {OffscreenCanvasRenderingContext2D} */ (this.picture.getContext("2d"));
    this.current = "";
  }

  /** @param {string} color */
  use(color) {
    if (color !== this.current) this.context.fillStyle = this.current = color;
    return this;
  }

  /** @param {number} x @param {number} y @param {number} w @param {number} h */
  box(x, y, w, h) {
    this.context.fillRect(Math.round(x) * PIXEL, Math.round(y) * PIXEL, Math.round(w) * PIXEL, Math.round(h) * PIXEL);
    return this;
  }

  /** @param {number} x @param {number} y @param {number} rx @param {number} [ry] */
  oval(x, y, rx, ry = rx) {
    const rows = Math.round(ry);
    const halfWidth = (/** @type {number} */ row) => Math.round(rx * Math.sqrt(1 - ((row - 0.5) / rows) ** 2));
    const [middleX, middleY] = [Math.round(x), Math.round(y)];
    for (let row = 1, done = 0; row <= rows; row++) {
      const half = halfWidth(row);
      if (row < rows && halfWidth(row + 1) === half) continue;
      this.box(middleX - half, middleY - row, half * 2, row - done).box(
        middleX - half,
        middleY + done,
        half * 2,
        row - done,
      );
      done = row;
    }
    return this;
  }

  /**
   * A triangle on the base line `y`; a negative height hangs from it.
   * @param {number} x
   * @param {number} y
   * @param {number} half
   * @param {number} height
   */
  peak(x, y, half, height) {
    const steps = Math.round(half);
    for (let step = 0; step < steps; step++) {
      const rise = Math.round((height * (step + 1)) / steps);
      this.box(Math.round(x) - steps + step, Math.round(y) - rise, (steps - step) * 2 - 1, rise);
    }
    return this;
  }

  /**
   * Letters name colours; any other character is clear.
   * @param {string[]} rows
   * @param {Record<string, string>} colors
   * @param {number} x
   * @param {number} y
   */
  stamp(rows, colors, x, y) {
    rows.forEach((row, down) => {
      for (const run of row.matchAll(/([^.])\1*/g)) {
        this.use(colors[run[1]]).box(x + run.index, y + down, run[0].length, 1);
      }
    });
    return this;
  }
}

/** @typedef {{ colors: Record<string, string>, frames: string[][] }} Skin */

/** @param {Record<string, string>} colors @param {string[]} frames Rows parted by spaces. @returns {Skin} */
function skinOf(colors, ...frames) {
  return { colors, frames: frames.map((frame) => frame.trim().split(/\s+/)) };
}

/**
 * A sprite inside a one-pixel outline, which keeps it readable on any background.
 * @param {string[]} rows
 * @param {Record<string, string>} colors
 * @param {string} [outline]
 */
function outlined(rows, colors, outline = INK) {
  const brush = new Brush(Math.max(...rows.map((row) => row.length)) + 2, rows.length + 2).use(outline);
  rows.forEach((row, y) => {
    for (const run of row.matchAll(/[^.]+/g)) {
      brush.box(run.index, y + 1, run[0].length + 2, 1).box(run.index + 1, y, run[0].length, 3);
    }
  });
  return brush.stamp(rows, { k: INK, w: PAPER, ...colors }, 1, 1).picture;
}

/** @param {string} from @param {string} to @param {number} share */
function blend(from, to, share) {
  const a = parseInt(from.slice(1), 16);
  const b = parseInt(to.slice(1), 16);
  const channel = (/** @type {number} */ shift) =>
    Math.round(((a >> shift) & 255) * (1 - share) + ((b >> shift) & 255) * share) << shift;
  return `#${(channel(16) | channel(8) | channel(0)).toString(16).padStart(6, "0")}`;
}

/**
 * Stands a picture on a screen point. A negative `wide` mirrors it.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} x
 * @param {number} y
 */
function drawStanding(pen, picture, x, y, wide = 1, tall = 1) {
  const w = Math.round((picture.width * Math.abs(wide)) / 2) * 2;
  const h = Math.round(picture.height * tall);
  if (wide < 0) pen.setTransform(-1, 0, 0, 1, Math.round(x) * 2, 0);
  pen.drawImage(picture, Math.round(x) - w / 2, Math.round(y) - h, w, h);
  if (wide < 0) pen.resetTransform();
}

/** @param {Pen} pen @param {Picture} picture @param {number} x @param {number} y */
function drawCentered(pen, picture, x, y) {
  pen.drawImage(picture, Math.round(x - picture.width / 2), Math.round(y - picture.height / 2));
}

/** A soft light, by colour. */
const haloOf = lazily((/** @type {string} */ color) => {
  const brush = new Brush(28, 28).use(`${color}18`);
  for (const radius of [14, 11, 8, 6]) brush.oval(14, 14, radius);
  return brush.picture;
});
