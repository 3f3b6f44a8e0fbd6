/**
 * What suits each theme, for the choices that a doc leaves open.
 * @type {Record<string, Record<Exclude<keyof Style, "theme">, string>>}
 */
const THEMES = {
  forest: suit("day dusk night", "fruit firefly", "beetle mushroom", "bee bird", "shadow", "fox frog", "flag"),
  meadow: suit("day dusk", "coin fruit", "slime beetle", "bee", "boulder", "kid cat fox", "flag"),
  cave: suit("night", "gem", "slime rat", "bat", "lava boulder", "kid knight", "door"),
  desert: suit("day dusk", "coin gem", "beetle skeleton", "bird", "boulder", "kid fox", "door flag"),
  snow: suit("day night", "star gem", "slime rat", "bird", "avalanche", "fox kid", "flag"),
  volcano: suit("dusk night", "gem orb", "slime skeleton", "bat", "lava", "knight ninja", "portal"),
  castle: suit("dusk night", "coin heart", "skeleton rat", "bat ghost", "shadow", "knight", "door"),
  city: suit("dusk night", "coin", "rat robot", "drone", "water", "cat ninja", "door"),
  space: suit("night", "star orb", "robot slime", "drone", "shadow", "astronaut robot", "portal"),
  ocean: suit("day dusk", "coin star", "crab", "bird", "water", "frog cat", "flag"),
  sky: suit("day dusk", "feather star", "slime", "bird", "shadow", "kid cat", "portal"),
  swamp: suit("dusk night", "firefly orb", "slime mushroom", "ghost bee", "water", "frog", "portal"),
  factory: suit("day night", "gear", "robot", "drone", "lava", "robot", "door"),
  candy: suit("day dusk", "heart fruit", "slime", "bee", "boulder", "cat kid", "flag"),
};

/** @param {string[]} choices */
function suit(...[time, item, enemy, flyer, chaser, hero, goal]) {
  return { time, item, enemy, flyer, chaser, hero, goal };
}

/**
 * Completes the doc's choices, with a theme that suits as many of them as any does.
 * @param {Partial<Style>} chosen
 * @param {Random} random
 * @returns {Style}
 */
export function chooseStyle(chosen, random) {
  const picks = Object.values(chosen);
  /** @param {string} theme */
  const fit = (theme) => picks.filter((pick) => Object.values(THEMES[theme]).join(" ").includes(pick)).length;
  const theme = chosen.theme ?? random.shuffled(Object.keys(THEMES)).sort((a, b) => fit(b) - fit(a))[0];
  const rest = Object.entries(THEMES[theme]).map(([key, choices]) => [key, random.pick(choices.split(" "))]);
  return { theme, ...Object.fromEntries(rest), ...chosen };
}

/** @type {(key: string, value: string) => boolean} */
export function isDrawable(key, value) {
  if (key === "theme") return value in THEMES;
  return Object.values(THEMES).some((theme) => Reflect.get(theme, key).split(" ").includes(value));
}
