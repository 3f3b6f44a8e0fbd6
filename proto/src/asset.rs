//! Generated art: what a template can draw, what a spec asks for, and what came of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Candidate, File, Key, Spec};

/// The script that carries a game's assets. Only the assets stage writes it.
pub const ASSETS_FILE: &str = "generated-assets.js";

/// The services that the user chose. Only names travel; each worker has its own addresses and keys.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AssetPlan {
    pub pictures: Option<String>,
    pub models: Option<String>,
    /// Whether Blender scripts may run.
    pub scripts: bool,
    /// The most assets in the run, over all revisions of its spec.
    pub limit: u32,
}

/// A place in a template that generated art can fill.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    /// What any art for it must be like. It is added to each prompt.
    pub about: String,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    /// A PNG of exactly these pixels.
    Picture { width: u16, height: u16 },
    /// A PNG with no background, trimmed, that fits within these pixels.
    Sprite { width: u16, height: u16 },
    /// A GLB that stands on the origin, `size` along its longest side.
    Model { size: f64, triangles: u32 },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AssetRequest {
    /// The slot's name.
    pub name: String,
    pub slot: Slot,
    pub recipe: Recipe,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    /// Text to a picture or to a model.
    Prompt(String),
    /// Text to a picture, and that picture to a model.
    ViaPicture(String),
    /// Python for Blender.
    Script(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FurnishTask {
    pub spec: Key<Spec>,
    pub version: Candidate,
    /// What the run has begun to make for earlier specs.
    pub earlier: Vec<AssetRequest>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AssetTask {
    pub request: AssetRequest,
    /// How often it has waited for its service.
    pub waits: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Asset {
    /// The slot's name.
    pub name: String,
    /// Empty when no chosen service makes its kind.
    pub service: String,
    /// Paid requests that the run has sent for it, answered or not.
    pub paid_requests: u32,
    #[serde(flatten)]
    pub outcome: AssetOutcome,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum AssetOutcome {
    Made {
        /// PNG or GLB.
        file: Key<File>,
        /// A PNG of a model.
        preview: Option<Key<File>>,
        /// Its measurements, for people.
        summary: String,
    },
    /// The game draws its own art in the slot.
    Failed { cause: String },
}

/// What is known of a paid request. A run keeps at most one of each kind.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Receipt {
    /// Written before it is sent, in milliseconds since the Unix epoch.
    Sent(u64),
    /// The service's id for work that it has begun.
    Begun(String),
    /// Where to download the result.
    Ready(String),
    Delivered(Key<File>),
    Failed(String),
}

impl AssetPlan {
    pub fn services(&self) -> impl Iterator<Item = &str> {
        self.pictures.iter().chain(&self.models).map(String::as_str)
    }

    /// Who would make it, or which service the run lacks.
    pub fn maker(&self, request: &AssetRequest) -> Result<&str, &'static str> {
        let pictures = self.pictures.as_deref().ok_or("--assets names no service that makes pictures");
        let models = self.models.as_deref().ok_or("--assets names no service that makes models");
        match (&request.recipe, request.slot.shape) {
            (Recipe::Script(_), _) => {
                self.scripts.then_some("blender").ok_or("a script needs `--assets blender`")
            }
            (Recipe::ViaPicture(_), Shape::Model { .. }) => pictures.and(models),
            (_, Shape::Model { .. }) => models,
            _ => pictures,
        }
    }
}

impl std::fmt::Display for Asset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.outcome {
            AssetOutcome::Made { summary, .. } => {
                write!(f, "{}: {summary}, from {}", self.name, self.service)
            }
            AssetOutcome::Failed { cause } => {
                write!(f, "{}: not made, so the game draws its own: {cause}", self.name)
            }
        }
    }
}
