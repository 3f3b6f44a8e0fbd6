//! The loop's decisions, driven by scripted stages.

mod assets;
mod batches;
mod models;
mod rounds;
mod storage;

use playproof_proto::*;

use crate::{Run, decide};

fn key<T>(name: &str) -> Key<T> {
    Key::new(name.to_owned())
}

fn check(id: &str, result: CheckResult) -> Check {
    let is_stock = Rubric::default().weights.contains_key(id);
    Check {
        id: id.into(),
        criterion: if is_stock { id } else { MATCHES_DOC }.into(),
        result,
        expected: None,
        measured: None,
        unit: String::new(),
        line: None,
        note: String::new(),
        findings: Vec::new(),
    }
}

fn finding(id: &str) -> Finding {
    Finding {
        id: id.into(),
        kind: FindingKind::Softlock,
        subject: id.into(),
        verdict: Verdict::Confirmed,
        severity: Severity::High,
        summary: String::new(),
        evidence: String::new(),
        test: Test::BuiltIn,
        tape: None,
        tick: None,
        place: None,
        clip: None,
        on_new_ground: false,
    }
}

/// Every stock check and one requirement, `height`; all pass but those named.
fn judgement(others: &[(&str, CheckResult)], findings: &[&str], fixed: &[&str]) -> Judgement {
    let ids = Rubric::default().weights.into_keys().filter(|id| id != MATCHES_DOC).chain(["height".into()]);
    let result =
        |id: &str| others.iter().find(|other| other.0 == id).map_or(CheckResult::Pass, |other| other.1);
    Judgement {
        checks: ids.map(|id| check(&id, result(&id))).collect(),
        findings: findings.iter().map(|id| finding(id)).collect(),
        fixed: fixed.iter().map(|id| id.to_string()).collect(),
        play: PlaySummary { reached_gameplay: true, ..Default::default() },
        ..Default::default()
    }
}

fn candidate(hash: &str) -> Candidate {
    Candidate { game: key(hash), hash: hash.into(), notes: Vec::new() }
}

fn failing(id: &str) -> Judgement {
    judgement(&[(id, CheckResult::Fail)], &[], &[])
}

struct Script {
    run: Run,
    now: u64,
}

impl Script {
    fn new(purpose: Purpose) -> Self {
        let request = Request {
            name: "doc.md".into(),
            game: matches!(purpose, Purpose::Test(_)).then(|| (key("game"), "given".into())),
            purpose,
            source: Source::Spec { spec: key("spec"), title: "Title".into() },
            template: None,
            model: "builtin".into(),
            seed: 1,
            doc_path: None,
            direction: Direction::default(),
            budget: Budget { tokens: 10_000, dollars: None },
            rubric: Rubric::default(),
            is_local: true,
            batch: None,
        };
        let mut script = Self { run: Run::new("run".parse().unwrap(), request.clone(), 0), now: 0 };
        script.send(Event::Submitted(Box::new(request)));
        script
    }

    fn improving(rounds: u32) -> Self {
        Self::new(Purpose::Improve(Limits { rounds, plateau: 2, seconds: 100, polish: false }))
    }

    fn send(&mut self, event: Event) -> bool {
        decide(&self.run, event, self.now).map(|entry| self.run.apply(&entry)).is_some()
    }

    fn resume(&mut self, amend: impl FnOnce(&mut Request)) -> bool {
        let mut request = self.run.request.clone();
        amend(&mut request);
        self.send(Event::Resumed(Box::new(request)))
    }

    fn only_job(&self) -> Job {
        let jobs: Vec<_> = self.run.open_jobs().collect();
        assert_eq!(jobs.len(), 1, "{jobs:?}");
        jobs[0].clone()
    }

    fn reply(&mut self, job: &Job, reply: Reply) -> bool {
        self.send(Event::Replied { job: job.id.clone(), reply, worked_ms: 250 })
    }

    fn answer(&mut self, task: &str, output: Output) {
        let job = self.only_job();
        assert_eq!(job.task.label(), task);
        assert!(self.reply(&job, Reply::Done(output)));
    }

    fn write_game(&mut self) {
        let hash = format!("game{}", self.run.versions.len());
        self.answer(&self.only_job().task.label(), Output::Games(vec![candidate(&hash)]));
    }

    fn judge(&mut self, judgement: Judgement) {
        self.answer("playtest", Output::Played { playtest: key("playtest"), footage: Vec::new() });
        self.answer("edit", Output::Media(Media::default()));
        self.answer("critique", Output::Critique { claims: Vec::new(), ratings: Vec::new() });
        self.answer("verify", Output::Judged(judgement));
    }

    fn round(&mut self, judgement: Judgement) {
        self.write_game();
        self.answer("smoke", Output::Smoked(Vec::new()));
        self.judge(judgement);
    }

    fn fix_task(&self) -> FixTask {
        let Task::Fix(task) = self.only_job().task else { panic!("no fix is open") };
        task
    }
}
