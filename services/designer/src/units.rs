//! The units that docs use, and their worth in tiles and seconds.

use crate::amount::Cursor;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    /// A length, divided by a time `power` times: a distance, a speed or an acceleration.
    Length {
        pixels: bool,
        per: Time,
        power: i32,
    },
    Time(Time),
    Percent,
    FrameRate,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time {
    Second,
    Millisecond,
    Minute,
    Frame,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dimension {
    Number,
    Length,
    Speed,
    Acceleration,
    Time,
    Share,
    FrameRate,
}

/// What a doc's pixels and frames are worth.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub tile_size: f64,
    pub frame_rate: f64,
}

impl Dimension {
    /// Its name in a pattern.
    pub fn slot(self) -> &'static str {
        match self {
            Self::Number => "#number",
            Self::Length => "#length",
            Self::Speed => "#speed",
            Self::Acceleration => "#acceleration",
            Self::Time => "#time",
            Self::Share => "#share",
            Self::FrameRate => "#rate",
        }
    }
}

impl Unit {
    pub fn parse(cursor: &mut Cursor) -> Option<Self> {
        if cursor.eat("%|percent|per cent") {
            return Some(Self::Percent);
        }
        if cursor.eat("fps|hz|frames per second|frames a second|frames / s|ticks per second|ticks a second") {
            return Some(Self::FrameRate);
        }
        let pixels = cursor.eat("px|pixels|pixel|pxs");
        if !pixels && !cursor.eat("tiles|tile|blocks|block|world units|units|unit|cells|cell|squares") {
            return Time::parse(cursor).map(Self::Time);
        }
        let divisor = |cursor: &mut Cursor| {
            cursor.attempt(|cursor| cursor.eat("/|per|a|each|every").then(|| Time::parse(cursor)).flatten())
        };
        Some(match divisor(cursor) {
            None => Self::Length { pixels, per: Time::Second, power: 0 },
            Some(per) => {
                let squared = cursor.eat("²|squared") || cursor.eat_glued("2") || divisor(cursor).is_some();
                Self::Length { pixels, per, power: if squared { 2 } else { 1 } }
            }
        })
    }

    pub fn dimension(self) -> Dimension {
        match self {
            Self::Length { power: 0, .. } => Dimension::Length,
            Self::Length { power: 1, .. } => Dimension::Speed,
            Self::Length { .. } => Dimension::Acceleration,
            Self::Time(_) => Dimension::Time,
            Self::Percent => Dimension::Share,
            Self::FrameRate => Dimension::FrameRate,
        }
    }

    pub fn in_pixels(self) -> bool {
        matches!(self, Self::Length { pixels: true, .. })
    }

    pub fn in_frames(self) -> bool {
        matches!(self, Self::Time(Time::Frame) | Self::Length { per: Time::Frame, .. })
    }

    pub fn resolve(self, scale: Scale) -> playproof_proto::Unit {
        let (name, scale) = match self {
            Self::Percent => ("%".into(), 100.0),
            Self::FrameRate => ("fps".into(), 1.0),
            Self::Time(Time::Frame) => ("frames".into(), scale.frame_rate),
            Self::Time(time) => (time.name().into(), time.in_a_second(scale)),
            Self::Length { pixels, per, power } => {
                let (length, in_a_tile) = if pixels { ("px", scale.tile_size) } else { ("tiles", 1.0) };
                let name = match power {
                    0 => length.into(),
                    1 => format!("{length}/{}", per.name()),
                    _ => format!("{length}/{}²", per.name()),
                };
                (name, in_a_tile / per.in_a_second(scale).powi(power))
            }
        };
        playproof_proto::Unit { name, scale }
    }
}

impl Time {
    pub fn parse(cursor: &mut Cursor) -> Option<Self> {
        let names = [
            ("s|sec|secs|second|seconds", Self::Second),
            ("ms|msec|millis|millisecond|milliseconds", Self::Millisecond),
            ("min|mins|minute|minutes", Self::Minute),
            ("f|frame|frames|tick|ticks", Self::Frame),
        ];
        names.into_iter().find(|(names, _)| cursor.eat(names)).map(|(_, time)| time)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Second => "s",
            Self::Millisecond => "ms",
            Self::Minute => "min",
            Self::Frame => "frame",
        }
    }

    fn in_a_second(self, scale: Scale) -> f64 {
        match self {
            Self::Second => 1.0,
            Self::Millisecond => 1000.0,
            Self::Minute => 1.0 / 60.0,
            Self::Frame => scale.frame_rate,
        }
    }
}
