//! Scoring, ranking, stop rules and needs.

use super::*;

#[test]
fn passing_needs_the_score_every_requirement_and_no_blocking_finding() {
    use CheckResult::*;
    for (judged, score, state) in [
        (judgement(&[], &[], &[]), 1.0, RunState::Passed),
        (failing("feel"), 0.95, RunState::Passed),
        (failing("fair_difficulty"), 0.9, RunState::Passed),
        (judgement(&[("completable", NotApplicable)], &[], &[]), 1.0, RunState::Passed),
        (judgement(&[("completable", Unknown)], &[], &[]), 0.8, RunState::Short),
        (judgement(&[("height", Unknown)], &[], &[]), 0.85, RunState::Short),
        (judgement(&[], &["well"], &[]), 1.0, RunState::Short),
        (Judgement::default(), 0.0, RunState::Short),
    ] {
        let mut script = Script::improving(0);
        script.round(judged);
        assert_eq!((script.run.versions[0].score, script.run.state), (score, state));
    }
}

#[test]
fn one_missed_requirement_among_many_falls_short_despite_the_score() {
    let mut judged = failing("height");
    judged.checks.extend((0..9).map(|n| check(&format!("other{n}"), CheckResult::Pass)));
    let mut script = Script::improving(0);
    script.round(judged);
    assert_eq!((script.run.versions[0].score, script.run.state), (0.985, RunState::Short));
}

#[test]
fn candidates_rank_by_veto_then_findings_then_score_then_distance() {
    use CheckResult::*;
    let measuring = |value, mut judged: Judgement| {
        let height = judged.checks.last_mut().unwrap();
        (height.expected, height.measured) = (Some(3.0), Some(value));
        judged
    };
    let short = [("height", Fail), ("feel", Fail)];
    let worse = [("height", Fail), ("feel", Fail), ("collision_integrity", Fail)];
    let mut beyond = judgement(&worse, &["wall"], &["pit"]);
    beyond.findings[0].on_new_ground = true;
    beyond.checks.iter_mut().for_each(|check| check.findings = vec!["wall".into()]);
    for (case, candidate, kept) in [
        ("fixed", judgement(&short, &[], &["pit"]), true),
        ("deleted", Judgement { deletion: Some("no pit".into()), ..judgement(&[], &[], &["pit"]) }, false),
        ("hidden, not fixed", judgement(&short, &[], &[]), false),
        ("swapped for another", judgement(&short, &["well"], &["pit"]), false),
        ("fixed, but broke a check", judgement(&worse, &[], &["pit"]), false),
        ("fixed, and found a fault beyond", beyond, true),
        ("higher score", judgement(&short[..1], &["pit"], &[]), true),
        ("nearer", measuring(2.5, judgement(&short, &["pit"], &[])), true),
        ("the same", measuring(2.0, judgement(&short, &["pit"], &[])), false),
    ] {
        let mut script = Script::improving(5);
        script.round(measuring(2.0, judgement(&short, &["pit"], &[])));
        script.round(candidate);
        assert_eq!(script.run.versions[1].kept, kept, "{case}: {}", script.run.versions[1].reason);
    }
}

#[test]
fn the_fixer_sees_rejected_attempts_and_no_contradicted_claim_until_a_plateau() {
    let mut first = judgement(&[], &["real", "invented"], &[]);
    first.findings[1].verdict = Verdict::Contradicted;
    let mut script = Script::improving(9);
    script.round(first.clone());
    script.round(first.clone());
    let task = script.fix_task();
    assert_eq!((task.base.game, task.base.findings), (key("game0"), vec![finding("real")]));
    assert_eq!((&task.rejected[0].game, &*task.rejected[0].reason), (&key("game1"), "it is no better"));
    script.round(first);
    assert_eq!(
        (script.run.state, &*script.run.reason),
        (RunState::Short, "2 rounds in a row brought no gain")
    );
}

#[test]
fn two_quick_repairs_use_no_round() {
    let mut script = Script::improving(0);
    for _ in 0..3 {
        script.write_game();
        script.answer("smoke", Output::Smoked(vec![finding("crash")]));
    }
    script.judge(failing("boots_cleanly"));
    assert_eq!(script.run.versions.iter().map(|version| version.round).collect::<Vec<_>>(), [0, 0, 0]);
    assert_eq!((script.run.state, script.run.summary().best), (RunState::Short, Some(3)));
}

