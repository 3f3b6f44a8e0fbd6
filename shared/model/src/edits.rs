//! How a model changes files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One change to one file. A reply that changes files has a list of them named `edits`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Edit {
    /// Relative to the game's folder, such as `sim/player.js`.
    pub path: String,
    /// Text that occurs exactly once in the file. Null stands for the whole file, which need not exist yet.
    pub find: Option<String>,
    /// The text to put in its place. With both null, the file is deleted.
    pub replace: Option<String>,
}
