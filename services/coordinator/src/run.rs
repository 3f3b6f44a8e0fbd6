//! A run's state: its journal, folded.

use std::collections::BTreeMap;

use playproof_proto::web::Playtest;
use playproof_proto::{
    Asset, AssetRequest, Call, Candidate, Change, Designed, Entry, Event, Fault, Game, Job, JobId, Judgement,
    Key, Media, Output, Policy, Reply, Request, RunId, RunState, Spec, Task, Usage, Wait,
};
use playproof_telemetry::Round;

#[derive(Debug, Clone)]
pub struct Run {
    pub id: RunId,
    pub request: Request,
    pub state: RunState,
    /// Why it ended.
    pub reason: String,
    /// A stage found the input unusable, so the failure is not the system's.
    pub is_refused: bool,
    /// What cut it short, unless the user did.
    pub fault: Option<Fault>,
    /// `gc` has begun to delete it.
    pub is_deleted: bool,
    pub title: String,
    pub spec: Option<Key<Spec>>,
    pub versions: Vec<Version>,
    /// The first of `versions` that the present spec applies to.
    revised_at: usize,
    /// 0 until the first fix under the present spec.
    pub round: u32,
    /// Written, and not yet judged.
    pub candidates: Vec<Candidate>,
    pub policies: Option<Key<Vec<Policy>>>,
    pub calls: Vec<Call>,
    /// Those of the present spec.
    pub assets: Vec<Asset>,
    /// All that it has begun to make, which count against its limit.
    pub(crate) assets_begun: Vec<AssetRequest>,
    /// Jobs that are not done.
    pub jobs: BTreeMap<JobId, Tracked>,
    /// How often it has been resumed.
    pub epoch: u32,
    pub started: u64,
    pub(crate) rounds: Vec<Round>,
    last_entry_at: u64,
    running_ms: u64,
    pub(crate) worked_ms: u64,
}

#[derive(Debug, Clone)]
pub struct Tracked {
    pub job: Job,
    pub progress: Progress,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    Open,
    /// It replied `Need`; these are the outputs so far.
    Needing(Vec<Option<Output>>),
    Waiting(Box<Wait>),
    Failed(String),
}

#[derive(Debug, Clone)]
pub struct Version {
    pub game: Key<Game>,
    pub hash: String,
    pub notes: Vec<String>,
    pub round: u32,
    pub playtest: Option<Key<Playtest>>,
    pub media: Media,
    /// Only findings, if it got no further than the smoke test.
    pub judgement: Judgement,
    pub is_judged: bool,
    pub score: f64,
    pub kept: bool,
    pub reason: String,
}

