//! The builtin critic: raises claims from telemetry and frames.

use anyhow::{Result, bail};
use playproof_proto::{CritiqueTask, Reply};
use playproof_store::Blobs;

pub async fn critique(_: &CritiqueTask, _: &Blobs) -> Result<Reply> {
    bail!("the critic is not written yet")
}
