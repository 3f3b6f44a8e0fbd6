//! Sending spans over OTLP, from a thread of their own and a bounded queue, so that no work waits for a collector.

use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, Instant};

use opentelemetry::trace::TracerProvider;
use opentelemetry::{InstrumentationScope, Key, KeyValue};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{
    BatchConfigBuilder, BatchSpanProcessor, Config, SdkTracer, SdkTracerProvider, ShouldSample, SpanData,
    SpanExporter, SpanProcessor,
};
use playproof_proto::Problem;
use tracing::warn;

use crate::family::Families;

/// How long a collector may leave spans unanswered before nothing waits for it any more.
const PATIENCE: Duration = Duration::from_secs(1);
/// A killed process loses what it has not sent, so this is shorter than the SDK's five seconds.
const SEND_EVERY: Duration = Duration::from_millis(500);

pub(crate) static PIPELINE: OnceLock<Pipeline> = OnceLock::new();
static UNANSWERED_SINCE: Mutex<Option<Instant>> = Mutex::new(None);

pub(crate) struct Pipeline {
    pub batches: Arc<BatchSpanProcessor>,
    pub sampler: Box<dyn ShouldSample>,
    pub tracer: SdkTracer,
}

pub fn is_tracing() -> bool {
    PIPELINE.get().is_some()
}

/// Blocks until the collector has every ended span, and returns whether it has. Once the collector has been silent
/// for a second, this returns at once.
pub fn flush() -> bool {
    let Some(pipeline) = PIPELINE.get() else { return false };
    let patience =
        PATIENCE.saturating_sub(unanswered_since().map_or(Duration::ZERO, |since| since.elapsed()));
    if patience.is_zero() {
        return false;
    }
    // The SDK's own wait cannot be shortened.
    let (sender, flushed) = mpsc::channel();
    std::thread::spawn(move || sender.send(pipeline.batches.force_flush().is_ok()));
    flushed.recv_timeout(patience) == Ok(true) && unanswered_since().is_none()
}

pub(crate) fn scope() -> InstrumentationScope {
    InstrumentationScope::builder("playproof").build()
}

/// `None` when tracing is off.
pub(crate) fn start(service: &str) -> Result<Option<SdkTracer>, Problem> {
    let is = |name, value: &str| variable(name).is_some_and(|given| given.eq_ignore_ascii_case(value));
    let is_off = is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none");
    let Some(endpoint) = otlp_variable("ENDPOINT").filter(|_| !is_off) else { return Ok(None) };
    let exporter = match exporter(&endpoint) {
        Ok(exporter) => exporter,
        Err(cause) => {
            let hint =
                "set OTEL_EXPORTER_OTLP_ENDPOINT to an OTLP/HTTP receiver, such as http://localhost:4318";
            return Err(Problem::new(format!("cannot send traces: {cause}"), hint));
        }
    };
    let mut config = BatchConfigBuilder::default();
    if variable("OTEL_BSP_SCHEDULE_DELAY").is_none() {
        config = config.with_scheduled_delay(SEND_EVERY);
    }
    let mut batches =
        BatchSpanProcessor::builder(Watched(exporter)).with_batch_config(config.build()).build();
    batches.set_resource(&resource(service));
    let batches = Arc::new(batches);
    let provider = SdkTracerProvider::builder().with_span_processor(Families::new(batches.clone())).build();
    let tracer = provider.tracer_with_scope(scope());
    let pipeline = PIPELINE.get_or_init(|| Pipeline { batches, sampler: Config::default().sampler, tracer });
    Ok(Some(pipeline.tracer.clone()))
}

fn exporter(endpoint: &str) -> Result<opentelemetry_otlp::SpanExporter, String> {
    if let Some(protocol) = otlp_variable("PROTOCOL").filter(|protocol| protocol != "http/protobuf") {
        return Err(format!("the protocol is {protocol}, and only http/protobuf is supported"));
    }
    if !endpoint.starts_with("http://") && !endpoint.starts_with("https://") {
        return Err("the endpoint is not an http(s) URL".to_owned());
    }
    opentelemetry_otlp::SpanExporter::builder().with_http().build().map_err(|error| error.to_string())
}

/// What the standard variables say wins over these.
fn resource(service: &str) -> Resource {
    let given = Resource::builder().build();
    let is_given =
        |key: &Key| given.get(key).is_some_and(|value| !value.as_str().starts_with("unknown_service"));
    let defaults = [
        KeyValue::new("service.name", service.to_owned()),
        KeyValue::new("service.version", env!("CARGO_PKG_VERSION")),
        KeyValue::new("service.instance.id", format!("{:016x}", fastrand::u64(..))),
    ];
    Resource::builder()
        .with_attributes(defaults.into_iter().filter(|default| !is_given(&default.key)))
        .build()
}

fn otlp_variable(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn unanswered_since() -> std::sync::MutexGuard<'static, Option<Instant>> {
    UNANSWERED_SINCE.lock().expect("nothing panics while it holds the time")
}

/// Keeps track of whether the collector answers.
#[derive(Debug)]
struct Watched(opentelemetry_otlp::SpanExporter);

impl SpanExporter for Watched {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let was_answering = unanswered_since().is_none();
        unanswered_since().get_or_insert_with(Instant::now);
        let outcome = self.0.export(batch).await;
        match &outcome {
            Ok(()) => *unanswered_since() = None,
            Err(error) if was_answering => {
                warn!(%error, "cannot send spans; they are dropped until the collector answers")
            }
            Err(_) => {}
        }
        outcome
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.0.set_resource(resource);
    }
}
