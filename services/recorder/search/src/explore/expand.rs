//! One round of the search: play a batch of jobs, and file what comes of them.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Held, Look, Outcome, Rollout, Snapshot};
use playproof_proto::web::Status;

use super::archive::{Cell, Grain};
use super::moves::Task;
use super::{Aim, Explorer, Spot, spot};
use crate::atlas::Atlas;
use crate::lab::{Lab, first_ticks};
use crate::record::Moment;
use crate::state::State;

/// Few jobs a round waste little while the search is getting somewhere; many save round trips when it is not.
const FEWEST_JOBS: u32 = 4;
const MOST_JOBS: u32 = 128;

/// Where a rollout went.
pub(super) struct Trail {
    pub end: State,
    /// The holds that were played.
    pub holds: usize,
    pub is_over: bool,
    pub found_something: bool,
    /// Between these ticks the player, who began with footing, first lost it or died.
    pub edge: Option<(u32, u32)>,
}

impl Explorer {
    pub(super) async fn expand(&mut self, level: usize, lab: &mut Lab) -> Result<(), PageError> {
        let stalled =
            if self.aim == Aim::Survey { MOST_JOBS } else { self.rounds_without_gain.saturating_pow(2) / 4 };
        let (mut jobs, mut rollouts) = (Vec::new(), Vec::new());
        for _ in 0..(FEWEST_JOBS + stalled).min(MOST_JOBS) {
            let Some(job) = self.next_job(level, lab) else { break };
            let node = &self.nodes[job.node];
            let plans = job.task.plans(&node.moment.state, node.grain, &lab.atlas.body);
            jobs.push((job, plans.len()));
            rollouts.extend(plans.into_iter().map(|plan| Rollout {
                from: node.moment.snapshot.clone(),
                holds: plan.holds,
                until_landed: plan.until_landed,
            }));
        }
        let outcomes = lab.run(&rollouts, Detail::Holds).await?;
        let mut played = rollouts.iter().zip(&outcomes);
        for (job, count) in jobs {
            let from = self.nodes[job.node].moment.state;
            let mut has_moved = false;
            for (rollout, outcome) in played.by_ref().take(count) {
                let trail = self.follow(&from, rollout, outcome, job.task == Task::Bide, lab);
                has_moved |= trail.end.place != from.place || trail.is_over;
                self.follow_up(job, rollout, &trail, lab);
            }
            if !has_moved && matches!(job.task, Task::Expand { .. }) {
                self.enqueue(job.node, Task::Thaw(0), job.crowd, &lab.atlas);
            }
        }
        Ok(())
    }

    /// Files every state that the rollout passed through.
    pub(super) fn follow(
        &mut self,
        from: &State,
        rollout: &Rollout,
        outcome: &Outcome,
        keeps_all: bool,
        lab: &mut Lab,
    ) -> Trail {
        let mut trail = Trail { end: *from, holds: 0, is_over: false, found_something: false, edge: None };
        // Most states are not kept, so their snapshots are made only on demand.
        let (mut made, mut holds_made) = (None::<Snapshot>, 0);
        for (&hold, look) in rollout.holds.iter().zip(&outcome.looks) {
            trail.holds += 1;
            let mut snapshot = || {
                let earlier = made.as_ref().unwrap_or(&rollout.from);
                let snapshot = earlier.after(&rollout.holds[holds_made..trail.holds]);
                (made, holds_made) = (Some(snapshot.clone()), trail.holds);
                snapshot
            };
            let earlier = trail.end;
            let state = earlier.after(hold, look, &mut lab.atlas, &mut snapshot);
            lab.record.witness(&state, look, &lab.atlas, &mut snapshot);
            self.note_passage(&earlier, &state, look, &lab.atlas);
            trail.is_over = look.died || look.status != Status::Playing;
            if trail.edge.is_none() && from.has_footing && (!state.has_footing || look.died) {
                trail.edge = Some((earlier.tick - from.tick, state.tick - from.tick));
            }
            // Letting go of a button for one tick is only the start of a move.
            let next = rollout.holds.get(trail.holds).filter(|_| !trail.is_over);
            let is_release =
                hold.ticks == 1 && trail.holds == 1 && next.is_some_and(|next| next.held != hold.held);
            if look.status == Status::Playing && !is_release {
                // A fall that is being watched is not watched again from further down.
                let is_last = trail.holds == outcome.looks.len()
                    && !lab.atlas.levels[from.level].is_outside(from.place, &lab.atlas.body);
                let is_stuck = state.place == earlier.place && hold.held != Held::NONE;
                let fate = match () {
                    () if lab.atlas.levels[state.level].is_outside(state.place, &lab.atlas.body)
                        && !look.died =>
                    {
                        Fate::Outside { is_last }
                    }
                    () if look.died => Fate::Died,
                    () if keeps_all => Fate::Wanted,
                    () if is_stuck => Fate::Stuck,
                    () => Fate::Plain,
                };
                trail.found_something |= self.file(state, fate, &mut lab.atlas, snapshot);
            }
            trail.end = state;
        }
        if let Some(fault) = &outcome.fault {
            let holds = first_ticks(&rollout.holds, fault.tick.saturating_sub(from.tick));
            lab.record.error(fault, rollout.from.after(&holds), trail.end.place);
            // Being stopped by an error is that error's finding, and no softlock.
            self.note_end(&trail.end, &lab.atlas);
        }
        trail
    }

