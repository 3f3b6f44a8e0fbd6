// Keyboard, touch and gamepad, merged into the controls that are held at each tick.

/** @typedef {"pause" | "mute" | "restart" | "confirm"} Command */
/**
 * Where a game's controls are besides the keyboard: buttons of the standard gamepad layout, and places on the screen.
 * @typedef {object} Layout
 * @property {Record<string, number[] | undefined>} pad
 * @property {{ control: string, label: string, x: number, y: number }[]} touch
 */

/** A key that the game's own controls use is left to them. @type {Record<string, Command | undefined>} */
const COMMAND_KEYS = { KeyP: "pause", Escape: "pause", KeyM: "mute", KeyR: "restart", Enter: "confirm" };

/** @type {[number, Command][]} */
const PAD_COMMANDS = [[9, "pause"], [0, "confirm"], [8, "restart"]];
const STICK_DEAD_ZONE = 0.35;
const STICK_AXES = [["left", "right"], ["up", "down"]];

class Input {
  /** @type {Held} */
  held = {};
  /** Whether to show the touch buttons. */
  isTouched = matchMedia("(pointer: coarse)").matches;
  hasPad = false;
  /** @type {Set<string>} */
  keys = new Set();
  /** The control under each finger. @type {Map<number, string>} */
  fingers = new Map();
  /** Controls pressed since the last tick, so that a tap shorter than a tick still counts. @type {Set<string>} */
  tapped = new Set();
  /** @type {Set<number>} */
  padButtons = new Set();
  /** The directions in which a stick is tilted. @type {string[]} */
  tilts = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Record<string, string[]>} controls
   * @param {Layout} layout
   * @param {{ command: (command: Command) => void, gesture: () => void }} on
   */
  constructor(canvas, controls, { pad, touch }, on) {
    this.canvas = canvas;
    this.bindings = Object.entries(controls);
    this.on = on;
    this.pad = pad;
    this.buttons = touch.filter(({ control }) => control in controls);
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.keys.delete(event.code));
    addEventListener("pointerdown", (event) => this.touch(event));
    addEventListener("pointermove", (event) => this.fingers.has(event.pointerId) && this.slide(event));
    addEventListener("pointerup", (event) => this.fingers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    addEventListener("contextmenu", (event) => this.isTouched && event.preventDefault());
    addEventListener("gamepadconnected", () => (this.hasPad = true));
    addEventListener("blur", () => [this.keys, this.fingers].forEach((pressed) => pressed.clear()));
    // Browsers let sound start only on these, and only when a person made them.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, (event) => event.isTrusted && on.gesture());
  }

  /**
   * The first key that gives a command, or "".
   * @param {Command} command
   */
  keyFor(command) {
    const isFree = (/** @type {string} */ code) => !this.bindings.some(([, codes]) => codes.includes(code));
    return Object.keys(COMMAND_KEYS).find((code) => COMMAND_KEYS[code] === command && isFree(code)) ?? "";
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const bound = this.bindings.filter(([, codes]) => codes.includes(event.code));
    const command = COMMAND_KEYS[event.code];
    if (bound.length > 0) {
      event.preventDefault();
      this.isTouched = false;
      this.keys.add(event.code);
      if (!event.repeat) for (const [control] of bound) this.tapped.add(control);
    } else if (command && !event.repeat && !event.ctrlKey && !event.metaKey) {
      this.on.command(command);
    }
  }

  /** @param {PointerEvent} event */
  touch(event) {
    if (event.pointerType !== "touch") return;
    this.isTouched = true;
    const { x, y } = this.placeOf(event);
    if (y < 60 && Math.abs(x - SCREEN_W / 2) < 70) return this.on.command("pause");
    this.on.command("confirm");
    this.slide(event);
  }

  /**
   * A finger works the nearest button, however far away, since thumbs drift.
   * @param {PointerEvent} event
   */
  slide(event) {
    if (this.buttons.length === 0) return;
    const finger = this.placeOf(event);
    const away = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - finger.x, y - finger.y);
    const { control } = this.buttons.reduce((nearest, button) => (away(button) < away(nearest) ? button : nearest));
    if (this.fingers.get(event.pointerId) !== control) this.tapped.add(control);
    this.fingers.set(event.pointerId, control);
  }

  /** @param {PointerEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return { x: ((clientX - left) / width) * SCREEN_W, y: ((clientY - top) / height) * SCREEN_H };
  }

  /** Gamepads send no events, so call this each frame. */
  pollPads() {
    if (!this.hasPad) return;
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const before = this.padButtons;
    this.padButtons = new Set(
      pads.flatMap((pad) => pad.buttons.flatMap(({ pressed }, button) => (pressed ? [button] : []))),
    );
    this.tilts = pads.flatMap(({ axes }) =>
      STICK_AXES.flatMap(([low, high], axis) => (Math.abs(axes[axis]) > STICK_DEAD_ZONE ? [axes[axis] < 0 ? low : high] : [])),
    );
    if (this.padButtons.size > before.size) this.on.gesture();
    for (const [button, command] of PAD_COMMANDS) {
      if (this.padButtons.has(button) && !before.has(button)) this.on.command(command);
    }
  }

  /** The controls for the next tick. */
  sample() {
    const { held } = this;
    for (const [control, codes] of this.bindings) {
      const isOnPad = this.tilts.includes(control) || this.pad[control]?.some((button) => this.padButtons.has(button));
      held[control] = isOnPad || this.tapped.has(control) || codes.some((code) => this.keys.has(code));
    }
    for (const control of this.fingers.values()) held[control] = true;
    if (this.tapped.size > 0) this.tapped.clear();
    return held;
  }
}
