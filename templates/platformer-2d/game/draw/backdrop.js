// Everything behind the level: sky, clouds, three layers of scenery, and drifting motes.

/** Far to near: the share of the camera's motion, the share of haze, and the ground line in the strip. */
const LAYER_DEPTHS = [
  { pace: 0.08, haze: 0.72, line: 140 },
  { pace: 0.2, haze: 0.46, line: 156 },
  { pace: 0.42, haze: 0.14, line: 172 },
];
const SCENERY = { ...LANDSCAPES, ...LANDMARKS };
const MOTES = Array.from({ length: 22 }, (_, mote) => ({
  near: 0.5 + scatter(mote, 3) * 0.7,
  startX: scatter(mote, 4) * SCREEN_W,
  startY: scatter(mote, 5) * SCREEN_H,
}));

/** @param {Palette} palette */
function paintSky(palette) {
  const [w, h, bands] = [SCREEN_W / PIXEL, SCREEN_H / PIXEL, 20];
  const brush = new Brush(w, h);
  for (let band = 0; band < bands; band++) {
    brush.use(blend(palette.zenith, palette.horizon, band / (bands - 1))).box(0, band * 6, w, band < bands - 1 ? 6 : h);
  }
  const { above } = palette.theme;
  if (above === "closed") return brush.picture;

  const stars = above === "stars" ? 130 : palette.time === "night" ? 70 : palette.time === "dusk" ? 14 : 0;
  for (let star = 0; star < stars; star++) {
    const [x, y] = [Math.floor(scatter(star, 1) * w), Math.floor(scatter(star, 2) * stars * 1.3)];
    brush.use(star % 3 ? "#ffffff60" : "#ffffffd0").box(x, y, 1, 1);
    if (star % 13 === 0) {
      brush.use("#ffffff50").box(x - 1, y, 3, 1).box(x, y - 1, 1, 3);
    }
  }
  if (above === "stars") return brush.picture;

  const [x, y, size] = palette.time === "dusk" ? [226, 58, 20] : [262, 34, 11];
  brush.use(`${palette.orb}1c`).oval(x, y, size + 20).oval(x, y, size + 11).oval(x, y, size + 4);
  brush.use(palette.orb).oval(x, y, size);
  if (palette.time === "night") {
    brush.use("#bcc8ea").oval(x - 4, y - 3, 3).oval(x + 5, y + 4, 2).oval(x - 2, y + 7, 2, 1);
  }
  return brush.picture;
}

/** @param {Palette} palette @param {number} index */
function paintCloud(palette, index) {
  const brush = new Brush(64, 18);
  const light = blend(
    palette.horizon,
    palette.orb,
    palette.time === "night" ? 0.08 : palette.time === "dusk" ? 0.25 : 0.8,
  );
  for (const [color, lift] of /** @type {const} */ ([
    [blend(light, palette.zenith, 0.25), 0],
    [light, 2],
  ])) {
    brush.use(color).oval(32, 15 - lift, 28, 3);
    for (let puff = 0; puff < 4; puff++) {
      const size = 4 + scatter(index, puff) * 3 + (puff % 3 ? 1 : 0);
      brush.oval(17 + puff * 10, 18 - size - lift, size * 1.4, size);
    }
  }
  return brush.picture;
}

/** @param {Palette} palette @param {number} index @param {number} salt */
function paintLayer(palette, index, salt) {
  const { haze, line } = LAYER_DEPTHS[index];
  const air = blend(palette.horizon, palette.zenith, palette.time === "dusk" ? 0.42 : 0.25);
  const base = blend(palette.land, air, haze);
  const night = palette.time === "night";
  const brush = new StripBrush(salt + index);
  const tones = {
    base,
    light: blend(base, blend(air, palette.orb, 0.3), night ? 0.14 : 0.22),
    dark: blend(base, INK, 0.13),
    bright: blend(air, palette.orb, night ? 0.25 : 0.75),
    glow: blend(base, palette.accent, palette.dark ? 0.55 : 0.35),
  };
  SCENERY[palette.theme.layers[index]](brush, tones, line);
  return brush;
}

