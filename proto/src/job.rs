//! The work that travels between the coordinator and the stages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::{Experiment, Playtest, Recording};
use crate::{
    Baseline, Check, Claim, File, Finding, Footage, Game, JobId, Judgement, Key, Media, Problem, Rubric,
    RunId, Spec, codec, content_hash,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Designer,
    Builder,
    Recorder,
    Media,
    Critic,
    Verifier,
    Fixer,
}

impl Stage {
    pub const ALL: [Self; 7] = [
        Self::Designer,
        Self::Builder,
        Self::Recorder,
        Self::Media,
        Self::Critic,
        Self::Verifier,
        Self::Fixer,
    ];
}

/// One stage's work on stated inputs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Job {
    pub id: JobId,
    pub run: RunId,
    pub task: Task,
    /// One list for each time that this task replied `Need`, in the order of the tasks that it asked for.
    pub answers: Vec<Vec<Output>>,
    /// How many times `resume` has reopened it after a failure.
    pub retry: u32,
    /// The job that needs this one's output, and which of its needs this is.
    pub parent: Option<(JobId, usize)>,
}

impl Job {
    pub fn new(
        run: RunId,
        task: Task,
        answers: Vec<Vec<Output>>,
        retry: u32,
        parent: Option<(JobId, usize)>,
    ) -> Self {
        let id = JobId(content_hash(&codec::encode(&(&run, &task, &answers, retry, &parent))));
        Self { id, run, task, answers, retry, parent }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Gives `Output::Spec`.
    Design(DesignTask),
    /// Gives `Output::Game`.
    Build(BuildTask),
    /// A few seconds of play, to catch a game that cannot start. Gives `Output::Smoked`.
    Smoke(PlayTask),
    /// Plans every experiment for a version, needs them, and reduces them. Gives `Output::Played`.
    Playtest(PlayTask),
    /// Gives `Output::Recorded`.
    Experiment(ExperimentTask),
    /// Gives `Output::Media`.
    Edit(EditTask),
    /// Gives `Output::Claims`.
    Critique(CritiqueTask),
    /// Gives `Output::Judged`.
    Verify(VerifyTask),
    /// Gives `Output::Game` or `Output::NoFix`.
    Fix(FixTask),
}

impl Task {
    pub fn stage(&self) -> Stage {
        match self {
            Self::Design(_) => Stage::Designer,
            Self::Build(_) => Stage::Builder,
            Self::Smoke(_) | Self::Playtest(_) | Self::Experiment(_) => Stage::Recorder,
            Self::Edit(_) => Stage::Media,
            Self::Critique(_) => Stage::Critic,
            Self::Verify(_) => Stage::Verifier,
            Self::Fix(_) => Stage::Fixer,
        }
    }

    /// A word for progress lines and logs, such as `smoke` or `solve`.
    pub fn label(&self) -> String {
        match self {
            Self::Experiment(task) => variant_name(&task.experiment),
            other => variant_name(other),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DesignTask {
    /// UTF-8.
    pub doc: Key<File>,
    /// The user's own choice, which overrides an engine that the doc names.
    pub template: Option<String>,
    /// The game exists already, so a genre without a kit is no reason to refuse.
    pub game_supplied: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BuildTask {
    pub spec: Key<Spec>,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlayTask {
    pub game: Key<Game>,
    pub spec: Key<Spec>,
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExperimentTask {
    pub game: Key<Game>,
    pub seed: u64,
    pub experiment: Experiment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EditTask {
    /// For the title cards. Without one there is no reel.
    pub title: Option<String>,
    pub footage: Vec<Footage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CritiqueTask {
    pub spec: Key<Spec>,
    pub playtest: Key<Playtest>,
    pub media: Media,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VerifyTask {
    pub play: PlayTask,
    pub rubric: Rubric,
    pub playtest: Key<Playtest>,
    pub claims: Vec<Claim>,
    /// The best version so far, whose findings are tested again.
    pub best: Option<Reviewed>,
    /// A user's accepted findings and regression tapes, which are tested again too.
    pub baseline: Option<Key<Baseline>>,
}

/// A version with what is known about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reviewed {
    pub game: Key<Game>,
    /// `None` when only the smoke test has run.
    pub playtest: Option<Key<Playtest>>,
    pub checks: Vec<Check>,
    /// Never a contradicted one.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FixTask {
    pub spec: Key<Spec>,
    pub seed: u64,
    pub base: Reviewed,
    /// Earlier fixes of `base` that lost, oldest first.
    pub rejected: Vec<RejectedFix>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RejectedFix {
    pub game: Key<Game>,
    pub notes: Vec<String>,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Output {
    Spec {
        spec: Key<Spec>,
        title: String,
    },
    /// `notes` say what was built or changed.
    Game {
        game: Key<Game>,
        hash: String,
        notes: Vec<String>,
    },
    /// The faults that the smoke test met, if any.
    Smoked(Vec<Finding>),
    Played {
        playtest: Key<Playtest>,
        footage: Vec<Footage>,
    },
    Recorded(Key<Recording>),
    Media(Media),
    Claims(Vec<Claim>),
    Judged(Judgement),
    NoFix {
        reason: String,
    },
}

/// What a stage answers. A broken game is a reply; a broken browser or store is an error, and is retried.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Done(Output),
    /// Run these, then call the stage again with their outputs. Nothing waits inside a worker slot.
    Need(Vec<Task>),
    /// The user's input cannot be used, and trying again would not help.
    Refused(Problem),
    /// The system failed on every attempt.
    Failed(String),
}

fn variant_name(value: &impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        Ok(serde_json::Value::Object(fields)) => fields.keys().cloned().collect(),
        _ => String::new(),
    }
}
