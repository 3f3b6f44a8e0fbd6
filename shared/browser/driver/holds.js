// Tests an expression about the game's page, such as a benchmark's own test interface.
import { stage } from "./stage.js";
import { describe } from "./faults.js";
import { register } from "./calls.js";

// Gives what is wrong, or null.
register("holds", (/** @type {string} */ expression) => {
  const realm = /** @type {typeof globalThis} */ (/** @type {unknown} */ (stage.window));
  try {
    return new realm.Function(`return (${expression}\n);`)() === true ? null : "is not true";
  } catch (error) {
    return `threw ${describe(error)}`;
  }
});
