// What is written for others: a game as one page or a zip, and a run as Markdown.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { PARTS, busy, gameIn } from "./busy.js";
import { json, open, path, run, write } from "./harness.js";
import { repaired } from "./runs.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const KINDS = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml", json: "application/json" };

/** By name. */
function unzip(zip) {
  const files = {};
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const [size, nameEnd] = [zip.readUInt32LE(at + 18), at + 30 + zip.readUInt16LE(at + 26)];
    const start = nameEnd + zip.readUInt16LE(at + 28);
    files[zip.toString("utf8", at + 30, nameEnd)] = inflateRawSync(zip.subarray(start, (at = start + size)));
  }
  return files;
}

test("one page plays from disk, asks for no other file, and lists the hashes of those that it holds", async (t) => {
  const { html } = await json(`export ${(await busy()).run} --html alone/game.html --force`);
  assert.deepEqual([html.sha256, html.warnings], [sha256(readFileSync(path("alone/game.html"))), []]);
  const page = await open(t, `${pathToFileURL(path("alone/game.html"))}`);
  assert.deepEqual(await (await gameIn(page)).evaluate(() => parts), PARTS);
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => playproof.observe().player.x > 2 && document.compatMode === "CSS1Compat");
  const manifest = JSON.parse(await page.locator("#playproof-manifest").textContent());
  assert.equal(manifest.sha256["lib/worker.js"], sha256(readFileSync(path("busy/lib/worker.js"))));
});

test("a zip plays from below a path, as on itch.io, matches its manifest, and is the same each time", async (t) => {
  const { run: id, versions } = await busy();
  const { zip } = await json(`export ${id} --version 1 --zip game.zip --force`);
  assert.equal((await json(`export ${id} --version 1 --zip again.zip --force`)).zip.sha256, zip.sha256);
  const { "playproof-manifest.json": listing, ...files } = unzip(readFileSync(path("game.zip")));
  const hashes = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
  assert.deepEqual(JSON.parse(listing), { run: id, version: 1, hash: versions[0].hash, sha256: hashes });

  const host = createServer(({ url }, response) => {
    const body = url.startsWith("/html/7/") && files[url.slice("/html/7/".length)];
    response.writeHead(body ? 200 : 404, { "content-type": KINDS[url.split(".").pop()] ?? "text/plain" }).end(body || "");
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  const page = await open(t, `http://127.0.0.1:${host.address().port}/html/7/index.html`);
  assert.deepEqual(await (await gameIn(page)).evaluate(() => parts), PARTS);

  write("again.zip", "mine");
  assert.match((await run(`export ${id} --zip again.zip`)).stderr, /exists and differs/);
});

test("Markdown gives the verdict and each version, with no markup of the game's", async () => {
  const { run: id } = await repaired();
  const { code, stdout } = await run(`report ${id} --markdown`);
  assert.equal(code, 1);
  assert.match(stdout, /^### ❌ Playproof: Gem Walk \(short\)/);
  assert.match(stdout, /\| 2 \| .* \| rejected: .* Slow the walk down \|\n\| 3 \| .* Lower the gem &lt;\/script/);
  assert.doesNotMatch(stdout, /</);
  await json(`report ${id} --markdown comment.md`, 1);
  assert.equal(readFileSync(path("comment.md"), "utf8"), stdout);
});

test("bash completes a flag with the script that `completions` prints", async () => {
  const complete = 'COMP_WORDS=(playproof export --z); COMP_CWORD=2; _playproof playproof --z export; echo "${COMPREPLY[@]}"';
  assert.equal(execFileSync("bash", { input: `${(await run("completions bash")).stdout}\n${complete}`, encoding: "utf8" }), "--zip\n");
});
