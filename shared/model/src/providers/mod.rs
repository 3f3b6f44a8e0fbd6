//! One call to one provider.
//!
//! The three HTTP APIs are called directly. The crates that wrap them have no video upload or frame rate for
//! Gemini, and drop OpenAI's `refusal`, which must not pass as content.

pub mod agent;
mod anthropic;
mod gemini;
pub mod http;
mod openai;

use std::time::Duration;

use playproof_proto::{Answer, Prompt};
use playproof_store::Blobs;
use serde_json::Value;

use crate::catalog::{Model, Provider};
use crate::material::{self, Piece};

const CUT_OFF: &str = "it was cut off at the limit of output tokens; answer more briefly";

/// Each cause reads on from the model's name.
#[derive(Debug)]
pub enum Failure {
    AwaitsInbox,
    RateLimited(Duration),
    /// May pass by itself.
    Down(String),
    /// Needs the user: a bad key, a spent quota, a request that the server rejects.
    Fatal(String),
    System(anyhow::Error),
}

impl Failure {
    /// For metrics and traces.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::AwaitsInbox => "unanswered",
            Self::RateLimited(_) => "rate_limited",
            Self::Down(_) => "unavailable",
            Self::Fatal(_) => "rejected",
            Self::System(_) => "system",
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::System(error)
    }
}

struct Request<'a> {
    system: &'a str,
    pieces: Vec<Piece>,
    schema: Value,
    max_output: u64,
}

pub async fn call(model: &Model, prompt: &Prompt, max_output: u64, blobs: &Blobs) -> Result<Answer, Failure> {
    let request = async {
        let pieces = material::pieces(prompt, model.sight, blobs).await?;
        anyhow::Ok(Request {
            system: &prompt.system,
            pieces,
            schema: serde_json::from_str(&prompt.schema)?,
            max_output,
        })
    };
    let answered = async {
        match &model.provider {
            Provider::Gemini { api, fps } => gemini::call(api, *fps, request.await?).await,
            Provider::OpenAi(api) => openai::call(api, request.await?).await,
            Provider::Anthropic(api) => anthropic::call(api, request.await?).await,
            Provider::Agent(agent) => agent.call(prompt, blobs).await,
            Provider::Inbox => Err(Failure::AwaitsInbox),
        }
    };
    // Not retried by itself: the call may have been paid for, and would likely take as long again.
    let late =
        |_| Failure::Fatal(format!("gave no answer in {} s; raise its `timeout`", model.timeout.as_secs()));
    let answer = tokio::time::timeout(model.timeout, answered).await.map_err(late)??;
    Ok(Answer {
        text: model.redact(&answer.text),
        defect: answer.defect.map(|defect| model.redact(&defect)),
        ..answer
    })
}

/// The sum of whichever of these counts the object has.
fn tokens(usage: &Value, names: &[&str]) -> u64 {
    names.iter().filter_map(|name| usage[name].as_u64()).sum()
}
