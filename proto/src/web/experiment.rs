//! The things that a recorder can do with a game. Each is one job.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Persona, PersonaPlay, Playback, Point, Probes, Search};
use crate::{Footage, Key, Tape};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Probe,
    Solve,
    Persona { persona: Persona, route: Vec<Point> },
    Replay { tape: Key<Tape>, sample_every: u32 },
    Film { tape: Key<Tape>, ticks: (u32, u32), label: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recording {
    Probes(Probes),
    Search(Search),
    Persona(PersonaPlay),
    Playback(Playback),
    Footage(Footage),
}
