//! Many inputs, crossed with models and seeds, and judged alike.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BatchId, Budget, Casting, File, FindingKind, Game, Key, Limits, Problem, Rubric, RunState, Severity,
    Spec, TemplateSource, Usage,
};

/// All of a batch but its inputs, so that listing batches reads little.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Batch {
    #[serde(rename = "batch")]
    pub id: BatchId,
    /// The paths, as typed.
    pub name: String,
    /// Milliseconds since the Unix epoch.
    pub started: u64,
    pub inputs: usize,
    /// Of those, the ones that got no run.
    pub refused: usize,
    pub terms: Terms,
    /// What some runs may still have, while a `resume` gives them new terms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_terms: Option<Box<Terms>>,
    /// A hash of the inputs and the terms, by which a repeated command finds a submit that was cut short.
    pub fingerprint: String,
    /// Whether every run has been created.
    pub is_submitted: bool,
    pub is_local: bool,
}

/// What holds for every input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// Each builds and fixes.
    pub models: Vec<Entrant>,
    /// Designs, plays, critiques and reviews.
    pub judge: Entrant,
    pub seeds: Vec<u64>,
    pub rubric: Rubric,
    pub limits: Limits,
    /// The least severity of a finding that fails a game which is only tested.
    pub fail_on: Severity,
    /// The tokens are for each run, and the dollars for the whole batch.
    pub budget: Budget,
    pub candidates: u32,
    pub panel: bool,
    pub fresh: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entrant {
    pub name: String,
    /// `None` for `builtin`.
    pub casting: Option<Casting>,
}

/// A doc to build, a game to test, or a game to fix by a doc. Its blobs are the batch's, and each run gets copies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BatchInput {
    /// Its relative path, or a brief's id. Two batches are paired by this.
    pub name: String,
    /// A game without a doc, so no model builds or fixes it.
    pub is_test: bool,
    pub paper: Paper,
    pub game: Option<Key<Game>>,
    pub template: Option<TemplateSource>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    None,
    /// The builtin reader has made the spec.
    Read(Key<Spec>),
    /// A model is to make the spec, once, in a design run.
    Unread(Key<File>),
    /// It gets no run.
    Refused(Problem),
}

/// How a design run ended, as the runs that waited for it are told.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Designed {
    /// The waiting run's own copy.
    Spec {
        spec: Key<Spec>,
        title: String,
    },
    Nothing {
        state: RunState,
        reason: String,
        fault: Option<Fault>,
    },
}

/// Why a run was cut short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// The doc or the game cannot be used.
    Refused,
    /// The builder's or the fixer's replies could not be used. This alone is the model's own failure.
    Unusable,
    /// The next call would have passed the limit on tokens or cost.
    Budget,
    /// A spent quota, a bad key or an outage.
    Provider,
    System,
}

/// What a batch's statistics need of a run, kept in its summary so that they read no journal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub fault: Option<Fault>,
    /// The content hash of the frozen spec.
    pub spec: Option<String>,
    pub browser: Option<String>,
    /// The best score at the end of each round, from round 0.
    pub scores: Vec<f64>,
    /// The kinds confirmed in any version.
    pub found: BTreeSet<FindingKind>,
    /// The kinds confirmed in the best version.
    pub left: BTreeSet<FindingKind>,
    /// By critic.
    pub claims: BTreeMap<String, Verdicts>,
    /// The builder's and the fixer's part of the usage.
    pub building: Usage,
    /// The time that workers spent on its jobs, added up. Time in the queue is no part of it.
    pub work_seconds: f64,
}

/// How many claims got each verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verdicts {
    pub confirmed: u32,
    pub contradicted: u32,
    pub unverifiable: u32,
}

impl Verdicts {
    pub fn total(&self) -> u32 {
        self.confirmed + self.contradicted + self.unverifiable
    }
}

impl AddAssign for Verdicts {
    fn add_assign(&mut self, other: Self) {
        self.confirmed += other.confirmed;
        self.contradicted += other.contradicted;
        self.unverifiable += other.unverifiable;
    }
}
