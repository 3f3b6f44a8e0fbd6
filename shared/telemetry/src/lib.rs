//! Logs, one OpenTelemetry trace for each run, and Prometheus metrics.
//!
//! No process lives as long as a run, so none holds its span open. The ids of a run's own spans derive from the
//! run's id, and their times come from its journal: any process can name them, and any can send them.

mod export;
mod family;
mod job;
pub mod metrics;
mod model;
mod run;

use std::io::{IsTerminal, stderr};

use playproof_proto::Problem;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

pub use export::{flush, is_tracing};
pub use job::{Arrival, observe_job};
pub use model::{Callee, ModelCall};
pub use run::{Headers, Round, headers, send_rounds};

/// Logs to stderr and, if the environment names an OTLP endpoint, traces as `service`. Call [`flush`] at exit.
pub fn start(service: &str) -> Result<(), Problem> {
    let filter = EnvFilter::try_from_env("PLAYPROOF_LOG").unwrap_or_else(|_| "off,playproof=warn".into());
    let log = tracing_subscriber::fmt::layer().with_ansi(stderr().is_terminal()).with_writer(stderr);
    let trace = export::start(service)?.map(|tracer| {
        let layer = tracing_opentelemetry::layer().with_tracer(tracer);
        let plain =
            layer.with_location(false).with_threads(false).with_target(false).with_tracked_inactivity(false);
        plain.with_filter(Targets::new().with_target("playproof", Level::INFO))
    });
    tracing_subscriber::registry().with(log.with_filter(filter)).with(trace).init();
    Ok(())
}
