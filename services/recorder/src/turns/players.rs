//! The personas of a turn-based game. The newbie shows whether a game forgives slips, not how hard it is to think out.

use std::collections::BTreeMap;

use fastrand::Rng;
use playproof_browser::PageError;
use playproof_proto::web::{Persona, PersonaPlay, Tracks};

use super::board::Level;
use super::graph::Outcome;
use super::hands::{Hands, Play};
use super::{RESTART, UNDO};

const EPISODES: u32 = 40;
const SLIP_CHANCE: f64 = 0.12;
/// It gives up on a level after this many times the shortest solution, and a little more.
const PATIENCE: usize = 8;
const THOUGHT_TICKS: u32 = 5;
const RANDOM_TURNS: usize = 70;

pub fn speedrunner(solution: &Play) -> PersonaPlay {
    let wins = u32::from(solution.is_won());
    summary(Persona::Speedrunner, solution, wins, wins)
}

/// Presses every control, so it also tries `undo` and `restart` where no plan would.
pub async fn random(
    hands: &mut Hands<'_>,
    moves: &[String],
    controls: &[String],
) -> Result<PersonaPlay, PageError> {
    let mut rng = Rng::with_seed(hands.start.seed);
    let mut pick = || {
        let among = if rng.f64() < 0.9 { moves } else { controls };
        among[rng.usize(..among.len())].clone()
    };
    let play = hands.play(&Vec::from_iter((0..RANDOM_TURNS).map(|_| pick())), 0).await?;
    hands.bench.play(&play.tape).await?;
    Ok(summary(Persona::Random, &play, u32::from(play.is_won()), 1))
}

/// Every level must have a solution.
pub async fn newbie(
    hands: &mut Hands<'_>,
    moves: &[String],
    levels: &[Level],
) -> Result<PersonaPlay, PageError> {
    let mut rng = Rng::with_seed(hands.start.seed);
    let guides: Vec<_> = levels.iter().map(|level| level.graph.moves_left()).collect();
    let mut episode = || {
        let mut controls = Vec::new();
        let mut attempts = levels.iter().zip(&guides);
        (attempts.all(|(level, guide)| attempt(level, guide, moves, &mut rng, &mut controls)), controls)
    };
    let mut episodes: Vec<_> = (0..EPISODES).map(|_| episode()).collect();
    let wins = episodes.iter().filter(|(is_won, _)| *is_won).count() as u32;
    episodes.retain(|(is_won, _)| *is_won == (2 * wins >= EPISODES));
    episodes.sort_by_key(|(_, controls)| controls.len());
    let play = hands.play(&episodes[episodes.len() / 2].1, THOUGHT_TICKS).await?;
    Ok(summary(Persona::Newbie, &play, wins, EPISODES))
}

/// Heads for the solution and sometimes slips. After a slip that loses the way, it undoes or restarts if it can.
fn attempt(
    level: &Level,
    guide: &[Option<u32>],
    moves: &[String],
    rng: &mut Rng,
    controls: &mut Vec<String>,
) -> bool {
    let mut trail = vec![0];
    for _ in 0..PATIENCE * (guide[0].unwrap_or_default() as usize + 5) {
        let state = trail[trail.len() - 1];
        if guide[state].is_none() {
            let (control, kept) = if level.can_undo { (UNDO, trail.len() - 1) } else { (RESTART, 1) };
            if !level.can_undo && !level.can_restart {
                return false;
            }
            controls.push(control.to_owned());
            trail.truncate(kept);
            continue;
        }
        let outcomes = level.graph.outcomes(state);
        let left = |index: &usize| match outcomes[*index] {
            Outcome::Solved => 0,
            Outcome::State(next) => guide[next].unwrap_or(u32::MAX),
            Outcome::Died | Outcome::Elsewhere => u32::MAX,
        };
        let best = (0..outcomes.len()).min_by_key(left).expect("a state with a way on is expanded");
        let index = if rng.f64() < SLIP_CHANCE { rng.usize(..outcomes.len()) } else { best };
        controls.push(moves[index].clone());
        match outcomes[index] {
            Outcome::Solved => return true,
            Outcome::State(next) => trail.extend((next != state).then_some(next)),
            Outcome::Died if level.can_restart => {
                controls.push(RESTART.to_owned());
                trail.truncate(1);
            }
            Outcome::Died | Outcome::Elsewhere => return false,
        }
    }
    false
}

fn summary(persona: Persona, play: &Play, wins: u32, episodes: u32) -> PersonaPlay {
    let mut counters = BTreeMap::<String, f64>::new();
    for (name, value) in play.turns.iter().flat_map(|turn| &turn.state.counters) {
        counters.entry(name.clone()).and_modify(|most| *most = most.max(*value)).or_insert(*value);
    }
    PersonaPlay {
        persona,
        episodes,
        wins,
        abandoned: 0,
        interval: playproof_bots::wilson(wins, episodes),
        deaths: Vec::new(),
        survival_seconds: play.tape.seconds(),
        distance: 0.0,
        counters,
        tape: play.tape.clone(),
        tracks: Tracks { legs: play.legs(), deaths: Vec::new() },
        sightings: Vec::new(),
        ticks: 0,
    }
}
