//! Markers and summaries, which let runs be listed without reading their journals.

use std::time::SystemTime;

use bytes::Bytes;
use object_store::path::Path;
use object_store::{ObjectMeta, ObjectStoreExt};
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

/// Differs whenever a summary has been written again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    pub written: SystemTime,
    tag: Option<String>,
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

    pub async fn summary(&self, run: &RunId) -> Result<Option<Summary>> {
        self.read_value(&summary_key(run)).await
    }

    /// Whether the run has neither ended nor been deleted.
    pub async fn wants_work(&self, run: &RunId) -> Result<bool> {
        let key = summary_key(run);
        let (has_ended, exists) = futures::try_join!(self.exists(&key), self.has_journal(run))?;
        Ok(exists && !has_ended)
    }

    /// The runs that have a summary.
    pub async fn ended(&self) -> Result<Vec<(RunId, Stamp)>> {
        let stamped = |object: ObjectMeta| {
            let run = object.location.filename()?.parse().ok()?;
            Some((run, Stamp { written: object.last_modified.into(), tag: object.e_tag }))
        };
        Ok(self.objects_in("summaries").await?.into_iter().filter_map(stamped).collect())
    }
}
