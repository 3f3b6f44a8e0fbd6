//! Everything that the recorders learned about one version.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Measurement, PersonaPlay, Search, Sighting};
use crate::PlaySummary;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playtest {
    pub summary: PlaySummary,
    /// By metric.
    pub measurements: BTreeMap<String, Measurement>,
    pub search: Search,
    pub personas: Vec<PersonaPlay>,
    pub sightings: Vec<Sighting>,
}
