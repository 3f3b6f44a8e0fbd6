//! What happens next. No I/O, clock or randomness: any coordinator decides alike.
//!
//! ```text
//! Design → Build → Smoke → Playtest → Edit → Critique → Verify → Ended
//!                  ↑   ↓ faults, twice a round            ↓ short of the target
//!                  └── Fix ←──────────────────────────────┘
//! ```

use playproof_proto::{
    BuildTask, Change, CritiqueTask, DesignTask, EditTask, Entry, Event, Finding, FixTask, Game, Job,
    Judgement, Key, Limits, Output, PlayTask, Purpose, RejectedFix, Reply, Reviewed, RunState, Source, Spec,
    Task, Verdict, VerifyTask,
};

use crate::run::{Progress, Run, Tracked, Version};
use crate::{rank, score};

const QUICK_REPAIRS: usize = 2;
/// Limits on needs keep a faulty stage from opening jobs for ever.
const MAX_NEEDS_IN_A_ROW: usize = 8;
const MAX_NEED_NESTING: usize = 3;
const MAX_TASKS_IN_A_NEED: usize = 256;

/// `None` for an event that changes nothing: a repeated or late reply, or a stop after the end.
pub fn decide(run: &Run, event: Event, at: u64) -> Option<Entry> {
    let mut draft = Draft { run: run.clone(), changes: Vec::new() };
    draft.run.apply(&Entry { at, event: event.clone(), changes: Vec::new() });
    match (&event, run.state) {
        (Event::Submitted(_), _) => draft.begin(),
        (Event::Replied { job, reply }, RunState::Running) => {
            draft.replied(run.open_jobs().find(|open| open.id == *job)?, reply);
        }
        // Its result stays in the store, and is applied if the run is resumed.
        (Event::Replied { .. }, _) => return None,
        (Event::Stopped, RunState::Running) => draft.end(RunState::Stopped, "it was stopped on request"),
        (Event::Stopped, _) | (Event::Resumed { .. }, RunState::Passed | RunState::Short) => return None,
        (Event::Resumed { .. }, _) => draft.retry_failed_jobs(),
    }
    Some(Entry { at, event, changes: draft.changes })
}

/// A copy of the run that takes each change as it is decided, so that later steps see earlier ones.
struct Draft {
    run: Run,
    changes: Vec<Change>,
}

impl Draft {
    fn begin(&mut self) {
        let request = self.run.request.clone();
        match request.source {
            Source::Spec { spec, title } => self.freeze(spec, title),
            Source::Doc(doc) => self.start(Task::Design(DesignTask {
                doc,
                template: request.template,
                game_supplied: request.game.is_some(),
            })),
        }
    }

    fn replied(&mut self, job: &Job, reply: &Reply) {
        match (reply, &job.parent) {
            (Reply::Done(output), None) => self.advance(output.clone()),
            (Reply::Done(_), Some((parent, _))) => self.continue_if_answered(self.run.jobs[parent].clone()),
            (Reply::Need(tasks), _) => self.open_needs(job, tasks),
            (Reply::Refused(problem), _) => self.fail(job, &format!("{problem}; {}", problem.hint)),
            (Reply::Failed(cause), _) => self.fail(job, cause),
        }
    }

