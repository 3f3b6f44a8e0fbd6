// What a tuning lets the player do, found by running the simulation.

import { clamp } from "./numbers.js";

/**
 * The path of a held jump at full speed, from the take-off until it is well below it.
 * @param {Tuning} tuning
 * @param {boolean} jumpsAgain Whether to jump again at the top.
 * @returns {Point[]} One point for each tick.
 */
export function jumpArc(tuning, jumpsAgain = false) {
  const height = 5;
  // An endless level with nothing in it is open sky.
  const levels = [{ name: "Sky", endless: true, rows: [...Array(100).fill(""), "P"] }];
  const sim = createSimulation({ tuning, levels });
  const { state } = sim;
  Object.assign(state, { x: 1, y: height, vx: tuning.runSpeed, grounded: true });
  const arc = [];
  while (state.y > height - 4 && arc.length < 600) {
    const isTop = jumpsAgain && state.canAirJump && state.jumpHeld && state.vy <= 0;
    movePlayer(sim, { right: true, jump: !isTop });
    arc.push({ x: state.x - 1, y: state.y - height });
  }
  return arc;
}

/** @type {(arc: Point[], rise: number) => number} How far the arc goes before it drops below this height. */
export const arcReach = (arc, rise) => arc.findLast((point) => point.y > rise)?.x ?? 0;

/** Distances, in whole tiles, that a newcomer manages with a tuning. Level pieces are measured in these. */
export class Moves {
  /** @param {Tuning} tuning */
  constructor(tuning) {
    this.tuning = tuning;
    this.arc = jumpArc(tuning);
    /** The highest that the player's abilities allow. */
    this.bestArc = jumpArc(tuning, tuning.doubleJump);
    this.height = Math.max(...this.arc.map((point) => point.y));
    this.bestHeight = Math.max(...this.bestArc.map((point) => point.y));
    this.distance = arcReach(this.arc, 0);
    /** A step up. */
    this.step = clamp(Math.floor(this.height - 0.55), 1, 4);
    /** A step up with every ability. */
    this.bestStep = Math.max(this.step, Math.floor(this.bestHeight * 0.82));
    /** A step up from a spring. */
    this.springStep = Math.floor(tuning.springHeight - 1.5);
    /** Ground to land on and gather oneself. */
    this.landing = clamp(Math.ceil(this.distance * 0.6), 3, 12);
    /** A platform that can be crossed before it crumbles. */
    this.crumbling = clamp(Math.floor(tuning.runSpeed * 0.45), 1, this.landing);
    /** Open sky that a jump needs. */
    this.headroom = Math.ceil(this.height + PLAYER_HEIGHT);
    /** Flat ground for a run-up and a whole jump. */
    this.runway = Math.ceil(Math.max(this.distance + 7, tuning.runSpeed + 5));
  }

  /**
   * @param {number} difficulty From 0 to 1.
   * @param {number} rise Of the far side.
   */
  gap(difficulty, rise = 0) {
    return Math.max(1, Math.round(arcReach(this.arc, rise) * (0.36 + 0.3 * difficulty)));
  }

  /** @param {number} rise The widest gap that is fair with every ability. */
  bestGap(rise = 0) {
    return Math.max(this.gap(1, rise), Math.round((arcReach(this.bestArc, rise) + this.tuning.dashDistance) * 0.7));
  }
}
