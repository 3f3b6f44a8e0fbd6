//! Numbered entries, each written create-only, so that any number of coordinators agree.

use futures::future::try_join_all;
use playproof_proto::{Entry, RunId, codec};

use crate::{PARALLEL_REQUESTS, Result, Store};

pub(crate) fn entry_key(run: &RunId, number: usize) -> String {
    format!("runs/{run}/journal/{number:08}")
}

fn traced_key(run: &RunId, epoch: u32) -> String {
    format!("runs/{run}/traced/{epoch}")
}

impl Store {
    /// Returns false when another writer took `number` first: read on, and decide again.
    pub async fn append(&self, run: &RunId, number: usize, entry: &Entry) -> Result<bool> {
        self.create(&entry_key(run, number), codec::encode(entry)).await
    }

    /// Entries from `first` on. The first entry of a run is number 0.
    pub async fn entries(&self, run: &RunId, first: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        loop {
            // Most calls find nothing new, while a long journal should not cost a round trip for each entry.
            let (next, ahead) = (first + entries.len(), entries.len().clamp(1, PARALLEL_REQUESTS));
            let reads = (next..next + ahead)
                .map(|number| async move { self.read_value(&entry_key(run, number)).await });
            for entry in try_join_all(reads).await? {
                let Some(entry) = entry else { return Ok(entries) };
                entries.push(entry);
            }
        }
    }

    /// Whether a collector has taken the spans of this epoch.
    pub async fn is_traced(&self, run: &RunId, epoch: u32) -> Result<bool> {
        self.exists(&traced_key(run, epoch)).await
    }

    pub async fn mark_traced(&self, run: &RunId, epoch: u32) -> Result<()> {
        self.create(&traced_key(run, epoch), "").await.map(drop)
    }

    pub async fn has_journal(&self, run: &RunId) -> Result<bool> {
        self.exists(&entry_key(run, 0)).await
    }
}
