//! This process's Prometheus metrics. No label holds an id.
//!
//! Prometheus sees no increase in a series' first sample, so each is created at 0 as soon as its labels are known.

use std::fmt::Display;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use playproof_proto::{Change, Entry, ModelRole, RunState, Stage, Usage, Verdict};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels = Vec<(&'static str, String)>;
type Times = Family<Labels, Histogram>;

static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

struct Metrics {
    registry: Registry,
    queued: Family<Labels, Gauge>,
    slots: Family<Labels, Gauge>,
    wait_seconds: Times,
    job_seconds: Times,
    jobs: Family<Labels, Counter>,
    retries: Family<Labels, Counter>,
    runs: Family<Labels, Counter>,
    findings: Family<Labels, Counter>,
    model_calls: Family<Labels, Counter>,
    model_seconds: Times,
    tokens: Family<Labels, Counter>,
    dollars: Family<Labels, Counter<f64, AtomicU64>>,
}

impl Metrics {
    fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, metric: M, name: &str, help: &str) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        // From 4 ms to over an hour.
        let times =
            || Times::new_with_constructor(|| Histogram::new(exponential_buckets(1.0 / 256.0, 2.0, 21)));
        let mut registry = Registry::with_prefix("playproof");
        let to = &mut registry;
        Self {
            queued: add(to, Family::default(), "queued_jobs", "Messages in the broker"),
            slots: add(to, Family::default(), "slots", "Jobs that this process can work on at once"),
            wait_seconds: add(to, times(), "queue_wait_seconds", "From queueing a job to its first attempt"),
            job_seconds: add(to, times(), "job_seconds", "The work of one attempt"),
            jobs: add(to, Family::default(), "jobs", "Attempts that have ended"),
            retries: add(to, Family::default(), "retries", "Attempts after an error or a worker's death"),
            runs: add(to, Family::default(), "runs", "Runs that this process has ended"),
            findings: add(to, Family::default(), "findings", "Findings of judged versions"),
            model_calls: add(to, Family::default(), "model_calls", "Requests to models"),
            model_seconds: add(to, times(), "model_call_seconds", "From a request to its answer"),
            tokens: add(to, Family::default(), "model_tokens", "Tokens paid for"),
            dollars: add(to, Family::default(), "model_dollars", "The cost of models that have a price"),
            registry,
        }
    }
}

pub fn render() -> String {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry).expect("a string takes any text");
    text
}

fn label(name: &'static str, value: impl Display) -> Labels {
    vec![(name, value.to_string())]
}

fn and(mut labels: Labels, name: &'static str, value: impl Display) -> Labels {
    labels.push((name, value.to_string()));
    labels
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum JobOutcome {
    Done,
    Parked,
    Refused,
    Failed,
    /// It will be tried again.
    Error,
}

impl JobOutcome {
    const ALL: [Self; 5] = [Self::Done, Self::Parked, Self::Refused, Self::Failed, Self::Error];

    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Parked => "parked",
            Self::Refused => "refused",
            Self::Failed => "failed",
            Self::Error => "error",
        }
    }
}

pub fn serve_stage(stage: Stage, slots: usize) {
    let labels = label("stage", stage);
    METRICS.slots.get_or_create(&labels).set(slots as i64);
    METRICS.wait_seconds.get_or_create_owned(&labels);
    METRICS.job_seconds.get_or_create_owned(&labels);
    METRICS.retries.get_or_create_owned(&labels);
    for outcome in JobOutcome::ALL {
        METRICS.jobs.get_or_create_owned(&and(labels.clone(), "outcome", outcome.name()));
    }
}

pub fn serve_coordinator() {
    for state in [RunState::Passed, RunState::Short, RunState::Failed, RunState::Stopped] {
        METRICS.runs.get_or_create_owned(&label("state", state));
    }
    for verdict in [Verdict::Confirmed, Verdict::Unverifiable, Verdict::Contradicted] {
        METRICS.findings.get_or_create_owned(&label("verdict", verdict));
    }
}

pub fn set_depth(role: impl Display, lane: impl Display, waiting: u64, taken: u64) {
    let labels = and(label("role", role), "lane", lane);
    for (state, count) in [("waiting", waiting), ("taken", taken)] {
        METRICS.queued.get_or_create(&and(labels.clone(), "state", state)).set(count.cast_signed());
    }
}

/// A gap in the graph is truer than the last depths that the broker gave.
pub fn forget_depths() {
    METRICS.queued.clear();
}

/// Only the process that appended the entry counts it, so sums over coordinators are right.
pub fn count_entry(entry: &Entry) {
    for change in &entry.changes {
        match change {
            Change::Ended { state, .. } => {
                METRICS.runs.get_or_create(&label("state", state)).inc();
            }
            Change::VersionJudged { judgement, .. } => {
                for finding in &judgement.findings {
                    METRICS.findings.get_or_create(&label("verdict", finding.verdict)).inc();
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn count_wait(stage: Stage, time: Duration) {
    METRICS.wait_seconds.get_or_create(&label("stage", stage)).observe(time.as_secs_f64());
}

pub(crate) fn count_retry(stage: Stage) {
    METRICS.retries.get_or_create(&label("stage", stage)).inc();
}

pub(crate) fn count_job(stage: Stage, outcome: JobOutcome, time: Duration) {
    METRICS.jobs.get_or_create(&and(label("stage", stage), "outcome", outcome.name())).inc();
    METRICS.job_seconds.get_or_create(&label("stage", stage)).observe(time.as_secs_f64());
}

#[derive(Debug)]
pub(crate) struct ModelMeters(Labels);

impl ModelMeters {
    pub fn new(model: String, role: ModelRole) -> Self {
        let meters = Self(and(label("model", model), "role", role));
        meters.count_usage(Usage::default());
        METRICS.model_seconds.get_or_create_owned(&meters.0);
        METRICS.model_calls.get_or_create_owned(&and(meters.0.clone(), "outcome", "answered"));
        meters
    }

    pub fn count_answer(&self, usage: Usage, time: Duration) {
        self.count_call("answered");
        self.count_usage(usage);
        METRICS.model_seconds.get_or_create(&self.0).observe(time.as_secs_f64());
    }

    pub fn count_call(&self, outcome: &str) {
        METRICS.model_calls.get_or_create(&and(self.0.clone(), "outcome", outcome)).inc();
    }

    fn count_usage(&self, usage: Usage) {
        for (kind, tokens) in [("input", usage.input_tokens), ("output", usage.output_tokens)] {
            METRICS.tokens.get_or_create(&and(self.0.clone(), "type", kind)).inc_by(tokens);
        }
        METRICS.dollars.get_or_create(&self.0).inc_by(usage.dollars);
    }
}
