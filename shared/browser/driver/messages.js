// Messages within the page, which schedulers use as a timer with no delay.
import { afterNew, onWindow, stage, wrap } from "./stage.js";
import { startTimer } from "./clock.js";
import { hold, realTask } from "./loads.js";

/** The other end of each port, while both are in the page. @type {WeakMap<MessagePort, MessagePort>} */
const partners = new WeakMap();

/** Ports handed elsewhere go back to real messages. @param {any} transfer The list, or options that hold it. */
export function releasePorts(transfer) {
  for (const port of transfer?.transfer ?? (Array.isArray(transfer) ? transfer : [])) {
    partners.delete(/** @type {MessagePort} */ (partners.get(port)));
    partners.delete(port);
  }
}

onWindow((win) => {
  afterNew(win, "MessageChannel", ({ port1, port2 }) => partners.set(port1, port2).set(port2, port1));
  wrap(
    win.MessagePort.prototype,
    "postMessage",
    (native) =>
      function (message, transfer) {
        const partner = partners.get(this);
        releasePorts(transfer);
        if (!partner || transfer) return native.call(this, message, transfer);
        const data = win.structuredClone(message);
        startTimer(win, () => partner.dispatchEvent(new win.MessageEvent("message", { data })));
      },
  );
  wrap(win, "postMessage", (native) => (message, origin, transfer) => {
    releasePorts(transfer ?? origin);
    // With frames about, only the browser knows who is sending.
    if (stage.windows.length > 1 || transfer || origin?.transfer) {
      native.call(win, message, origin, transfer);
      return hold(win, realTask().then(realTask));
    }
    const init = { data: win.structuredClone(message), origin: location.origin, source: win };
    startTimer(win, () => win.dispatchEvent(new win.MessageEvent("message", init)));
  });
});
