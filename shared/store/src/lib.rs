//! Blobs, results and journals in an object store: the only truth about a run.
//!
//! ```text
//! runs/RUN/blobs/HASH.EXT        files and encoded values, by content
//! runs/RUN/journal/00000001      entries, create-only
//! runs/RUN/results/JOB           replies, create-only
//! runs/RUN/attempts/JOB.EPOCH.N  one for each time that a worker began the job
//! runs/RUN/answers/CALL          what models said, create-only
//! cache/CALL                     the same, for later runs
//! open/RUN.EPOCH                 marks an unfinished run
//! summaries/RUN                  describes a finished one
//! ```

mod answers;
mod blobs;
mod index;
mod journal;
mod results;

use std::path::Path as LocalPath;
use std::sync::Arc;

use bytes::Bytes;
use object_store::local::LocalFileSystem;
use object_store::memory::InMemory;
use object_store::path::Path;
use object_store::{ObjectStore, ObjectStoreExt, PutMode};
use playproof_proto::codec::{self, DecodeError};
use serde::de::DeserializeOwned;

pub use blobs::Blobs;
pub use index::Marker;
pub use results::Attempt;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// May pass by itself, so it is never counted against a job.
    #[error("the store failed")]
    Unavailable(#[from] object_store::Error),
    #[error("{0} is missing from the store")]
    Missing(String),
    #[error("cannot read {key} from the store")]
    Unreadable { key: String, source: DecodeError },
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, Clone)]
pub struct Store {
    objects: Arc<dyn ObjectStore>,
}

impl Store {
    /// The folder must exist.
    pub fn in_folder(folder: &LocalPath) -> Result<Self> {
        Ok(Self::new(Arc::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))))
    }

    /// For tests of a single stage.
    pub fn in_memory() -> Self {
        Self::new(Arc::new(InMemory::new()))
    }

    pub fn new(objects: Arc<dyn ObjectStore>) -> Self {
        Self { objects }
    }

    /// Tries the one property that every guarantee rests on.
    pub async fn refuses_second_create(&self) -> Result<bool> {
        let key = format!("probes/{:x}", fastrand::u128(..));
        let outcome = (self.create(&key, "first").await?, self.create(&key, "second").await?);
        self.delete(&key).await?;
        Ok(outcome == (true, false))
    }

    /// Returns whether this call made the object. Of any number of racing calls, one does.
    async fn create(&self, key: &str, bytes: impl Into<Bytes>) -> Result<bool> {
        match self.objects.put_opts(&Path::from(key), bytes.into().into(), PutMode::Create.into()).await {
            Ok(_) => Ok(true),
            Err(object_store::Error::AlreadyExists { .. }) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, key: &str) -> Result<Option<Bytes>> {
        match self.objects.get(&Path::from(key)).await {
            Ok(found) => Ok(Some(found.bytes().await?)),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    async fn read_value<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(bytes) = self.read(key).await? else { return Ok(None) };
        codec::decode(&bytes)
            .map(Some)
            .map_err(|source| StoreError::Unreadable { key: key.to_owned(), source })
    }

    async fn exists(&self, key: &str) -> Result<bool> {
        match self.objects.head(&Path::from(key)).await {
            Ok(_) => Ok(true),
            Err(object_store::Error::NotFound { .. }) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    async fn delete(&self, key: &str) -> Result<()> {
        match self.objects.delete(&Path::from(key)).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn names_in(&self, folder: &str) -> Result<Vec<String>> {
        let listing = self.objects.list_with_delimiter(Some(&Path::from(folder))).await?;
        Ok(listing
            .objects
            .iter()
            .filter_map(|object| object.location.filename().map(str::to_owned))
            .collect())
    }
}
