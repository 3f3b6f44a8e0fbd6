//! The speedrunner and the newbie: one planner, with different hands.
//!
//! A scout with perfect timing goes first. Unless it finishes, the others' failures would show only that the
//! bot is weak, so they are not played.

use std::sync::Mutex;

use futures::FutureExt;
use playproof_browser::PageError;
use playproof_browser::rollout::Method;
use playproof_proto::TICKS_PER_SECOND;

use super::episode::{Ending, Episode, REACTION_TICKS, Visitor};
use super::guide::Guide;
use super::lockstep::{Desk, Lockstep};
use super::moves::{Repertoire, Slip};
use super::planner::Planner;
use super::rehearsal::Rehearsal;
use super::route::Route;
use crate::roles::Roles;

pub struct Skill {
    is_clumsy: bool,
    slips: &'static [Slip],
    haste: f64,
    episodes: usize,
    episodes_by_replay: usize,
}

const fn slip(take_off: i32, flight: i32) -> Slip {
    Slip { take_off, flight }
}

pub const SPEEDRUNNER: Skill =
    Skill { is_clumsy: false, slips: &[slip(0, 0)], haste: 0.8, episodes: 8, episodes_by_replay: 1 };

pub const NEWBIE: Skill = Skill {
    is_clumsy: true,
    slips: &[slip(8, 2), slip(-8, -2), slip(3, -3), slip(-3, 3)],
    haste: 0.3,
    episodes: 200,
    episodes_by_replay: 16,
};

/// How long an episode of an endless game must survive.
const ENDLESS_TICKS: u32 = 20 * TICKS_PER_SECOND;
const GRACE_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// Budgets, in the simulator's cost for each tick of the route.
const SCOUT_BUDGET: u64 = 600;
const CROWD_BUDGET: u64 = 1200;
const FIRST_WAVE: usize = 6;
/// Each later wave is this many times all before it.
const GROWTH: usize = 5;
/// By replay, this many wins with no death among them are enough.
const FLAWLESS: usize = 8;

/// The persona's episodes, and the scouts'.
pub async fn play(
    lockstep: &mut Lockstep,
    guide: &Guide,
    roles: &Roles,
    skill: &Skill,
    rng: &mut fastrand::Rng,
) -> Result<(Vec<Episode>, Vec<Episode>), PageError> {
    let by_replay = lockstep.sim.method() == Method::Replays;
    let desk = Desk::default();
    let start = lockstep.sim.start();
    let mut scouts = Vec::new();
    for needs in guide.needs() {
        let route = Route::new(guide, needs);
        let repertoire = Repertoire { roles, route: &route };
        let planner = Planner {
            desk: &desk,
            repertoire,
            slips: skill.slips,
            haste: skill.haste,
            memory: Mutex::default(),
        };
        let rehearsal = by_replay.then(|| Rehearsal::new(&planner.repertoire));
        let visitor = |rng, is_clumsy, hesitation, ticks: u32| {
            let time_limit = if guide.is_endless() { ENDLESS_TICKS } else { 3 * ticks + GRACE_TICKS };
            let (planner, rehearsal, start) = (&planner, rehearsal.as_ref(), start.clone());
            Visitor { planner, rehearsal, start, rng, is_clumsy, hesitation, time_limit }.play().boxed()
        };
        let route_ticks = (route.length() as u32).max(guide.end().tick);
        // By replay the number of episodes is the budget.
        let scale = if by_replay { 1 << 32 } else { u64::from(route_ticks.max(ENDLESS_TICKS)) };

        let limit = lockstep.sim.cost() + SCOUT_BUDGET * scale;
        let scout = lockstep.play(&desk, vec![visitor(rng.fork(), false, 0, route_ticks)], limit).await?;
        let Some(scout) = scout.into_iter().flatten().next() else { continue };
        let (has_finished, ticks) = (scout.ending == Ending::Won, scout.ticks.max(route_ticks));
        scouts.push(scout);
        if !has_finished {
            continue;
        }

        let wanted = if by_replay { skill.episodes_by_replay } else { skill.episodes };
        let mut episodes = if skill.is_clumsy { Vec::new() } else { scouts.split_off(scouts.len() - 1) };
        let budget = CROWD_BUDGET * scale;
        let first_cost = lockstep.sim.cost();
        while episodes.len() < wanted {
            // Waves grow, so that most episodes find the habits of earlier ones. Each is played out: stopping
            // at the budget would drop the long episodes, which are the lost ones.
            let spent = lockstep.sim.cost() - first_cost;
            let affordable = budget.saturating_sub(spent) * episodes.len().max(1) as u64 / spent.max(1);
            let size = if by_replay { 1 } else { (GROWTH * episodes.len()).max(FIRST_WAVE) };
            let size = size.min(wanted - episodes.len()).min(affordable as usize);
            // A wave takes as many calls however small it is.
            let is_trickle = affordable < episodes.len() as u64 / 4;
            let is_flawless = |episode: &Episode| episode.ending == Ending::Won && episode.deaths.is_empty();
            if is_trickle || (by_replay && episodes.len() == FLAWLESS && episodes.iter().all(is_flawless)) {
                break;
            }
            let wave = (0..size)
                .map(|_| {
                    let hesitation =
                        if skill.is_clumsy { REACTION_TICKS + rng.u32(..45) } else { rng.u32(..20) };
                    visitor(rng.fork(), skill.is_clumsy, hesitation, ticks)
                })
                .collect();
            let played = lockstep.play(&desk, wave, first_cost + 2 * budget).await?;
            let Some(played) = played.into_iter().collect::<Option<Vec<_>>>().filter(|_| size > 0) else {
                break;
            };
            episodes.extend(played);
        }
        return Ok((episodes, scouts));
    }
    Ok((Vec::new(), scouts))
}
