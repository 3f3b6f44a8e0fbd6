//! One run's files and values, named by content.

use std::collections::BTreeMap;

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use playproof_proto::{File, Key, RunId, codec, content_hash};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Store, StoreError};

const PARALLEL_TRANSFERS: usize = 16;

/// All that a stage knows of the store.
#[derive(Debug, Clone)]
pub struct Blobs {
    store: Store,
    run: RunId,
}

impl Store {
    pub fn blobs(&self, run: &RunId) -> Blobs {
        Blobs { store: self.clone(), run: run.clone() }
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
        let path = format!("runs/{}/blobs/{}.{extension}", self.run, content_hash(&bytes));
        self.store.create(&path, bytes).await?;
        Ok(Key::new(path))
    }
}
