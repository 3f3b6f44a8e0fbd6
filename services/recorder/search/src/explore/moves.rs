//! The rollouts that each kind of task plays from a state.

use playproof_browser::rollout::{Held, Hold};

use super::archive::Grain;
use crate::body::Body;
use crate::state::State;

/// The longest jump that is followed to its landing, in ticks.
pub const FLIGHT: u32 = 120;
/// The longest wait, in ticks: two minutes.
pub const LONG_WAIT: u32 = 7200;
/// How long after a ledge a jump may still work, in ticks.
pub const GRACE: u32 = 10;
/// How long a player outside the world is given to die, in ticks.
const FALL: u32 = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    /// Try every move. A fresh place gets longer rollouts, since they are likely to break new ground.
    Expand { is_fresh: bool },
    /// Keep on with a move that was too slow to leave its cell.
    Persist(Held),
    /// Run at an edge that comes between these ticks, and jump on each tick in turn.
    Sweep { run: Held, after: u32, before: u32 },
    /// Stand at an edge until something comes.
    Wait,
    /// Stand at an edge for many different times, in case something unseen comes and goes.
    Bide,
    /// Nothing moves the player: sit out a countdown or an animation. Counts the tries.
    Thaw(u8),
    /// Try each control briefly, to see whether the wait is over.
    Nudge,
    /// See whether a player outside the world dies.
    Fall,
}

pub struct Plan {
    pub holds: Vec<Hold>,
    pub until_landed: bool,
}

impl Task {
    /// What is added to the state's cost, in units: a wait is worth trying only once walking has failed.
    pub fn reluctance(self) -> f64 {
        match self {
            Self::Expand { .. } | Self::Thaw(_) | Self::Nudge => 0.0,
            Self::Persist(_) => 10.0,
            Self::Sweep { .. } => 12.0,
            Self::Wait => 24.0,
            Self::Bide | Self::Fall => 60.0,
        }
    }

    pub fn plans(self, state: &State, grain: Grain, body: &Body) -> Vec<Plan> {
        let stride = ((f64::from(body.stride) * grain.size()).round() as u32).max(1);
        let idle = |ticks: &mut dyn Iterator<Item = u32>| {
            vec![Plan {
                holds: ticks.map(|ticks| Hold { held: Held::NONE, ticks }).collect(),
                until_landed: false,
            }]
        };
        match self {
            Self::Expand { is_fresh } => expand(state, is_fresh, stride, body),
            Self::Persist(held) => {
                let holds = [2, 2, 4, 8].map(|strides| Hold { held, ticks: strides * stride }).into();
                vec![Plan { holds, until_landed: !state.has_footing }]
            }
            Self::Sweep { run, after, before } => {
                let jumps =
                    body.simple_moves.iter().filter(|held| held.overlaps(body.lifts) && held.contains(run));
                let take_offs =
                    jumps.flat_map(|&held| (after + 1..=before + GRACE).map(move |ticks| (held, ticks)));
                take_offs
                    .map(|(held, ticks)| flight(vec![Hold { held: run, ticks }], held, body.stride))
                    .collect()
            }
            Self::Wait => idle(&mut std::iter::repeat_n(30, (LONG_WAIT / 30) as usize)),
            // Each pause is a fifth longer than the last, so no period is missed by keeping in step with it.
            Self::Bide => idle(&mut (0..30).map(|pause| (6.0 * 1.2_f64.powi(pause)) as u32)),
            Self::Thaw(_) => idle(&mut [30].into_iter()),
            Self::Nudge => {
                let plan = |&held| Plan { holds: vec![Hold { held, ticks: stride }; 2], until_landed: false };
                body.simple_moves.iter().filter(|held| held.0.count_ones() == 1).map(plan).collect()
            }
            Self::Fall => idle(&mut std::iter::repeat_n(FALL / 10, 10)),
        }
    }
}

fn expand(state: &State, is_fresh: bool, stride: u32, body: &Body) -> Vec<Plan> {
    let is_standing = state.has_footing && body.has_ground;
    let chords = if state.has_footing { &body.chords[..] } else { &[] };
    let mut plans = Vec::new();
    for &held in body.simple_moves.iter().chain(chords) {
        let is_run = (held != Held::NONE || body.runs_by_itself) && body.directions.contains(held);
        let strides = match (is_fresh && held != Held::NONE, is_standing && is_run) {
            (true, _) => 3,
            (false, true) => 2,
            (false, false) => 1,
        };
        let plan = |mut holds: Vec<Hold>| {
            if is_standing && held.overlaps(body.lifts) {
                return flight(holds, held, body.stride);
            }
            holds.extend(std::iter::repeat_n(Hold { held, ticks: stride }, strides));
            Plan { holds, until_landed: !state.has_footing }
        };
        let still_down = body.triggers(Held(held.0 & state.held.0));
        if still_down != Held::NONE {
            plans.push(plan(vec![Hold { held: held.without(still_down), ticks: 1 }]));
        }
        if still_down == Held::NONE || !is_standing || !still_down.overlaps(body.lifts) {
            plans.push(plan(Vec::new()));
        }
    }
    plans
}

fn flight(mut holds: Vec<Hold>, held: Held, stride: u32) -> Plan {
    holds.extend(std::iter::repeat_n(Hold { held, ticks: stride }, FLIGHT.div_ceil(stride) as usize));
    Plan { holds, until_landed: true }
}
