// Parallax layers of buildings, machines and other sights.

/**
 * @param {StripBrush} brush
 * @param {Tones} tones
 * @param {number} x
 * @param {number} y
 * @param {number} w
 * @param {number} gap
 */
function paintBuilding(brush, tones, x, y, w, gap) {
  brush.use(tones.base).box(x, y, w, STRIP_H).box(x + brush.roll(2, w - 8), y - 4, 6, 4);
  brush.box(x + brush.roll(2, w - 3), y - brush.roll(4, 14), 1, 14);
  brush.use(tones.light).box(x, y, 2, STRIP_H).box(x - 1, y, w + 2, 1);
  for (let row = y + 5; row < Math.min(y + 70, STRIP_H); row += gap + 2) {
    for (let column = x + 4; column < x + w - gap + 1; column += gap) {
      const state = brush.roll(0, 5);
      if (state < 3) brush.use(state === 0 ? tones.glow : tones.dark).box(column, row, gap - 3, gap - 2);
    }
  }
}

/** @type {Record<string, Painter>} */
const LANDMARKS = {
  pyramids(brush, tones, y) {
    brush.along(3, (x) => {
      const size = brush.roll(14, 24) * 3;
      for (let down = 0; down < size; down += 3) {
        const ridge = Math.round(down / 3);
        brush.use(tones.light).box(x - down - 2, y + 6 - size + down, down + 2 + ridge, 3);
        brush.use(tones.dark).box(x + ridge, y + 6 - size + down, down + 2 - ridge, 3);
      }
    });
    brush.ground(tones, y, 3);
  },
  towers(brush, tones, y) {
    brush.use(tones.base).along(50, (x) => brush.box(x - (x % 8), y - 11, 5, 4));
    brush.floor(tones.base, y - 8);
    brush.along(6, (x) => {
      const [half, top] = [brush.roll(7, 11), y - brush.roll(30, 66)];
      brush.use(tones.base).box(x - half, top, half * 2 - 1, 80).box(x - half - 2, top, half * 2 + 3, 5);
      brush.use(tones.light).box(x - half, top + 5, 2, y - top - 13);
      brush.use(tones.dark).peak(x, top, half + 3, 22).box(x - 1, top - 30, 1, 9);
      brush.use(tones.glow).box(x, top - 30, 5, 3).box(x - 2, top + 11, 3, 5).box(x - 2, top + 25, 3, 5);
    });
  },
  arches(brush, tones, y) {
    brush.use(tones.base).box(0, y - 36, STRIP_W, 6);
    brush.use(tones.light).box(0, y - 37, STRIP_W, 2);
    for (let x = 0; x < STRIP_W; x += 50) {
      brush.use(tones.base).box(x + 8, y - 42, 9, 6).box(x + 33, y - 42, 9, 6);
      for (let down = 0; down < 20; down++) {
        const half = 25 - Math.round(Math.sqrt(400 - (19 - down) ** 2));
        brush.box(x - half, y - 30 + down, half * 2, down === 19 ? 60 : 1);
      }
      brush.use(tones.light).box(x - 6, y - 11, 12, 2);
      brush.use(tones.glow).box(x - 1, y - 25, 2, 4);
    }
    brush.floor(tones.base, y + 14);
  },
  skyline(brush, tones, y) {
    brush.along(12, (x) => paintBuilding(brush, tones, x, y - brush.roll(10, 66), brush.roll(17, 29), 5));
    brush.floor(tones.base, y + 20);
  },
  rooftops(brush, tones, y) {
    brush.along(6, (x) => paintBuilding(brush, tones, x, y - brush.roll(4, 38), brush.roll(38, 54), 7));
    brush.floor(tones.base, y + 20);
  },
  chimneys(brush, tones, y) {
    brush.along(5, (x) => {
      const top = y - brush.roll(42, 72);
      for (let puff = 0; puff < 5; puff++) {
        brush.use(`${tones.light}80`).oval(x + 5 + puff * puff * 2, top - 5 - puff * 7, 5 + puff * 2, 4 + puff);
      }
      brush.use(tones.base).box(x, top, 10, 90).box(x - 1, top, 12, 3).oval(x + 34, y - 12, 16, 13);
      brush.use(tones.light).box(x, top + 8, 10, 3).box(x, top + 16, 10, 3);
      brush.use(tones.glow).box(x + 4, top + 1, 2, 1);
    });
    brush.floor(tones.base, y - 10);
  },
  girders(brush, tones, y) {
    brush.along(3, (x) => {
      brush.use(tones.base).box(x, 0, 2, STRIP_H).box(x + 12, 0, 2, STRIP_H);
      for (let down = 0; down < STRIP_H; down += 2) brush.box(x + 1 + Math.abs(((down / 2) % 20) - 10), down, 2, 2);
      for (let tooth = 0; tooth < 10; tooth++) {
        brush.oval(x + 62 + Math.cos(tooth * 0.628) * 20, y - 8 + Math.sin(tooth * 0.628) * 20, 4);
      }
      brush.oval(x + 62, y - 8, 19);
      brush.use(tones.light).oval(x + 62, y - 8, 12);
      brush.use(tones.dark).oval(x + 62, y - 8, 5);
    });
    for (const line of [52, y - 4]) {
      brush.use(tones.base).box(0, line, STRIP_W, 7);
      brush.use(tones.light).box(0, line + 1, STRIP_W, 1).along(9, (x) => brush.box(x, line - 1, 3, 9));
    }
    brush.floor(tones.base, y + 8);
  },
  planets(brush, tones) {
    brush.along(3, (x) => {
      const [y, size] = [brush.roll(76, 118), brush.roll(7, 24)];
      const color = blend(tones.glow, ["#58c8e8", "#f0a868", "#8a78f0"][brush.roll(0, 2)], 0.45);
      brush.use(`${color}18`).oval(x, y, size + 5);
      brush.use(blend(color, tones.dark, 0.65)).oval(x, y, size);
      brush.use(blend(color, tones.dark, 0.25)).oval(x - size * 0.14, y - size * 0.14, size * 0.8);
      brush.use(color).box(x - size * 0.7, y - size * 0.45, size, 2);
      brush.box(x - size * 0.8, y - size * 0.15, size * 0.7, 1);
      if (size < 14) return;
      brush.use(blend(color, tones.bright, 0.3));
      for (let turn = -0.9; turn < 4.05; turn += 0.06) {
        brush.box(x + Math.cos(turn) * size * 1.6, y + (Math.sin(turn) * 0.3 - Math.cos(turn) * 0.5) * size, 2, 2);
      }
    });
  },
  domes(brush, tones, y) {
    brush.along(4, (x) => {
      const size = brush.roll(16, 26);
      brush.use(tones.light).oval(x, y, size);
      brush.use(tones.base).oval(x + 2, y + 2, size).box(x + size + 8, y - 40, 2, 50).box(x + size + 4, y - 32, 10, 1);
      brush.use(tones.glow).box(x + size + 8, y - 42, 2, 2);
      for (const dx of [-8, -1, 6]) brush.box(x + dx, y - size / 2, 4, 2);
    });
    brush.ground(tones, y, 3);
  },
  lollipops(brush, tones, y) {
    brush.along(6, (x) => {
      const [top, size] = [y - brush.roll(24, 62), brush.roll(9, 16)];
      const flavour = brush.roll(0, 1) ? tones.base : blend(tones.base, tones.glow, 0.7);
      brush.use(tones.light).box(x - 1, top, 3, 80);
      for (let ring = 0; ring * 3 < size; ring++) {
        brush.use(ring % 2 ? blend(flavour, tones.bright, 0.6) : flavour).oval(x + (ring % 2), top, size - ring * 3);
      }
    });
    brush.along(10, (x) => paintFoliage(brush, tones, x, y + 2, brush.roll(7, 12)));
    brush.ground(tones, y, 3);
  },
};
