//! What the command line prints about runs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Asset, BatchId, Check, Exchange, Finding, JobId, Media, ModelRole, PlaySummary, RunId, Stage, Tally,
    Usage,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    Running,
    /// For an answer in the inbox, or for a rate limit to pass.
    Waiting,
    /// Unfinished, and no process drives it.
    Interrupted,
    Stopped,
    Passed,
    Short,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub run: RunId,
    /// The id of its OpenTelemetry trace.
    pub trace: String,
    pub state: RunState,
    /// Why it ended.
    pub reason: String,
    pub name: String,
    pub title: String,
    pub batch: Option<BatchId>,
    pub model: String,
    /// The roles that a model plays.
    pub roles: BTreeMap<ModelRole, String>,
    pub usage: Usage,
    /// Milliseconds since the Unix epoch.
    pub started: u64,
    /// Time spent running.
    pub seconds: f64,
    pub target: f64,
    /// The number of the best version.
    pub best: Option<u32>,
    pub score: Option<f64>,
    /// Only for a run of a batch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    #[serde(flatten)]
    pub summary: Summary,
    pub versions: Vec<VersionReport>,
    pub calls: Vec<Call>,
    /// Generated art, made or not.
    pub assets: Vec<Asset>,
    /// Those that are not done.
    pub jobs: Vec<JobReport>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct JobReport {
    pub job: JobId,
    pub stage: Stage,
    pub task: String,
    /// How many times it has been opened again, after a failure or a wait.
    pub retry: u32,
    #[serde(flatten)]
    pub state: JobState,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum JobState {
    /// Queued, or with a worker.
    Open,
    /// For other jobs, or for something outside.
    Waiting,
    Failed {
        cause: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Call {
    /// 0 for the first version.
    pub round: u32,
    #[serde(flatten)]
    pub exchange: Exchange,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VersionReport {
    /// From 1.
    pub n: u32,
    pub round: u32,
    pub hash: String,
    pub score: f64,
    pub kept: bool,
    /// Why it was kept or rejected.
    pub reason: String,
    /// What was built or changed.
    pub notes: Vec<String>,
    pub checks: Vec<Check>,
    pub findings: Vec<Finding>,
    pub fixed: Vec<String>,
    pub play: PlaySummary,
    pub media: Media,
}
