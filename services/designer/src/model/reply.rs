//! What the model answers. The comments are the descriptions in its schema.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::units::{Time, Unit};

#[derive(Deserialize, JsonSchema)]
pub struct Design {
    /// Null, or why no game can be made of the doc.
    pub refusal: Option<String>,
    pub title: String,
    /// The name of the template to start from.
    pub template: String,
    pub style: Vec<Choice>,
    /// Pixels to a tile, if a requirement is in pixels. If the doc does not say, assume a size and say so.
    pub tile_size: Option<f64>,
    /// Frames to a second, if the doc gives other than 60.
    pub frame_rate: Option<f64>,
    pub requirements: Vec<Wish>,
    /// Each entity kind and counter that a requirement uses and the template does not report.
    pub reports: Vec<Report>,
    /// Empty unless generated art is offered.
    #[serde(default)]
    pub assets: Vec<super::assets::Artwork>,
    /// For a game that is won by a tally and not at a place: the counters that lead to the win.
    #[serde(default)]
    pub aims: Vec<Aim>,
    pub skipped: Vec<Skip>,
    pub assumptions: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    pub key: String,
    pub value: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wish {
    pub line: u32,
    /// The words of that line that ask for it, copied exactly.
    pub quote: String,
    pub check: Check,
}

// Tagged outside, so that a model bound to the schema's order of fields chooses the kind first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Measure(Measure),
    Holds {
        /// Unique, in snake_case.
        id: String,
        cel: String,
    },
    /// A test interface that the doc wants on the page.
    Offers {
        id: String,
        /// An expression that is true in the page, at any moment of play, only if that part of it works.
        javascript: String,
    },
    Rated {
        id: String,
        /// What the footage shows if the game has it.
        look_for: String,
    },
    Unsupported {
        id: String,
        reason: String,
    },
    /// The earlier spec's requirement with this id, unchanged.
    Keep {
        id: String,
    },
}

#[derive(Deserialize, JsonSchema)]
pub struct Measure {
    pub metric: String,
    pub bound: Bound,
    pub value: f64,
    /// The upper end for `between`, and otherwise null.
    pub up_to: Option<f64>,
    pub unit: StatedUnit,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Exactly,
    About,
    AtLeast,
    MoreThan,
    AtMost,
    LessThan,
    Between,
}

/// `none` for counts and features.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StatedUnit {
    None,
    Tiles,
    TilesPerSecond,
    TilesPerSecondSquared,
    Pixels,
    PixelsPerSecond,
    PixelsPerSecondSquared,
    PixelsPerFrame,
    PixelsPerFrameSquared,
    Seconds,
    Milliseconds,
    Minutes,
    Frames,
    Percent,
}

#[derive(Deserialize, JsonSchema)]
pub struct Report {
    /// `entities.KIND` or `counters.NAME`.
    pub metric: String,
    pub meaning: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Aim {
    /// `counters.NAME`.
    pub metric: String,
    /// Its value at the win. For one that must be kept up, such as lives, its value at the start.
    pub value: f64,
}

/// A run of lines, both ends included.
#[derive(Deserialize, JsonSchema)]
pub struct Skip {
    pub from_line: u32,
    pub to_line: u32,
    pub reason: String,
}

impl StatedUnit {
    pub fn unit(self) -> Option<Unit> {
        let length = |pixels, per, power| Unit::Length { pixels, per, power };
        Some(match self {
            Self::None => return None,
            Self::Tiles => length(false, Time::Second, 0),
            Self::TilesPerSecond => length(false, Time::Second, 1),
            Self::TilesPerSecondSquared => length(false, Time::Second, 2),
            Self::Pixels => length(true, Time::Second, 0),
            Self::PixelsPerSecond => length(true, Time::Second, 1),
            Self::PixelsPerSecondSquared => length(true, Time::Second, 2),
            Self::PixelsPerFrame => length(true, Time::Frame, 1),
            Self::PixelsPerFrameSquared => length(true, Time::Frame, 2),
            Self::Seconds => Unit::Time(Time::Second),
            Self::Milliseconds => Unit::Time(Time::Millisecond),
            Self::Minutes => Unit::Time(Time::Minute),
            Self::Frames => Unit::Time(Time::Frame),
            Self::Percent => Unit::Percent,
        })
    }
}
