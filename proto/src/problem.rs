//! An error meant for a person.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Bad input or usage: what is wrong, and what to do about it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    pub cause: String,
    pub hint: String,
}

impl Problem {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }
}
