//! An OTLP/HTTP receiver that keeps what it decodes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::common::v1::KeyValue;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use prost::Message;

use crate::harness::wait_until;

pub struct Collector {
    pub port: u16,
    spans: Arc<Mutex<Vec<Span>>>,
    _runtime: tokio::runtime::Runtime,
}

#[derive(Debug, Clone)]
pub struct Span {
    pub trace: String,
    pub id: String,
    /// Empty for a root.
    pub parent: String,
    pub name: String,
    pub nanoseconds: (u64, u64),
    pub error: Option<String>,
    /// With those of its process.
    pub attributes: BTreeMap<String, String>,
}

impl Collector {
    pub fn start() -> Self {
        let spans = Arc::<Mutex<Vec<Span>>>::default();
        let kept = spans.clone();
        let receive = async move |body: bytes::Bytes| kept.lock().unwrap().extend(decode(body));
        let (port, _runtime) =
            super::serve(axum::Router::new().route("/v1/traces", axum::routing::post(receive)));
        Self { port, spans, _runtime }
    }

    pub fn spans(&self) -> Vec<Span> {
        self.spans.lock().unwrap().clone()
    }

    pub fn named(&self, name: &str) -> Vec<Span> {
        self.spans().into_iter().filter(|span| span.name == name).collect()
    }

    #[track_caller]
    pub fn wait_for(&self, name: &str) -> Span {
        wait_until(&format!("the span `{name}` arrives"), || !self.named(name).is_empty());
        self.named(name).remove(0)
    }

    /// Every span so far is in this trace, once, and descends from its only root.
    #[track_caller]
    pub fn assert_one_trace(&self, trace: &str) {
        let spans = self.spans();
        let parents: BTreeMap<_, _> = spans.iter().map(|span| (&span.id, &span.parent)).collect();
        assert_eq!(parents.len(), spans.len(), "a span came twice: {spans:#?}");
        let mut roots = BTreeSet::new();
        for span in &spans {
            assert_eq!(span.trace, trace, "{span:?}");
            let line: Vec<_> = std::iter::successors(Some(&span.id), |id| parents.get(id).copied()).collect();
            let [.., root, above] = line[..] else { unreachable!() };
            assert_eq!(above, "", "an ancestor is missing: {span:?}");
            roots.insert(root);
        }
        assert_eq!(roots.len(), 1);
    }
}

fn decode(body: bytes::Bytes) -> Vec<Span> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let mut spans = Vec::new();
    for process in ExportTraceServiceRequest::decode(body).unwrap().resource_spans {
        let shared = process.resource.unwrap().attributes;
        spans.extend(process.scope_spans.into_iter().flat_map(|scope| scope.spans).map(|span| Span {
            trace: hex(&span.trace_id),
            id: hex(&span.span_id),
            parent: hex(&span.parent_span_id),
            nanoseconds: (span.start_time_unix_nano, span.end_time_unix_nano),
            error: span.status.filter(|status| status.code == 2).map(|status| status.message),
            attributes: shared.iter().chain(&span.attributes).map(attribute).collect(),
            name: span.name,
        }));
    }
    spans
}

fn attribute(pair: &KeyValue) -> (String, String) {
    let value = match pair.value.clone().unwrap().value.unwrap() {
        Value::StringValue(text) => text,
        Value::IntValue(number) => number.to_string(),
        other => format!("{other:?}"),
    };
    (pair.key.clone(), value)
}
