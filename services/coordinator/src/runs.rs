//! Listing and finding runs. It remembers what it has read, so asking again costs little more than a listing.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::PathBuf;

use futures::{StreamExt, TryStreamExt, stream};
use playproof_proto::{Report, RunId, RunState, Summary};
use playproof_store::{PARALLEL_REQUESTS, Result, Stamp, Store, StoreError};
use tokio::sync::Mutex;

use crate::{Journal, Run};

#[derive(Debug)]
pub struct Runs {
    store: Store,
    /// A local command locks a file here, named for the run or batch that it drives.
    locks: PathBuf,
    known: Mutex<Known>,
}

#[derive(Debug, Default)]
struct Known {
    ended: HashMap<RunId, (Stamp, Summary)>,
    open: HashMap<RunId, Journal>,
}

impl Runs {
    pub fn new(store: Store, locks: PathBuf) -> Self {
        Self { store, locks, known: Mutex::default() }
    }

    pub fn lock_path(&self, run_or_batch: &RunId) -> PathBuf {
        self.locks.join(run_or_batch.to_string())
    }

    /// Unlike the run's own, it tells whether a local run's command is gone.
    pub fn summary(&self, run: &Run) -> Summary {
        let is_held =
            |id: &RunId| File::open(self.lock_path(id)).is_ok_and(|file| file.try_lock_shared().is_err());
        let is_driven = || run.request.batch.iter().chain([&run.id]).any(is_held);
        let mut summary = run.summary();
        if run.is_running() && run.request.is_local && !is_driven() {
            summary.state = RunState::Interrupted;
        }
        summary
    }

    pub fn report(&self, run: &Run) -> Report {
        Report { summary: self.summary(run), ..run.report() }
    }

    /// Of all runs, newest first.
    pub async fn summaries(&self) -> Result<Vec<Summary>> {
        self.summaries_of(|_| true).await
    }

    /// Reads only the runs that are wanted.
    pub async fn summaries_of(&self, is_wanted: impl Fn(&RunId) -> bool) -> Result<Vec<Summary>> {
        let known = &mut *self.known.lock().await;
        let (mut open, mut ended) = self.list().await?;
        known.open.retain(|run, _| open.contains(run));
        known.ended.retain(|run, (stamp, _)| ended.get(run) == Some(stamp));
        open.retain(&is_wanted);
        ended.retain(|run, _| is_wanted(run) && !known.ended.contains_key(run));

        let reads =
            ended.into_iter().map(|(run, stamp)| read_ended(&self.store, run, stamp)).collect::<Vec<_>>();
        let mut reads = stream::iter(reads).buffer_unordered(PARALLEL_REQUESTS);
        while let Some(found) = reads.try_next().await? {
            known.ended.extend(found);
        }
        let reads = open
            .into_iter()
            .map(|run| read_open(&self.store, known.open.remove(&run), run))
            .collect::<Vec<_>>();
        let mut reads = stream::iter(reads).buffer_unordered(PARALLEL_REQUESTS);
        while let Some(found) = reads.try_next().await? {
            known.open.extend(found);
        }

        let ended =
            known.ended.iter().filter(|(run, _)| is_wanted(run)).map(|(_, (_, summary))| summary.clone());
        let open = known
            .open
            .iter()
            .filter(|(run, _)| is_wanted(run))
            .map(|(_, journal)| self.summary(journal.run()));
        let mut summaries: Vec<_> = ended.chain(open).collect();
        summaries.sort_by(|a, b| (b.started, &b.run).cmp(&(a.started, &a.run)));
        Ok(summaries)
    }

    /// The runs that `name` may mean: an id, the end of one, or `last`.
    pub async fn named(&self, name: &str) -> Result<Vec<RunId>> {
        if let Ok(id) = name.parse()
            && self.store.has_journal(&id).await?
        {
            return Ok(vec![id]);
        }
        if name == "last" {
            return Ok(self.summaries().await?.into_iter().take(1).map(|summary| summary.run).collect());
        }
        let (open, ended) = self.list().await?;
        Ok(open.into_iter().chain(ended.into_keys()).filter(|run| run.to_string().ends_with(name)).collect())
    }

    /// The runs that may be unfinished, and the rest.
    async fn list(&self) -> Result<(BTreeSet<RunId>, HashMap<RunId, Stamp>)> {
        // Markers first: a run that ends meanwhile gains its summary before it loses its marker.
        let open: BTreeSet<RunId> =
            self.store.markers().await?.into_iter().map(|marker| marker.run).collect();
        let ended = self.store.ended().await?.into_iter().filter(|(run, _)| !open.contains(run)).collect();
        Ok((open, ended))
    }
}

/// One damaged run, or one from a newer Playproof, must not hide the rest.
fn unless_unreadable<T>(read: Result<Option<T>>) -> Result<Option<T>> {
    let Err(StoreError::Unreadable { key, source }) = read else { return read };
    tracing::warn!("a run is left out, since {key} cannot be read: {source}");
    Ok(None)
}

async fn read_ended(store: &Store, run: RunId, stamp: Stamp) -> Result<Option<(RunId, (Stamp, Summary))>> {
    Ok(unless_unreadable(store.summary(&run).await)?.map(|summary| (run, (stamp, summary))))
}

async fn read_open(store: &Store, known: Option<Journal>, run: RunId) -> Result<Option<(RunId, Journal)>> {
    let Some(mut journal) = known else {
        return Ok(unless_unreadable(Journal::open(store, &run).await)?.map(|journal| (run, journal)));
    };
    journal.read_on().await?;
    Ok(Some((run, journal)))
}
