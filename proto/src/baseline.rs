//! The file that a team commits beside its game: findings that it accepts, and tapes that guard old fixes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::Point;
use crate::{FindingKind, Tape, Test};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    pub format: u32,
    pub findings: Vec<KnownFinding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KnownFinding {
    pub id: String,
    pub kind: FindingKind,
    pub subject: String,
    pub summary: String,
    /// An accepted finding does not fail `test`. One that is not accepted was fixed, and must stay so.
    pub accepted: bool,
    pub test: Test,
    pub place: Option<Point>,
    pub tape: Option<Tape>,
}
