use playproof_bots::explore;
use playproof_proto::FindingKind;
use playproof_proto::web::Exploration;

use crate::{page, replay};

/// A square that the arrows move once `playing` is set. Until then `menu(tick)` draws, if there is one.
fn arcade(body: &str, script: &str) -> String {
    format!(
        r#"<body style="margin:0"><canvas width=640 height=360 style="display:block"></canvas>{body}<script>
        const pen = document.querySelector("canvas").getContext("2d"), down = new Set();
        const box = (colour, x, y, w, h) => {{ pen.fillStyle = colour; pen.fillRect(x, y, w, h); }};
        const on = (type, listener) => addEventListener(type, listener);
        let playing = false, x = 300, tick = 0, menu = () => {{}}, each = () => {{}};
        on("keydown", (e) => down.add(e.code));
        on("keyup", (e) => down.delete(e.code));
        function frame() {{
          requestAnimationFrame(frame);
          tick++;
          box("black", 0, 0, 640, 360);
          if (!playing) return menu();
          x += 2 * (down.has("ArrowRight") - down.has("ArrowLeft"));
          each();
          box("orange", x, 200, 20, 20);
        }}
        {script}</script>"#
    )
}

async fn explored(html: &str) -> Exploration {
    explore(&page(html), 0).await.unwrap()
}

#[tokio::test]
async fn a_game_with_no_menu_is_reached_at_once_and_its_error_is_sighted() {
    let html = arcade("", "playing = true; each = () => { if (x > 440) throw Error('too far'); }; frame();");
    let found = explored(&html).await;
    assert!(found.reached_gameplay && found.start.ticks == 0, "{}", found.verdict);
    assert_eq!(found.controls, ["ArrowLeft", "ArrowRight"]);
    assert_eq!(found.sightings[0].kind, FindingKind::RuntimeError);
    assert!(replay(&page(&html), &found.sightings[0].tape, 0).await.faults[0].message.contains("too far"));
    assert_eq!(found, explored(&html).await);
}

#[tokio::test]
async fn title_screens_of_each_kind_are_passed() {
    let button = "<button style='position:absolute;left:20px;top:20px' onclick='playing = true; this.remove(); frame()'>Go</button>";
    let cases = [
        ("any key", "", "menu = () => box('blue', tick % 99, 0, 9, 9); on('keydown', () => playing = true); frame();"),
        ("a still page with a button", button, ""),
        (
            "a button made of pixels",
            "",
            "menu = () => box('blue', 440, 260, 110, 40); frame();
             on('mousedown', (e) => playing ||= Math.abs(e.clientX - 495) < 55 && Math.abs(e.clientY - 280) < 20);",
        ),
        (
            "a splash, then a list, then a countdown",
            "",
            "let row = 0, due = Infinity;
             menu = () => { box(tick < 500 ? 'grey' : 'blue', due < Infinity ? due - tick : Math.min(tick, 500), row * 30, 9, 9); playing = tick > due; };
             on('keydown', (e) => {
               if (tick < 500 || due < Infinity) return;
               row = (row + 3 + (e.code == 'ArrowDown') - (e.code == 'ArrowUp')) % 3;
               if (e.code == 'Enter' && row == 0) due = tick + 180;
             }); frame();",
        ),
    ];
    for (name, body, script) in cases {
        let found = explored(&arcade(body, script)).await;
        assert!(found.reached_gameplay && !found.start.steps.is_empty(), "{name}: {}", found.verdict);
        assert_eq!(found.controls, ["ArrowLeft", "ArrowRight"], "{name}");
    }
}

#[tokio::test]
async fn a_menu_that_only_animates_highlights_or_scrolls_is_not_gameplay() {
    let cases = [
        ("animates", "menu = () => box('blue', tick % 600, 0, 9, 9); frame();"),
        (
            "follows the pointer",
            "let at = [0, 0]; on('mousemove', (e) => at = [e.clientX, e.clientY]); on('click', () => {});
             menu = () => { box('white', ...at, 5, 5); box(at[1] > 180 ? 'red' : 'blue', tick % 600, 180, 90, 90); }; frame();",
        ),
        (
            "moves its selection",
            "let row = 0; on('keydown', (e) => row = (row + 4 + (e.code == 'ArrowDown') - (e.code == 'ArrowUp')) % 4);
             menu = () => { box('blue', tick % 50, row * 30, 9, 9); pen.fillText('Start', 300, 20); }; frame();",
        ),
    ];
    for (name, script) in cases {
        let found = explored(&arcade("", script)).await;
        assert!(!found.reached_gameplay, "a menu that {name}: {}", found.verdict);
        assert!(found.verdict.starts_with("could not get past the menu") && found.sightings.is_empty());
    }
}

#[tokio::test]
async fn games_of_one_button_of_turns_and_of_the_pointer_are_gameplay() {
    let cases = [
        (
            "Space",
            "let y = 0, vy = 0; on('keydown', (e) => { if (e.code == 'Space' && y == 0) vy = 9; });
             menu = () => { y = Math.max(0, y + vy); vy -= 0.5; box('red', 50, 300 - y, 9, 9); box('green', -tick % 640, 300, 9, 9); }; frame();",
        ),
        (
            "click",
            "const lit = new Set(); on('click', (e) => { const cell = (e.clientX >> 6) + 10 * (e.clientY >> 6); lit.delete(cell) || lit.add(cell); });
             menu = () => [...lit].sort().forEach((cell) => box('red', cell % 10 * 64, Math.floor(cell / 10) * 64, 60, 60)); frame();",
        ),
        (
            "pointer",
            "let bat = 0, ball = 0; on('mousemove', (e) => bat = e.clientX);
             menu = () => { ball += bat > 320 ? 2 : 1; box('red', bat, 340, 60, 9); box('white', ball % 640, 99, 9, 9); }; frame();",
        ),
    ];
    for (control, script) in cases {
        let found = explored(&arcade("", script)).await;
        assert!(found.reached_gameplay, "{control}: {}", found.verdict);
        assert_eq!(found.controls, [control]);
    }
}

#[tokio::test]
async fn play_goes_on_after_a_game_over() {
    let script = "playing = true; let age = 0, games = 1;
        each = () => { if (++age > 150) playing = false; if (games == 3) throw Error('third game'); };
        on('keydown', (e) => { if (!playing && e.code == 'KeyR') { playing = true; age = 0; games++; } }); frame();";
    let found = explored(&arcade("", script)).await;
    assert!(
        found.sightings.iter().any(|sighting| sighting.summary.contains("third game")),
        "{}",
        found.verdict
    );
}
