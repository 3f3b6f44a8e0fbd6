//! Markers and summaries, which let runs be listed without reading their journals.

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectStoreExt;
use object_store::path::Path;
use playproof_proto::{RunId, Summary, codec};

use crate::{Result, Store};

/// Says that a run may be unfinished.
///
/// Each `resume` writes the next epoch's marker before its journal entry, and a finished run loses only the
/// markers up to its own epoch. So no race leaves a running run unmarked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marker {
    pub run: RunId,
    pub epoch: u32,
}

impl Marker {
    fn key(&self) -> String {
        format!("open/{}.{}", self.run, self.epoch)
    }

    fn parse(name: &str) -> Option<Self> {
        let (run, epoch) = name.split_once('.')?;
        Some(Self { run: run.parse().ok()?, epoch: epoch.parse().ok()? })
    }
}

fn summary_key(run: &RunId) -> String {
    format!("summaries/{run}")
}

impl Store {
    pub async fn mark(&self, marker: &Marker) -> Result<()> {
        self.create(&marker.key(), Bytes::new()).await.map(drop)
    }

    pub async fn unmark(&self, marker: &Marker) -> Result<()> {
        self.delete(&marker.key()).await
    }

    pub async fn markers(&self) -> Result<Vec<Marker>> {
        Ok(self.names_in("open").await?.iter().filter_map(|name| Marker::parse(name)).collect())
    }

    pub async fn put_summary(&self, summary: &Summary) -> Result<()> {
        self.objects.put(&Path::from(summary_key(&summary.run)), codec::encode(summary).into()).await?;
        Ok(())
    }

    pub async fn delete_summary(&self, run: &RunId) -> Result<()> {
        self.delete(&summary_key(run)).await
    }

    pub async fn has_summary(&self, run: &RunId) -> Result<bool> {
        self.exists(&summary_key(run)).await
    }

    pub async fn summaries(&self) -> Result<Vec<Summary>> {
        let names = self.names_in("summaries").await?;
        let reads =
            names.into_iter().map(|name| async move { self.read_value(&format!("summaries/{name}")).await });
        let found: Vec<Option<Summary>> = stream::iter(reads).buffer_unordered(32).try_collect().await?;
        Ok(found.into_iter().flatten().collect())
    }
}
