//! The second, finer search, around where the first came nearest to what it could not reach.

use std::cmp::Reverse;

use playproof_browser::PageError;
use playproof_proto::web::Point;

use super::archive::{Cell, Grain};
use super::{AREA, Aim, Budget, Explorer, Spot, Stop, area};
use crate::atlas::Atlas;
use crate::facts::Fact;
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// How many areas around each point of the frontier are searched finely.
const AREAS_AROUND: usize = 10;
/// A level with no more areas than this is searched finely all over.
const SMALL_LEVEL: usize = 40;
/// Units by which an approach may fall short of the nearest, and be chosen for coming sooner.
const ABOUT: f64 = 0.75;

impl Explorer {
    /// Like `run`, but out of states only when the finer search is too.
    pub async fn settle(&mut self, lab: &mut Lab, budget: Budget) -> Result<Stop, PageError> {
        let began = lab.work();
        loop {
            let left = budget.total.saturating_sub(lab.work() - began);
            let stop = self.run(lab, Budget { total: left, ..budget }).await?;
            if stop != Stop::OutOfStates || !self.refine(lab) {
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
        let mut areas: Vec<Spot> = self.moments().map(|moment| area(&moment.state, &lab.atlas)).collect();
        areas.sort_unstable();
        areas.dedup();
        let known = self.fine_areas.clone();
        for (level, target) in self.missing(lab) {
            let Some(&Moment { state, .. }) = nearest_approach(self.moments(), level, target, &lab.atlas)
            else {
                continue;
            };
            let mut around: Vec<Spot> = areas.iter().copied().filter(|area| area.0 == level).collect();
            let count = if around.len() <= SMALL_LEVEL { SMALL_LEVEL } else { AREAS_AROUND };
            for centre in [state.launch, state.place].map(|place| lab.atlas.body.square(place, AREA)) {
                if !known.contains(&(level, centre)) {
                    let gap = |a: i32, b: i32| i64::from(a.abs_diff(b)).pow(2);
                    around.sort_by_key(|&(_, (x, y))| gap(x, centre.0) + gap(y, centre.1));
                    self.fine_areas.extend(around.iter().take(count));
                    self.fine_areas.insert((level, centre));
                }
            }
        }
        let atlas = &mut lab.atlas;
        let is_seed = |moment: &&Moment| {
            let (state, area) = (&moment.state, area(&moment.state, atlas));
            self.fine_areas.contains(&area)
                && !known.contains(&area)
                && !atlas.levels[state.level].is_outside(state.place, &atlas.body)
                && !self.is_outdone(state, Cell::of(state, Grain::Coarse, atlas), atlas)
        };
        let mut seeds: Vec<Moment> = self.moments().filter(is_seed).cloned().collect();
        seeds.sort_by_key(|seed| (seed.state.has_died, Reverse(atlas.facts.count(seed.state.facts))));
        for seed in seeds {
            self.offer(seed, atlas);
        }
        self.fine_areas.len() > known.len()
    }

    /// The level and place of each thing not reached.
    fn missing(&self, lab: &Lab) -> Vec<(usize, Option<Point>)> {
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
