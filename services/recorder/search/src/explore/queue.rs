//! Which level to work on, and which of its states to return to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use playproof_proto::web::Point;

use super::archive::Cell;
use super::moves::Task;
use super::{Aim, Explorer};
use crate::atlas::Atlas;
use crate::facts::Fact;
use crate::lab::Lab;
use crate::level::Target;
use crate::state::State;

// Costs are in units of distance.
const PER_NEIGHBOUR: f64 = 3.0;
const IN_THE_AIR: f64 = 8.0;
const POORER: f64 = 25.0;
const HAS_DIED: f64 = 2e4;
const NOTHING_TO_GO_FOR: f64 = 1e5;
/// How many jobs beside an entity are spent on trying to touch it.
const LURE_TRIES: u32 = 4;
/// The work spent on fitting items that are already reached into the tour, since it last grew.
const TOUR_PATIENCE: u64 = 150_000;

/// The search of one level.
#[derive(Default)]
pub struct Front {
    queue: BinaryHeap<Reverse<Job>>,
    /// The most facts of any state here.
    richness: u32,
    most_items: u32,
    /// The furthest from the level's start, in units.
    pub reach: f64,
    /// The state with the most facts that won or went on to another level.
    exit: Option<State>,
    pub work: u64,
    work_at_richest: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    /// In thousandths of a unit.
    cost: i64,
    pub node: usize,
    pub task: Task,
    pub crowd: u32,
}

impl Front {
    /// Returns whether the state is the richest yet.
    pub fn note(&mut self, state: &State, atlas: &Atlas) -> bool {
        if state.has_footing {
            self.reach = self.reach.max(atlas.body.distance(state.place, atlas.levels[state.level].start));
        }
        self.most_items = self.most_items.max(state.items_taken);
        // A state in the air may have taken its last item on the way into a pit.
        let is_richest =
            state.has_footing && !state.has_died && atlas.facts.count(state.facts) > self.richness;
        if is_richest {
            (self.richness, self.work_at_richest) = (atlas.facts.count(state.facts), self.work);
        }
        is_richest
    }

    pub fn note_exit(&mut self, state: &State) {
        if self.exit.is_none_or(|exit| state.items_taken > exit.items_taken) {
            self.exit = Some(*state);
        }
    }

    pub fn has_exit(&self) -> bool {
        self.exit.is_some()
    }
}

impl Explorer {
    pub(super) fn enqueue(&mut self, node: usize, task: Task, crowd: u32, atlas: &Atlas) {
        let level = self.nodes[node].moment.state.level;
        // A guess from below is enough: the true cost is worked out when the job comes to the top.
        let least = self.handicap(&self.nodes[node].moment.state, task, crowd, atlas);
        self.front(level).queue.push(Reverse(Job { cost: (least * 1e3) as i64, node, task, crowd }));
    }

    pub(super) fn next_job(&mut self, level: usize, lab: &Lab) -> Option<Job> {
        loop {
            let Reverse(job) = self.fronts[level].queue.pop()?;
            let node = &self.nodes[job.node];
            let state = &node.moment.state;
            if self.is_outdone(state, Cell::of(state, node.grain, &lab.atlas), &lab.atlas)
                && job.task != Task::Fall
            {
                continue;
            }
            // Costs rise as targets are reached and richer states are found.
            let cost =
                self.handicap(state, job.task, job.crowd, &lab.atlas) + self.distance_to_go(state, lab);
            let cost = (cost * 1e3) as i64;
            if cost <= job.cost {
                let state = *state;
                self.note_try(&state, &lab.atlas);
                return Some(job);
            }
            self.fronts[level].queue.push(Reverse(Job { cost, ..job }));
        }
    }

    pub(super) fn is_outdone(&self, state: &State, cell: Cell, atlas: &Atlas) -> bool {
        let mut cells = cell.with_surroundings(state, atlas).into_iter().flatten();
        self.aim != Aim::Survey
            && !atlas.levels[state.level].is_hurried
            && cells.all(|cell| self.archive.is_outdone(cell, state, &atlas.facts))
    }

    fn handicap(&self, state: &State, task: Task, crowd: u32, atlas: &Atlas) -> f64 {
        let travelled = f64::from(state.tick) * atlas.body.speed / atlas.body.unit;
        let when = |holds: bool, cost: f64| if holds { cost } else { 0.0 };
        match self.aim {
            Aim::Survey => travelled + when(state.has_died, HAS_DIED),
            Aim::Tour | Aim::Direct | Aim::Escape => {
                task.reluctance()
                    + PER_NEIGHBOUR * f64::from(crowd)
                    + when(!state.has_footing, IN_THE_AIR)
                    + when(state.has_died, HAS_DIED)
                    + when(self.aim == Aim::Direct, 0.6 * travelled)
            }
        }
    }

