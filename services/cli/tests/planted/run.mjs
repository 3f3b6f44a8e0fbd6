// Plants each variant in a copy of its game, runs `playproof test` on it, and reports recall and false alarms.
// Usage: node run.mjs PLAYPROOF [FILTER…], where a filter matches part of "group game: variant".
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const MIN_RECALL = 0.95;
const ENGINE_FILES = ["phaser/dist/phaser.min.js", "pixi.js/dist/pixi.min.js", "three/build/three.module.js", "three/build/three.core.js"];
const here = path.dirname(fileURLToPath(import.meta.url));
const [binary, ...filters] = process.argv.slice(2);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "planted-"));

async function* cases() {
  for (const game of fs.readdirSync(here).filter((name) => fs.existsSync(path.join(here, name, "variants.js")))) {
    const { clean, faulty } = await import(path.join(here, game, "variants.js"));
    for (const [name, variant] of Object.entries(clean)) yield { group: "clean", game, name, patches: variant.patches ?? variant, allow: variant.allow ?? [] };
    for (const [name, [kind, ...patches]] of Object.entries(faulty)) yield { group: "faulty", game, name, patches, kind };
  }
}

function plant({ game, name, patches }) {
  const folder = path.join(scratch, `${game} ${name}`.replaceAll(" ", "-"));
  fs.cpSync(path.join(here, game), folder, { recursive: true, filter: (file) => !file.endsWith("variants.js") });
  for (const file of ENGINE_FILES) fs.cpSync(path.join(here, "../../../../node_modules", file), path.join(folder, "node_modules", file));
  let source = fs.readFileSync(path.join(folder, "game.js"), "utf8");
  for (const [from, to] of patches) {
    if (!source.includes(from)) throw new Error(`${game}: ${name}: the game has no ${JSON.stringify(from)}`);
    source = source.replaceAll(from, () => to);
  }
  fs.writeFileSync(path.join(folder, "game.js"), source);
  return folder;
}

function judge(planted) {
  const folder = plant(planted);
  const adapter = path.join(folder, "adapter.js");
  const flags = ["--json", "--home", path.join(scratch, "home"), ...(fs.existsSync(adapter) ? ["--adapter", adapter] : [])];
  const { stdout, status } = spawnSync(binary, ["test", folder, ...flags], { encoding: "utf8" });
  const report = JSON.parse(stdout);
  const version = report.versions?.[0];
  if (!version) return { isRight: false, seen: report.error ?? report.reason };
  const kinds = [...new Set(version.findings.filter((finding) => finding.verdict === "confirmed").map((finding) => finding.kind))];
  const isRight = {
    clean: () => status === 0 && kinds.every((kind) => planted.allow.includes(kind)),
    faulty: () => kinds.includes(planted.kind),
  }[planted.group]();
  return { isRight, seen: `${kinds.join(", ") || "nothing"} (exit ${status}, ${report.seconds.toFixed(1)} s)` };
}

const results = [];
for await (const planted of cases()) {
  const label = `${planted.group} ${planted.game}: ${planted.name}`;
  if (filters.length > 0 && !filters.some((filter) => label.includes(filter))) continue;
  const { isRight, seen } = judge(planted);
  results.push({ group: planted.group, isRight });
  console.log(`${isRight ? "ok  " : "MISS"} ${label}: expected ${planted.kind ?? "nothing"}, confirmed ${seen}`);
}
if (process.env.KEEP_PLANTED) console.log(`The games and their runs are in ${scratch}`);
else fs.rmSync(scratch, { recursive: true });

const [faulty, clean] = ["faulty", "clean"].map((wanted) => {
  const group = results.filter((result) => result.group === wanted);
  return { all: group.length, right: group.filter((result) => result.isRight).length };
});
console.log(`Found ${faulty.right} of ${faulty.all} faults; false alarms on ${clean.all - clean.right} of ${clean.all} clean variants`);
const isGood = faulty.right >= MIN_RECALL * faulty.all && clean.right === clean.all;
process.exitCode = results.length > 0 && isGood ? 0 : 1;
