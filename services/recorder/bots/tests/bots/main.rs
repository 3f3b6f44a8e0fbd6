//! The bots on small games whose physics, difficulty and menus are known.

mod explore;
mod personas;
mod probes;

use std::sync::Arc;

use playproof_browser::{Browser, BrowserSettings, Game, Load, Site, Watch};
use playproof_proto::Tape;
use playproof_proto::web::Playback;
use serde_json::{Value, json};

fn page(html: &str) -> Game {
    let site = Site::of(&[("index.html", html), ("platformer.js", include_str!("platformer.js"))]);
    Browser::new(BrowserSettings::default()).player(Arc::new(site))
}

/// `platformer.js` lists the options. In the rows, `S` is the start, `G` the goal, `^` a spike, `s` a spring,
/// `k` a key, `D` a door, `m` a ferry and `!` a tile that throws.
fn platformer(rows: &[&str], mut options: Value) -> Game {
    options["rows"] = json!(rows);
    page(&format!("<script>OPTIONS = {options}</script><script src=platformer.js></script>"))
}

async fn replay(game: &Game, tape: &Tape, sample_every: u32) -> Playback {
    game.open(Load::muted(tape.seed)).await.unwrap().play(tape, Watch { sample_every }).await.unwrap()
}
