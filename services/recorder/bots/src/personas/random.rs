//! The random persona: it mashes keys, leaning toward places that no episode has been to.

use std::sync::Mutex;

use futures::FutureExt;
use playproof_browser::rollout::{Detail, Held, Hold, Method, Rollout, Snapshot};
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{Death, EventKind, Point, Sighting, Status};
use playproof_proto::{FindingKind, Tape};
use rustc_hash::FxHashMap;

use super::episode::{Ending, Episode};
use super::guide::Guide;
use super::lockstep::{Desk, Lockstep};
use super::planner::is_alive;
use crate::holds::{between, duration, hold};
use crate::roles::{Role, Roles};
use crate::{lock, sighting};

const EPISODE_TICKS: u32 = 1200;
/// Short visits that begin along the guide, as mashing alone seldom gets far.
const EXCURSION_TICKS: u32 = 300;
const EXCURSION_SPACING: usize = 20;
const EXCURSIONS_BY_REPLAY: usize = 8;

struct Masher<'a> {
    desk: &'a Desk,
    guide: &'a Guide,
    roles: &'a Roles,
    /// Bursts of input tried before each is chosen.
    choices: usize,
    visits: Mutex<FxHashMap<(i64, i64), u32>>,
}

/// The episodes that began at the start, and the excursions.
pub async fn play(
    lockstep: &mut Lockstep,
    guide: &Guide,
    roles: &Roles,
    rng: &mut fastrand::Rng,
) -> Result<(Vec<Episode>, Vec<Episode>), PageError> {
    let has_snapshots = lockstep.sim.method() == Method::Snapshots;
    let (count, spacing, choices) = if has_snapshots { (24, EXCURSION_SPACING, 2) } else { (3, 400, 1) };
    let desk = Desk::default();
    let masher = Masher { desk: &desk, guide, roles, choices, visits: Mutex::default() };

    let start = lockstep.sim.start();
    let mut starts = vec![(start.clone(), EPISODE_TICKS); count];
    let mut at = start;
    let most = if has_snapshots { usize::MAX } else { EXCURSIONS_BY_REPLAY };
    for tick in (spacing..guide.looks.len() - 1).step_by(spacing).take(most) {
        at = at.after(&between(&guide.holds, at.tick(), tick as u32));
        // Saving one now and then spares the next a replay from the start.
        if has_snapshots && tick % (16 * spacing) == 0 {
            lockstep.sim.run(&[Rollout::new(&at, Vec::new())], Detail::End).await?;
        }
        starts.push((at.clone(), EXCURSION_TICKS));
    }
    let mut episodes = Vec::new();
    for wave in starts.chunks(if has_snapshots { usize::MAX } else { 1 }) {
        let visits =
            wave.iter().map(|(from, ticks)| masher.visit(from.clone(), *ticks, rng.fork()).boxed()).collect();
        episodes.extend(lockstep.play(&desk, visits, u64::MAX).await?.into_iter().flatten());
    }
    let excursions = episodes.split_off(count);
    Ok((episodes, excursions))
}

impl Masher<'_> {
    async fn visit(&self, mut at: Snapshot, ticks: u32, mut rng: fastrand::Rng) -> Episode {
        let first_tick = at.tick();
        let (mut deaths, mut first_death, mut distance) = (Vec::new(), None, 0.0_f64);
        let mut ending = if self.guide.is_endless() { Ending::Won } else { Ending::Lost };
        while at.tick() < first_tick + ticks {
            let bursts: Vec<_> = (0..self.choices).map(|_| self.burst(&mut rng)).collect();
            let rollouts = bursts.iter().map(|burst| Rollout::new(&at, burst.clone())).collect();
            let outcomes = self.desk.run(rollouts, Detail::End).await;
            let sound = bursts.iter().zip(&outcomes).filter(|(_, outcome)| outcome.fault.is_none());
            let ends = sound.filter_map(|(burst, outcome)| Some((burst, outcome.last()?)));
            let Some((burst, look)) = ends.min_by_key(|(_, look)| self.visit_count(look.place())) else {
                break;
            };
            at = at.after(&between(burst, 0, (look.tick - at.tick()).clamp(1, duration(burst))));
            distance = distance.max(self.guide.ticks_between(self.guide.start().place(), look.place()));
            if !is_alive(look) {
                deaths.push(Death { goal: look.goal, place: look.before });
                first_death.get_or_insert(at.tick());
                ending = Ending::Lost;
            }
            if look.status != Status::Playing {
                ending = if look.status == Status::Won { Ending::Won } else { Ending::Lost };
                break;
            }
        }
        let (ticks, distance) = (at.tick(), distance * self.guide.pace);
        Episode { ending, end: at, ticks, deaths, survived_ticks: first_death.unwrap_or(ticks), distance }
    }

    fn visit_count(&self, place: Point) -> u32 {
        let cell = |at: f64| (at / (10.0 * self.guide.pace)).round() as i64;
        let mut visits = lock(&self.visits);
        let count = visits.entry((cell(place.x), cell(place.y))).or_default();
        *count += 1;
        *count
    }

    /// About half a second in one direction, with the other controls coming and going.
    fn burst(&self, rng: &mut fastrand::Rng) -> Vec<Hold> {
        let way = rng.choice(self.roles.directions()).filter(|_| rng.u8(..8) > 0).unwrap_or(Held::NONE);
        let part = |_| {
            let odds = |role| match role {
                Role::Left | Role::Right => 0.0,
                Role::Jump | Role::Up => 0.4,
                Role::Down | Role::Dash | Role::Other => 0.2,
            };
            let pressed = self.roles.0.iter().filter(|control| rng.f64() < odds(control.role));
            hold(pressed.fold(way, |all, control| all | control.held), rng.u32(3..20))
        };
        (0..4).map(part).collect()
    }
}

/// Plays a tape with real keys, which also runs the game's drawing and the checks on the world's edges.
pub async fn watch(game: &Game, tape: &Tape) -> Result<Vec<Sighting>, PageError> {
    let playback = game.open(Load::muted(tape.seed)).await?.play(tape, Watch::default()).await?;
    let mut sightings: Vec<_> =
        playback.faults.iter().map(|fault| sighting(fault, tape.cut(fault.tick + 1))).collect();
    for event in &playback.events {
        let (kind, summary) = match event.kind {
            EventKind::OutOfBounds => {
                (FindingKind::OutOfBounds, "The player left the world and play went on")
            }
            EventKind::InsideSolid => (FindingKind::InsideSolid, "The player got inside a solid"),
            _ => continue,
        };
        let subject = event.place.map(playproof_search::region).unwrap_or_default();
        let tape = tape.cut(event.tick + 1);
        sightings.push(Sighting { kind, subject, summary: summary.into(), tape, place: event.place });
    }
    Ok(sightings)
}
