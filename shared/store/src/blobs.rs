//! One run's files and values, named by content.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectStoreExt;
use object_store::path::Path;
use playproof_proto::{BatchId, File, Key, RunId, codec, content_hash};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Store, StoreError};

const PARALLEL_TRANSFERS: usize = 16;

/// All that a stage knows of the store.
#[derive(Debug, Clone)]
pub struct Blobs {
    store: Store,
    /// A run's, or a batch's.
    folder: String,
}

impl Store {
    pub fn blobs(&self, run: &RunId) -> Blobs {
        Blobs { store: self.clone(), folder: format!("runs/{run}") }
    }

    /// A batch's inputs, of which its runs take copies.
    pub fn batch_blobs(&self, batch: &BatchId) -> Blobs {
        Blobs { store: self.clone(), folder: format!("batches/{batch}") }
    }

    /// In bytes. `None` when there is no such file.
    pub async fn size_of(&self, key: &Key<File>) -> Result<Option<u64>> {
        match self.objects.head(&Path::from(key.as_str())).await {
            Ok(found) => Ok(Some(found.size)),
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn read_range(&self, key: &Key<File>, range: Range<u64>) -> Result<Bytes> {
        Ok(self.objects.get_range(&Path::from(key.as_str()), range).await?)
    }
}

impl Blobs {
    pub async fn put<T: Serialize>(&self, value: &T) -> Result<Key<T>> {
        self.write(codec::encode(value).into(), "msgpack").await
    }

    pub async fn get<T: DeserializeOwned>(&self, key: &Key<T>) -> Result<T> {
        self.store.read_value(key.as_str()).await?.ok_or_else(|| StoreError::Missing(key.as_str().to_owned()))
    }

    /// The extension lets people open a stored video or picture where it lies.
    pub async fn put_file(&self, bytes: impl Into<Bytes>, extension: &str) -> Result<Key<File>> {
        self.write(bytes.into(), extension).await
    }

    pub async fn get_file(&self, key: &Key<File>) -> Result<Bytes> {
        self.store.read(key.as_str()).await?.ok_or_else(|| StoreError::Missing(key.as_str().to_owned()))
    }

    pub async fn put_files(&self, files: BTreeMap<String, Bytes>) -> Result<BTreeMap<String, Key<File>>> {
        let puts =
            files.into_iter().map(|(name, bytes)| async { Ok((name, self.put_file(bytes, "bin").await?)) });
        stream::iter(puts).buffer_unordered(PARALLEL_TRANSFERS).try_collect().await
    }

    pub async fn get_files(&self, files: &BTreeMap<String, Key<File>>) -> Result<BTreeMap<String, Bytes>> {
        let gets = files
            .clone()
            .into_iter()
            .map(|(name, key)| async move { Ok((name, self.get_file(&key).await?)) });
        stream::iter(gets).buffer_unordered(PARALLEL_TRANSFERS).try_collect().await
    }

    async fn write<T>(&self, bytes: Bytes, extension: &str) -> Result<Key<T>> {
        let path = format!("{}/blobs/{}.{extension}", self.folder, content_hash(&bytes));
        self.store.create(&path, bytes).await?;
        Ok(Key::new(path))
    }
}
