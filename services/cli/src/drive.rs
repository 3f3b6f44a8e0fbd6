//! Takes a run to its end: with a broker and workers of this command's own, or by watching a fleet's.

use std::fs::File;
use std::time::Duration;

use anyhow::{Result, bail};
use playproof_browser::find_chromium;
use playproof_coordinator::Journal;
use playproof_model::Catalog;
use playproof_proto::{Direction, Event, Problem, RunId};
use playproof_queue::{Broker, Notice, Queue, Role, find_nats_server};
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::home::Home;
use crate::print::Progress;
use crate::{casting, roles};

const JOURNAL_POLL: Duration = Duration::from_millis(20);

/// Made before a run is created or resumed, so that a missing program or server leaves no run behind.
pub struct Driver<'a> {
    home: &'a Home,
    queue: Queue,
    /// Without `--nats`: this command's broker, and its lock on the run.
    local: Option<(Broker, File)>,
    detach: bool,
    interrupted: CancellationToken,
}

impl<'a> Driver<'a> {
    pub async fn start(home: &'a Home, run: &RunId, direction: &Direction, detach: bool) -> Result<Self> {
        if let Some(url) = &home.settings.nats {
            let queue = Queue::connect(url).await?;
            return Ok(Self { home, queue, local: None, detach, interrupted: on_interrupt()? });
        }
        if detach {
            let hint = "start `playproof worker all --nats URL`, and pass the same --nats here";
            bail!(Problem::new("--detach needs workers to leave the run to", hint));
        }
        casting::check_keys(&direction.cast, &home.settings)?;
        find_chromium(&home.browser_settings())?;
        let broker = Broker::start(&find_nats_server(home.settings.nats_server.as_deref())?).await?;
        let queue = Queue::connect(broker.url()).await?;
        let local = Some((broker, home.lock(run).await?));
        Ok(Self { home, queue, local, detach, interrupted: on_interrupt()? })
    }

    pub fn is_local(&self) -> bool {
        self.local.is_some()
    }

    /// Returns when the run has ended or, if detached, at once. Ctrl-C stops the run.
    pub async fn drive(mut self, journal: &mut Journal) -> Result<()> {
        let run = journal.run().id.clone();
        // A fleet's coordinators would otherwise find the run only at their next reconciliation.
        if self.local.is_none() {
            self.queue.notify(&Notice { run: run.clone(), job: None }).await?;
        }
        if self.detach {
            return Ok(());
        }
        let catalog = match journal.run().request.direction.cast.is_empty() || self.local.is_none() {
            true => Catalog::default(),
            false => casting::catalog(&self.home.settings)?,
        };
        let work = async {
            let Some((broker, _)) = &mut self.local else { return std::future::pending().await };
            let (all, never) = (Role::all().collect::<Vec<_>>(), CancellationToken::new());
            tokio::select! {
                () = roles::serve(&all, Some(run.clone()), catalog, &self.queue, self.home, &never) => {}
                () = broker.died() => {}
            }
        };
        tokio::select! {
            watched = watch(journal, self.home, &self.interrupted) => watched,
            () = work => bail!("nats-server died; go on with `{}`", self.home.command(&format!("resume {run}"))),
        }
    }
}

async fn watch(journal: &mut Journal, home: &Home, interrupted: &CancellationToken) -> Result<()> {
    let mut progress = Progress::new(journal.run(), home);
    while journal.run().is_running() {
        if interrupted.run_until_cancelled(sleep(JOURNAL_POLL)).await.is_none() {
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
