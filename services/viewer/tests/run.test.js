// Each tab of a finished run, served and as a report file.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { json, open, path, stored } from "./harness.js";
import { MARKUP, repaired } from "./runs.js";

const reportFile = stored("report-file", async () => {
  await json(`report ${(await repaired()).run} --html out/report.html`, 1);
  return pathToFileURL(path("out/report.html")).href;
});

const tab = (page, name) =>
  page.getByRole("navigation", { name: "Parts of the run" }).getByRole("link", { name }).click();
const section = (page, heading) => page.locator("section", { has: page.getByRole("heading", { name: heading }) });
const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** The frame that each video shows, once it has a picture. */
async function frames(page) {
  await page.waitForFunction(() => {
    const videos = [...document.querySelectorAll("video")];
    return videos.length > 0 && videos.every((video) => video.readyState >= 2 && !video.seeking);
  });
  return page.locator("video").evaluateAll((videos) => videos.map((video) => Math.floor(video.currentTime * 10)));
}

for (const source of ["served", "from a file"]) {
  describe(`a run ${source}`, () => {
    async function visit(t, route, options) {
      const { run } = await repaired();
      return open(
        t,
        source === "served" ? `runs/${run}${route}` : `${await reportFile()}${route && `#/runs/${run}${route}`}`,
        options,
      );
    }

    test("the overview says whether it works, what is wrong and what changed", async (t) => {
      const page = await visit(t, "");
      await sees(page, "The game falls short");
      await sees(page, "Version 3 misses 1 requirement");
      assert.equal(await page.locator(".stat", { hasText: "Requirements" }).locator("strong").innerText(), "2 of 3");
      const points = await page.locator(".score-chart a").evaluateAll((links) => links.map((link) => link.ariaLabel));
      const [first, second, third] = (await repaired()).versions.map((version) => version.score.toFixed(2));
      assert.deepEqual(points, [
        `Version 1, kept, scores ${first}`,
        `Version 2, rejected, scores ${second}`,
        `Version 3, best, scores ${third}`,
      ]);
      await sees(section(page, "What changed"), MARKUP);
      await section(page, "What could not be checked").getByRole("link", { name: "wombat" }).click();
      await sees(page.locator("[data-reveal]"), "The wombat must frobnicate");
    });

    test("the doc marks each requirement for the chosen version", async (t) => {
      const page = await visit(t, "/doc");
      const speed = page.locator(".doc-row", { hasText: "Run speed:" });
      await speed.getByRole("img", { name: "Pass" }).waitFor();
      assert.equal(await speed.locator(".value").innerText(), "6 tiles/s");
      await page.locator(".doc-row", { hasText: "wombat" }).getByRole("img", { name: "Unknown" }).waitFor();
      await sees(page, `Once upon a time ${MARKUP} lived`);

      await page.getByRole("link", { name: /^v1/ }).click();
      await page.getByRole("button", { name: "Not met" }).click();
      assert.deepEqual(await page.locator(".doc-row:visible .value").allInnerTexts(), ["4 tiles/s"]);
      await page.getByRole("link", { name: "See it" }).click();
      await sees(page.locator("[aria-current].item"), "Run speed differs from the doc");
    });

    test("a click on a finding seeks its footage to the tick, and the address keeps it", async (t) => {
      const page = await visit(t, "/findings?v=1");
      const { findings } = (await repaired()).versions[0];
      await section(page, "Unverifiable").getByRole("button", { name: "The sky is dull" }).waitFor();
      await section(page, "Confirmed").getByRole("button", { name: "Run speed" }).click();
      const { tick } = findings.find((finding) => finding.kind === "spec_mismatch");
      // Its clip is the five seconds that end a second after the tick.
      assert.deepEqual(await frames(page), [Math.ceil(Math.min(tick, 240) / 6) - 1]);
      await sees(page.locator(".finding"), "v3 fixed");

      await section(page, "Contradicted").getByRole("button", { name: MARKUP }).click();
      await page.reload();
      await sees(page.locator(".controls"), "tick 60");
      assert.deepEqual(await frames(page), [9]);
      await page.getByRole("link", { name: /^v3 \d/ }).click();
      await sees(section(page, "Fixed"), "Item unreachable");
    });

    test("two versions' footage plays in step", async (t) => {
      const page = await visit(t, "/footage?tick=30");
      await page.getByLabel("Compare with").selectOption("2");
      assert.deepEqual(await page.locator("figcaption b").allInnerTexts(), ["Version 2", "Version 3"]);
      assert.deepEqual(await frames(page), [4, 4]);
      await page.getByRole("button", { name: "One frame on" }).click();
      assert.deepEqual(await frames(page), [5, 5]);
      assert.match(page.url(), /tick=36/);

      await page.getByLabel("Speed").selectOption("4");
      await page.getByRole("button", { name: "Play", exact: true }).click();
      await page.waitForFunction(
        () => document.querySelector("[type=range]").value === document.querySelector("[type=range]").max,
      );
      await page.getByRole("button", { name: "Play", exact: true }).waitFor();
      const lasts = (await repaired()).versions.slice(1).map(({ media }) => Math.ceil(media.clips[0].ticks[1] / 6) - 1);
      assert.deepEqual(await frames(page), lasts);
    });

    test("changes give the reason, the effects and the code", async (t) => {
      const page = await visit(t, "/changes");
      const changed = (tone) => page.locator(`.diff .${tone} td`).allInnerTexts();
      await page.locator(".diff").waitFor();
      assert.deepEqual(await changed("good"), [
        "const speed = 6;",
        `const gem = { id: "gem", x: 5, y: 0 }; // ${MARKUP}`,
      ]);
      assert.equal(
        (await changed("bad"))[0],
        "const speed = 4;",
        "it was made from version 1, and not from the rejected one",
      );
      await sees(page.locator(".item", { hasText: "Item unreachable" }), "Fixed");

      await section(page, "Versions").getByRole("link", { name: "Version 2" }).click();
      await sees(page, `Rejected: ${(await repaired()).versions[1].reason}`);
      await sees(page.locator(".diff"), "speed = 3");
    });

    test("the timeline has every stage, and the models tab every exchange and its cost", async (t) => {
      const page = await visit(t, "/timeline");
      const round = section(page, "Round 2");
      await round.getByText("Playtest").click();
      await sees(round, "Solve");
      const stages = await round.locator(":scope > .job b, :scope > details > summary b").allInnerTexts();
      assert.deepEqual(stages, ["Fix", "Smoke test", "Playtest", "Cut the footage", "Critique", "Verify"]);

      await tab(page, "Models");
      await sees(page.locator(".stat", { hasText: "Cost" }), "$0.0150");
      await page
        .locator(".stills img")
        .first()
        .evaluate((picture) => (picture.scrollIntoView(), picture.decode()));
      await page.getByRole("button", { name: /Fixer round 2/ }).click();
      await sees(page.locator(".said").first(), `Lower the gem ${MARKUP}`);
    });

    test("every tab fits a phone, shows outside text as text, and asks only for its own files", async (t) => {
      const page = await visit(t, "/overview?v=1", { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
      const asked = [];
      page.on("request", (request) => asked.push(request.url()));
      const links = page.getByRole("navigation", { name: "Parts of the run" }).getByRole("link");
      await links.first().waitFor();
      for (const link of await links.all()) {
        await link.click();
        await link.and(page.locator("[aria-current]")).waitFor();
        await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
        assert.equal(await page.locator("main [role=alert], main script, main [onerror]").count(), 0, page.url());
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), page.url());
      }
      // A game is played under another name for the same server.
      const own = source === "served" ? `^http://(127.0.0.1|\\w+.localhost):${new URL(page.url()).port}/|` : "";
      assert.deepEqual(
        asked.filter((url) => !new RegExp(`${own}^(blob|data):`).test(url)),
        [],
      );
    });
  });
}

test("the keyboard alone goes from the list to a finding's frame", async (t) => {
  await repaired();
  const page = await open(t, "runs");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await sees(page, "Gem Walk");
  await press("/");
  await page.keyboard.type((await repaired()).run);
  await sees(page, /^1 run$/);
  await press("Tab", "Tab", "j", "Enter");
  await sees(page, "The game falls short");
  for (const [key, url] of [
    ["3", /findings$/],
    ["[", /v=2$/],
    ["[", /v=1$/],
  ]) {
    await press(key);
    await page.waitForURL(url);
    await page
      .locator(`nav [aria-current][href$="${new URL(page.url()).hash}"]`)
      .first()
      .waitFor();
  }
  await press("j", "Enter");
  await sees(page.locator(".finding h2"), "Run speed");
  const [frame] = await frames(page);
  await press(",", ",");
  assert.deepEqual(await frames(page), [frame - 2]);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press("t");
  await page.reload();
  await sees(page, "Gem Walk");
  assert.notEqual(await background(), light);
  await press("?");
  await page.getByRole("dialog").waitFor();
  await press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});
