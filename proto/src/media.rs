//! Footage, from the recorder's camera to the finished files.

use bytes::Bytes;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{File, Key, Tape};

pub const FILM_WIDTH: u32 = 640;
pub const FILM_HEIGHT: u32 = 360;
pub const FRAMES_PER_SECOND: u32 = 10;

/// What filming one tape produced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Footage {
    /// Names the clip, such as `speedrunner` or a finding's id.
    pub label: String,
    pub tape: Key<Tape>,
    /// First and last tick filmed.
    pub ticks: (u32, u32),
    pub frames: Key<Frames>,
}

/// Video as the page encoded it, with the label and the game clock burnt in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Frames {
    pub codec: VideoCodec,
    /// In tick order, starting with a key frame. Empty when the game never started.
    pub frames: Vec<Frame>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VideoCodec {
    /// Annex B, without reordered frames.
    #[default]
    H264,
    /// From Chromium builds that cannot encode H.264.
    Vp8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Frame {
    pub tick: u32,
    /// The game showed one flat colour. Judged before the label was drawn.
    pub blank: bool,
    /// Decoding can start here.
    pub key: bool,
    #[schemars(with = "Vec<u8>")]
    pub data: Bytes,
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
    pub frames: Key<Frames>,
    /// H.264 in MP4, with the label and the game clock burnt in.
    pub video: Key<File>,
    /// A contact sheet, as JPEG.
    pub sheet: Key<File>,
    /// The first and last tick of each run of frames in which the game showed one flat colour.
    pub blank: Vec<(u32, u32)>,
}
