//! Numbered entries, each written create-only, so that any number of coordinators agree.

use playproof_proto::{Entry, RunId, codec};

use crate::{Result, Store};

fn entry_key(run: &RunId, number: usize) -> String {
    format!("runs/{run}/journal/{number:08}")
}

impl Store {
    /// Returns false when another writer took `number` first: read on, and decide again.
    pub async fn append(&self, run: &RunId, number: usize, entry: &Entry) -> Result<bool> {
        self.create(&entry_key(run, number), codec::encode(entry)).await
    }

    /// Entries from `first` on. The first entry of a run is number 0.
    pub async fn entries(&self, run: &RunId, first: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        while let Some(entry) = self.read_value(&entry_key(run, first + entries.len())).await? {
            entries.push(entry);
        }
        Ok(entries)
    }
}
