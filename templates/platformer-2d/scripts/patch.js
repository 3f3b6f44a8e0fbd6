import { Grid } from "./grid.js";
import { Moves } from "./moves.js";
import { Wishes } from "./wishes.js";

/** A copy of a game's data being repaired, with a note for each change. */
export class Patch {
  /**
   * @param {Order} order
   * @param {GameData} data
   */
  constructor(order, data) {
    this.order = order;
    this.wishes = new Wishes(order.targets);
    /** @type {GameData} */
    this.data = JSON.parse(JSON.stringify(data));
    /** @type {string[]} */
    this.notes = [];
  }

  get moves() {
    return new Moves(this.data.tuning);
  }

  /** @param {number} index */
  level(index) {
    return parseLevel(this.data.levels[index], index + 1);
  }

  /** @type {(faults: Fault | Fault[], change: string) => void} */
  note(faults, change) {
    const ids = [faults].flat().map((fault) => fault.id);
    this.notes.push(`${ids.join(", ")}: ${change}`);
  }

  /**
   * Edits a level's rows. The edit says what it did, or nothing if it did nothing.
   * @param {Fault} fault
   * @param {number} index
   * @param {(grid: Grid) => string | undefined} change
   */
  edit(fault, index, change) {
    const level = this.data.levels[index];
    const grid = Grid.of(level.rows);
    const done = change(grid);
    if (!done) return false;
    level.rows = grid.rows();
    this.note(fault, `${done} in level ${index + 1}`);
    return true;
  }
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun.replaceAll("_", " ")}${count === 1 ? "" : "s"}`;

/** @type {(place: Point) => string} */
export const spelled = ({ x, y }) => `(${Math.floor(x)}, ${Math.floor(y)})`;
