//! Wanders from the start to find places to stand, and runs both ways from each.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Hold, Look, Rollout};
use playproof_proto::web::{Player, Status};
use rustc_hash::FxHashSet;

use super::lab::Lab;
use super::trace::{Stance, Trace};
use crate::holds::{hold, idle};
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

/// The nearest first. Empty when the player never comes to rest.
pub async fn survey(lab: &mut Lab) -> Result<Vec<Site>, PageError> {
    let Some(first) = first_stance(lab).await? else { return Ok(Vec::new()) };
    let stances = wander(lab, first).await?;
    let wanted = lab.tries(24, 4);
    let stride = stances.len().div_ceil(wanted);
    let mut sites = Vec::new();
    for stance in stances.into_iter().step_by(stride) {
        let mut runs = Vec::new();
        for direction in directions(lab) {
            runs.push(Run { direction, trace: lab.trace(&stance, &[hold(direction, RUN_TICKS)]).await? });
        }
        sites.push(Site { stance, runs });
    }
    Ok(sites)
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

async fn wander(lab: &mut Lab, first: Stance) -> Result<Vec<Stance>, PageError> {
    let limit = lab.tries(96, 4);
    let trips = trips(lab);
    let origin = first.body;
    let mut stances = vec![first];
    let mut cells = FxHashSet::from_iter([(0, 0)]);
    let mut cell_size = None;
    let mut expanded = 0;
    while expanded < stances.len() && stances.len() < limit {
        let from = stances[expanded].at.clone();
        expanded += 1;
        let rollouts: Vec<_> = trips.iter().map(|trip| Rollout::new(&from, trip.clone())).collect();
        let outcomes = lab.sim.run(&rollouts, Detail::Holds).await?;
        let arrivals: Vec<_> = trips
            .iter()
            .zip(&outcomes)
            .filter(|(trip, outcome)| outcome.looks.len() == trip.len())
            .filter_map(|(trip, outcome)| {
                Some(Stance { at: from.after(trip), body: rest(lab, &outcome.looks)? })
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
        let ways = [
            vec![hold(way, 36)],
            vec![hold(way, 12), hold(way | jump, 44)],
            vec![hold(way, 12)],
            vec![hold(way | jump, 28)],
            vec![hold(jump, 14), hold(way | jump, 16)],
        ];
        trips.extend(ways.into_iter().take(lab.tries(5, 2)));
    }
    for trip in &mut trips {
        trip.extend([idle(36), idle(2)]);
    }
    trips
}
