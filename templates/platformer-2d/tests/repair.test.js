import assert from "node:assert/strict";
import { test } from "node:test";

import { gameOf, generate, hold, repair, thingsOf, unreached } from "./play.js";

const runRight = (ticks) => ({ ticks, steps: [{ tick: 0, key_down: "ArrowRight" }] });
const marks = (data) => data.levels[0].rows.join("").replaceAll(/[ #^]/g, "").split("").sort();

const BLOCKED = {
  "a wide pit": ["P                       o G", "########             ######", "########             ######"],
  "a high wall": [...Array(8).fill("            ##"), "P           ##          o G", "###########################"],
  "a long bed of spikes": ["P      ^^^^^^^^^^^      o G", "###########################"],
  "a sealed floor": ["  o G", "#".repeat(20), "", "", "", "", "", "P", "#".repeat(20)],
  "a sealed room": ["                    #######", "P                   #   o G", "###########################"],
};

for (const [name, rows] of Object.entries(BLOCKED)) {
  test(`${name} is opened, and the level keeps its things`, () => {
    const data = gameOf(rows);
    assert.ok(unreached(data, 3000).includes("goal"));
    const drafts = repair(data, [{ kind: "goal_unreachable", tape: runRight(40) }]);
    assert.ok(drafts.length > 0);
    for (const draft of drafts) {
      assert.deepEqual(unreached(draft.data), [], draft.data.levels[0].rows.join("\n"));
      assert.deepEqual(marks(draft.data), marks(data));
      assert.match(draft.notes[0], /^f1: /);
    }
  });
}

test("a narrowed pit is still a pit", () => {
  const [draft] = repair(gameOf(BLOCKED["a wide pit"]), [{ kind: "goal_unreachable", tape: runRight(40) }]);
  assert.match(draft.data.levels[0].rows.at(-1), /^#+ {3,6}#+$/);
});

test("a key behind its own door is brought to the near side", () => {
  const data = gameOf([...Array(5).fill("          #"), "P         D  k  G", "#################"]);
  data.levels[0].rows.splice(0, 8);
  const [draft] = repair(data, [{ kind: "goal_unreachable", tape: runRight(120) }]);
  assert.deepEqual([unreached(draft.data), thingsOf(draft.data, "key").length], [[], 1]);
});

test("an item too high gets footholds, or is lowered, under the same id", () => {
  const data = gameOf(["           o", ...Array(8).fill(""), "P    o           o   G", "######################"]);
  const drafts = repair(data, [{ kind: "item_unreachable", subject: "item-1-2", tape: runRight(70) }]);
  assert.deepEqual(unreached(data, 3000), ["item-1-2"]);
  assert.deepEqual(
    [drafts[0], drafts.at(-1)].map((draft) => thingsOf(draft.data, "item")[1].y),
    [10, 2],
  );
  for (const draft of drafts) assert.deepEqual(unreached(draft.data), []);
});

test("a well that traps the player gets a way out", () => {
  const walls = Array(7).fill("######   ######");
  const data = gameOf(["P            G", ...walls, "###############"]);
  const [draft] = repair(data, [{ kind: "softlock", tape: runRight(120) }]);
  const rows = draft.data.levels[0].rows.map((row) => row.replace("P", " "));
  rows.splice(-2, 1, rows.at(-2).replace(" ", "P"));
  assert.deepEqual(unreached({ ...draft.data, levels: [{ rows }] }), []);
});

test("tuning comes before reach, and the likeliest jump first", () => {
  const data = gameOf(BLOCKED["a wide pit"]);
  const sound = { ...data.tuning };
  data.tuning.gravity *= 2;
  const miss = { id: "f2", kind: "spec_mismatch", metric: "jump_height", tuning: ["jumpSpeed", "gravity"] };
  const drafts = repair(data, [{ kind: "goal_unreachable", tape: runRight(40) }, miss], { jump_height: 3 });
  assert.deepEqual([drafts[0].data.tuning, drafts[0].data.levels, drafts.length], [sound, data.levels, 3]);
  assert.deepEqual(drafts[0].notes, ["f2: changed gravity from 75 to 37.5"]);
});

test("counts and length are brought to the doc's, up or down", () => {
  const data = generate({ item_count: 6, "entities.patroller": 2, "entities.moving_platform": 2, level_length: 150 });
  const mend = (metric, wanted, measured) =>
    repair(data, [{ kind: "spec_mismatch", metric, measured }], { [metric]: wanted })[0].data;
  const mended = [
    [mend("item_count", 9), (fixed) => thingsOf(fixed, "item").length, 9],
    [mend("entities.patroller", 3), (fixed) => thingsOf(fixed, "patroller").length, 3],
    [mend("entities.moving_platform", 1), (fixed) => thingsOf(fixed, "moving_platform").length, 1],
    [mend("level_length", 170, 150), (fixed) => fixed.levels[0].rows[0].length, 170],
    [mend("level_length", 140, 150), (fixed) => fixed.levels[0].rows[0].length, 140],
    [mend("level_count", 2), (fixed) => fixed.levels.length, 2],
  ];
  for (const [fixed, count, wanted] of mended) assert.deepEqual([count(fixed), unreached(fixed)], [wanted, []]);
});

test("a flat walk to the goal gets something to jump over", () => {
  const data = gameOf([`P${" ".repeat(38)}G`, "#".repeat(40)]);
  const [draft] = repair(data, [{ kind: "trivial_win" }]);
  const sim = createSimulation(draft.data);
  hold(sim, "right", 1000);
  assert.deepEqual([sim.state.status, unreached(draft.data)], ["playing", []]);
});

test("a checkpoint on a patrol route is moved off it", () => {
  const data = gameOf(["P         ---e  G", "#################"]);
  data.levels[0].rows.splice(-2, 0, "           C");
  const [draft] = repair(data, [{ kind: "death_loop", place: { x: 11.5, y: 1 } }]);
  const [{ x, y }] = thingsOf(draft.data, "checkpoint");
  assert.ok(y === 1 && x < 8, `${x}, ${y}`);
});

test("the hardest spot is eased and kept", () => {
  const pit = gameOf(["P              G", "######     #####", "######     #####"]);
  const [narrowed] = repair(pit, [{ kind: "too_hard", place: { x: 9, y: 0 } }]);
  assert.match(narrowed.data.levels[0].rows.at(-1), /# {4}#/);
  const spikes = gameOf(["P     ^^^^     G", "################"]);
  const [shortened] = repair(spikes, [{ kind: "too_hard", place: { x: 9, y: 1 } }]);
  assert.equal(thingsOf(shortened.data, "spike")[0].w, 3);
});

test("values that no game can run with are replaced, and sound data is left alone", () => {
  const data = generate();
  assert.deepEqual(repair(data, [{ kind: "boot_failure" }]), []);
  const broken = { ...data, style: { ...data.style, hero: "teapot" }, tuning: { ...data.tuning, jumpSpeed: "high" } };
  assert.deepEqual(repair(broken, [{ kind: "boot_failure" }])[0].data, data);
});
