// The list of runs, on a store of ten thousand.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, path, serve, stored } from "./harness.js";
import { repaired } from "./runs.js";

const COUNT = 10_000;
const idOf = (number) => `270101-0000-${`${number}`.padStart(8, "0")}`;

/** Copies of one summary. Each has an id and a score of its own, and every fourth has passed. */
const crowd = stored("crowd", async () => {
  const { run } = await repaired();
  const summary = readFileSync(path(`home/store/summaries/${run}`), "latin1");
  mkdirSync(path("crowd/store/summaries"), { recursive: true });
  for (let number = 0; number < COUNT; number++) {
    // In MessagePack, a short string follows 0xa0 plus its length, and a float follows 0xcb.
    const copy = Buffer.from(
      summary.replace(run, idOf(number)).replace("\xa5short", number % 4 ? "$&" : "\xa6passed"),
      "latin1",
    );
    copy.writeDoubleBE(((number * 7) % COUNT) / COUNT, copy.indexOf("\xa5score\xcb", 0, "latin1") + 7);
    writeFileSync(path(`crowd/store/summaries/${idOf(number)}`), copy);
  }
  return path("crowd");
});

test("ten thousand runs are paged, filtered, searched and sorted", async (t) => {
  const server = await serve("", { PLAYPROOF_HOME: await crowd() });
  for (const request of ["first", "second"]) {
    const began = performance.now();
    assert.equal((await (await fetch(`${server.url}api/runs`)).json()).total, COUNT);
    t.diagnostic(`the ${request} listing took ${Math.round(performance.now() - began)} ms`);
  }
  const page = await open(t, server.url);
  const heads = (number) => page.locator("tbody tr").first().getByText(idOf(number)).waitFor();
  await page.getByText("10,000 runs, page 1 of 200").waitFor();
  assert.equal(await page.locator("tbody tr").count(), 50);
  await heads(9999);
  await page.getByRole("button", { name: "Next" }).click();
  await heads(9949);
  await page.getByRole("button", { name: "Passed 2,500" }).click();
  await heads(9996);
  await page.getByLabel("Order").selectOption("Lowest score");
  await page.reload();
  await heads(0);
  await page.getByLabel("Search the runs").fill("GEM 00001236");
  await heads(1236);
  await page.getByText("1 run", { exact: true }).waitFor();
  server.child.kill();
});
