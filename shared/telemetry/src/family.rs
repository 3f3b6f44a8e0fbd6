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

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use opentelemetry::trace::{
        SpanContext, TraceContextExt, TraceFlags, TraceState, Tracer, TracerProvider,
    };
    use opentelemetry_sdk::trace::{SdkTracerProvider, SpanExporter};

    use super::*;

    #[derive(Debug)]
    struct Names(mpsc::Sender<String>);

    impl SpanExporter for Names {
        async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
            batch.into_iter().for_each(|span| self.0.send(span.name.into()).unwrap());
            Ok(())
        }
    }

    #[test]
    fn spans_leave_after_their_job_and_those_of_no_run_never_do() {
        let (sender, names) = mpsc::channel();
        let families = Families::new(Arc::new(BatchSpanProcessor::builder(Names(sender)).build()));
        let provider = SdkTracerProvider::builder().with_span_processor(families).build();
        let tracer = provider.tracer("test");
        let within = |name, parent: &Context| parent.with_span(tracer.start_with_context(name, parent));
        let sent = || provider.force_flush().map(|()| names.try_iter().collect::<Vec<_>>()).unwrap();

        let round = SpanContext::new(1.into(), 1.into(), TraceFlags::SAMPLED, true, TraceState::NONE);
        let job = within("job", &Context::new().with_remote_span_context(round));
        drop(within("upload", &within("call", &job)));
        drop(within("part", &within("stray", &Context::new())));
        assert_eq!(sent(), [""; 0]);
        drop(job);
        assert_eq!(sent(), ["job", "call", "upload"]);
    }
}
