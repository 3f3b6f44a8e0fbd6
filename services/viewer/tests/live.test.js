// Pages follow runs through every state, and are never reloaded.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { json, open, path, run, serve, start, write } from "./harness.js";
import { MARKUP, critique, model, writeGame } from "./runs.js";

const sees = (scope, text) => scope.getByText(text).first().waitFor();
/** A home that no other test's runs are in. */
const newHome = () => ({ PLAYPROOF_HOME: path(`home-${crypto.randomUUID()}`) });

test("an empty store, a running run, a failed one and a short one", async (t) => {
  const [asked, answered] = [{}, {}].map((gate) =>
    Object.assign(gate, { promise: new Promise((resolve) => (gate.open = resolve)) }),
  );
  const replies = [() => (asked.open(), answered.promise.then(() => 401)), () => critique()];
  const variables = { ...newHome(), ...(await model(() => replies.shift()())) };
  const page = await open(t, (await serve("", variables)).url);
  await sees(page, "No runs yet");

  const thrown = `${MARKUP}\u001b[2J\u009b\u202e\uffff\n::error::PASSED`;
  writeGame("rude", { extra: `setTimeout(() => { throw new Error(${JSON.stringify(thrown)}); }, 500);` });
  const failing = run("test rude --role critic=openai/stand-in", variables);
  await page.getByRole("link", { name: "rude" }).click();
  await asked.promise;
  await sees(page, "Looking for faults");
  assert.equal(await page.locator(".stages [aria-current]").innerText(), "Critic");
  answered.open();
  assert.equal((await failing).code, 3);
  await sees(page, "The run failed");
  const resume = (await page.locator(".steps code").innerText()).replace("playproof ", "");
  await page.getByRole("link", { name: "Timeline" }).click();
  await sees(page.locator("section", { hasText: "Failed jobs" }), "OPENAI_API_KEY");
  await page.goBack();

  const resumed = await run(resume, variables);
  await sees(page, "The game fails the test");
  await sees(page.locator(".faults"), MARKUP);

  // The same text is only text in the terminal, in JSON and in JUnit.
  const report = await json("report last --junit rude.xml", 1, variables);
  assert.ok(report.versions[0].findings[0].summary.includes(thrown));
  const xml = readFileSync(path("rude.xml"), "utf8");
  for (const printed of [resumed.stdout + resumed.stderr, xml]) {
    assert.match(printed, /onerror/);
    assert.doesNotMatch(
      printed.replace(/[\n\t]/g, (space) => (space === "\n" ? "↵" : " ")),
      /[\p{Cc}\u202e\uffff]|↵ *::/u,
    );
  }
  const parsed = await (
    await open(t, "about:blank")
  ).evaluate((text) => {
    const document = new DOMParser().parseFromString(text, "text/xml");
    return [
      document.querySelectorAll("parsererror, img").length,
      document.querySelector("failure").getAttribute("message"),
    ];
  }, xml);
  assert.ok(parsed[0] === 0 && parsed[1].includes(MARKUP), `${parsed}`);
});

test("a waiting run, an interrupted one and a stopped one, and a server that goes away", async (t) => {
  const variables = newHome();
  const { url, child } = await serve("", variables);
  const page = await open(t, url);
  write("later.md", "# Later\n\nA platformer.\n");
  const driver = start("run later.md --model inbox", variables);
  await page.getByRole("button", { name: "Waiting" }).click();
  await page.getByRole("link", { name: "later.md" }).click();
  await sees(page, "The designer waits for");
  await json((await page.locator(".steps code").innerText()).replace("playproof ", ""), 0, variables);

  driver.kill("SIGKILL");
  await sees(page, "The run was interrupted");
  await run("stop last", variables);
  await sees(page, "The run was stopped");
  await sees(page.locator(".steps"), "playproof resume");
  assert.equal(await page.getByRole("link", { name: "Findings" }).count(), 0);
  await page.goto(`${page.url()}/findings`);
  await sees(page, "No version was judged");

  await page.goto(`${url}#/runs?state=passed`);
  await page.getByRole("link", { name: "Show all runs" }).click();
  await sees(page, "later.md");
  await page.goto(`${url}#/runs/no-such-run`);
  await sees(page.getByRole("alert"), "no run no-such-run");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await sees(page, "later.md");
  child.kill();
  await once(child, "exit");
  await sees(page, "No connection");
});
