//! What a level map is drawn from. Every list is bounded where it is made, and nothing is judged by it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Entity, Item, Point, Rect};

/// A level as it was when the solver first entered it, and the ground that the solver then covered.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chart {
    pub solids: Vec<Rect>,
    pub items: Vec<Item>,
    pub entities: Vec<Entity>,
    /// The side of a square of `reached`, in world units.
    pub cell: f64,
    /// Rows of squares that the player was in: the row, the first column and the last.
    pub reached: Vec<(i32, i32, i32)>,
    /// Stretches that the player stood on, with no height. They show the platforms that are not solids.
    pub footing: Vec<Rect>,
    /// Something was left out to keep this small.
    pub is_partial: bool,
}

/// A stretch of play within one life and one level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Leg {
    /// Tells the levels apart.
    pub goal: Option<Point>,
    /// When it begins, counted from the end of the title screen.
    pub tick: u32,
    pub points: Vec<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Death {
    pub goal: Option<Point>,
    pub place: Point,
}

/// Where a persona went.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tracks {
    /// Of the episode that is filmed.
    pub legs: Vec<Leg>,
    /// Of every episode.
    pub deaths: Vec<Death>,
}
