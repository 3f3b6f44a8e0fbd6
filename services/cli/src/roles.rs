//! Wires stages to the queue. A fleet's workers and a local command run just this.

use std::sync::Arc;

use anyhow::Result;
use futures::future::join_all;
use playproof_browser::Browser;
use playproof_coordinator::Coordinator;
use playproof_proto::{Job, Reply, RunId, Task};
use playproof_queue::{Queue, Role};
use playproof_recorder::Recorder;
use playproof_store::Blobs;
use tokio_util::sync::CancellationToken;

use crate::home::Home;

/// Serves until `shutdown`. With `only`, the coordinator drives that run alone.
pub async fn serve(
    roles: &[Role],
    only: Option<RunId>,
    queue: &Queue,
    home: &Home,
    shutdown: &CancellationToken,
) {
    // Chromium starts when a recorder first needs it, so other roles never start one.
    let recorder = Arc::new(Recorder::new(Browser::new(home.browser_settings())));
    let coordinator = Coordinator::new(home.store.clone(), queue.clone(), only);
    let serve_role = async |role: &Role| match *role {
        Role::Coordinator => coordinator.serve(shutdown).await,
        Role::Worker(stage) => {
            let work = |job, blobs| work(job, blobs, recorder.clone());
            queue.serve(stage, home.settings.slots(), &home.store, shutdown, work).await;
        }
    };
    join_all(roles.iter().map(|role| serve_role(role))).await;
}

async fn work(Job { task, answers, .. }: Job, blobs: Blobs, recorder: Arc<Recorder>) -> Result<Reply> {
    match &task {
        Task::Design(task) => playproof_designer::design(task, &blobs).await,
        Task::Build(task) => playproof_builder::build(task, &blobs).await,
        Task::Smoke(task) => recorder.smoke(task, &blobs).await,
        Task::Playtest(task) => recorder.playtest(task, &answers, &blobs).await,
        Task::Experiment(task) => recorder.experiment(task, &blobs).await,
        Task::Edit(task) => playproof_media::edit(task, &blobs).await,
        Task::Critique(task) => playproof_critic::critique(task, &blobs).await,
        Task::Verify(task) => playproof_verifier::verify(task, &answers, &blobs).await,
        Task::Fix(task) => playproof_fixer::fix(task, &answers, &blobs).await,
    }
}
