//! Deleting what is no longer wanted. Every step can be repeated, so a deletion that was cut short is finished later.

use std::time::SystemTime;

use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectMeta;
use object_store::path::Path;
use playproof_proto::{BatchId, RunId};

use crate::journal::entry_key;
use crate::{Result, Store};

/// The objects under one prefix, at one moment.
#[derive(Debug, Default)]
pub struct Contents {
    prefix: String,
    objects: Vec<ObjectMeta>,
}

impl Contents {
    pub fn bytes(&self) -> u64 {
        self.objects.iter().map(|object| object.size).sum()
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    pub fn is_older_than(&self, time: SystemTime) -> bool {
        self.objects.iter().all(|object| SystemTime::from(object.last_modified) < time)
    }
}

impl Store {
    /// Every run that has left anything, whether or not it has a journal.
    pub async fn run_folders(&self) -> Result<Vec<RunId>> {
        self.folders_in("runs").await
    }

    pub async fn batch_folders(&self) -> Result<Vec<BatchId>> {
        self.folders_in("batches").await
    }

    async fn folders_in(&self, folder: &str) -> Result<Vec<RunId>> {
        let listing = self.objects.list_with_delimiter(Some(&Path::from(folder))).await?;
        Ok(listing.common_prefixes.iter().filter_map(|folder| folder.filename()?.parse().ok()).collect())
    }

    pub async fn run_contents(&self, run: &RunId) -> Result<Contents> {
        self.contents(format!("runs/{run}")).await
    }

    pub async fn batch_contents(&self, batch: &BatchId) -> Result<Contents> {
        self.contents(format!("batches/{batch}")).await
    }

    /// Models' replies that were cached before `time`.
    pub async fn old_answers(&self, time: SystemTime) -> Result<Contents> {
        let mut objects = self.objects_in("cache").await?;
        objects.retain(|object| SystemTime::from(object.last_modified) < time);
        Ok(Contents { prefix: String::new(), objects })
    }

    /// The run stops existing with its first entry. Its summary goes last, as the sign of what is left to do.
    pub async fn remove_run(&self, run: &RunId, contents: Contents) -> Result<()> {
        self.delete(&entry_key(run, 0)).await?;
        self.remove(contents).await?;
        self.delete_summary(run).await
    }

    pub async fn remove(&self, Contents { prefix, objects }: Contents) -> Result<()> {
        let paths = stream::iter(objects).map(|object| Ok(object.location)).boxed();
        let mut deletions = self.objects.delete_stream(paths);
        while let Some(deleted) = deletions.next().await {
            match deleted {
                Ok(_) | Err(object_store::Error::NotFound { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        // On a disk there remain the folders, and what a killed writer had staged.
        if let Some(folder) = self.folder.as_ref().filter(|_| !prefix.is_empty()) {
            let _ = std::fs::remove_dir_all(folder.join(prefix));
        }
        Ok(())
    }

    async fn contents(&self, prefix: String) -> Result<Contents> {
        let objects = self.objects.list(Some(&Path::from(prefix.as_str()))).try_collect().await?;
        Ok(Contents { prefix, objects })
    }
}
