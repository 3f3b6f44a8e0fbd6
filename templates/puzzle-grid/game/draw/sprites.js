// Sprites as rows of letters. `k` is ink and `w` is white in every one.

const GLOW = "#7dffb0";

/**
 * Seen from the front, without eyes or feet. `s` is the face, which takes the colour `h` from behind.
 * @type {Record<string, Skin>}
 */
const HERO_SKINS = {
  explorer: skinOf({ a: "#e8b44c", b: "#a8702c", s: "#ffcf9e", h: "#6b3a26", c: "#3f9ee0", d: "#2a62b0", f: "#6b3a26" },
    `...aaaaaa... ..aawaaaaa.. ..bbbbbbbb.. aaaaaaaaaaaa .hssssssssh. .hssssssssh. ..ssssssss.. ...ssssss...
     ..cccccccc.. .scccddcccs. ..dddddddd..`),
  robot: skinOf({ a: "#c4d4e8", b: "#7488ac", s: "#7ff0ff", h: "#98aac8", r: "#ff5a5a", f: "#7488ac" },
    `.....rr..... .....bb..... .aawaaaaaaa. .aassssssaa. bassssssssab bassssssssab .aassssssaa. ..bbbbbbbb..
     .aaaaaaaaaa. b.aaarraaa.b ..bbbbbbbb..`),
  knight: skinOf({ a: "#d8e0f0", b: "#8a96b8", s: "#ffcf9e", h: "#b4bed8", r: "#f0483e", c: "#3f78e0", g: "#ffd447", f: "#8a96b8" },
    `....rrrr.... ...aarraa... ..awaaaaaa.. ..bbbbbbbb.. .assssssssa. .assssssssa. .aassssssaa. ..bbbbbbbb..
     .acccggccca. .bccggggccb. ..cccggccc..`),
  wizard: skinOf({ a: "#8a5ce0", b: "#5a38a8", s: "#ffcf9e", h: "#e8e4f0", g: "#ffd447", f: "#5a38a8" },
    `......aa.... ....aaaa.... ...aagaaa... bbbbbbbbbbbb .hssssssssh. .hssssssssh. .hhsssssshh. ..hhhhhhhh..
     .aaahhhhaaa. .saaahhaaas. ..bbbbbbbb..`),
  cat: skinOf({ a: "#ffa040", b: "#d06c20", s: "#ffc888", h: "#ffa040", p: "#ff8fae", r: "#f0483e", f: "#fff8ec" },
    `.aa......aa. .apa....apa. .aaaabbaaaa. .aaaabbaaaa. aassssssssaa bassssssssab .aassssssaa. ..rrrrrrrr..
     ..aawwwwaa.b .waawwwwaawb ..baaaaaabb.`),
  penguin: skinOf({ a: "#3c4470", b: "#282c50", s: "#fff8ec", h: "#3c4470", o: "#ffa030", r: "#f0483e", f: "#ffa030" },
    `............ ...aaaaaa... ..aaaaaaaa.. .aassaassaa. .assssssssa. .assssssssa. .aassssssaa. .rrrrrrrrrr.
     aaassssrraaa baassssrraab ..assssssa..`),
};
const FEET = ["...ff..ff...", "..fff.......", ".......fff.."];
/** The columns of the eyes. @type {Record<Direction, number[]>} */
const EYES = { left: [2, 5], right: [6, 9], up: [], down: [4, 7] };

/** @param {Skin} skin @param {Direction} facing @param {number} stride An index of `FEET`. */
function paintHero({ colors, frames: [rows] }, facing, stride) {
  /** @param {string} row */
  const withEyes = (row) => [...row].map((mark, x) => (EYES[facing].includes(x) ? "k" : mark)).join("");
  const face = rows.map((row, y) => (y === 4 || y === 5 ? withEyes(row) : row));
  return outlined([...face, FEET[stride]], facing === "up" ? { ...colors, s: colors.h } : colors);
}

