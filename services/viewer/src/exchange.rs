//! One call to a model: what it was shown, and what it said.

use anyhow::Result;
use axum::Json;
use axum::extract::{Path, State};
use playproof_proto::{Answer, Problem, Prompt, RunId};
use serde::Serialize;

use crate::Viewer;
use crate::error::ApiResult;

#[derive(Debug, Serialize)]
pub struct ExchangeView {
    pub prompt: Prompt,
    answer: Answer,
}

pub async fn show(
    State(viewer): State<Viewer>,
    Path((id, number)): Path<(RunId, usize)>,
) -> ApiResult<Json<ExchangeView>> {
    Ok(Json(view(&viewer, &id, number).await?))
}

/// Calls are numbered from 1.
pub async fn view(viewer: &Viewer, id: &RunId, number: usize) -> Result<ExchangeView> {
    let (history, blobs) = (viewer.history(id).await?, viewer.store.blobs(id));
    let calls = &history.run.calls;
    let call = number.checked_sub(1).and_then(|index| calls.get(index)).ok_or_else(|| {
        Problem::new(format!("run {id} has no model call {number}"), format!("it has {}", calls.len()))
    })?;
    let (prompt, answer) =
        tokio::try_join!(blobs.get(&call.exchange.prompt), blobs.get(&call.exchange.answer))?;
    Ok(ExchangeView { prompt, answer })
}
