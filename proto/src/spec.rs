//! A design doc's requirements as checks. Frozen before the first version is built.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spec {
    pub title: String,
    /// The text that the requirements cite, followed by the user's notes, one to a line. Empty without a doc.
    #[serde(default)]
    pub doc: String,
    /// The template to build from. `None` when a game is only tested.
    pub template: Option<String>,
    pub requirements: Vec<Requirement>,
    /// Choices of look that the template knows, such as `theme: forest`.
    pub style: BTreeMap<String, String>,
    /// Art to generate for the template's slots, if the user has chosen a service.
    #[serde(default)]
    pub assets: Vec<crate::AssetRequest>,
    /// Lines that get no check, each with the reason: story, credits, TBD, what every kit game has.
    pub skipped: Vec<SkippedLine>,
    /// What the reader assumed or put in another thing's place, for the user to see.
    #[serde(default)]
    pub assumptions: Vec<String>,
    /// Stock checks that cannot apply, such as `completable` in an endless game.
    pub not_applicable: BTreeSet<String>,
    /// The template's script for metrics of its own, if a requirement is on one.
    pub measure: Option<String>,
    /// Counters that lead to the win, each with the value to bring it to. The solver steers by them.
    #[serde(default)]
    pub aims: BTreeMap<String, f64>,
    /// JavaScript expressions about the game's page. The metric `interface.ID` is 1 if that one stays true in play.
    #[serde(default)]
    pub interface: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    /// The id of its check. Unique in a spec.
    pub id: String,
    /// From 1.
    pub line: u32,
    /// The doc's own words.
    pub text: String,
    pub demand: Demand,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Demand {
    /// Play decides.
    Measure(Target),
    /// Passes when the CEL expression is true on the telemetry of at least one recorded play.
    Holds { cel: String },
    /// Only the critic's eye can tell.
    Rated { look_for: String },
    /// Understood, and beyond what the template can build. Its check fails.
    Unsupported { reason: String },
    /// Not understood. Its check is unknown.
    Unread { reason: String },
}

/// One line, for prompts.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {}, {:?}): ", self.id, self.line, self.text)?;
        match &self.demand {
            Demand::Measure(Target { metric, value, min, max, .. }) => {
                let round = |value: &f64| (value * 1000.0).round() / 1000.0;
                write!(f, "{metric} is ")?;
                match (min.as_ref().map(round), max.as_ref().map(round)) {
                    (Some(min), Some(max)) if min < max => write!(f, "{}, from {min} to {max}", round(value)),
                    (Some(min), None) => write!(f, "at least {min}"),
                    (None, Some(max)) => write!(f, "at most {max}"),
                    _ => write!(f, "{}", round(value)),
                }
            }
            Demand::Holds { cel } => write!(f, "true of at least one play: {cel}"),
            Demand::Rated { look_for } => write!(f, "a critic must see: {look_for}"),
            Demand::Unsupported { reason } => write!(f, "unsupported: {reason}"),
            Demand::Unread { reason } => write!(f, "not read: {reason}"),
        }
    }
}

/// The range that a metric must fall in. Numbers are in tiles, seconds or counts; a feature is 1 or 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    /// One of the names in `docs/metrics.md`.
    pub metric: String,
    /// What the builder aims for.
    pub value: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// How the doc wrote it, for reports.
    pub unit: Unit,
}

impl Target {
    pub fn accepts(&self, measured: f64) -> bool {
        self.min.is_none_or(|min| measured >= min) && self.max.is_none_or(|max| measured <= max)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unit {
    /// Empty for counts and features.
    pub name: String,
    /// Multiplies tiles or seconds into this unit: 1000 for `ms`.
    pub scale: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SkippedLine {
    pub line: u32,
    pub text: String,
    pub reason: String,
}
