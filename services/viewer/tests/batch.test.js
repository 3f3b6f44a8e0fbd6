import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { json, open, path, stored, write } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** Two batches of a game that never starts, which is the cheapest to judge. They differ in their seed. */
const batches = stored("batches", async () => {
  write("set/broken.html", "<!doctype html><script>throw new Error('no')</script>");
  write(`set/${MARKUP}.md`, "");
  const first = await json("batch set --slots 1 --html batch.html", 1);
  const second = await json("batch set --slots 1 --seed 2", 1);
  await json(`compare ${first.batch} ${second.batch} --html compare.html`);
  return { first, second };
});

const card = (page, title) => page.locator(".card", { has: page.getByRole("heading", { name: title, exact: true }) });

test("a batch is listed, shows its rates apart from what was refused, and leads to its runs", async (t) => {
  const { first } = await batches();
  const page = await open(t, "batches");
  await page.getByRole("link", { name: first.batch }).click();
  assert.match(await card(page, "Models").innerText(), /0%\s+0% to 79%/);
  assert.match(await card(page, "Not counted").innerText(), /<img src=x .*Refused\s+The doc is empty/s);
  await card(page, "Inputs").getByRole("link").click();
  await page.waitForURL(new RegExp(`#/runs/${first.runs[1].run}$`));
});

test("two batches are chosen and compared, with a warning that their exams differ", async (t) => {
  const { first, second } = await batches();
  const page = await open(t, `compare?b=${second.batch}`);
  await page.getByLabel("A, the baseline").selectOption(first.batch);
  assert.match(await page.locator(".caveat").innerText(), /--seed differs: 1 against 2/);
  assert.match(await card(page, "Docs").innerText(), /broken\.html.*Same/s);
});

test("the files show the same without a server", async (t) => {
  await batches();
  for (const [file, title] of [["batch.html", "Inputs"], ["compare.html", "Docs"]]) {
    const page = await open(t, pathToFileURL(path(file)).href);
    assert.match(await card(page, title).innerText(), /broken\.html/);
    assert.equal(await page.locator("main a").count(), 0);
  }
});
