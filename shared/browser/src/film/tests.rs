use std::sync::Arc;

use ffmpeg_next::codec::{Context, Id};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::frame::Video;
use playproof_proto::{Input, Step, VideoCodec};

use super::*;
use crate::{Browser, BrowserSettings, Site};

/// `each(tick => …)` runs once a tick; `box` paints on the first canvas.
const PRELUDE: &str = "<!doctype html><body style='margin:0'><script>
    function each(step) { let tick = 0; requestAnimationFrame(function frame() { step(++tick); requestAnimationFrame(frame); }); }
    function box(colour, x, y, width, height, canvas = document.querySelector('canvas')) {
        const context = canvas.getContext('2d'); context.fillStyle = colour; context.fillRect(x, y, width, height);
    }
    let pressed = false; addEventListener('keydown', () => pressed = true);
</script>";
const CANVAS: &str = "<canvas width=640 height=360 style='display:block'></canvas>";
const RED_SQUARE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><rect width='9' height='9' fill='red'/></svg>";

const COLOURS: [(char, [u8; 3]); 6] = [
    ('r', [255, 0, 0]),
    ('g', [0, 255, 0]),
    ('b', [0, 0, 255]),
    ('k', [0, 0, 0]),
    ('w', [255, 255, 255]),
    ('p', [128, 0, 128]),
];

/// Films `body` with Space pressed at tick 20.
async fn film(browser: &Browser, body: &str, range: (u32, u32)) -> Frames {
    let mut site = Site::of(&[("index.html", &format!("{PRELUDE}{body}"))]);
    site.mapped.insert("https://cdn.example/red.svg".into(), RED_SQUARE.into());
    let game = browser.player(Arc::new(site));
    let steps = vec![Step { tick: 20, input: Input::KeyDown("Space".into()) }];
    game.film(&Tape { seed: 1, ticks: 60, steps }, range, "test").await.unwrap()
}