    /// The loop itself: each stage's output opens the next stage.
    fn advance(&mut self, output: Output) {
        match output {
            Output::Spec { spec, title } => self.freeze(spec, title),
            Output::Game { game, hash, notes } => self.add_version(game, hash, notes),
            Output::Smoked(findings) => self.smoked(findings),
            Output::Played { playtest, footage } => {
                self.change(Change::VersionPlayed(playtest));
                let name = if self.run.title.is_empty() { &self.run.request.name } else { &self.run.title };
                self.start(Task::Edit(EditTask { title: Some(name.clone()), footage }));
            }
            Output::Media(media) => {
                self.change(Change::VersionFilmed(media.clone()));
                let playtest = self.newest().playtest.clone().expect("footage comes from a playtest");
                self.start(Task::Critique(CritiqueTask { spec: self.spec(), playtest, media }));
            }
            Output::Claims(claims) => self.start(Task::Verify(VerifyTask {
                play: self.play_task(),
                rubric: self.run.request.rubric.clone(),
                playtest: self.newest().playtest.clone().expect("claims are about a playtest"),
                claims,
                best: self.run.best().map(reviewed),
                baseline: match &self.run.request.purpose {
                    Purpose::Test(gate) => gate.baseline.clone(),
                    Purpose::Improve(_) => None,
                },
            })),
            Output::Judged(judgement) => self.judged(judgement),
            Output::NoFix { reason } => self.no_fix(&reason),
            Output::Recorded(_) => self.end(RunState::Failed, "a stage gave a recording that no job needed"),
        }
    }

    fn freeze(&mut self, spec: Key<Spec>, title: String) {
        self.change(Change::SpecFrozen { spec: spec.clone(), title });
        match self.run.request.game.clone() {
            Some((game, hash)) => self.add_version(game, hash, Vec::new()),
            None => self.start(Task::Build(BuildTask { spec, seed: self.run.request.seed })),
        }
    }

    fn add_version(&mut self, game: Key<Game>, hash: String, notes: Vec<String>) {
        if self.run.versions.iter().any(|version| version.hash == hash) {
            return self.no_fix("the fixer only repeated an earlier version");
        }
        let round = self.run.versions.last().map_or(0, |last| last.round + u32::from(last.is_judged));
        self.change(Change::VersionAdded { game, hash, notes, round });
        match self.run.request.purpose {
            Purpose::Improve(_) => self.start(Task::Smoke(self.play_task())),
            // The smoke test only serves quick repairs, and a test repairs nothing.
            Purpose::Test(_) => self.start(Task::Playtest(self.play_task())),
        }
    }

    fn smoked(&mut self, findings: Vec<Finding>) {
        let round = self.newest().round;
        let repairs_made = self.run.versions.iter().filter(|version| version.round == round).count() - 1;
        if findings.is_empty() || repairs_made >= QUICK_REPAIRS {
            return self.start(Task::Playtest(self.play_task()));
        }
        self.change(Change::VersionBroken(findings));
        self.fix(self.run.versions.len() - 1);
    }

    fn no_fix(&mut self, reason: &str) {
        if self.newest().is_judged {
            self.end(RunState::Short, reason);
        } else {
            self.start(Task::Playtest(self.play_task()));
        }
    }

    fn judged(&mut self, judgement: Judgement) {
        let rubric = self.run.request.rubric.clone();
        let score = score::score(&rubric, &judgement.checks);
        let (kept, reason) = match self.run.best() {
            Some(best) => rank::compare(&judgement, score, best),
            None => (true, "it is the first to be judged".to_owned()),
        };
        self.change(Change::VersionJudged { judgement, score, kept, reason });

        let best = self.run.best().expect("the first judged version is kept");
        match self.run.request.purpose.clone() {
            Purpose::Test(gate) => match score::gate_failure(&gate, &best.judgement) {
                Some(reason) => self.end(RunState::Short, &reason),
                None => self
                    .end(RunState::Passed, &format!("no new finding of {} severity or above", gate.fail_on)),
            },
            Purpose::Improve(_) if score::passes(&rubric, &best.judgement, best.score) => {
                self.end(RunState::Passed, "it meets the doc and the target score");
            }
            Purpose::Improve(limits) => self.next_round(&limits),
        }
    }

    fn next_round(&mut self, limits: &Limits) {
        let best = self.run.best_index().expect("the first judged version is kept");
        let rounds_without_gain = self.newest().round - self.run.versions[best].round;
        if self.newest().round >= limits.rounds {
            self.end(RunState::Short, &format!("the limit of {} fixing rounds was reached", limits.rounds));
        } else if rounds_without_gain >= limits.plateau {
            self.end(RunState::Short, &format!("{rounds_without_gain} fixes in a row brought no gain"));
        } else if self.run.running_seconds() >= limits.seconds as f64 {
            self.end(RunState::Short, &format!("the time limit of {} s was reached", limits.seconds));
        } else {
            self.fix(best);
        }
    }