/** `m` is a mark that lights up on a switch. @type {Record<string, Skin>} */
const BLOCK_SKINS = {
  crate: skinOf({ a: "#f0b868", b: "#c88440", c: "#8c5028", m: "#f8cc88" },
    `aaaaaaaaaaaaaa abbbbbbbbbbbba abbbbbbbbbbbba aaaaaaaaaaaaaa cccccccccccccc aaaaaaaaaaaaaa ammccccccccmma
     abbmmbbbbmmbba abbbbmmmmbbbba abbbbmmmmbbbba abbmmbbbbmmbba ammbbbbbbbbmma aaaaaaaaaaaaaa cccccccccccccc`),
  stone: skinOf({ a: "#d0ccd8", b: "#9c98b0", c: "#68648a", m: "#7c7898" },
    `.aaaaaaaaaaaa. aawwaaaaaaaaaa aaaaaaaaaabaaa aaaabaaaaaaaaa baaaaaaaaaaaab bbbbbbbbbbbbbb bbbbbbmmbbbbbc
     bbbbbmbbmbbbbc bbbbmbmmbmbbbc bcbbmbmmbmbbbc bbbbbmbbmbbcbc bbbbbbmmbbbbbc cbbbbbbbbbbbcc .cccccccccccc.`),
  ice: skinOf({ a: "#e8fcff", b: "#8ce0f8", c: "#48a0e0", m: "#c8f4ff" },
    `.aaaaaaaaaaaa. aawwwaaaaaaaaa aaaaaaaaaaawaa aaaaaaaaaaaaaa bwwwwwwwwwwwwb bbbbbbbbbbbbbc bbbmmbbbbmbbbc
     bbmmbbbbmmbbbc bmmbbbbmmbbbbc bmbbbbmmbbbmbc bbbbbmmbbbmmbc bbbbmmbbbbbbbc cbbbbbbbbbbbcc .cccccccccccc.`),
  metal: skinOf({ a: "#ffc860", b: "#e88c30", c: "#9c4c28", m: "#5c3838" },
    `aaaaaaaaaaaaaa awaaaaaaaaaaca aaaaaaaaaaaaaa acaaaaaaaaaaca cccccccccccccc bbbbbbbbbbbbbb babbbbbbbbbbab
     bbbmmmmmmmmbbb bbbmbbbbbbmbbb bbbmbmmmmbmbbb bbbmmmmmmmmbbb babbbbbbbbbbab bbbbbbbbbbbbbb cccccccccccccc`),
  barrel: skinOf({ a: "#e0a860", b: "#b06c38", c: "#784028", m: "#8890a8" },
    `...aaaaaaaa... .aabbbbbbbbaa. .abbcbbbbcbba. .aabbbbbbbbaa. .bbaaaaaaaabc. mmbbcbbbcbbcmm bmmmmmmmmmmmmc
     babbcbbbcbbbcc babbcbbbcbbbcc mmbbcbbbcbbcmm bmmmmmmmmmmmmc .abbcbbbcbbcc. .bbbcbbbcbccc. ...cccccccc...`),
};

/** @type {Record<string, Skin>} */
const ITEM_SKINS = {
  gem: skinOf({ a: "#ff5c9c", b: "#c02c70", c: "#ffb8d8" }, ".cwccaa. cwcaaaab aaaaaabb .aaaabb. ..aabb.. ...ab..."),
  coin: skinOf({ a: "#ffd447", b: "#d89020" }, "..aaaa.. .awaaab. awaabaab aaaabaab aaaabaab .aaaaab. ..bbbb.."),
  star: skinOf({ a: "#ffe860", b: "#e8a828" }, "....a.... ...awa... aaaawaaaa .aaaaaab. ..aaaab.. .aab.bab. .ab...bb."),
  fruit: skinOf({ a: "#f0483e", b: "#a82440", g: "#78e04e" }, "....gg.. ...g.... .aaaaaa. awaaaaab awaaaaab aaaaaabb .abbbbb."),
};

const KEY_SKIN = skinOf({ a: GOLD, b: "#d89020" }, ".aaa....... aw.aa...... a...aaaaaaa ab.ba..b.bb .bbb...b.b.");
const DOOR_SKIN = skinOf({ a: "#b06c38", b: "#784028", c: "#d89858", m: "#b8b4d0", g: GOLD },
  `....mmmmmm.... ..mmkkkkkkmm.. .mkkcabcabkkm. .mkbcabcabckm. mkabcabcabcakm mkabcabcabcakm mkabcabggggakm
   mkabcabgkkgakm mkabcabggkgakm mkabcabggggakm mkabcabcabcakm mkabcabcabcakm mkabcabcabcakm mkbbbbbbbbbbkm`);
