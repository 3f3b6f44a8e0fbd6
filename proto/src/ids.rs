//! Names for runs, jobs and stored objects.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The first 128 bits of SHA-256, in hex.
pub fn content_hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Safe as a path segment and as a NATS subject token.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct RunId(String);

#[derive(Debug, thiserror::Error)]
#[error("a run id has only lower-case letters, digits and hyphens")]
pub struct BadRunId;

impl TryFrom<String> for RunId {
    type Error = BadRunId;

    fn try_from(text: String) -> Result<Self, BadRunId> {
        let is_safe = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
        if (1..=64).contains(&text.len()) && text.bytes().all(is_safe) {
            Ok(Self(text))
        } else {
            Err(BadRunId)
        }
    }
}

impl RunId {
    /// Of the run's OpenTelemetry trace. Every process can derive it, whatever else has been lost.
    pub fn trace_id(&self) -> String {
        content_hash(self.0.as_bytes())
    }
}

impl FromStr for RunId {
    type Err = BadRunId;

    fn from_str(text: &str) -> Result<Self, BadRunId> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A batch is named as a run is, and shares the runs' names so that commands can take either.
pub type BatchId = RunId;

/// A hash of the run, the task, its answers so far and the retry number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct JobId(pub(crate) String);

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Marks a key whose object is a plain file (a script, a video, a picture) and not an encoded value.
pub enum File {}

/// The object-store path of a blob that holds a `T`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent, bound = "")]
#[schemars(bound = "", inline)]
pub struct Key<T> {
    path: String,
    #[serde(skip)]
    holds: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    pub fn new(path: String) -> Self {
        Self { path, holds: PhantomData }
    }

    pub fn as_str(&self) -> &str {
        &self.path
    }

    /// The content hash, which is the same in every run.
    pub fn hash(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default()
    }
}

// Derives would demand these traits of `T`, which a key does not contain.
impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        Self::new(self.path.clone())
    }
}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl<T> Eq for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.path)
    }
}
