//! A batch has each doc designed once. The runs of that doc wait for the design run, and copy its spec.

use playproof_proto::{Designed, Event, RunId, RunState, Source};
use playproof_store::{Result, Store};

use crate::{Journal, Run};

impl Run {
    /// The design run whose spec this one still waits for.
    pub fn awaited_design(&self) -> Option<&RunId> {
        match &self.request.source {
            Source::Design(design) if self.spec.is_none() => Some(design),
            _ => None,
        }
    }
}

/// The event that ends the run's wait, once its design run has ended.
pub(crate) async fn outcome(store: &Store, run: &Run) -> Result<Option<Event>> {
    let Some(id) = run.awaited_design().filter(|_| run.is_running()) else { return Ok(None) };
    if store.wants_work(id).await? {
        return Ok(None);
    }
    let Some(journal) = Journal::open(store, id).await? else { return Ok(None) };
    let design = journal.run();
    Ok(Some(Event::Designed(match (&design.spec, design.state) {
        (Some(spec), _) => Designed::Spec {
            spec: store.blobs(&run.id).put(&store.blobs(id).get(spec).await?).await?,
            title: design.title.clone(),
        },
        (None, RunState::Running) => return Ok(None),
        (None, state) => Designed::Nothing { state, reason: design.reason.clone(), fault: design.fault },
    })))
}
