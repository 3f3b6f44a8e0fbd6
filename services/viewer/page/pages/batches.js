// Every batch, newest first.

import { watch } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { date, dollars } from "../lib/format.js";
import { href } from "../lib/route.js";
import { badge, command, empty, table } from "../lib/ui.js";
import { outcomeBar } from "../parts/outcomes.js";

/** @import { Batch } from "../batch.js" */
/** @import { Visit } from "../types.js" */

/** @param {Visit} visit */
export async function batchesPage({ signal, setTitle }) {
  setTitle("Batches");
  const results = h("div", { class: "card batches" });
  await watch("batches", signal, (/** @type {{ batches: (Batch & { dollars: number })[], flags: string }} */ { batches, flags }) => {
    const rows = batches.map(({ batch, terms, ...rest }) => [
      h("a", { class: "row-link", href: href(`batches/${batch}`), "data-row": true }, h("b", {}, rest.name), h("small", {}, batch)),
      badge(rest.state),
      outcomeBar(rest.outcomes),
      terms.models.map((model) => model.name).join(", "),
      terms.judge.name,
      rest.dollars > 0 ? dollars(rest.dollars) : "–",
      date(rest.started),
    ]);
    const welcome = () => empty("No batches yet", "Build many docs with several models, and judge them all alike.", command(`playproof batch docs/${flags}`));
    redraw(results, rows.length > 0 ? table(["Batch", "State", "Runs", "Models", "Judge", "Cost#", "Started#"], rows) : welcome());
  });
  return [h("div", { class: "heading" }, h("h1", {}, "Batches")), results];
}
