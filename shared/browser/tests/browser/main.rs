//! Small games in a real Chromium.

mod clock;
mod contract;
mod drawing;
mod harness;
mod hostile;
mod input;
mod isolation;
mod loads;
mod preflight;
