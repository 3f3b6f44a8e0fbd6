// Tapes in the live game: replay, seek, taking over, and where a saved play goes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PARTS, busy, gameIn } from "./busy.js";
import { json, open, path, run, write } from "./harness.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tickOf = async (page) => Number(await page.getByRole("slider").inputValue());
const stateOf = async (page) => (await gameIn(page)).evaluate(() => playproof.observe());

async function seek(page, tick) {
  await page.getByRole("slider").fill(`${tick}`);
  await page.locator('.game-screen[aria-busy="false"]').waitFor();
}

/** Lets the game run for at least this many ticks. */
async function runOn(page, ticks) {
  await page.waitForFunction((until) => document.querySelector("input[type=range]").value >= until, (await tickOf(page)) + ticks);
}

async function saveAs(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the tape").click()]);
  await download.saveAs(path(name));
  return JSON.parse(readFileSync(path(name), "utf8"));
}

test("a bot's tape replays to its win, and any tick looks the same however it is reached", async (t) => {
  const page = await open(t, `runs/${(await busy()).run}/play?v=1&clip=speedrunner&tick=40`);
  await page.getByText("Paused.").waitFor();
  assert.deepEqual(await (await gameIn(page)).evaluate(() => parts), PARTS);
  const at40 = await stateOf(page);
  assert.ok(at40.player.x > 2 && at40.status === "playing");

  await page.getByLabel("Speed").selectOption("4");
  await button(page, "Replay").click();
  await page.locator(".game-status").getByText("Won").waitFor();
  await seek(page, 39);
  assert.ok((await stateOf(page)).player.x < at40.player.x);
  await page.keyboard.press(".");
  await page.getByText("tick 40").waitFor();
  await page.locator('.game-screen[aria-busy="false"]').waitFor();
  assert.deepEqual(await stateOf(page), at40);
});

test("a play that takes over from a bot replays to the same state in the harness, which films and judges it", async (t) => {
  const page = await open(t, `runs/${(await busy()).run}/play?v=1&clip=speedrunner&tick=40`, { deviceScaleFactor: 2 });
  page.removeAllListeners("pageerror");
  await page.getByText("Paused.").waitFor();
  const { x } = (await stateOf(page)).player;
  await page.getByRole("application").focus();
  await page.keyboard.press("Enter");
  await runOn(page, 10);
  assert.equal((await stateOf(page)).player.x, x, "the bot's key is let go");
  await page.keyboard.down("ArrowLeft");
  await runOn(page, 5);
  await page.keyboard.up("ArrowLeft");
  const { width, height } = await page.getByRole("application").boundingBox();
  for (const share of [0.5, 0.9]) await page.getByRole("application").click({ position: { x: width / 4, y: height * share } });
  for (const key of ["Space", "l", "q"]) await page.keyboard.press(key);
  await page.getByLabel("Errors").getByText("quit is not defined").waitFor();
  await runOn(page, 5);
  await page.keyboard.press("Tab");
  await page.getByText("Paused.").waitFor();

  const { end, tape } = await saveAs(page, "mine.tape.json");
  assert.equal(tape.ticks, await tickOf(page));
  assert.ok(end.player.x < x && end.counters.luck > 0 && Math.abs(end.counters.clicked / 1000 - 160) < 2, JSON.stringify(end));
  assert.deepEqual([end.counters.presses, end.counters.loads], [2, 1]);
  write("other.tape.json", JSON.stringify({ format: 1, end, tape: { ...tape, steps: [], ticks: 6 } }));

  const [version] = (await json("test busy --tape mine.tape.json --tape other.tape.json", 1)).versions;
  assert.match(version.play.notes.join("\n"), /tape mine .* the same state as when it was saved\ntape other .* another state/);
  assert.deepEqual(version.findings.map(({ kind, verdict }) => [kind, verdict]), [["runtime_error", "confirmed"]]);
  assert.equal(version.media.clips[0].label, "tape mine");
  assert.equal(version.play.state_hash, (await busy()).versions[0].play.state_hash, "the bots' play is the same without it");
});

test("a tape that cannot be played is refused with its cause", async () => {
  const tape = (steps, ticks = 60) => JSON.stringify({ format: 1, tape: { seed: 1, ticks, steps } });
  await busy();
  for (const [content, cause] of [
    ["[", /cannot play the tape bad.json/],
    [tape([], 1e9), /a tape has from 1 to 36000/],
    [tape([{ tick: 9, key_down: "KeyA" }, { tick: 2, key_up: "KeyA" }]), /not in the order/],
    [tape([]).replace('"format":1', '"format":7'), /its format is 7/],
  ]) {
    write("bad.json", content);
    const { code, stderr } = await run("test busy --tape bad.json");
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
});

test("a note and its tape reach the next round", async (t) => {
  const { run: id } = await busy();
  const page = await open(t, `runs/${id}/play?v=1`);
  await page.getByText("Click the game to play").waitFor();
  await page.getByRole("application").click();
  await page.keyboard.down("ArrowRight");
  await runOn(page, 20);
  await page.getByLabel("Note").fill(" ");
  await button(page, "Send to the next round").click();
  await page.getByText("It was not sent: a note has").waitFor();
  await page.getByLabel("Note").fill("Run speed: 9 tiles/s");
  await button(page, "Send to the next round").click();
  const command = await page.locator(".command code").textContent();
  assert.match(command, new RegExp(`^playproof resume ${id}`));

  const next = (await json(command.replace("playproof ", ""), 1)).versions.at(-1);
  const { result, expected } = next.checks.find((check) => check.id === "run_speed");
  assert.deepEqual([result, expected], ["fail", 9]);
  assert.match(next.play.notes.join("\n"), /tape of note \d+ .* the same state as when it was saved/);
});

test("a game that hangs leaves the page working, and its tape", async (t) => {
  const page = await open(t, `runs/${(await busy()).run}/play?v=1`);
  await page.getByText("Click the game to play").waitFor();
  await button(page, "Play").click();
  await page.keyboard.press("h");
  await page.getByText("The game is not answering").waitFor();
  const { tape, end } = await saveAs(page, "hang.tape.json");
  assert.deepEqual([tape.steps.at(-1).key_down, end], ["KeyH", null]);
});
