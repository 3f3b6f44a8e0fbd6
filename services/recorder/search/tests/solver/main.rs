//! The solver against small games in a real browser.

mod faults;
mod reach;
mod replays;
mod rollouts;
mod trust;

use playproof_browser::{Browser, BrowserSettings, Game, Load, Site, Watch};
use playproof_proto::web::{EventKind, Playback, Reach, Search};
use playproof_proto::{FindingKind, Tape};
use serde_json::{Value, json};

const PIT: &[&str] = &[
    "#                    #",
    "#                    #",
    "#      o             #",
    "#                    #",
    "# @  o            G  #",
    "##########   #########",
];

fn game(script: &str, levels: &[&[&str]], mut options: Value) -> Game {
    options["levels"] = json!(levels);
    let page = format!(
        "<canvas></canvas><script>window.OPTIONS = {options}</script>\
         <script src=shell.js></script><script src=game.js></script>"
    );
    let site =
        Site::of(&[("index.html", &page), ("shell.js", include_str!("shell.js")), ("game.js", script)]);
    Browser::new(BrowserSettings::default()).player(site.into())
}

fn platformer(rows: &[&str], options: Value) -> Game {
    game(include_str!("platformer.js"), &[rows], options)
}

async fn solve(game: &Game) -> Search {
    playproof_search::solve(game, &Tape::default()).await.unwrap()
}

async fn replay(game: &Game, tape: &Tape) -> Playback {
    game.open(Load::muted(tape.seed)).await.unwrap().play(tape, Watch::default()).await.unwrap()
}

fn count(playback: &Playback, kind: EventKind) -> usize {
    playback.events.iter().filter(|event| event.kind == kind).count()
}

fn kinds(search: &Search) -> Vec<FindingKind> {
    search.sightings.iter().map(|sighting| sighting.kind).collect()
}

/// Checks that the game is won by real keys, that every item is reached and that nothing is held against it.
async fn solve_clean(game: &Game) -> Search {
    let search = solve(game).await;
    let Reach::Reached(tape) = &search.goal else { panic!("the goal is {:?}", search.goal) };
    assert_eq!(count(&replay(game, tape).await, EventKind::Win), 1);
    let missed: Vec<_> =
        search.items.iter().filter(|(_, reach)| !matches!(reach, Reach::Reached(_))).collect();
    assert!(missed.is_empty(), "missed {missed:?}");
    assert_eq!(search.sightings, []);
    search
}
