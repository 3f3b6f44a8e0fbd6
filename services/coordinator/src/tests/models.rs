//! Budgets, waits, candidates, reviews and revisions.

use super::*;

/// A dollar for a thousand tokens.
fn casting() -> Casting {
    let price = Some(Price { input: 1000.0, output: 1000.0 });
    Casting { model: "model".into(), price, max_output: 3000, sight: Sight::Stills }
}

fn with_models(roles: &[ModelRole], amend: impl FnOnce(&mut Request)) -> Script {
    let mut script = Script::improving(3);
    script.run.request.direction.cast = roles.iter().map(|role| (*role, casting())).collect();
    amend(&mut script.run.request);
    script
}

fn limits(request: &mut Request) -> &mut Limits {
    let Purpose::Improve(limits) = &mut request.purpose else { panic!("it is a test") };
    limits
}

fn ask() -> AskTask {
    AskTask {
        role: ModelRole::Builder,
        prompt: key("prompt"),
        input_tokens: 2000,
        max_output: 3000,
        outages: 0,
        rate_limits: 0,
    }
}

impl Script {
    /// Has the open job ask `count` questions, and returns how long each answer may be.
    fn ask(&mut self, count: usize) -> Vec<u64> {
        self.reply(&self.only_job(), Reply::Need(vec![Task::Ask(ask()); count]));
        let limit =
            |job: &Job| if let Task::Ask(ask) = &job.task { ask.max_output } else { panic!("{job:?}") };
        self.run.open_jobs().map(limit).collect()
    }

    fn pay(&mut self, output_tokens: u64) {
        for job in self.run.open_jobs().cloned().collect::<Vec<_>>() {
            let usage = casting().usage(2000, output_tokens);
            let exchange = Exchange {
                role: ModelRole::Builder,
                model: "model".into(),
                prompt: key("p"),
                answer: key("a"),
                usage,
            };
            self.reply(&job, Reply::Done(Output::Answered(exchange)));
        }
    }
}

#[test]
fn calls_are_reserved_so_that_neither_budget_can_be_passed() {
    for (budget, flag) in [
        (Budget { tokens: 12_000, dollars: None }, "--max-tokens"),
        (Budget { tokens: 1_000_000, dollars: Some(12.0) }, "--max-cost"),
    ] {
        let mut script = with_models(&[ModelRole::Builder], |request| request.budget = budget);
        assert_eq!(script.ask(1), [3000]);
        script.pay(2000);
        assert_eq!(script.ask(2), [2000, 2000], "parallel calls share what is left");
        script.pay(1000);
        assert_eq!(script.ask(1), [0; 0]);
        assert_eq!((script.run.state, script.run.usage().tokens()), (RunState::Stopped, 10_000));
        assert!(script.run.reason.contains(flag), "{}", script.run.reason);

        script.resume(|request| request.budget = Budget { tokens: 20_000, dollars: None });
        assert_eq!(script.only_job().answers.len(), 2, "the answers that were paid for are kept");
        assert_eq!(script.ask(1), [3000]);
    }
}

#[test]
fn waiting_holds_no_job_and_uses_no_time() {
    let mut script = with_models(&[ModelRole::Builder], |_| {});
    script.ask(1);
    let asked = script.only_job();
    script.now = 1000;
    script.reply(
        &asked,
        Reply::Wait(Wait { reason: String::new(), until: Until::Time(0), task: Task::Ask(ask()) }),
    );
    assert_eq!((script.run.summary().state, script.run.open_jobs().count()), (RunState::Waiting, 0));
    script.now = 900_000;
    assert!(script.send(Event::Woken(asked.id.clone())));
    assert!(!script.send(Event::Woken(asked.id.clone())));
    assert_ne!(script.only_job().id, asked.id);
    assert_eq!(script.run.running_seconds(), 1.0);
}

#[test]
fn every_candidate_of_a_round_is_judged_and_the_best_is_kept() {
    let mut script = Script::improving(1);
    script.round(judgement(&[], &["pit", "well"], &[]));
    script.answer("fix", Output::Games(["a", "game0", "b", "a", "c"].map(candidate).into()));
    for judged in [judgement(&[], &["pit"], &["well"]), judgement(&[], &[], &["pit"]), failing("feel")] {
        script.answer("smoke", Output::Smoked(Vec::new()));
        script.judge(judged);
    }
    let fates: Vec<_> =
        script.run.versions.iter().map(|version| (&*version.hash, version.round, version.kept)).collect();
    assert_eq!(fates, [("game0", 0, true), ("a", 1, true), ("b", 1, true), ("c", 1, false)]);
    assert_eq!(script.run.state, RunState::Passed);
}

#[test]
fn polishing_asks_the_reviewer_only_about_a_tie() {
    let mut script = with_models(&[ModelRole::Reviewer], |request| limits(request).polish = true);
    script.round(judgement(&[], &[], &[]));
    script.round(failing("feel"));
    for prefers_candidate in [true, false] {
        script.round(judgement(&[], &[], &[]));
        script.answer("review", Output::Preference { prefers_candidate, reason: String::new() });
    }
    assert_eq!((script.run.state, script.run.summary().best), (RunState::Passed, Some(3)));
}

#[test]
fn a_note_revises_a_finished_run_and_rescores_its_best_version() {
    let mut script = Script::improving(1);
    script.round(judgement(&[], &[], &[]));
    assert!(!script.resume(|_| {}), "there is nothing to go on with");
    script.resume(|request| {
        request.source = Source::Doc(key("doc"));
        request.direction.notes.push("jump higher".into());
    });
    let job = script.only_job();
    assert!(matches!(&job.task, Task::Design(task) if task.previous == Some(key("spec"))));
    assert_eq!(job.direction.notes, ["jump higher"]);

    script.answer("design", Output::Spec { spec: key("revised"), title: String::new() });
    script.answer("smoke", Output::Smoked(Vec::new()));
    script.judge(failing("height"));
    assert_eq!((&*script.run.versions[1].hash, script.run.summary().score), ("game0", Some(0.85)));
    assert_eq!(script.fix_task().spec, key("revised"));
    script.round(judgement(&[], &[], &[]));
    assert_eq!((script.run.state, script.run.summary().best), (RunState::Passed, Some(3)));
}

#[test]
fn more_rounds_reopen_a_run_that_fell_short() {
    let mut script = Script::improving(0);
    script.round(failing("height"));
    assert!(script.resume(|request| limits(request).rounds = 1));
    script.round(judgement(&[], &[], &[]));
    assert_eq!(script.run.state, RunState::Passed);
}

#[test]
fn a_failure_while_polishing_leaves_the_run_passed_and_a_new_budget_goes_on_with_that_job() {
    let mut script = with_models(&[ModelRole::Builder], |request| limits(request).polish = true);
    script.round(judgement(&[], &[], &[]));
    let fix = script.only_job();
    script.reply(&fix, Reply::Failed("no usable reply".into()));
    assert_eq!(script.run.state, RunState::Passed);
    assert!(script.resume(|request| request.budget.tokens *= 2));
    assert_eq!((script.only_job(), script.run.round), (fix.retried(), 1));
}
