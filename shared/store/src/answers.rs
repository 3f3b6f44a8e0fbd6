//! What models said. A run's own answers are create-only, so none is paid for twice; the cache serves all runs.

use object_store::ObjectStoreExt;
use object_store::path::Path;
use playproof_proto::{Answer, RunId, codec};

use crate::{Result, Store};

fn answer_key(run: &RunId, call: &str) -> String {
    format!("runs/{run}/answers/{call}")
}

impl Store {
    /// Returns false, and changes nothing, if the call has an answer already.
    pub async fn commit_answer(&self, run: &RunId, call: &str, answer: &Answer) -> Result<bool> {
        self.create(&answer_key(run, call), codec::encode(answer)).await
    }

    pub async fn answer(&self, run: &RunId, call: &str) -> Result<Option<Answer>> {
        self.read_value(&answer_key(run, call)).await
    }

    pub async fn cache_answer(&self, call: &str, answer: &Answer) -> Result<()> {
        self.objects.put(&Path::from(format!("cache/{call}")), codec::encode(answer).into()).await?;
        Ok(())
    }

    pub async fn cached_answer(&self, call: &str) -> Result<Option<Answer>> {
        self.read_value(&format!("cache/{call}")).await
    }
}
