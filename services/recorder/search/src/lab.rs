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
    /// The rollouts of a call that failed.
    pub last_batch: Vec<Rollout>,
    looks: u64,
}

impl Lab {
    pub async fn open(mut sim: Simulator) -> Result<Self, PageError> {
        let atlas = Atlas::open(&mut sim).await?;
        Ok(Self { sim, atlas, record: Record::default(), last_batch: Vec::new(), looks: 0 })
    }

    pub async fn run(&mut self, rollouts: &[Rollout], detail: Detail) -> Result<Vec<Outcome>, PageError> {
        let outcomes =
            self.sim.run(rollouts, detail).await.inspect_err(|_| self.last_batch = rollouts.to_vec())?;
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
