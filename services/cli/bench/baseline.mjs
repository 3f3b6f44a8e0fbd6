// The usual way to playtest a browser game: Playwright plays and records three bots at once in real time,
// then ffmpeg labels the recordings and joins them.
//
//   node baseline.mjs GAME_FOLDER OUTPUT_FOLDER CHROMIUM [SECONDS]

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { Browser, Keyboard } from "playwright-core" */

const [game, output, executablePath, seconds = "60"] = process.argv.slice(2);
const SIZE = { width: 640, height: 360 };

/** @type {Record<string, (keyboard: Keyboard) => Promise<void>>} One move of each bot. */
const BOTS = {
  random: (keyboard) => keyboard.press(["ArrowLeft", "ArrowRight", "Space"][Math.floor(Math.random() * 3)], { delay: 250 }),
  speedrunner: async (keyboard) => {
    await keyboard.down("ArrowRight");
    await keyboard.press("Space", { delay: 300 });
    await sleep(200);
  },
  newbie: async (keyboard) => {
    await keyboard.press("ArrowRight", { delay: 500 });
    await keyboard.press("Space", { delay: 150 });
  },
};

/** Playwright looks for ffmpeg among its own downloads, so the system's is linked in there. */
function lendFfmpeg() {
  const manifest = new URL("browsers.json", import.meta.resolve("playwright-core"));
  /** @type {{ name: string, revision: string }[]} */
  const downloads = JSON.parse(readFileSync(manifest, "utf8")).browsers;
  const folder = resolve(output, `ffmpeg-${downloads.find(({ name }) => name === "ffmpeg")?.revision}`);
  mkdirSync(folder, { recursive: true });
  const ffmpeg = execFileSync("which", ["ffmpeg"], { encoding: "utf8" }).trim();
  symlinkSync(ffmpeg, join(folder, process.platform === "darwin" ? "ffmpeg-mac" : "ffmpeg-linux"));
  process.env.PLAYWRIGHT_BROWSERS_PATH = resolve(output);
}

/**
 * Returns the path of the recording.
 * @param {Browser} browser
 * @param {string} bot
 */
async function record(browser, bot) {
  const page = await browser.newPage({ viewport: SIZE, recordVideo: { dir: output, size: SIZE } });
  await page.route("http://localhost/**", (route) =>
    route.fulfill({ path: join(game, new URL(route.request().url()).pathname) }),
  );
  await page.goto("http://localhost/index.html?seed=1");
  const end = performance.now() + Number(seconds) * 1000;
  while (performance.now() < end) await BOTS[bot](page.keyboard);
  await page.close();
  return String(await page.video()?.path());
}

lendFfmpeg();
const { chromium } = await import("playwright-core");
const browser = await chromium.launch({ executablePath });
const bots = Object.keys(BOTS);
const videos = await Promise.all(bots.map((bot) => record(browser, bot)));
await browser.close();

const style = "x=10:y=10:fontsize=16:fontcolor=white:box=1:boxcolor=black@0.6";
const labelled = bots.map((bot, index) => `[${index}]drawtext=text='${bot} %{pts\\:hms}':${style}[${bot}];`);
const joined = `${bots.map((bot) => `[${bot}]`).join("")}concat=n=${bots.length}`;
execFileSync("ffmpeg", [
  ...videos.flatMap((video) => ["-i", video]),
  ..."-v error -c:v libx264 -preset veryfast -pix_fmt yuv420p -movflags faststart".split(" "),
  "-filter_complex",
  labelled.join("") + joined,
  join(output, "reel.mp4"),
]);
