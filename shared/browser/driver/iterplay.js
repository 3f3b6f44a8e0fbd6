// Iterplay's interface, as the contract.
import { settings } from "./stage.js";

/** @param {any} iterplay */
export function fromIterplay(iterplay) {
  let escapes = 0;
  return {
    controls: { left: ["ArrowLeft"], right: ["ArrowRight"], jump: ["Space"] },
    get ready() {
      return typeof iterplay.ready === "function" ? iterplay.ready() : iterplay.ready;
    },
    /** Called once, when the game is ready. */
    begin: () => iterplay.reset?.(Number(settings.seed)),
    observe() {
      const state = iterplay.getState();
      // Reading drains the events, so they are counted here.
      for (const event of state.events ?? []) if ((event.type ?? event.kind) === "oob" && !event.intentional) escapes++;
      return {
        status: state.levelComplete ? "won" : "playing",
        player: state.player,
        goal: state.goal,
        items: state.collectibles?.map((/** @type {any} */ { id, x, y, collected }) => ({
          id,
          x,
          y,
          taken: collected,
        })),
        counters: { deaths: state.deaths ?? 0 },
        escapes,
      };
    },
  };
}
