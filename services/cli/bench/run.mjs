// Measures Playproof beside the real-time baseline, and prints a Markdown table. See docs/benchmarks.md.
//
//   node run.mjs [SECTION…]     judge, play, search or scale; all of them by default

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** @typedef {{ seconds: number, gameSeconds: number }} Timing */
/** @typedef {[work: string, measured: string, target: string, met: boolean | null]} Row */

const root = fileURLToPath(new URL("../../..", import.meta.url));
const bench = join(root, "services/cli/bench");
const binaries = join(root, "target/release");
const scratch = mkdtempSync(join(tmpdir(), "playproof-bench-"));
const EXAMPLE = join(root, "templates/platformer-2d/examples/ember-trail.md");
const PUZZLE = join(root, "templates/puzzle-grid/examples/cellar-keys.md");
const BOTS = 3;
const TAPE_SECONDS = 60;
/** For the games that have no target, whose ratios are by the game-second all the same. */
const SHORT_TAPE_SECONDS = 20;
const REPEATS = 3;
/** A run this long evens out its own noise, and is not repeated. */
const LONG_RUN_SECONDS = 15;
const ENGINES = ["three/build/three.module.js", "three/build/three.core.js", "phaser/dist/phaser.min.js"];
const ONE_CORE = ["taskset", "--cpu-list", "0"];

const newFolder = () => mkdtempSync(join(scratch, "work-"));

/**
 * @param {string[]} command
 * @param {{ exitCodes?: number[], onStart?: (pid: number) => void }} options
 */
async function execute([program, ...args], { exitCodes = [0], onStart } = {}) {
  const [shown] = args.join(" ").replaceAll(root, "").replaceAll(`${scratch}/`, "").split("\n");
  console.error(`running ${basename(program)} ${shown}`);
  const began = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  onStart?.(Number(child.pid));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (!exitCodes.includes(code)) throw new Error(`${program} exited with ${code}:\n${stderr}`);
  return { stdout, seconds: (performance.now() - began) / 1000 };
}

/** Each call starts in an empty home. A game that falls short has still been judged. */
function playproof(/** @type {string[]} */ ...args) {
  return execute([join(binaries, "playproof"), "--json", "--home", newFolder(), ...args], { exitCodes: [0, 1] });
}

/**
 * @param {(string | number)[]} args
 * @param {{ prefix?: string[], onStart?: (pid: number) => void }} options
 * @returns {Promise<Timing>}
 */
async function measure(args, { prefix = [], onStart } = {}) {
  const command = [...prefix, join(binaries, "examples/measure"), ...args.map(String)];
  return JSON.parse((await execute(command, { onStart })).stdout);
}

/**
 * The run that took the median time.
 * @template {Timing} T
 * @param {() => Promise<T>} run
 */
async function typical(run) {
  const timings = [await run()];
  while (timings.length < REPEATS && timings[0].seconds < LONG_RUN_SECONDS) timings.push(await run());
  return median(timings.toSorted((one, other) => one.seconds - other.seconds));
}

/**
 * @template T
 * @param {T[]} sorted
 */
