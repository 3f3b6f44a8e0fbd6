//! Spans within a job leave only after the job's own, so that a killed worker leaves no orphans in the trace.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use opentelemetry::Context;
use opentelemetry::trace::SpanId;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{BatchSpanProcessor, Span, SpanData, SpanProcessor};

#[derive(Debug)]
pub struct Families {
    batches: Arc<BatchSpanProcessor>,
    /// By the span that has yet to end. `tracing` ends no span before its children.
    descendants: Mutex<HashMap<SpanId, Vec<SpanData>>>,
}

impl Families {
    pub fn new(batches: Arc<BatchSpanProcessor>) -> Self {
        Self { batches, descendants: Mutex::default() }
    }
}

impl SpanProcessor for Families {
    fn on_start(&self, _: &mut Span, _: &Context) {}

    fn on_end(&self, span: SpanData) {
        let mut descendants = self.descendants.lock().expect("nothing panics while it holds the map");
        let (parent, is_outermost) = (span.parent_span_id, span.parent_span_is_remote);
        let own = descendants.remove(&span.span_context.span_id());
        let family = std::iter::once(span).chain(own.into_iter().flatten());
        // One with no parent at all belongs to no run, and is dropped.
        if is_outermost {
            family.for_each(|span| self.batches.on_end(span));
        } else if parent != SpanId::INVALID {
            descendants.entry(parent).or_default().extend(family);
        }
    }

    fn force_flush(&self) -> OTelSdkResult {
        self.batches.force_flush()
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        self.batches.shutdown_with_timeout(timeout)
    }
}
