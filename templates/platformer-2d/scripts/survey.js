// Says in coordinates what a level's rows hold, for readers who cannot count columns.

/** @param {GameData} data */
export function survey(data) {
  return data.levels.map(surveyLevel).join("\n");
}

/**
 * @param {LevelData} level
 * @param {number} index
 */
function surveyLevel({ rows }, index) {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const lines = rows.flatMap((row, down) => {
    const exposed = row.replace(/#/g, (ground, x) => (rows[down - 1]?.[x] === "#" ? " " : ground));
    const runs = Array.from(exposed.matchAll(/([^ .])\1*/g), ({ 0: run, 1: mark, index: x }) =>
      run.length === 1 ? `${mark} ${x}` : `${mark} ${x}..${x + run.length - 1}`,
    );
    return runs.length === 0 ? [] : [`  y=${rows.length - 1 - down}: ${runs.join(", ")}`];
  });
  const heading = `Level ${index + 1}, ${width} by ${rows.length}. Each mark with its x; of the ground, only the top:`;
  return [heading, ...lines].join("\n");
}
