use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use playproof_browser::{Game, ImageFormat, Load, Page, Watch};
use playproof_proto::Tape;

use crate::harness::*;

/// Read with the stage's own method, which the driver does not watch.
fn pixels(page: &mut Page) -> serde_json::Value {
    let read = EvaluateParams::new("HTMLCanvasElement.prototype.toDataURL.call(frames[0].view)");
    wait(page.cdp(read)).unwrap().result.value.unwrap()
}

fn canvas_game(kind: &str, source: &str) -> Game {
    page_of(&format!(
        "<body style='margin:0'><canvas id=view width=64 height=64></canvas><script>
        const pen = view.getContext('{kind}'); let frame = 0, x = 0;
        const loop = (f) => requestAnimationFrame(() => {{ loop(f); frame++; f(); }});
        onkeydown = () => x++;
        {source}</script>"
    ))
}

#[test]
fn digests_follow_what_is_drawn_whether_or_not_it_is_muted() {
    let flat = canvas_game("2d", "loop(() => { pen.clearRect(0, 0, 64, 64); pen.fillRect(x, 0, 9, 9); })");
    let deep =
        canvas_game("webgl", "loop(() => { pen.clearColor(x, 0, 0, 1); pen.clear(pen.COLOR_BUFFER_BIT); })");
    for game in [flat, deep] {
        let [muted, drawn] = [Load::muted(1), Load::drawn(1)].map(|load| {
            let mut page = wait(game.open(load)).unwrap();
            (play(&mut page, 180, &press(130, "KeyD")).digests, pixels(&mut page))
        });
        assert_eq!(muted.0, drawn.0);
        assert!(muted.0[0] == muted.0[1] && muted.0[1] != muted.0[2]);
        assert_ne!(muted.1, drawn.1, "nothing was muted");
    }
}

#[test]
fn the_coarse_look_changes_with_the_scene_and_not_with_motion() {
    let game = canvas_game(
        "2d",
        "loop(() => { pen.clearRect(0, 0, 64, 64); pen.fillText(frame < 25 ? `Score ${frame}` : 'Game over', frame, 30); })",
    );
    let mut page = open(&game);
    let looks = wait(page.play(&Tape { seed: 1, ticks: 20, steps: vec![] }, Watch { sample_every: 10 }))
        .unwrap()
        .looks;
    assert!(
        looks[0].exact != looks[1].exact
            && looks[0].coarse == looks[1].coarse
            && looks[1].coarse != looks[2].coarse
    );
    assert_eq!(wait(page.affordances()).unwrap().clickables[0].label, "Game over");
}

#[test]
fn a_game_that_reads_its_pixels_late_gets_the_right_ones() {
    let readers = [
        (
            "2d",
            "pen.fillStyle = `rgb(${frame} 0 0)`; pen.fillRect(0, 0, 64, 64)",
            "pen.getImageData(0, 0, 1, 1).data[0]",
        ),
        (
            "webgl",
            "pen.clearColor(frame / 255, 0, 0, 1); pen.clear(pen.COLOR_BUFFER_BIT)",
            "(pen.readPixels(0, 0, 1, 1, pen.RGBA, pen.UNSIGNED_BYTE, (x = new Uint8Array(4))), x[0])",
        ),
    ];
    for (kind, draw, read) in readers {
        let game = page_of(&reporting(&format!(
            "<canvas id=view width=64 height=64></canvas><script>const pen = view.getContext('{kind}'); let frame = 0, x;
            onkeydown = () => (out.keys = 1);
            loop(() => {{ frame++; {draw}; if (frame === 50) out.red = {read}; }});</script>"
        )));
        let mut page = open(&game);
        play(&mut page, 20, &press(5, "KeyA"));
        let end = counters(&mut page, 60, &[]);
        assert_eq!((end["red"], end["keys"]), (50.0, 1.0), "{kind}");
    }
}

#[test]
fn webgl_drawn_once_stays_on_screen() {
    let [flat, deep] = [
        canvas_game("2d", "pen.fillStyle = 'red'; pen.fillRect(0, 0, 64, 64)"),
        canvas_game("webgl", "pen.clearColor(1, 0, 0, 1); pen.clear(pen.COLOR_BUFFER_BIT)"),
    ]
    .map(|game| {
        let mut page = wait(game.open(Load::drawn(1))).unwrap();
        play(&mut page, 60, &[]);
        wait(page.screenshot(ImageFormat::Png)).unwrap()
    });
    assert_eq!(flat, deep);
}
