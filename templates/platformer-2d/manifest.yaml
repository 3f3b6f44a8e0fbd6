description: A side-view platformer, with levels that run across or up

entry: index.html
data: { file: data.js, variable: GAME }
# What a model is always shown. It sees the other files in outline.
essential: [data.js, index.html, sim/]
common: [art.js, basics.js, input.js, loop.js, panels.js, particles.js, pixels.js, random.js, sound.js, text.js]

# Where the game draws generated art, when it has some.
assets:
  backdrop:
    about: Distant scenery behind a side-view pixel-art game, in soft colours, with no figures, platforms or text.
    shape: { picture: { width: 720, height: 400 } }
  hero:
    about: A pixel-art game's hero, in full figure, seen from the side and facing right, with bold simple shapes.
    shape: { sprite: { width: 32, height: 30 } }
  enemy:
    about: A small pixel-art enemy that walks, seen from the side and facing right, with bold simple shapes.
    shape: { sprite: { width: 28, height: 22 } }
  item:
    about: One bright pixel-art collectible, with a bold simple shape.
    shape: { sprite: { width: 20, height: 20 } }

# `module` exports `generate`, `repair` and `survey`. It can use the globals that `preload` defines.
scripts:
  module: scripts/main.js
  preload: [game/common/random.js, game/sim/level.js, game/sim/player.js, game/sim/things.js, game/sim/simulation.js]

# What the kit can build. `default` is typical of a game whose doc is silent; `tuning` lists what moves the metric.
metrics:
  run_speed: { min: 3, max: 20, default: 8, tuning: [runSpeed] }
  jump_height: { min: 1.25, max: 10, default: 3.4, tuning: [jumpSpeed, gravity] }
  jump_time: { min: 0.2, max: 1, default: 0.38, tuning: [jumpSpeed, gravity] }
  jump_distance: { min: 2.5, max: 16, default: 5.5, tuning: [runSpeed, jumpSpeed, gravity, fallGravityScale] }
  gravity: { min: 8, max: 160, default: 47, tuning: [gravity] }
  fall_speed: { min: 5, max: 40, default: 19, tuning: [fallSpeed, fallGravityScale] }
  coyote_time: { min: 0, max: 0.3, default: 0.1, tuning: [coyoteTicks] }
  jump_buffer: { min: 0, max: 0.3, default: 0.1, tuning: [bufferTicks] }
  dash_distance: { min: 1.5, max: 10, default: 4, tuning: [dashDistance] }
  input_delay: { min: 0, max: 0.017, default: 0.017 }
  can_run: { min: 1, max: 1, default: 1, tuning: [runSpeed] }
  can_jump: { min: 1, max: 1, default: 1, tuning: [jumpSpeed] }
  variable_jump: { min: 0, max: 1, default: 1, tuning: [variableJump] }
  double_jump: { min: 0, max: 1, default: 0, tuning: [doubleJump] }
  wall_jump: { min: 0, max: 1, default: 0, tuning: [wallJump] }
  dash: { min: 0, max: 1, default: 0, tuning: [dashDistance] }
  key.left.*: { min: 0, max: 1, default: 0 }
  key.right.*: { min: 0, max: 1, default: 0 }
  key.jump.*: { min: 0, max: 1, default: 0 }
  key.dash.*: { min: 0, max: 1, default: 0 }

  item_count: { min: 0, max: 300, default: 12 }
  level_count: { min: 1, max: 12, default: 1 }
  level_length: { min: 30, max: 2000, default: 140 }
  level_height: { min: 12, max: 1000, default: 22 }
  vertical: { min: 0, max: 1, default: 0 }
  endless: { min: 0, max: 1, default: 0 }
  has_goal: { min: 0, max: 1, default: 1 }
  completion_time: { min: 5, max: 600, default: 20 }
  newbie_completion: { min: 0, max: 1, default: 0.9 }
  deterministic: { min: 1, max: 1, default: 1 }
  trivial_win: { min: 0, max: 0, default: 0 }

  entities.checkpoint: { min: 0, max: 50, default: 2 }
  entities.spike: { min: 0, max: 100, default: 3 }
  entities.spring: { min: 0, max: 40, default: 1 }
  entities.one_way_platform: { min: 0, max: 100, default: 3 }
  entities.moving_platform: { min: 0, max: 40, default: 0 }
  entities.crumbling_platform: { min: 0, max: 60, default: 0 }
  entities.patroller: { min: 0, max: 60, default: 2 }
  entities.flyer: { min: 0, max: 60, default: 0 }
  entities.enemy: { min: 0, max: 100, default: 2 }
  entities.chaser: { min: 0, max: 12, default: 0 }
  entities.key: { min: 0, max: 12, default: 0 }
  entities.door: { min: 0, max: 12, default: 0 }

  # A counter above 0 asks for the thing that raises it; a counter of 0 forbids it.
  counters.level: { min: 1, max: 12, default: 1 }
  counters.keys: { min: 0, max: 1, default: 0 }
  counters.deaths: { min: 0, max: 1, default: 1 }
  counters.spike_deaths: { min: 0, max: 1, default: 1 }
  counters.pit_deaths: { min: 0, max: 1, default: 1 }
  counters.enemy_deaths: { min: 0, max: 1, default: 1 }
  counters.checkpoint_deaths: { min: 0, max: 1, default: 1 }
  counters.stomps: { min: 0, max: 1, default: 1 }
  counters.score: { min: 0, max: 1, default: 1 }
