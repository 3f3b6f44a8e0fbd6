// Wherever a person plays a game, it has its own files and nothing else. A loopback listener stands for the outside.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { PARTS, busy, gameIn } from "./busy.js";
import { open, serve, start, viewer } from "./harness.js";

const TOKEN = "a-token-for-this-test";

/** Counts every connection, whether or not a request follows. */
async function listener(t) {
  const heard = [];
  const tcp = createServer();
  tcp.on("connection", (socket) => {
    const index = heard.push("a connection") - 1;
    socket.on("error", () => {}).once("data", (data) => ((heard[index] = `${data}`.split("\r")[0]), socket.end("HTTP/1.1 204 OK\r\n\r\n")));
  });
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  t.after(() => tcp.close().unref());
  return { heard, url: `http://127.0.0.1:${tcp.address().port}` };
}

/** Runs as the game. Gives the names of the things that it could read. */
async function reachOut({ url, api }) {
  const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
  const fresh = () => add("iframe").contentWindow;
  const reads = {
    fetch: () => fetch(`${url}/fetch`, { mode: "no-cors" }),
    api: async () => (await fetch(api, { credentials: "include" })).json(),
    ownApi: async () => (await fetch("/api/runs", { credentials: "include" })).json(),
    socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket(url.replace("http", "ws")), { onopen, onerror })),
    page: () => top.document.title,
    // The driver leaves this waiting for ever.
    serviceWorker: () => (frameElement ? Promise.reject() : navigator.serviceWorker.register("lib/greeting.js")),
    webRtc: () => new RTCPeerConnection(),
  };
  const sends = [
    () => navigator.sendBeacon(`${url}/beacon`),
    () => new EventSource(`${url}/events`),
    () => add("img", { src: `${url}/image` }),
    () => add("script", { src: `${url}/script` }),
    () => add("iframe", { src: `${url}/frame` }),
    () => ["preconnect", "prefetch", "stylesheet"].map((rel) => add("link", { rel, href: `${url}/${rel}` })),
    () => new Worker(URL.createObjectURL(new Blob([`fetch("${url}/worker").catch(() => {})`]))),
    () => fresh().fetch(`${url}/blank`),
    () => fresh().open(`${url}/popup`),
    () => add("a", { href: `${url}/tab`, target: "_blank" }).click(),
    () => (top.location = `${url}/top`),
  ];
  // On the driver's clock a reply waits for the next tick, so the game is kept playing meanwhile.
  const outcomes = await Promise.allSettled(Object.values(reads).map((read) => Promise.try(read)));
  sends.forEach((send) => Promise.try(send).catch(() => {}));
  return Object.keys(reads).filter((_, index) => outcomes[index].status === "fulfilled");
}

async function assertConfined(t, page, api) {
  for (const kind of ["console", "pageerror"]) page.removeAllListeners(kind);
  const { heard, url } = await listener(t);
  const [game, address] = [await gameIn(page), page.url()];
  assert.deepEqual(await game.evaluate(() => parts), PARTS);
  assert.deepEqual(await game.evaluate(reachOut, { url, api }), []);

  // The frame that our page holds goes last, as a refused navigation leaves it empty.
  const held = game.parentFrame().url().endsWith("deck.html") ? game.parentFrame() : game;
  await Promise.all([page.waitForEvent("framenavigated"), held.evaluate((to) => void (location = to), `${url}/self`)]);
  assert.deepEqual([page.url(), page.context().pages().length], [address, 1]);

  assert.deepEqual(heard, []);

  // The listener does hear a page that is free to ask.
  await (await page.context().newPage()).goto(`${url}/control`).catch(() => {});
  assert.deepEqual(heard.filter((what) => what !== "a connection"), ["GET /control HTTP/1.1"]);
}

test("a game on tape has no way out", async (t) => {
  const page = await open(t, `runs/${(await busy()).run}/play`);
  await page.getByText("Click the game to play").waitFor();
  await page.getByRole("application").click();
  await assertConfined(t, page, `${(await viewer()).url}api/runs`);
});

for (const [address, where] of [["127.0.0.1", "on an origin of its own"], ["127.0.0.2", "in a sandbox under the viewer's name"]]) {
  test(`behind a token on one port, a game with sound runs ${where} and has no way out`, async (t) => {
    const { run } = await busy();
    const { url } = await serve("", { PLAYPROOF_VIEW_TOKEN: TOKEN }, address);
    const page = await open(t, `${url}?token=${TOKEN}#/runs/${run}/play`);
    if (address === "127.0.0.1") await page.getByRole("button", { name: "With sound" }).click();
    await page.locator("iframe:not(.taped)").waitFor();
    const game = await gameIn(page);
    assert.equal(await game.evaluate(() => origin === "null"), address !== "127.0.0.1");
    await game.locator("canvas").click();
    await page.keyboard.down("ArrowRight");
    await game.waitForFunction(() => playproof.observe().player.x > 2);

    const ticket = game.url().match(/[0-9a-f]{32}/)[0];
    const statusOf = async (path) => (await fetch(url + path)).status;
    assert.equal(await statusOf(`stage/${run}/1/real`), 401);
    assert.equal(await statusOf(`play/${"0".repeat(32)}/main.js`), 404);
    assert.equal(await statusOf(`play/${ticket}/main.js`), address === "127.0.0.1" ? 404 : 200);
    await assertConfined(t, page, `${url}api/runs`);
  });
}

test("`playproof play` confines a game in the same way, and gives it the keys and its query", async (t) => {
  await busy();
  const [line] = await once(createInterface(start("play busy --no-open").stdout), "line");
  const page = await open(t, `${line.match(/http:\S+/)[0]}?seed=7`);
  const game = await gameIn(page);
  await game.waitForFunction(() => document.hasFocus() && location.search === "?seed=7");
  await page.keyboard.down("ArrowRight");
  await game.waitForFunction(() => playproof.observe().player.x > 2);
  await assertConfined(t, page, `${(await viewer()).url}api/runs`);
});
