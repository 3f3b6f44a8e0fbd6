// Parallax layers of rock, plants, water and cloud.

/**
 * A rough summit, lit from the left, with `crown` on top.
 * @param {StripBrush} brush
 * @param {Tones} tones
 * @param {{ x: number, y: number, half: number, height: number, crown: string, cut: number }} shape
 */
function paintSummit(brush, tones, { x, y, half, height, crown, cut }) {
  let [left, right, ridge] = [cut, cut, 0];
  for (let down = 0; down < height; down += 2) {
    left += (half / height) * brush.roll(0, 4);
    right += (half / height) * brush.roll(0, 4);
    ridge = within(ridge + brush.roll(-2, 3), -left, right);
    const [from, middle, to] = [Math.round(x - left), Math.round(x + ridge), Math.round(x + right)];
    const crowned = down < height * (cut > 0 ? 0.06 : 0.26);
    brush.use(crowned ? crown : tones.light).box(from, y - height + down, middle - from, 2);
    brush.use(crowned ? blend(crown, tones.base, 0.5) : tones.base).box(middle, y - height + down, to - middle, 2);
  }
}

/** @param {StripBrush} brush @param {Tones} tones @param {number} x @param {number} y @param {number} size */
function paintFoliage(brush, tones, x, y, size) {
  for (const [dx, dy, share] of [
    [0, -0.45, 0.8],
    [-0.7, 0.1, 0.65],
    [0.7, 0.15, 0.6],
  ]) {
    brush.use(tones.light).oval(x + dx * size, y + dy * size, size * share, size * share * 0.85);
    brush.use(tones.base).oval(x + dx * size + 1, y + dy * size + 2, size * share, size * share * 0.85);
  }
}

