import assert from "node:assert/strict";
import { test } from "node:test";

import { gameOf, hold } from "./play.js";

const start = (rows, options) => createSimulation(gameOf(rows, options));
const FLOOR = "#".repeat(30);

test("a jump works for exactly the coyote time after a ledge", () => {
  const works = (late) => {
    const sim = start(["P", "###", "###", "###", "###", FLOOR], { tuning: { coyoteTicks: 5 } });
    hold(sim, "right", (state) => !state.grounded);
    hold(sim, "right", late - 1);
    hold(sim, "jump", 1);
    return sim.state.vy > 0;
  };
  assert.deepEqual([works(5), works(6)], [true, false]);
});

test("a press is remembered for exactly the buffer", () => {
  const fall = () => start(["P", "", "", "", FLOOR], { tuning: { bufferTicks: 4 } });
  const landing = hold(fall(), "", (state) => state.grounded);
  const works = (early) => {
    const sim = fall();
    hold(sim, "", landing - early);
    hold(sim, "jump", early + 1);
    return sim.state.vy > 0;
  };
  assert.deepEqual([works(4), works(5)], [true, false]);
});

test("letting go cuts a jump only when the tuning says so, and a second jump needs the ability", () => {
  const top = (tuning, again) => {
    const sim = start(["P", FLOOR], { tuning });
    hold(sim, "jump", 2);
    hold(sim, "", (state) => state.vy <= 0);
    if (again) hold(sim, "jump", (state) => state.vy <= 0);
    return Math.round(sim.state.y - 1);
  };
  const full = { variableJump: false };
  assert.deepEqual([top({}), top(full), top(full, true), top({ ...full, doubleJump: true }, true)], [1, 3, 3, 5]);
});

test("the fastest dash stops at a thin wall and at a locked door", () => {
  for (const mark of "#D") {
    const sim = start([`P  ${mark}`, FLOOR], { tuning: { dashDistance: 10, runSpeed: 20 } });
    hold(sim, "right dash", 30);
    assert.equal(sim.state.x, 3 - PLAYER_WIDTH / 2);
  }
});

test("a key opens one door", () => {
  const sim = start(["P k D D", FLOOR]);
  hold(sim, "right", 120);
  assert.deepEqual([sim.state.x, sim.state.keys], [6 - PLAYER_WIDTH / 2, 0]);
});

test("a wall slows the fall and can be jumped from", () => {
  const sim = start(["#P", "#", "#", "#", "#", "#", FLOOR], { tuning: { wallJump: true } });
  hold(sim, "left", 30);
  assert.equal(sim.state.vy, -3);
  hold(sim, "left jump", 1);
  assert.ok(sim.state.vx > 0 && sim.state.vy > 0);
});

test("platforms let the player up through them, carry the player, and crumble and return", () => {
  const oneWay = start(["===", " P", FLOOR]);
  hold(oneWay, "jump", 90);
  assert.equal(oneWay.state.y, 3);

  const ferry = start([" P", "MMM----", "", FLOOR]);
  hold(ferry, "", SWING_TICKS / 2);
  assert.deepEqual([ferry.state.x.toFixed(3), ferry.state.y], ["5.500", 3]);

  const brittle = start([" P", "%%%", "", FLOOR]);
  assert.equal(
    hold(brittle, "", (state) => !state.grounded),
    CRUMBLE_TICKS,
  );
  hold(brittle, "", REGROW_TICKS);
  hold(brittle, "jump", 50);
  assert.equal(brittle.state.y, 3);
});

test("each death is counted by its cause, and comes back at the last checkpoint", () => {
  const causes = { spikeDeaths: ["P C  ^", FLOOR], enemyDeaths: ["P C  e", FLOOR], pitDeaths: ["P C", "#####     #"] };
  for (const [counter, rows] of Object.entries(causes)) {
    const sim = start(rows);
    hold(sim, "right", (state) => state.deaths > 0);
    assert.deepEqual([sim.state[counter], sim.state.checkpointDeaths, sim.state.x], [1, 1, 2.5]);
  }
});

test("landing on an enemy stomps it, unless it is armoured", () => {
  const outcome = (mark) => {
    const sim = start(["P", "", mark, FLOOR]);
    hold(sim, "", (state) => state.stomps + state.deaths > 0);
    return sim.state.stomps;
  };
  assert.deepEqual(["e", "f", "E", "F"].map(outcome), [1, 1, 0, 0]);
});

test("the chaser spares a player who stays at the respawn place", () => {
  const sim = start(["P     C", FLOOR], { chaser: { speed: 4, wakesAt: 4 } });
  hold(sim, "right", (state) => state.x > 12);
  hold(sim, "", 2000);
  assert.equal(sim.state.deaths, 1);
});

test("an endless level repeats with its items, and a death ends it", () => {
  const sim = start(["P    o", FLOOR], { endless: true });
  hold(sim, "right", (state) => state.x > 100);
  assert.deepEqual([sim.state.lap, sim.state.items], [3, 4]);
  const short = start(["P    ^", FLOOR], { endless: true });
  hold(short, "right", 100);
  assert.equal(short.state.status, "lost");
});

test("a snapshot and an observation are untouched by later play, and loading repeats that play", () => {
  const sim = start(["P o k  D  o   f--  G", `#########%%%${FLOOR}`], { chaser: { speed: 1, wakesAt: 3 } });
  exposeContract(sim, {});
  const [saved, seen] = [playproof.save(), playproof.observe()];
  const before = JSON.stringify([saved, seen]);
  const [first, second] = [1, 2].map(() => {
    playproof.load(saved);
    hold(sim, "right", 90);
    return playproof.observe();
  });
  assert.deepEqual(first, second);
  assert.deepEqual(
    first.items.map((item) => item.taken),
    [true, true],
  );
  assert.deepEqual(
    first.entities.map((entity) => entity.kind),
    ["crumbling_platform", "flyer", "chaser"],
  );
  assert.equal(JSON.stringify([saved, seen]), before);
});
