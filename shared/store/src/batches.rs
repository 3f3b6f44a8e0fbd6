//! What a batch is to do. How far it has got is in its runs alone.

use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectStoreExt;
use object_store::path::Path;
use playproof_proto::{Batch, BatchId, BatchInput, codec};

use crate::{PARALLEL_REQUESTS, Result, Store, StoreError};

fn batch_key(batch: &BatchId) -> String {
    format!("batches/{batch}/batch")
}

fn inputs_key(batch: &BatchId) -> String {
    format!("batches/{batch}/inputs")
}

impl Store {
    /// The batch exists from its first `put_batch`, so its inputs come before that.
    pub async fn put_batch_inputs(&self, batch: &BatchId, inputs: &[BatchInput]) -> Result<()> {
        self.create(&inputs_key(batch), codec::encode(&inputs)).await.map(drop)
    }

    pub async fn batch_inputs(&self, batch: &BatchId) -> Result<Vec<BatchInput>> {
        let key = inputs_key(batch);
        self.read_value(&key).await?.ok_or(StoreError::Missing(key))
    }

    pub async fn put_batch(&self, batch: &Batch) -> Result<()> {
        self.objects.put(&Path::from(batch_key(&batch.id)), codec::encode(batch).into()).await?;
        Ok(())
    }

    pub async fn batch(&self, batch: &BatchId) -> Result<Option<Batch>> {
        self.read_value(&batch_key(batch)).await
    }

    /// Newest first.
    pub async fn batches(&self) -> Result<Vec<Batch>> {
        let reads = self.batch_folders().await?.into_iter().map(|id| async move { self.batch(&id).await });
        let found: Vec<_> = stream::iter(reads).buffer_unordered(PARALLEL_REQUESTS).try_collect().await?;
        let mut batches: Vec<Batch> = found.into_iter().flatten().collect();
        batches.sort_by(|a, b| (b.started, &b.id).cmp(&(a.started, &a.id)));
        Ok(batches)
    }
}
