// Chooses a repair for each confirmed finding.

import { matchContents } from "./contents.js";
import { addHurdles, ease, moveRespawn } from "./fairness.js";
import { generateData } from "./generate.js";
import { Patch } from "./patch.js";
import { METHODS, openWayToGoal, openWayToItem } from "./reach.js";
import { findScene } from "./scene.js";
import { isDrawable } from "./style.js";
import { chooseControls, retune } from "./tuning.js";

/** Findings that data with a missing or senseless value can cause. */
const BREAKDOWNS = ["boot_failure", "runtime_error", "input_ignored", "false_report", "hang", "blank_screen"];
/** The numbers in a tuning that may be 0. */
const OPTIONAL = ["coyoteTicks", "bufferTicks", "dashDistance", "runUpTicks"];

/**
 * One step, in several ways. Reach comes in a step of its own, last, because every other change can alter it.
 * @param {Order} order
 * @param {GameData} data
 * @param {Fault[]} faults
 * @returns {Patch[]}
 */
export function repairData(order, data, faults) {
  const basics = new Patch(order, data);
  mendBasics(
    basics,
    faults.filter((fault) => BREAKDOWNS.includes(fault.kind)),
  );
  if (basics.notes.length > 0) return [basics];

  const scenes = faults.map((fault) => ({ fault, scene: findScene(data, fault) }));
  const misses = faults.filter((fault) => fault.tuning.length > 0);
  const keeps = /** @type {const} */ (["jumpSpeed", "time", "gravity"]);
  const patches = keeps.slice(0, misses.length > 0 ? 3 : 1).map((keep) => {
    const patch = new Patch(order, data);
    mendTuning(patch, misses, keep);
    mendControls(
      patch,
      faults.filter(({ metric }) => metric?.startsWith("key.") || metric?.startsWith("dash")),
    );
    for (const { fault, scene } of scenes) {
      if (fault.kind === "softlock") openWayToGoal(patch, fault, scene, METHODS[0]);
      if (fault.kind === "death_loop") moveRespawn(patch, fault, scene);
      if (fault.kind === "too_hard") ease(patch, fault, scene);
      if (fault.kind === "trivial_win") addHurdles(patch, fault, scene);
    }
    // These move whole columns and levels, so they come after the edits that rely on a place.
    for (const fault of faults) {
      if (fault.metric) matchContents(patch, fault, fault.metric);
    }
    return patch;
  });
  const useful = patches.filter((patch) => patch.notes.length > 0);
  if (useful.length > 0) return useful.sort((a, b) => oddness(a.data.tuning) - oddness(b.data.tuning));

  return METHODS.map((method) => {
    const patch = new Patch(order, data);
    for (const { fault, scene } of scenes) {
      if (fault.kind === "goal_unreachable") openWayToGoal(patch, fault, scene, method);
      if (fault.kind === "item_unreachable") openWayToItem(patch, fault, scene, method);
    }
    return patch;
  });
}

/** @param {Tuning} tuning How far the jump is from what players are used to. */
function oddness({ jumpSpeed, gravity }) {
  return Math.abs(jumpSpeed / gravity / 0.38 - 1) + Math.abs(jumpSpeed ** 2 / (2 * gravity) / 3.4 - 1);
}

/** @type {(patch: Patch, misses: Fault[], keep: Parameters<typeof retune>[2]) => void} */
function mendTuning(patch, misses, keep) {
  const { tuning } = patch.data;
  const solved = retune(tuning, patch.wishes, keep);
  for (const parameter of new Set(misses.flatMap((fault) => fault.tuning))) {
    const [before, after] = [tuning[parameter], solved[parameter]];
    if (Math.abs(Number(after) - Number(before)) <= 0.002) continue;
    Object.assign(tuning, { [parameter]: after });
    const causes = misses.filter((fault) => fault.tuning.includes(parameter));
    patch.note(causes, `changed ${parameter} from ${before} to ${after}`);
  }
}

/** @type {(patch: Patch, faults: Fault[]) => void} */
function mendControls(patch, faults) {
  const { data } = patch;
  const controls = chooseControls(patch.wishes, data.tuning, data.controls);
  if (faults.length === 0 || JSON.stringify(controls) === JSON.stringify(data.controls)) return;
  data.controls = controls;
  const keys = Object.entries(controls).map(([control, codes]) => `${control} to ${codes.join(" or ")}`);
  patch.note(faults, `bound ${keys.join(", ")}`);
}

/** @type {(patch: Patch, faults: Fault[]) => void} Replaces each value that no game can run with. */
function mendBasics(patch, faults) {
  if (faults.length === 0) return;
  const { data } = patch;
  const usual = generateData(patch.order);
  /** @type {(part: "tuning" | "style" | "controls", isSound: (value: any, key: string, like: unknown) => boolean) => void} */
  const restore = (part, isSound) => {
    for (const [key, value] of Object.entries(usual[part])) {
      if (isSound(Reflect.get(data[part] ?? {}, key), key, value)) continue;
      Object.assign(data, { [part]: { ...data[part], [key]: value } });
      patch.note(faults, `set ${part}.${key} to ${value}`);
    }
  };
  restore("tuning", (value, key, like) =>
    typeof like === "boolean"
      ? true
      : typeof value === "number" && (value > 0 || (value === 0 && OPTIONAL.includes(key))),
  );
  restore("style", (value, key) => isDrawable(key, value));
  restore("controls", (codes) => Array.isArray(codes) && codes.length > 0);
}
