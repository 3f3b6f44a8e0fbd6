//! The coordinator as a worker: applies results as they are announced, and reconciles in case they are not.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use futures::{StreamExt, stream};
use playproof_proto::{Change, Event, Job, JobId, Purpose, RunId, Until};
use playproof_queue::{Lane, Notice, Order, Queue, Role};
use playproof_store::{PARALLEL_REQUESTS, Store};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::journal::now;
use crate::{Journal, Run, design};

const RECONCILE_EVERY: Duration = Duration::from_secs(10);
const WAKE_EVERY: Duration = Duration::from_millis(200);
/// With many waiting runs each is looked at less often, so that the store sees a hundred a second at most.
const WAKE_SPACING: Duration = Duration::from_millis(10);
/// Journals are cached only to spare rereading, so any of them may be dropped.
const CACHED_JOURNALS: usize = 1024;

type SharedJournal = Arc<tokio::sync::Mutex<Journal>>;

/// The runs that a coordinator drives.
#[derive(Debug, Clone)]
pub enum Scope {
    /// All that were submitted to a fleet.
    Fleet,
    /// Those of one local command. Only the first few that are unfinished begin, so that results come steadily.
    Runs { own: BTreeSet<RunId>, at_once: usize },
}

#[derive(Debug)]
pub struct Coordinator {
    store: Store,
    queue: Queue,
    scope: Scope,
    journals: Mutex<HashMap<RunId, SharedJournal>>,
    waiting: Mutex<BTreeSet<RunId>>,
    /// The design run that each of these waits for. While that is unfinished, they need no look.
    undesigned: Mutex<HashMap<RunId, RunId>>,
    /// A local run has ended, which makes room for the next.
    has_room: Notify,
}

impl Coordinator {
    pub fn new(store: Store, queue: Queue, scope: Scope) -> Self {
        Self {
            store,
            queue,
            scope,
            journals: Mutex::default(),
            waiting: Mutex::default(),
            undesigned: Mutex::default(),
            has_room: Notify::new(),
        }
    }

    pub async fn serve(&self, shutdown: &CancellationToken) {
        playproof_telemetry::metrics::serve_coordinator();
        tokio::join!(
            self.queue
                .consume(Role::Coordinator, PARALLEL_REQUESTS, shutdown, |notice, _| self.handle(notice)),
            shutdown.run_until_cancelled(self.keep_reconciling()),
            shutdown.run_until_cancelled(self.keep_waking()),
        );
    }

    async fn handle(&self, Notice { run, job, .. }: Notice) -> Result<()> {
        let Some(journal) = self.journal(&run).await? else {
            warn!(%run, "a queued run is not in this store; do all workers use the same one?");
            return Ok(());
        };
        let journal = &mut *journal.lock().await;
        let Some(job) = job else { return self.reconcile(journal).await };
        if !self.apply_result(journal, job).await? {
            journal.read_on().await?;
        }
        journal.send_trace().await;
        Ok(())
    }

    /// Returns whether the job has a result.
    async fn apply_result(&self, journal: &mut Journal, job: JobId) -> Result<bool> {
        let Some((reply, worked_ms)) = self.store.timed_result(&journal.run().id, &job).await? else {
            return Ok(false);
        };
        self.record(journal, Event::Replied { job, reply, worked_ms }).await?;
        Ok(true)
    }

