// Storage that outlasts a page: noting its use, so that the next load starts fresh, and holding time for it.
import { afterSet, lasting, onWindow, wrap } from "./stage.js";
import { hold } from "./loads.js";

function noteUse() {
  lasting.storageUsed = true;
}

/** @param {EventTarget} target @param {string[]} types */
function firstOf(target, types) {
  return new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve)));
}

onWindow((win) => {
  afterSet(win.Document.prototype, "cookie", noteUse);
  for (const [name, owner] of Object.entries({
    set: win.cookieStore,
    open: win.caches,
    getDirectory: win.navigator.storage,
  })) {
    wrap(
      owner,
      name,
      (native) =>
        function (...args) {
          noteUse();
          return native.apply(this, args);
        },
    );
  }
  // These events must reach the game as they come, as a transaction closes once they have passed.
  for (const name of ["open", "deleteDatabase"]) {
    wrap(
      win.IDBFactory.prototype,
      name,
      (native) =>
        function (...args) {
          noteUse();
          const request = native.apply(this, args);
          hold(win, firstOf(request, ["success", "error", "blocked"]));
          return request;
        },
    );
  }
  wrap(
    win.IDBDatabase.prototype,
    "transaction",
    (native) =>
      function (...args) {
        const transaction = native.apply(this, args);
        hold(win, firstOf(transaction, ["complete", "abort"]));
        return transaction;
      },
  );
  // A service worker would outlive the load, and answer in place of the game's files.
  wrap(win.navigator.serviceWorker, "register", () => () => new win.Promise(() => {}));
});
