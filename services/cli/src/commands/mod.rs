//! One module for each command, or for each few that are alike.

pub mod control;
pub mod doctor;
pub mod export;
pub mod inbox;
pub mod mcp;
pub mod play;
pub mod read;
pub mod replay;
pub mod submit;
pub mod worker;