/** The picture and its mirror image, which together repeat with no seam. @param {Picture} art */
function paintPanorama(art) {
  const { picture, context } = new Brush((2 * art.width) / PIXEL, art.height / PIXEL);
  context.drawImage(art, 0, 0);
  context.setTransform(-1, 0, 0, 1, picture.width, 0);
  context.drawImage(art, 0, 0);
  return picture;
}

class Backdrop {
  /** @param {Palette} palette @param {number} salt Gives each game its own skyline. */
  constructor(palette, salt) {
    this.palette = palette;
    this.panorama = ART.backdrop && paintPanorama(ART.backdrop);
    this.sky = paintSky(palette);
    this.clouds = palette.theme.above === "open" ? [0, 1, 2, 3].map((index) => paintCloud(palette, salt + index)) : [];
    this.layers = LAYER_DEPTHS.map((_, index) => paintLayer(palette, index, salt));
    const abyss = new Brush(SCREEN_W / PIXEL, 36).use(`${blend(palette.land, INK, 0.7)}20`);
    for (let y = 0; y < 36; y += 4) abyss.box(0, y, SCREEN_W / PIXEL, 36);
    /** Darkens the bottom of the screen, so that a pit looks like one. */
    this.abyss = abyss.picture;
  }

  /** @param {Pen} pen @param {number} across @param {number} up The camera's travel in pixels. @param {number} clock */
  draw(pen, across, up, clock) {
    if (this.panorama) {
      const { width, height } = this.panorama;
      const y = Math.round((SCREEN_H - height) / (1 + Math.max(0, up) / 500));
      for (let x = -Math.floor(wrapped(across * 0.12, width)); x < SCREEN_W; x += width) pen.drawImage(this.panorama, x, y);
    } else {
      this.drawScenery(pen, across, up, clock);
    }
    pen.drawImage(this.abyss, 0, SCREEN_H - this.abyss.height);
  }

  /** @param {Pen} pen @param {number} across @param {number} up @param {number} clock */
  drawScenery(pen, across, up, clock) {
    pen.drawImage(this.sky, 0, 0);
    this.clouds.forEach((cloud, index) => {
      const x = wrapped(index * 215 - across * 0.04 - clock * (0.05 + index * 0.015), SCREEN_W + 200) - 150;
      pen.drawImage(
        cloud,
        Math.round(x),
        Math.round(wrapped(84 + ((index * 67) % 110) + up * 0.08, SCREEN_H + 40) - 40),
      );
    });
    // The strips' spare height is used up ever more slowly, so that a climb of any length has scenery.
    const spare = STRIP_H * PIXEL - SCREEN_H;
    const [width, climb] = [STRIP_W * PIXEL, Math.max(0, up)];
    this.layers.forEach(({ picture, top }, index) => {
      const { pace } = LAYER_DEPTHS[index];
      const y = Math.round(-spare / (1 + (climb * pace) / spare));
      const [from, height] = [top * PIXEL, (STRIP_H - top) * PIXEL];
      for (let x = -Math.floor(wrapped(across * pace, width)); x < SCREEN_W; x += width) {
        pen.drawImage(picture, 0, from, width, height, x, y + from, width, height);
      }
    });
  }

  /** @param {Pen} pen @param {number} across @param {number} up @param {number} clock */
  drawMotes(pen, across, up, clock) {
    const [color, driftX, driftY] = this.palette.theme.motes;
    pen.fillStyle = color;
    pen.globalAlpha = 0.55;
    for (let mote = 0; mote < MOTES.length; mote++) {
      const { near, startX, startY } = MOTES[mote];
      const sway = Math.sin(clock / 50 + mote) * 9;
      const x = wrapped(startX + (clock * driftX - across) * near + sway, SCREEN_W);
      const y = wrapped(startY + (clock * driftY + up) * near, SCREEN_H);
      const size = near > 1 ? 3 : 2;
      pen.fillRect(x | 0, y | 0, size, size);
    }
    pen.globalAlpha = 1;
  }
}
