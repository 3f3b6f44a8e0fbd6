//! Wanders from the start to find places to stand, and runs both ways from each.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Look, Method, Rollout};
use playproof_proto::web::{Player, Status};
use rustc_hash::FxHashSet;

use super::lab::Lab;
use super::trace::{Stance, Trace};
use crate::holds::{duration, hold, idle};
use crate::roles::{Role, STILL};

pub struct Site {
    pub stance: Stance,
    pub runs: Vec<Run>,
}

pub struct Run {
    pub direction: Held,
    pub trace: Trace,
}

pub fn runs(sites: &[Site]) -> Vec<(&Site, &Run)> {
    sites.iter().flat_map(|site| site.runs.iter().map(move |run| (site, run))).collect()
}

pub struct Ledge<'a> {
    pub site: &'a Site,
    pub run: &'a Run,
    /// The first tick that shows the player off the ground.
    pub left: u32,
    pub fall_ticks: u32,
}

/// The longest fall first.
pub fn ledges(sites: &[Site]) -> Vec<Ledge<'_>> {
    let mut ledges: Vec<_> = runs(sites)
        .into_iter()
        .filter_map(|(site, run)| {
            let trace = &run.trace;
            let left = trace.find(0, |tick| !trace.at(tick).grounded)?;
            let is_over = |tick| trace.at(tick).grounded || trace.dy(tick) > STILL;
            let fall_ticks = trace.find(left, is_over).unwrap_or(trace.end()) - left;
            (trace.dy(left) < STILL && fall_ticks >= 6).then_some(Ledge { site, run, left, fall_ticks })
        })
        .collect();
    ledges.sort_by_key(|ledge| std::cmp::Reverse(ledge.fall_ticks));
    ledges
}

const RUN_TICKS: u32 = 120;
const MOST_STANCES: usize = 96;
const TRIPS_EACH_WAY: usize = 5;

/// The nearest first. Empty when the player never comes to rest.
pub async fn survey(lab: &mut Lab) -> Result<Vec<Site>, PageError> {
    let Some(first) = first_stance(lab).await? else { return Ok(Vec::new()) };
    let stances = match lab.sim.method() {
        Method::Snapshots => wander(lab, first).await?,
        Method::Replays => stroll(lab, first).await?,
    };
    let stride = stances.len().div_ceil(lab.tries(24, 4));
    let stances: Vec<_> = stances.into_iter().step_by(stride).collect();
    let runs: Vec<_> = directions(lab).into_iter().map(|direction| [hold(direction, RUN_TICKS)]).collect();
    let trials: Vec<_> =
        stances.iter().flat_map(|stance| runs.iter().map(move |run| (stance, &run[..]))).collect();
    let mut traces = lab.trace_exactly(&trials).await?.into_iter();
    let site = |stance| {
        let runs = runs.iter().zip(&mut traces).map(|([run], trace)| Run { direction: run.held, trace });
        Site { stance, runs: runs.collect() }
    };
    Ok(stances.into_iter().map(site).collect())
}

/// A game with no left or right runs by itself.
fn directions(lab: &Lab) -> Vec<Held> {
    let directions = lab.roles.directions();
    if directions.is_empty() { vec![Held::NONE] } else { directions }
}

fn is_at_rest(lab: &Lab, before: &Player, after: &Player) -> bool {
    let may_drift = lab.roles.directions().is_empty();
    (after.grounded || !lab.reports_ground)
        && (after.y - before.y).abs() < STILL
        && (may_drift || (after.x - before.x).abs() < STILL)
}

async fn first_stance(lab: &mut Lab) -> Result<Option<Stance>, PageError> {
    let at = lab.sim.start();
    let Some(body) = lab.sim.inspect(&at).await?.0.player else { return Ok(None) };
    let waited = lab.trace(&Stance { at, body }, &[idle(180)]).await?;
    lab.reports_ground = waited.bodies.iter().any(|body| body.grounded);
    let rests = |tick: u32| tick >= 3 && is_at_rest(lab, waited.at(tick - 3), waited.at(tick));
    let stance =
        |tick| Stance { at: waited.snapshot(tick), body: Player { grounded: true, ..*waited.at(tick) } };
    Ok(waited.find(0, rests).map(stance))
}

