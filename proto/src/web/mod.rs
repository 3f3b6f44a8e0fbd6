//! What the web engine sees and records. The coordinator passes these along without looking inside.

mod bots;
mod chart;
mod experiment;
mod observation;
mod playback;
mod playtest;
mod search;

pub use bots::*;
pub use chart::*;
pub use experiment::*;
pub use observation::*;
pub use playback::*;
pub use playtest::*;
pub use search::*;
