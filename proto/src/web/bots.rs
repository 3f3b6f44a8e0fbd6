//! What the personas, the probes and black-box play found.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Point, Sighting, Tracks};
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
    /// Episodes that the game decided. Those in which the bot lost its way say nothing about the game.
    pub episodes: u32,
    /// In a game with no goal, episodes that survived to the end.
    pub wins: u32,
    /// Episodes in which the bot found no way on, or ran out of budget.
    pub abandoned: u32,
    /// The 95% interval of the completion rate.
    pub interval: (f64, f64),
    /// Deaths by place, the hardest spot first.
    pub deaths: Vec<(Point, u32)>,
    /// Median time to the first death, or to the end of an episode without one.
    pub survival_seconds: f64,
    /// Median of the furthest that an episode got from the start, in world units.
    pub distance: f64,
    /// The highest value that each counter reached.
    pub counters: BTreeMap<String, f64>,
    /// One typical episode, to film.
    pub tape: Tape,
    pub tracks: Tracks,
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

/// What came of playing a game by its picture alone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Exploration {
    pub reached_gameplay: bool,
    /// No key or click changed the picture at all.
    pub is_deaf: bool,
    /// What happened, in a sentence for the report.
    pub verdict: String,
    /// The input that gets past the title screen. Empty when there is none, or no way past it.
    pub start: Tape,
    /// What changes the game once it has started: `KeyboardEvent.code` names, `click` and `pointer`.
    pub controls: Vec<String>,
    /// Plays worth filming, the most varied first.
    pub tapes: Vec<Tape>,
    pub sightings: Vec<Sighting>,
    /// How many different pictures were seen.
    pub screens: u32,
    pub ticks: u64,
}

/// What came of playing toward a spec's aims.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Steered {
    pub play: PolicyPlay,
    /// How many distinct entities of each kind that play met.
    pub entities: BTreeMap<String, u32>,
    /// For a game that was won, and has no goal for the usual newbie to head for.
    pub newbie: Option<PersonaPlay>,
}

/// How a model's policy did. All but the two counts come from replaying `tape` without the policy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PolicyPlay {
    /// What broke the policy, which then shows nothing.
    pub error: Option<String>,
    pub episodes: u32,
    pub wins: u32,
    /// The episode on the run's own seed.
    pub tape: Tape,
    pub is_won: bool,
    /// The highest value that each counter reached.
    pub counters: BTreeMap<String, f64>,
    /// The tick at which each item was taken.
    pub pickups: BTreeMap<String, u32>,
    pub sightings: Vec<Sighting>,
    pub ticks: u64,
}