/// By replay each trip goes on from the last, as going back would cost a load.
async fn stroll(lab: &mut Lab, first: Stance) -> Result<Vec<Stance>, PageError> {
    let mut stances = vec![first];
    let trips = trips(lab);
    // Each way's run and running jump, twice over.
    for trip in trips.chunks(TRIPS_EACH_WAY).flat_map(|way| way[..2].iter().cycle().take(4)) {
        let Some(from) = lab.live().filter(|_| stances.len() < 4).cloned() else { break };
        let trace = lab.trace(&from, trip).await?;
        let (end, body) = (trace.end(), *trace.at(trace.end()));
        let is_new = |known: &Stance| (known.body.x - body.x).hypot(known.body.y - body.y) > STILL;
        if end == duration(trip) && is_at_rest(lab, trace.at(end - 2), &body) && stances.iter().all(is_new) {
            stances.push(Stance { at: trace.snapshot(end), body: Player { grounded: true, ..body } });
        }
    }
    Ok(stances)
}

async fn wander(lab: &mut Lab, first: Stance) -> Result<Vec<Stance>, PageError> {
    let trips = trips(lab);
    let origin = first.body;
    let mut stances = vec![first];
    let mut cells = FxHashSet::from_iter([(0, 0)]);
    let mut cell_size = None;
    let mut expanded = 0;
    while expanded < stances.len() && stances.len() < MOST_STANCES {
        let starts = &stances[expanded..stances.len().min(expanded + 8)];
        expanded += starts.len();
        let rollouts: Vec<_> = starts
            .iter()
            .flat_map(|from| trips.iter().map(|trip| Rollout::new(&from.at, trip.clone())))
            .collect();
        let outcomes = lab.sim.run(&rollouts, Detail::Holds).await?;
        let arrivals: Vec<_> = rollouts
            .iter()
            .zip(&outcomes)
            .filter(|(trip, outcome)| outcome.looks.len() == trip.holds.len())
            .filter_map(|(trip, outcome)| {
                Some(Stance { at: trip.from.after(&trip.holds), body: rest(lab, &outcome.looks)? })
            })
            .collect();
        // The first trips give the scale, whatever the world's unit.
        let reach = |stance: &Stance| (stance.body.x - origin.x).hypot(stance.body.y - origin.y);
        let size = *cell_size.get_or_insert(arrivals.iter().map(reach).fold(STILL, f64::max) / 4.0);
        for stance in arrivals {
            let cell = |offset: f64| (offset / size).round() as i64;
            if cells.insert((cell(stance.body.x - origin.x), cell(stance.body.y - origin.y))) {
                stances.push(stance);
            }
        }
    }
    Ok(stances)
}

/// Where a trip ended, if the player is standing there, alive and in the same level.
fn rest(lab: &Lab, looks: &[Look]) -> Option<Player> {
    let [.., before, after] = looks else { return None };
    let is_fine = !after.died && after.status == Status::Playing && after.goal == looks[0].goal;
    (is_fine && is_at_rest(lab, &before.player, &after.player))
        .then_some(Player { grounded: true, ..after.player })
}

fn trips(lab: &Lab) -> Vec<Vec<Hold>> {
    let jump = lab.roles.get(Role::Jump).unwrap_or(Held::NONE);
    let mut trips = Vec::new();
    for way in directions(lab) {
        let ways: [_; TRIPS_EACH_WAY] = [
            vec![hold(way, 36)],
            vec![hold(way, 12), hold(way | jump, 44)],
            vec![hold(way, 12)],
            vec![hold(way | jump, 28)],
            vec![hold(jump, 14), hold(way | jump, 16)],
        ];
        trips.extend(ways);
    }
    for trip in &mut trips {
        trip.extend([idle(36), idle(2)]);
    }
    trips
}
