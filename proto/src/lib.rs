//! Every message and stored type. No I/O happens here.
//!
//! `docs/architecture.md` has the glossary: run, spec, version, tape, claim, finding, job.

mod asset;
mod baseline;
mod batch;
pub mod codec;
mod finding;
mod game;
mod ids;
mod job;
mod journal;
mod judgement;
mod media;
mod model;
mod problem;
mod report;
mod rubric;
mod spec;
mod tape;
mod task;
mod template;
pub mod web;

pub use asset::*;
pub use baseline::*;
pub use batch::*;
pub use finding::*;
pub use game::*;
pub use ids::*;
pub use job::*;
pub use journal::*;
pub use judgement::*;
pub use media::*;
pub use model::*;
pub use problem::*;
pub use report::*;
pub use rubric::*;
pub use spec::*;
pub use tape::*;
pub use task::*;
pub use template::*;