/** @type {Record<string, Painter>} */
const LANDSCAPES = {
  mountains(brush, tones, y) {
    brush.along(5, (x) =>
      paintSummit(brush, tones, {
        x,
        y: y + 20,
        half: brush.roll(66, 90),
        height: brush.roll(24, 39) * 2,
        crown: tones.bright,
        cut: 0,
      }),
    );
    brush.ground(tones, y + 10, 5);
  },
  volcanoes(brush, tones, y) {
    brush.along(3, (x) => {
      const height = brush.roll(30, 44) * 2;
      const top = y + 20 - height;
      for (let puff = 0; puff < 6; puff++) {
        brush.use(`${tones.dark}70`);
        brush.oval(x + puff * puff + brush.roll(-3, 3), top - 4 - puff * 9, 7 + puff * 3, 5 + puff);
      }
      paintSummit(brush, tones, { x, y: y + 20, half: 80, height, crown: tones.glow, cut: 8 });
      for (const lean of [-1, 1]) {
        for (let down = 0, drift = lean * 3; down < height * 0.6; down += 3) {
          brush.use(tones.glow).box(x + (drift += lean * brush.roll(-1, 2)), top + down, 2, 4);
        }
      }
    });
    brush.ground(tones, y + 10, 5);
  },
  crags(brush, tones, y) {
    brush.along(9, (x) =>
      paintSummit(brush, tones, {
        x,
        y: y + 10,
        half: brush.roll(12, 26),
        height: brush.roll(12, 30) * 2,
        crown: tones.light,
        cut: 0,
      }),
    );
    brush.ground(tones, y, 4);
  },
  hills(brush, tones, y) {
    brush.ground({ ...tones, base: tones.light, light: blend(tones.light, tones.bright, 0.3) }, y - 16, 14);
    brush.ground(tones, y, 10);
  },
  dunes(brush, tones, y) {
    brush.use(tones.dark).along(5, (x) => {
      const top = y - brush.roll(20, 34);
      brush.box(x, top + 1, 5, 50).box(x + 1, top, 3, 1).box(x - 5, top + 6, 3, 9).box(x - 4, top + 13, 4, 3);
      brush.box(x + 7, top + 3, 3, 8).box(x + 5, top + 9, 4, 3);
    });
    brush.ground(tones, y, 9);
  },
  mesas(brush, tones, y) {
    brush.along(4, (x) => {
      let half = brush.roll(8, 22);
      for (let top = y - brush.roll(22, 48); top < y + 10; top += brush.roll(5, 9), half += brush.roll(0, 4)) {
        brush.use(tones.base).box(x - half, top, half * 2, 20);
        brush.use(tones.light).box(x - half, top, half * 2, 1).box(x - half, top, 4, 20);
      }
    });
    brush.ground(tones, y + 2, 4);
  },
  pines(brush, tones, y) {
    brush.along(18, (x) => {
      const size = brush.roll(7, 13);
      for (let tier = 0; tier < 4; tier++) {
        const [base, half] = [y + 2 - tier * size * 0.85, size * (1 - tier * 0.19)];
        brush.use(tones.light).peak(x - 1, base, half, size * 1.6);
        brush.use(tones.base).peak(x + 1, base + 1, half, size * 1.6);
      }
    });
    brush.ground(tones, y, 3);
  },
  orchard(brush, tones, y) {
    brush.along(7, (x) => {
      const size = brush.roll(10, 17);
      brush.use(tones.dark).box(x - 1, y - size * 2, 4, size * 3);
      paintFoliage(brush, tones, x, y - size * 1.9, size);
    });
    brush.ground(tones, y, 5);
  },
  trunks(brush, tones, y) {
    brush.along(4, (x) => {
      const w = brush.roll(8, 14);
      const fork = brush.roll(84, 118);
      brush.use(tones.base).box(x, 0, w, STRIP_H).peak(x + w / 2, y + 4, w, 30);
      for (let step = 0; step < 8; step++) brush.box(x + w + step * 2 - 1, fork - step * 2, 3, 4);
      paintFoliage(brush, tones, x + w + 17, fork - 17, 10);
      brush.use(tones.light).box(x, 0, 2, y - 16);
      brush.use(tones.dark);
      for (let mark = 0; mark < 9; mark++) brush.box(x + brush.roll(3, w - 2), brush.roll(50, y), 1, brush.roll(4, 12));
    });
    brush.floor(tones.base, y + 2);
    brush.use(tones.base).box(0, 0, STRIP_W, 38);
    brush.along(18, (x) => brush.oval(x, brush.roll(34, 46), brush.roll(15, 23), brush.roll(8, 14)));
    brush.along(13, (x) => paintFoliage(brush, tones, x, y + 2, brush.roll(9, 15)));
  },
  willows(brush, tones, y) {
    brush.along(4, (x) => {
      const top = y - brush.roll(62, 92);
      for (let down = top; down < y + 6; down += 3) {
        brush.use(tones.dark).box(x + Math.sin(down / 13) * 3, down, 5 + ((down - top) / 36) ** 2, 3);
      }
      paintFoliage(brush, tones, x + 2, top, 24);
      for (let dx = -28; dx < 32; dx += 3) {
        brush.use(dx % 2 ? tones.base : tones.light).box(x + dx, top + 9, 1, brush.roll(10, 44));
      }
    });
    brush.use(tones.base).along(50, (x) => brush.box(x, y - brush.roll(2, 13), 1, 20));
    brush.ground(tones, y, 2);
  },
  columns(brush, tones, y) {
    brush.along(5, (x) => {
      const waist = brush.roll(90, 125);
      const thin = brush.roll(3, 9);
      for (let down = 0; down < STRIP_H; down += 3) {
        const half = Math.round(thin + ((down - waist) / 17) ** 2) + brush.roll(0, 1);
        brush.use(tones.base).box(x - half, down, half * 2, 3);
        brush.use(tones.light).box(x - half, down, 2, 3);
      }
    });
    brush.ground(tones, y + 24, 6);
  },
  stalactites(brush, tones, y) {
    brush.use(tones.base).box(0, 0, STRIP_W, 44);
    brush.along(24, (x) => brush.peak(x, 43, brush.roll(6, 13), -brush.roll(8, 46)));
    LANDSCAPES.crags(brush, tones, y + 12);
  },
  crystals(brush, tones, y) {
    brush.along(6, (x) => {
      brush.use(`${tones.glow}14`).oval(x, y - 8, 24).oval(x, y - 8, 16);
      for (const dx of [-7, 7, 0]) {
        const top = y - brush.roll(8, 16) - (dx ? 0 : 12);
        brush.use(blend(tones.glow, tones.base, 0.45)).box(x + dx - 3, top, 5, 40).peak(x + dx, top, 3, 5);
        brush.use(tones.glow).box(x + dx - 2, top, 1, 30);
      }
    });
    brush.ground(tones, y, 5);
  },
  rays(brush, tones, y) {
    brush.along(5, (x) => {
      const w = brush.roll(10, 26);
      for (let down = 0; down < 170; down += 3) {
        brush.use(down < 70 ? "#ffffff16" : down < 125 ? "#ffffff0e" : "#ffffff07").box(x - down / 3, down, w, 3);
      }
    });
    brush.use(tones.dark).along(4, (x) => {
      const depth = brush.roll(70, 115);
      for (let fish = 0; fish < 6; fish++) {
        brush.stamp(
          ["f.fff.", "ffffff", "f.fff."],
          { f: tones.dark },
          x + brush.roll(0, 36),
          depth + brush.roll(0, 20),
        );
      }
    });
    brush.ground(tones, y + 12, 12);
  },
  reef(brush, tones, y) {
    brush.along(9, (x) => {
      brush.use(blend(tones.base, tones.glow, 0.35));
      for (let dx = -6; dx <= 6; dx += 4) brush.box(x + dx, y - brush.roll(14, 32) + Math.abs(dx), 3, 40);
      paintFoliage(brush, tones, x + 6, y, brush.roll(8, 15));
    });
    brush.ground(tones, y + 4, 5);
  },
  kelp(brush, tones, y) {
    brush.use(tones.base).along(11, (x) => {
      for (let down = y - brush.roll(8, 32) * 3; down < y + 8; down += 3) {
        const stem = x + Math.sin(down / 9 + x) * 3;
        brush.box(stem, down, 2, 4).box(stem + (down % 2 ? 2 : -4), down, 4, 2);
      }
    });
    brush.ground(tones, y, 5);
  },
  cloudbank(brush, tones, y) {
    const vapour = { ...tones, light: tones.bright, base: blend(tones.light, tones.bright, 0.45) };
    brush.along(12, (x) => paintFoliage(brush, vapour, x, y + brush.roll(0, 10), brush.roll(14, 26)));
    brush.floor(vapour.base, y + 10);
  },
  islands(brush, tones, y) {
    brush.along(4, (x) => {
      const [top, half] = [y - brush.roll(6, 74), brush.roll(12, 22)];
      paintFoliage(brush, tones, x - 4, top - 5, 7);
      brush.use(tones.dark).peak(x, top, half, -half).peak(x - half / 2, top, half / 2, -half * 0.8);
      brush.use(tones.light).oval(x, top, half + 1, 2);
      brush.use(`${tones.bright}70`).box(x + half / 2, top, 2, 44);
    });
  },
};
