//! Wires stages to the queue. A fleet's workers and a local command run just this.

use std::sync::Arc;

use anyhow::Result;
use futures::future::join_all;
use playproof_assets::Assets;
use playproof_browser::Browser;
use playproof_coordinator::{Coordinator, Scope};
use playproof_model::{Catalog, Conversation, Models};
use playproof_proto::{Job, Reply, Task};
use playproof_queue::{Queue, Role};
use playproof_recorder::Recorder;
use playproof_store::Blobs;
use tokio_util::sync::CancellationToken;

use crate::home::Home;

/// Serves until `shutdown`.
pub async fn serve(
    roles: &[Role],
    scope: Scope,
    catalog: Catalog,
    queue: &Queue,
    home: &Home,
    shutdown: &CancellationToken,
) {
    // Chromium starts when a recorder first needs it, so other roles never start one.
    let recorder = Arc::new(Recorder::new(Browser::new(home.browser_settings())));
    let assets = Arc::new(Assets::new(catalog.clone(), home.store.clone(), home.settings.blender.clone()));
    let models = Arc::new(Models::new(catalog, home.store.clone()));
    let coordinator = Coordinator::new(home.store.clone(), queue.clone(), scope);
    let serve_role = async |role: Role| match role {
        Role::Coordinator => coordinator.serve(shutdown).await,
        Role::Worker(stage) => {
            let work = |job, blobs| work(job, blobs, recorder.clone(), models.clone(), assets.clone());
            queue.serve(stage, home.settings.slots(), &home.store, shutdown, work).await;
        }
    };
    join_all(roles.iter().copied().map(&serve_role)).await;
}

async fn work(
    job: Job,
    blobs: Blobs,
    recorder: Arc<Recorder>,
    models: Arc<Models>,
    assets: Arc<Assets>,
) -> Result<Reply> {
    let conversation = &mut Conversation::new(&job, &blobs);
    match &job.task {
        Task::Ask(task) => models.ask(&job, task).await,
        Task::Design(task) => playproof_designer::design(task, conversation).await,
        Task::Build(task) => playproof_builder::build(task, conversation).await,
        Task::Furnish(task) => playproof_assets::furnish(task, &job, &blobs).await,
        Task::Asset(task) => assets.make(&job, task).await,
        Task::Smoke(task) => recorder.smoke(task, &blobs).await,
        Task::Playtest { play, policies } => {
            recorder.playtest(play, policies.as_ref(), &job.direction.tapes, &job.answers, &blobs).await
        }
        Task::Experiment(task) => recorder.experiment(task, &blobs).await,
        Task::Edit(task) => playproof_media::edit(task, &blobs).await,
        Task::Critique(task) => playproof_critic::critique(task, conversation).await,
        Task::Coach(task) => playproof_critic::coach(task, conversation).await,
        Task::Review(task) => playproof_critic::review(task, conversation).await,
        Task::Stills(frames) => playproof_media::stills(frames, &blobs).await,
        Task::Verify(task) => playproof_verifier::verify(task, &job.answers, &blobs).await,
        Task::Fix(task) => playproof_fixer::fix(task, conversation).await,
    }
}
