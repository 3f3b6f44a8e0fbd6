//! Calls to models: who is asked, what they are shown, and what it cost.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::PolicyPlay;
use crate::{AssetPlan, File, Footage, Game, Key, Stage, Task};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModelRole {
    Designer,
    Builder,
    Player,
    Critic,
    Fixer,
    Reviewer,
}

impl ModelRole {
    pub const ALL: [Self; 6] =
        [Self::Designer, Self::Builder, Self::Player, Self::Critic, Self::Fixer, Self::Reviewer];

    /// The workers that make this role's calls, and so need its key. Never the recorders.
    pub fn stage(self) -> Stage {
        match self {
            Self::Designer => Stage::Designer,
            Self::Builder => Stage::Builder,
            Self::Player | Self::Critic | Self::Reviewer => Stage::Critic,
            Self::Fixer => Stage::Fixer,
        }
    }
}

/// How the user wants models to work on a run. Every job carries it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Direction {
    /// A role that is absent is `builtin`'s, or unplayed.
    pub cast: BTreeMap<ModelRole, Casting>,
    /// Part of every cache key.
    pub seed: u64,
    /// Take no reply from the cache.
    pub fresh: bool,
    /// Fixes to try in each round.
    pub candidates: u32,
    /// One critic for each clip and a lead who merges them, in place of one pass.
    pub panel: bool,
    /// What the user has asked for since the doc, oldest first.
    pub notes: Vec<String>,
    /// `None` makes no asset, and needs no assets worker.
    pub assets: Option<AssetPlan>,
    /// The user's own plays, which every version is given beside the bots'.
    pub tapes: Vec<Key<crate::SavedTape>>,
}

/// Only a name travels. Each worker looks up its endpoint and key in its own settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Casting {
    pub model: String,
    pub price: Option<Price>,
    /// The most tokens in one reply.
    pub max_output: u64,
    pub sight: Sight,
}

/// How a model takes film.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    Video,
    Stills,
    None,
}

/// In dollars for a million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
}

impl Casting {
    pub fn usage(&self, input_tokens: u64, output_tokens: u64) -> Usage {
        let cost =
            |price: Price| (input_tokens as f64 * price.input + output_tokens as f64 * price.output) / 1e6;
        Usage {
            calls: 1,
            cached_calls: 0,
            input_tokens,
            output_tokens,
            dollars: self.price.map_or(0.0, cost),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prompt {
    /// One line for lists, such as "Fix version 2".
    pub title: String,
    pub system: String,
    pub parts: Vec<Part>,
    /// The JSON Schema of the reply.
    pub schema: String,
    /// For an agent, the files to work in. Its changes become the reply's `edits`.
    pub workspace: Option<Key<Game>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    /// Sent as video to models that take it, and as its stills to the others.
    Film(Film),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Film {
    pub label: String,
    /// Names what is shown, for the cache: two encodings of one tape on one version are the same film.
    pub identity: String,
    /// MP4.
    pub video: Key<File>,
    pub seconds: f64,
    pub stills: Vec<Still>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Still {
    pub tick: u32,
    /// JPEG.
    pub image: Key<File>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AskTask {
    pub role: ModelRole,
    pub prompt: Key<Prompt>,
    /// An estimate, to reserve against the budget.
    pub input_tokens: u64,
    /// The coordinator lowers it to what the budget allows.
    pub max_output: u64,
    /// How often the provider has been down for this call.
    pub outages: u32,
    /// How often it has been told to slow down.
    pub rate_limits: u32,
}

/// What a model said, as it is stored and cached.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    pub text: String,
    /// Why the text is no content: it was cut off, refused or blocked.
    pub defect: Option<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Exchange {
    pub role: ModelRole,
    pub model: String,
    pub prompt: Key<Prompt>,
    pub answer: Key<Answer>,
    pub usage: Usage,
}

/// A reply from the cache costs no tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Usage {
    pub calls: u32,
    pub cached_calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// 0 for a model without a price.
    pub dollars: f64,
}

impl Usage {
    pub fn tokens(&self) -> u64 {
        self.input_tokens + self.output_tokens
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.cached_calls += other.cached_calls;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.dollars += other.dollars;
    }
}

impl std::iter::Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(usages: I) -> Self {
        usages.fold(Self::default(), |mut total, usage| {
            total += usage;
            total
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Budget {
    pub tokens: u64,
    pub dollars: Option<f64>,
}

/// A job that cannot go on yet. It holds no worker, and survives any crash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wait {
    pub reason: String,
    pub until: Until,
    /// What to do then.
    pub task: Task,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// Milliseconds since the Unix epoch.
    Time(u64),
    /// The inbox request with this id has an answer.
    Answered(String),
}

/// A way of playing that the player model wrote. It runs in the page, with no model call for each action.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Policy {
    pub name: String,
    /// The ids of the requirements that it sets out to show.
    pub shows: Vec<String>,
    /// JavaScript.
    pub source: String,
    /// On the version that it last played.
    pub played: PolicyPlay,
    pub footage: Option<Footage>,
}

/// The id of the one check of feel that a critic rates.
pub const FEEL_RATING: &str = "critic_feel";

/// A critic's opinion of something that play cannot measure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    /// The id of the check.
    pub check: String,
    /// `None` when the critic could not tell, or failed.
    pub passes: Option<bool>,
    pub reason: String,
    /// Indexes of the claims that it rests on. If one is contradicted, the rating does not count.
    pub rests_on: Vec<usize>,
}
