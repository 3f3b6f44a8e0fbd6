description: >-
  Only a skeleton, for a 2D keyboard game of any genre: it supplies the loop, input, sound, seeded randomness and the
  contract, and the programmer writes all the rest
needs_model: true

entry: index.html
data: { file: data.js, variable: GAME }
essential: [data.js, index.html, rules.js, draw.js, sound.js, main.js]
common: [basics.js, input.js, loop.js, panels.js, particles.js, pixels.js, random.js, sound.js, text.js]
scripts: { module: scripts/main.js }

# What a spec may use. The ranges are wide because nothing is built from them.
metrics:
  run_speed: { min: 0, max: 1000, default: 8 }
  input_delay: { min: 0, max: 1, default: 0.017 }
  can_run: { min: 0, max: 1, default: 1 }
  item_count: { min: 0, max: 10000, default: 10 }
  endless: { min: 0, max: 1, default: 0 }
  has_goal: { min: 0, max: 1, default: 0 }
  completion_time: { min: 0, max: 600, default: 40 }
  newbie_completion: { min: 0, max: 1, default: 0.7 }
  deterministic: { min: 1, max: 1, default: 1 }
  trivial_win: { min: 0, max: 1, default: 0 }
  turn_based: { min: 0, max: 1, default: 0 }
  solvable: { min: 1, max: 1, default: 1 }
  fewest_moves: { min: 1, max: 1000, default: 10 }
  most_moves: { min: 1, max: 1000, default: 30 }
  can_undo: { min: 0, max: 1, default: 0 }
  key.left.*: { min: 0, max: 1, default: 0 }
  key.right.*: { min: 0, max: 1, default: 0 }
