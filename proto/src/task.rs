//! What each stage is asked, and what it gives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::{Experiment, Playtest, Recording};
use crate::{
    AskTask, Asset, AssetTask, Baseline, Check, Claim, Exchange, File, Finding, Footage, Frames, FurnishTask,
    Game, Judgement, Key, Media, Policy, Rating, Rubric, Spec, Stage, Still, TemplateSource,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Gives `Output::Spec`.
    Design(DesignTask),
    /// Gives `Output::Games`, with one.
    Build(BuildTask),
    /// Needs each of the spec's assets, and writes them into a version. Gives `Output::Furnished`.
    Furnish(FurnishTask),
    /// Gives `Output::Asset`.
    Asset(AssetTask),
    /// A few seconds of play, to catch a game that cannot start. Gives `Output::Smoked`.
    Smoke(PlayTask),
    /// Has the player model write or mend its policies. Gives `Output::Policies`.
    Coach(CoachTask),
    /// Plans every experiment for a version, needs them, and reduces them. Gives `Output::Played`.
    Playtest { play: PlayTask, policies: Option<Key<Vec<Policy>>> },
    /// Gives `Output::Recorded`.
    Experiment(ExperimentTask),
    /// Gives `Output::Media`.
    Edit(EditTask),
    /// Gives `Output::Stills`.
    Stills(Key<Frames>),
    /// Gives `Output::Critique`.
    Critique(CritiqueTask),
    /// Gives `Output::Judged`.
    Verify(VerifyTask),
    /// Gives `Output::Games` or `Output::NoFix`.
    Fix(FixTask),
    /// Compares two versions that measurement cannot separate. Gives `Output::Preference`.
    Review(ReviewTask),
    /// One call to a model. Gives `Output::Answered`.
    Ask(AskTask),
}

impl Task {
    pub fn stage(&self) -> Stage {
        match self {
            Self::Design(_) => Stage::Designer,
            Self::Build(_) => Stage::Builder,
            Self::Smoke(_) | Self::Playtest { .. } | Self::Experiment(_) => Stage::Recorder,
            Self::Edit(_) | Self::Stills(_) => Stage::Media,
            Self::Critique(_) | Self::Coach(_) | Self::Review(_) => Stage::Critic,
            Self::Verify(_) => Stage::Verifier,
            Self::Furnish(_) | Self::Asset(_) => Stage::Assets,
            Self::Fix(_) => Stage::Fixer,
            Self::Ask(ask) => ask.role.stage(),
        }
    }

    /// A word for progress lines and logs, such as `smoke` or `solve`.
    pub fn label(&self) -> String {
        match self {
            Self::Experiment(task) => variant_name(&task.experiment),
            Self::Ask(ask) => format!("ask the {}", ask.role),
            Self::Asset(task) => format!("make the {}", task.request.name),
            other => variant_name(other),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DesignTask {
    /// UTF-8.
    pub doc: Key<File>,
    /// The user's own choice, which overrides an engine that the doc names.
    pub template: Option<TemplateSource>,
    /// The game exists already, so a genre without a kit is no reason to refuse.
    pub game_supplied: bool,
    /// The spec to revise, when the user has edited the doc or left a note.
    pub previous: Option<Key<Spec>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BuildTask {
    /// The user's own choice. Without one, the spec names the template.
    pub template: Option<TemplateSource>,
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
    pub play: PlayTask,
    pub playtest: Key<Playtest>,
    pub media: Media,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VerifyTask {
    pub play: PlayTask,
    pub rubric: Rubric,
    pub playtest: Key<Playtest>,
    pub claims: Vec<Claim>,
    pub ratings: Vec<Rating>,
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
    /// The user's own choice.
    pub template: Option<TemplateSource>,
    pub spec: Key<Spec>,
    pub seed: u64,
    pub base: Reviewed,
    /// The notes of the versions that were kept, oldest first.
    pub history: Vec<String>,
    /// Earlier fixes of `base` that lost, oldest first.
    pub rejected: Vec<RejectedFix>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    pub game: Key<Game>,
    pub hash: String,
    /// What was built or changed.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CoachTask {
    pub play: PlayTask,
    /// Those written for an earlier version.
    pub policies: Option<Key<Vec<Policy>>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReviewTask {
    pub spec: Key<Spec>,
    pub best: Contender,
    pub candidate: Contender,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Contender {
    pub version: Reviewed,
    pub media: Media,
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
    /// Each is judged in turn.
    Games(Vec<Candidate>),
    Furnished {
        version: Candidate,
        assets: Vec<Asset>,
    },
    Asset(Asset),
    Policies(Key<Vec<Policy>>),
    /// The faults that the smoke test met, if any.
    Smoked(Vec<Finding>),
    Played {
        playtest: Key<Playtest>,
        footage: Vec<Footage>,
    },
    Recorded(Key<Recording>),
    Media(Media),
    Stills(Vec<Still>),
    Critique {
        claims: Vec<Claim>,
        ratings: Vec<Rating>,
    },
    Preference {
        prefers_candidate: bool,
        reason: String,
    },
    Answered(Exchange),
    Judged(Judgement),
    NoFix {
        reason: String,
    },
}

fn variant_name(value: &impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        Ok(serde_json::Value::Object(fields)) => fields.keys().cloned().collect(),
        _ => String::new(),
    }
}
