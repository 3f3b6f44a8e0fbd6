//! A run together with its journal in the store: read on, decide, append.

use std::time::{SystemTime, UNIX_EPOCH};

use playproof_proto::{Entry, Event, Request, RunId};
use playproof_store::{Marker, Result, Store, StoreError};
use tracing::warn;

use crate::{Run, decide, trace};

#[derive(Debug)]
pub struct Journal {
    store: Store,
    run: Run,
    length: usize,
    /// The length at which the trace was last sent.
    traced: usize,
}

impl Journal {
    /// Once this returns, the run is accepted, and any coordinator will find it.
    /// If the id is taken, this opens that run, so a submission can be repeated.
    pub async fn create(store: &Store, id: RunId, request: Request) -> Result<Self> {
        let run = Run::new(id, request.clone(), now());
        let mut journal = Self { store: store.clone(), run, length: 0, traced: 0 };
        if journal.record(Event::Submitted(Box::new(request))).await?.is_some() {
            return Ok(journal);
        }
        let id = journal.run.id;
        Self::open(store, &id).await?.ok_or_else(|| gone(&id))
    }

    /// `None` when there is no such run.
    pub async fn open(store: &Store, id: &RunId) -> Result<Option<Self>> {
        let entries = store.entries(id, 0).await?;
        let Some(Entry { event: Event::Submitted(request), at, .. }) = entries.first() else {
            return Ok(None);
        };
        let mut run = Run::new(id.clone(), (**request).clone(), *at);
        entries.iter().for_each(|entry| run.apply(entry));
        Ok(Some(Self { store: store.clone(), run, length: entries.len(), traced: 0 }))
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Applies what others have appended, and returns it.
    pub async fn read_on(&mut self) -> Result<Vec<Entry>> {
        let entries = self.store.entries(&self.run.id, self.length).await?;
        entries.iter().for_each(|entry| self.run.apply(entry));
        self.length += entries.len();
        Ok(entries)
    }

    /// Decides on an event and stores the decision. `None` when the event changes nothing.
    pub async fn record(&mut self, event: Event) -> Result<Option<Entry>> {
        loop {
            self.read_on().await?;
            if matches!(event, Event::Submitted(_)) && self.length > 0 {
                return Ok(None);
            }
            let Some(entry) = decide(&self.run, event.clone(), now()) else { return Ok(None) };
            match event {
                Event::Submitted(_) => self.store.mark(&self.marker(0)).await?,
                Event::Resumed(_) => self.store.mark(&self.marker(self.run.epoch + 1)).await?,
                Event::Replied { .. }
                | Event::Stopped
                | Event::Woken(_)
                | Event::Designed(_)
                | Event::Deleted => {}
            }
            if self.store.append(&self.run.id, self.length, &entry).await? {
                self.run.apply(&entry);
                self.length += 1;
                playproof_telemetry::metrics::count_entry(&entry);
                self.send_trace().await;
                // `gc` deletes the first entry before its own, so that shows why this number was free.
                if matches!(event, Event::Resumed(_)) && !self.store.has_journal(&self.run.id).await? {
                    return Err(gone(&self.run.id));
                }
                if matches!(event, Event::Resumed(_)) || !self.run.is_running() {
                    self.update_index().await?;
                }
                return Ok(Some(entry));
            }
        }
    }

    /// Does nothing unless tracing is on and the run has ended.
    pub async fn send_trace(&mut self) {
        let is_due = !self.run.is_running() && !self.run.is_deleted && self.traced < self.length;
        if is_due && playproof_telemetry::is_tracing() {
            self.traced = self.length;
            if let Err(error) = trace::send(&self.run, &self.store).await {
                warn!(run = %self.run.id, %error, "cannot send the run's spans");
            }
        }
    }

    /// Makes the run's summary and markers agree with its journal.
    pub async fn update_index(&mut self) -> Result<()> {
        if self.run.is_deleted {
            return Ok(());
        }
        if !self.run.is_running() {
            // Writing it again would make the run look recent to `gc`.
            let summary = self.run.summary();
            if self.store.summary(&self.run.id).await.ok().flatten().as_ref() != Some(&summary) {
                self.store.put_summary(&summary).await?;
            }
            for epoch in 0..=self.run.epoch {
                self.store.unmark(&self.marker(epoch)).await?;
            }
            return Ok(());
        }
        // Only a resumed run can have a summary that is out of date.
        if self.run.epoch == 0 {
            return Ok(());
        }
        self.store.delete_summary(&self.run.id).await?;
        // If the run ended just now, the summary that went was a true one.
        self.read_on().await?;
        if self.run.is_running() { Ok(()) } else { self.store.put_summary(&self.run.summary()).await }
    }

    fn marker(&self, epoch: u32) -> Marker {
        Marker { run: self.run.id.clone(), epoch }
    }
}

fn gone(run: &RunId) -> StoreError {
    StoreError::Missing(format!("run {run}"))
}

pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
