//! A run's append-only history.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::Playtest;
use crate::{
    Baseline, BatchId, Budget, Candidate, Designed, Direction, File, Finding, Game, Job, JobId, Judgement,
    Key, Media, Policy, Reply, Rubric, RunId, RunState, Severity, Spec,
};

/// What the user asked for. Everything that decides the outcome is here, so any coordinator decides alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Request {
    /// The doc's or game's path, as typed.
    pub name: String,
    pub purpose: Purpose,
    pub source: Source,
    /// Where the doc was, so that `resume` can see edits to it.
    pub doc_path: Option<String>,
    /// The first version, when the user supplies it, and its hash.
    pub game: Option<(Key<Game>, String)>,
    pub template: Option<crate::TemplateSource>,
    /// The model of every role that has none of its own.
    pub model: String,
    pub direction: Direction,
    pub budget: Budget,
    pub seed: u64,
    pub rubric: Rubric,
    /// Whether a command drives it with a broker of its own, or a fleet does.
    pub is_local: bool,
    /// A batch's jobs give way to those of single runs.
    pub batch: Option<BatchId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// UTF-8 text for the designer.
    Doc(Key<File>),
    /// Frozen already: another run's spec, or an empty one for a game without a doc.
    Spec { spec: Key<Spec>, title: String },
    /// A copy of the spec that this design run makes.
    Design(RunId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Fix the game until it meets the doc.
    Improve(Limits),
    /// Judge the game once, and change nothing.
    Test(Gate),
    /// Only make the spec, for these runs of a batch.
    Design(Vec<RunId>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// Fixes after the first version.
    pub rounds: u32,
    /// Rounds in a row without gain.
    pub plateau: u32,
    /// Time spent running; time stopped or waiting does not count.
    pub seconds: u64,
    /// Go on past the target, until the rounds are used.
    pub polish: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gate {
    pub fail_on: Severity,
    /// Checks that must pass.
    pub required: Vec<String>,
    pub baseline: Option<Key<Baseline>>,
    /// Ids of the baseline's accepted findings.
    pub accepted: Vec<String>,
}

/// An event and what was decided about it. Reading a journal applies the changes and never decides again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// Milliseconds since the Unix epoch.
    pub at: u64,
    pub event: Event,
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "an entry holds one event, and nearly all are replies")]
pub enum Event {
    Submitted(Box<Request>),
    Replied {
        job: JobId,
        reply: Reply,
        /// How long its worker took. Nothing is decided by it.
        worked_ms: u64,
    },
    Stopped,
    /// The request may differ: in its limits, in who drives it, or in its doc and notes, which revises the spec.
    Resumed(Box<Request>),
    /// What a job waited for has come.
    Woken(JobId),
    /// The design run that this one waited for has ended.
    Designed(Designed),
    /// `gc` has claimed the ended run. Nothing follows, so a racing `resume` loses.
    Deleted,
}

/// Changes that name no version apply to the newest one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "an entry holds only a few changes")]
pub enum Change {
    Opened(Box<Job>),
    /// A job leaves the run because another continues or retries it.
    Replaced(JobId),
    SpecFrozen {
        spec: Key<Spec>,
        title: String,
    },
    /// Drops the jobs in hand. Versions so far were judged by a spec that is about to change.
    Revised,
    RoundBegan,
    PoliciesWritten(Key<Vec<Policy>>),
    /// Replaces the list of those that wait to be judged.
    CandidatesQueued(Vec<Candidate>),
    VersionAdded(Candidate),
    /// It failed the smoke test, and gets a quick repair in place of a playtest.
    VersionBroken(Vec<Finding>),
    VersionPlayed(Key<Playtest>),
    VersionFilmed(Media),
    VersionJudged {
        judgement: Judgement,
        score: f64,
        kept: bool,
        reason: String,
    },
    VersionReviewed {
        kept: bool,
        reason: String,
    },
    Ended {
        state: RunState,
        reason: String,
    },
}
