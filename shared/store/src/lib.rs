//! Blobs, results and journals in an object store: the only truth about a run.
//!
//! ```text
//! runs/RUN/blobs/HASH.EXT        files and encoded values, by content
//! runs/RUN/journal/00000001      entries, create-only
//! runs/RUN/results/JOB           replies, create-only
//! runs/RUN/attempts/JOB.EPOCH.N  one for each time that a worker began the job
//! runs/RUN/answers/CALL          what models said, create-only
//! runs/RUN/receipts/CALL.KIND    what is known of paid requests for assets, create-only
//! cache/CALL                     answers and assets, for later runs
//! open/RUN.EPOCH                 marks an unfinished run
//! summaries/RUN                  describes a finished one
//! batches/BATCH/{batch,inputs}   a batch's terms, and its docs and games
//! batches/BATCH/blobs/HASH.EXT   their contents
//! ```

mod answers;
mod batches;
mod blobs;
mod index;
mod journal;
mod location;
mod receipts;
mod removal;
mod results;

use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use object_store::memory::InMemory;
use object_store::path::Path;
use object_store::{ObjectMeta, ObjectStore, ObjectStoreExt, PutMode};
use playproof_proto::Key;
use playproof_proto::codec::{self, DecodeError};
use serde::de::DeserializeOwned;

pub use blobs::Blobs;
pub use index::{Marker, Stamp};
pub use location::Location;
pub use removal::Contents;
pub use results::Attempt;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// May pass by itself, so it is never counted against a job.
    #[error("the store failed: {0}")]
    Unavailable(object_store::Error),
    #[error("{0} is missing from the store")]
    Missing(String),
    #[error("cannot read {key} from the store")]
    Unreadable { key: String, source: DecodeError },
}

/// How many requests a caller with many to make keeps in flight.
pub const PARALLEL_REQUESTS: usize = 32;

// Not as a source: its message holds those of its own sources, which a chain would then print again.
impl From<object_store::Error> for StoreError {
    fn from(error: object_store::Error) -> Self {
        Self::Unavailable(error)
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, Clone)]
pub struct Store {
    objects: Arc<dyn ObjectStore>,
    /// Of a local store.
    folder: Option<PathBuf>,
}

fn is_hang_up(error: &object_store::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionReset};
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |cause| cause.source());
    causes
        .filter_map(|cause| cause.downcast_ref::<std::io::Error>())
        .any(|cause| matches!(cause.kind(), BrokenPipe | ConnectionReset))
}

impl Store {
    /// For tests of a single stage.
    pub fn in_memory() -> Self {
        Self::new(Arc::new(InMemory::new()))
    }

    pub fn new(objects: Arc<dyn ObjectStore>) -> Self {
        Self { objects, folder: None }
    }

    /// Tries the one property that every guarantee rests on.
    pub async fn refuses_second_create(&self) -> Result<bool> {
        let key = format!("probes/{:x}", fastrand::u128(..));
        self.create(&key, "first").await?;
        if self.create(&key, "second").await? {
            return Ok(false);
        }
        let is_unchanged = self.read(&key).await?.is_some_and(|kept| kept == "first");
        self.delete(&key).await?;
        Ok(is_unchanged)
    }

    /// The same by whichever address the store is reached.
    pub async fn identity(&self) -> Result<String> {
        loop {
            if let Some(identity) = self.read_value("identity").await? {
                return Ok(identity);
            }
            self.create("identity", codec::encode(&format!("{:x}", fastrand::u128(..)))).await?;
        }
    }

    /// Returns whether this call made the object. Of any number of racing calls, one does.
    async fn create(&self, key: &str, bytes: impl Into<Bytes>) -> Result<bool> {
        let (path, bytes) = (Path::from(key), bytes.into());
        let put = || self.objects.put_opts(&path, bytes.clone().into(), PutMode::Create.into());
        // MinIO closes the connection on which it refuses a create, and the next request may have taken it already.
        // The client repeats no create, but a caller's own retry would do just the same.
        let mut outcome = put().await;
        for _ in 0..3 {
            if outcome.as_ref().is_err_and(is_hang_up) {
                outcome = put().await;
            }
        }
        match outcome {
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
        Ok(self.size_of(&Key::new(key.to_owned())).await?.is_some())
    }

    async fn delete(&self, key: &str) -> Result<()> {
        match self.objects.delete(&Path::from(key)).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn objects_in(&self, folder: &str) -> Result<Vec<ObjectMeta>> {
        Ok(self.objects.list_with_delimiter(Some(&Path::from(folder))).await?.objects)
    }

    async fn names_in(&self, folder: &str) -> Result<Vec<String>> {
        let objects = self.objects_in(folder).await?;
        Ok(objects.iter().filter_map(|object| object.location.filename().map(str::to_owned)).collect())
    }
}
