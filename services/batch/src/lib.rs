//! Many inputs, crossed with models and seeds, and the statistics of how they did.
//!
//! A batch has no coordinator and no state of its own. Its [`Plan`] names every run in advance, so a submit can be
//! repeated, and a [`report`] is a pure function of the plan and the runs' summaries.

mod allowance;
mod briefs;
mod compare;
mod overview;
mod plan;
mod report;
mod row;
mod sources;
mod spreadsheet;
mod stats;
mod submit;
#[cfg(test)]
mod tests;
pub mod text;

pub use compare::{Comparison, Side, compare};
pub use overview::{Overview, overviews};
pub use plan::{Cell, Plan};
pub use report::{BatchReport, Standing, load, report};
pub use row::{Outcome, Row};
pub use sources::{Doc, Found, Wanted, discover};
pub use spreadsheet::{comparison_csv, runs_csv};
pub use submit::{Resumption, stop};