#[test]
fn a_broken_game_that_cannot_be_repaired_is_still_judged() {
    let mut script = Script::improving(3);
    script.write_game();
    script.answer("smoke", Output::Smoked(vec![finding("crash")]));
    script.answer("fix", Output::NoFix { reason: "no idea".into() });
    script.judge(failing("boots_cleanly"));
    script.answer("fix", Output::NoFix { reason: "no idea".into() });
    assert_eq!((script.run.state, &*script.run.reason), (RunState::Short, "no idea"));
}

#[test]
fn time_stopped_does_not_count_against_the_time_limit() {
    let mut script = Script::improving(9);
    script.now = 250_000;
    script.send(Event::Stopped);
    script.now = 500_000;
    script.resume(|_| {});
    script.round(judgement(&[], &["pit", "well"], &[]));
    assert!(script.run.is_running());
    script.now += 100_000;
    script.round(judgement(&[], &["pit"], &["well"]));
    assert_eq!(script.run.reason, "the time limit of 100 s was reached");
}

#[test]
fn needs_combine_in_job_order_and_survive_repeats_failure_and_resume() {
    let build = |seed| Task::Build(BuildTask { template: None, spec: key("spec"), seed });
    let output = |n: u32| Output::NoFix { reason: n.to_string() };
    let mut script = Script::improving(1);
    let parent = script.only_job();
    script.reply(&parent, Reply::Need(vec![build(10), build(11)]));
    let child = |seed| script.run.open_jobs().find(|job| job.task == build(seed)).unwrap().clone();
    let (first, second) = (child(10), child(11));

    assert!(script.reply(&second, Reply::Done(output(11))));
    assert!(!script.reply(&second, Reply::Done(output(99))), "a repeated reply does nothing");
    script.reply(&first, Reply::Failed("the browser died".into()));
    assert_eq!(
        (script.run.state, &*script.run.reason),
        (RunState::Failed, "the builder failed: the browser died")
    );

    script.resume(|_| {});
    let retried = script.only_job();
    assert_eq!((&retried.task, retried.retry), (&first.task, 1));
    assert!(!script.reply(&first, Reply::Done(output(99))), "the failed job is closed");
    script.reply(&retried, Reply::Done(output(10)));
    assert_eq!(script.only_job().answers, [[output(10), output(11)]]);
}

#[test]
fn a_stage_that_needs_for_ever_fails_the_run() {
    for need in [vec![], vec![Task::Build(BuildTask { template: None, spec: key("spec"), seed: 2 })]] {
        let mut script = Script::improving(1);
        for _ in 0..40 {
            if script.run.is_running() {
                script.reply(&script.only_job(), Reply::Need(need.clone()));
            }
        }
        assert_eq!(script.run.state, RunState::Failed);
    }
}

#[test]
fn a_stopped_run_takes_no_replies_and_keeps_its_jobs() {
    let mut script = Script::improving(1);
    let job = script.only_job();
    assert!(script.send(Event::Stopped));
    assert!(!script.send(Event::Stopped));
    assert!(!script.reply(&job, Reply::Failed("late".into())));
    script.resume(|_| {});
    assert_eq!(script.only_job(), job);
}

#[test]
fn a_test_fails_on_severity_required_checks_and_no_gameplay() {
    let gate = Gate {
        fail_on: Severity::Medium,
        required: vec!["completable".into()],
        baseline: None,
        accepted: vec!["known".into()],
    };
    let mut low = judgement(&[], &["small"], &[]);
    low.findings[0].severity = Severity::Low;
    let mut menu = judgement(&[], &[], &[]);
    menu.play.reached_gameplay = false;
    for (judged, state) in [
        (judgement(&[("feel", CheckResult::Unknown)], &["known"], &[]), RunState::Passed),
        (low, RunState::Passed),
        (judgement(&[], &["known", "new"], &[]), RunState::Short),
        (judgement(&[("completable", CheckResult::Unknown)], &[], &[]), RunState::Short),
        (menu, RunState::Short),
    ] {
        let mut script = Script::new(Purpose::Test(gate.clone()));
        script.judge(judged);
        assert_eq!(script.run.state, state, "{}", script.run.reason);
    }
}
