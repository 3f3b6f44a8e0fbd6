//! Batches in a line each.

use std::collections::{BTreeMap, HashMap};

use playproof_proto::{Batch, RunState, Summary, Usage};
use serde::Serialize;

use crate::plan::is_design;
use crate::report::state;
use crate::row::Outcome;

#[derive(Debug, Serialize)]
pub struct Overview {
    #[serde(flatten)]
    pub batch: Batch,
    pub state: RunState,
    /// Of the runs that exist, so not of inputs that were refused at once.
    pub outcomes: BTreeMap<Outcome, usize>,
    pub dollars: f64,
}

pub fn overviews(batches: Vec<Batch>, summaries: &[Summary]) -> Vec<Overview> {
    let mut by_batch = HashMap::<_, Vec<&Summary>>::new();
    for summary in summaries {
        by_batch.entry(summary.batch.as_ref()).or_default().push(summary);
    }
    let overview = |batch: Batch| {
        let runs = by_batch.get(&Some(&batch.id)).map_or(&[][..], Vec::as_slice);
        let games = runs.iter().filter(|run| !is_design(&run.run));
        let mut ends: Vec<_> = games.map(|run| (run.state, Outcome::of(run))).collect();
        let outcomes = crate::report::outcomes(ends.iter().map(|(_, outcome)| *outcome));
        ends.extend((!batch.is_submitted).then_some((RunState::Interrupted, Outcome::Unfinished)));
        ends.extend((batch.refused > 0).then_some((RunState::Failed, Outcome::Refused)));
        let dollars = runs.iter().map(|run| run.usage).sum::<Usage>().dollars;
        Overview { state: state(&ends), outcomes, dollars, batch }
    };
    batches.into_iter().map(overview).collect()
}
