use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use playproof_browser::{Browser, BrowserSettings, Game, Load, Page, PageError, Site, Watch};
use playproof_proto::web::{Fault, Playback};
use playproof_proto::{Input, Step, Tape};
use tokio::runtime::Runtime;

/// The tests share one pool, which also shows that no game spoils it for the next.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
static BROWSER: LazyLock<Browser> = LazyLock::new(|| Browser::new(BrowserSettings::default()));

pub fn wait<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(future)
}

/// A page whose contract reports the numbers that it puts in `out`. `loop(f)` calls `f` on every frame.
pub fn reporting(body: &str) -> String {
    format!(
        "<!doctype html><body style='margin:0'><script>
        const out = {{}};
        const loop = (f) => requestAnimationFrame((time) => {{ loop(f); f(time); }});
        window.playproof = {{ ready: true, observe: () => ({{ status: 'playing', counters: out }}) }};
        </script>{body}"
    )
}

pub fn play_site(site: Site) -> Game {
    BROWSER.player(Arc::new(site))
}

pub fn page_of(html: &str) -> Game {
    play_site(Site::of(&[("index.html", html)]))
}

pub fn script(source: &str) -> Game {
    page_of(&reporting(&format!("<script>{source}</script>")))
}

pub fn open(game: &Game) -> Page {
    wait(game.open(Load::muted(1))).unwrap()
}

pub fn boot_fault(game: &Game) -> Fault {
    match wait(game.open(Load::muted(1))) {
        Err(PageError::Game(fault)) => fault,
        other => panic!("expected a fault of the game, got {other:?}"),
    }
}

pub fn play(page: &mut Page, ticks: u32, steps: &[(u32, Input)]) -> Playback {
    let steps = steps.iter().map(|(tick, input)| Step { tick: *tick, input: input.clone() }).collect();
    wait(page.play(&Tape { seed: 1, ticks, steps }, Watch::default())).unwrap()
}

/// The counters at `ticks`, in a play that has no fault and no limit.
pub fn counters(page: &mut Page, ticks: u32, steps: &[(u32, Input)]) -> BTreeMap<String, f64> {
    let playback = play(page, ticks, steps);
    assert_eq!((playback.faults, playback.limits), (vec![], vec![]));
    playback.end.unwrap().counters
}

/// The counters after an idle play, which a second load must repeat exactly.
pub fn repeatable(game: &Game, ticks: u32) -> BTreeMap<String, f64> {
    let first = counters(&mut open(game), ticks, &[]);
    assert_eq!(first, counters(&mut open(game), ticks, &[]));
    first
}

pub fn click(tick: u32, x: i32, y: i32) -> [(u32, Input); 2] {
    [(tick, Input::PointerDown { x, y }), (tick + 1, Input::PointerUp { x, y })]
}

pub fn press(tick: u32, code: &str) -> [(u32, Input); 2] {
    [(tick, Input::KeyDown(code.into())), (tick + 1, Input::KeyUp(code.into()))]
}
