//! The verifier: runs each claim's test and marks the checks.

use anyhow::{Result, bail};
use playproof_proto::{Output, Reply, VerifyTask};
use playproof_store::Blobs;

pub async fn verify(_: &VerifyTask, _: &[Vec<Output>], _: &Blobs) -> Result<Reply> {
    bail!("the verifier is not written yet")
}

pub fn check_expression(_: &str) -> Result<(), String> {
    Err("the verifier is not written yet".into())
}
