// Sprites as rows of letters, all facing right. `k` is ink and `w` is white in every one.

/** A slot's generated sprite in an outline, as the skins have. */
const generatedSprite = lazily((/** @type {string} */ slot) => {
  const art = ART[slot];
  if (!art) return null;
  const { picture, context } = new Brush(Math.ceil(art.width / PIXEL) + 1, Math.ceil(art.height / PIXEL) + 1);
  const top = picture.height - art.height - 1;
  for (const [x, y] of [[0, 0], [2, 0], [1, -1], [1, 1]]) context.drawImage(art, x, top + y);
  Object.assign(context, { fillStyle: INK, globalCompositeOperation: "source-in" });
  context.fillRect(0, 0, picture.width, picture.height);
  context.globalCompositeOperation = "source-over";
  context.drawImage(art, 1, top);
  return picture;
});

/**
 * Heads and bodies; HERO_LEGS go under them, in the colours `l` and `f`.
 * @type {Record<string, Skin>}
 */
const HERO_SKINS = {
  kid: skinOf({ a: "#f0483e", b: "#b52c3c", h: "#6b3a26", s: "#ffcf9e", c: "#ffd447", l: "#4a7de8", f: "#fff8ec" },
    `...aaaaa.... ..aaaawaa... ..bbbbbbbbb. ..hhsssss... ..hsskssk...
     ..hsskssk... ...ssssss... ...ccccc.... ..sccccc.s.. ...lllll....`),
  fox: skinOf({ a: "#ff8a30", b: "#c9541e", l: "#c9541e", f: "#fff8ec" },
    `...a....a... ...ab..ab... ...aaaaaa... ...aakaak... ...aakaakaa.
     w..wwawwwwk. ww..wwwww... aab.aaaw.... .aaaaaww.... ..baaaaw....`),
  cat: skinOf({ a: "#d5d9ec", b: "#8d92b8", p: "#ff8fae", c: "#f0483e", l: "#d5d9ec", f: "#fff8ec" },
    `...a....a... ...pa..ap... ...aabbaaa.. ...aakaaka.. ...aakaaka..
     .b.aawwpww.. a...awwww... a..ccccc.... .a.aaaww.... ..aabaww....`),
  robot: skinOf({ a: "#c4d4e8", b: "#7488ac", e: "#5cf5ff", r: "#ff5a5a", l: "#7488ac", f: "#c4d4e8" },
    `.....r...... .....b...... ..awaaaaaa.. ..aakkkkka.. ..bakekeka..
     ..aakkkkka.. ..aaaaaaaa.. ....bbb..... ..baaraab... ..baaaaab...`),
  knight: skinOf({ a: "#d8e0f0", b: "#8a96b8", r: "#f0483e", c: "#3f78e0", g: "#ffd447", l: "#8a96b8", f: "#d8e0f0" },
    `..rrrr...... .rr.aaaa.... .r.awaaaa... ...aakkkk.w. ...aaakaa.w.
     ...baakaa.w. ....bbbb..w. ..accgcc.ggg ..acgggcaab. ...ccgcc....`),
  ninja: skinOf({ a: "#6468c8", b: "#454596", r: "#ff4a55", s: "#ffcf9e", l: "#6468c8", f: "#d8dcf8" },
    `....aaaa.... r..aaaaaa... .rrrrrrrrr.. r..asskssk.. ...asskssk..
     ...aaaaaaa.. ....bbbbb... ...aaaba.... ..saabaa.s.. ...rrrrr....`),
  frog: skinOf({ a: "#78e04e", b: "#3a9e44", c: "#f4f7b0", r: "#f0483e", l: "#3a9e44", f: "#78e04e" },
    `...ww..ww... ..awkaawk... ..awkaawka.. ..aaaaaaaa.. ..aakaaaaa..
     ..baakkkkk.. ...rrrrrr... ..aaaccc.a.. ...baccc....`),
  astronaut: skinOf({ b: "#aab4d4", v: "#27408c", e: "#7fe0ff", o: "#ff8a30", l: "#fff8ec", f: "#ff8a30" },
    `....wwww.... ...wwwwww... ..wwvvveew.. ..wwvvvvew.. ..wwvvvvvw..
     ...bwwwww... .oo.bbbb.... .oowwwew.... .oowbwww.b.. ...wwwww....`),
};

