// Lets a model's policy play with real keys, and writes down the tape.
/** @import { Tape } from "./types.js" */
import { stage } from "./stage.js";
import { clock } from "./clock.js";
import { describe, faults } from "./faults.js";
import { register } from "./calls.js";
import { advance } from "./ticks.js";
import { send } from "./input.js";
import { contract, findContract } from "./contract.js";

/** Reading the whole world each tick would cost more than the game does. */
const WORLD_EVERY = 30;

/**
 * In the game's realm, which is new at each load, and with randomness of its own: drawing from the game's would
 * make the tape play differently without the policy.
 * @param {string} source
 * @param {number} seed
 * @returns {(state: unknown, world: unknown, tick: number) => unknown}
 */
function compile(source, seed) {
  let dice = (seed % 2147483646) + 1;
  const random = () => (dice = (dice * 48271) % 2147483647) / 2147483647;
  const maths = Object.create(Math, { random: { value: random } });
  const realm = /** @type {typeof globalThis} */ (/** @type {unknown} */ (stage.window));
  return new realm.Function("Math", "window", "document", "playproof", `"use strict";\n${source}\n;return act;`)(maths);
}

/** @param {unknown} names @param {Record<string, string[]>} controls @returns {string[]} */
function codesOf(names, controls) {
  if (!Array.isArray(names)) throw new Error("act() must return an array of control names");
  return Array.from(names, (name) => {
    if (!Object.hasOwn(controls, name)) throw new Error(`there is no control named ${JSON.stringify(name)}`);
    return controls[name][0];
  });
}

register("policy", async (/** @type {{ source: string, seed: number, until: number }} */ { source, seed, until }) => {
  /** @type {Tape["steps"]} */
  const steps = [];
  const { controls } = contract;
  /** @type {string[]} */
  let held = [];
  let [state, world] = [contract.observe(), contract.world()];
  /** @type {ReturnType<typeof compile> | undefined} */
  let act;
  /** @param {string | null} error */
  const result = (error) => ({
    steps,
    ticks: clock.tick,
    is_won: state.status === "won",
    has_faults: faults.count > 0,
    error,
  });

  while (clock.tick < until && state.status === "playing") {
    /** @type {string[]} */
    let wanted;
    try {
      act ??= compile(source, seed);
      wanted = codesOf(act(state, world, clock.tick), controls);
    } catch (error) {
      return result(`at tick ${clock.tick}: ${describe(error)}`);
    }
    const releases = held.filter((code) => !wanted.includes(code)).map((code) => ({ tick: clock.tick, key_up: code }));
    const presses = wanted.filter((code) => !held.includes(code)).map((code) => ({ tick: clock.tick, key_down: code }));
    for (const step of [...releases, ...presses]) {
      steps.push(step);
      await send(step);
    }
    held = wanted;
    await advance();
    findContract();
    state = contract.observe();
    if (clock.tick % WORLD_EVERY === 0) world = contract.world();
  }
  return result(null);
});
