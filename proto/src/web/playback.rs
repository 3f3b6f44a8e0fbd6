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
    /// What was on screen, as often as `samples`.
    pub looks: Vec<Look>,
    /// What the game has used so far that the harness cannot control.
    pub limits: Vec<String>,
}

/// Signatures of the screen, taken from draw calls and the DOM, so they need no pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Look {
    pub tick: u32,
    /// Changes with anything drawn.
    pub exact: u32,
    /// Which colours, images and words are drawn, but not where: changes with the scene, not with motion.
    pub coarse: u32,
}

/// What a page offers to a player who knows nothing about it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Affordances {
    pub clickables: Vec<Clickable>,
    /// The input events that have a listener, such as `keydown`.
    pub listens: Vec<String>,
    /// The `KeyboardEvent.code` names that the game's key listeners or small scripts mention.
    pub keys: Vec<String>,
    /// The words on screen, from the DOM and from canvases.
    pub text: Vec<String>,
}

/// A visible element that takes clicks, or a text drawn on a canvas. CSS pixels in the viewport.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Clickable {
    pub x: i32,
    pub y: i32,
    pub label: String,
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
