//! The commit rules that every stage shares: blobs, result, confirmed notice, ack.

use std::time::Duration;

use anyhow::{Result, anyhow};
use playproof_proto::{Job, Reply, Stage};
use playproof_store::{Attempt, Blobs, Store, StoreError};
use playproof_telemetry::{Arrival, observe_job};
use tokio::sync::RwLock;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::{Instrument, debug};

use crate::consume::retry_delay;
use crate::{Notice, Order, Queue, Role};

/// An error on this attempt or a later one is recorded as the job's failure.
const LAST_TRY: u32 = 3;
/// A job begun this often without a result is taken to kill its workers.
const LAST_START: u32 = 5;
/// From this start on a job runs alone in its process, so that one which kills it takes no others along.
const FIRST_START_ALONE: u32 = 3;
const DEADLINE: Duration = Duration::from_secs(15 * 60);
/// How long a job may go on after shutdown begins; Kubernetes allows 30 s by default.
const DRAIN: Duration = Duration::from_secs(20);

impl Queue {
    /// Runs a stage's jobs until `shutdown`. An error from `work` means that the system failed, and is retried.
    pub async fn serve<F>(
        &self,
        stage: Stage,
        slots: usize,
        store: &Store,
        shutdown: &CancellationToken,
        work: impl Fn(Job, Blobs) -> F,
    ) where
        F: Future<Output = Result<Reply>> + Send + 'static,
    {
        playproof_telemetry::metrics::serve_stage(stage, slots);
        let work = &work;
        let handle = |Order { job, epoch, lane, .. }, arrival| async move {
            let (is_wanted, result) =
                tokio::try_join!(store.wants_work(&job.run), store.result(&job.run, &job.id))?;
            // A command that ends a run may have no collector, so a coordinator must learn of it to close the trace.
            if !is_wanted && !playproof_telemetry::is_tracing() {
                return Ok(());
            }
            if is_wanted && result.is_none() {
                run(&job, epoch, &arrival, store, shutdown, work).await?;
            }
            self.notify(&Notice { run: job.run, job: Some(job.id), lane }).await
        };
        self.consume(Role::Worker(stage), slots, shutdown, handle).await;
    }
}

/// Commits a result, or fails so that the job is tried again.
async fn run<F>(
    job: &Job,
    epoch: u32,
    arrival: &Arrival,
    store: &Store,
    shutdown: &CancellationToken,
    work: impl Fn(Job, Blobs) -> F,
) -> Result<()>
where
    F: Future<Output = Result<Reply>> + Send + 'static,
{
    static PROCESS: RwLock<()> = RwLock::const_new(());
    let mut _turn = (Some(PROCESS.read().await), None);
    let mut attempt = store.begin_attempt(job, epoch).await?;
    if attempt.number >= FIRST_START_ALONE {
        // If another job kills the process while this one waits, that must not count.
        store.forgive(&attempt).await?;
        _turn.0 = None;
        _turn.1 = Some(PROCESS.write().await);
        attempt = store.begin_attempt(job, epoch).await?;
    }
    let executed = observe_job(job, attempt.number, arrival, execute(job, &attempt, store, shutdown, work));
    let outcome = async {
        let began = std::time::Instant::now();
        let reply = executed.await?;
        Ok(store.commit(job, &reply, began.elapsed().as_millis() as u64).await?)
    }
    .await;
    if outcome.as_ref().is_err_and(|error| shutdown.is_cancelled() || is_store_outage(error)) {
        // The outage that spoilt the attempt may also keep it on the record for a while.
        while store.forgive(&attempt).await.is_err() && !shutdown.is_cancelled() {
            sleep(retry_delay()).await;
        }
    }
    outcome
}

async fn execute<F>(
    job: &Job,
    attempt: &Attempt,
    store: &Store,
    shutdown: &CancellationToken,
    work: impl Fn(Job, Blobs) -> F,
) -> Result<Reply>
where
    F: Future<Output = Result<Reply>> + Send + 'static,
{
    if attempt.number > LAST_START {
        return Ok(Reply::Failed(format!("its worker died or went silent {LAST_START} times")));
    }
    debug!(attempt = attempt.number, task = job.task.label(), "began");
    // In a task of its own, a panic is an error like any other.
    let task =
        AbortOnDropHandle::new(tokio::spawn(work(job.clone(), store.blobs(&job.run)).in_current_span()));
    let drained = async {
        shutdown.cancelled().await;
        sleep(DRAIN).await;
    };
    let outcome = tokio::select! {
        finished = timeout(DEADLINE, task) => match finished {
            Ok(joined) => joined.unwrap_or_else(|panic| Err(panic.into())),
            Err(_) => Err(anyhow!("it ran for more than {} minutes", DEADLINE.as_secs() / 60)),
        },
        () = drained => Err(anyhow!("the worker is shutting down")),
    };
    debug!("ended");
    match outcome {
        Ok(reply) => Ok(reply),
        Err(error) if shutdown.is_cancelled() || is_store_outage(&error) => Err(error),
        Err(error) if attempt.number >= LAST_TRY => Ok(Reply::Failed(format!("{error:#}"))),
        Err(error) => Err(error),
    }
}

fn is_store_outage(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| matches!(cause.downcast_ref(), Some(StoreError::Unavailable(_))))
}
