//! The coordinator as a worker: applies results as they are announced, and reconciles in case they are not.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use playproof_proto::{Change, Event, Job, JobId, RunId, Until};
use playproof_queue::{Notice, Queue, Queued, Role};
use playproof_store::Store;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::journal::now;
use crate::{Journal, Run};

const SLOTS: usize = 8;
const RECONCILE_EVERY: Duration = Duration::from_secs(10);
const WAKE_EVERY: Duration = Duration::from_millis(200);
const RECONNECT_CHECK: Duration = Duration::from_millis(250);
/// Journals are cached only to spare rereading, so any of them may be dropped.
const CACHED_JOURNALS: usize = 256;

type SharedJournal = Arc<tokio::sync::Mutex<Journal>>;

#[derive(Debug)]
pub struct Coordinator {
    store: Store,
    queue: Queue,
    /// The one run of a local command. `None` drives every run that was submitted to a fleet.
    only: Option<RunId>,
    journals: Mutex<HashMap<RunId, SharedJournal>>,
    waiting: Mutex<BTreeSet<RunId>>,
}

impl Coordinator {
    pub fn new(store: Store, queue: Queue, only: Option<RunId>) -> Self {
        Self { store, queue, only, journals: Mutex::default(), waiting: Mutex::default() }
    }

    pub async fn serve(&self, shutdown: &CancellationToken) {
        tokio::join!(
            self.queue.consume(Role::Coordinator, SLOTS, shutdown, |notice| self.handle(notice)),
            shutdown.run_until_cancelled(self.keep_reconciling()),
            shutdown.run_until_cancelled(self.keep_waking()),
        );
    }

    async fn handle(&self, Notice { run, job }: Notice) -> Result<()> {
        let Some(journal) = self.journal(&run).await? else {
            warn!(%run, "a queued run is not in this store; do all workers use the same one?");
            return Ok(());
        };
        let journal = &mut *journal.lock().await;
        match job {
            Some(job) => self.apply_result(journal, job).await.map(drop),
            None => self.reconcile(journal, &self.queue.queued(Some(&run)).await?).await,
        }
    }

    /// Returns whether the job has a result.
    async fn apply_result(&self, journal: &mut Journal, job: JobId) -> Result<bool> {
        let Some(reply) = self.store.result(&journal.run().id, &job).await? else { return Ok(false) };
        self.record(journal, Event::Replied { job, reply }).await?;
        Ok(true)
    }

    async fn record(&self, journal: &mut Journal, event: Event) -> Result<()> {
        let entry = journal.record(event).await?;
        self.watch_waits(journal.run());
        for change in entry.iter().flat_map(|entry| &entry.changes) {
            if let Change::Opened(job) = change {
                self.queue.order(job, journal.run().epoch).await?;
            }
        }
        Ok(())
    }

    fn watch_waits(&self, run: &Run) {
        let mut waiting = self.waiting.lock().expect("nothing panics while it holds the set");
        if run.is_running() && run.waits().next().is_some() {
            waiting.insert(run.id.clone());
        } else {
            waiting.remove(&run.id);
        }
    }

    /// Waits are in the journal, so one that this process forgets is found again by reconciliation.
    async fn keep_waking(&self) {
        loop {
            sleep(WAKE_EVERY).await;
            let waiting = self.waiting.lock().expect("nothing panics while it holds the set").clone();
            for run in waiting {
                if let Err(error) = self.wake(&run).await {
                    warn!(%run, error = format!("{error:#}"), "cannot wake a run");
                }
            }
        }
    }

    async fn wake(&self, run: &RunId) -> Result<()> {
        let Some(journal) = self.journal(run).await? else { return Ok(()) };
        let journal = &mut *journal.lock().await;
        let waits: Vec<_> =
            journal.run().waits().map(|(job, wait)| (job.clone(), wait.until.clone())).collect();
        for (job, until) in waits {
            let is_over = match until {
                Until::Time(time) => time <= now(),
                Until::Answered(call) => self.store.answer(run, &call).await?.is_some(),
            };
            if is_over {
                self.record(journal, Event::Woken(job)).await?;
            }
        }
        self.watch_waits(journal.run());
        Ok(())
    }

    /// Only this guarantees progress: notices and orders can be lost with the broker.
    async fn keep_reconciling(&self) {
        loop {
            let (began, connections) = (Instant::now(), self.queue.connections());
            if let Err(error) = self.reconcile_all().await {
                warn!(error = format!("{error:#}"), "cannot reconcile");
            }
            while began.elapsed() < RECONCILE_EVERY && self.queue.connections() == connections {
                sleep(RECONNECT_CHECK).await;
            }
        }
    }

    async fn reconcile_all(&self) -> Result<()> {
        let queued = self.queue.queued(self.only.as_ref()).await?;
        let runs: BTreeSet<RunId> = match &self.only {
            Some(run) => [run.clone()].into(),
            None => self.store.markers().await?.into_iter().map(|marker| marker.run).collect(),
        };
        for run in runs {
            let reconciled = async {
                let Some(journal) = self.journal(&run).await? else { return Ok(()) };
                let journal = &mut *journal.lock().await;
                let belongs_to_a_command = journal.run().request.is_local && self.only.is_none();
                if belongs_to_a_command { Ok(()) } else { self.reconcile(journal, &queued).await }
            };
            // One damaged run must not hold up the rest.
            if let Err(error) = reconciled.await {
                warn!(%run, error = format!("{error:#}"), "cannot reconcile a run");
            }
        }
        Ok(())
    }

    async fn reconcile(&self, journal: &mut Journal, queued: &Queued) -> Result<()> {
        journal.read_on().await?;
        journal.update_index().await?;
        self.watch_waits(journal.run());
        let missing: Vec<Job> =
            journal.run().open_jobs().filter(|job| !queued.contains(job)).cloned().collect();
        for job in missing {
            if journal.run().is_running() && !self.apply_result(journal, job.id.clone()).await? {
                self.queue.order(&job, journal.run().epoch).await?;
            }
        }
        Ok(())
    }

    async fn journal(&self, run: &RunId) -> Result<Option<SharedJournal>> {
        if let Some(cached) = self.cache().get(run) {
            return Ok(Some(cached.clone()));
        }
        let Some(journal) = Journal::open(&self.store, run).await? else { return Ok(None) };
        let mut cache = self.cache();
        if cache.len() >= CACHED_JOURNALS {
            cache.retain(|_, journal| Arc::strong_count(journal) > 1);
        }
        Ok(Some(cache.entry(run.clone()).or_insert_with(|| Arc::new(journal.into())).clone()))
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, HashMap<RunId, SharedJournal>> {
        self.journals.lock().expect("nothing panics while it holds the cache")
    }
}
