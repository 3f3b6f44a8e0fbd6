// The themes, and the palette that a theme has at a time of day.

/**
 * @typedef {object} Theme
 * @property {[string, string]} sky Top and horizon, by day.
 * @property {"open" | "stars" | "closed"} above What shows behind the scenery.
 * @property {string} land The colour of the nearest scenery; further layers fade into the horizon.
 * @property {string[]} layers Names in SCENERY, far to near.
 * @property {string} cap The surface of the ground.
 * @property {string} soil
 * @property {"earth" | "rock" | "strata" | "brick" | "plate"} texture
 * @property {string[]} plants Names in DECORATIONS.
 * @property {string} accent Flowers, lamps and crystals.
 * @property {string} plank Platforms.
 * @property {[string, number, number]} motes Colour, and drift right and down in pixels a tick.
 */

/** @type {Record<string, Theme>} */
const THEMES = {
  forest: {
    sky: ["#58b0d8", "#d4f2cc"], above: "open", land: "#2b6e5c", layers: ["mountains", "pines", "trunks"],
    cap: "#62c446", soil: "#7a4e36", texture: "earth", plants: ["tuft", "fern", "toadstool", "bush", "tuft"],
    accent: "#ff9d76", plank: "#c98d4e", motes: ["#d6f58a", -0.2, 0.15],
  },
  meadow: {
    sky: ["#4aa5f0", "#d2f1ff"], above: "open", land: "#4d9e6a", layers: ["mountains", "hills", "orchard"],
    cap: "#8adc48", soil: "#a3683c", texture: "earth", plants: ["tuft", "flower", "flower", "bush", "fence"],
    accent: "#ffa3d1", plank: "#dba05c", motes: ["#ffffff", 0.35, 0.1],
  },
  cave: {
    sky: ["#17142e", "#35507a"], above: "closed", land: "#1b1a36", layers: ["columns", "stalactites", "crystals"],
    cap: "#8fa6d4", soil: "#575083", texture: "rock", plants: ["pebbles", "shard", "toadstool", "pebbles"],
    accent: "#62f0e0", plank: "#b58658", motes: ["#8fe8ff", 0.05, -0.08],
  },
  desert: {
    sky: ["#4fb2dc", "#ffedbf"], above: "open", land: "#cf8f62", layers: ["pyramids", "mesas", "dunes"],
    cap: "#ffd97d", soil: "#ad5f38", texture: "strata", plants: ["cactus", "pebbles", "pebbles"],
    accent: "#58a85a", plank: "#9a6440", motes: ["#fff0c4", -1.1, 0.08],
  },
  snow: {
    sky: ["#5f94dc", "#d8e9fb"], above: "open", land: "#5b86b4", layers: ["mountains", "hills", "pines"],
    cap: "#f0f8ff", soil: "#4e5f96", texture: "rock", plants: ["bush", "shard", "pebbles", "fence"],
    accent: "#a5e6ff", plank: "#b98358", motes: ["#ffffff", -0.3, 0.6],
  },
  volcano: {
    sky: ["#2c1226", "#b8452e"], above: "closed", land: "#2f1422", layers: ["volcanoes", "mesas", "crags"],
    cap: "#b08a86", soil: "#574052", texture: "rock", plants: ["pebbles", "shard", "pebbles"],
    accent: "#ff9a3c", plank: "#a89088", motes: ["#ffb347", 0.15, -0.55],
  },
  castle: {
    sky: ["#6688cc", "#e2dcee"], above: "open", land: "#585a8a", layers: ["mountains", "towers", "arches"],
    cap: "#cfcde0", soil: "#716b8c", texture: "brick", plants: ["lamp", "pebbles", "fence"],
    accent: "#ffc05a", plank: "#bd8450", motes: ["#ffe6b0", 0.12, -0.1],
  },
  city: {
    sky: ["#4c9fe4", "#dceaf4"], above: "open", land: "#526694", layers: ["skyline", "skyline", "rooftops"],
    cap: "#c8cfdc", soil: "#94504a", texture: "brick", plants: ["lamp", "vent", "fence", "aerial"],
    accent: "#ffe08a", plank: "#e0a040", motes: ["#dfeaff", -0.5, 0.2],
  },
  space: {
    sky: ["#0a0824", "#3c2a70"], above: "stars", land: "#201a48", layers: ["planets", "crags", "domes"],
    cap: "#b4e6f0", soil: "#566090", texture: "plate", plants: ["aerial", "vent", "shard"],
    accent: "#ff8ae0", plank: "#7fb8d8", motes: ["#c9c0ff", -0.12, 0],
  },
  ocean: {
    sky: ["#3cbcd8", "#14609c"], above: "closed", land: "#0f4470", layers: ["rays", "reef", "kelp"],
    cap: "#f7e0a0", soil: "#96706e", texture: "earth", plants: ["coral", "pebbles", "coral", "shard"],
    accent: "#ff8fa8", plank: "#c29562", motes: ["#c8f6ff", 0.05, -0.45],
  },
  sky: {
    sky: ["#3a86ea", "#c4e8ff"], above: "open", land: "#7fb0e4", layers: ["cloudbank", "islands", "cloudbank"],
    cap: "#9cec8a", soil: "#a8825e", texture: "strata", plants: ["tuft", "flower", "bush"],
    accent: "#fff2a8", plank: "#f2d9a4", motes: ["#ffffff", -0.9, 0],
  },
  swamp: {
    sky: ["#4b7a6c", "#c3d296"], above: "open", land: "#2f4d3e", layers: ["hills", "orchard", "willows"],
    cap: "#9cb83e", soil: "#5c4a38", texture: "earth", plants: ["reed", "toadstool", "tuft", "reed"],
    accent: "#c78ae8", plank: "#a8844e", motes: ["#e0ff8a", 0.1, -0.12],
  },
  factory: {
    sky: ["#39404f", "#b08c68"], above: "closed", land: "#2e2f3e", layers: ["skyline", "chimneys", "girders"],
    cap: "#f2bf3c", soil: "#646e82", texture: "plate", plants: ["vent", "lamp", "aerial"],
    accent: "#ffa050", plank: "#9fb0c4", motes: ["#ffc880", 0.2, -0.3],
  },
  candy: {
    sky: ["#a58cf2", "#ffdfee"], above: "open", land: "#dc82be", layers: ["cloudbank", "hills", "lollipops"],
    cap: "#ffb8dc", soil: "#7d4636", texture: "strata", plants: ["flower", "toadstool", "shard"],
    accent: "#8cf2d8", plank: "#f7cf8a", motes: ["#ffffff", 0.1, 0.3],
  },
};

