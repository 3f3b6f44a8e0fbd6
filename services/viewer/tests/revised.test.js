// What a page says of a run whose doc is edited, whose faults come back, or that is deleted.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, open, path, serve, write } from "./harness.js";
import { repaired, writeGame } from "./runs.js";

test("each version stands beside the doc that judged it, until the run is deleted", async (t) => {
  const variables = { PLAYPROOF_HOME: path(`home-${crypto.randomUUID()}`) };
  const doc = path("private-folder/edited.md");
  writeGame("edited");
  write("private-folder/edited.md", "# Edited\n\n- Run speed: 6 tiles/s\n");
  const { run: id } = await json(`run ${doc} --from edited --rounds 0`, 0, variables);
  write("private-folder/edited.md", "# Edited\n\n- Collect 1 gem.\n- Run speed: 9 tiles/s\n");
  await json(`resume ${id}`, 1, variables);

  const page = await open(t, `${(await serve("", variables)).url}#/runs/${id}/doc?v=1`);
  const marked = (result) => page.locator(`[data-results=${result}] .prose`).allInnerTexts();
  await page.getByText("It has changed since").waitFor();
  assert.deepEqual(await marked("pass"), ["Run speed: 6 tiles/s"]);
  await page.getByRole("link", { name: /^v2/ }).click();
  await page.getByText("It has changed since").waitFor({ state: "detached" });
  assert.deepEqual([await marked("pass"), await marked("fail")], [["Collect 1 gem."], ["Run speed: 9 tiles/s"]]);

  await json(`report ${id} --html edited.html`, 1, variables);
  const file = readFileSync(path("edited.html"), "utf8");
  assert.deepEqual([file.includes("edited.md"), file.includes("private-folder")], [true, false]);

  await json("gc --older-than 0s", 0, variables);
  await page.getByRole("alert").getByText(`there is no run ${id}`).waitFor();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a fault that comes back is not counted as fixed, and a rejected version's fix is", async (t) => {
  const { run: id, versions } = await repaired();
  const page = await open(t, "runs");
  const [fault] = versions[0].findings.filter((finding) => versions[2].fixed.includes(finding.id));
  const run = await (await page.request.get(new URL(`api/runs/${id}`, page.url()).href)).json();
  await page.route(`**/api/runs/${id}`, (route) => route.fulfill({ json: run }));
  Object.assign(run.versions[1], { findings: [], fixed: [fault.id] });
  Object.assign(run.versions[2], { findings: [fault], fixed: [] });
  for (const [isKept, shown, count] of [
    [false, 2, 1],
    [true, 3, 0],
  ]) {
    run.versions[1].kept = isKept;
    await page.goto(new URL(`#/runs/${id}/overview?v=${shown}`, page.url()).href);
    const figure = await page.locator(".stat", { hasText: "Confirmed faults" }).innerText();
    assert.equal(Number(figure.match(/(\d+) fixed/)?.[1] ?? 0), count);
    await page.getByRole("link", { name: /^Findings/ }).click();
    await page.locator(".overview").waitFor({ state: "detached" });
    assert.equal(await page.getByRole("link", { name: "fixed in" }).count(), count);
  }
});