    fn fix(&mut self, base: usize) {
        let rejected = self.run.versions[base + 1..].iter().map(|version| RejectedFix {
            game: version.game.clone(),
            notes: version.notes.clone(),
            reason: version.reason.clone(),
        });
        self.start(Task::Fix(FixTask {
            spec: self.spec(),
            seed: self.run.request.seed,
            base: reviewed(&self.run.versions[base]),
            rejected: rejected.collect(),
        }));
    }

    fn open_needs(&mut self, job: &Job, tasks: &[Task]) {
        let parents =
            std::iter::successors(job.parent.as_ref(), |(id, _)| self.run.jobs[id].job.parent.as_ref());
        let is_runaway = job.answers.len() >= MAX_NEEDS_IN_A_ROW
            || parents.count() >= MAX_NEED_NESTING
            || tasks.len() > MAX_TASKS_IN_A_NEED;
        if is_runaway {
            return self.fail(job, "it asked for more work than the limit allows");
        }
        for (index, task) in tasks.iter().enumerate() {
            self.open(Job::new(
                self.run.id.clone(),
                task.clone(),
                Vec::new(),
                0,
                Some((job.id.clone(), index)),
            ));
        }
        self.continue_if_answered(self.run.jobs[&job.id].clone());
    }

    /// Outputs combine in the order asked for, never in the order of arrival.
    fn continue_if_answered(&mut self, Tracked { job, progress }: Tracked) {
        let Progress::Waiting(outputs) = progress else { return };
        let Some(outputs) = outputs.into_iter().collect::<Option<Vec<_>>>() else { return };
        let answers = [job.answers, vec![outputs]].concat();
        self.change(Change::Replaced(job.id));
        self.open(Job::new(job.run, job.task, answers, job.retry, job.parent));
    }

    fn retry_failed_jobs(&mut self) {
        let jobs = self.run.jobs.clone();
        let parents: Vec<_> =
            jobs.values().filter_map(|child| child.job.parent.as_ref()).map(|(id, _)| id).collect();
        // A waiting job without children has failed too: its need was past the limits.
        for Tracked { job, progress } in jobs.values().cloned() {
            if progress != Progress::Open && !parents.contains(&&job.id) {
                self.change(Change::Replaced(job.id));
                self.open(Job::new(job.run, job.task, job.answers, job.retry + 1, job.parent));
            }
        }
    }

    fn fail(&mut self, job: &Job, cause: &str) {
        self.end(RunState::Failed, &format!("the {} failed: {cause}", job.task.stage()));
    }

    fn end(&mut self, state: RunState, reason: &str) {
        self.change(Change::Ended { state, reason: reason.to_owned() });
    }

    fn start(&mut self, task: Task) {
        self.open(Job::new(self.run.id.clone(), task, Vec::new(), 0, None));
    }

    fn open(&mut self, job: Job) {
        self.change(Change::Opened(Box::new(job)));
    }

    fn change(&mut self, change: Change) {
        self.run.apply_change(change.clone());
        self.changes.push(change);
    }

    fn spec(&self) -> Key<Spec> {
        self.run.spec.clone().expect("the spec is frozen before any version exists")
    }

    fn newest(&self) -> &Version {
        self.run.versions.last().expect("only the designer and the builder work without a version")
    }

    fn play_task(&self) -> PlayTask {
        PlayTask { game: self.newest().game.clone(), spec: self.spec(), seed: self.run.request.seed }
    }
}

fn reviewed(version: &Version) -> Reviewed {
    let findings =
        version.judgement.findings.iter().filter(|finding| finding.verdict != Verdict::Contradicted);
    Reviewed {
        game: version.game.clone(),
        playtest: version.playtest.clone(),
        checks: version.judgement.checks.clone(),
        findings: findings.cloned().collect(),
    }
}
