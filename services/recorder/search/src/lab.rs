//! A game, opened for searching.

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Hold, Outcome, Rollout, Simulator};

use crate::atlas::Atlas;
use crate::record::Record;

/// What observing, sending and filing one look costs, in calls of `update`.
const LOOK_COST: u64 = 20;

pub struct Lab {
    pub sim: Simulator,
    pub atlas: Atlas,
    pub record: Record,
    looks: u64,
}

impl Lab {
    pub fn new(sim: Simulator, atlas: Atlas) -> Self {
        Self { sim, atlas, record: Record::default(), looks: 0 }
    }

    pub async fn run(&mut self, rollouts: &[Rollout], detail: Detail) -> Result<Vec<Outcome>, PageError> {
        let outcomes = self.sim.run(rollouts, detail).await?;
        self.atlas.follow(self.sim.catalog());
        self.looks += outcomes.iter().map(|outcome| outcome.looks.len() as u64).sum::<u64>();
        Ok(outcomes)
    }

    /// The work so far, in calls of `update`. Every budget is in this measure.
    pub fn work(&self) -> u64 {
        self.sim.cost() + self.looks * LOOK_COST
    }
}

/// The first `ticks` of the holds.
pub fn first_ticks(holds: &[Hold], mut ticks: u32) -> Vec<Hold> {
    let cut = holds.iter().map_while(|&hold| {
        let kept = hold.ticks.min(ticks);
        ticks -= kept;
        (kept > 0).then_some(Hold { ticks: kept, ..hold })
    });
    cut.collect()
}