/** Shut, and sunk into the floor. */
const GATE_SKIN = skinOf({ a: "#d8e0f0", b: "#7880a8", r: "#ff5a6a", g: GLOW },
  `.a...a..a...a. ab..ab..ab..ab ab..ab..ab..ab aaaaaaaaaaaaaa bbbbbbbbbbbbbb ab..ab..ab..ab ab..arrrrb..ab
   ab..arwrrb..ab ab..arrrrb..ab ab..ab..ab..ab aaaaaaaaaaaaaa bbbbbbbbbbbbbb ab..ab..ab..ab bb..bb..bb..bb`,
  "gg..gg..gg..gg bb..bb..bb..bb");
const SWITCH_SKIN = skinOf({ a: "#ff5a6a", b: "#b02c48", c: "#c0c0d8", d: "#7878a0" },
  "..cccccccc.. .cddddddddc. cddaaaaaaddc cdawwaaaaadc cdawaaaaaadc cdaaaaaaaadc cdbaaaaaabdc cddbbbbbbddc .cddddddddc. ..dddddddd..");
const LAMP_FRAMES = [".a. aaa awa .b. .b.", "a.. aa. awa .b. .b.", "..a .aa awa .b. .b."];

/** @param {Skin} skin @param {Record<string, string>} [colors] */
function spriteOf(skin, colors, frame = 0) {
  return outlined(skin.frames[frame], { ...skin.colors, ...colors });
}

/** Stairs down, under a grate until the level lets the player go. @param {Theme} theme @param {boolean} isOpen */
function paintExit({ top, face }, isOpen) {
  const brush = new Brush(16, 16).use(INK).box(0, 0, 16, 16).use(isOpen ? GOLD : top).box(1, 1, 14, 14).use(INK).box(2, 2, 12, 12);
  for (let stair = 0; stair < 4; stair++) {
    brush.use(blend(isOpen ? "#fff0b0" : face, INK, stair * 0.24)).box(2 + stair, 12 - stair * 3, 12 - 2 * stair, 2);
  }
  if (!isOpen) for (const at of [4, 7, 10]) brush.use("#9098b8").box(at + 0.5, 2, 1, 12).box(2, at + 0.5, 12, 1);
  return brush.picture;
}

/** @param {Theme} theme @param {Skin} block @param {boolean} isFilled */
function paintPit({ floor }, { colors }, isFilled) {
  const brush = new Brush(16, 16).use("#07050e").box(1, 1, 14, 14).box(0, 2, 16, 12);
  if (isFilled) return brush.use(darker(colors.a, 0.3)).box(2, 2, 12, 12).use(darker(colors.b, 0.3)).box(3, 3, 10, 10).picture;
  return brush.use(darker(floor, 0.45)).box(1, 1, 14, 3).use(darker(floor, 0.75)).box(1, 4, 14, 2).box(3, 6, 3, 1).box(9, 6, 4, 1).picture;
}

/** Every picture of a game, each painted when it is first drawn. @param {Style} style */
function spritesFor(style) {
  const [theme, hero, block] = [THEMES[style.theme], HERO_SKINS[style.hero], BLOCK_SKINS[style.block]];
  const lamp = skinOf({ a: theme.light, b: darker(theme.face, 0.5) }, ...LAMP_FRAMES);
  return {
    hero: lazily((/** @type {Direction} */ facing) => FEET.map((_, stride) => paintHero(hero, facing, stride))),
    block: lazily((/** @type {boolean} */ isHome) => spriteOf(block, isHome ? { m: GLOW } : {})),
    exit: lazily((/** @type {boolean} */ isOpen) => paintExit(theme, isOpen)),
    pit: lazily((/** @type {boolean} */ isFilled) => paintPit(theme, block, isFilled)),
    gate: lazily((/** @type {boolean} */ isOpen) => spriteOf(GATE_SKIN, {}, Number(isOpen))),
    lamp: lazily((/** @type {number} */ frame) => spriteOf(lamp, {}, frame)),
    switch: spriteOf(SWITCH_SKIN),
    door: spriteOf(DOOR_SKIN),
    key: spriteOf(KEY_SKIN),
    item: spriteOf(ITEM_SKINS[style.item]),
    shadow: new Brush(14, 4).use(`${INK}50`).oval(7, 2, 6, 2).picture,
  };
}
