import { clamp } from "./numbers.js";

/** Answers questions about a spec's targets. */
export class Wishes {
  /** @param {Order["targets"]} targets */
  constructor(targets) {
    this.targets = targets;
  }

  /** @param {string} metric */
  value(metric) {
    return this.targets[metric]?.value;
  }

  /** @param {string[]} metrics */
  wants(...metrics) {
    return metrics.some((metric) => (this.targets[metric]?.min ?? 0) > 0);
  }

  /** @param {string[]} metrics */
  forbids(...metrics) {
    return metrics.some((metric) => this.targets[metric]?.max === 0);
  }

  /**
   * The doc's number; or, where it only sets a limit or says nothing, what comes nearest to `natural`.
   * @param {string} metric
   * @param {number} natural
   */
  amount(metric, natural) {
    const target = this.targets[metric];
    if (!target) return natural;
    if (target.min !== null && target.max !== null) return target.value;
    return clamp(natural, target.min ?? 0, target.max ?? Infinity);
  }
}
