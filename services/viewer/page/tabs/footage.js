// What the bots filmed: one version, or any two in step.

import { fileUrl, isLive } from "../lib/data.js";
import { h, redraw } from "../lib/dom.js";
import { score, words } from "../lib/format.js";
import { remember } from "../lib/route.js";
import { badge, empty, icon, select } from "../lib/ui.js";
import { fate, notJudged, numbered } from "../parts/judged.js";
import { player } from "../parts/player.js";

/** @import { Run, Tab, Version } from "../types.js" */

/** @type {Tab} */
export const footageTab = {
  id: "footage",
  label: "Footage",
  draw({ run, version, query, signal, link, hasTab }) {
    if (!version) return notJudged(run);
    const shown = version;
    const others = run.versions.filter((one) => one !== shown && one.media.clips.length > 0);
    const root = h("div", { class: "stack footage" });
    const state = {
      clip: query.get("clip"),
      with: query.get("with") ?? `${run.bases[shown.n] ?? "none"}`,
      tick: query.has("tick") ? Number(query.get("tick")) || 0 : null,
    };
    /** @param {Partial<typeof state>} changes */
    function choose(changes) {
      remember(Object.assign(state, changes));
      draw();
    }

    function draw() {
      const other = others.find((one) => one === numbered(run, state.with));
      const versions = other ? [other, shown].sort((a, b) => a.n - b.n) : [shown];
      const labels = [...new Set([shown, ...versions].flatMap((one) => one.media.clips.map((clip) => clip.label)))];
      if (labels.length === 0)
        return redraw(
          root,
          h("div", { class: "card" }, empty("This version was not filmed", `Version ${shown.n}: ${shown.reason}.`)),
        );
      const label = labels.find((one) => one === state.clip) ?? labels[0];
      const clipOf = (/** @type {Version} */ one) => one.media.clips.find((clip) => clip.label === label);

      const buttons = labels.map((clip, index) => {
        return h(
          "button",
          { id: `clip-${index}`, "aria-pressed": `${clip === label}`, onclick: () => choose({ clip, tick: null }) },
          words(clip),
        );
      });
      const rivals = others.map((one) => /** @type {[number, string]} */ ([one.n, `Beside version ${one.n}`]));
      const rival =
        rivals.length > 0 &&
        select("Compare with", [["none", "Alone"], ...rivals], other?.n ?? "none", (n) => choose({ with: n }));
      const takeOver = h("a", { class: "button" }, icon("play"), "Replay in the game");
      /** @param {number | null} tick */
      function onrest(tick) {
        takeOver.href = link("play", { clip: label, tick });
        if (tick !== state.tick) remember({ tick: (state.tick = tick) });
      }
      onrest(state.tick);
      const reel =
        isLive &&
        shown.media.reel &&
        h(
          "a",
          { class: "button", href: fileUrl(shown.media.reel), download: `${run.run}-v${shown.n}.mp4` },
          "Save the reel",
        );
      const marks = versions.flatMap((one) =>
        one.findings.flatMap(({ tape, tick, kind, verdict }) =>
          tape === clipOf(one)?.tape && tick !== null
            ? [{ tick, label: `${words(kind)} (v${one.n}, ${verdict})` }]
            : [],
        ),
      );
      const screens = versions.map((one) => ({ film: clipOf(one), caption: other && caption(run, one) }));
      redraw(
        root,
        h(
          "div",
          { class: "tools" },
          h("div", { class: "segments", role: "group", "aria-label": "Clip" }, buttons),
          rival,
          hasTab("play") && clipOf(shown) && takeOver,
          reel,
        ),
        h("div", { class: "card" }, player(screens, { signal, tick: state.tick, marks, onrest })),
      );
    }
    draw();
    return root;
  },
};

/** @param {Run} run @param {Version} version */
function caption(run, version) {
  return [
    h("b", {}, `Version ${version.n}`),
    h("span", { class: "muted" }, score(version.score)),
    badge(fate(run, version)),
  ];
}
