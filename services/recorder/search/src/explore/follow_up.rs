//! The tasks that a rollout shows to be worth doing next.

use playproof_browser::rollout::{Held, Rollout};
use playproof_proto::FindingKind;
use playproof_proto::web::Point;

use super::archive::{Cell, Grain};
use super::expand::Trail;
use super::moves::Task;
use super::queue::Job;
use super::{Aim, Explorer};
use crate::atlas::Atlas;
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// With half a second each: how long a player who cannot move at all is waited for.
const THAWS: u8 = 20;

impl Explorer {
    pub(super) fn follow_up(&mut self, job: Job, rollout: &Rollout, trail: &Trail, lab: &mut Lab) {
        let (from, end, atlas) = (self.nodes[job.node].moment.state, trail.end, &lab.atlas);
        let held = rollout.holds.last().map_or(Held::NONE, |hold| hold.held);
        let ending = || Moment { snapshot: rollout.from.after(&rollout.holds[..trail.holds]), state: end };
        let is_dead_end = !trail.is_over && !trail.found_something;
        match job.task {
            Task::Fall if !trail.is_over && atlas.levels[end.level].is_outside(end.place, &atlas.body) => {
                lab.record
                    .suspect(FindingKind::OutOfBounds, from.launch, &from, atlas, || rollout.from.clone());
                self.note_end(&from, atlas);
            }
            Task::Thaw(tries) if is_dead_end && end.place == from.place && tries < THAWS => {
                self.assign(ending(), Task::Thaw(tries + 1), job.crowd + 1, atlas);
                // Only trying to move can tell whether the wait is over.
                self.enqueue(self.nodes.len() - 1, Task::Nudge, job.crowd + 1, atlas);
            }
            Task::Expand { .. } | Task::Persist(_) if self.nodes[job.node].grain != Grain::Finest => {
                if self.aim != Aim::Survey && from.has_footing {
                    self.try_edge(job, held, trail, atlas);
                }
                if job.task != Task::Persist(held) && is_dead_end && self.is_creeping(job, held, &end, atlas)
                {
                    self.assign(ending(), Task::Persist(held), job.crowd, atlas);
                }
            }
            _ => {}
        }
    }

    /// Where running ends in a drop, a death or a wall, timing may be what is missing.
    fn try_edge(&mut self, job: Job, held: Held, trail: &Trail, atlas: &Atlas) {
        let (from, grain, body) =
            (self.nodes[job.node].moment.state, self.nodes[job.node].grain, &atlas.body);
        let is_run = (held != Held::NONE || body.runs_by_itself)
            && (body.directions.contains(held) || body.lifts == Held::NONE);
        if !is_run || (trail.edge.is_none() && trail.end.place != from.place) {
            return;
        }
        if let Some((after, before)) = trail.edge.filter(|&(_, before)| before <= 2 * body.stride) {
            let any_sweep = Task::Sweep { run: held, after: 0, before: 0 };
            if self.is_first(Cell::of(&from, grain, atlas), any_sweep, &from, atlas) {
                self.enqueue(job.node, Task::Sweep { run: held, after, before }, job.crowd, atlas);
            }
        }
        let wait = if grain == Grain::Fine { Task::Bide } else { Task::Wait };
        if self.is_first(Cell::wide(&from, atlas), wait, &from, atlas) {
            self.enqueue(job.node, wait, job.crowd.min(10), atlas);
        }
    }

    /// Whether the move was getting somewhere, or waiting for something, too slowly to leave its cell.
    fn is_creeping(&mut self, job: Job, held: Held, end: &State, atlas: &Atlas) -> bool {
        let (from, grain, body) =
            (self.nodes[job.node].moment.state, self.nodes[job.node].grain, &atlas.body);
        let cell = Cell::of(&from, grain, atlas);
        let has_stayed = match end.has_footing {
            true => body.square(end.place, grain.size()) == body.square(from.place, grain.size()),
            false => Cell::of(end, grain, atlas) == cell,
        };
        let is_aside = if from.has_footing { held.overlaps(body.lifts) } else { self.aim == Aim::Survey };
        if !has_stayed || is_aside {
            return false;
        }
        let is_moving = end.velocity != Point::default();
        if held == Held::NONE && end.has_footing {
            // A slide to a halt after running goes nowhere, but a ride does.
            return (is_moving && from.held == Held::NONE)
                || (end.movers[0].is_some() && self.aim != Aim::Survey);
        }
        is_moving && self.is_first(cell, Task::Persist(held), &from, atlas)
    }
}
