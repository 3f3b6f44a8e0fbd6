//! What `worker --listen` serves: liveness, readiness and metrics.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use playproof_queue::{Depth, Queue};
use playproof_store::Store;
use playproof_telemetry::metrics;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

/// Shorter than the probes' and the scrapes' own limits, so that they get the cause.
const ANSWER_LIMIT: Duration = Duration::from_secs(3);

pub struct Health {
    pub queue: Queue,
    pub store: Store,
    pub shutdown: CancellationToken,
    /// Depths are the same for every process, so only coordinators ask the broker.
    pub reports_depths: bool,
}

impl Health {
    pub fn router(self) -> Router {
        // Restarting a worker mends neither the broker nor the store, so liveness asks nothing of them.
        let alive = Router::new().route("/healthz", get(async || "ok\n"));
        alive.route("/readyz", get(readiness)).route("/metrics", get(scrape)).with_state(Arc::new(self))
    }

    async fn check(&self) -> Result<()> {
        ensure!(!self.shutdown.is_cancelled(), "draining");
        let any_run = "readiness".parse()?;
        let broker = async { in_time(self.queue.ping()).await.context("the broker cannot be reached") };
        let store =
            async { in_time(self.store.has_journal(&any_run)).await.context("the store cannot be reached") };
        tokio::try_join!(broker, store).map(drop)
    }
}

async fn in_time<T, E: Into<anyhow::Error>>(answer: impl Future<Output = Result<T, E>>) -> Result<T> {
    timeout(ANSWER_LIMIT, answer).await?.map_err(Into::into)
}

async fn readiness(State(health): State<Arc<Health>>) -> impl IntoResponse {
    match health.check().await {
        Ok(()) => (StatusCode::OK, "ok\n".to_owned()),
        // Anyone may ask, so this leaves out the inner causes, which name hosts and buckets.
        Err(error) => (StatusCode::SERVICE_UNAVAILABLE, format!("{error}\n")),
    }
}

async fn scrape(State(health): State<Arc<Health>>) -> impl IntoResponse {
    if health.reports_depths {
        match in_time(health.queue.depths()).await {
            Ok(depths) => {
                for Depth { role, lane, waiting, taken } in depths {
                    metrics::set_depth(role, lane, waiting, taken);
                }
            }
            Err(_) => metrics::forget_depths(),
        }
    }
    ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], metrics::render())
}
