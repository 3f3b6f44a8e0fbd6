// The door through which Rust calls the driver.
import { adopt, settings } from "./stage.js";
import { clock } from "./clock.js";
import { GameFault } from "./faults.js";

const REPORT_EVERY_MS = 100;

/** @type {Map<string, (argument: any) => unknown>} */
const methods = new Map();

/** @param {string} name @param {(argument: any) => unknown} method Its result is sent as JSON. */
export function register(name, method) {
  methods.set(name, method);
}

/** @typedef {"storage_used" | "no_contract" | "undrawn" | { cramped: { height: number } }} Reason */
/** @type {Reason | null} */
let reloadReason = null;

class Reload extends Error {}

/** Asks for a new load in which `reason` no longer holds. The call ends at its next `checkReload`. @param {Reason} reason */
export function requestReload(reason) {
  if (reason !== "undrawn" || !settings.drawsEverything) reloadReason ??= reason;
}

export function checkReload() {
  if (reloadReason) throw new Reload();
}

let unreported = 0;
let nextLook = 1;
let reportedAt = 0;

/** Feeds the watchdog. Call it once for each tick of the game. */
export function countTick() {
  if (++unreported < nextLook) return;
  const now = performance.now();
  // Reading the real clock costs more than a quick tick, so look less often while ticks are quick.
  nextLook = unreported + Math.min(16, 1 + (unreported >> 6));
  if (now - reportedAt < REPORT_EVERY_MS) return;
  reportTicks(String(unreported));
  [unreported, nextLook, reportedAt] = [0, 1, now];
}

/** @param {string} name @param {string} argument */
async function outcome(name, argument) {
  const method = methods.get(name);
  if (!method) throw new Error(`no driver method is named ${name}`);
  try {
    const done = (await method(JSON.parse(argument))) ?? null;
    return reloadReason ?? { done };
  } catch (error) {
    if (reloadReason) return reloadReason;
    if (error instanceof GameFault) return { fault: error.fault };
    throw error;
  }
}

export const driver = {
  adopt,
  /** @param {string} name @param {string} argument */
  async call(name, argument) {
    reportedAt = performance.now();
    const result = await outcome(name, argument);
    return JSON.stringify({ tick: clock.tick, outcome: result });
  },
};
