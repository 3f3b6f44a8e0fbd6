//! A job's two spans, its wait in the queue and its work, and the metrics of both.

use std::time::{Instant, SystemTime};

use anyhow::Result;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Span, Status, Tracer};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use playproof_proto::{Job, Reply};
use tracing::{Instrument, info_span};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::Headers;
use crate::export::PIPELINE;
use crate::metrics::{self, JobOutcome};

/// How a message reached this process.
#[derive(Debug)]
pub struct Arrival {
    pub headers: Headers,
    /// By the broker's clock.
    pub queued_at: SystemTime,
}

/// Does one attempt at a job.
pub async fn observe_job(
    job: &Job,
    attempt: u32,
    arrival: &Arrival,
    work: impl Future<Output = Result<Reply>>,
) -> Result<Reply> {
    let stage = job.task.stage();
    let round = TraceContextPropagator::new().extract_with_context(&Context::new(), &arrival.headers);
    if attempt == 1 {
        observe_wait(job, arrival.queued_at, &round);
    } else {
        metrics::count_retry(stage);
    }
    let name = format!("{stage}: {}", job.task.label());
    let span =
        info_span!("job", %stage, run = %job.run, job = %job.id, otel.name = name, otel.kind = "consumer");
    // It fails only when tracing is off.
    let _ = span.set_parent(round);
    span.set_attribute("attempt", i64::from(attempt));

    let began = Instant::now();
    let replied = work.instrument(span.clone()).await;
    let (outcome, error) = match &replied {
        Ok(Reply::Done(_) | Reply::Need(_)) => (JobOutcome::Done, None),
        Ok(Reply::Wait(_)) => (JobOutcome::Parked, None),
        Ok(Reply::Refused(problem)) => (JobOutcome::Refused, Some(problem.to_string())),
        Ok(Reply::Failed(cause) | Reply::Unusable(cause)) => (JobOutcome::Failed, Some(cause.clone())),
        Err(error) => (JobOutcome::Error, Some(format!("{error:#}"))),
    };
    metrics::count_job(stage, outcome, began.elapsed());
    span.set_attribute("outcome", outcome.name());
    span.set_status(error.map_or(Status::Unset, Status::error));
    replied
}

fn observe_wait(job: &Job, queued_at: SystemTime, round: &Context) {
    let (stage, now) = (job.task.stage(), SystemTime::now());
    let waited = now.duration_since(queued_at).unwrap_or_default();
    metrics::count_wait(stage, waited);
    if let Some(pipeline) = PIPELINE.get() {
        let attributes =
            [("stage", stage.to_string()), ("run", job.run.to_string()), ("job", job.id.to_string())];
        let span = pipeline.tracer.span_builder("queued").with_start_time(now - waited);
        let span = span.with_attributes(attributes.map(|(key, value)| KeyValue::new(key, value)));
        span.start_with_context(&pipeline.tracer, round).end_with_timestamp(now);
    }
}
