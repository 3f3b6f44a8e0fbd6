//! Tests of whether a game is what it seems. Each compares plays that differ in one thing.

pub mod controls;
pub mod refresh;
pub mod repeat;
pub mod reports;
pub mod trivial_win;
