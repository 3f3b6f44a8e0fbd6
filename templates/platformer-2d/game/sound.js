// The game's sound effects, and a tune for each theme.

/** @type {Record<Effect, Phrase[]>} */
const EFFECT_SOUNDS = {
  jump: [{ wave: "square", notes: [60], length: 0.14, volume: 0.12, bend: 12 }],
  air_jump: [{ wave: "square", notes: [67, 72], gap: 0.04, length: 0.11, volume: 0.1, bend: 10 }],
  wall_jump: [{ wave: "square", notes: [64], length: 0.12, volume: 0.12, bend: 9 }],
  land: [{ wave: "noise", notes: [62], length: 0.08, volume: 0.35, bend: -12 }],
  dash: [{ wave: "noise", notes: [100], length: 0.22, volume: 0.4, bend: -28 }],
  stomp: [{ wave: "square", notes: [55, 67], gap: 0.06, length: 0.1, volume: 0.16, bend: -12 }],
  pickup: [{ wave: "triangle", notes: [84, 91], gap: 0.06, length: 0.22, volume: 0.3 }],
  key: [{ wave: "triangle", notes: [79, 84, 88, 96], gap: 0.06, length: 0.25, volume: 0.28 }],
  checkpoint: [{ wave: "triangle", notes: [67, 72, 79], gap: 0.09, length: 0.45, volume: 0.3 }],
  spring: [{ wave: "triangle", notes: [48], length: 0.35, volume: 0.4, bend: 31 }],
  crumble: [{ wave: "noise", notes: [72, 66, 70], gap: 0.09, length: 0.1, volume: 0.35 }],
  door: [{ wave: "square", notes: [43, 50, 55], gap: 0.08, length: 0.14, volume: 0.15 }],
  death: [
    { wave: "sawtooth", notes: [64], length: 0.45, volume: 0.2, bend: -30 },
    { wave: "noise", notes: [88], length: 0.35, volume: 0.5, bend: -36 },
  ],
  level: [{ wave: "square", notes: [72, 76, 79, 84], gap: 0.08, length: 0.25, volume: 0.12 }],
  win: [
    { wave: "square", notes: [72, 76, 79, 84, 79, 84, 88, 91], gap: 0.11, length: 0.35, volume: 0.11 },
    { wave: "triangle", notes: [48, 55, 60], gap: 0.38, length: 0.9, volume: 0.35 },
  ],
};

/** @type {Record<string, Tune>} */
const TUNES = {
  forest: [62, DORIAN, 104, "triangle"], meadow: [60, MAJOR, 124, "triangle"], cave: [57, MINOR, 84, "sine"],
  desert: [62, PHRYGIAN, 104, "triangle"], snow: [65, LYDIAN, 92, "sine"], volcano: [57, PHRYGIAN, 138, "square"],
  castle: [62, MINOR, 112, "square"], city: [60, DORIAN, 128, "square"], space: [63, LYDIAN, 88, "sine"],
  ocean: [58, MAJOR, 86, "sine"], sky: [65, MAJOR, 116, "triangle"], swamp: [55, DORIAN, 90, "triangle"],
  factory: [57, MINOR, 132, "square"], candy: [67, MAJOR, 140, "square"],
};

/** @param {Style} style */
function soundFor({ theme, time }) {
  const [key, scale, tempo, voice] = TUNES[theme];
  return new Sound(EFFECT_SOUNDS, [key, scale, time === "night" ? tempo * 0.9 : tempo, voice]);
}
