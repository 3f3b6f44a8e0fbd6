//! All that the page shows of one run, but for diffs and prompts, which it asks for when they are opened.

use std::collections::BTreeMap;

use anyhow::Result;
use axum::Json;
use axum::extract::{Path, State};
use playproof_coordinator::{Run, Version};
use playproof_proto::{Problem, Purpose, Report, RunId, Spec, Stage, Until};
use serde::Serialize;

use crate::Viewer;
use crate::doc::Doc;
use crate::error::ApiResult;
use crate::timeline::Span;

#[derive(Debug, Serialize)]
pub struct RunView {
    #[serde(flatten)]
    pub report: Report,
    is_test: bool,
    is_refused: bool,
    seed: u64,
    /// Ids of the findings that a baseline accepts.
    accepted: Vec<String>,
    /// By version number, the version that it was made from.
    pub bases: BTreeMap<usize, usize>,
    /// By the key of a finding's clip, the ticks that it shows.
    clip_ticks: BTreeMap<String, (u32, u32)>,
    doc: Doc,
    /// Oldest first, each with the number of the last version that it judged.
    earlier_docs: Vec<(usize, Doc)>,
    timeline: Vec<Span>,
    waits: Vec<WaitView>,
    pub flags: String,
}

#[derive(Debug, Serialize)]
struct WaitView {
    stage: Stage,
    reason: String,
    until: Until,
}

pub async fn show(State(viewer): State<Viewer>, Path(id): Path<RunId>) -> ApiResult<Json<RunView>> {
    Ok(Json(view(&viewer, &id).await?))
}

pub async fn view(viewer: &Viewer, id: &RunId) -> Result<RunView> {
    let history = viewer.history(id).await?;
    let run = &history.run;
    let spec = match &run.spec {
        Some(spec) => viewer.store.blobs(id).get(spec).await?,
        None => Spec::default(),
    };
    let mut earlier_docs = Vec::new();
    for (last, spec) in &history.earlier_specs {
        earlier_docs.push((*last, Doc::of(viewer.store.blobs(id).get(spec).await?)));
    }
    let waits = run.waits().map(|(job, wait)| WaitView {
        stage: run.jobs[job].job.task.stage(),
        reason: wait.reason.clone(),
        until: wait.until.clone(),
    });
    let gate = match &run.request.purpose {
        Purpose::Test(gate) => Some(gate),
        Purpose::Improve(_) | Purpose::Design(_) => None,
    };
    let findings = run.versions.iter().flat_map(|version| &version.judgement.findings);
    Ok(RunView {
        report: viewer.runs.report(run),
        is_test: gate.is_some(),
        is_refused: run.is_refused,
        seed: run.request.seed,
        accepted: gate.map(|gate| gate.accepted.clone()).unwrap_or_default(),
        bases: (1..run.versions.len()).filter_map(|index| Some((index + 1, base(run, index)? + 1))).collect(),
        clip_ticks: findings
            .filter_map(|finding| Some((finding.clip.as_ref()?.as_str().to_owned(), finding.clip_ticks()?)))
            .collect(),
        doc: Doc::of(spec),
        earlier_docs,
        timeline: history.timeline.spans.clone(),
        waits: waits.collect(),
        flags: viewer.flags.to_string(),
    })
}

pub fn numbered(run: &Run, number: usize) -> Result<&Version, Problem> {
    number.checked_sub(1).and_then(|index| run.versions.get(index)).ok_or_else(|| {
        Problem::new(
            format!("run {} has no version {number}", run.id),
            format!("it has {}", run.versions.len()),
        )
    })
}

/// A quick repair mends the version before it. A round's candidates all start from the best of earlier rounds.
fn base(run: &Run, index: usize) -> Option<usize> {
    let (earlier, round) = (&run.versions[..index], run.versions[index].round);
    if !earlier.last()?.is_judged {
        return Some(index - 1);
    }
    let same_round = earlier.iter().rev().take_while(|version| round > 0 && version.round == round).count();
    earlier[..index - same_round].iter().rposition(|version| version.kept)
}
