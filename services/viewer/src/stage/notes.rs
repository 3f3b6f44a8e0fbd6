//! A note for the next round, with the play that it is about. It is the journal entry that `resume --note` makes.

use anyhow::{Context, Result, bail};
use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use playproof_coordinator::Journal;
use playproof_proto::{Event, Problem, Purpose, Request, RunId, RunState, SavedTape, Source};
use serde::Deserialize;
use serde_json::json;

use crate::Viewer;
use crate::error::ApiResult;

/// Enough for the longest tape.
pub const BODY_BYTES: usize = 8 << 20;
const LONGEST_NOTE: usize = 2000;

#[derive(Deserialize)]
pub struct Note {
    text: String,
    play: Option<SavedTape>,
}

pub async fn add(
    State(viewer): State<Viewer>,
    Path(id): Path<RunId>,
    Json(note): Json<Note>,
) -> ApiResult<Response> {
    viewer.history(&id).await?;
    match record(&viewer, &id, note).await.map_err(anyhow::Error::downcast::<Problem>) {
        Ok(state) => Ok(Json(json!({ "needs_resume": state == RunState::Interrupted })).into_response()),
        Err(Ok(Problem { cause, hint })) => {
            Ok((StatusCode::UNPROCESSABLE_ENTITY, Json(json!({ "error": format!("{cause}; {hint}") })))
                .into_response())
        }
        Err(Err(error)) => Err(error.into()),
    }
}

async fn record(viewer: &Viewer, id: &RunId, Note { text, play }: Note) -> Result<RunState> {
    let mut journal = Journal::open(&viewer.store, id).await?.context("the run's journal is missing")?;
    let mut request = journal.run().request.clone();
    if !matches!(request.purpose, Purpose::Improve(_)) {
        bail!(Problem::new(
            "this run only tests a game, so it has no next round",
            "use `playproof run DOC --from GAME`"
        ));
    }
    if !(1..=LONGEST_NOTE).contains(&text.trim().chars().count()) {
        bail!(Problem::new(
            format!("a note has from 1 to {LONGEST_NOTE} characters"),
            "say what should change"
        ));
    }
    let blobs = viewer.store.blobs(id);
    let doc = doc_of(viewer, id, &request).await?;
    request.direction.notes.push(text.trim().to_owned());
    let template = playproof_kit::Template::of_run(request.template.as_ref(), None, &blobs).await?;
    playproof_designer::check(&doc, template.as_ref(), request.game.is_some(), &request.direction)?;
    if let Some(play) = play {
        play.check()
            .map_err(|why| Problem::new(format!("the tape cannot be played: {why}"), "record it again"))?;
        let name = format!("of note {}", request.direction.notes.len());
        let tapes = &mut request.direction.tapes;
        tapes.push(blobs.put(&SavedTape { name, ..play }).await?);
        tapes.drain(..tapes.len().saturating_sub(SavedTape::MOST));
    }
    request.source = Source::Doc(blobs.put_file(doc, "md").await?);
    journal.record(Event::Resumed(Box::new(request))).await?;
    Ok(viewer.runs.summary(journal.run()).state)
}

/// A batch's runs share one reading of their doc. One that gets a note must read it for itself.
async fn doc_of(viewer: &Viewer, id: &RunId, request: &Request) -> Result<String> {
    let (owner, source) = match &request.source {
        Source::Design(designer) => (designer, viewer.history(designer).await?.run.request.source.clone()),
        own => (id, own.clone()),
    };
    let Source::Doc(key) = source else {
        bail!(Problem::new("this run has no doc to add a note to", "use `playproof run DOC --from GAME`"));
    };
    Ok(String::from_utf8(viewer.store.blobs(owner).get_file(&key).await?.into())?)
}
