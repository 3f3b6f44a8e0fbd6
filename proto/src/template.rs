//! Where a run's template comes from.

use std::collections::BTreeMap;

use bytes::Bytes;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Key;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TemplateSource {
    /// Embedded in the binary, under this name.
    Builtin(String),
    /// The user's own. It is stored with the run, because a fleet's workers share no disk.
    Folder(Key<TemplateFolder>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TemplateFolder {
    pub name: String,
    /// By relative path, with `/` between segments.
    pub files: BTreeMap<String, Bytes>,
}
