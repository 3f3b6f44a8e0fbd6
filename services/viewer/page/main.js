// The frame around every page, and the choice of page by address.

import { connection, isLive } from "./lib/data.js";
import { h, redraw, svg } from "./lib/dom.js";
import { listenForShortcuts, shortcutsDialog } from "./lib/keys.js";
import { currentRoute, href } from "./lib/route.js";
import { empty, failure, iconButton } from "./lib/ui.js";
import { batchPage } from "./pages/batch.js";
import { batchesPage } from "./pages/batches.js";
import { comparePage } from "./pages/compare.js";
import { runPage } from "./pages/run.js";
import { runsPage } from "./pages/runs.js";

/** @import { Page } from "./types.js" */

/** By the first word of the route. @type {Record<string, Page>} */
const PAGES = {
  runs: (visit) => (visit.path.length > 1 ? runPage(visit) : runsPage(visit)),
  batches: (visit) => (visit.path.length > 1 ? batchPage(visit) : batchesPage(visit)),
  compare: comparePage,
};

/** The top bar's links: a route, and its name. */
const SECTIONS = [
  ["runs", "Runs"],
  ["batches", "Batches"],
  ["compare", "Compare"],
];

const main = h("main", { tabindex: -1 });
const sections = h("nav", { "aria-label": "Sections" });
const status = h("span", { class: "connection", role: "status" });
const trouble = h("p", { class: "trouble bad", role: "alert" });
let leave = new AbortController();
let shownSubject = "";

async function show() {
  leave.abort();
  const { signal } = (leave = new AbortController());
  const { path, query } = currentRoute();
  const page = Object.hasOwn(PAGES, path[0]) ? PAGES[path[0]] : async () => empty("There is no such page");
  const setTitle = (/** @type {string} */ title) => (document.title = `${title} · Playproof`);
  main.ariaBusy = "true";
  // The old page stays until the new one is ready, so that nothing flashes.
  const content = await page({ path, query, signal, setTitle }).catch(failure);
  if (signal.aborted) return;
  main.ariaBusy = null;
  const links = SECTIONS.map(([route, name]) =>
    h("a", { href: href(route), "aria-current": route === path[0] && "page" }, name),
  );
  redraw(sections, isLive && links);
  redraw(main, content);
  const subject = path.slice(0, 2).join("/");
  if (subject !== shownSubject) scrollTo(0, 0);
  if (shownSubject && document.activeElement === document.body) main.focus({ preventScroll: true });
  shownSubject = subject;
  main.querySelector("[data-reveal]")?.scrollIntoView({ block: "center" });
}

function topBar() {
  const logo = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("rect", { width: 24, height: 24, rx: 6 }),
    svg("path", { d: "M6.5 12.5l4 4 7-9" }),
  );
  const dialog = shortcutsDialog();
  const help = iconButton("keyboard", "Keyboard shortcuts", () => dialog.showModal());
  const theme = iconButton("theme", "Light or dark", switchTheme);
  help.setAttribute("aria-keyshortcuts", "?");
  theme.setAttribute("aria-keyshortcuts", "t");
  const brand = h("a", { class: "brand", href: "#/" }, logo, h("span", {}, "Playproof"));
  return h("header", { class: "top" }, h("div", {}, brand, sections, status, help, theme), dialog);
}

/** @param {string} state @param {string} label @param {string} [cause] */
function showConnection(state, label, cause = "") {
  // Writing the same words again would have them read aloud again.
  if (status.textContent === label && trouble.textContent === cause) return;
  [status.dataset.state, status.textContent, trouble.textContent] = [state, label, cause];
}

/** @param {Event} event */
function onLost(event) {
  const { error } = /** @type {ErrorEvent} */ (event);
  // That is how `fetch` fails when nothing answers.
  if (error instanceof TypeError) showConnection("lost", "No connection");
  else showConnection("lost", "Out of date", `This page is out of date: ${error.message}`);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  // A report may be opened where there is no storage, such as in a mail program.
  if (isLive) localStorage.setItem("theme", dataset.theme);
}

if (isLive) document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
document.body.replaceChildren(topBar(), trouble, main);
showConnection(isLive ? "found" : "file", isLive ? "Live" : "Report");
connection.addEventListener("found", () => showConnection("found", "Live"));
connection.addEventListener("lost", onLost);
listenForShortcuts();
addEventListener("hashchange", show);
await show();