/** Standing, four steps of a run, rising, falling. */
const HERO_LEGS = skinOf({},
  "...ll.ll.... ...ff.ff....",
  "..ll...ll... .ff.....ff..", "...llll..... ....ff......", ".fll..ll.... ......ff....", "....lll..... ...ff.ff....",
  "...ll..lf... ..ff........", "..fl...ll... ........ff..",
).frames;

/** @type {Record<string, Skin>} */
const ENEMY_SKINS = {
  slime: skinOf({ a: "#e85cd0", b: "#a0329e", c: "#ffb8f0" },
    "...aaaa... ..acaaaa.. .acaaaaaa. .aawkawka. aaawkawkaa aaaaaaaaaa abaaakkaba .bbbbbbbb.",
    "...aaaaa... .aacaaaaaa. aacawkawkaa aaaawkawkaa abaaaakkaba bbbbbbbbbbb"),
  beetle: skinOf({ a: "#f0483e", b: "#a82440", c: "#ffa890", h: "#8a78b8" },
    "..aaaa....w .acaaka...w acaaaaaahh. aakaaakhwkh aaaakaahwkh bbbbbbbhhh. .h..h..h... h..h..h....",
    "..aaaa....w .acaaka...w acaaaaaahh. aakaaakhwkh aaaakaahwkh bbbbbbbhhh. .h..h..h... ..h..h..h.."),
  robot: skinOf({ a: "#f08a3c", b: "#a8502c", r: "#ff3848", t: "#9aa4c0" },
    "....r..... ....t..... .aaaaaaaa. .aakkkkkk. .aakrrkrr. .aaaaaaaa. .bbbbbbbb. twttwttwtt .ttwttwtt.",
    "....w..... ....t..... .aaaaaaaa. .aakkkkkk. .aakrrkrr. .aaaaaaaa. .bbbbbbbb. ttwttwttwt .wttwttwt."),
  crab: skinOf({ a: "#ff5c48", b: "#b82c3c" },
    "a.a......a.a aaa.w..w.aaa .a..k..k..a. .baaaaaaaab. ..aaaaaaaa.. ..aaakkaaa.. ..bbbbbbbb.. .b.b....b.b.",
    ".aa......aa. aaa.w..w.aaa .a..k..k..a. .baaaaaaaab. ..aaaaaaaa.. ..aaakkaaa.. ..bbbbbbbb.. ..b.b..b.b.."),
  skeleton: skinOf({ b: "#b8b0c4", r: "#ff3848" },
    "..wwwww.. .wwwwwww. .wwkrwkr. .wwkkwkk. ..bwwww.. ...wkwk.. ..bwwwbww ...bwb... ...www... ..w...w..",
    "..wwwww.. .wwwwwww. .wwkrwkr. .wwkkwkk. ..bwwww.. ...wkwk.. ..bwwwb.. ...bwb.ww ...www... ...w.w..."),
  mushroom: skinOf({ a: "#b858f0", b: "#7834b0", s: "#ffe4c0" },
    "...aaaa... .aawwaaaa. aaawwaawaa awaaaaaaaa bbbbbbbbbb ..sskssk.. ..sskssk.. ..ssssss.. .bb...bb..",
    "...aaaa... .aawwaaaa. aaawwaawaa awaaaaaaaa bbbbbbbbbb ..sskssk.. ..sskssk.. ..ssssss.. ...bb..bb."),
  rat: skinOf({ a: "#b0a0b4", b: "#786884", p: "#ff9cb4", r: "#ff3848" },
    ".......pp... p...aaapp... p..aaaaaaa.. p.aaaaaaraa. .paaaaaaaaap ..bbbbbbbw.. ..p....p....",
    ".......pp... ....aaapp... .p.aaaaaaa.. p.aaaaaaraa. .paaaaaaaaap ..bbbbbbbw.. ....p...p..."),
};

