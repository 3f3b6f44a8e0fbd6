//! The loop, scoring and stop rules.
//!
//! [`decide`] is a pure function from a run and an event to changes. [`Journal`] stores each decision before
//! anything acts on it, and [`Coordinator`] keeps the queue in step with the journals.
//! Nothing here knows of browsers, models or genres.

mod budget;
mod decide;
mod design;
mod gc;
mod journal;
mod rank;
mod report;
mod run;
mod runs;
mod score;
mod service;
mod steps;
mod tally;
#[cfg(test)]
mod tests;
mod trace;

pub use decide::decide;
pub use gc::{Sweep, Swept};
pub use journal::Journal;
pub use run::{Progress, Run, Tracked, Version};
pub use runs::Runs;
pub use score::{check_fails, finding_fails, requirements_met};
pub use service::{Coordinator, Scope};
