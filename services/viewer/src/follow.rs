//! Makes polling cheap: a journal is read on from where it was left, and an unchanged answer is not sent again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use playproof_coordinator::Run;
use playproof_proto::{Entry, Event, Key, Problem, RunId, Spec, content_hash};

use crate::Viewer;
use crate::error::ApiResult;
use crate::timeline::Timeline;

const FORGOTTEN_AFTER: Duration = Duration::from_secs(30);

/// A run as far as its journal has been read.
#[derive(Debug, Clone)]
pub struct History {
    pub run: Run,
    pub timeline: Timeline,
    /// Each spec that a later one replaced, with the number of the last version that it judged.
    pub earlier_specs: Vec<(usize, Key<Spec>)>,
    entries: usize,
}

impl History {
    fn apply(&mut self, entry: &Entry) {
        let spec = self.run.spec.clone();
        let last_judged = self.run.versions.iter().rposition(|version| !version.reason.is_empty());
        self.run.apply(entry);
        self.timeline.apply(entry, &self.run);
        self.entries += 1;
        if let (Some(spec), Some(index)) = (spec, last_judged)
            && self.run.spec.as_ref() != Some(&spec)
        {
            self.earlier_specs.push((index + 1, spec));
        }
    }
}

/// The runs that pages have asked for lately, and when.
#[derive(Debug, Default)]
pub struct Followed(Mutex<HashMap<RunId, (Arc<History>, Instant)>>);

impl Viewer {
    /// The run as it is now.
    pub(crate) async fn history(&self, id: &RunId) -> Result<Arc<History>> {
        let known = {
            let mut followed = self.followed.0.lock().expect("no holder panics");
            followed.retain(|_, (_, asked)| asked.elapsed() < FORGOTTEN_AFTER);
            followed.get(id).map(|(history, _)| history.clone())
        };
        let entries = self.store.entries(id, known.as_ref().map_or(0, |known| known.entries)).await?;
        let missing = || Problem::new(format!("there is no run {id}"), "it may have been deleted");
        let mut history = match (known, entries.first()) {
            // A journal that was deleted between two looks has nothing new either.
            (Some(_), None) if !self.store.has_journal(id).await? => bail!(missing()),
            (Some(known), _) => known,
            (None, Some(Entry { event: Event::Submitted(request), at, .. })) => {
                let run = Run::new(id.clone(), (**request).clone(), *at);
                Arc::new(History {
                    run,
                    timeline: Timeline::default(),
                    earlier_specs: Vec::new(),
                    entries: 0,
                })
            }
            (None, _) => bail!(missing()),
        };
        for entry in &entries {
            Arc::make_mut(&mut history).apply(entry);
        }
        ensure!(!history.run.is_deleted, missing());
        self.followed
            .0
            .lock()
            .expect("no holder panics")
            .insert(id.clone(), (history.clone(), Instant::now()));
        Ok(history)
    }
}

/// Tags each answer with its hash, and says only "not modified" to a browser that holds it.
pub async fn unless_unchanged(request: Request, next: Next) -> ApiResult<Response> {
    let held = request.headers().get(header::IF_NONE_MATCH).cloned();
    let (parts, body) = next.run(request).await.into_parts();
    if parts.status != StatusCode::OK {
        return Ok(Response::from_parts(parts, body));
    }
    let bytes = to_bytes(body, usize::MAX).await?;
    let tag = format!("\"{}\"", content_hash(&bytes));
    Ok(match held.is_some_and(|held| held == tag) {
        true => (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response(),
        false => (parts, [(header::ETAG, tag)], Body::from(bytes)).into_response(),
    })
}