/** @type {Record<string, Skin>} */
const FLYER_SKINS = {
  bat: skinOf({ a: "#b078f0", b: "#7c48c0", r: "#ffe050" },
    `b...........b bb..a...a..bb bbb.aaaaa.bbb bbbbaraarbbbb
     .b.baaaaab.b. .....waw..... ............. .............`,
    `............. ....a...a.... ....aaaaa.... ..bbaraarbb..
     .bbbaaaaabbb. bbb..waw..bbb bb.........bb b...........b`),
  bird: skinOf({ a: "#f0485c", b: "#a82850", y: "#ffd447" },
    "..bb........ ..bbb..aaa.. ...bbbaawka. aa.abbaaaayy .aaaaaaaaay. ..aaawwwa... ....www..... ............",
    "............ .......aaa.. ......aawka. aa.aaaaaaayy .aabbbbaaay. ..abbbwwa... ..bbbww..... ..bb........"),
  bee: skinOf({ a: "#ffc830", b: "#4a3040", c: "#cfeeff" },
    "...cc.cc... ...ccccc... ....ccc.... ..ababaaa.. .aababawka. waababaaaa. .aababaaaa. ..ababaaa..",
    "........... ........... .cccccc.... ..ababaaa.. .aababawka. waababaaaa. .aababaaaa. ..ababaaa.."),
  ghost: skinOf({ b: "#b8c0f0", r: "#e83868" },
    "...wwww... .wwwwwwww. .wwwkwwkw. wwwwkwwkww wwwwwwwwww bwwwwrrwww bwwwwrrwww bbwwwwwwww b.bb.ww.ww",
    "...wwww... .wwwwwwww. .wwwkwwkw. wwwwkwwkww wwwwwwwwww bwwwwrrwww bwwwwwwwww bbwwwwwwww bb.bb.ww.w"),
  drone: skinOf({ a: "#c4cee4", b: "#6c7898", r: "#ff3848" },
    "wwwww..wwwww ..b......b.. ..baaaaaab.. ..aaakkkaa.. ..aaakrkaa.. ...bbbbbb... ...b....b...",
    ".www....www. ..b......b.. ..baaaaaab.. ..aaakkkaa.. ..aaarrraa.. ...bbbbbb... ...b....b..."),
};

/**
 * The colour `a` is also that of the item's glow and sparks.
 * @type {Record<string, Skin>}
 */
const ITEM_SKINS = {
  coin: skinOf({ a: "#ffd447", b: "#e0901e" },
    "..aaaa.. .awwaaa. awaabaab awaabaab aaaabaab aaaabaab .aaaaab. ..bbbb.."),
  gem: skinOf({ a: "#54ecf5", b: "#2898dc" },
    "..aaaaa.. .awwaaab. awwaaaabb bbbabbbbb .baaaabb. ..baabb.. ...bab... ....b...."),
  star: skinOf({ a: "#ffe050", b: "#f0a020" },
    "....a.... ...awa... aaaawaaaa .aawaaab. ..aaaab.. ..aaaab.. .aab.bab. .ab...bb."),
  firefly: skinOf({ a: "#e8ff5c", b: "#a8703c", c: "#d4f0ff" },
    "...cc.... ...ccc... ....cc... .aaabbbb. awwaabbwb awwaabbb. aaaaa.... .aaa.....",
    "......... ......... ..cccc... .aaabbbb. awwaabbwb awwaabbb. aaaaa.... .aaa....."),
  fruit: skinOf({ a: "#ff6848", b: "#c42c38", g: "#70d848" },
    "....ggg. ...gg... .aaabaa. awwaaaaa awaaaaab aaaaaaab aaaaaabb .abbbbb."),
  heart: skinOf({ a: "#ff6890", b: "#cc3068" },
    ".aa...aa. awwa.aaaa awaaaaaab aaaaaaaab .aaaaaab. ..aaaab.. ...aab... ....b...."),
  orb: skinOf({ a: "#c898ff", b: "#8858e8" },
    "..aaaa.. .awwaaa. awwaaaab awaaaaab aaaaawab aaaawwbb .abbbbb. ..bbbb.."),
  feather: skinOf({ a: "#98f5e0", b: "#38b8c0" },
    ".....aaa ...aaawa ..aaawab .aaawab. .aawabb. .awabb.. .wbb.... w......."),
  gear: skinOf({ a: "#ffc060", b: "#c87c30" },
    "...aaa... .a.awa.a. ..awaaa.. aaaa.aabb awa...abb aaaa.abbb ..aaabb.. .a.bbb.b. ...bbb..."),
};

