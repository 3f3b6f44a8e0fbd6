//! Requests that wait for a person or an outside agent to answer them.

use anyhow::{Result, bail};
use playproof_coordinator::{Journal, Run};
use playproof_model::Document;
use playproof_proto::{Answer, Key, ModelRole, Problem, Prompt, RunId, RunState, Summary, Task, Until};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::home::Home;

#[derive(Debug, Serialize)]
pub struct Request {
    /// Short enough to type.
    pub id: String,
    pub run: RunId,
    pub role: ModelRole,
    pub title: String,
    #[serde(skip)]
    call: String,
    #[serde(skip)]
    prompt: Key<Prompt>,
}

pub fn short_id(call: &str) -> &str {
    &call[..12]
}

/// The unanswered requests of every unfinished run, oldest run first.
pub async fn requests(home: &Home) -> Result<Vec<Request>> {
    let is_unfinished = |summary: &Summary| !matches!(summary.state, RunState::Passed | RunState::Short);
    let runs =
        home.runs.summaries().await?.into_iter().rev().filter(is_unfinished).map(|summary| summary.run);
    let runs: Vec<RunId> = runs.collect();
    let mut requests = Vec::new();
    for run in runs {
        if let Some(journal) = Journal::open(&home.store, &run).await? {
            requests.extend(requests_of(journal.run(), home).await?);
        }
    }
    Ok(requests)
}

pub async fn requests_of(run: &Run, home: &Home) -> Result<Vec<Request>> {
    let mut requests = Vec::new();
    for (_, wait) in run.waits() {
        if let (Until::Answered(call), Task::Ask(ask)) = (&wait.until, &wait.task)
            && home.store.answer(&run.id, call).await?.is_none()
        {
            let (role, prompt) = (ask.role, ask.prompt.clone());
            let title = home.store.blobs(&run.id).get(&prompt).await?.title;
            requests.push(Request {
                id: short_id(call).to_owned(),
                run: run.id.clone(),
                role,
                title,
                call: call.clone(),
                prompt,
            });
        }
    }
    Ok(requests)
}

pub async fn show(id: &str, home: &Home) -> Result<(Request, Document)> {
    let request = matching(id, home).await?.remove(0);
    let blobs = home.store.blobs(&request.run);
    let document = Document::of(&blobs.get(&request.prompt).await?, &blobs).await?;
    Ok((request, document))
}

/// Runs that ask the very same thing share an id, and all get the answer. Returns them.
pub async fn answer(id: &str, text: String, home: &Home) -> Result<Vec<RunId>> {
    let requests = matching(id, home).await?;
    let prompt = home.store.blobs(&requests[0].run).get(&requests[0].prompt).await?;
    // A slip that is caught here does not use up the request's one corrective retry.
    let slip =
        |cause| Problem::new(cause, "the request still waits; its text ends with the schema of the answer");
    let fields: Map<String, Value> = serde_json::from_str(&text)
        .map_err(|error| slip(format!("the answer is not one JSON object: {error}")))?;
    let schema: Value = serde_json::from_str(&prompt.schema)?;
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| !fields.contains_key(*name)) {
        bail!(slip(format!("the answer has no `{name}`")));
    }
    let answer = Answer { text, ..Answer::default() };
    let mut answered = Vec::new();
    for request in requests {
        if home.store.commit_answer(&request.run, &request.call, &answer).await? {
            answered.push(request.run);
        }
    }
    if answered.is_empty() { Err(unknown(id, home).into()) } else { Ok(answered) }
}

/// Never empty.
async fn matching(id: &str, home: &Home) -> Result<Vec<Request>> {
    let mut requests = requests(home).await?;
    requests.retain(|request| request.call.starts_with(id));
    match requests.first() {
        Some(first) if requests.iter().all(|other| other.call == first.call) => Ok(requests),
        Some(_) => bail!(Problem::new(format!("several requests begin with `{id}`"), "give more of the id")),
        None => bail!(unknown(id, home)),
    }
}

fn unknown(id: &str, home: &Home) -> Problem {
    let hint = format!("`{}` shows those that do", home.command("inbox list"));
    Problem::new(format!("no request `{id}` waits for an answer"), hint)
}
