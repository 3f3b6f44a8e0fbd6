//! What a template says about itself, in its `manifest.yaml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub description: String,
    /// The page to open, within `game/`.
    pub entry: String,
    pub data: DataFile,
    /// The files and folders of a game that a model is always shown.
    pub essential: Vec<String>,
    pub scripts: Scripts,
    /// By name. A name that ends in `*` stands for every name that begins like it.
    pub metrics: BTreeMap<String, Metric>,
}

/// The one file that differs between a kit's games.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DataFile {
    pub file: String,
    /// The global that the file defines.
    pub variable: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scripts {
    pub module: String,
    /// Classic scripts of the game, whose globals the module uses.
    pub preload: Vec<String>,
}

/// The values that the kit can build, in tiles, seconds or counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metric {
    pub min: f64,
    pub max: f64,
    pub default: f64,
    /// The tuning parameters that move it.
    #[serde(default)]
    pub tuning: Vec<String>,
}

impl Manifest {
    /// `None` for a metric that the kit cannot build.
    pub fn metric(&self, name: &str) -> Option<&Metric> {
        let covers = |pattern: &str| {
            pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
        };
        self.metrics.iter().find(|(pattern, _)| covers(pattern)).map(|(_, metric)| metric)
    }
}
