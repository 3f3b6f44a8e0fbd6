// The things in a level: platforms, pickups, hazards, enemies and the goal.

/**
 * @type {Record<string, (brush: Brush, frame: number) => void>} Each paints one of four frames on 24 by 34 art pixels.
 */
const GOAL_PAINTERS = {
  flag(brush, frame) {
    const lift = (/** @type {number} */ x) =>
      Math.round(Math.sin(x * 0.6 - (frame * Math.PI) / 2) * Math.min(1.3, x / 3));
    brush.use(INK).box(5, 3, 4, 30).oval(7, 3, 3).box(2, 30, 10, 4);
    for (let x = 0; x < 13; x++) brush.box(8 + x, 6 + lift(x), 2, 11);
    for (let x = 0; x < 12; x++) {
      for (let y = 0; y < 3; y++) {
        brush.use((Math.floor(x / 3) + y) % 2 ? PAPER : "#2fc86e").box(9 + x, 7 + y * 3 + lift(x), 1, 3);
      }
    }
    brush.use(PAPER).box(6, 5, 1, 26).use("#a8b0cc").box(7, 5, 1, 26).box(3, 31, 8, 2).use(GOLD).oval(7, 3, 2);
  },
  door(brush, frame) {
    for (const [color, half] of /** @type {const} */ ([
      [INK, 11],
      ["#b8b0cc", 10],
      [INK, 7],
      ["#ffb347", 6],
      ["#ffe9a0", 4 + (frame % 2)],
    ])) {
      brush.use(color).oval(12, 17, half).box(12 - half, 17, half * 2, 17);
    }
    brush.use("#7c7498");
    for (const y of [16, 21, 26]) brush.box(2, y, 3, 1).box(19, y, 3, 1);
    brush.use("#a0602c").box(6, 15, 3, 17);
    brush.use(INK).box(9, 14, 1, 18).box(0, 31, 24, 3).box(9, 4, 6, 6);
    brush.use("#b8b0cc").box(1, 32, 22, 1);
    brush.use(GOLD).box(10, 5, 4, 4);
  },
  portal(brush, frame) {
    ["#1a1226", "#b8fff4", "#38d0e8", "#6858e8", "#38288c"].forEach((color, ring) =>
      brush.use(color).oval(12, 18, 11 - ring * 1.3, 15 - ring * 1.5),
    );
    for (let dot = 0; dot < 21; dot++) {
      const out = Math.floor(dot / 3) + 1;
      const turn = ((dot + frame / 4) * Math.PI * 2) / 3 - out * 0.45;
      brush.use(out < 4 ? PAPER : "#8ef0ff").box(11 + Math.cos(turn) * out, 17 + Math.sin(turn) * out * 1.5, 2, 2);
    }
  },
};

const SPRUNG_TICKS = 10;

/** Spikes on an enemy's back say that it cannot be stomped. */
const ARMOUR = skinOf({ b: "#a8b0cc", r: "#ff4050" }, "r..r..r w..w..w wbwwbww");

