//! Shows runs in a browser. [`router`] serves the page in `page/` with an API over the store, and [`Bundle`]
//! puts the same page and a part of the same data in one file. Nothing here drives a run.

mod assets;
mod batches;
mod bundle;
mod diff;
mod doc;
mod error;
mod exchange;
mod files;
mod follow;
mod guard;
mod listing;
mod map;
mod recent;
mod report;
mod run;
mod stage;
mod timeline;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};
use playproof_coordinator::Runs;
use playproof_store::Store;

pub use batches::{batch_file, comparison_file};
pub use bundle::Bundle;
pub use guard::Access;
pub use report::run_report;
pub use stage::booth;

/// What every handler works from.
#[derive(Debug, Clone)]
pub struct Viewer {
    store: Store,
    runs: Arc<Runs>,
    /// What a command needs to reach the same store, such as ` --home DIR`.
    flags: Arc<str>,
    followed: Arc<follow::Followed>,
    recent: Arc<recent::Recent>,
    tickets: Arc<stage::Tickets>,
}

impl Viewer {
    pub fn new(store: Store, runs: Arc<Runs>, flags: &str) -> Self {
        Self {
            store,
            runs,
            flags: flags.into(),
            followed: Arc::default(),
            recent: Arc::default(),
            tickets: Arc::default(),
        }
    }
}

pub fn router(viewer: Viewer, access: Access) -> Router {
    let api = Router::new()
        .route("/batches", get(batches::list))
        .route("/batches/{batch}", get(batches::show))
        .route("/compare", get(batches::compare))
        .route("/runs", get(listing::list))
        .route("/runs/{run}", get(run::show))
        .route("/runs/{run}/diff/{from}/{to}", get(diff::show))
        .route("/runs/{run}/calls/{number}", get(exchange::show))
        .route("/runs/{run}/map/{number}", get(map::show))
        .route("/runs/{run}/tapes/{hash}", get(stage::tape))
        .route(
            "/runs/{run}/notes",
            post(stage::notes::add).layer(DefaultBodyLimit::max(stage::notes::BODY_BYTES)),
        )
        .layer(from_fn(follow::unless_unchanged));
    let private = Router::new()
        .route("/", get(assets::index))
        .route("/files/runs/{run}/blobs/{name}", get(files::serve))
        .route("/stage/{run}/{number}/{mode}", get(stage::frame))
        .nest("/api", api)
        .layer(from_fn_with_state(access.clone(), guard::admit));
    // These tell nothing of the store, or carry their own secret in the path.
    let public =
        Router::new().route("/page.css", get(assets::styles)).route("/page/{*path}", get(assets::file));
    private
        .merge(public)
        .layer(from_fn_with_state(access, guard::check_host))
        .route("/healthz", get(async || "ok\n"))
        .layer(from_fn(guard::harden))
        .layer(from_fn_with_state(viewer.clone(), stage::serve_games))
        .with_state(viewer)
}
