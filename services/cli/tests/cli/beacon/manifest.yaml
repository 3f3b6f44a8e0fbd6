description: A walk to a beacon, which can be claimed while it is lit
entry: index.html
data: { file: data.js, variable: GAME }
common: [basics.js, input.js, loop.js]
scripts: { module: scripts/main.js, measure: scripts/measure.js }
metrics:
  has_goal: { min: 1, max: 1, default: 1 }
  flash_time: { min: 0.1, max: 2, default: 1, sort: time, meaning: how long the beacon stays lit }
