//! The settings of one model.

use std::num::{NonZeroU64, NonZeroUsize};

use playproof_proto::Price;
use serde::Deserialize;

/// One `[models.NAME]` table.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ModelSettings {
    /// `PROVIDER/ID`, unless the table's own name is that.
    pub model: Option<String>,
    pub url: Option<String>,
    pub key_variable: Option<String>,
    pub price: Option<Price>,
    pub concurrency: Option<NonZeroUsize>,
    pub max_output: Option<NonZeroU64>,
    /// False for a model that takes only text.
    pub vision: Option<bool>,
    /// Frames of video a second that Gemini looks at.
    pub fps: Option<f64>,
    pub timeout: Option<NonZeroU64>,
    /// An agent of the user's own, and the variables that it may see.
    pub command: Vec<String>,
    pub variables: Vec<String>,
}
