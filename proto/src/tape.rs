//! A playtest as input: the same tape on the same game and browser replays exactly.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::Observation;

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

/// A person's play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SavedTape {
    #[serde(default)]
    pub name: String,
    pub tape: Tape,
    /// What the game reported on the last tick, in the browser that saved it.
    #[serde(default)]
    pub end: Option<Observation>,
}

impl SavedTape {
    /// For one run.
    pub const MOST: usize = 8;
    pub const LONGEST: u32 = 600 * TICKS_PER_SECOND;
    const MOST_STEPS: usize = 100_000;

    /// Says why it cannot be played.
    pub fn check(&self) -> Result<(), String> {
        let Tape { ticks, steps, .. } = &self.tape;
        let has_long_key =
            |step: &Step| matches!(&step.input, Input::KeyDown(key) | Input::KeyUp(key) if key.len() > 40);
        Err(if !(1..=Self::LONGEST).contains(ticks) {
            format!("it has {ticks} ticks, and a tape has from 1 to {}", Self::LONGEST)
        } else if steps.len() > Self::MOST_STEPS {
            format!("it has {} steps, and the limit is {}", steps.len(), Self::MOST_STEPS)
        } else if !steps.is_sorted_by_key(|step| step.tick) {
            "its steps are not in the order of their ticks".to_owned()
        } else if steps.last().is_some_and(|last| last.tick > *ticks) {
            format!("it has a step after its last tick, {ticks}")
        } else if steps.iter().any(has_long_key) {
            "it names a key that is no `KeyboardEvent.code`".to_owned()
        } else {
            return Ok(());
        })
    }
}
