import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, open } from "./play.js";

const xAfter = (row, turns) =>
  open(gameOf("#".repeat(row.length), row, "#".repeat(row.length))).take(turns).player.x - 0.5;

test("what blocks the way, and what clears it", () => {
  for (const [row, turns, x] of [
    ["#PB..E#", "rrrr", 3], // A block does not go onto the exit.
    ["#PBB.E#", "r", 1],
    ["#P~E#", "rr", 1],
    ["#PB~.E#", "rrr", 4],
    ["#PD.E#", "rr", 1],
    ["#PkDD.E#", "rrrr", 3],
    ["#PB+.E#", "r", 1],
    ["#oBPG.E#", "rr", 3],
    ["#oBPG.E#", "lrrr", 5],
  ]) {
    assert.equal(xAfter(row, turns), x, `${row} ${turns}`);
  }
});

test("the exit waits for the items, and without a gate for the switches", () => {
  for (const row of ["#+.PE#", "#oBPE#"]) {
    const { take } = open(gameOf("######", row, "######"));
    assert.equal(take("r").status, "playing");
    assert.equal(take(row.includes("+") ? "lllrrr" : "llrr").status, "won");
  }
});

test("undo takes back a sunk block, a key and a restart", () => {
  const { take } = open(gameOf("########", "#PB~kDE#", "########"));
  const sight = ({ player, entities, counters }) => ({ player, entities, keys: counters.keys, moves: counters.moves });
  const [start, far] = [sight(take("")), sight(take("rrrr"))];
  assert.deepEqual(sight(take("x")), start);
  assert.deepEqual(sight(take("z")), far);
  assert.deepEqual(sight(take("zzzzzz")), start);
});

test("a long tap is one move, a hold repeats, and a tap during a move is kept", () => {
  const movesAfter = (...holds) => {
    const { game } = open(gameOf("#########", "#P.....E#", "#########"));
    for (const [held, ticks] of [...holds, [{}, 20]]) for (let tick = 0; tick < ticks; tick++) game.update(held);
    return game.observe().counters.moves;
  };
  assert.equal(movesAfter([{ right: true }, 13]), 1);
  assert.equal(movesAfter([{ right: true }, 30]), 3);
  assert.equal(movesAfter([{ right: true }, 2], [{}, 2], [{ right: true }, 2]), 2);
});
