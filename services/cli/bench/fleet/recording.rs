//! One real run, and stages that give its replies again without doing the work.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use playproof_proto::{Change, Event, Job, Reply, Request, RunId, Stage, codec};
use playproof_queue::Queue;
use playproof_store::Store;
use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use crate::site::{Site, time};

pub struct Recording {
    pub site: Site,
    pub run: RunId,
    pub request: Request,
    pub jobs: Vec<Job>,
    replies: HashMap<Vec<u8>, Reply>,
}

/// The same in every replay, whatever its run's id.
fn inputs(job: &Job) -> Vec<u8> {
    codec::encode(&(&job.task, &job.answers))
}

pub fn local_run(site: &Site, doc: &Path) -> Command {
    let mut command = site.command("run", None);
    command.arg(doc).env_remove("PLAYPROOF_NATS");
    command
}

impl Recording {
    pub async fn make(program: &Path, doc: &Path) -> Result<Self> {
        let site = Site::new(program).await?;
        time(&mut local_run(&site, doc)).await?;
        let (run, _) = site.store.ended().await?.pop().context("the run left no summary")?;
        let (mut request, mut jobs, mut replies) = (None, Vec::<Job>::new(), HashMap::new());
        for entry in site.store.entries(&run, 0).await? {
            match entry.event {
                Event::Submitted(submitted) => request = Some(*submitted),
                Event::Replied { job, reply, .. } => {
                    replies
                        .extend(jobs.iter().find(|opened| opened.id == job).map(|job| (inputs(job), reply)));
                }
                _ => {}
            }
            for change in entry.changes {
                if let Change::Opened(job) = change {
                    jobs.push(*job);
                }
            }
        }
        Ok(Self { site, run, request: request.context("the journal is empty")?, jobs, replies })
    }

    /// Serves a stage for ever, and takes `wait` over each job.
    pub async fn serve(&self, stage: Stage, slots: usize, wait: Duration, queue: Queue, store: &Store) {
        let work = |job, _| {
            let reply = self.replies.get(&inputs(&job)).cloned().context("the real run had no such job");
            async move {
                if !wait.is_zero() {
                    tokio::time::sleep(wait).await;
                }
                reply
            }
        };
        queue.serve(stage, slots, store, &CancellationToken::new(), work).await;
    }
}
