//! A playtest as input: the same tape on the same game and browser replays exactly.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;

/// Tick 0 is the moment the game is ready. A step at tick `t` is sent after `t` ticks have run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tape {
    pub seed: u64,
    pub ticks: u32,
    /// In tick order.
    pub steps: Vec<Step>,
}

impl Tape {
    /// The first `ticks` of the tape, or all of it.
    pub fn cut(&self, ticks: u32) -> Self {
        let ticks = ticks.min(self.ticks);
        Self {
            seed: self.seed,
            ticks,
            steps: self.steps.iter().filter(|step| step.tick < ticks).cloned().collect(),
        }
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub tick: u32,
    #[serde(flatten)]
    pub input: Input,
}

/// Keys are `KeyboardEvent.code` names; pointer positions are CSS pixels in the viewport.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    KeyDown(String),
    KeyUp(String),
    PointerMove { x: i32, y: i32 },
    PointerDown { x: i32, y: i32 },
    PointerUp { x: i32, y: i32 },
}
