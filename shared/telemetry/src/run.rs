//! A run's own spans: the run, each resume within it, and their rounds.

use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{
    SpanContext, SpanId, SpanKind, Status, TraceContextExt, TraceFlags, TraceId, TraceState,
};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SamplingDecision, SpanData, SpanProcessor};
use playproof_proto::{RunId, RunState, Summary, content_hash};

use crate::export::{PIPELINE, Pipeline, scope};

/// W3C trace context, as a message carries it.
pub type Headers = HashMap<String, String>;

/// The time that a run spent on one round between two resumes. Round 0 makes and judges the first version.
#[derive(Debug, Clone)]
pub struct Round {
    pub epoch: u32,
    pub number: u32,
    /// Milliseconds since the Unix epoch.
    pub began: u64,
    pub ended: u64,
    /// Of the run, at that end.
    pub state: RunState,
    pub reason: String,
    pub best_score: Option<f64>,
}

/// Makes a job a child of its round. Empty when tracing is off.
pub fn headers(run: &RunId, epoch: u32, round: u32) -> Headers {
    let mut headers = Headers::new();
    if let Some(pipeline) = PIPELINE.get() {
        let parent =
            Context::new().with_remote_span_context(context(pipeline, run, round_id(run, epoch, round)));
        TraceContextPropagator::new().inject_context(&parent, &mut headers);
    }
    headers.retain(|_, value| !value.is_empty());
    headers
}

/// Sends the span of an epoch that is over, and those of its `rounds`. The first epoch's is the trace's root.
pub fn send_rounds(summary: &Summary, rounds: &[Round]) {
    let (Some(pipeline), Some(first), Some(last)) = (PIPELINE.get(), rounds.first(), rounds.last()) else {
        return;
    };
    let run = &summary.run;
    let span = |name: String, id, parent, began, round: &Round| {
        let mut attributes = vec![KeyValue::new("run", run.to_string())];
        attributes.extend(round.best_score.map(|score| KeyValue::new("best_score", score)));
        SpanData {
            span_context: context(pipeline, run, id),
            parent_span_id: parent,
            parent_span_is_remote: false,
            span_kind: SpanKind::Internal,
            name: name.into(),
            start_time: UNIX_EPOCH + Duration::from_millis(began),
            end_time: UNIX_EPOCH + Duration::from_millis(round.ended.max(began)),
            attributes,
            dropped_attributes_count: 0,
            events: Default::default(),
            links: Default::default(),
            status: Status::Unset,
            instrumentation_scope: scope(),
        }
    };
    // Lists of traces show only the root's name, so it has to tell the runs apart.
    let (name, parent) = match first.epoch {
        0 => (format!("run {run}"), SpanId::INVALID),
        _ => ("resume".to_owned(), epoch_id(run, 0)),
    };
    let id = epoch_id(run, first.epoch);
    let mut whole = span(name, id, parent, first.began, last);
    if !whole.span_context.is_sampled() {
        return;
    }
    // An epoch that never ended was cut short by a kill or by the next resume.
    let state = if last.state == RunState::Running { RunState::Interrupted } else { last.state };
    whole.attributes.extend([
        KeyValue::new("state", state.to_string()),
        KeyValue::new("reason", last.reason.clone()),
        KeyValue::new("input", summary.name.clone()),
        KeyValue::new("model", summary.model.clone()),
    ]);
    whole.attributes.extend(summary.batch.iter().map(|batch| KeyValue::new("batch", batch.to_string())));
    if state == RunState::Failed {
        whole.status = Status::error(last.reason.clone());
    }
    pipeline.batches.on_end(whole);
    for round in rounds {
        let name = format!("round {}", round.number);
        pipeline.batches.on_end(span(name, round_id(run, round.epoch, round.number), id, round.began, round));
    }
}

/// The standard samplers decide by the trace's id alone, so every process decides alike.
fn context(pipeline: &Pipeline, run: &RunId, span: SpanId) -> SpanContext {
    let trace = TraceId::from_hex(&run.trace_id()).expect("a hash is hex");
    let decision = pipeline.sampler.should_sample(None, trace, "run", &SpanKind::Internal, &[], &[]).decision;
    let flags = TraceFlags::default().with_sampled(decision == SamplingDecision::RecordAndSample);
    SpanContext::new(trace, span, flags, false, TraceState::NONE)
}

fn epoch_id(run: &RunId, epoch: u32) -> SpanId {
    span_id(&format!("{run}/{epoch}"))
}

fn round_id(run: &RunId, epoch: u32, round: u32) -> SpanId {
    span_id(&format!("{run}/{epoch}/{round}"))
}

fn span_id(path: &str) -> SpanId {
    SpanId::from_hex(&content_hash(path.as_bytes())[..16]).expect("a hash is hex")
}
