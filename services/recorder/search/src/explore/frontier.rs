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

/// How many areas around each point of the frontier are searched finely.
const AREAS_AROUND: usize = 10;
/// A level with no more areas than this is searched finely all over.
const SMALL_LEVEL: usize = 40;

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

    /// With no target, the furthest from the level's start.
    pub fn nearest_approach(&self, level: usize, target: Option<Point>, atlas: &Atlas) -> &Moment {
        let distance = |moment: &Moment| {
            let (place, start) = (moment.state.place, atlas.levels[level].start);
            let middle = place.y + atlas.body.height / 2.0;
            let distance = target.map_or(-atlas.body.distance(place, start), |target| {
                (place.x - target.x).hypot(middle - target.y) / atlas.body.unit
            });
            // A fall past the foot of a cliff is no approach to its top.
            let fallen = (moment.state.launch.y - place.y).max(0.0) / atlas.body.unit;
            ((distance + fallen) * 4.0) as i64
        };
        let inside = |moment: &&Moment| {
            moment.state.level == level && !atlas.levels[level].is_outside(moment.state.place, &atlas.body)
        };
        let nearest = self
            .moments()
            .filter(inside)
            .min_by_key(|moment| (distance(moment), moment.state.has_died, moment.state.tick));
        nearest.unwrap_or(&self.nodes[0].moment)
    }

    /// Returns whether any part of the frontier had not been searched finely yet.
    fn refine(&mut self, lab: &mut Lab) -> bool {
        let mut areas: Vec<Spot> = self.moments().map(|moment| area(&moment.state, &lab.atlas)).collect();
        areas.sort_unstable();
        areas.dedup();
        let known = self.fine_areas.clone();
        for (level, target) in self.missing(lab) {
            let state = self.nearest_approach(level, target, &lab.atlas).state;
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
