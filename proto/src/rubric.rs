//! How checks add up to a score.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The criterion that holds every requirement of the doc.
pub const MATCHES_DOC: &str = "matches_doc";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rubric {
    /// The score that a run must reach, from 0 to 1.
    pub target: f64,
    /// By criterion. A criterion earns its weight times the share of its checks that pass.
    pub weights: BTreeMap<String, f64>,
    /// The user's own checks. Each is also a criterion in `weights`.
    pub checks: Vec<CustomCheck>,
}

impl Default for Rubric {
    fn default() -> Self {
        let weights = [
            ("boots_cleanly", 15.0),
            ("no_runtime_errors", 10.0),
            ("completable", 20.0),
            ("collectibles_reachable", 10.0),
            ("collision_integrity", 10.0),
            ("fair_difficulty", 10.0),
            ("performance", 5.0),
            (MATCHES_DOC, 15.0),
            ("feel", 5.0),
        ];
        let weights = weights.into_iter().map(|(name, weight)| (name.to_owned(), weight)).collect();
        Self { target: 0.9, weights, checks: Vec::new() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CustomCheck {
    pub id: String,
    /// A CEL expression over telemetry; true passes.
    pub cel: String,
}
