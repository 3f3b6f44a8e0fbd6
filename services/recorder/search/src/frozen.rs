//! Finds traps that show in nothing the game reports, where they leave the player unable to move.
//!
//! A search takes such a state for a free one in the same place, and never plays on from it. Random play does.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Look, Outcome, Rollout};
use playproof_proto::web::{Point, Status};

use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

const PLAYS_OF_A_PLACE: usize = 3;
const HOLDS_OF_A_PLAY: usize = 6;
/// The side of a place, in units.
const PLACE: f64 = 1.5;
/// Ticks for which a stun or a cutscene is waited out.
const STUN: u32 = 900;

/// States in which no control moves the player, soonest first. `moments` are the places to play from.
pub async fn find<'a>(
    moments: impl Iterator<Item = &'a Moment>,
    lab: &mut Lab,
) -> Result<Vec<Moment>, PageError> {
    let (body, facts) = (&lab.atlas.body, &lab.atlas.facts);
    let mut richest: BTreeMap<_, &Moment> = BTreeMap::new();
    for moment in moments.filter(|moment| moment.state.has_footing && !body.runs_by_itself) {
        let known =
            richest.entry((moment.state.level, body.square(moment.state.place, PLACE))).or_insert(moment);
        if facts.count(moment.state.facts) > facts.count(known.state.facts) {
            *known = moment;
        }
    }
    let mut random = fastrand::Rng::with_seed(lab.sim.opening().tape.seed);
    let mut hold = |_| Hold {
        held: body.simple_moves[random.usize(..body.simple_moves.len())],
        ticks: random.u32(5..25),
    };
    let starts: Vec<_> = richest.into_values().flat_map(|moment| [moment; PLAYS_OF_A_PLACE]).collect();
    let plays: Vec<_> = starts
        .iter()
        .map(|from| Rollout::new(&from.snapshot, (0..HOLDS_OF_A_PLAY).map(&mut hold).collect()))
        .collect();
    let outcomes = lab.run(&plays, Detail::End).await?;

    let is_still = |look: &&Look| is_near(look.before, look.place());
    let mut still: Vec<Moment> = (starts.iter().zip(&plays).zip(&outcomes))
        .filter_map(|((from, play), outcome)| {
            let look = alive(outcome).filter(is_still)?;
            let state = State { tick: look.tick, place: look.place(), launch: look.place(), ..from.state };
            Some(Moment { snapshot: play.from.after(&play.holds), state })
        })
        .collect();
    let controls: Vec<Held> = lab.sim.keymap().each().map(|(held, _)| held).collect();
    for wait in [1, STUN] {
        let presses = controls.iter().map(|&held| Hold { held, ticks: lab.atlas.body.stride });
        let holds: Vec<_> = [Hold { held: Held::NONE, ticks: wait }].into_iter().chain(presses).collect();
        let tries: Vec<_> =
            still.iter().map(|moment| Rollout::new(&moment.snapshot, holds.clone())).collect();
        let mut outcomes = lab.run(&tries, Detail::Holds).await?.into_iter();
        still.retain(|moment| {
            let outcome = outcomes.next().unwrap_or_default();
            alive(&outcome).is_some()
                && outcome.looks.iter().all(|look| is_near(look.place(), moment.state.place))
        });
    }
    still.sort_by_key(|moment| moment.state.tick);
    Ok(still)
}

fn alive(outcome: &Outcome) -> Option<&Look> {
    outcome.last().filter(|look| outcome.fault.is_none() && !look.died && look.status == Status::Playing)
}

/// `Look::before` is rounded to single precision.
fn is_near(a: Point, b: Point) -> bool {
    (a.x as f32, a.y as f32) == (b.x as f32, b.y as f32)
}
