// Holds the driver in a person's browser, as a tab does in the harness, and answers the viewer's calls.
//
// The game shares this page's origin, so the viewer trusts nothing that comes from here.

(() => {
  const scope = /** @type {any} */ (globalThis);
  const { port1: port, port2: viewersPort } = new MessageChannel();
  /** What earlier loads showed that the game needs. */
  const learned = { ...scope.siteSettings, zoom: 1, drawsEverything: false };
  scope.reportTicks = () => {};

  /** The driver itself clears local and session storage. */
  async function clearStorage() {
    document.body.replaceChildren();
    const deleted = async () => (await indexedDB.databases()).forEach(({ name = "" }) => indexedDB.deleteDatabase(name));
    const uncached = async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)));
    const expired = async () => Promise.all((await cookieStore.getAll()).map(({ name = "" }) => cookieStore.delete(name)));
    // A browser that refuses a kind of storage has nothing in it.
    await Promise.allSettled([deleted(), uncached(), expired()]);
  }

  /** @param {string} method @param {unknown} argument */
  async function call(method, argument) {
    const { outcome } = JSON.parse(await scope.driver.call(method, JSON.stringify(argument)));
    if (outcome === "undrawn") learned.drawsEverything = true;
    if (outcome.cramped) learned.zoom = outcome.cramped.height / innerHeight;
    if (outcome === "no_contract") learned.expectsContract = false;
    return outcome.done || outcome.fault ? outcome : { again: true };
  }

  /** @param {number} seed */
  async function boot(seed) {
    await clearStorage();
    const url = `${location.origin}${learned.url}?seed=${seed}`;
    scope.driver = scope.createDriver({ ...learned, url, seed: `${seed}`, refreshRate: 60, muted: false });
    return call("boot", null);
  }

  port.addEventListener("message", ({ data }) => {
    const answer = "seed" in data ? boot(data.seed) : call("live", data);
    void answer.catch((error) => ({ broken: `${error}` })).then((outcome) => port.postMessage(outcome));
  });
  port.start();
  top?.postMessage("deck", "*", [viewersPort]);
})();
