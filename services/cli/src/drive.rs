//! Takes a run to its end: with a broker and workers of this command's own, or by watching a fleet's.

use std::collections::BTreeSet;
use std::fs::File;
use std::time::Duration;

use anyhow::{Result, bail};
use futures::{StreamExt, TryStreamExt, stream};
use playproof_browser::find_chromium;
use playproof_coordinator::{Journal, Run, Scope};
use playproof_model::Catalog;
use playproof_proto::{Direction, Event, Problem, RunId};
use playproof_queue::{Broker, Lane, Notice, Queue, Role, find_nats_server};
use playproof_store::{Location, PARALLEL_REQUESTS};
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::home::{Home, fleet_queue};
use crate::print::Progress;
use crate::{casting, roles};

/// Enough to keep every stage busy while some runs wait for models.
const RUNS_FOR_EACH_SLOT: usize = 4;
const FOLDER_POLL: Duration = Duration::from_millis(20);
/// Each request to a remote store costs money.
const REMOTE_POLL: Duration = Duration::from_millis(250);

/// Made before a run is created or resumed, so that a missing program or server leaves no run behind.
pub struct Driver<'a> {
    home: &'a Home,
    queue: Queue,
    /// Of the run or the batch.
    id: RunId,
    /// Without `--nats`: this command's broker, and its lock on the run.
    local: Option<(Broker, File)>,
    detach: bool,
    interrupted: CancellationToken,
}

impl<'a> Driver<'a> {
    pub async fn start(home: &'a Home, id: &RunId, direction: &Direction, detach: bool) -> Result<Self> {
        if matches!(home.location, Location::Remote(_)) {
            home.check_store().await?;
        }
        if let Some(queue) = fleet_queue(&home.settings).await? {
            if !home.check_fleet(&queue).await? {
                warn!("no worker is up; the work waits in {} for workers with that store", home.location);
            }
            return Ok(Self {
                home,
                queue,
                id: id.clone(),
                local: None,
                detach,
                interrupted: on_interrupt()?,
            });
        }
        if detach {
            let hint = "start `playproof worker all --nats URL`, and pass the same --nats here";
            bail!(Problem::new("--detach needs workers to leave the run to", hint));
        }
        casting::check_keys(&direction.cast, &home.settings)?;
        if let Some(plan) = &direction.assets {
            playproof_assets::check(
                plan,
                &casting::catalog(&home.settings)?,
                home.settings.blender.as_deref(),
            )
            .await?;
        }
        find_chromium(&home.browser_settings())?;
        let broker = Broker::start(&find_nats_server(home.settings.nats_server.as_deref())?).await?;
        let queue = broker.connect().await?;
        let local = Some((broker, home.lock(id).await?));
        Ok(Self { home, queue, id: id.clone(), local, detach, interrupted: on_interrupt()? })
    }

    pub fn is_local(&self) -> bool {
        self.local.is_some()
    }

    /// Cancelled by Ctrl-C or SIGTERM.
    pub fn interrupted(&self) -> CancellationToken {
        self.interrupted.clone()
    }

    /// Returns when the run has ended or, if detached, at once. Ctrl-C stops the run.
    pub async fn drive(self, journal: &mut Journal) -> Result<()> {
        let Run { id, request, .. } = journal.run();
        let needs_keys = !request.direction.cast.is_empty() || request.direction.assets.is_some();
        let (runs, lane) = ([id.clone()].into(), Lane::of(request));
        let (home, interrupted) = (self.home, self.interrupted());
        self.drive_all(runs, lane, needs_keys, watch(journal, home, &interrupted)).await
    }

    /// Has the runs worked on for as long as `watch` takes. If detached, it only tells the fleet of them.
    pub async fn drive_all(
        self,
        runs: BTreeSet<RunId>,
        lane: Lane,
        needs_keys: bool,
        watch: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let Self { home, queue, id, local, detach, .. } = self;
        let Some((mut broker, _lock)) = local else {
            // The runs are accepted already. Without a notice, coordinators find them when they next reconcile.
            let queue = &queue;
            let notify = |run| async move { queue.notify(&Notice { run, job: None, lane }).await };
            if let Err(error) =
                stream::iter(runs).map(Ok).try_for_each_concurrent(PARALLEL_REQUESTS, notify).await
            {
                warn!(
                    error = format!("{error:#}"),
                    "cannot tell the coordinators; they will find the work themselves"
                );
            }
            return if detach { Ok(()) } else { watch.await };
        };
        let catalog = if needs_keys { casting::catalog(&home.settings)? } else { Catalog::default() };
        let (all, never) = (Role::all().collect::<Vec<_>>(), CancellationToken::new());
        let scope = Scope::Runs { own: runs, at_once: RUNS_FOR_EACH_SLOT * home.settings.slots() };
        tokio::select! {
            watched = watch => return watched,
            () = roles::serve(&all, scope, catalog, &queue, home, &never) => {}
            () = broker.died() => {}
        }
        bail!("nats-server died; go on with `{}`", home.command(&format!("resume {id}")))
    }
}

async fn watch(journal: &mut Journal, home: &Home, interrupted: &CancellationToken) -> Result<()> {
    let mut progress = Progress::new(journal.run(), home);
    let poll = if matches!(home.location, Location::Folder(_)) { FOLDER_POLL } else { REMOTE_POLL };
    while journal.run().is_running() {
        if interrupted.run_until_cancelled(sleep(poll)).await.is_none() {
            journal.record(Event::Stopped).await?;
        }
        match journal.read_on().await {
            Ok(entries) => entries.iter().for_each(|entry| progress.show(entry)),
            Err(error @ playproof_store::StoreError::Unavailable(_)) => {
                warn!(?error, "cannot read the journal");
                sleep(Duration::from_secs(1)).await;
            }
            Err(error) => return Err(error.into()),
        }
    }
    // This process may exit before its own coordinator has got this far.
    if journal.run().request.is_local {
        journal.send_trace().await;
    }
    Ok(journal.update_index().await?)
}

/// Cancelled by Ctrl-C or SIGTERM.
pub fn on_interrupt() -> Result<CancellationToken> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let token = CancellationToken::new();
    let guard = token.clone().drop_guard();
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        drop(guard);
    });
    Ok(token)
}
