import assert from "node:assert/strict";
import { test } from "node:test";

import { Random, generate, hold, thingsOf, unreached } from "./play.js";

function measure({ tuning }) {
  const rows = [...Array(40).fill(""), "P", "#".repeat(200)];
  const sim = createSimulation({ tuning, levels: [{ rows }] });
  const { state } = sim;
  hold(sim, "dash", 60);
  const dash_distance = state.x - 0.5;
  hold(sim, "right", 30);
  const { x, vx: run_speed } = state;
  hold(sim, "right jump", 1);
  const before = state.vy;
  hold(sim, "right jump", 1);
  const gravity = (before - state.vy) * 60;
  const jump_time = (2 + hold(sim, "right jump", () => state.vy <= 0.01)) / 60;
  const jump_height = state.y - 1;
  let fall_speed = 0;
  hold(sim, "right jump", () => (fall_speed = Math.max(fall_speed, -state.vy)) && state.grounded);
  return { run_speed, gravity, jump_time, jump_height, jump_distance: state.x - x, fall_speed, dash_distance };
}

test("play measures what the doc asks for", () => {
  const docs = [
    { run_speed: 7.5, jump_height: 3, jump_time: 0.4 },
    { run_speed: 3, jump_height: 10, dash_distance: 1.5 },
    { run_speed: 20, jump_height: 1.25, jump_time: 0.2, dash_distance: 10 },
    { gravity: 8, jump_distance: 10 },
    { gravity: 160, jump_height: 5, fall_speed: 5 },
    { gravity: 30, jump_time: 0.5, fall_speed: 30 },
    { run_speed: 9, jump_distance: 4 },
    { run_speed: 8, jump_height: 4, jump_time: 0.4, jump_distance: 7 },
    { jump_distance: 16 },
    { fall_speed: 40 },
  ];
  for (const targets of docs) {
    const measured = measure(generate(targets));
    for (const [metric, wanted] of Object.entries(targets)) {
      assert.ok(
        Math.abs(measured[metric] / wanted - 1) < 0.02,
        `${metric} ${measured[metric]} for ${JSON.stringify(targets)}`,
      );
    }
  }
});

const COUNTED = "checkpoint spike spring one_way_platform moving_platform crumbling_platform patroller flyer door";

function randomTargets(random) {
  const targets = {};
  const maybe = (probability, metric, value) => random.chance(probability) && (targets[metric] = value);
  maybe(0.6, "run_speed", random.whole(4, 13));
  maybe(0.6, "jump_height", random.pick([1.5, 2, 3, 4, 5]));
  maybe(0.3, "jump_time", random.pick([0.3, 0.4, 0.5]));
  for (const ability of ["double_jump", "wall_jump", "dash"]) maybe(0.2, ability, 1);
  maybe(0.3, "vertical", 1);
  maybe(0.6, targets.vertical ? "level_height" : "level_length", random.whole(100, 180));
  maybe(0.6, "item_count", random.whole(0, 30));
  maybe(0.15, "entities.chaser", 1);
  if (maybe(0.15, "endless", 1)) return targets;
  maybe(0.2, "level_count", 2);
  for (const kind of COUNTED.split(" ")) maybe(0.25, `entities.${kind}`, random.whole(0, 3));
  return targets;
}

test("every game has the doc's counts and size, and its goal and items can be reached", () => {
  for (let seed = 0; seed < 100; seed++) {
    const targets = randomTargets(new Random(`doc ${seed}`));
    const data = generate(targets, seed);
    const { rows } = data.levels[0];
    const built = {
      ...Object.fromEntries(COUNTED.split(" ").map((kind) => [`entities.${kind}`, thingsOf(data, kind).length])),
      "entities.chaser": data.levels.filter((level) => level.chaser).length,
      item_count: thingsOf(data, "item").length,
      level_count: data.levels.length,
      level_length: rows[0].length,
      level_height: rows.length,
    };
    const story = `seed ${seed}: ${JSON.stringify(targets)}`;
    for (const metric in built) assert.equal(built[metric], targets[metric] ?? built[metric], `${metric}, ${story}`);
    assert.deepEqual(unreached(data), [], story);
  }
});

test("no single key wins, and standing at any respawn place is safe", () => {
  for (let seed = 0; seed < 60; seed++) {
    const data = generate(randomTargets(new Random(`doc ${seed}`)), seed);
    for (const control of Object.keys(data.controls)) {
      const sim = createSimulation(data);
      hold(sim, control, 3000);
      assert.ok(sim.state.status !== "won" && sim.state.level === 0, `seed ${seed}: ${control}`);
    }
    const sim = createSimulation(data);
    for (const checkpoint of [{ index: -1 }, ...sim.level.things.filter((thing) => thing.kind === "checkpoint")]) {
      sim.state.checkpoint = checkpoint.index;
      respawn(sim);
      hold(sim, "", 2 * SWING_TICKS);
      assert.equal(sim.state.deaths, 0, `seed ${seed}: ${checkpoint.id}`);
    }
  }
});

test("counters bring their causes, and forbid them at 0", () => {
  const some = [1, null];
  for (let seed = 0; seed < 10; seed++) {
    const deadly = generate(
      { "counters.spike_deaths": some, "counters.pit_deaths": some, "counters.stomps": some },
      seed,
    );
    assert.ok(thingsOf(deadly, "spike").length > 0 && thingsOf(deadly, "patroller").length > 0);
    assert.match(deadly.levels[0].rows.at(-1), / /);
    const gentle = generate({ "counters.deaths": 0 }, seed).levels[0].rows;
    assert.doesNotMatch(gentle.at(-1), / /);
    assert.doesNotMatch(gentle.join(""), /[\^efEF]/);
  }
});

test("a key that the doc gives one job has no other", () => {
  const { controls } = generate({ dash: 1, "key.dash.Space": 1, "key.jump.KeyZ": 1, "key.left.KeyA": 0 });
  assert.deepEqual(
    [controls.dash[0], controls.jump, controls.left],
    ["Space", ["KeyZ", "ArrowUp", "KeyW"], ["ArrowLeft"]],
  );
});