    async fn record(&self, journal: &mut Journal, event: Event) -> Result<()> {
        let entry = journal.record(event).await?;
        self.watch_waits(journal.run());
        if !journal.run().is_running() && matches!(self.scope, Scope::Runs { .. }) {
            self.has_room.notify_one();
        }
        for change in entry.iter().flat_map(|entry| &entry.changes) {
            match (change, &journal.run().request.purpose) {
                (Change::Opened(job), _) => self.order((**job).clone(), journal.run()).await?,
                (Change::Ended { .. }, Purpose::Design(runs)) => {
                    for run in runs.iter().cloned() {
                        self.queue.notify(&Notice { run, job: None, lane: Lane::Batch }).await?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    async fn order(&self, job: Job, run: &Run) -> Result<()> {
        self.queue
            .order(&Order { job, epoch: run.epoch, round: run.round, lane: Lane::of(&run.request) })
            .await
    }

    fn watch_waits(&self, run: &Run) {
        if let Some(design) = run.awaited_design().filter(|_| run.is_running()) {
            lock(&self.undesigned).insert(run.id.clone(), design.clone());
        }
        let mut waiting = lock(&self.waiting);
        if run.is_running() && run.waits().next().is_some() {
            waiting.insert(run.id.clone());
        } else {
            waiting.remove(&run.id);
        }
    }

    /// Waits are in the journal, so one that this process forgets is found again by reconciliation.
    async fn keep_waking(&self) {
        loop {
            let waiting = lock(&self.waiting).clone();
            let pause = sleep(WAKE_EVERY.max(WAKE_SPACING * waiting.len() as u32));
            let wake = |run| async move {
                if let Err(error) = self.wake(&run).await {
                    warn!(%run, error = format!("{error:#}"), "cannot wake a run");
                }
            };
            stream::iter(waiting).for_each_concurrent(PARALLEL_REQUESTS, wake).await;
            pause.await;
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
            let pause = match self.reconcile_all().await {
                Ok(()) => RECONCILE_EVERY.max(began.elapsed()),
                Err(error) => {
                    warn!(error = format!("{error:#}"), "cannot reconcile");
                    Duration::from_secs(1)
                }
            };
            tokio::select! {
                _ = timeout(pause, self.queue.reconnected(connections)) => {}
                () = self.has_room.notified() => {}
            }
        }
    }

    /// A run with anything in the broker is passed over, so that a long queue costs two listings and no reads.
    /// If it has lost another message, that shows when the rest of its work runs out.
    pub async fn reconcile_all(&self) -> Result<()> {
        let marked: BTreeSet<_> = self.store.markers().await?.into_iter().map(|marker| marker.run).collect();
        let busy = self.queue.busy_runs().await?;
        let mut idle: Vec<RunId> = {
            let mut undesigned = lock(&self.undesigned);
            undesigned.retain(|_, design| marked.contains(design));
            marked
                .iter()
                .filter(|run| !busy.contains(run) && !undesigned.contains_key(run))
                .cloned()
                .collect()
        };
        match &self.scope {
            Scope::Runs { own, at_once } => {
                let begun: BTreeSet<_> = own.intersection(&marked).take(*at_once).collect();
                idle.retain(|run| begun.contains(run));
            }
            Scope::Fleet => drop(self.queue.depths().await?),
        }
        let reconcile = |run| async move {
            let reconciled = async {
                let Some(journal) = self.journal(&run).await? else { return Ok(()) };
                let journal = &mut *journal.lock().await;
                // A resume may have handed it from a command to the fleet, or back.
                journal.read_on().await?;
                let belongs_to_a_command =
                    journal.run().request.is_local && matches!(self.scope, Scope::Fleet);
                if belongs_to_a_command { Ok(()) } else { self.reconcile(journal).await }
            };
            // One damaged run must not hold up the rest.
            if let Err(error) = reconciled.await {
                warn!(%run, error = format!("{error:#}"), "cannot reconcile a run");
            }
        };
        stream::iter(idle).for_each_concurrent(PARALLEL_REQUESTS, reconcile).await;
        Ok(())
    }

    async fn reconcile(&self, journal: &mut Journal) -> Result<()> {
        journal.read_on().await?;
        journal.send_trace().await;
        journal.update_index().await?;
        self.watch_waits(journal.run());
        if let Some(event) = design::outcome(&self.store, journal.run()).await? {
            return self.record(journal, event).await;
        }
        let open: Vec<Job> = journal.run().open_jobs().cloned().collect();
        for job in open {
            if journal.run().is_running() && !self.apply_result(journal, job.id.clone()).await? {
                self.order(job, journal.run()).await?;
            }
        }
        Ok(())
    }

    async fn journal(&self, run: &RunId) -> Result<Option<SharedJournal>> {
        if let Some(cached) = lock(&self.journals).get(run) {
            return Ok(Some(cached.clone()));
        }
        let Some(journal) = Journal::open(&self.store, run).await? else { return Ok(None) };
        let mut cache = lock(&self.journals);
        if cache.len() >= CACHED_JOURNALS {
            cache.retain(|_, journal| Arc::strong_count(journal) > 1);
        }
        Ok(Some(cache.entry(run.clone()).or_insert_with(|| Arc::new(journal.into())).clone()))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it holds one")
}