    fn file(
        &mut self,
        state: State,
        fate: Fate,
        atlas: &mut Atlas,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> bool {
        let wide = Cell::wide(&state, atlas);
        let is_new = match fate {
            Fate::Outside { is_last } => {
                if (is_last || state.has_footing) && self.done.insert((wide, Task::Fall, 0)) {
                    let moment = Moment { snapshot: snapshot(), state };
                    if state.has_footing {
                        self.strays.push(moment)
                    } else {
                        self.assign(moment, Task::Fall, 0, atlas)
                    }
                }
                return false;
            }
            _ if atlas.levels[state.level].is_above_the_sky(state.place, &atlas.body) => false,
            Fate::Plain => self.claim(&state, atlas),
            Fate::Wanted => self.claim(&state, atlas) | true,
            // The game may have taken the controls away for a while, in a place that is already known.
            Fate::Died => {
                self.claim(&state, atlas)
                    | self.is_first(wide.with_aspect("died"), Task::Thaw(0), &state, atlas)
            }
            Fate::Stuck => {
                let cell = Cell::of(&state, Grain::Coarse, atlas).with_aspect("stuck");
                self.claim(&state, atlas) | self.is_first(cell, Task::Thaw(0), &state, atlas)
            }
        };
        if is_new {
            self.keep(Moment { snapshot: snapshot(), state }, atlas);
        } else if matches!(fate, Fate::Plain) {
            self.offer_at_finest(&state, atlas, snapshot);
        }
        is_new
    }

    fn note_passage(&mut self, earlier: &State, state: &State, look: &Look, atlas: &Atlas) {
        let has_won = look.status == Status::Won;
        if has_won || state.level != earlier.level {
            self.front(earlier.level).note_exit(state);
            self.has_loops |= state.level < earlier.level;
            self.has_ended_well |= has_won;
        }
        if look.died || look.status != Status::Playing || state.level != earlier.level {
            self.note_end(earlier, atlas);
        } else if state.has_footing && self.aim == Aim::Survey {
            self.link(earlier, Some(spot(state, atlas)), atlas);
        } else if state.has_footing && self.aim == Aim::Escape {
            self.has_ended_well |= self.safe_spots.contains(&spot(state, atlas));
        }
    }

    /// A link stands for the first state to come to its spot. One that came later with a key proves nothing about it.
    fn link(&mut self, from: &State, to: Option<Spot>, atlas: &Atlas) {
        let first = *self.first_facts.entry(spot(from, atlas)).or_insert(from.facts_at_launch);
        if atlas.facts.covers(first, from.facts_at_launch) {
            self.links.insert((spot(from, atlas), to));
        }
    }

    /// Play that went on from this state came to an end of some kind.
    pub(super) fn note_end(&mut self, state: &State, atlas: &Atlas) {
        match self.aim {
            Aim::Survey => self.link(state, None, atlas),
            Aim::Escape => self.has_ended_well = true,
            Aim::Tour | Aim::Direct => {}
        }
    }
}

#[derive(Clone, Copy)]
enum Fate {
    Plain,
    /// Kept whether or not it is new.
    Wanted,
    Died,
    /// A control was held, and the player did not move.
    Stuck,
    Outside {
        is_last: bool,
    },
}
