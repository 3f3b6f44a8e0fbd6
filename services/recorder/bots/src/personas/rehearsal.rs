//! Play with no looking ahead, for games in which every look would cost a page load.
//!
//! The player repeats the guide's leaps from memory, and learns over the episodes where to take off.

use std::sync::Mutex;

use super::moves::{Move, Repertoire};
use super::planner::Situation;
use crate::lock;

pub struct Rehearsal<'a> {
    repertoire: &'a Repertoire<'a>,
    /// For each leap, the two ends of the stretch from which it has worked.
    take_offs: Mutex<Vec<(f64, f64)>>,
}

/// The last stretch before a take-off is run without looking, in ticks.
const RUN_UP: u32 = 20;

impl<'a> Rehearsal<'a> {
    pub fn new(repertoire: &'a Repertoire<'a>) -> Self {
        let take_offs =
            repertoire.route.leaps.iter().map(|leap| (leap.take_off.x, leap.take_off.x)).collect();
        Self { repertoire, take_offs: Mutex::new(take_offs) }
    }

    /// The next move, and which leap it is if it is one.
    pub fn next(&self, now: &Situation) -> (Move, Option<usize>) {
        let route = self.repertoire.route;
        let along = now.progress.along;
        let is_due = |index: &usize| {
            let leap = &route.leaps[*index];
            along < (leap.along + leap.landing_along) / 2.0 && leap.along < along + f64::from(RUN_UP)
        };
        let Some(index) = (0..route.leaps.len()).find(is_due) else {
            let way = self.repertoire.toward(route.bearing(&now.progress, now.look.place()));
            return (Move::running(way, RUN_UP / 2), None);
        };
        let (low, high) = lock(&self.take_offs)[index];
        let aim = low.midpoint(high);
        // A tick of run-up lets go of the button after the leap before.
        let (way, run) = self.repertoire.run_to(now.look.place(), aim);
        (Move::from_leap(&route.leaps[index], way, run.max(1)), Some(index))
    }

    /// Notes a leap that was made from `x`, if it got to where the guide's did.
    pub fn learn(&self, index: usize, x: f64, after: &Situation) {
        if after.progress.along > self.repertoire.route.leaps[index].landing_along - 12.0 {
            let (low, high) = &mut lock(&self.take_offs)[index];
            (*low, *high) = (low.min(x), high.max(x));
        }
    }
}
