//! A call to a model, as OpenTelemetry's conventions for generative AI describe one. Its text is never recorded.

use std::time::Instant;

use opentelemetry::trace::Status;
use playproof_proto::{ModelRole, Usage};
use tracing::{Span, info_span};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use crate::metrics::ModelMeters;

/// In the conventions' own words.
#[derive(Debug)]
pub struct Callee {
    pub operation: &'static str,
    pub provider: &'static str,
    pub model: String,
    /// Host and port.
    pub server: Option<(String, u16)>,
}

/// Begin one just before the request.
#[derive(Debug)]
pub struct ModelCall {
    span: Span,
    began: Instant,
    meters: ModelMeters,
}

impl ModelCall {
    pub fn begin(callee: Callee, role: ModelRole, max_output: u64) -> Self {
        let Callee { operation, provider, model, server } = callee;
        let span = info_span!(
            "model",
            otel.name = format!("{operation} {model}"),
            otel.kind = "client",
            gen_ai.operation.name = operation,
            gen_ai.provider.name = provider,
            gen_ai.request.model = model,
            gen_ai.request.max_tokens = max_output.cast_signed(),
            "gen_ai.output.type" = "json",
            %role,
        );
        if let Some((host, port)) = server {
            span.set_attribute("server.address", host);
            span.set_attribute("server.port", i64::from(port));
        }
        Self { span, began: Instant::now(), meters: ModelMeters::new(model, role) }
    }

    pub fn answered(self, usage: Usage) {
        self.span.set_attribute("gen_ai.usage.input_tokens", usage.input_tokens.cast_signed());
        self.span.set_attribute("gen_ai.usage.output_tokens", usage.output_tokens.cast_signed());
        self.meters.count_answer(usage, self.began.elapsed());
    }

    /// `kind` is one of a few fixed words. The provider's own message may quote a key.
    pub fn failed(self, kind: &'static str) {
        self.span.set_attribute("error.type", kind);
        self.span.set_status(Status::error(kind));
        self.meters.count_call(kind);
    }
}
