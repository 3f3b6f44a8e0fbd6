//! Asking a fleet which store it uses. Runs in any other would be accepted, and never worked on.

use std::time::Duration;

use anyhow::Result;
use async_nats::Request;
use futures::StreamExt;

use crate::Queue;

/// Outside the stream's subjects, so that nothing of it is kept.
const SUBJECT: &str = "playproof-fleet.store";

impl Queue {
    /// Answers for as long as it is polled.
    pub async fn announce_store(&self, identity: String) -> Result<()> {
        let mut questions = self.client.subscribe(SUBJECT).await?;
        while let Some(question) = questions.next().await {
            if let Some(asker) = question.reply {
                self.client.publish(asker, identity.clone().into()).await?;
            }
        }
        Ok(())
    }

    /// The identity of the store, or `None` when no worker answers.
    pub async fn fleet_store(&self) -> Option<String> {
        let question = Request::new().timeout(Some(Duration::from_secs(2)));
        let answer = self.client.send_request(SUBJECT, question).await.ok()?;
        Some(String::from_utf8_lossy(&answer.payload).into_owned())
    }
}