/// A word for each frame, with a letter for the colour at each point.
fn colours(film: &Frames, points: &[(usize, usize)]) -> String {
    let id = if film.codec == VideoCodec::H264 { Id::H264 } else { Id::VP8 };
    let mut decoder =
        Context::new_with_codec(ffmpeg_next::decoder::find(id).unwrap()).decoder().video().unwrap();
    let words = film.frames.iter().map(|frame| {
        let (mut decoded, mut rgb) = (Video::empty(), Video::empty());
        decoder.send_packet(&ffmpeg_next::Packet::copy(&frame.data)).unwrap();
        decoder.receive_frame(&mut decoded).unwrap();
        assert_eq!((decoded.format(), decoded.width(), decoded.height()), (Pixel::YUV420P, 640, 360));
        decoded.converter(Pixel::RGB24).unwrap().run(&decoded, &mut rgb).unwrap();
        let letter = |&(x, y): &(usize, usize)| {
            let pixel = &rgb.data(0)[y * rgb.stride(0) + x * 3..][..3];
            let is_near =
                |known: &[u8]| known.iter().zip(pixel).all(|(one, other)| one.abs_diff(*other) < 20);
            COLOURS.iter().find(|(_, known)| is_near(known)).map_or('?', |(letter, _)| *letter)
        };
        points.iter().map(letter).collect::<String>()
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Each case is a name, a page, and the colours at three points across its middle at ticks 18, 24 and 30.
async fn check(cases: &[(&str, String, &str)]) {
    let browser = Browser::new(BrowserSettings::default());
    let mut wrong = Vec::new();
    for (name, body, expected) in cases {
        let seen = colours(&film(&browser, body, (12, 30)).await, &[(40, 180), (320, 180), (600, 180)]);
        if seen != *expected {
            wrong.push(format!("{name}: saw {seen}, expected {expected}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

fn on_canvas(script: &str) -> String {
    format!("{CANVAS}<script>{script}</script>")
}

#[tokio::test]
async fn a_canvas_is_filmed_whenever_it_was_drawn() {
    let fill = "box(pressed ? 'lime' : 'red', 0, 0, 640, 360)";
    let gl = "const gl = document.querySelector('canvas').getContext('webgl');
        const paint = () => { gl.clearColor(+!pressed, +pressed, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); };";
    let on_change = "paint(); addEventListener('keydown', () => requestAnimationFrame(paint))";
    check(&[
        ("every tick", on_canvas(&format!("each(() => {fill})")), "rrr ggg ggg"),
        ("on odd ticks", on_canvas(&format!("each(tick => tick % 2 && {fill})")), "rrr ggg ggg"),
        ("on even ticks", on_canvas(&format!("each(tick => tick % 2 || {fill})")), "rrr ggg ggg"),
        ("on change", on_canvas(&format!("const paint = () => {fill}; {on_change}")), "rrr ggg ggg"),
        (
            "until game over",
            on_canvas(&format!("let over; each(() => {{ over || {fill}; over = pressed }})")),
            "rrr ggg ggg",
        ),
        (
            "bit by bit",
            on_canvas(
                "let x = 0; addEventListener('keydown', () => each(() => box('blue', 70 * x++, 0, 70, 360)))",
            ),
            "www bww bbb",
        ),
        (
            "from another origin",
            on_canvas(
                "const image = new Image(); image.src = 'https://cdn.example/red.svg';
                image.onload = () => document.querySelector('canvas').getContext('2d').drawImage(image, 0, 0, 640, 360)",
            ),
            "rrr rrr rrr",
        ),
        ("WebGL every tick", on_canvas(&format!("{gl} each(paint)")), "rrr ggg ggg"),
        (
            "WebGL with another framebuffer left bound",
            on_canvas(&format!(
                "{gl} const bind = (target) => gl.bindFramebuffer(gl.FRAMEBUFFER, target), other = gl.createFramebuffer();
                each(() => {{ bind(null); paint(); bind(other) }})"
            )),
            "rrr ggg ggg",
        ),
        (
            "WebGL with uniforms that are set once, on a tick that is not drawn",
            on_canvas(&format!(
                "{gl} const program = gl.createProgram();
                for (const [kind, source] of [
                    [gl.VERTEX_SHADER, 'attribute vec4 at; void main() {{ gl_Position = at; }}'],
                    [gl.FRAGMENT_SHADER, 'precision lowp float; uniform mat2 m; uniform float b; void main() {{ gl_FragColor = vec4(m[0], b, 1); }}'],
                ]) {{ const shader = gl.createShader(kind); gl.shaderSource(shader, source); gl.compileShader(shader); gl.attachShader(program, shader); }}
                gl.linkProgram(program); gl.useProgram(program); gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
                gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
                gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
                const at = (name) => gl.getUniformLocation(program, name), m = [1, 0, 0, 0];
                gl.uniformMatrix2fv(at('m'), false, m);
                let since = 0;
                each(() => {{
                    since += pressed;
                    if (since === 2) {{ gl.uniformMatrix2fv(at('m'), false, m.fill(0).fill(1, 1, 2)); m.fill(1); }}
                    if (since === 7) {{ gl.uniformMatrix2fv(at('m'), false, m.fill(0)); gl.uniform1f(at('b'), 1); }}
                    gl.drawArrays(gl.TRIANGLES, 0, 3);
                }})"
            )),
            "rrr ggg bbb",
        ),
        (
            "see-through WebGL",
            on_canvas(&format!("{gl} each(() => {{ gl.clearColor(+!pressed, 0, 0, +!pressed); gl.clear(gl.COLOR_BUFFER_BIT) }})")),
            "rrr www www",
        ),
        ("WebGL on change", on_canvas(&format!("{gl} {on_change}")), "rrr ggg ggg"),
    ])
    .await;
}

#[tokio::test]
async fn webgl_is_filmed_the_right_way_up() {
    let page = on_canvas(
        "const gl = document.querySelector('canvas').getContext('webgl2'); gl.enable(gl.SCISSOR_TEST);
        const half = (y, red) => { gl.scissor(0, y, 640, 180); gl.clearColor(red, 0, 1 - red, 1); gl.clear(gl.COLOR_BUFFER_BIT) };
        each(() => { half(0, 0); half(180, 1) })",
    );
    let film = film(&Browser::new(BrowserSettings::default()), &page, (12, 18)).await;
    assert_eq!(colours(&film, &[(320, 40), (320, 320)]), "rb");
}

/// Only a program named as the headless shell is asked to draw on demand.
#[tokio::test]
async fn a_chromium_that_draws_by_itself_is_filmed_too() {
    let folder = tempfile::tempdir().unwrap();
    let (link, real) = (folder.path().join("chromium"), crate::find_chromium(&BrowserSettings::default()));
    std::os::unix::fs::symlink(real.unwrap(), &link).unwrap();
    let browser = Browser::new(BrowserSettings { chromium: Some(link), ..BrowserSettings::default() });
    let page = "<script>onkeydown = () => document.documentElement.style.background = 'blue'</script>";
    assert_eq!(colours(&film(&browser, page, (12, 24)).await, &[(320, 180)]), "w b");
}

#[tokio::test]
async fn canvases_are_laid_out_as_the_page_has_them() {
    let halves = "<script>each(() => box(pressed ? 'lime' : 'red', 0, 0, 16, 18))</script>";
    let small = |style: &str| format!("<canvas width=32 height=18 style='position:fixed;{style}'></canvas>");
    let full = |style: &str| small(&format!("width:100%;height:100%;{style}"));
    let page = |parts: &[&str]| parts.concat() + halves;
    let left_third = |html: String| html.replace("16, 18", "10, 18");
    let cases = [
        ("scaled, on its own background", page(&[&full("background:blue")]), "rbb gbb gbb"),
        (
            "on the page's background",
            page(&["<style>html{background:blue}</style>", &full("")]),
            "rbb gbb gbb",
        ),
        (
            "on an image",
            page(&[
                "<style>html{height:100%;background:linear-gradient(90deg,blue 70%,black 0)}</style>",
                &full(""),
            ]),
            "rbk gbk gbk",
        ),
        ("stacked", page(&[&full("z-index:2"), &full("background:blue")]), "rbb gbb gbb"),
        ("mirrored", page(&[&full("transform:scaleX(-1)")]), "wwr wwg wwg"),
        ("letterboxed", page(&[&small("width:200px;height:200px;background:blue")]), "kbk kbk kbk"),
        (
            "larger than the viewport",
            page(&[&small("width:1100px;height:620px;background:blue")]),
            "rbb gbb gbb",
        ),
    ];
    check(&cases.map(|(name, html, expected)| (name, left_third(html), expected))).await;
}

#[tokio::test]
async fn html_is_never_lost() {
    let panel = |colour: &str| {
        format!("<div id=panel style='position:fixed;inset:0 0 0 80%;background:{colour}'></div>")
    };
    let game = |script: &str| {
        on_canvas(&format!("each(tick => {{ box(pressed ? 'lime' : 'red', 0, 0, 640, 360); {script} }})"))
    };
    check(&[
        ("a still panel", game("") + &panel("blue"), "rrb ggb ggb"),
        ("a translucent panel", game("box('red', 500, 0, 140, 360)") + &panel("#0000ff80"), "rrp ggp ggp"),
        ("a panel that changes", game("if (pressed) panel.style.background = 'black'") + &panel("blue"), "rrb ggk ggk"),
        ("a running timer", game("panel.textContent = tick") + &panel("blue"), "rrb ggb ggb"),
        ("a menu that gives way", game("panel.hidden = pressed") + &panel("blue"), "rrb ggg ggg"),
        ("a screen that comes up", game("panel.hidden = !pressed") + &panel("blue"), "rrr ggb ggb"),
        (
            "a first element on a bare page",
            game(&format!("if (pressed && !window.panel) document.body.insertAdjacentHTML('beforeend', `{}`)", panel("blue"))),
            "rrr ggb ggb",
        ),
        ("no canvas", panel("blue") + "<script>onkeydown = () => panel.style.left = '30%'</script>", "wwb wbb wbb"),
        (
            "a tall page with a thin background tile",
            "<div id=wall style='height:850px;transform:translateZ(0)'></div><script>
                const tile = Object.assign(document.createElement('canvas'), { width: 50, height: 1 });
                box('red', 0, 0, 50, 1, tile); wall.style.background = `url(${tile.toDataURL()})`</script>"
                .into(),
            "rrr rrr rrr",
        ),
        (
            "a CSS animation",
            panel("blue")
                + "<style>@keyframes turn { to { outline-color: red } } .on { animation: turn 0.1s steps(1) forwards }
                #panel { outline: 60px solid black; outline-offset: -60px }</style>
                <script>onkeydown = () => panel.className = 'on'</script>",
            "wwk wwk wwr",
        ),
    ])
    .await;
}

#[tokio::test]
async fn only_a_picture_of_one_colour_is_blank() {
    let browser = Browser::new(BrowserSettings::default());
    let sprite = "<script>each(() => { box('blue', 0, 0, 640, 360); if (pressed) box('white', 250, 280, 3, 3) })</script>";
    for canvas in [CANVAS, "<canvas width=300 height=300></canvas>"] {
        let film = film(&browser, &format!("{canvas}{sprite}"), (6, 27)).await;
        let frames: Vec<_> = film.frames.iter().map(|frame| (frame.tick, frame.blank)).collect();
        assert_eq!(frames, [(12, true), (18, true), (24, false), (27, false)]);
        if canvas == CANVAS {
            assert_eq!(colours(&film, &[(578, 300), (578, 336)]), "b? b? b? b?", "the slate is burnt in");
        }
    }
}

#[tokio::test]
async fn a_broken_game_gives_what_there_is() {
    let browser = Browser::new(BrowserSettings::default());
    let last_tick = async |script: &str| {
        let page = on_canvas(&format!("each(() => box('red', 0, 0, 640, 360)); {script}"));
        film(&browser, &page, (0, 999)).await.frames.last().map(|frame| frame.tick)
    };
    assert_eq!(last_tick("onkeydown = () => missing()").await, Some(60));
    assert_eq!(last_tick("onkeydown = () => { for (;;); }").await, Some(20));
    assert_eq!(last_tick("window.playproof = { version: 1, ready: false }; missing()").await, None);
}
