const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const controls = { left: ["ArrowLeft"], right: ["ArrowRight"], use: ["Space"] };
let state = { x: 1, tick: 0, isWon: false };
const isLit = () => (state.tick + 100) % 120 < GAME.flashTicks;

function update(held) {
  if (state.isWon) return;
  state.tick++;
  state.x = within(state.x + (!!held.right - !!held.left) / 10, 0.5, 10);
  state.isWon = state.x > 9 && !!held.use && isLit();
}

function draw() {
  pen.fillStyle = isLit() ? "teal" : "navy";
  pen.fillRect(0, 0, SCREEN_W, SCREEN_H);
  pen.fillStyle = "gold";
  pen.fillRect(state.x * 56, 240, 48, 80);
}

window.playproof = {
  controls,
  update,
  save: () => ({ ...state }),
  load: (saved) => (state = { ...saved }),
  observe: () => ({
    status: state.isWon ? "won" : "playing",
    player: { x: state.x, y: 0, w: 1, h: 1 },
    goal: { x: 9.5, y: 0 },
    entities: isLit() ? [{ id: "flash", kind: "flash", x: 9.5, y: 0 }] : [],
  }),
};
runLoop(new Input(canvas, controls, { pad: {}, touch: [] }, { command() {}, gesture() {} }), { tick: update, draw });
