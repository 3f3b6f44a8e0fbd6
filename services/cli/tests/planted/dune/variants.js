const finish = ["FINISH = Infinity", "FINISH = 160"];

export const clean = {
  endless: [],
  "with a finish": [finish],
};

export const faulty = {
  "cactus too tall": ["goal_unreachable", finish, ["CACTUS_HEIGHT = 1.1", "CACTUS_HEIGHT = 2.4"]],
  "two ticks to time each jump": ["too_hard", finish, ["CACTUS_HEIGHT = 1.1", "CACTUS_HEIGHT = 1.85"]],
  "cacti are harmless": ["trivial_win", finish, ["over = Math.abs(x - cactus) < CACTUS_WIDTH && y < CACTUS_HEIGHT;", ""]],
  "throws after 100 m": ["runtime_error", ["dice = (dice", "if (x > 100) biomes.next();\n    dice = (dice"]],
  "listens for another key": ["input_ignored", ['event.code === "ArrowUp"', 'event.key === "Up"']],
};
