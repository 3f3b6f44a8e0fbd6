// Where the controls are on a gamepad and on a touch screen.

/** Buttons of the standard gamepad layout. @type {Record<string, number[] | undefined>} */
const PAD_CONTROLS = { left: [14], right: [15], jump: [0, 3], dash: [1, 2, 5, 7] };

const TOUCH_BUTTONS = [
  { control: "left", label: "←", x: 52, y: 306 },
  { control: "right", label: "→", x: 144, y: 306 },
  { control: "dash", label: "Dash", x: 496, y: 314 },
  { control: "jump", label: "↑", x: 588, y: 298 },
];
