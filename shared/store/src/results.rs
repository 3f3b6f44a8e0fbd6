//! A job may execute twice; one result counts.

use bytes::Bytes;
use playproof_proto::{Job, JobId, Reply, RunId, codec};

use crate::{Result, Store};

/// The record that a worker began a job. It outlives a worker that the job kills.
#[derive(Debug)]
pub struct Attempt {
    /// From 1.
    pub number: u32,
    key: String,
}

fn result_key(run: &RunId, job: &JobId) -> String {
    format!("runs/{run}/results/{job}")
}

impl Store {
    /// Does nothing if the job has a result already.
    pub async fn commit(&self, job: &Job, reply: &Reply, worked_ms: u64) -> Result<()> {
        self.create(&result_key(&job.run, &job.id), codec::encode(&(reply, worked_ms))).await.map(drop)
    }

    pub async fn result(&self, run: &RunId, job: &JobId) -> Result<Option<Reply>> {
        Ok(self.timed_result(run, job).await?.map(|(reply, _)| reply))
    }

    /// With the milliseconds that its worker took.
    pub async fn timed_result(&self, run: &RunId, job: &JobId) -> Result<Option<(Reply, u64)>> {
        self.read_value(&result_key(run, job)).await
    }

    /// Attempts count within an epoch, which each `resume` raises: killing a command is not the job's fault.
    pub async fn begin_attempt(&self, job: &Job, epoch: u32) -> Result<Attempt> {
        let mut number = 1;
        loop {
            let key = format!("runs/{}/attempts/{}.{epoch}.{number}", job.run, job.id);
            if self.create(&key, Bytes::new()).await? {
                return Ok(Attempt { number, key });
            }
            number += 1;
        }
    }

    /// For work that was cut short through no fault of the job.
    pub async fn forgive(&self, attempt: &Attempt) -> Result<()> {
        self.delete(&attempt.key).await
    }
}
