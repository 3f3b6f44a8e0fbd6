import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, generate, repair, shortest } from "./play.js";

const MARKS = {
  "entities.block": "B",
  "entities.switch": "o",
  "entities.key": "k",
  "entities.door": "DG",
  "entities.pit": "~",
  item_count: "+",
};
const countOf = ({ levels }, marks) =>
  [...levels.flatMap((level) => level.rows).join("")].filter((mark) => marks.includes(mark)).length;

const DOCS = [
  {},
  { level_count: 3, "entities.block": 12, "entities.key": 6, item_count: 12 },
  { level_count: 2, "entities.switch": 3, "entities.pit": 2, "entities.door": 0 },
  { level_count: 4, "entities.switch": 4, "entities.key": 2, "entities.door": 2 },
  { level_count: 3, "entities.door": 5, fewest_moves: [20, null], most_moves: [null, 45] },
  { level_count: 2, "entities.block": 0, "entities.key": 3 },
  { level_count: 1, fewest_moves: 20, most_moves: 20 },
  { level_count: 3, fewest_moves: [null, 10], most_moves: [50, null] },
];

test("counts and lengths are the doc's, and each par is the fewest moves", () => {
  for (const [seed, targets] of [...DOCS, ...DOCS].entries()) {
    const data = generate(targets, seed);
    const pars = data.levels.map((level) => level.par);
    const found = { level_count: pars.length, fewest_moves: pars[0], most_moves: pars.at(-1) };
    for (const [metric, target] of Object.entries(targets)) {
      const [value, [min, max]] = [found[metric] ?? countOf(data, MARKS[metric]), [target, target].flat()];
      assert.ok(value >= (min ?? 0) && value <= (max ?? Infinity), `seed ${seed}: ${metric} is ${value}`);
    }
    for (const [index, level] of data.levels.entries()) {
      const { moves, states } = shortest(level);
      assert.equal(moves, level.par, level.rows.join("\n"));
      assert.ok(states < 300_000 && level.par > (pars[index - 1] ?? 0), `seed ${seed}: ${states} states, pars ${pars}`);
    }
  }
});

test("a doc's keys come first, and are taken from other controls", () => {
  const { controls } = generate({ level_count: 1, "key.restart.Backspace": 1, "key.up.KeyZ": 1 });
  assert.deepEqual([controls.restart, controls.up[0], controls.undo], [["Backspace", "KeyR"], "KeyZ", ["Delete"]]);
});

test("an unsolvable level gets one small change, which keeps it a puzzle", () => {
  for (const [rows, change] of [
    [["#######", "#P..DE#", "#...###", "#####"], "added a key"],
    [["#######", "#P.DkE#", "#..####", "####"], "moved the key"],
    [["########", "#B.o.GE#", "#P...###", "#....#", "######"], "moved the block"],
    [["########", "#P.Bo###", "#....#E#", "########"], "opened the wall"],
    [["#########", "#PBo###E#", "#########"], "drew new rooms"],
  ]) {
    const broken = gameOf(...rows);
    assert.equal(shortest(broken.levels[0]).moves, null);
    const [{ data, notes }] = repair(broken, { kind: "goal_unreachable" });
    assert.match(notes[0], new RegExp(change));
    assert.equal(shortest(data.levels[0]).moves, data.levels[0].par);
    assert.equal(countOf(data, "BD"), countOf(broken, "BD"));
  }
});

test("a dead end gets its restart back, and sound data gets no repair", () => {
  const data = generate({ level_count: 1 });
  const { restart, undo: _, ...moves } = data.controls;
  assert.deepEqual(repair({ ...data, controls: moves }, { kind: "softlock" })[0].data.controls.restart, restart);
  assert.deepEqual(repair(data, { kind: "goal_unreachable" }), []);
});