/**
 * How each time of day pulls the sky, and shades what stands under it.
 * @type {Record<string, { sky: [string, string], pull: number, shade: string, depth: number, orb: string }>}
 */
const TIMES = {
  day: { sky: ["#ffffff", "#ffffff"], pull: 0, shade: "#ffffff", depth: 0, orb: "#fffbe0" },
  dusk: { sky: ["#3a2a72", "#ff8a5c"], pull: 0.85, shade: "#2a1858", depth: 0.66, orb: "#ffe2a0" },
  night: { sky: ["#080b26", "#27407c"], pull: 0.9, shade: "#0b1030", depth: 0.76, orb: "#e8efff" },
};

/** @typedef {ReturnType<typeof paletteOf>} Palette */

/** @param {string} themeName @param {string} timeName */
function paletteOf(themeName, timeName) {
  const theme = THEMES[themeName];
  const time = TIMES[timeName];
  const exposure = theme.above === "open" ? 1 : 0.45;
  // The ground keeps most of its light, so that it stands out from the scenery.
  const lit = (/** @type {string} */ color) => blend(color, time.shade, time.depth * exposure * 0.25);
  const soil = lit(theme.soil);
  const cap = lit(theme.cap);
  const plank = lit(theme.plank);
  return {
    theme,
    time: timeName,
    dark: timeName !== "day" || theme.above !== "open",
    zenith: blend(theme.sky[0], time.sky[0], time.pull * exposure),
    horizon: blend(theme.sky[1], time.sky[1], time.pull * exposure),
    orb: time.orb,
    land: blend(theme.land, time.shade, time.depth * exposure),
    cap,
    capLight: blend(cap, PAPER, 0.45),
    capDark: blend(cap, INK, 0.35),
    soil,
    soilLight: blend(soil, PAPER, 0.16),
    soilDark: blend(soil, INK, 0.3),
    edge: blend(soil, INK, 0.8),
    plank,
    plankLight: blend(plank, PAPER, 0.45),
    plankDark: blend(plank, INK, 0.4),
    accent: theme.accent,
  };
}
