//! What is known of paid requests for assets. Receipts are create-only; the cache of files serves all runs.

use bytes::Bytes;
use object_store::ObjectStoreExt;
use object_store::path::Path;
use playproof_proto::{Receipt, RunId, codec};

use crate::{Result, Store};

fn receipt_key(run: &RunId, name: &str) -> String {
    format!("runs/{run}/receipts/{name}")
}

impl Store {
    /// Returns false, and changes nothing, if there is one of that name already.
    pub async fn commit_receipt(&self, run: &RunId, name: &str, receipt: &Receipt) -> Result<bool> {
        self.create(&receipt_key(run, name), codec::encode(receipt)).await
    }

    pub async fn receipt(&self, run: &RunId, name: &str) -> Result<Option<Receipt>> {
        self.read_value(&receipt_key(run, name)).await
    }

    /// Only for a request that the service certainly did not take.
    pub async fn withdraw_receipt(&self, run: &RunId, name: &str) -> Result<()> {
        self.delete(&receipt_key(run, name)).await
    }

    pub async fn cache_file(&self, call: &str, bytes: Bytes) -> Result<()> {
        self.objects.put(&Path::from(format!("cache/{call}.file")), bytes.into()).await?;
        Ok(())
    }

    pub async fn cached_file(&self, call: &str) -> Result<Option<Bytes>> {
        self.read(&format!("cache/{call}.file")).await
    }
}
