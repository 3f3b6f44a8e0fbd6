//! Models behind one interface.
//!
//! A stage holds a [`Conversation`], which turns its questions into `Ask` jobs. [`Models`] does those jobs: it
//! looks in the store and the cache, and only then pays a provider. Nothing here knows of games.

mod catalog;
mod conversation;
mod edits;
mod endpoint;
mod markup;
mod material;
mod providers;
mod rehearsal;
mod schema;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use playproof_proto::{
    Answer, AskTask, Casting, Exchange, Job, Output, Part, Prompt, Reply, Task, Until, Usage, Wait, codec,
    content_hash,
};
use playproof_store::{Store, StoreError};
use playproof_telemetry::ModelCall;
use tokio::sync::Semaphore;

pub use catalog::{BUILTIN, Catalog, INBOX};
pub use conversation::{Conversation, Halt, Question, conclude};
pub use edits::Edit;
pub use endpoint::{Dialect, Endpoint, Setback};
pub use markup::{fenced, quoted_section, section};
pub use material::{Attachment, Document};
pub use rehearsal::Rehearsal;

use crate::catalog::Model;
use crate::providers::Failure;

/// After this many waits for a provider that is down, about half a minute in all, the job fails.
const MAX_OUTAGES: u32 = 5;
/// Each wait is a step longer than the last, so these last over five hours: a large batch may need them.
const MAX_RATE_LIMITS: u32 = 200;
const RATE_LIMIT_STEP: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Models {
    catalog: Catalog,
    store: Store,
    turns: Mutex<BTreeMap<String, Arc<Semaphore>>>,
}

impl Models {
    pub fn new(catalog: Catalog, store: Store) -> Self {
        Self { catalog, store, turns: Mutex::default() }
    }

    pub async fn ask(&self, job: &Job, task: &AskTask) -> Result<Reply> {
        let casting = job.direction.cast.get(&task.role).context("the run has no model for this role")?;
        let model = match self.catalog.model(&casting.model) {
            Ok(model) => model,
            Err(problem) => return Ok(Reply::Refused(problem)),
        };
        let blobs = self.store.blobs(&job.run);
        let prompt = blobs.get(&task.prompt).await?;
        let workspace = match &prompt.workspace {
            Some(game) => blobs.get(game).await?.hash(),
            None => String::new(),
        };
        let call = call_id(&model, &prompt, &workspace, (job.direction.seed, casting.max_output));

        let mut is_cached = false;
        let answer = if let Some(answer) = self.store.answer(&job.run, &call).await? {
            answer
        } else if let Some(answer) = self.store.cached_answer(&call).await?.filter(|_| !job.direction.fresh) {
            is_cached = true;
            answer
        } else {
            let turns = self.turns_of(&casting.model, model.concurrency);
            let _turn = turns.acquire().await?;
            let observed = model.callee().map(|callee| ModelCall::begin(callee, task.role, task.max_output));
            let answered = providers::call(&model, &prompt, task.max_output, &blobs).await;
            if let Some(observed) = observed {
                match &answered {
                    Ok(answer) => observed.answered(usage(casting, answer, task)),
                    Err(failure) => observed.failed(failure.kind()),
                }
            }
            let answer = match answered {
                Ok(answer) => answer,
                Err(failure) => return after_failure(failure, &model, task, call),
            };
            // Giving the job back now would pay for it again. The job's deadline ends this, as a counted attempt.
            while let Err(StoreError::Unavailable(_)) =
                self.store.commit_answer(&job.run, &call, &answer).await
            {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            self.store.answer(&job.run, &call).await?.context("the stored answer is gone")?
        };
        // A reply that the budget cut short says nothing about the same request under another budget.
        let was_squeezed = answer.defect.is_some() && task.max_output < casting.max_output;
        if !is_cached && !was_squeezed {
            self.store.cache_answer(&call, &answer).await?;
        }
        Ok(Reply::Done(Output::Answered(Exchange {
            role: task.role,
            model: casting.model.clone(),
            prompt: task.prompt.clone(),
            usage: if is_cached {
                Usage { cached_calls: 1, ..Usage::default() }
            } else {
                usage(casting, &answer, task)
            },
            answer: blobs.put(&answer).await?,
        })))
    }

    fn turns_of(&self, model: &str, concurrency: usize) -> Arc<Semaphore> {
        let mut turns = self.turns.lock().expect("nothing panics while it holds the map");
        turns.entry(model.to_owned()).or_insert_with(|| Arc::new(Semaphore::new(concurrency))).clone()
    }
}

/// The same in every run that asks the same of the same model, so it holds no store key.
fn call_id(model: &Model, prompt: &Prompt, workspace: &str, seed_and_limit: (u64, u64)) -> String {
    let parts = prompt.parts.iter().map(|part| match part {
        Part::Text(text) => text,
        Part::Film(film) => &film.identity,
    });
    let request = (&prompt.system, parts.collect::<Vec<_>>(), &prompt.schema, workspace);
    content_hash(&codec::encode(&(model.identity(), request, seed_and_limit)))
}

/// Where a provider reports no tokens, estimates keep the budget meaningful.
fn usage(casting: &Casting, answer: &Answer, task: &AskTask) -> Usage {
    let or_estimate = |reported, estimate| if reported > 0 { reported } else { estimate };
    let output_tokens = or_estimate(answer.output_tokens, material::text_tokens(&answer.text));
    casting.usage(or_estimate(answer.input_tokens, task.input_tokens), output_tokens)
}

fn after_failure(failure: Failure, model: &Model, task: &AskTask, call: String) -> Result<Reply> {
    let rate_limits = task.rate_limits + u32::from(matches!(failure, Failure::RateLimited(_)));
    let wait = |reason: String, until, outages| {
        Ok(Reply::Wait(Wait {
            reason: model.redact(&reason),
            until,
            task: Task::Ask(AskTask { outages, rate_limits, ..task.clone() }),
        }))
    };
    let name = &model.name;
    match failure {
        Failure::AwaitsInbox => wait("an answer in the inbox".to_owned(), Until::Answered(call), 0),
        Failure::RateLimited(_) if rate_limits > MAX_RATE_LIMITS => {
            Ok(Reply::Failed(format!("{name} refused one call {MAX_RATE_LIMITS} times for its rate limit")))
        }
        Failure::RateLimited(asked) => {
            let delay = asked.max(RATE_LIMIT_STEP * task.rate_limits);
            wait(format!("{name}'s rate limit, {delay:.0?}"), after(delay)?, 0)
        }
        Failure::Down(cause) if task.outages < MAX_OUTAGES => {
            let delay = Duration::from_secs(1 << task.outages).mul_f64(0.75 + fastrand::f64() / 2.0);
            wait(format!("{name}, which {cause}"), after(delay)?, task.outages + 1)
        }
        Failure::Down(cause) | Failure::Fatal(cause) => {
            Ok(Reply::Failed(model.redact(&format!("{name} {cause}"))))
        }
        Failure::System(error) => Err(error),
    }
}

fn after(delay: Duration) -> Result<Until> {
    Ok(Until::Time((SystemTime::now() + delay).duration_since(UNIX_EPOCH)?.as_millis() as u64))
}
