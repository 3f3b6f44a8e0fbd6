//! What comes back from a rollout.

use playproof_proto::web::{Entity, Fault, Item, Player, Point, Status};
use serde::{Deserialize, Serialize};

/// Which looks to return. The game is observed after each hold, or with `Ticks` after each tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only the last, with every change since the rollout began.
    End,
    Holds,
    Ticks,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outcome {
    pub looks: Vec<Look>,
    /// What the game threw; its tick counts from the simulator's start. With snapshots it ends the rollout.
    pub fault: Option<Fault>,
}

impl Outcome {
    pub fn last(&self) -> Option<&Look> {
        self.looks.last()
    }
}

/// An observation cut down to a size that does not grow with the level.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Look {
    /// Counted from the simulator's start.
    pub tick: u32,
    pub status: Status,
    /// All zeros when the game reports no player.
    pub player: Player,
    /// Where the player was at the observation before this one: the place of a death.
    pub before: Point,
    pub died: bool,
    pub goal: Option<Point>,
    /// Since the look before, or the rollout's start.
    pub changes: Vec<Change>,
    /// The few nearest entities that have moved, nearest first.
    pub movers: Vec<Mover>,
}

impl Look {
    pub fn place(&self) -> Point {
        Point { x: self.player.x, y: self.player.y }
    }
}

/// Numbers are positions in the `Catalog`'s lists.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    /// An item is there to take that was not before.
    Offered(usize),
    Taken(usize),
    Appeared(usize),
    Gone(usize),
    Counter(usize, f64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mover {
    pub entity: usize,
    pub x: f64,
    pub y: f64,
}

/// Everything met so far, as it was when first met. An entity that changes its kind is a new entity.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Catalog {
    pub items: Vec<Item>,
    pub entities: Vec<Entity>,
    pub counters: Vec<String>,
}
