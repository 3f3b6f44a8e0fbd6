//! Deleting old runs beside running work. A run is claimed in its journal first, so a racing `resume` either wins or is refused.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, SystemTime};

use futures::{StreamExt, TryStreamExt, stream};
use playproof_proto::{BatchId, Event, RunId, Summary};
use playproof_store::{Marker, Result, Store};

use crate::{Journal, Runs};

/// A command stores a run's inputs before its journal, so a folder without one is left alone for this long.
const SUBMISSION_GRACE: Duration = Duration::from_secs(24 * 3600);
const RUNS_AT_ONCE: usize = 8;

#[derive(Debug, Default)]
pub struct Swept {
    pub runs: Vec<RunId>,
    pub batches: Vec<BatchId>,
    pub cached_answers: usize,
    pub bytes: u64,
    /// Runs that are unfinished or recent, or in a batch with one that is.
    pub kept: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Sweep<'a> {
    pub store: &'a Store,
    /// What ended before this goes.
    pub cutoff: SystemTime,
    pub is_dry: bool,
}

impl Sweep<'_> {
    /// A batch goes whole or not at all.
    pub async fn all(self, runs: &Runs) -> Result<Swept> {
        let ended: HashMap<_, _> = self.store.ended().await?.into_iter().collect();
        let summaries = runs.summaries().await?;
        let is_old =
            |summary: &Summary| ended.get(&summary.run).is_some_and(|stamp| stamp.written < self.cutoff);
        let mut kept_batches: BTreeSet<_> = summaries
            .iter()
            .filter(|summary| !is_old(summary))
            .filter_map(|summary| summary.batch.clone())
            .collect();
        let mut old_batches = Vec::new();
        for batch in self.store.batch_folders().await? {
            let contents = self.store.batch_contents(&batch).await?;
            let is_submitted = self.store.batch(&batch).await?.is_some_and(|batch| batch.is_submitted);
            if contents.is_older_than(if is_submitted { self.cutoff } else { self.cutoff_with_grace() }) {
                old_batches.push((batch, contents));
            } else {
                kept_batches.insert(batch);
            }
        }

        let is_kept =
            |summary: &Summary| summary.batch.as_ref().is_some_and(|batch| kept_batches.contains(batch));
        let old: Vec<_> = summaries.iter().filter(|summary| is_old(summary) && !is_kept(summary)).collect();
        let removals: Vec<_> = old.iter().map(|summary| self.run(&summary.run)).collect();
        let freed: Vec<_> = stream::iter(removals).buffered(RUNS_AT_ONCE).try_collect().await?;
        let mut swept = Swept::default();
        for (summary, freed) in old.into_iter().zip(freed) {
            match freed {
                Some(bytes) => {
                    swept.runs.push(summary.run.clone());
                    swept.bytes += bytes;
                }
                None => kept_batches.extend(summary.batch.clone()),
            }
        }
        swept.kept = summaries.len() - swept.runs.len();

        for (batch, contents) in old_batches.into_iter().filter(|(batch, _)| !kept_batches.contains(batch)) {
            swept.batches.push(batch);
            swept.bytes += self.remove(contents).await?;
        }
        let answers = self.store.old_answers(self.cutoff).await?;
        swept.cached_answers = answers.count();
        swept.bytes += self.remove(answers).await?;
        swept.bytes += self.leftovers(summaries.iter().map(|summary| &summary.run).collect()).await?;
        Ok(swept)
    }

    /// The bytes freed, or `None` if the run has been resumed.
    async fn run(self, run: &RunId) -> Result<Option<u64>> {
        if let Some(mut journal) = Journal::open(self.store, run).await? {
            if !self.is_dry {
                journal.record(Event::Deleted).await?;
            }
            if journal.run().is_running() {
                return Ok(None);
            }
            if !self.is_dry {
                // The last is left by a `resume` that was killed, or that lost to this.
                for epoch in 0..=journal.run().epoch + 1 {
                    self.store.unmark(&Marker { run: run.clone(), epoch }).await?;
                }
            }
        }
        let contents = self.store.run_contents(run).await?;
        let bytes = contents.bytes();
        if !self.is_dry {
            self.store.remove_run(run, contents).await?;
        }
        Ok(Some(bytes))
    }

    /// Of submissions that were killed, and of jobs that outlived their run.
    async fn leftovers(self, known: BTreeSet<&RunId>) -> Result<u64> {
        let cutoff = self.cutoff_with_grace();
        let mut bytes = 0;
        for run in self.store.run_folders().await?.into_iter().filter(|run| !known.contains(run)) {
            let contents = self.store.run_contents(&run).await?;
            if contents.is_older_than(cutoff) && !self.store.has_journal(&run).await? {
                if !self.is_dry {
                    self.store.unmark(&Marker { run, epoch: 0 }).await?;
                }
                bytes += self.remove(contents).await?;
            }
        }
        Ok(bytes)
    }

    fn cutoff_with_grace(self) -> SystemTime {
        self.cutoff.min(SystemTime::now() - SUBMISSION_GRACE)
    }

    async fn remove(self, contents: playproof_store::Contents) -> Result<u64> {
        let bytes = contents.bytes();
        if !self.is_dry {
            self.store.remove(contents).await?;
        }
        Ok(bytes)
    }
}
