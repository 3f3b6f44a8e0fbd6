// What the user can do with their play: save it as a file, or send it to the next round with a note.

import { post } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { card, command } from "../lib/ui.js";

/** @import { Run } from "../types.js" */
/** @import { Tape } from "./session.js" */
/** @typedef {{ tape: Tape, end: unknown }} Play */

/** @param {string} word */
function quoted(word) {
  return /^[\w/.:-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** @param {Run} run @param {number} version @param {() => Play | null} played */
export function saveCard(run, version, played) {
  const outcome = h("div", { class: "stack", role: "status" });
  function save() {
    const play = played();
    if (!play) return redraw(outcome, h("p", { class: "muted" }, "Nothing has been played yet."));
    const name = `v${version}-tick-${play.tape.ticks}.tape.json`;
    const href = URL.createObjectURL(new Blob([JSON.stringify({ format: 1, ...play })], { type: "application/json" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const exported = `playproof export ${run.run} --version ${version} --output game-v${version}${run.flags} && `;
    const line = `${run.is_test ? "" : exported}playproof test ${run.is_test ? quoted(run.name) : `game-v${version}`} --tape ${name}${run.flags}`;
    redraw(outcome, h("p", {}, "Saved. To replay, film and judge it:"), command(line));
  }
  const about = h("p", { class: "muted" }, "A tape holds every input up to the tick on screen, and replays exactly.");
  return card({ title: "Keep this play" }, h("div", { class: "pad stack" }, about, h("button", { onclick: save }, "Save the tape"), outcome));
}

/** @param {Run} run @param {() => Play | null} played */
export function noteCard(run, played) {
  const readsNumbers = !run.roles.designer || run.roles.designer === "builtin";
  const placeholder = readsNumbers ? "Jump height: 4 tiles" : "The second jump is too tight";
  const text = h("textarea", { id: "note", rows: 3, maxlength: 2000, required: true, "aria-label": "Note", placeholder });
  const send = h("button", { class: "primary" }, "Send to the next round");
  const outcome = h("div", { class: "stack", role: "status" });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    send.disabled = true;
    const play = played();
    try {
      const { needs_resume } = await post(`runs/${run.run}/notes`, { text: text.value, play });
      text.value = "";
      const sent = play ? "The run has your note and your tape." : "The run has your note.";
      const next = needs_resume ? "To begin the next round:" : "Its workers begin the next round now.";
      redraw(outcome, h("p", {}, `${sent} ${next}`), needs_resume && command(`playproof resume ${run.run}${run.flags}`));
    } catch (error) {
      redraw(outcome, h("p", { class: "refusal" }, `It was not sent: ${error instanceof Error ? error.message : error}.`));
    }
    send.disabled = false;
  }
  const about = "It becomes a line of the doc, and the best version is judged again and fixed.";
  const limit = readsNumbers && " With no model, only numbers and known features are understood.";
  return card({ title: "Ask for a change" }, h("form", { class: "pad stack", onsubmit: submit }, h("p", { class: "muted" }, about, limit), text, send, outcome));
}
