// Runs frames and ticks.
import { settings } from "./stage.js";
import { clock, drainMicrotasks, frameRequests, moveClock, runCallback, runNextTimer } from "./clock.js";
import { loads, realTask, settle } from "./loads.js";
import { checkReload, countTick } from "./calls.js";
import { findAnimations, stepAnimations } from "./animations.js";
import { stepObservers } from "./observers.js";

const TICKS_PER_SECOND = 60;

/**
 * Rounded up to a number that adds without error. A game that accumulates frame times against a fixed step
 * then runs one step on every frame, never two and then none.
 * @param {number} rate
 */
function period(rate) {
  return Math.ceil((1000 / rate) * 2 ** 20) / 2 ** 20;
}

const TICK_MS = period(TICKS_PER_SECOND);
const FRAME_MS = period(settings.refreshRate);

/** When the count of ticks and frames began. */
let origin = 0;
let [ticks, frames] = [0, 0];

/** Makes this moment tick 0. */
export function startCounting() {
  origin = Math.ceil(clock.now * 2 ** 20) / 2 ** 20;
  [ticks, frames] = [0, 0];
}

/** Runs 1/60 s. @param {number} [rate] Frames a second. */
export async function runTick(rate = settings.refreshRate) {
  ticks++;
  const frameMs = rate === TICKS_PER_SECOND ? TICK_MS : FRAME_MS;
  const lastFrame = Math.floor((ticks * rate) / TICKS_PER_SECOND);
  for (let isOver = false; !isOver;) {
    const hasFrame = frames < lastFrame;
    const time = origin + (hasFrame ? ++frames * frameMs : ticks * TICK_MS);
    isOver = !hasFrame || rate === TICKS_PER_SECOND;
    clock.frame++;
    while (runNextTimer(time)) await settle();
    moveClock(time);
    if (!hasFrame) break;
    if (stepAnimations()) await settle();
    for (const id of Array.from(frameRequests.keys())) {
      const request = frameRequests.get(id);
      if (!request) continue;
      frameRequests.delete(id);
      if (request.owner.defaultView) runCallback(request.owner, request.run);
      await drainMicrotasks();
    }
    stepObservers();
    if (loads.length > 0) await settle();
  }
  findAnimations();
  countTick();
  checkReload();
}

/** Runs one tick of play. */
export async function advance() {
  clock.tick++;
  await runTick();
  if (clock.tick % TICKS_PER_SECOND === 0) await hearRejections();
}

/** The browser reports unhandled rejections in a task of its own, which it queues after the present one. */
export async function hearRejections() {
  await realTask();
  await realTask();
}
