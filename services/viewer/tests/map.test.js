// The level map, live and in a report file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { json, open, path } from "./harness.js";
import { repaired } from "./runs.js";

const middleOf = async (shape) => {
  const { x, y, width, height } = await shape.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

test("a finding leads to its place, and the map shows the level as it was played", async (t) => {
  const { run, versions } = await repaired();
  const { id } = versions[0].findings.find(({ kind }) => kind === "item_unreachable");
  const page = await open(t, `runs/${run}/findings?v=1&finding=${id}`);
  await page.getByRole("link", { name: "Show on the map" }).click();
  await page.locator(".places [aria-current]").getByText("Item unreachable").waitFor();

  // The floor is 12 wide with its top at 0, and the gem hangs at (5, 3).
  const floor = await page.locator(".world .solids path").boundingBox();
  const [gem, unit] = [await middleOf(page.locator(".world .unreachable circle")), floor.width / 12];
  assert.deepEqual([(gem.x - floor.x) / unit, (floor.y - gem.y) / unit].map(Math.round), [5, 3]);
  const { left, right } = await page.locator(".world .way.solver path").evaluate((way) => way.getBoundingClientRect().toJSON());
  assert.ok((left - floor.x) / unit < 2 && (right - floor.x) / unit > 9, "the solver's path goes from the start to the goal");

  await page.getByRole("checkbox", { name: "Solids" }).uncheck();
  assert.equal(await page.locator(".world .solids").isVisible(), false);
  await page.locator('.versions a[title^="Version 3"]').click();
  await page.locator(".world .items").waitFor();
  assert.equal(await page.locator(".world :is(.unreachable, .place)").count(), 0);
  assert.equal(await page.getByRole("checkbox", { name: "Solids" }).isChecked(), false);
});

test("the map zooms and pans by keys and by pointer, and the list of places brings one back into view", async (t) => {
  const page = await open(t, `runs/${(await repaired()).run}/map?v=1`, { viewport: { width: 400, height: 800 } });
  const [pane, floor] = [page.getByRole("application"), page.locator(".world .solids path")];
  await page.locator(".viewport.is-whole").waitFor();
  await pane.focus();
  const whole = await floor.boundingBox();
  for (const key of "+++") await page.keyboard.press(key);
  const near = await floor.boundingBox();
  assert.ok(near.width > 3 * whole.width);
  await page.keyboard.press("ArrowRight");
  assert.equal(Math.round(near.x - (await floor.boundingBox()).x), 80);
  await page.keyboard.press("0");
  assert.deepEqual(await floor.boundingBox(), whole);

  for (let times = 0; times < 3; times++) await page.getByRole("button", { name: "Zoom in" }).click();
  const middle = await middleOf(pane);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.mouse.move(middle.x - 150, middle.y);
  await page.mouse.up();
  assert.equal(Math.round(near.x - (await floor.boundingBox()).x), 150);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  assert.ok(Math.abs((await middleOf(page.locator(".place[aria-current] text"))).x - middle.x) < 2);
});

test("a report file holds the maps, and offers no play", async (t) => {
  const { run } = await repaired();
  await json(`report ${run} --html map.html`, 1);
  const page = await open(t, `${pathToFileURL(path("map.html"))}#/runs/${run}/map?v=1`);
  await page.locator(".world .unreachable").waitFor();
  assert.equal(await page.getByRole("link", { name: /^Play$|Replay in the game/ }).count(), 0);
});
