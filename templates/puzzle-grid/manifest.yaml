description: A turn-based puzzle on a grid, seen from above, with blocks to push, switches, keys and doors

entry: index.html
data: { file: data.js, variable: GAME }
essential: [data.js, index.html, sim/]
common: [basics.js, input.js, loop.js, panels.js, particles.js, pixels.js, random.js, sound.js, text.js]

scripts:
  module: scripts/main.js
  preload: [game/common/random.js, game/sim/rules.js]

metrics:
  turn_based: { min: 1, max: 1, default: 1 }
  solvable: { min: 1, max: 1, default: 1 }
  has_goal: { min: 1, max: 1, default: 1 }
  deterministic: { min: 1, max: 1, default: 1 }
  trivial_win: { min: 0, max: 0, default: 0 }
  can_undo: { min: 0, max: 1, default: 1 }
  can_restart: { min: 1, max: 1, default: 1 }
  input_delay: { min: 0, max: 0.017, default: 0.017 }
  newbie_completion: { min: 0, max: 1, default: 0.9 }
  key.left.*: { min: 0, max: 1, default: 0 }
  key.right.*: { min: 0, max: 1, default: 0 }
  key.up.*: { min: 0, max: 1, default: 0 }
  key.down.*: { min: 0, max: 1, default: 0 }
  key.undo.*: { min: 0, max: 1, default: 0 }
  key.restart.*: { min: 0, max: 1, default: 0 }

  level_count: { min: 1, max: 12, default: 4 }
  fewest_moves: { min: 8, max: 35, default: 14 }
  most_moves: { min: 15, max: 50, default: 35 }
  rising_moves: { min: 1, max: 1, default: 1 }

  # A level holds at most 4 blocks, 2 keys, 1 pit and 4 items.
  item_count: { min: 0, max: 36, default: 4 }
  entities.block: { min: 0, max: 36, default: 4 }
  entities.switch: { min: 0, max: 36, default: 4 }
  entities.key: { min: 0, max: 24, default: 2 }
  entities.door: { min: 0, max: 24, default: 2 }
  entities.pit: { min: 0, max: 12, default: 1 }

  # A counter above 0 asks for the thing that raises it.
  counters.level: { min: 1, max: 12, default: 1 }
  counters.moves: { min: 1, max: 1, default: 1 }
  counters.pushes: { min: 0, max: 1, default: 1 }
  counters.switches_pressed: { min: 0, max: 1, default: 1 }
  counters.gates_open: { min: 0, max: 1, default: 1 }
  counters.doors_unlocked: { min: 0, max: 1, default: 1 }
  counters.pits_filled: { min: 0, max: 1, default: 1 }
