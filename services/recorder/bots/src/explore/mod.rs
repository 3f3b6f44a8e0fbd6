//! Plays a game by its picture alone.
//!
//! The clock is ours, so two plays that differ in one press differ in nothing else. Every judgement here is
//! such a comparison.

mod gameplay;
mod gesture;
mod menus;
mod novelty;
mod scan;
mod start;
mod viewer;

use playproof_browser::{Game, PageError};
use playproof_proto::Tape;
use playproof_proto::web::Exploration;

use self::gesture::{ANY_KEY, waited};
use self::menus::Arrival;
pub use self::start::start_sequence;
use self::viewer::Viewer;

const IDLE_FILM: u32 = 300;

/// Gets past the menus of any game, finds its controls, and plays it for a while.
pub async fn explore(game: &Game, seed: u64) -> Result<Exploration, PageError> {
    let mut viewer = Viewer::new(game);
    let found = match arrive(&mut viewer, seed).await? {
        Arrival::Gameplay(start, gestures) => {
            let tapes = novelty::roam(&mut viewer, &start, &gestures).await?;
            let names = gestures.iter().map(|gesture| gesture.name().replace(ANY_KEY, "any key"));
            let mut controls: Vec<_> = names.collect();
            controls.sort();
            controls.dedup();
            let place =
                if start.steps.is_empty() { "reached gameplay" } else { "got past the menu to gameplay" };
            let verdict = format!("{place}, which answers to {}", controls.join(", "));
            Exploration { reached_gameplay: true, verdict, start, controls, tapes, ..Exploration::default() }
        }
        Arrival::Menu { deepest, has_answered } => {
            let why = match (viewer.has_hung(), has_answered) {
                (true, _) => "the game hung",
                (_, false) => "no key or click changed the picture",
                (_, true) => "keys or clicks changed the picture, but never led to anything that plays",
            };
            Exploration {
                is_deaf: !has_answered && !viewer.has_hung(),
                verdict: format!("could not get past the menu: {why}"),
                start: Tape { seed, ..Tape::default() },
                tapes: vec![waited(&deepest.cut(4 * IDLE_FILM), IDLE_FILM)],
                ..Exploration::default()
            }
        }
    };
    let screens = viewer.screens.len() as u32;
    Ok(Exploration { screens, ticks: viewer.ticks, sightings: viewer.sightings, ..found })
}

async fn find_start(game: &Game, seed: u64) -> Result<Tape, PageError> {
    match arrive(&mut Viewer::new(game), seed).await? {
        Arrival::Gameplay(start, _) | Arrival::Menu { deepest: start, .. } => Ok(start),
    }
}

async fn arrive(viewer: &mut Viewer<'_>, seed: u64) -> Result<Arrival, PageError> {
    let empty = Tape { seed, ..Tape::default() };
    let idle = waited(&empty, 120);
    let first = viewer.watch(&empty, &idle).await?;
    viewer.is_unsteady = first.differs(&viewer.watch(&empty, &idle).await?, 0..=idle.ticks);
    menus::find_gameplay(viewer, seed).await
}
