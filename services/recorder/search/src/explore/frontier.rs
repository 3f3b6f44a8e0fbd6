//! The second, finer search, around where the first came nearest to what it could not reach.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use playproof_browser::PageError;
use playproof_browser::rollout::Method;
use playproof_proto::web::Point;
use rustc_hash::FxHashSet;

use super::archive::{Cell, Grain};
use super::{AREA, Aim, Budget, Explorer, Spot, Stop, area};
use crate::atlas::Atlas;
use crate::facts::Fact;
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// How many areas around each point of the frontier are searched finely.
const FINE_AREAS: usize = 10;
const FINEST_AREAS: usize = 6;
/// For each frontier.
const FINEST_STATES: u32 = 3000;
/// A level with no more than this many times those areas is searched so all over.
const SMALL_LEVEL: usize = 4;
/// Units by which an approach may fall short of the nearest, and be chosen for coming sooner.
const ABOUT: f64 = 0.75;

impl Explorer {
    /// Like `run`, but out of states only when the finer search is too.
    pub async fn settle(&mut self, lab: &mut Lab, budget: Budget) -> Result<Stop, PageError> {
        let began = lab.work();
        loop {
            let left = budget.total.saturating_sub(lab.work() - began);
            let stop = self.run(lab, Budget { total: left, ..budget }).await?;
            if stop != Stop::OutOfStates || !(self.refine(lab) || self.go_tick_by_tick(lab)) {
                return Ok(stop);
            }
        }
    }

    /// The last level that has not been got through.
    pub fn blocked_level(&self) -> usize {
        self.fronts.iter().rposition(|front| !front.has_exit()).unwrap_or(self.fronts.len() - 1)
    }

    /// In units from the start of the last level.
    pub fn reach(&self) -> f64 {
        self.fronts.last().map_or(0.0, |front| front.reach)
    }

    /// Returns whether any part of the frontier had not been searched finely yet.
    fn refine(&mut self, lab: &mut Lab) -> bool {
        let areas = self.frontier(&self.fine_areas, FINE_AREAS, lab);
        let seeds = self.seeds(&areas, &lab.atlas);
        self.fine_areas.extend(&areas);
        for seed in seeds {
            self.offer(seed, &mut lab.atlas);
        }
        !areas.is_empty()
    }

    /// A last try, for what takes exact timing in the air or with no ledge to go by.
    fn go_tick_by_tick(&mut self, lab: &mut Lab) -> bool {
        if self.aim != Aim::Tour || lab.sim.method() == Method::Replays {
            return false;
        }
        let areas = self.frontier(&self.finest_areas, FINEST_AREAS, lab);
        self.finest_areas.extend(&areas);
        self.finest_states_left = FINEST_STATES;
        for seed in self.seeds(&areas, &lab.atlas).into_iter().take(FINEST_STATES as usize / 8) {
            self.offer_at_finest(&seed.state, &mut lab.atlas, || seed.snapshot);
        }
        !areas.is_empty()
    }

    /// The `count` areas around each nearest approach, and around where it took off, that are not yet `known`.
    fn frontier(&self, known: &FxHashSet<Spot>, count: usize, lab: &Lab) -> FxHashSet<Spot> {
        let occupied: BTreeSet<Spot> = self.moments().map(|moment| area(&moment.state, &lab.atlas)).collect();
        let mut frontier = FxHashSet::default();
        for (level, target) in self.missing(lab) {
            let Some(nearest) = nearest_approach(self.moments(), level, target, &lab.atlas) else { continue };
            let mut around: Vec<Spot> = occupied.iter().copied().filter(|area| area.0 == level).collect();
            let count = if around.len() <= SMALL_LEVEL * count { around.len() } else { count };
            for place in [nearest.state.launch, nearest.state.place] {
                let centre = lab.atlas.body.square(place, AREA);
                if !known.contains(&(level, centre)) {
                    let gap = |a: i32, b: i32| i64::from(a.abs_diff(b)).pow(2);
                    around.sort_by_key(|&(_, (x, y))| gap(x, centre.0).saturating_add(gap(y, centre.1)));
                    frontier.extend(around.iter().take(count).filter(|area| !known.contains(area)));
                    frontier.insert((level, centre));
                }
            }
        }
        frontier
    }

    /// The states to search those areas from, the richest first and then those with footing.
    fn seeds(&self, areas: &FxHashSet<Spot>, atlas: &Atlas) -> Vec<Moment> {
        let is_seed = |state: &State| {
            areas.contains(&area(state, atlas))
                && !atlas.levels[state.level].is_outside(state.place, &atlas.body)
                && !self.is_outdone(state, Cell::of(state, Grain::Coarse, atlas), atlas)
        };
        let mut seeds: Vec<Moment> =
            self.moments().filter(|moment| is_seed(&moment.state)).cloned().collect();
        seeds.sort_by_key(|Moment { state, .. }| {
            (state.has_died, Reverse(atlas.facts.count(state.facts)), !state.has_footing)
        });
        seeds
    }

    /// The level and place of each thing not reached.
    pub(super) fn missing(&self, lab: &Lab) -> Vec<(usize, Option<Point>)> {
        let blocked = self.blocked_level();
        let goal = (!self.has_ended_well).then_some((blocked, lab.atlas.levels[blocked].goal));
        let levels = lab.atlas.levels.iter().enumerate().filter(|_| self.aim == Aim::Tour);
        let items = levels.flat_map(|(level, known)| {
            known.targets().iter().filter_map(move |target| match target.fact {
                Fact::Taken { item } if !lab.record.pickups.contains_key(&item) => {
                    Some((level, Some(target.place)))
                }
                _ => None,
            })
        });
        goal.into_iter().chain(items).collect()
    }
}

/// The soonest of the states that are about nearest to the target, or with no target furthest from the start.
pub fn nearest_approach<'a>(
    moments: impl Iterator<Item = &'a Moment>,
    level: usize,
    target: Option<Point>,
    atlas: &Atlas,
) -> Option<&'a Moment> {
    let (body, known) = (&atlas.body, &atlas.levels[level]);
    let distance = |state: &State| {
        let Some(target) = target else { return -body.distance(state.launch, known.start) };
        let middle = body.middle(state.place);
        // A fall past the foot of a cliff is no approach to its top.
        let fallen = (state.launch.y - state.place.y).max(0.0);
        ((middle.x - target.x).hypot(middle.y - target.y) + fallen) / body.unit
    };
    let inside =
        moments.filter(|moment| moment.state.level == level && !known.is_outside(moment.state.place, body));
    let measured: Vec<(f64, &Moment)> = inside.map(|moment| (distance(&moment.state), moment)).collect();
    let least = measured.iter().map(|&(distance, _)| distance).min_by(f64::total_cmp)?;
    let near =
        measured.into_iter().filter(|&(distance, _)| distance < least + ABOUT).map(|(_, moment)| moment);
    near.min_by_key(|moment| (moment.state.has_died, moment.state.tick))
}