/** @param {Palette} palette @param {ThingKind} kind @param {number} tiles */
function paintPlatform(palette, kind, tiles) {
  const w = tiles * TILE_ART;
  const brush = new Brush(w, 12);
  if (kind === "crumbling_platform") {
    const stone = blend(palette.soilLight, "#e8c8a0", 0.6);
    for (let x = 0; x < w; x += 6) {
      const h = x % 12 ? 5 : 7;
      brush.use(INK).box(x, 0, 6, h + 1).box(x + 1, h + 1, 4, 1);
      brush.use(stone).box(x + 1, 1, x + 6 < w ? 5 : 4, 3).box(x + 1, 1, 4, h);
      brush.use(blend(stone, PAPER, 0.6)).box(x + 1, 1, 4, 1);
      brush.use(blend(stone, INK, 0.55)).box(x + 2, 3, 1, 2).box(x + 3, 4, 1, h - 3);
    }
  } else if (kind === "moving_platform") {
    brush.use(INK).box(1, 0, w - 2, 8).box(0, 1, w, 6);
    brush.use("#8c9cc0").box(1, 1, w - 2, 5);
    brush.use("#e4ecff").box(1, 1, w - 2, 1);
    brush.use("#566088").box(2, 6, w - 4, 1);
    for (let x = 0; x < w; x += 12) {
      brush.use(INK).box(x + 3, 7, 6, 3);
      brush.use(GOLD).box(x + 4, 3, 4, 2);
      brush.use("#6ce8ff").box(x + 4, 8, 4, 1);
      brush.use("#6ce8ff70").box(x + 5, 10, 2, 2);
    }
  } else {
    brush.use(INK).box(1, 0, w - 2, 6).box(0, 1, w, 4).box(2, 5, 4, 3).box(w - 6, 5, 4, 3);
    brush.use(palette.plank).box(1, 1, w - 2, 3);
    brush.use(palette.plankLight).box(1, 1, w - 2, 1);
    brush.use(palette.plankDark).box(1, 4, w - 2, 1).box(3, 5, 2, 2).box(w - 5, 5, 2, 2);
    for (let x = 8; x < w - 3; x += 8) brush.box(x, 1, 1, 3);
  }
  return brush.picture;
}

class Props {
  /** The things around the view, each with its lap. @type {{ thing: Thing, lap: number }[]} */
  near = [];
  /** The level square at the view's corner when `near` was listed. */
  corner = { x: NaN, y: NaN };
  /** The clock when the player last left a spring. */
  sprungAt = -Infinity;

  /** @param {Level} level @param {Palette} palette @param {Style} style */
  constructor(level, palette, style) {
    this.level = level;
    this.item = ITEM_SKINS[style.item];
    this.patroller = ENEMY_SKINS[style.enemy];
    this.flyer = FLYER_SKINS[style.flyer];
    this.platform = lazily((/** @type {ThingKind} */ kind) =>
      lazily((/** @type {number} */ tiles) => paintPlatform(palette, kind, tiles)),
    );
    this.goal = lazily((/** @type {number} */ frame) => {
      const brush = new Brush(24, 34);
      GOAL_PAINTERS[style.goal](brush, frame);
      return brush.picture;
    });
  }

  /** @param {Camera} camera */
  gather(camera) {
    const [fromX, fromY] = [Math.floor(camera.x / SQUARE) * SQUARE, Math.floor(camera.y / SQUARE) * SQUARE];
    if (fromX === this.corner.x && fromY === this.corner.y) return;
    this.corner = { x: fromX, y: fromY };
    const { level } = this;
    const length = level.lap.x + level.lap.y;
    const [from, span] = level.vertical ? [fromY, VIEW_H] : [fromX, VIEW_W];
    const lapAt = (/** @type {number} */ place) => (level.endless ? Math.max(0, Math.floor(place / length)) : 0);
    this.near = [];
    for (let lap = lapAt(from - SQUARE); lap <= lapAt(from + span + SQUARE); lap++) {
      /** @type {Set<Thing>} */
      const things = new Set();
      for (let x = fromX; x < fromX + VIEW_W + 2 * SQUARE; x += SQUARE) {
        for (let y = fromY - SQUARE; y < fromY + VIEW_H + 2 * SQUARE; y += SQUARE) {
          for (const thing of thingsNear(level, x - lap * level.lap.x, y - lap * level.lap.y)) things.add(thing);
        }
      }
      for (const thing of [...things].toSorted((a, b) => a.index - b.index)) this.near.push({ thing, lap });
    }
  }

