// The game's sound effects, and a tune for each theme.

/** @type {Record<Effect, Phrase[]>} */
const EFFECT_SOUNDS = {
  step: [{ wave: "noise", notes: [78], length: 0.04, volume: 0.12 }],
  push: [{ wave: "noise", notes: [55], length: 0.16, volume: 0.55, bend: -5 }],
  bump: [{ wave: "triangle", notes: [40], length: 0.08, volume: 0.3, bend: -6 }],
  switch: [{ wave: "square", notes: [64, 71], gap: 0.06, length: 0.1, volume: 0.1 }],
  open: [{ wave: "triangle", notes: [60, 67, 72, 79], gap: 0.08, length: 0.4, volume: 0.25 }],
  item: [{ wave: "triangle", notes: [84, 91], gap: 0.06, length: 0.22, volume: 0.3 }],
  key: [{ wave: "triangle", notes: [79, 84, 88, 96], gap: 0.06, length: 0.25, volume: 0.28 }],
  door: [{ wave: "square", notes: [43, 50, 55], gap: 0.08, length: 0.14, volume: 0.15 }],
  pit: [{ wave: "noise", notes: [60, 48], gap: 0.1, length: 0.25, volume: 0.6, bend: -14 }],
  undo: [{ wave: "sine", notes: [76], length: 0.1, volume: 0.2, bend: -9 }],
  restart: [{ wave: "sine", notes: [79, 72, 64], gap: 0.05, length: 0.14, volume: 0.2 }],
  level: [{ wave: "square", notes: [72, 76, 79, 84], gap: 0.08, length: 0.25, volume: 0.12 }],
  win: [
    { wave: "square", notes: [67, 72, 76, 79, 76, 79, 84], gap: 0.12, length: 0.35, volume: 0.11 },
    { wave: "triangle", notes: [48, 55, 60], gap: 0.36, length: 0.9, volume: 0.35 },
  ],
};

/** Slow, to think to. @type {Record<string, Tune>} */
const TUNES = {
  dungeon: [57, MINOR, 72, "triangle"], warehouse: [60, DORIAN, 92, "triangle"], garden: [62, MAJOR, 84, "sine"],
  ice: [65, LYDIAN, 70, "sine"], tomb: [59, PHRYGIAN, 76, "triangle"], station: [63, LYDIAN, 80, "square"],
};
