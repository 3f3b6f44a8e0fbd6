// Follows the player, looking ahead, and turns tiles into screen pixels.

/** Art pixels in one tile. */
const TILE_ART = 12;
const TILE_PX = TILE_ART * PIXEL;

const VIEW_W = SCREEN_W / TILE_PX;
const VIEW_H = SCREEN_H / TILE_PX;
/** Tiles shown under the player's footing. */
const FOOTING = 4.5;

class Camera {
  /** The view's lower left corner, in tiles. */
  x = 0;
  y = 0;
  /** Where the world's origin is on the screen, shake included. */
  left = 0;
  floor = 0;
  shake = 0;
  /** Ticks for which to stay put, so that a death is seen before the way back. */
  linger = 0;

  /** @param {Level} level @param {State} state */
  constructor(level, state) {
    this.level = level;
    this.lead = level.vertical ? 0 : 2;
    this.footing = state.y;
    this.move(state, 1, 1);
    this.startY = this.y;
    this.follow(state, 0);
  }

  /** @param {State} state @param {number} clock */
  follow(state, clock) {
    const { level } = this;
    // A chaser stays in view when the camera looks less far ahead.
    const reach = level.vertical ? 0 : level.chaser ? 2 : 3.5;
    // A faster player needs more warning.
    if (Math.abs(state.vx) > 1) this.lead += (reach * within(state.vx / 8, -2, 2) - this.lead) * 0.035;
    // An ordinary jump leaves the view level; a fall or a long rise takes it along.
    this.footing = state.grounded ? state.y : within(this.footing, state.y - 6, state.y);
    this.shake *= 0.85;
    const isAside = state.x < this.x || state.x > this.x + VIEW_W;
    const isAtEdge = state.y < this.y + 3 || state.y > this.y + VIEW_H - 4;
    if (this.linger > 0) this.linger--;
    else this.move(state, isAside ? 0.4 : 0.14, isAtEdge ? 0.2 : 0.07);
    this.left = Math.round(-this.x * TILE_PX + (scatter(clock, 1) - 0.5) * this.shake);
    this.floor = Math.round(SCREEN_H + this.y * TILE_PX + (scatter(clock, 2) - 0.5) * this.shake);
  }

  /** @param {State} state @param {number} easeX @param {number} easeY Shares of the way to go. */
  move(state, easeX, easeY) {
    const { level } = this;
    const spare = level.lap.x > 0 ? Infinity : level.width - VIEW_W;
    const x = spare < 0 ? spare / 2 : within(state.x + this.lead - VIEW_W / 2, 0, spare);
    const lowest = level.lap.y > 0 ? Math.max(0, state.furthest - FALL_LIMIT) : 0;
    this.x += (x - this.x) * easeX;
    this.y += (Math.max(lowest, this.footing - FOOTING) - this.y) * easeY;
  }

  /** @param {number} x */
  screenX(x) {
    return this.left + Math.round(x * TILE_PX);
  }

  /** @param {number} y */
  screenY(y) {
    return this.floor - Math.round(y * TILE_PX);
  }
}
