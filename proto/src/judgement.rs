//! The verifier's result for one version: all that the coordinator knows about its quality.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Finding, Verdicts};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Judgement {
    pub checks: Vec<Check>,
    /// Confirmed first, then by severity.
    pub findings: Vec<Finding>,
    /// Ids of earlier findings whose place was reached with the fault gone.
    pub fixed: Vec<String>,
    /// What it takes away from the best version, if that is more than a repair needs.
    pub deletion: Option<String>,
    pub play: PlaySummary,
    /// What became of the claims of a model critic, and of the builtin one.
    pub model_claims: Verdicts,
    pub builtin_claims: Verdicts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    pub id: String,
    /// The rubric criterion that it counts towards.
    pub criterion: String,
    pub result: CheckResult,
    /// In `unit`.
    pub expected: Option<f64>,
    pub measured: Option<f64>,
    pub unit: String,
    /// The doc line that asks for it.
    pub line: Option<u32>,
    /// One sentence for a person: what was seen, or why it is unknown.
    pub note: String,
    /// Ids of the findings that make it fail.
    pub findings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckResult {
    Pass,
    Fail,
    /// Earns nothing, and stays in the denominator.
    Unknown,
    NotApplicable,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlaySummary {
    /// The page that was opened.
    pub page: String,
    /// How much the game exposes, such as `searchable`.
    pub contract: String,
    /// Tapes are comparable only within one browser build.
    pub browser: String,
    pub reached_gameplay: bool,
    pub game_seconds: f64,
    pub filmed_seconds: f64,
    pub deterministic: bool,
    /// Covers what the bots saw, and no timings.
    pub state_hash: String,
    /// What a reader should know of the play itself, such as "the harness cannot control X".
    pub notes: Vec<String>,
}
