// One home, one viewer and one Chromium for all the tests. Judging a version is dear, so runs are made once.
//
// PLAYPROOF_BINARY names the program to test. KEEP_RUNS names a folder that keeps the runs for next time.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const binary =
  process.env.PLAYPROOF_BINARY ?? fileURLToPath(new URL("../../../target/debug/playproof", import.meta.url));
const folder = process.env.KEEP_RUNS ?? mkdtempSync(join(tmpdir(), "playproof-viewer-"));
const children = new Set();

mkdirSync(folder, { recursive: true });
after(async () => {
  for (const child of children) child.kill();
  if (browser.started) await (await browser()).close();
  if (!process.env.KEEP_RUNS) rmSync(folder, { recursive: true, force: true });
});

/** A path within the folder that commands run in. */
export const path = (name) => join(folder, name);

export function write(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), content);
}

/** Starts `playproof WORDS`, split at spaces. */
export function start(words, variables = {}) {
  const env = { ...process.env, PLAYPROOF_HOME: path("home"), ...variables };
  const child = spawn(binary, words.split(" "), { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
  children.add(child);
  return child;
}

export async function run(words, variables) {
  const child = start(words, variables);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { code, stdout, stderr };
}

/** Runs with `--json`, and insists on the exit code. */
export async function json(words, code = 0, variables = {}) {
  const outcome = await run(`${words} --json`, variables);
  assert.equal(outcome.code, code, outcome.stderr + outcome.stdout);
  return JSON.parse(outcome.stdout);
}

function lazy(make) {
  const get = () => (get.started ??= make());
  return get;
}

/** Gives a function that makes a run when it is first called, and resolves to what `make` gave. */
export function stored(name, make) {
  return lazy(async () => {
    if (!existsSync(path(`${name}.made.json`))) write(`${name}.made.json`, JSON.stringify(await make()));
    return JSON.parse(readFileSync(path(`${name}.made.json`), "utf8"));
  });
}

/** Starts a viewer on a free loopback port. */
export async function serve(words = "", variables = {}, address = "127.0.0.1") {
  const child = start(`view --no-open --listen ${address}:0 ${words}`.trim(), variables);
  for await (const line of createInterface(child.stdout)) return { url: line.match(/http:\S+/)[0], child };
  assert.fail(await text(child.stderr));
}

export const viewer = lazy(serve);

const browser = lazy(() => {
  const names = ["chromium-headless-shell", "chrome-headless-shell", "chromium", "google-chrome"];
  const find = () => `${execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")])}`.trim();
  // As in a desktop browser, a game on another site gets a process of its own.
  return chromium.launch({ executablePath: process.env.PLAYPROOF_CHROMIUM ?? find(), args: ["--site-per-process"] });
});

/**
 * Opens a route of the shared viewer, or any URL, in a page that lasts for the test `t`.
 * An uncaught error, or anything that the page's security policy blocks, fails the test.
 */
export async function open(t, route, options = {}) {
  const context = await (await browser()).newContext(options);
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(URL.canParse(route) ? route : `${(await viewer()).url}#/${route}`);
  return page;
}
