// The page's state lives in the address, after `#/`, so that every view can be linked to, in a report too.

import { home } from "./data.js";

/** @typedef {Record<string, string | number | null | undefined | false>} Query Empty values are left out. */

export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: (path || home).split("/"), query: new URLSearchParams(query) };
}

/**
 * @param {string} path Such as `runs/ID/findings`.
 * @param {Query} [query]
 */
export function href(path, query = {}) {
  return `#/${path}${search(query)}`;
}

/**
 * `?a=1&b=2`, or nothing.
 * @param {Query} query
 */
export function search(query) {
  const entries = Object.entries(query).filter(([, value]) => value || value === 0);
  return entries.length > 0 ? `?${new URLSearchParams(entries.map(([name, value]) => [name, `${value}`]))}` : "";
}

/**
 * Notes a choice in the address, without drawing the page again or adding to the history.
 * @param {Query} changes
 */
export function remember(changes) {
  const { path, query } = currentRoute();
  history.replaceState(null, "", href(path.join("/"), { ...Object.fromEntries(query), ...changes }));
}
