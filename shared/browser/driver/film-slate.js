// The label and the game clock in the corner of each frame.

import { newSurface } from "./film-rects.js";

/** @import { Pixels } from "./film-pixels.js" */

const HEIGHT = 20;
const BASELINE = 14;
const MARGIN = 6;
const PADDING = 8;
const WIDEST_LABEL = 260;
const LABEL_FONT = "bold 12px sans-serif";
const CLOCK_FONT = "bold 12px monospace";

export class Slate {
  #label;
  /** Drawn anew when the clock gains a digit. @type {ReturnType<typeof drawPlate> | undefined} */
  #plate;

  /** @param {string} label */
  constructor(label) {
    this.#label = label;
  }

  /**
   * @param {Pixels} pixels
   * @param {number} tenths Game time, in tenths of a second.
   */
  draw(pixels, tenths) {
    const clock = `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
    if (this.#plate?.digits !== clock.length) this.#plate = drawPlate(this.#label, clock);
    const { surface, bare, clockX } = this.#plate;
    surface.putImageData(bare, 0, 0);
    surface.fillText(clock, clockX, BASELINE);
    pixels.overlay(surface.getImageData(0, 0, bare.width, HEIGHT), MARGIN);
  }
}

/**
 * @param {string} label
 * @param {string} clock
 */
function drawPlate(label, clock) {
  const ruler = newSurface({ width: 1, height: 1 });
  const widthOf = (/** @type {string} */ text) => Math.ceil(ruler.measureText(text).width);
  ruler.font = LABEL_FONT;
  const characters = Array.from(label).slice(0, WIDEST_LABEL);
  let shown = label;
  while (widthOf(shown) > WIDEST_LABEL && characters.pop()) shown = `${characters.join("")}…`;
  const clockX = widthOf(shown) + 2 * PADDING;
  ruler.font = CLOCK_FONT;

  const plate = newSurface({ width: clockX + widthOf(clock) + PADDING, height: HEIGHT });
  plate.fillStyle = "#10131ad8";
  plate.roundRect(0, 0, plate.canvas.width, HEIGHT, 5);
  plate.fill();
  plate.font = LABEL_FONT;
  plate.fillStyle = "#5ee0a8";
  plate.fillText(shown, PADDING, BASELINE);
  plate.font = CLOCK_FONT;
  plate.fillStyle = "#f2f4f8";
  return { surface: plate, bare: plate.getImageData(0, 0, plate.canvas.width, HEIGHT), digits: clock.length, clockX };
}
