// Numbers, times and names as people read them.

export const TICKS_PER_SECOND = 60;

/** @param {number | null} value */
export function score(value) {
  return value === null ? "–" : value.toFixed(2);
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1 ? 3 : 2 });
}

/** @param {number} count @param {string} noun @param {string} [plural] */
export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

/**
 * Game time as it is burnt into footage, such as `1:07.5`.
 * @param {number} tick
 */
export function clock(tick) {
  const tenths = Math.floor((tick * 10) / TICKS_PER_SECOND);
  return `${Math.floor(tenths / 600)}:${`${Math.floor(tenths / 10) % 60}`.padStart(2, "0")}.${tenths % 10}`;
}

const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

/** @param {number} milliseconds Since the Unix epoch. */
export function date(milliseconds) {
  return DATE.format(milliseconds);
}

/** @param {number} value */
export function dollars(value) {
  return `$${value.toFixed(value < 1 ? 4 : 2)}`;
}

/**
 * `goal_unreachable` as `Goal unreachable`.
 * @param {string} id
 */
export function words(id) {
  return sentence(id.replaceAll("_", " "));
}

/**
 * Begins with a capital, unless it begins with a name from code.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^[a-z](?=[a-z']*(?:[ ,:;]|$))/, (letter) => letter.toUpperCase());
}

/**
 * A run goes by its doc's title, or else by the last part of the path that it was given.
 * @param {{ title: string, name: string }} run
 */
export function runName({ title, name }) {
  return title || (name.split("/").findLast(Boolean) ?? name);
}
