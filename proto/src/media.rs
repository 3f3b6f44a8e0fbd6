//! Footage, from the recorder's camera to the finished files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{File, Key, Tape};

/// What filming one tape produced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Footage {
    /// Names the clip, such as `speedrunner` or a finding's id.
    pub label: String,
    pub tape: Key<Tape>,
    /// First and last tick filmed.
    pub ticks: (u32, u32),
    pub frames: Key<File>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Media {
    /// In the order of the footage.
    pub clips: Vec<Clip>,
    /// Every clip behind its title card.
    pub reel: Option<Key<File>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Clip {
    pub label: String,
    pub tape: Key<Tape>,
    pub ticks: (u32, u32),
    /// H.264 in MP4, with the label and the game clock burnt in.
    pub video: Key<File>,
    /// A contact sheet.
    pub sheet: Key<File>,
    /// Tick ranges in which the game showed one flat colour.
    pub blank: Vec<(u32, u32)>,
}
