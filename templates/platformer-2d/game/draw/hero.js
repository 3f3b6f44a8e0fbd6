// The player's figure: poses, squash and stretch, and the dash trail.

const POSE_RISING = 5;
const POSE_FALLING = 6;
const TRAIL_TICKS = 12;

class Hero {
  /** Above 0 is tall and thin; below, flat and wide. */
  stretch = 0;
  /** Tiles run, which drive the legs. */
  stride = 0;
  /** @type {{ x: number, y: number, facing: number, born: number }[]} */
  trail = [];

  /** @param {string} name */
  constructor(name) {
    const { colors, frames } = HERO_SKINS[name];
    const poses = HERO_LEGS.map((legs) => [...frames[0], ...legs]);
    this.color = colors.a ?? PAPER;
    const generated = generatedSprite("hero");
    this.pose = generated ? () => generated : animationOf({ colors, frames: poses });
    const tint = "#9cf0ff";
    this.shadow = animationOf({
      colors: { t: tint },
      frames: [poses[POSE_RISING].map((row) => row.replace(/[^.]/g, "t"))],
    });
  }

  /** @param {State} state @param {number} clock */
  step(state, clock) {
    this.stretch *= 0.84;
    this.stride = Math.abs(state.vx) > 0.5 ? this.stride + Math.abs(state.vx) * TICK : 0;
    if (state.dashing > 0 && clock % 2 === 0) {
      this.trail.push({ x: state.x, y: state.y, facing: state.facing, born: clock });
    }
    if (this.trail.length > 0 && clock - this.trail[0].born >= TRAIL_TICKS) this.trail.shift();
  }

  /** @param {Pen} pen @param {Camera} camera @param {State} state @param {number} clock */
  draw(pen, camera, state, clock) {
    for (const { x, y, facing, born } of this.trail) {
      pen.globalAlpha = 0.6 * (1 - (clock - born) / TRAIL_TICKS);
      drawStanding(pen, this.shadow(0), camera.screenX(x), camera.screenY(y), facing);
      pen.globalAlpha = 1;
    }
    if (state.status === "lost") return;
    const hop = state.status === "won" ? Math.abs(Math.sin(clock / 9)) * 14 : 0;
    const isRunning = this.stride > 0 && state.status === "playing";
    const grounded = isRunning ? 1 + ((this.stride * 2) % 4) : 0;
    const pose = hop > 3 ? POSE_RISING : state.grounded ? grounded : state.vy > 0 ? POSE_RISING : POSE_FALLING;
    const breath = pose === 0 && clock % 60 > 35 ? -0.05 : 0;
    const stretch = state.dashing > 0 ? -0.2 : this.stretch + breath;
    const bounce = state.grounded && isRunning && Math.floor(pose) % 2 ? PIXEL : 0;
    const [x, y] = [camera.screenX(state.x), camera.screenY(state.y) - hop - bounce];
    drawCentered(pen, haloOf(PAPER), x, y - 14);
    drawStanding(
      pen,
      this.pose(pose),
      x,
      y,
      (state.sliding ? -state.sliding : state.facing) * (1 - stretch),
      1 + stretch,
    );
  }
}
