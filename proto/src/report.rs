//! What the command line prints about runs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Check, Exchange, Finding, Media, ModelRole, PlaySummary, RunId, Usage};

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
    pub state: RunState,
    /// Why it ended.
    pub reason: String,
    pub name: String,
    pub title: String,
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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    #[serde(flatten)]
    pub summary: Summary,
    pub versions: Vec<VersionReport>,
    pub calls: Vec<Call>,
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