    fn distance_to_go(&self, state: &State, lab: &Lab) -> f64 {
        if self.aim == Aim::Survey {
            return 0.0;
        }
        let distance = match self.target(state, lab) {
            Some(target) => lab.atlas.body.distance(state.place, target),
            None => self.distance_to_exit(state, &lab.atlas),
        };
        // An endless game takes its items back as it scrolls on, so there the richest state may be far behind.
        let poorer = if lab.atlas.levels[state.level].goal.is_some() { POORER } else { POORER / 5.0 };
        distance + if self.is_richest(state, &lab.atlas) { 0.0 } else { poorer }
    }

    /// The nearest thing that the state should go for.
    pub(super) fn target(&self, state: &State, lab: &Lab) -> Option<Point> {
        let Lab { atlas, record, .. } = lab;
        let (level, is_richest) = (&atlas.levels[state.level], self.is_richest(state, atlas));
        let to_exit = self.distance_to_exit(state, atlas);
        let is_wanted = |target: &Target| match target.fact {
            Fact::Taken { item } if !record.pickups.contains_key(&item) => true,
            fact => is_richest && !atlas.facts.has(state.facts, fact) && !self.is_given_up(fact),
        };
        let item =
            (self.aim == Aim::Tour).then(|| level.nearest(state.place, to_exit, &atlas.body, is_wanted));
        item.flatten().or(level.goal.filter(|_| to_exit < NOTHING_TO_GO_FOR || self.aim != Aim::Tour))
    }

    /// An entity may be impossible to touch, and nothing is lost by passing it.
    fn is_given_up(&self, fact: Fact) -> bool {
        self.lure_tries.get(&fact).is_some_and(|&tries| tries >= LURE_TRIES)
    }

    fn note_try(&mut self, state: &State, atlas: &Atlas) {
        for target in atlas.levels[state.level].targets_around(state.place, 2.0 * atlas.body.unit) {
            if matches!(target.fact, Fact::Touched { .. })
                && atlas.body.distance(target.place, state.place) < 2.0
            {
                *self.lure_tries.entry(target.fact).or_default() += 1;
            }
        }
    }

    fn distance_to_exit(&self, state: &State, atlas: &Atlas) -> f64 {
        let (level, front) = (&atlas.levels[state.level], &self.fronts[state.level]);
        match level.goal {
            _ if front.exit.is_some_and(|exit| exit.items_taken >= state.items_taken) => NOTHING_TO_GO_FOR,
            Some(goal) => atlas.body.distance(state.place, goal),
            // With no goal, the far edge of what is known stands in for one.
            None => 6.0 + (front.reach - atlas.body.distance(state.place, level.start)).max(0.0),
        }
    }

    fn is_richest(&self, state: &State, atlas: &Atlas) -> bool {
        atlas.facts.count(state.facts) >= self.fronts[state.level].richness
    }

    pub(super) fn is_achieved(&self, lab: &Lab) -> bool {
        match self.aim {
            Aim::Survey => false,
            Aim::Direct | Aim::Escape => self.has_ended_well,
            Aim::Tour => self.has_ended_well && !(0..self.fronts.len()).any(|level| self.is_open(level, lab)),
        }
    }

    /// Whether the level has something left to find.
    fn is_open(&self, level: usize, lab: &Lab) -> bool {
        let front = &self.fronts[level];
        let Some(exit) = front.exit.filter(|_| self.aim == Aim::Tour) else { return front.exit.is_none() };
        let is_patient = front.work - front.work_at_richest < TOUR_PATIENCE && !front.queue.is_empty();
        lab.atlas.levels[level].targets().iter().any(|target| match target.fact {
            Fact::Taken { item } => {
                !lab.record.pickups.contains_key(&item)
                    || (is_patient && !lab.atlas.facts.has(exit.facts, target.fact))
            }
            _ => false,
        }) || (is_patient && front.most_items > exit.items_taken)
    }

    /// The least worked of the open levels, or else of those that lead to one.
    pub(super) fn next_level(&self, lab: &Lab) -> Option<usize> {
        let open: Vec<usize> = (0..self.fronts.len()).filter(|&level| self.is_open(level, lab)).collect();
        let matters = |level: usize| !self.has_ended_well || self.has_loops || open.last() > Some(&level);
        let least_worked = |levels: &mut dyn Iterator<Item = usize>| {
            levels
                .filter(|&level| !self.fronts[level].queue.is_empty())
                .min_by_key(|&level| self.fronts[level].work)
        };
        least_worked(&mut open.iter().copied()).or_else(|| {
            least_worked(
                &mut (0..self.fronts.len()).filter(|&level| self.aim == Aim::Survey || matters(level)),
            )
        })
    }
}