const median = (sorted) => sorted[Math.floor(sorted.length / 2)];
const speed = (/** @type {Timing} */ { seconds, gameSeconds }) => gameSeconds / seconds;
const figure = (/** @type {number} */ value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

async function kitGame(/** @type {string} */ doc) {
  const folder = newFolder();
  await execute([join(binaries, "examples/measure"), folder, "generate", doc]);
  return folder;
}

const exampleGame = () => kitGame(readFileSync(EXAMPLE, "utf8"));

/** The skeleton, with a shooter that a model wrote for it. */
function freeformGame() {
  const folder = newFolder();
  const parts = {
    "templates/freeform/game": "",
    "templates/common/game": "common",
    "services/cli/tests/cli/warden/game": "",
  };
  for (const [from, to] of Object.entries(parts)) cpSync(join(root, from), join(folder, to), { recursive: true });
  writeFileSync(join(folder, "data.js"), 'const GAME = { title: "Star Warden" };');
  return folder;
}

/** A level with one item for each 20 tiles. */
function level(/** @type {number} */ tiles) {
  return kitGame(`A platformer. The level is ${tiles} tiles long. Collect ${tiles / 20} gems and reach the flag.`);
}

/**
 * @param {string} page One of `games/*.html`.
 * @param {"observed" | "black box"} contract
 */
function runnerGame(page, contract) {
  const folder = newFolder();
  for (const engine of ENGINES) {
    if (basename(engine).startsWith(page)) cpSync(join(root, "node_modules", engine), join(folder, basename(engine)));
  }
  cpSync(join(bench, "games/runner.js"), join(folder, "runner.js"));
  cpSync(join(bench, `games/${page}.html`), join(folder, "index.html"));
  const source = contract === "observed" ? readFileSync(join(bench, "games/contract.js")) : "";
  writeFileSync(join(folder, "contract.js"), source);
  return folder;
}

/**
 * Judges a game, then films and cuts whatever it filmed short of three whole tapes, and adds the times.
 * @param {string} game
 * @param {string[]} options
 * @param {number} tapeSeconds
 */
async function judgeInFull(game, options, tapeSeconds) {
  const judged = await playproof("test", game, ...options);
  /** @type {number} */
  const filmed = JSON.parse(judged.stdout).versions[0].play.filmed_seconds;
  const each = Math.ceil(tapeSeconds - filmed / BOTS);
  if (each <= 0) return { seconds: judged.seconds, gameSeconds: filmed, own: { ...judged, filmed } };
  const rest = await measure([game, "film", newFolder(), ...Array(BOTS).fill(each)]);
  return { seconds: judged.seconds + rest.seconds, gameSeconds: filmed + rest.gameSeconds, own: { ...judged, filmed } };
}

/** @returns {AsyncGenerator<Row>} */
async function* judge() {
  const chromium = process.env.PLAYPROOF_CHROMIUM ?? (await execute(["which", "chromium-headless-shell"])).stdout.trim();
  /** @type {[name: string, game: string, options: string[], target: number | null][]} */
  const games = [
    ["the example game", await exampleGame(), ["--doc", EXAMPLE], 12],
    ["a puzzle-grid game", await kitGame(readFileSync(PUZZLE, "utf8")), ["--doc", PUZZLE], 5],
    ["a freeform game", freeformGame(), [], 5],
    ["a three.js game", runnerGame("three", "observed"), [], 5],
    ["a canvas game with an HTML score", runnerGame("hud", "observed"), [], null],
    ["a game of HTML elements", runnerGame("dom", "observed"), [], null],
  ];
  for (const [name, game, options, target] of games) {
    const tapeSeconds = target === null ? SHORT_TAPE_SECONDS : TAPE_SECONDS;
    const script = [process.execPath, join(bench, "baseline.mjs")];
    const { seconds } = await execute([...script, game, newFolder(), chromium, String(tapeSeconds)]);
    const baseline = { seconds, gameSeconds: BOTS * tapeSeconds };
    const ours = await typical(() => judgeInFull(game, options, tapeSeconds));
    const ratio = speed(ours) / speed(baseline);
    const times = [ours, baseline]
      .map((timing) => `${figure(timing.seconds)} s for ${figure(timing.gameSeconds)} s of film`)
      .join(" against ");
    const own = `\`test\` alone: ${figure(ours.own.seconds)} s, filming ${figure(ours.own.filmed)} s`;
    const measured = `**${figure(ratio)}×**: ${times} (${own})`;
    yield [`Judge ${name}`, measured, target ? `≥ ${target}×` : "none", target === null ? null : ratio >= target];
  }
}

/** @returns {AsyncGenerator<Row>} */
async function* play() {
  const example = await exampleGame();
  const searchable = speed(await typical(() => measure([example, "simulate", 50_000], { prefix: ONE_CORE })));
  yield ["Unfilmed play, searchable, one core", `**${figure(searchable)}×** real time`, "≥ 10,000×", searchable >= 10_000];

  const speeds = [];
  for (const page of ["hud", "phaser", "three"]) {
    const game = runnerGame(page, "black box");
    speeds.push(speed(await typical(() => measure([game, "play", TAPE_SECONDS], { prefix: ONE_CORE }))));
  }
  const middle = median(speeds.toSorted((one, other) => one - other));
  const [canvas, phaser, three] = speeds.map(figure);
  const measured = `**${figure(middle)}×** real time (2D canvas ${canvas}×, Phaser ${phaser}×, three.js ${three}×)`;
  yield ["Unfilmed play, black box, one core, median", measured, "≥ 100×", middle >= 100];
}

/** @returns {AsyncGenerator<Row>} */
async function* search() {
  const game = await level(200);
  const whole = await typical(() => measure([game, "search"]));
  const reach = { ...(await typical(() => measure([game, "reach"]))), gameSeconds: whole.gameSeconds };
  const share = (/** @type {Timing} */ timing) =>
    `**1/${figure(speed(timing))}**: ${figure(timing.seconds)} s for ${figure(timing.gameSeconds)} s of play`;
  yield ["Search a 200-tile level for the goal and all items", share(reach), "≤ 1/60", speed(reach) >= 60];
  yield ["The whole solver on that level: also trust check, softlocks, shortening and proofs", share(whole), "none", null];
}

/** @returns {AsyncGenerator<Row>} */
async function* scale() {
  const [example, short, long] = [await exampleGame(), await level(200), await level(2000)];
  /** @type {[name: string, once: (string | number)[], tenfold: (string | number)[]][]} */
  const jobs = [
    ["Search a level", [short, "search"], [long, "search"]],
    ["Film a tape", [example, "film", newFolder(), TAPE_SECONDS], [example, "film", newFolder(), 10 * TAPE_SECONDS]],
  ];
  for (const [name, small, large] of jobs) {
    const base = await typical(() => measure(small));
    let [pid, peak] = [0, 0];
    const sampler = setInterval(() => (peak = Math.max(peak, megabytesOf(pid))), 250).unref();
    const tenfold = await measure(large, { onStart: (started) => (pid = started) });
    clearInterval(sampler);
    const ratio = tenfold.seconds / base.seconds;
    const measured = `**${figure(ratio)}×**: ${figure(tenfold.seconds)} s against ${figure(base.seconds)} s; ${figure(peak)} MB`;
    yield [`${name} ten times as long`, measured, "≤ 12×; under 1,000 MB", ratio <= 12 && peak < 1000];
  }
}

/**
 * The proportional set size of a process and its descendants.
 * @param {number} pid
 * @returns {number}
 */
function megabytesOf(pid) {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1000;
    const threads = readdirSync(`/proc/${pid}/task`);
    const children = threads.flatMap((id) => readFileSync(`/proc/${pid}/task/${id}/children`, "utf8").match(/\d+/g) ?? []);
    return children.reduce((sum, child) => sum + megabytesOf(Number(child)), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

/** @type {Record<string, () => AsyncGenerator<Row>>} */
const SECTIONS = { judge, play, search, scale };

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
  if (!names.every((name) => name in SECTIONS)) throw new Error(`the sections are ${Object.keys(SECTIONS).join(", ")}`);
  const lines = ["| Work | Measured | Target | Met |", "|---|---|---|---|"];
  for (const name of names) {
    for await (const [work, measured, target, met] of SECTIONS[name]()) {
      lines.push(`| ${work} | ${measured} | ${target} | ${met === null ? "" : met ? "yes" : "**no**"} |`);
      console.error(lines.at(-1));
    }
  }
  console.log(`${lines.join("\n")}\n\nMeasured on ${availableParallelism()} cores of ${cpus()[0].model}.`);
} finally {
  rmSync(scratch, { recursive: true });
}
