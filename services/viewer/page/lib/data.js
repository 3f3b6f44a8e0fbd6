// Where the page gets its data: from the server, or from within the file when it is a report.

/** @type {{ home: string, documents: Record<string, unknown>, files: Record<string, { kind: string, base64: string }> } | null} */
const embedded = JSON.parse(document.getElementById("embedded")?.textContent ?? "null");

const POLL_MS = 1000;
const SLOWEST_POLL_MS = 10_000;
/** A server that is slow to answer is left alone for this many times as long. */
const REST = 10;

/** False in a report file, which has no server behind it. */
export const isLive = !embedded;
/** The route to show when the address names none. */
export const home = embedded?.home ?? "runs";
/** Dispatches `found` on each answer, and `lost`, an `ErrorEvent`, when a page can no longer be kept up to date. */
export const connection = new EventTarget();

/** @type {Map<string, string>} */
const objectUrls = new Map();

/**
 * Whether `get(path)` can succeed. A report holds only some documents.
 * @param {string} path
 */
export function has(path) {
  return !embedded || Object.hasOwn(embedded.documents, path);
}

/**
 * @param {string} path Below `api/`, such as `runs/ID`.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, signal) {
  if (!has(path)) throw new Error("This report does not hold that page. `playproof view` shows everything.");
  return embedded ? embedded.documents[path] : JSON.parse(await request(path, { signal }));
}

/**
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  const headers = { "content-type": "application/json" };
  return JSON.parse(await request(path, { method: "POST", headers, body: JSON.stringify(body) }));
}

/**
 * Calls `show` with the document, and again whenever it changes, until `signal` aborts.
 * Resolves after the first call.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(document: any) => void} show
 */
export async function watch(path, signal, show) {
  if (embedded) return show(await get(path));
  let shown = await request(path, { signal });
  show(JSON.parse(shown));
  /** @param {unknown} error */
  function lose(error) {
    if (!signal.aborted) connection.dispatchEvent(new ErrorEvent("lost", { error }));
    return shown;
  }
  async function poll() {
    const began = performance.now();
    const text = document.hidden ? shown : await request(path, { signal }).catch(lose);
    if (signal.aborted) return;
    setTimeout(poll, Math.min(SLOWEST_POLL_MS, Math.max(POLL_MS, REST * (performance.now() - began))));
    if (text !== shown) show(JSON.parse((shown = text)));
  }
  setTimeout(poll, POLL_MS);
}

/**
 * The address of a stored video or picture, or null if this report leaves it out.
 * @param {string} key
 */
export function fileUrl(key) {
  if (!embedded) return `files/${key}`;
  const file = embedded.files[key];
  if (file && !objectUrls.has(key)) {
    const bytes = Uint8Array.from(atob(file.base64), (char) => char.charCodeAt(0));
    objectUrls.set(key, URL.createObjectURL(new Blob([bytes], { type: file.kind })));
  }
  return objectUrls.get(key) ?? null;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options);
  const text = await response.text();
  if (response.ok) {
    connection.dispatchEvent(new Event("found"));
    return text;
  }
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? JSON.parse(text).error : text || response.statusText);
}
