//! A journal as spans of work, for drawing. The clock is the run's own, which stands still while it is stopped.

use std::collections::BTreeMap;

use playproof_coordinator::Run;
use playproof_proto::{Change, Entry, Event, Job, JobId, Output, Reply, Stage};
use serde::Serialize;

#[derive(Debug, Clone, Default)]
pub struct Timeline {
    /// In the order that they were opened.
    pub spans: Vec<Span>,
    /// The span of each job that is not done.
    live: BTreeMap<JobId, usize>,
}

/// One task, through every job that continues it.
#[derive(Debug, Clone, Serialize)]
pub struct Span {
    stage: Stage,
    task: String,
    round: u32,
    /// The newest version when it began; 0 before the first.
    version: usize,
    /// The index of the span that needs its output.
    parent: Option<usize>,
    /// In seconds of running.
    began: f64,
    ended: Option<f64>,
    state: State,
    /// Why it waits or failed, or what it raised.
    note: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Open,
    Waiting,
    Done,
    Failed,
    /// The spec was revised under it.
    Dropped,
}

impl Timeline {
    /// `run` has had the entry applied.
    pub fn apply(&mut self, entry: &Entry, run: &Run) {
        let now = run.running_seconds();
        if let Event::Replied { job, reply, .. } = &entry.event
            && let Some(&index) = self.live.get(job)
        {
            self.spans[index].take(reply, now);
        }
        let mut replaced = Vec::new();
        for change in &entry.changes {
            match change {
                Change::Replaced(job) => replaced.extend(self.live.remove(job)),
                Change::Opened(job) => self.open(job, run, &mut replaced),
                _ => {}
            }
        }
        let left = self.live.extract_if(.., |job, _| !run.jobs.contains_key(job)).map(|(_, index)| index);
        for index in left.chain(replaced) {
            let span = &mut self.spans[index];
            if span.ended.is_none() {
                (span.ended, span.state) = (Some(now), State::Dropped);
            }
        }
    }

    /// A job that takes another's place goes on with its span, unless that one failed.
    fn open(&mut self, job: &Job, run: &Run, replaced: &mut Vec<usize>) {
        let parent = job.parent.as_ref().and_then(|(parent, _)| self.live.get(parent).copied());
        let task = job.task.label();
        let continues = |span: &Span| span.task == task && span.parent == parent && span.ended.is_none();
        let index = match replaced.iter().position(|&index| continues(&self.spans[index])) {
            Some(place) => replaced.remove(place),
            None => {
                self.spans.push(Span {
                    stage: job.task.stage(),
                    task,
                    round: run.round,
                    version: run.versions.len(),
                    parent,
                    began: run.running_seconds(),
                    ended: None,
                    state: State::Open,
                    note: String::new(),
                });
                self.spans.len() - 1
            }
        };
        self.spans[index].state = State::Open;
        self.spans[index].note.clear();
        self.live.insert(job.id.clone(), index);
    }
}

impl Span {
    fn take(&mut self, reply: &Reply, now: f64) {
        (self.state, self.note) = match reply {
            Reply::Need(_) => return,
            Reply::Wait(wait) => (State::Waiting, format!("waits for {}", wait.reason)),
            Reply::Refused(problem) => (State::Failed, problem.to_string()),
            Reply::Failed(cause) | Reply::Unusable(cause) => (State::Failed, cause.clone()),
            Reply::Done(output) => (State::Done, outcome(output)),
        };
        self.ended = (self.state != State::Waiting).then_some(now);
    }
}

fn outcome(output: &Output) -> String {
    match output {
        Output::Smoked(findings) => {
            findings.first().map(|finding| finding.summary.clone()).unwrap_or_default()
        }
        Output::NoFix { reason } | Output::Preference { reason, .. } => reason.clone(),
        Output::Asset(asset) => asset.to_string(),
        Output::Answered(exchange) => exchange.model.clone(),
        _ => String::new(),
    }
}