  /** @param {Pen} pen @param {Camera} camera @param {State} state @param {number} clock */
  draw(pen, camera, state, clock) {
    this.gather(camera);
    const { level } = this;
    // What was taken is remembered for the furthest lap that the player has stood in.
    const remembered = level.endless ? Math.floor(state.furthest / (level.lap.x + level.lap.y)) : 0;
    for (const { thing, lap } of this.near) {
      const x = camera.screenX(lap * level.lap.x + thingX(thing, state.tick) + thing.w / 2);
      const y = camera.screenY(lap * level.lap.y + thingY(thing, state.tick));
      const isAside = Math.abs(x - SCREEN_W / 2) > SCREEN_W / 2 + (thing.w / 2 + 1) * TILE_PX;
      if (isAside || y < -TILE_PX || y > SCREEN_H + (thing.h + 2) * TILE_PX) continue;
      if (thing.kind.endsWith("_platform")) {
        this.drawPlatform(pen, thing, x, y, lap === state.lap ? crumbleAge(state, thing) : -1);
      } else if (lap === remembered ? !isGone(state, thing) : lap > remembered || thing.kind !== "item") {
        this.drawThing(pen, thing, x, y, state, clock);
      }
    }
  }

  /**
   * @param {Pen} pen
   * @param {Thing} thing
   * @param {number} x
   * @param {number} y
   * @param {number} age Ticks since it began to crumble, or -1.
   */
  drawPlatform(pen, thing, x, y, age) {
    const picture = this.platform(thing.kind)(thing.w);
    const fallen = age - CRUMBLE_TICKS;
    if (fallen < 0) return drawStanding(pen, picture, x + (age < 0 ? 0 : (age & 2) * 2 - 2), y - PIXEL);
    pen.globalAlpha = Math.max(0.16, 1 - fallen / 20);
    drawStanding(pen, picture, x, y - PIXEL + (fallen < 20 ? (fallen * fallen) / 5 : 0));
    pen.globalAlpha = 1;
  }

  /**
   * @param {Pen} pen
   * @param {Thing} thing
   * @param {number} x
   * @param {number} y The middle of its bottom edge.
   * @param {State} state
   * @param {number} clock
   */
  drawThing(pen, thing, x, y, state, clock) {
    const beat = clock / 9 + thing.index;
    switch (thing.kind) {
      case "item":
      case "key": {
        const skin = thing.kind === "key" ? PROP_SKINS.key : this.item;
        const middle = y - TILE_PX / 2 + Math.sin(clock / 16 + thing.x) * 2.5;
        drawCentered(pen, haloOf(skin.colors.a), x, middle);
        return drawCentered(pen, generatedSprite(thing.kind) ?? animationOf(skin)(beat), x, middle);
      }
      case "patroller":
      case "flyer": {
        const picture = (thing.kind === "patroller" && generatedSprite("enemy")) || animationOf(this[thing.kind])(beat);
        const feet = thing.kind === "flyer" ? y - 2 : y;
        drawStanding(pen, picture, x, feet, thing.dx > 0 ? thingHeading(thing, state.tick) : -1);
        if (thing.armoured) drawStanding(pen, animationOf(ARMOUR)(0), x, feet - picture.height + 6);
        return;
      }
      case "spike":
        for (let tile = 0; tile < thing.w; tile++) {
          drawStanding(pen, animationOf(PROP_SKINS.spike)(0), x + (tile - (thing.w - 1) / 2) * TILE_PX, y);
        }
        return;
      case "door":
        for (let tile = 0; tile < thing.h; tile++) {
          drawStanding(
            pen,
            animationOf(PROP_SKINS.gate)(tile === Math.min(1, thing.h - 1) ? 0 : 1),
            x,
            y - tile * TILE_PX,
          );
        }
        return;
      case "spring": {
        const { lap } = this.level;
        const away = Math.hypot(state.x - state.lap * lap.x - thing.x, state.y - state.lap * lap.y - thing.y);
        const isSprung = clock - this.sprungAt < SPRUNG_TICKS && away < 6;
        return drawStanding(pen, animationOf(PROP_SKINS.spring)(isSprung ? 1 : 0), x, y);
      }
      case "checkpoint": {
        const isLit = state.checkpoint === thing.index;
        if (isLit) drawCentered(pen, haloOf(GOLD), x, y - 26);
        return drawStanding(pen, animationOf(PROP_SKINS.checkpoint)(isLit ? 1 + (beat % 2) : 0), x, y);
      }
      case "goal":
        drawCentered(pen, haloOf(PAPER), x, y - 36);
        return drawStanding(pen, this.goal(Math.floor(beat) % 4), x, y);
    }
  }
}
