// Who is let in, and what the store may make a browser do. Every server here is on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { open, path, run, serve, viewer } from "./harness.js";
import { repaired } from "./runs.js";

const TOKEN = "a-token-for-these-tests";

/** `fetch` cannot set Host, and tidies paths. */
async function ask(server, route, headers = {}) {
  const [response] = await once(get(server.url, { path: `/${route}`, headers }), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("other hosts and other origins are refused", async () => {
  const server = await viewer();
  const { host, port } = new URL(server.url);
  for (const [headers, status] of [
    [{}, 200],
    [{ host: `localhost:${port}` }, 200],
    [{ origin: `http://${host}`, "sec-fetch-site": "same-origin" }, 200],
    [{ host: `rebound.example:${port}` }, 403],
    [{ host: `localhost.example:${port}` }, 403],
    [{ origin: "http://other.example" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
    [{ "sec-fetch-site": "same-site" }, 403],
  ]) {
    assert.equal((await ask(server, "api/runs", headers)).status, status, JSON.stringify(headers));
  }
  const linked = await ask(server, "", { "sec-fetch-site": "cross-site" });
  assert.equal(linked.status, 200);
  assert.match(
    linked.headers["content-security-policy"],
    /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
});

test("with a token, nothing of the store is shown without it", async (t) => {
  const { run: id, versions } = await repaired();
  const server = await serve(id, { PLAYPROOF_VIEW_TOKEN: TOKEN });
  assert.ok(!server.url.includes(TOKEN));
  for (const route of ["", "api/runs", `api/runs/${id}`, `files/${versions[0].media.clips[0].video}`]) {
    const statuses = [];
    for (const headers of [
      {},
      { authorization: "Bearer wrong" },
      { cookie: "playproof=1" },
      { authorization: `Bearer ${TOKEN}`, host: "viewer.example" },
    ]) {
      statuses.push((await ask(server, route, headers)).status);
    }
    assert.deepEqual(statuses, [401, 401, 401, 200], route);
  }
  assert.equal((await ask(server, "?token=wrong")).status, 401);
  assert.equal((await ask(server, "healthz", { host: "viewer.example" })).status, 200);

  const page = await open(t, server.url);
  await page.getByLabel("Token").fill(TOKEN);
  await page.keyboard.press("Enter");
  await page.getByText("The game falls short").waitFor();
  assert.equal(page.url(), server.url);
  assert.equal(await page.evaluate(() => document.cookie), "");
});

test("a note is refused from another origin, and without the token", async () => {
  const { run: id } = await repaired();
  const [local, guarded] = [await viewer(), await serve("", { PLAYPROOF_VIEW_TOKEN: TOKEN })];
  const authorization = `Bearer ${TOKEN}`;
  // An empty note gets past the guard and no further, so the run stays as it is.
  for (const [server, headers, answer] of [
    [local, { origin: new URL(local.url).origin }, /a note has/],
    [local, { origin: "http://other.example" }, /only its own page/],
    [local, { origin: "null" }, /only its own page/],
    [guarded, { authorization }, /a note has/],
    [guarded, { authorization, origin: "null" }, /only its own page/],
    [guarded, {}, /needs its token/],
  ]) {
    const response = await fetch(new URL(`api/runs/${id}/notes`, server.url), {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ text: "" }),
    });
    assert.match(await response.text(), answer, JSON.stringify(headers));
  }
});

test("a short token and a taken address are refused with the cause", async () => {
  const short = await run("view --no-open --listen 127.0.0.1:0", { PLAYPROOF_VIEW_TOKEN: "abc" });
  assert.ok(short.code === 2 && short.stderr.includes("fewer than 16"), short.stderr);
  const taken = await run(`view --no-open --listen ${new URL((await viewer()).url).host}`);
  assert.ok(taken.code === 2 && taken.stderr.includes("cannot listen"), taken.stderr);
});

test("footage is served by range, and no other blob or file at all", async () => {
  const [{ run: id, versions }, server] = [await repaired(), await viewer()];
  const key = versions[0].media.clips[0].video;
  const bytes = readFileSync(path(`home/store/${key}`));
  const part = await ask(server, `files/${key}`, { range: "bytes=4-11" });
  assert.deepEqual(
    [part.status, part.headers["content-range"], part.body],
    [206, `bytes 4-11/${bytes.length}`, bytes.subarray(4, 12)],
  );
  assert.deepEqual([part.headers["content-type"], part.headers["x-content-type-options"]], ["video/mp4", "nosniff"]);
  assert.deepEqual((await ask(server, `files/${key}`)).body, bytes);
  assert.equal((await ask(server, `files/${key}`, { range: `bytes=${bytes.length}-` })).status, 416);

  const blobs = readdirSync(path(`home/store/runs/${id}/blobs`));
  const others = [".bin", ".msgpack"].map(
    (ending) => `files/runs/${id}/blobs/${blobs.find((name) => name.endsWith(ending)) ?? assert.fail(ending)}`,
  );
  for (const route of [
    ...others,
    `files/runs/${id}/blobs/..%2Fjournal%2F00000000`,
    "page/../Cargo.toml",
    "page/..%2FCargo.toml",
  ]) {
    assert.equal((await ask(server, route)).status, 404, route);
  }
});

test("an unchanged answer is not sent twice", async () => {
  const route = `api/runs/${(await repaired()).run}`;
  const { headers } = await ask(await viewer(), route);
  assert.equal((await ask(await viewer(), route, { "if-none-match": headers.etag })).status, 304);
});
