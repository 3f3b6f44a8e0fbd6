// What models were asked, what they said, and what it cost.

import { fileUrl, get } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { clock, counted, dollars, number, words } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { card, failure, stat, table } from "../lib/ui.js";

/** @import { Call, Run, Tab, Usage } from "../types.js" */
/** @typedef {{ text: string } | { film: { label: string, stills: { tick: number, image: string }[] } }} Part */
/** @typedef {{ prompt: { title: string, system: string, parts: Part[], schema: string }, answer: { text: string, defect: string | null } }} Exchange */

/** @type {Tab} */
export const modelsTab = {
  id: "models",
  label: "Models",
  isShown: (run) => run.calls.length > 0,
  count: (run) => run.calls.length,
  draw({ run, query, signal, live }) {
    const detail = h("div");
    let chosen = run.calls[Number(query.get("call")) - 1] ? Number(query.get("call")) : 1;
    let latest = run;
    const list = h("div", { class: "calls" });

    function show() {
      const [n, call] = [chosen, latest.calls[chosen - 1]];
      get(`runs/${run.run}/calls/${n}`, signal)
        .then((said) => exchange(said, call), failure)
        .then((content) => n === chosen && redraw(detail, content));
    }
    /** @param {number} n */
    function choose(n) {
      remember({ call: (chosen = n) });
      redraw(list, calls(latest, chosen, choose));
      show();
    }
    const totals = live((now) => {
      redraw(list, calls((latest = now), chosen, choose));
      return spending(now);
    });
    show();
    return h("div", { class: "stack" }, totals, h("div", { class: "columns changes" }, list, detail));
  },
};

/** @param {Usage} usage */
function cost(usage) {
  return usage.dollars > 0 ? dollars(usage.dollars) : "–";
}

/** @param {Run} run */
function spending({ usage, calls: all }) {
  const rows = [...Map.groupBy(all, (call) => call.role)].map(([role, own]) => {
    const sum = (/** @type {keyof Usage} */ field) => own.reduce((total, call) => total + call.usage[field], 0);
    const models = [...new Set(own.map((call) => call.model))].join(", ");
    return [
      h("b", {}, words(role)),
      models,
      number(own.length),
      number(sum("input_tokens")),
      number(sum("output_tokens")),
      cost({ ...usage, dollars: sum("dollars") }),
    ];
  });
  const stats = h(
    "div",
    { class: "stats" },
    stat("Calls", number(all.length), `${number(usage.cached_calls)} from the cache`),
    stat("Tokens in", number(usage.input_tokens)),
    stat("Tokens out", number(usage.output_tokens)),
    stat("Cost", cost(usage), usage.dollars === 0 && usage.calls > 0 && "No model has a price"),
  );
  return h(
    "section",
    { class: "card spending" },
    stats,
    table(["Role", "Model", "Calls#", "In#", "Out#", "Cost#"], rows),
  );
}

/** @param {Run} run @param {number} chosen @param {(n: number) => void} choose */
function calls(run, chosen, choose) {
  const items = run.calls.map(({ role, round, usage }, index) => {
    const title = h(
      "div",
      { class: "line" },
      h("b", {}, words(role)),
      h("small", {}, round > 0 ? `round ${round}` : "first version"),
    );
    const spent =
      usage.cached_calls > 0
        ? "From the cache"
        : `${number(usage.input_tokens)} in, ${number(usage.output_tokens)} out${usage.dollars > 0 ? `, ${cost(usage)}` : ""}`;
    const props = {
      class: "item",
      id: `call-${index + 1}`,
      "aria-current": index + 1 === chosen && "true",
      "data-row": true,
      onclick: () => choose(index + 1),
    };
    return h("button", props, h("div", {}, title, h("p", {}, spent)));
  });
  return card({ title: "Exchanges" }, items);
}

/** @param {Exchange} said @param {Call} call */
function exchange({ prompt, answer }, call) {
  /** @param {string} title @param {string} size @param {boolean} open @param {import("../lib/dom.js").Child} body */
  const fold = (title, size, open, body) =>
    h(
      "details",
      { class: "fold", open },
      h("summary", {}, h("b", {}, title), h("small", {}, size)),
      h("div", { class: "said", tabindex: 0 }, body),
    );
  const text = (/** @type {string} */ content) => h("pre", {}, content);
  const parts = prompt.parts.map((part) => ("text" in part ? text(part.text) : stills(part.film)));
  const length = prompt.parts.reduce((sum, part) => sum + ("text" in part ? part.text.length : 0), 0);
  return card(
    { title: prompt.title, aside: call.model },
    answer.defect && h("p", { class: "aside-note" }, `This answer could not be used: ${answer.defect}`),
    fold("Answer", counted(answer.text.length, "character"), true, text(indented(answer.text))),
    fold("Prompt", counted(length, "character"), true, parts),
    fold("Instructions", counted(prompt.system.length, "character"), false, text(prompt.system)),
    fold("Shape of the answer", "JSON Schema", false, text(indented(prompt.schema))),
  );
}

/** @param {Extract<Part, { film: unknown }>["film"]} film */
function stills(film) {
  const pictures = film.stills.flatMap(({ tick, image }) => {
    const src = fileUrl(image);
    return src ? [h("img", { src, loading: "lazy", alt: `${film.label} at ${clock(tick)}` })] : [];
  });
  return h("figure", { class: "stills" }, h("figcaption", {}, `Film: ${film.label}`), pictures);
}

/** @param {string} text */
function indented(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}
