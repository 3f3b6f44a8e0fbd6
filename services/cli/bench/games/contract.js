// Makes a page observed. The benchmark empties this file to get a black box.

import { player, taken } from "./runner.js";

Object.assign(window, {
  playproof: {
    version: 1,
    ready: true,
    controls: { left: ["ArrowLeft"], right: ["ArrowRight"], jump: ["Space"] },
    observe: () => ({ status: "playing", player: { ...player }, counters: { gems: taken.size } }),
  },
});