impl Run {
    /// The state before the first entry is applied.
    pub fn new(id: RunId, request: Request, at: u64) -> Self {
        Self {
            id,
            request,
            state: RunState::Running,
            reason: String::new(),
            is_refused: false,
            fault: None,
            is_deleted: false,
            title: String::new(),
            spec: None,
            versions: Vec::new(),
            revised_at: 0,
            round: 0,
            candidates: Vec::new(),
            policies: None,
            calls: Vec::new(),
            assets: Vec::new(),
            assets_begun: Vec::new(),
            jobs: BTreeMap::new(),
            epoch: 0,
            started: at,
            rounds: Vec::new(),
            last_entry_at: at,
            running_ms: 0,
            worked_ms: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.state == RunState::Running
    }

    /// The index of the best version: the last one that was kept.
    pub fn best_index(&self) -> Option<usize> {
        self.versions.iter().rposition(|version| version.kept)
    }

    pub fn best(&self) -> Option<&Version> {
        self.best_index().map(|index| &self.versions[index])
    }

    pub fn open_jobs(&self) -> impl Iterator<Item = &Job> {
        self.jobs.values().filter(|tracked| tracked.progress == Progress::Open).map(|tracked| &tracked.job)
    }

    /// The jobs that wait for something outside.
    pub fn waits(&self) -> impl Iterator<Item = (&JobId, &Wait)> {
        self.jobs.iter().filter_map(|(id, tracked)| match &tracked.progress {
            Progress::Waiting(wait) => Some((id, &**wait)),
            _ => None,
        })
    }

    /// Whether the run can do nothing but wait.
    pub fn is_waiting(&self) -> bool {
        let waits = self.waits().next().is_some() || self.awaited_design().is_some();
        self.is_running() && self.open_jobs().next().is_none() && waits
    }

    pub(crate) fn current_versions(&self) -> &[Version] {
        &self.versions[self.revised_at..]
    }

    pub fn usage(&self) -> Usage {
        self.calls.iter().map(|call| call.exchange.usage).sum()
    }

    pub fn running_seconds(&self) -> f64 {
        self.running_ms as f64 / 1000.0
    }

    pub fn apply(&mut self, entry: &Entry) {
        if let Event::Submitted(_) = entry.event {
            (self.started, self.last_entry_at) = (entry.at, entry.at);
        }
        // Nothing ran before a resume, and perhaps nothing for days before a stop.
        if !matches!(entry.event, Event::Resumed(_) | Event::Stopped | Event::Deleted) && !self.is_waiting() {
            self.running_ms += entry.at.saturating_sub(self.last_entry_at);
        }
        self.last_entry_at = entry.at;
        match &entry.event {
            Event::Submitted(_) | Event::Stopped | Event::Woken(_) => {}
            Event::Deleted => self.is_deleted = true,
            Event::Replied { job, reply, worked_ms } => {
                self.worked_ms += worked_ms;
                self.apply_reply(job, reply);
            }
            Event::Designed(Designed::Spec { .. }) => {}
            Event::Designed(Designed::Nothing { fault, .. }) => {
                (self.fault, self.is_refused) = (*fault, *fault == Some(Fault::Refused));
            }
            Event::Resumed(request) => {
                self.request = (**request).clone();
                self.epoch += 1;
                self.state = RunState::Running;
                self.reason.clear();
                (self.fault, self.is_refused) = (None, false);
            }
        }
        entry.changes.iter().cloned().for_each(|change| self.apply_change(change));
        self.time_round(entry);
        match (self.state, &entry.event) {
            (RunState::Stopped, Event::Replied { .. }) => self.fault = Some(Fault::Budget),
            (RunState::Failed, _) => self.fault = self.fault.or(Some(Fault::System)),
            (RunState::Passed | RunState::Short, _) => self.fault = None,
            _ => {}
        }
    }

    fn apply_reply(&mut self, id: &JobId, reply: &Reply) {
        let Some(Tracked { job, .. }) = self.jobs.remove(id) else { return };
        if let Reply::Done(Output::Answered(exchange)) = reply {
            self.calls.push(Call { round: self.round, exchange: exchange.clone() });
        }
        if let Reply::Done(Output::Furnished { assets, .. }) = reply {
            self.assets = assets.clone();
        }
        self.is_refused = matches!(reply, Reply::Refused(_));
        self.fault = match (reply, &job.task) {
            (Reply::Refused(_) | Reply::Failed(_), Task::Ask(_)) => Some(Fault::Provider),
            (Reply::Refused(_), _) => Some(Fault::Refused),
            (Reply::Unusable(_), _) => Some(Fault::Unusable),
            _ => None,
        };
        let progress = match reply {
            Reply::Done(output) => return self.answer_parent(&job, output),
            Reply::Need(tasks) => Progress::Needing(vec![None; tasks.len()]),
            Reply::Wait(wait) => Progress::Waiting(Box::new(wait.clone())),
            Reply::Refused(problem) => Progress::Failed(problem.to_string()),
            Reply::Failed(cause) | Reply::Unusable(cause) => Progress::Failed(cause.clone()),
        };
        self.jobs.insert(id.clone(), Tracked { job, progress });
    }

    fn answer_parent(&mut self, job: &Job, output: &Output) {
        if let Some((parent, index)) = &job.parent
            && let Some(Tracked { progress: Progress::Needing(outputs), .. }) = self.jobs.get_mut(parent)
        {
            outputs[*index] = Some(output.clone());
        }
    }

    pub(crate) fn apply_change(&mut self, change: Change) {
        match change {
            Change::Opened(job) => {
                if let Task::Asset(task) = &job.task
                    && !self.assets_begun.contains(&task.request)
                {
                    self.assets_begun.push(task.request.clone());
                }
                self.jobs.insert(job.id.clone(), Tracked { job: *job, progress: Progress::Open });
            }
            Change::Replaced(job) => {
                self.jobs.remove(&job);
            }
            Change::SpecFrozen { spec, title } => (self.spec, self.title) = (Some(spec), title),
            Change::Revised => {
                self.jobs.clear();
                self.candidates.clear();
                (self.revised_at, self.round) = (self.versions.len(), 0);
            }
            Change::RoundBegan => self.round += 1,
            Change::PoliciesWritten(policies) => self.policies = Some(policies),
            Change::CandidatesQueued(candidates) => self.candidates = candidates,
            Change::VersionAdded(Candidate { game, hash, notes }) => {
                self.candidates.retain(|waiting| waiting.hash != hash);
                self.versions.push(Version {
                    game,
                    hash,
                    notes,
                    round: self.round,
                    playtest: None,
                    media: Media::default(),
                    judgement: Judgement::default(),
                    is_judged: false,
                    score: 0.0,
                    kept: false,
                    reason: String::new(),
                });
            }
            Change::VersionBroken(findings) => {
                let version = self.newest_mut();
                version.judgement.findings = findings;
                version.reason = "it failed the smoke test".to_owned();
            }
            Change::VersionPlayed(playtest) => self.newest_mut().playtest = Some(playtest),
            Change::VersionFilmed(media) => self.newest_mut().media = media,
            Change::VersionJudged { judgement, score, kept, reason } => {
                let version = self.newest_mut();
                (version.judgement, version.is_judged) = (judgement, true);
                (version.score, version.kept, version.reason) = (score, kept, reason);
            }
            Change::VersionReviewed { kept, reason } => {
                let version = self.newest_mut();
                (version.kept, version.reason) = (kept, reason);
            }
            Change::Ended { state, reason } => (self.state, self.reason) = (state, reason),
        }
    }

    fn newest_mut(&mut self) -> &mut Version {
        self.versions.last_mut().expect("a version is added before anything is said of it")
    }
}
