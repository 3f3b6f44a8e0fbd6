//! One module for each command, or for each few that are alike.

pub mod batch;
pub mod completions;
pub mod control;
pub mod doctor;
pub mod export;
pub mod gc;
pub mod inbox;
pub mod mcp;
pub mod play;
pub mod read;
pub mod replay;
pub mod submit;
pub mod view;
pub mod worker;
