// Star Warden's sounds.

const SOUNDS = {
  fire: [{ wave: "square", notes: [84], length: 0.1, volume: 0.08, bend: -14 }],
  boom: [{ wave: "noise", notes: [80], length: 0.25, volume: 0.45, bend: -24 }],
  hurt: [{ wave: "sawtooth", notes: [60], length: 0.5, volume: 0.2, bend: -30 }],
};

const TUNE = [57, MINOR, 120, "square"];
