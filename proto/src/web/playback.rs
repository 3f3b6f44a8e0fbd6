//! Telemetry: what happened when a tape was played with real key and pointer events.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Observation, Point};
use crate::FindingKind;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playback {
    /// Ticks played. Fewer than the tape has when a fault ended play.
    pub ticks: u32,
    pub samples: Vec<Sample>,
    pub events: Vec<GameEvent>,
    pub faults: Vec<Fault>,
    /// `None` for a black box.
    pub end: Option<Observation>,
    /// A digest of what was observed, or for a black box of what was drawn, after each second.
    pub digests: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sample {
    pub tick: u32,
    pub state: Observation,
}

/// Derived by the harness from changes of state; games do not report events.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameEvent {
    pub tick: u32,
    pub kind: EventKind,
    /// The item's id or the counter's name.
    pub subject: String,
    /// Where the player was just before.
    pub place: Option<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Death,
    Pickup,
    Win,
    Loss,
    /// The player left the world's bounds, and play went on.
    OutOfBounds,
    InsideSolid,
}

/// Something that the game did wrong and the browser saw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// `boot_failure`, `runtime_error`, `hang` or `false_report`.
    pub kind: FindingKind,
    pub tick: u32,
    /// The same on every replay: no ports, addresses or timings.
    pub message: String,
}
