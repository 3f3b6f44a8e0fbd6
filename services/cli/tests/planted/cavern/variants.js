const TOP = '"#                                       D                    #"';
const ROCK = "########################  ###################       ##########";
const ground = (row) => [ROCK, row];
const noFerry = ["y: 6, w: 3", "y: -9, w: 3"];
const well = [
  ground("########################  #########  ########       ##########"),
  ['##########",\n];', '##########",\n  "########################  ###################       ##########",\n];'],
  ["y: 6, w: 3", "y: 7, w: 3"],
];

export const clean = {
  plain: [],
  // The ferry rests on the far side for 25 seconds, and the gap is too wide without it.
  "long wait": [["rest: 40", "rest: 1500"], ["from: 45", "from: 42"], ground("########################  ################          ##########")],
  // With no ferry and no coyote time, the last gap can be cleared only from the last tick on the ledge.
  "frame-perfect jump": {
    patches: [noFerry, ["COYOTE = 6", "COYOTE = 0"], ["RUN = 0.11", "RUN = 0.115"], ground("########################  ###################      ###########")],
    allow: ["too_hard"],
  },
  "a well with a restart key": [
    ...well,
    ['jump: ["Space"] }', 'jump: ["Space"], restart: ["KeyR"] }'],
    ['jump: isDown("jump")', 'jump: isDown("jump"), restart: isDown("restart")'],
    ["if (game.done) return;", "if (game.done) return;\n  if (input.restart) Object.assign(game, start, { vx: 0, vy: 0 });"],
  ],
  "harmless noise": [
    ["const pressed = {};", 'const pressed = {};\nconsole.warn("beta");\nnew Image().src = "favicon.png";\nnavigator.sendBeacon("https://analytics.invalid/hit");\nnew Audio("data:audio/wav;base64,").play().catch(() => {});'],
  ],
  "random sparkles": [['box("#68d391"', 'box("#fff", left + Math.random() * 28, Math.random() * HEIGHT, 0.1, 0.1);\n  box("#68d391"']],
};

export const faulty = {
  "no ferry": ["goal_unreachable", noFerry],
  "key out of reach": ["goal_unreachable", ['"# k  ', '"#    '], [`[\n  ${TOP},\n  "#   `, `[\n  ${TOP},\n  "# k `]],
  "door ignores the key": ["goal_unreachable", [" && !game.key);", ");"]],
  "crystal in the roof": ["item_unreachable", [`[\n  "#${" ".repeat(33)}`, `[\n  "#${" ".repeat(32)}o`]],
  "crystal that cannot be taken": ["item_unreachable", ["if (near(crystal))", "if (near(crystal) && i !== 2)"]],
  "deep well": [
    "softlock",
    ...well,
  ],
  "a corner that never lets go": ["softlock", ["if (near(key)) g.key = true;", "if (near(key)) g.key = true;\n  if (g.key && g.x < 2 && g.y > 9) g.stuck = true;\n  if (g.stuck) Object.assign(g, { x: 1.5, y: 8, vy: 0 });"]],
  "pits do not kill": ["out_of_bounds", ["g.y < -1 || ", ""]],
  "the hilltop has no sides": ["inside_solid", ["if (hits(g.x + dx, g.y)) g.vx", "if (hits(g.x + dx, g.y) && (g.y < 7 || g.x < 14 || g.x > 22)) g.vx"]],
  "respawn on spikes": ["death_loop", ["x: start.x, y: start.y, vx: 0, vy: 0, deaths", "x: 29.5, y: start.y, vx: 0, vy: 0, deaths"]],
  "the key throws": ["runtime_error", ["if (near(key)) g.key = true;", "if (near(key)) { g.key = true; key.jingle.play(); }"]],
  "the exit throws later": ["runtime_error", ["g.done = near(exit);", 'g.done = near(exit);\n  if (g.done) Promise.resolve().then(() => JSON.parse("{saved"));']],
  "endless loop by the door": ["hang", ["if (near(key))", "while (g.x > 38) g.air++;\n  if (near(key))"]],
  "syntax error": ["boot_failure", ["function die() {", "function die( {"]],
  "never painted": ["blank_screen", ["  paint();\n", ""]],
  "one step a frame": ["refresh_rate_dependent", ["while (now - simulated > 16.6)", "if (now)"]],
  "left key unwired": ["input_ignored", ['left: isDown("left")', "left: false"]],
  "claims a win at the start": ["false_report", ['game.done ? "won"', 'game.frame > 30 ? "won"']],
  "update jumps higher than keys": ["false_report", ["update: step,", "update: (input) => { step(input); if (game.vy > 0) game.vy += 0.004; },"]],
  "observe gives NaN": ["false_report", ["player: { x: game.x,", "player: { x: game.x > 30 ? NaN : game.x,"]],
  "eats memory": ["hang", ["if (near(key))", "for (const heap = []; g.x > 15; ) heap.push(Array.from({ length: 1e6 }, Math.random));\n  if (near(key))"]],
};
