export const AIR = " ";
export const GROUND = "#";

/** A level's rows, open to editing, with y up. */
export class Grid {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** @type {string[][]} Bottom row first. */
    this.cells = Array.from({ length: height }, () => Array(width).fill(AIR));
  }

  /** @param {string[]} rows Top row first. */
  static of(rows) {
    const grid = new Grid(Math.max(...rows.map((row) => row.length)), rows.length);
    grid.cells = rows.toReversed().map((row) => row.padEnd(grid.width).split(""));
    return grid;
  }

  rows() {
    return this.cells.map((row) => row.join("")).reverse();
  }

  /** @type {(x: number, y: number) => boolean} */
  contains(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** @type {(x: number, y: number) => string} */
  at(x, y) {
    return this.cells[y]?.[x] ?? AIR;
  }

  /** @type {(x: number, y: number, marks: string) => void} Writes rightwards, as far as the level goes. */
  write(x, y, marks) {
    for (let i = 0; i < marks.length; i++) {
      if (this.contains(x + i, y)) this.cells[y][x + i] = marks[i];
    }
  }

  /** @type {(x: number, y: number, w: number, h: number, mark: string) => void} */
  fill(x, y, w, h, mark) {
    for (let row = y; row < y + h; row++) this.write(x, row, mark.repeat(w));
  }

  /** @type {(x: number, y: number, w: number, h: number, marks: string) => boolean} Whether the box has any of them. */
  has(x, y, w, h, marks) {
    for (let row = y; row < y + h; row++) {
      for (let column = x; column < x + w; column++) {
        if (marks.includes(this.at(column, row))) return true;
      }
    }
    return false;
  }

  /** @type {(x: number, y: number, w: number, h: number) => boolean} */
  isEmpty(x, y, w, h) {
    if (!this.contains(x, y) || !this.contains(x + w - 1, y + h - 1)) return false;
    return this.cells.slice(y, y + h).every((row) => row.slice(x, x + w).every((mark) => mark === AIR));
  }
}