const PROP_SKINS = {
  key: skinOf({ a: "#ffd447", b: "#e0901e" },
    ".aaa....... awaaa...... aa.aaaaaaaa aaaabbbabba .bbb...a..a"),
  skull: skinOf({},
    ".wwwww. wwwwwww wkkwkkw wkkwkkw wwwkwww .wwwww. .w.w.w."),
  clock: skinOf({},
    "..www.. .wwkww. wwwkwww wwwkkww wwwwwww .wwwww. ..www.."),
  spike: skinOf({ b: "#b4c0dc", r: "#ff4050" },
    "..r.....r.. ..r.....r.. .rrr...rrr. .wwb...wwb. .wwb...wwb. wwwbb.wwwbb wwwbb.wwwbb"),
  spring: skinOf({ a: "#ff5a50", c: "#ffb0a0", b: "#c4cee4", d: "#6c7898" },
    "acccccccca aaaaaaaaaa ..bbbbb... ...ddddd.. ..bbbbb... .dddddddd.",
    "acccccccca aaaaaaaaaa ..bbbb.... .....ddd.. ..bbbb.... .....ddd.. ..bbbb.... .....ddd.. ..bbbb.... .dddddddd."),
  checkpoint: skinOf({ p: "#a89cb8", d: "#685c80", o: "#484060", a: "#ffd447", b: "#ff9430" },
    `...p... ..ppp.. ppppppp .pooop. .pooop. .pooop. .pooop. .ppppp. ...p...
     ...p... ...p... ...d... ...p... ...p... ...p... ..ppp.. .ddddd.`,
    `...a... ..aab.. aaaabbb .bawab. .awwwa. .awwwa. .bawab. .bbbbb. ...p...
     ...p... ...p... ...d... ...p... ...p... ...p... ..ppp.. .ddddd.`,
    `...a... ..aab.. aaaabbb .baaab. .aawaa. .awwwa. .bawab. .bbbbb. ...p...
     ...p... ...p... ...d... ...p... ...p... ...p... ..ppp.. .ddddd.`),
  gate: skinOf({ a: "#b8783c", b: "#7c4828", g: "#ffd447", d: "#e0901e" },
    "gaabaabaag gaabaabaag gaaggggaag gaggkkggag gdggkkggdg gdgggkggdg gaggkkggag gaaddddaag gaabaabaag gaabaabaag",
    "gaabaabaag gaabaabaag gaabaabaag gaabaabaag gggggggggg gddddddddg gaabaabaag gaabaabaag gaabaabaag gaabaabaag"),
};

/**
 * Small things that stand on the ground: `g` and `d` are the surface's colours, `s` stone, and `a` the accent.
 * @type {Record<string, string>}
 */
const DECORATIONS = {
  tuft: "..g.... g.g..g. g.dg.g. .dddgd.",
  fern: "...g... g..g..g .g.d.g. gg.d.gg ..ddd.. ...d...",
  flower: ".a. awa .a. .d. gd. .d.",
  toadstool: ".aaa. awaaa aaawa ..s.. ..s..",
  bush: "...ggg.... .gggdggg.. ggdddddgg. gddddddddg dddddddddd",
  fence: ".s...s...s. sssssssssss .s...s...s. sssssssssss .s...s...s.",
  pebbles: ".ss..... ssss..s. ssss.sss",
  shard: "..w... ..aa.. ..aa.a a.aa.a aaaaaa",
  cactus: "...a... ..aaa.a a.aaa.a a.aaaaa aaaaa.. ..aaa.. ..aaa..",
  lamp: "sss awa aaa .s. .s. .s. .s. sss",
  vent: "sssssss sdsdsds sdsdsds sssssss",
  aerial: "..a.. ..s.. sssss ..s.. .sss. ..s.. ..s..",
  coral: "a..a... a..a..a aa.a.aa .aaaaa. ...a...",
  reed: ".s... .s..s .d..s .d..d gd.d. .d.dg .d.d.",
};

/** A skin's picture at a frame, which may be any count. */
const animationOf = lazily((/** @type {Skin} */ skin) => {
  const pictureAt = lazily((/** @type {number} */ frame) => outlined(skin.frames[frame], skin.colors));
  return (/** @type {number} */ frame) => pictureAt(Math.floor(frame) % skin.frames.length);
});
