// A US keyboard.

/** @type {Map<string, { key: string, keyCode: number }>} */
export const KEYS = new Map();

/** @type {[code: string, keyCode: number, key?: string][]} */
const NAMED = [
  ["Backspace", 8],
  ["Tab", 9],
  ["Enter", 13],
  ["Escape", 27],
  ["Space", 32, " "],
  ["Delete", 46],
  ["PageUp", 33],
  ["PageDown", 34],
  ["End", 35],
  ["Home", 36],
  ["ArrowLeft", 37],
  ["ArrowUp", 38],
  ["ArrowRight", 39],
  ["ArrowDown", 40],
  ["ShiftLeft", 16, "Shift"],
  ["ControlLeft", 17, "Control"],
  ["AltLeft", 18, "Alt"],
  ["ShiftRight", 16, "Shift"],
  ["ControlRight", 17, "Control"],
  ["AltRight", 18, "Alt"],
  ["Semicolon", 186, ";"],
  ["Equal", 187, "="],
  ["Comma", 188, ","],
  ["Minus", 189, "-"],
  ["Period", 190, "."],
  ["Slash", 191, "/"],
  ["Backquote", 192, "`"],
  ["BracketLeft", 219, "["],
  ["Backslash", 220, "\\"],
  ["BracketRight", 221, "]"],
  ["Quote", 222, "'"],
  ["NumpadEnter", 13, "Enter"],
];
for (const [code, keyCode, key = code] of NAMED) KEYS.set(code, { key, keyCode });
for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
  KEYS.set(`Key${letter}`, { key: letter.toLowerCase(), keyCode: letter.charCodeAt(0) });
}
for (let digit = 0; digit < 10; digit++) {
  KEYS.set(`Digit${digit}`, { key: String(digit), keyCode: 48 + digit });
  KEYS.set(`Numpad${digit}`, { key: String(digit), keyCode: 96 + digit });
}
for (let n = 1; n <= 12; n++) KEYS.set(`F${n}`, { key: `F${n}`, keyCode: 111 + n });

/** The code of the first key with this code, `key` value or number. @param {string} name */
export function codeFor(name) {
  const wanted = name.toLowerCase();
  for (const [code, { key, keyCode }] of KEYS) {
    if (code.toLowerCase() === wanted || key.toLowerCase() === wanted) return code;
    if (name.length > 1 && String(keyCode) === name) return code;
  }
  return undefined;
}
