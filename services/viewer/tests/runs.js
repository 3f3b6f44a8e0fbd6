// The runs that the tests look at, and the stand-in for a model that helps to make them.

import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { json, stored, write } from "./harness.js";

/** Stands in docs, games and answers, and must only ever be seen as these characters. */
export const MARKUP = "</script><img src=x onerror=alert(1)>";

/** A walk to a flag that must be claimed with a key. Each value in capitals is for the caller to set. */
const WALK = `let s = { x: 1, gem: false, won: false }, last = performance.now(), owed = 0;
const speed = SPEED;
const gem = { id: "gem", x: 5, y: HEIGHT };
const down = new Set(), pen = document.querySelector("canvas").getContext("2d");
onkeydown = (e) => down.add(e.code);
onkeyup = (e) => down.delete(e.code);
function update(held) {
  if (s.won) return;
  s.x = Math.max(0.5, Math.min(11.5, s.x + ((!!held.right - !!held.left) * speed) / 60));
  s.gem ||= Math.abs(s.x - gem.x) < 0.5 && gem.y < 1;
  s.won = s.x > 10 && !!held.use;
}
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  for (owed += now - last, last = now; owed > 16.6; owed -= 1000 / 60)
    update({ left: down.has("ArrowLeft"), right: down.has("ArrowRight"), use: down.has("Space") });
  pen.fillStyle = "navy"; pen.fillRect(0, 0, 320, 180);
  pen.fillStyle = "gold"; pen.fillRect(s.x * 26 - 13, 124, 26, 26);
  pen.fillStyle = "cyan"; if (!s.gem) pen.fillRect(gem.x * 26 - 5, 135 - gem.y * 26, 10, 10);
});
window.playproof = {
  version: 1, ready: true, update, save: () => ({ ...s }), load: (saved) => { s = { ...saved }; },
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], use: ["Space"] },
  world: () => ({ bounds: { x: 0, y: -1, w: 12, h: 7 }, solids: [{ x: 0, y: -1, w: 12, h: 1 }] }),
  observe: () => ({ status: s.won ? "won" : "playing", player: { x: s.x, y: 0, w: 1, h: 1, grounded: true },
    goal: { x: 10.5, y: 0 }, items: [{ ...gem, taken: s.gem }] }),
};
`;

const DOC = `# Gem Walk

## Story

Once upon a time ${MARKUP} lived on a hill.

## Rules

- Collect 1 gem.
- Run speed: 6 tiles/s
- The wombat must frobnicate 3 zorbs.
`;

export function writeGame(folder, { speed = 6, height = 0, extra = "" } = {}) {
  write(
    `${folder}/index.html`,
    '<!doctype html><canvas width="320" height="180"></canvas><script src="game.js"></script>',
  );
  write(`${folder}/game.js`, WALK.replace("SPEED", speed).replace("HEIGHT", height) + extra);
}

/**
 * Serves as `openai/stand-in` on loopback. `answer` gets the request as text, and gives a reply or an HTTP status.
 * Gives the variables that point a command at it.
 */
export async function model(answer) {
  const server = createServer(async (request, response) => {
    const reply = await answer(JSON.stringify(await readJson(request)));
    const choices = [{ message: { content: JSON.stringify(reply) }, finish_reason: "stop" }];
    response.statusCode = typeof reply === "number" ? reply : 200;
    response.setHeader("connection", "close");
    response.end(
      response.statusCode === 200
        ? JSON.stringify({ choices, usage: { prompt_tokens: 1000, completion_tokens: 100 } })
        : "no",
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  write("playproof.toml", '[models."openai/stand-in"]\nprice = { input = 2, output = 10 }\n');
  return { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}`, OPENAI_API_KEY: "sk-stand-in-0123456789" };
}

export function critique(...claims) {
  const full = claims.map((claim) => ({
    kind: "other",
    cel: null,
    clip: "speedrunner",
    from_tick: 0,
    to_tick: 60,
    ...claim,
  }));
  return { claims: full, ratings: [{ check: "critic_feel", passes: true, reason: "it reads well", rests_on: [] }] };
}

/**
 * The report of a run that falls short by the one line of its doc that cannot be read. Version 1 is too slow and
 * has its gem out of reach, version 2 is slower still and is rejected, and version 3 mends both.
 */
export const repaired = stored("repaired", async () => {
  writeGame("walk", { speed: 4, height: 3 });
  write("walk.md", DOC);
  const edit = (find, replace) => ({ path: "game.js", find, replace });
  const fixes = [
    { change: "Slow the walk down", edits: [edit("speed = 4", "speed = 3")] },
    {
      change: `Lower the gem ${MARKUP}`,
      edits: [edit("speed = 4", "speed = 6"), edit("y: 3 };", `y: 0 }; // ${MARKUP}`)],
    },
  ];
  const variables = await model((request) => {
    if (request.includes("rests_on")) {
      return critique(
        { kind: "goal_unreachable", subject: "goal", summary: `The flag cannot be reached ${MARKUP}` },
        { subject: "plain_sky", summary: "The sky is dull" },
      );
    }
    const { change, edits } = fixes.shift();
    return { read: [], edits, notes: [{ ids: ["run_speed"], change }] };
  });
  return json(
    "run walk.md --from walk --rounds 2 --role critic=openai/stand-in --role fixer=openai/stand-in",
    1,
    variables,
  );
});
