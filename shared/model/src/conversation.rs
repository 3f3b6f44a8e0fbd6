//! Lets a stage be written as if it could wait for models and recorders.
//!
//! A stage runs from the top each time that it is called. Questions that have answers return them; the first
//! that has none halts the stage with a `Need`. So a stage must ask the same things in the same order each time.

use anyhow::{Context, anyhow};
use playproof_proto::web::Recording;
use playproof_proto::{AskTask, Direction, Game, Job, Key, ModelRole, Output, Part, Prompt, Reply, Task};
use playproof_store::{Blobs, StoreError};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::{material, schema};

/// How much of a bad reply is shown back to its author.
const QUOTED_BYTES: usize = 200_000;

#[derive(Debug)]
pub enum Halt {
    Need(Vec<Task>),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Error(error.into())
    }
}

/// What a stage replies, whether it got to the end or halted.
pub fn conclude(outcome: Result<Reply, Halt>) -> anyhow::Result<Reply> {
    outcome.or_else(|halt| match halt {
        Halt::Need(tasks) => Ok(Reply::Need(tasks)),
        Halt::Error(error) => Err(error),
    })
}

/// A prompt without its schema, which comes from the type of the reply.
/// It must hold no run id, store key or timing, or a repeated run would miss the cache.
#[derive(Debug, Clone, Default)]
pub struct Question {
    pub title: String,
    pub system: String,
    pub parts: Vec<Part>,
    pub workspace: Option<Key<Game>>,
}

#[derive(Debug)]
pub struct Conversation<'a> {
    job: &'a Job,
    pub blobs: &'a Blobs,
    needs_met: usize,
}

impl<'a> Conversation<'a> {
    pub fn new(job: &'a Job, blobs: &'a Blobs) -> Self {
        Self { job, blobs, needs_met: 0 }
    }

    pub fn direction(&self) -> &'a Direction {
        &self.job.direction
    }

    pub fn has(&self, role: ModelRole) -> bool {
        self.direction().cast.contains_key(&role)
    }

    /// The outputs of every need so far, for a stage that keeps its own place in them.
    pub fn answers(&self) -> &'a [Vec<Output>] {
        &self.job.answers
    }

    /// The outputs of these tasks, in order.
    pub fn need(&mut self, tasks: Vec<Task>) -> Result<&'a [Output], Halt> {
        if tasks.is_empty() {
            return Ok(&[]);
        }
        let outputs = self.job.answers.get(self.needs_met).ok_or(Halt::Need(tasks))?;
        self.needs_met += 1;
        Ok(outputs)
    }

    /// What an experiment recorded.
    pub async fn recording(&self, output: &Output) -> Result<Recording, Halt> {
        let Output::Recorded(key) = output else {
            return Err(anyhow!("an experiment gave no recording").into());
        };
        Ok(self.blobs.get(key).await?)
    }

    /// The reply as `accept` took it, or why there is none even after a corrective retry.
    pub async fn ask<R, T>(
        &mut self,
        role: ModelRole,
        question: Question,
        accept: impl Fn(R) -> Result<T, String>,
    ) -> Result<Result<T, String>, Halt>
    where
        R: DeserializeOwned + JsonSchema,
    {
        Ok(self.ask_all(role, vec![question], accept).await?.remove(0))
    }

    /// Asks in parallel. What `accept` says against a reply goes back to the model, so it should say how to mend it.
    pub async fn ask_all<R, T>(
        &mut self,
        role: ModelRole,
        questions: Vec<Question>,
        accept: impl Fn(R) -> Result<T, String>,
    ) -> Result<Vec<Result<T, String>>, Halt>
    where
        R: DeserializeOwned + JsonSchema,
    {
        let schema = schema::portable::<R>();
        let mut prompts: Vec<_> = questions
            .into_iter()
            .map(|Question { title, system, parts, workspace }| Prompt {
                title,
                system,
                parts,
                schema: schema.clone(),
                workspace,
            })
            .collect();
        let mut outcomes: Vec<Result<T, String>> = prompts.iter().map(|_| Err(String::new())).collect();
        // One corrective retry, and one more for each time that the user has resumed this job.
        for attempt in 0..2 + self.job.retry {
            let unanswered: Vec<usize> =
                (0..prompts.len()).filter(|&index| outcomes[index].is_err()).collect();
            let mut tasks = Vec::new();
            for &index in &unanswered {
                tasks.push(self.task(role, &prompts[index]).await?);
            }
            // Before it was resumed, the stage may have done without these replies and gone on to other needs.
            if attempt >= 2 && self.answers().get(self.needs_met).is_some_and(|next| !answers(next, &tasks)) {
                break;
            }
            for (&index, output) in unanswered.iter().zip(self.need(tasks)?) {
                let Output::Answered(exchange) = output else {
                    return Err(anyhow!("a call gave no answer").into());
                };
                let answer = self.blobs.get(&exchange.answer).await?;
                outcomes[index] = answer.defect.map_or_else(|| parse(&answer.text).and_then(&accept), Err);
                if let Err(fault) = &outcomes[index] {
                    prompts[index].parts.push(correction(&answer.text, fault));
                }
            }
        }
        Ok(outcomes)
    }

    async fn task(&self, role: ModelRole, prompt: &Prompt) -> Result<Task, Halt> {
        let casting = self.direction().cast.get(&role).context("the run has no model for this role")?;
        Ok(Task::Ask(AskTask {
            role,
            prompt: self.blobs.put(prompt).await?,
            input_tokens: material::prompt_tokens(prompt, casting.sight),
            max_output: casting.max_output,
            outages: 0,
            rate_limits: 0,
        }))
    }
}

fn answers(outputs: &[Output], tasks: &[Task]) -> bool {
    let is_answer = |pair: (&Output, &Task)| matches!(pair, (Output::Answered(exchange), Task::Ask(ask)) if exchange.prompt == ask.prompt);
    outputs.len() == tasks.len() && outputs.iter().zip(tasks).all(is_answer)
}

/// Servers that ignore the schema, and agents, tend to wrap the object in a fence or a sentence.
pub(crate) fn json_within(text: &str) -> &str {
    let object = text.find('{').zip(text.rfind('}')).and_then(|(first, last)| text.get(first..=last));
    object.unwrap_or(text)
}

fn parse<R: DeserializeOwned>(text: &str) -> Result<R, String> {
    serde_json::from_str(json_within(text)).map_err(|error| format!("it does not fit the schema: {error}"))
}

fn correction(reply: &str, fault: &str) -> Part {
    let quoted = &reply[..reply.floor_char_boundary(QUOTED_BYTES)];
    Part::Text(format!(
        "## Your last reply was rejected\n\n<reply>\n{quoted}\n</reply>\n\nThe reason: {fault}\n\n\
         Nothing from it was kept or applied. Give the whole answer again, corrected."
    ))
}
