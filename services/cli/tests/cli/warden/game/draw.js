// Star Warden's picture: a ship above the night side of a planet.

const CAMERA = { screenX: (x) => x * 20, screenY: (y) => SCREEN_H - y * 20 };
const LAYOUT = {
  pad: { left: [14], right: [15], fire: [0, 7] },
  touch: [
    { control: "left", label: "←", x: 52, y: 306 },
    { control: "right", label: "→", x: 144, y: 306 },
    { control: "fire", label: "Fire", x: 588, y: 306 },
  ],
};
const BURSTS = { boom: [SPRAYS.sparks, GOLD], hurt: [SPRAYS.blast, "#ff6a5a"] };
const WORDS = {
  won: "The planet sleeps on",
  lost: "Shot down",
  paused: "Paused",
  again: "Enter to play again",
  resume: "P to go on",
};

const spritesOf = ({ colors, frames }) => frames.map((rows) => outlined(rows, colors));
const [SHIP] = spritesOf(
  skinOf(
    { a: "#d8e0f0", b: "#7488ac", c: "#5cf5ff", r: "#f0483e" },
    "......a...... .....aca..... .....aca..... r...aawaa...r a..aaaaaaa..a aaaabaaabaaaa abbb.bbb.bbba",
  ),
);
const DRONES = ["#ff7ac8", "#9cf06a", "#ffb347"].map((a) =>
  spritesOf(
    skinOf(
      { a, b: blend(a, INK, 0.4) },
      "....aaaaa.... ..aaaaaaaaa.. .aawkaaawkaa. aaaaaaaaaaaaa bb.bbbbbbb.bb b...b...b...b",
      "....aaaaa.... ..aaaaaaaaa.. .aakwaaakwaa. aaaaaaaaaaaaa bb.bbbbbbb.bb .b..b...b..b.",
    ),
  ),
);
const [BOMB] = spritesOf(skinOf({ a: "#ff5a4a" }, ".aa. awaa aaaa .aa."));
const SKY = paintSky();

function paintSky() {
  const brush = new Brush(320, 180);
  for (let band = 0; band < 12; band++) brush.use(blend("#0a0820", "#33225c", band / 11)).box(0, band * 15, 320, 15);
  for (let star = 0; star < 130; star++)
    brush.use(star % 4 ? "#ffffff50" : PAPER).box(scatter(star, 1) * 320, scatter(star, 2) * 160, 1, 1);
  brush.use("#d8d0e8").oval(274, 84, 11).use("#b0a8c8").oval(270, 81, 3).oval(279, 88, 2);
  brush
    .use("#5cc8ff20")
    .oval(160, 236, 290, 84)
    .use("#5cc8ff50")
    .oval(160, 238, 280, 79)
    .use("#16306a")
    .oval(160, 240, 275, 78);
  for (let land = 0; land < 9; land++)
    brush.use("#1c5a60").oval(50 + land * 27, 173 + scatter(land, 3) * 7, 8 + scatter(land, 4) * 9, 3);
  for (let town = 0; town < 40; town++)
    brush.use(GOLD).box(60 + scatter(town, 5) * 200, 170 + scatter(town, 6) * 10, 1, 1);
  return brush.picture;
}

function draw(pen, state, clock) {
  const put = (picture, { x, y }) => drawCentered(pen, picture, CAMERA.screenX(x), CAMERA.screenY(y));
  pen.drawImage(SKY, 0, 0);
  for (const drone of state.drones) put(DRONES[state.wave - 1][Math.floor(clock / 20) % 2], dronePlace(state, drone));
  for (const bomb of state.bombs) for (const picture of [haloOf("#ff5a4a"), BOMB]) put(picture, bomb);
  pen.fillStyle = "#5cf5ff";
  for (const { x, y } of state.shots) pen.fillRect(Math.round(CAMERA.screenX(x)) - 2, CAMERA.screenY(y) - 6, 4, 14);
  if (state.shield % 12 < 8) {
    pen.fillStyle = GOLD;
    pen.fillRect(Math.round(CAMERA.screenX(state.x)) - 2, CAMERA.screenY(SHIP_Y), 4, 4 + (clock % 6));
    put(SHIP, { x: state.x, y: SHIP_Y + 0.4 });
  }
  drawFigures(pen, `Drones ${state.destroyed}/${WAVES * WAVE_SIZE}`, 10, 8);
  drawCentered(pen, goldText(`Wave ${state.wave}/${WAVES}`), SCREEN_W / 2, 16);
  for (let life = 0; life < state.lives; life++) pen.drawImage(SHIP, SCREEN_W - 40 - life * 34, 8);
  if (state.fired > 0) return;
  drawCentered(pen, headingText(GAME.title), SCREEN_W / 2, 170);
  drawCentered(pen, plainText("← →: move    Space: fire"), SCREEN_W / 2, 210);
}

function results({ destroyed, fired, lives }) {
  return [
    ["Drones", `${destroyed}`],
    ["Shots", `${fired}`],
    ["Lives", `${lives}`],
  ];
}
