use playproof_proto::CheckResult::*;
use playproof_proto::{CustomCheck, Severity};

use super::*;

#[tokio::test]
async fn too_hard_needs_a_win_and_a_whole_interval_below_the_bar() {
    let undecided = Reach::Undecided { nearest: Approach { tape: tape(120), place: at(20.0), target: None } };
    let won = || Reach::Reached(tape(600));
    let cases = [
        (won(), (0.3, 0.5), Pass),
        (won(), (0.1, 0.3), Unknown),
        (won(), (0.0, 0.1), Fail),
        (undecided, (0.0, 0.1), Unknown),
    ];
    for (goal, interval, expected) in cases {
        let mut scene = Scene::sound();
        (scene.playtest.search.goal, scene.playtest.personas) = (goal, vec![newbie(5, interval)]);
        let judgement = scene.judge().await;
        assert_eq!(check(&judgement, "fair_difficulty").result, expected, "{interval:?}");
        let severities: Vec<_> = judgement.findings.iter().map(|finding| finding.severity).collect();
        assert_eq!(severities, Vec::from_iter((expected == Fail).then_some(Severity::Low)));
    }
}

#[tokio::test]
async fn a_doc_that_sets_the_bar_makes_too_hard_block() {
    let mut scene =
        Scene::sound().asks("newbie_completion", 0.6, None, 100.0).measures("newbie_completion", 0.4);
    scene.playtest.personas = vec![newbie(40, (0.31, 0.5))];
    let judgement = scene.judge().await;
    assert_eq!(with_verdict(&judgement, Verdict::Confirmed), ["too_hard newbie"]);
    assert!(judgement.findings[0].is_blocking());
    assert_eq!(check(&judgement, "newbie_completion").findings, [judgement.findings[0].id.clone()]);
}

#[tokio::test]
async fn a_requirement_fails_only_on_what_play_showed() {
    let asks = |metric| Scene::sound().asks(metric, 2.0, Some(3.0), 1.0);
    let cases = [
        ("jump_height", asks("jump_height").measures("jump_height", 2.5), Pass),
        ("jump_height", asks("jump_height").measures("jump_height", 1.5), Fail),
        ("jump_height", asks("jump_height"), Unknown),
        ("entities.spike", asks("entities.spike"), Fail),
        ("item_count", asks("item_count").measures("item_count", 1.0).blocked_at(20), Unknown),
        ("item_count", asks("item_count").measures("item_count", 4.0).blocked_at(20), Fail),
        ("counters.stomps", asks("counters.stomps").measures("counters.stomps", 0.0), Unknown),
        ("counters.stomps", asks("counters.stomps"), Fail),
    ];
    for (id, scene, expected) in cases {
        let judgement = scene.judge().await;
        assert_eq!(check(&judgement, id).result, expected, "{id}");
        let is_a_finding =
            with_verdict(&judgement, Verdict::Confirmed).contains(&format!("spec_mismatch {id}"));
        assert_eq!(is_a_finding, expected == Fail, "{id}");
    }
}

#[tokio::test]
async fn figures_are_in_the_unit_of_the_doc_and_reported_without_one() {
    let scene = Scene::sound().asks("coyote_time", 0.1, None, 1000.0).measures("coyote_time", 7.0 / 60.0);
    let judgement = scene.judge().await;
    let coyote = check(&judgement, "coyote_time");
    assert_eq!((coyote.expected, coyote.measured, coyote.line), (Some(100.0), Some(116.7), Some(7)));
    let speed = check(&judgement, "run_speed");
    assert_eq!((speed.result, speed.measured), (NotApplicable, Some(6.0)));
}

#[tokio::test]
async fn what_was_not_built_or_read_earns_nothing_and_is_not_sent_to_the_fixer() {
    let mut scene = Scene::sound().blocked_at(20);
    let reason = || "why".to_owned();
    for (id, demand) in
        [("boss", Demand::Unsupported { reason: reason() }), ("odd", Demand::Unread { reason: reason() })]
    {
        scene.spec.requirements.push(Requirement { id: id.to_owned(), line: 1, text: String::new(), demand });
    }
    scene.spec.not_applicable.insert("completable".to_owned());
    let judgement = scene.judge().await;
    let results = ["boss", "odd", "completable"].map(|id| check(&judgement, id).result);
    assert_eq!(results, [Fail, Unknown, NotApplicable]);
    assert_eq!(judgement.findings, []);
}

#[tokio::test]
async fn a_game_that_does_not_start_passes_nothing() {
    let scene =
        Scene { playtest: Playtest::default(), ..Scene::sound() }.proves(FindingKind::BootFailure, "boot");
    let judgement = scene.judge().await;
    assert_eq!(with_verdict(&judgement, Verdict::Confirmed), ["boot_failure boot"]);
    assert!(with_result(&judgement, Pass).is_empty());
}

#[tokio::test]
async fn a_false_win_does_not_complete_the_game() {
    let judgement = Scene::sound().proves(FindingKind::FalseReport, "win").judge().await;
    assert_eq!(check(&judgement, "completable").result, Unknown);
}

#[tokio::test]
async fn the_rubric_has_checks_of_its_own() {
    let cases =
        [("metrics.run_speed > 5", Pass), ("end.counters.deaths > 0", Fail), ("metrics.lift > 1", Unknown)];
    for (cel, expected) in cases {
        let mut scene = Scene::sound();
        scene.rubric.checks.push(CustomCheck { id: "mine".to_owned(), cel: cel.to_owned() });
        assert_eq!(check(&scene.judge().await, "mine").result, expected, "{cel}");
    }
}
