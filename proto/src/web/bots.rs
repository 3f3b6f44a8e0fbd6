//! What the personas and probes found.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Point, Sighting};
use crate::Tape;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Persona {
    Random,
    Speedrunner,
    Newbie,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PersonaPlay {
    pub persona: Persona,
    pub episodes: u32,
    pub wins: u32,
    /// The 95% interval of the completion rate.
    pub interval: (f64, f64),
    /// Deaths by place, the hardest spot first.
    pub deaths: Vec<(Point, u32)>,
    /// The highest value that each counter reached.
    pub counters: BTreeMap<String, f64>,
    /// One typical episode, to film.
    pub tape: Tape,
    pub sightings: Vec<Sighting>,
    pub ticks: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Probes {
    /// By metric. A metric that could not be measured is absent.
    pub measurements: BTreeMap<String, Measurement>,
    pub ticks: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Measurement {
    pub value: f64,
    /// The play that shows it.
    pub tape: Option<Tape>,
}
