//! One immutable set of game files.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{File, Key, content_hash};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Game {
    /// The page to open, one of `files`.
    pub entry: String,
    /// By relative path, with `/` between segments.
    pub files: BTreeMap<String, Key<File>>,
    /// A user's script that defines `window.playproof` for a game that does not.
    pub adapter: Option<Key<File>>,
    /// Outside URLs that are answered from a file.
    pub mapped: BTreeMap<String, Key<File>>,
}

impl Game {
    /// Names the version. Equal files give an equal hash in any run.
    pub fn hash(&self) -> String {
        let listing: Vec<_> = self.files.iter().map(|(path, key)| (path, key.hash())).collect();
        content_hash(&rmp_serde::to_vec(&listing).expect("strings always encode"))
    }
}
