// The game's sounds. This is a placeholder.

/** An effect that is not here is silent. @type {Record<string, Phrase[]>} */
const SOUNDS = {
  spark: [{ wave: "triangle", notes: [84, 91], gap: 0.06, length: 0.22, volume: 0.3 }],
};

/** The scales are MAJOR, LYDIAN, DORIAN, MINOR and PHRYGIAN. @type {Tune} */
const TUNE = [60, MAJOR, 110, "triangle"];
