//! The recorder: the only stage that executes games.

use anyhow::{Result, bail};
use playproof_browser::Browser;
use playproof_proto::{ExperimentTask, Output, PlayTask, Reply};
use playproof_store::Blobs;

#[derive(Clone)]
pub struct Recorder {
    _browser: Browser,
}

impl Recorder {
    pub fn new(browser: Browser) -> Self {
        Self { _browser: browser }
    }

    pub async fn smoke(&self, _: &PlayTask, _: &Blobs) -> Result<Reply> {
        bail!("the smoke test is not written yet")
    }

    pub async fn playtest(&self, _: &PlayTask, _: &[Vec<Output>], _: &Blobs) -> Result<Reply> {
        bail!("the playtest is not written yet")
    }

    pub async fn experiment(&self, _: &ExperimentTask, _: &Blobs) -> Result<Reply> {
        bail!("experiments are not written yet")
    }
}
