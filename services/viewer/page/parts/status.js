// Where a run stands, in a sentence, and what the user can do next.

import { h } from "../lib/dom.js";
import { counted, date, sentence, words } from "../lib/format.js";
import { command, icon, mark, toneOf } from "../lib/ui.js";
import { confirmed, numbered, requirements } from "./judged.js";

/** @import { Run, Span } from "../types.js" */

/** What each stage is doing while one of its tasks leads the run, in the order of the loop. @type {Record<string, string>} */
const DOING = {
  designer: "Reading the doc",
  assets: "Making the art",
  builder: "Building the game",
  recorder: "Bots are playing",
  media: "Cutting the footage",
  critic: "Looking for faults",
  verifier: "Testing each claim",
  fixer: "Fixing the game",
};
const LOOP = ["recorder", "media", "critic", "verifier"];
const REQUEST_ID_LENGTH = 12;

/** @param {Run} run */
export function status(run) {
  const [headline, detail] = wording(run);
  const text = h("div", { role: "status" }, h("h2", {}, headline), h("p", {}, sentence(detail)));
  const isOpen = !["passed", "short"].includes(run.state);
  return [
    h("div", { class: `status ${toneOf(run.state)}` }, mark(run.state), text, nextSteps(run)),
    isOpen && stages(run),
  ];
}

/** @param {Run} run @returns {[string, string]} */
function wording(run) {
  const best = numbered(run, run.best);
  const leading = run.timeline.findLast((span) => span.parent === null);
  switch (run.state) {
    case "running":
      if (!leading) return ["Waiting for its spec", "The batch reads each doc once, for all of its runs."];
      return [
        DOING[leading.stage],
        `${run.is_test ? "Testing" : leading.round > 0 ? `Round ${leading.round}` : "First version"}: ${inHand(run)}`,
      ];
    case "waiting":
      return [
        "Waiting",
        run.waits
          .map(
            ({ stage, reason, until }) =>
              `The ${stage} waits for ${reason}${until.time ? `, until ${date(until.time)}` : ""}.`,
          )
          .join(" "),
      ];
    case "interrupted":
      return ["The run was interrupted", "The command that drove it is gone. No finished work is lost."];
    case "stopped":
      return ["The run was stopped", run.reason];
    case "failed":
      return [run.is_refused ? "The input could not be used" : "The run failed", run.reason];
    case "passed":
      if (!best) return ["The doc was read", run.reason];
      if (!run.is_test)
        return [
          "The game works, and meets the doc",
          `Version ${best.n} reaches the target and meets every requirement.${unknowns(run)}`,
        ];
      return ["The game passes the test", `${run.reason}.${unknowns(run)}`];
    case "short":
      return [
        run.is_test ? "The game fails the test" : "The game falls short",
        run.is_test || !best ? run.reason : `${shortfall(run)} The run ended because ${run.reason}.`,
      ];
  }
}

/** @param {Run} run */
function shortfall(run) {
  const best = numbered(run, run.best);
  if (!best) return "";
  const blocking = confirmed(best).filter((finding) => finding.severity !== "low").length;
  const unmet = requirements(best).filter((check) => check.result !== "pass").length;
  const causes = [
    blocking > 0 && `has ${counted(blocking, "serious fault")}`,
    unmet > 0 && `misses ${counted(unmet, "requirement")}`,
    best.score < run.target && "scores under the target",
    !best.play.reached_gameplay && "never reaches gameplay",
  ];
  return `Version ${best.n} ${new Intl.ListFormat("en").format(causes.filter((cause) => cause !== false))}.`;
}

/**
 * A pass that rests on little must say so.
 * @param {Run} run
 */
function unknowns(run) {
  const count = numbered(run, run.best)?.checks.filter((check) => check.result === "unknown").length;
  return count ? ` ${counted(count, "check")} could not be decided.` : "";
}

/**
 * The tasks that are open and need no others.
 * @param {Run} run
 */
function inHand({ jobs }) {
  const tasks = jobs.filter((job) => job.state === "open").map((job) => job.task.replaceAll("_", " "));
  const counts = [...new Set(tasks)]
    .sort()
    .map((task) => /** @type {const} */ ([task, tasks.filter((other) => other === task).length]));
  return counts.map(([task, count]) => (count > 1 ? `${task} ×${count}` : task)).join(", ");
}

/** @param {Run} run */
function nextSteps(run) {
  const requests = run.waits.flatMap(({ until }) =>
    until.answered ? [`inbox show ${until.answered.slice(0, REQUEST_ID_LENGTH)}`] : [],
  );
  const canResume = ["interrupted", "stopped", "failed"].includes(run.state);
  const lines = [...(canResume ? [`resume ${run.run}`] : []), ...requests];
  return (
    lines.length > 0 &&
    h(
      "div",
      { class: "steps" },
      lines.map((line) => command(`playproof ${line}${run.flags}`)),
    )
  );
}

/**
 * The way of the version in hand through the loop.
 * @param {Run} run
 */
function stages(run) {
  const leading = run.timeline.filter((span) => span.parent === null);
  const now = leading.at(-1);
  if (!now) return null;
  const round = leading.filter((span) => span.round === now.round);
  const before = round.map((span) => span.stage).filter((stage) => !LOOP.includes(stage));
  const willBuild = now.version === 0 && !run.is_test && !before.includes("builder");
  const names = [...new Set([...before, ...(willBuild ? ["builder"] : []), ...LOOP])];
  const steps = names.map((name, index) => {
    const state = stepState(index - names.indexOf(now.stage), now, run);
    const sign = state
      ? mark(state)
      : h("span", { class: "mark plain", role: "img", "aria-label": "To come" }, icon("dash"));
    return h("li", { "aria-current": name === now.stage && "step" }, sign, words(name));
  });
  return h("ol", { class: "stages", "aria-label": "Stages" }, steps);
}

/** @param {number} ahead How many steps after the present one. @param {Span} now @param {Run} run */
function stepState(ahead, now, run) {
  if (ahead > 0) return null;
  return ahead < 0 || now.state === "done" ? "done" : run.state;
}
