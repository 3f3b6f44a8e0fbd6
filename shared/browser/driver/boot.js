// Loads the game and runs it until it is ready to play.
import { clearStage, lasting, limits, nameLimit, openFrame, settings, stage } from "./stage.js";
import { isClockAwaited } from "./clock.js";
import { GameFault, describe, faults } from "./faults.js";
import { hold, loads, realTask, settle } from "./loads.js";
import { checkReload, register, requestReload } from "./calls.js";
import { isVisible, onElement } from "./dom.js";
import { findAnimations } from "./animations.js";
import { manners } from "./manners.js";
import { hearRejections, runTick, startCounting } from "./ticks.js";
import { affordances } from "./affordances.js";
import { contract, findContract, isReady } from "./contract.js";

/** Ticks that a game with a contract may take to be ready. */
const READY_TICKS = 30 * 60;
/** Ticks that a black box runs before play, so that its loop has started and drawn. */
const WARM_UP_TICKS = 6;
/** CSS pixels by which a page may overflow, as with a default margin, and still count as fitting. */
const OVERFLOW = 40;

/** The game's own scripts that failed to load. @type {string[]} */
const missing = [];

onElement("script[src]", (script) => {
  script.addEventListener("error", () => {
    if (script.src.startsWith(location.origin)) missing.push(new URL(script.src).pathname.slice(1));
  });
});

/** Runs after each of the game's pages has loaded. */
function greetPage() {
  const { window: win, document } = stage;
  if (document.fonts.status === "loading") hold(win, document.fonts.ready);
  // The browser would follow this on its own clock.
  const [, target] =
    /^\s*\d+\s*;\s*url\s*=\s*['"]?([^'"]+)/i.exec(
      document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "",
    ) ?? [];
  if (target) win.location.replace(new URL(target, document.baseURI));
  // A game that fills its page with a frame expects the keys to go there.
  const frame = document.querySelector("iframe");
  if (frame?.contentDocument && !document.querySelector("canvas")) frame.contentWindow?.focus();
  // The browser would do this on a frame of its own.
  const wanted = /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"));
  if (document.activeElement === document.body) wanted?.focus();
  try {
    if (settings.adapter !== null) win.eval(`${settings.adapter}\n//# sourceURL=${location.origin}/adapter`);
  } catch (error) {
    faults.report(`the adapter threw ${describe(error)}`);
  }
}

function nameForeignFrames() {
  for (const frame of stage.document.querySelectorAll("iframe")) {
    const isOutside = /^https?:/.test(frame.src) && !frame.src.startsWith(location.origin);
    if (!frame.contentDocument && !isOutside) nameLimit("a sandboxed frame");
  }
}

/** Asks for a taller window if the page does not fit in this one. */
function checkRoom() {
  const { innerWidth, innerHeight, document } = stage.window;
  const sticksOut = (/** @type {Element} */ element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.max(-left, -top, right - innerWidth, bottom - innerHeight) > OVERFLOW && isVisible(element);
  };
  const { scrollWidth = 0, scrollHeight = 0 } = document.scrollingElement ?? {};
  const scrolls = Math.max(scrollWidth - innerWidth, scrollHeight - innerHeight) > OVERFLOW;
  const hasCanvas = document.querySelector("canvas") !== null;
  if (scrolls || Array.from(document.querySelectorAll(hasCanvas ? "canvas,button" : "body *")).some(sticksOut)) {
    // A game made of elements tends to sit below a heading, and costs no more to draw in a larger window.
    requestReload({ cramped: { height: hasCanvas ? 720 : 900 } });
  }
}

/** @param {string} what */
function bootFailure(what) {
  const cause = missing.length > 0 ? `${missing[0]} is missing` : faults.take()[0]?.message;
  return new GameFault("boot_failure", cause ? `${what}: ${cause}` : what);
}

async function awaitContract() {
  for (let tick = 0; tick <= READY_TICKS; tick++) {
    // A game that seems idle may be in a chain of promises longer than a drain, as three.js is while it reads a model.
    if (!isClockAwaited() && loads.length === 0) await realTask();
    const found = findContract();
    if (found && isReady(found)) return;
    if (!isClockAwaited() && loads.length === 0) break;
    await runTick(60);
    if (loads.length > 0) await settle();
  }
  await hearRejections();
  if (findContract()) throw bootFailure("the game never became ready");
  if (settings.adapter !== null) throw bootFailure("the adapter did not define window.playproof");
  if (faults.count > 0 || missing.length > 0) throw bootFailure("the game never started");
  requestReload("no_contract");
}

async function warmUp() {
  for (let tick = 0; tick < WARM_UP_TICKS; tick++) await runTick(60);
  await hearRejections();
  const found = findContract();
  if (found) return awaitContract();
  if ((faults.count === 0 && missing.length === 0) || isClockAwaited()) return;
  // After an error, a page that waits on no clock has started only if it shows something and takes input.
  const { listens, clickables } = affordances([]);
  if (listens.length === 0 || clickables.length === 0) throw bootFailure("the game never started");
}

register("boot", async () => {
  clearStage();
  if (lasting.storageUsed) {
    lasting.storageUsed = false;
    return requestReload("storage_used");
  }
  await openFrame();
  manners.onNavigated = greetPage;
  greetPage();
  await settle();
  findAnimations();
  await (settings.expectsContract || settings.adapter !== null || findContract() ? awaitContract() : warmUp());
  await settle();
  checkReload();
  if (settings.zoom === 1) checkRoom();
  nameForeignFrames();
  startCounting();
  return { level: contract.level, controls: contract.controls, limits: [...limits] };
});
