//! What the solver proved.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chart, Fault, Leg, Point};
use crate::{FindingKind, Tape};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Search {
    pub goal: Reach,
    /// There is no goal, and the search kept reaching new ground.
    pub is_endless: bool,
    /// By item id, for every item seen in any state.
    pub items: BTreeMap<String, Reach>,
    /// One play that wins and takes as many items as it can.
    pub tour: Option<Tape>,
    /// Where the player went on the way to the goal, or to the nearest approach. Guides the personas.
    pub route: Vec<Point>,
    /// The highest value that each counter reached.
    pub counters: BTreeMap<String, f64>,
    /// How many distinct entities of each kind were seen.
    pub entities: BTreeMap<String, u32>,
    /// Each goal position met, in order, with the size of its world: one for each level.
    pub levels: Vec<Level>,
    /// Whole world units that the player stood in or passed through.
    pub visited: Vec<(i32, i32)>,
    /// One for each of `levels`.
    pub charts: Vec<Chart>,
    /// `route`, for the level map.
    pub legs: Vec<Leg>,
    pub sightings: Vec<Sighting>,
    /// Faults that ended the search early.
    pub faults: Vec<Fault>,
    pub ticks: u64,
}

impl Search {
    pub fn is_won(&self) -> bool {
        matches!(self.goal, Reach::Reached(_))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// Shortened, and replayed with real key events from a fresh load.
    Reached(Tape),
    /// The search ran out of states at the stated resolution, and again at a finer one around the frontier.
    /// An exact search of a game's turns has the resolution 0.
    Unreachable { nearest: Approach, resolution: f64, states: u64 },
    /// The budget ran out first.
    Undecided { nearest: Approach },
    /// There was nothing to search for, or no way to search.
    #[default]
    NotSearched,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Approach {
    pub tape: Tape,
    /// The nearest place reached.
    pub place: Point,
    pub target: Option<Point>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Level {
    pub start: Point,
    pub goal: Option<Point>,
    pub bounds: Option<super::Rect>,
}

/// A fault that a bot met, with a tape that ends where it shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    pub kind: FindingKind,
    pub subject: String,
    pub summary: String,
    pub tape: Tape,
    pub place: Option<Point>,
}
