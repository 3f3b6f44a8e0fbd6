// Text: a five-row pixel font, and the browser's own font for characters that it lacks.

/** @type {Record<string, string>} */
const GLYPHS = {
  A: ".##. #..# #### #..# #..#", B: "###. #..# ###. #..# ###.", C: ".### #... #... #... .###", D: "###. #..# #..# #..# ###.",
  E: "#### #... ###. #... ####", F: "#### #... ###. #... #...", G: ".### #... #.## #..# .###", H: "#..# #..# #### #..# #..#",
  I: "### .#. .#. .#. ###", J: "..## ...# ...# #..# .##.", K: "#..# #.#. ##.. #.#. #..#", L: "#... #... #... #... ####",
  M: "#...# ##.## #.#.# #...# #...#", N: "#..# ##.# #.## #..# #..#", O: ".##. #..# #..# #..# .##.", P: "###. #..# ###. #... #...",
  Q: ".##. #..# #..# #.#. .#.#", R: "###. #..# ###. #.#. #..#", S: ".### #... .##. ...# ###.", T: "##### ..#.. ..#.. ..#.. ..#..",
  U: "#..# #..# #..# #..# .##.", V: "#...# #...# #...# .#.#. ..#..", W: "#...# #...# #.#.# ##.## #...#", X: "#...# .#.#. ..#.. .#.#. #...#",
  Y: "#...# .#.#. ..#.. ..#.. ..#..", Z: "#### ...# .##. #... ####",
  0: "### #.# #.# #.# ###", 1: ".#. ##. .#. .#. ###", 2: "### ..# ### #.. ###", 3: "### ..# .## ..# ###", 4: "#.# #.# ### ..# ..#",
  5: "### #.. ### ..# ###", 6: "### #.. ### #.# ###", 7: "### ..# ..# .#. .#.", 8: "### #.# ### #.# ###", 9: "### #.# ### ..# ###",
  " ": ".. .. .. .. ..", ".": ". . . . #", ",": ".. .. .. .# #.", ":": ". # . # .", "!": "# # # . #", "'": "# # . . .",
  "?": "##. ..# .#. ... .#.", "-": "... ... ### ... ...", "+": "... .#. ### .#. ...", "/": "..# ..# .#. #.. #..",
  "(": ".# #. #. #. .#", ")": "#. .# .# .# #.",
  "←": "..#.. .#... ##### .#... ..#..", "→": "..#.. ...#. ##### ...#. ..#..",
  "↑": "..#.. .###. #.#.# ..#.. ..#..", "↓": "..#.. ..#.. #.#.# .###. ..#..",
};

/**
 * Outlined text with a drop shadow, `size` art pixels to a dot, made smaller until it fits the screen.
 * @param {string} text
 * @param {string} color
 * @param {number} size
 * @returns {Picture}
 */
function paintText(text, color, size) {
  const glyphs = Array.from(text.toUpperCase(), (letter) => GLYPHS[letter]?.split(" "));
  if (!glyphs.every(Boolean)) return paintSystemText(text, color, size);
  const rows = [0, 1, 2, 3, 4].map((row) => glyphs.map((glyph) => glyph[row]).join("."));
  const bold = size > 2 ? 1 : 0;
  const width = rows[0].length * size + bold + 2;
  if (width * PIXEL > SCREEN_W - 16) {
    return size > 1 ? paintText(text, color, size - 1) : paintSystemText(text, color, size);
  }

  const brush = new Brush(width, 6 * size + 2);
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/#+/g), (run) => [run.index * size, y * size, run[0].length * size + bold]),
  );
  brush.use(INK);
  for (const [x, y, w] of runs) brush.box(x, y, w + 2, size + 2 + (size >> 1));
  const lower = size > 1 ? blend(color, "#e0602c", 0.3) : color;
  for (const [x, y, w] of runs) brush.use(y < 3 * size ? color : lower).box(x + 1, y + 1, w, size);
  return brush.picture;
}

/** @param {string} text @param {string} color @param {number} size */
function paintSystemText(text, color, size) {
  const height = 6 + size * 9;
  const { context, picture } = new Brush(SCREEN_W / PIXEL, height);
  Object.assign(context, {
    font: `bold ${height}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
  });
  Object.assign(context, { lineWidth: 3 + size, strokeStyle: INK, fillStyle: color });
  context.strokeText(text, SCREEN_W / 2, height, SCREEN_W - 24);
  context.fillText(text, SCREEN_W / 2, height, SCREEN_W - 24);
  return picture;
}

const plainText = lazily((/** @type {string} */ text) => paintText(text, PAPER, 1));
const goldText = lazily((/** @type {string} */ text) => paintText(text, GOLD, 1));
const headingText = lazily((/** @type {string} */ text) => paintText(text, GOLD, 3));

/**
 * Draws text that keeps changing, letter by letter so that the cache stays small. Returns where it ends.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function drawFigures(pen, text, x, y, style = plainText) {
  for (const letter of text) {
    const picture = style(letter);
    pen.drawImage(picture, x, y);
    x += picture.width - PIXEL;
  }
  return x;
}
