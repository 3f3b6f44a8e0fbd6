// The skeleton has nothing to generate but its title.

/** @param {Order} order @returns {Draft} */
export function generate({ title }) {
  return {
    source: `// The game's title, and any numbers and levels that a person may want to tune.\nconst GAME = ${JSON.stringify({ title }, null, 2)};\n`,
    notes: ["Only the skeleton: rules.js, draw.js and sound.js hold a placeholder"],
  };
}
