use playproof_proto::FindingKind::*;
use playproof_proto::Severity;
use playproof_proto::web::FALSE_WIN;

use super::*;

#[tokio::test]
async fn a_sound_game_has_no_finding_and_no_check_in_doubt() {
    let judgement = Scene::sound().judge().await;
    assert_eq!(judgement.findings, []);
    assert!(with_result(&judgement, CheckResult::Fail).is_empty());
    assert!(with_result(&judgement, CheckResult::Unknown).is_empty());
}

#[tokio::test]
async fn an_invented_claim_of_any_kind_is_contradicted() {
    let subjects = [(ItemUnreachable, "a"), (ItemUnreachable, "ghost"), (SpecMismatch, "run_speed")];
    let kinds = [
        BootFailure,
        RuntimeError,
        Hang,
        BlankScreen,
        InputIgnored,
        Nondeterministic,
        RefreshRateDependent,
        GoalUnreachable,
        Softlock,
        OutOfBounds,
        InsideSolid,
        DeathLoop,
        TrivialWin,
        TooHard,
        FalseReport,
    ];
    for (kind, subject) in kinds.map(|kind| (kind, "invented")).into_iter().chain(subjects) {
        let mut scene = Scene::sound().asks("run_speed", 6.0, None, 1.0);
        scene.claims.push(claim(kind, subject, Test::BuiltIn));
        let judgement = scene.judge().await;
        assert_eq!(with_verdict(&judgement, Verdict::Contradicted), [format!("{kind} {subject}")]);
        assert!(with_result(&judgement, CheckResult::Fail).is_empty(), "{kind}");
    }
}

#[tokio::test]
async fn real_claims_get_through_among_invented_ones_in_the_words_of_the_harness() {
    let mut scene = Scene::sound().misses_item("b", 9.0, 9.0);
    scene.faults = vec![sighting(RuntimeError, "TypeError", 30.0), sighting(InsideSolid, "near 8,0", 12.0)];
    let claimed =
        [(RuntimeError, "it crashes"), (InsideSolid, "a wall"), (ItemUnreachable, "b"), (Softlock, "a pit")];
    scene.claims = claimed.map(|(kind, subject)| claim(kind, subject, Test::BuiltIn)).to_vec();
    scene.claims.push(claim(Other, "drab", Test::None));
    let judgement = scene.judge().await;
    let confirmed = ["runtime_error TypeError", "item_unreachable b", "inside_solid near 8,0"];
    assert_eq!(with_verdict(&judgement, Verdict::Confirmed), confirmed);
    assert_eq!(with_verdict(&judgement, Verdict::Unverifiable), ["other drab"]);
    assert_eq!(with_verdict(&judgement, Verdict::Contradicted), ["softlock a pit"]);
    for finding in &judgement.findings {
        assert_eq!(finding.clip.is_some(), finding.is_confirmed());
        assert_eq!(finding.summary != "claimed", finding.is_confirmed());
    }
}

#[tokio::test]
async fn a_true_expression_cannot_borrow_a_severity_and_a_foreign_tape_proves_nothing() {
    let mut scene = Scene::sound();
    let cel = |cel: &str| Test::Cel(cel.to_owned());
    let foreign = Some(Key::new("runs/another/blobs/00.msgpack".to_owned()));
    scene.claims = vec![
        claim(Softlock, "true", cel("samples.all(s, s.player.y == 0.0)")),
        claim(Softlock, "false", cel("end.player.x < 5.0")),
        claim(Softlock, "empty", cel("1 < 2")),
        Claim { tape: foreign, ..claim(Hang, "foreign", Test::BuiltIn) },
    ];
    let judgement = scene.judge().await;
    assert_eq!(with_verdict(&judgement, Verdict::Confirmed), ["other true"]);
    assert_eq!(judgement.findings[0].severity, Severity::Low);
    assert_eq!(with_verdict(&judgement, Verdict::Contradicted), ["softlock false"]);
    assert_eq!(with_verdict(&judgement, Verdict::Unverifiable), ["hang foreign", "softlock empty"]);
}

#[tokio::test]
async fn a_fault_is_reported_once_with_what_follows_from_it() {
    let sound = Scene::sound;
    let cases = [
        (
            sound().blocked_at(20).misses_item("high", 9.0, 9.0).misses_item("beyond", 20.0, 30.0),
            vec!["goal_unreachable goal", "item_unreachable high"],
        ),
        (sound().blocked_at(20).proves(InputIgnored, "jump"), vec!["input_ignored jump"]),
        (
            sound().blocked_at(20).proves(InputIgnored, "jump").measures("key.jump.KeyW", 1.0),
            vec!["input_ignored jump", "goal_unreachable goal"],
        ),
        (sound().meets(RuntimeError, "E", 28.0).misses_item("c", 28.0, 28.5), vec!["runtime_error E"]),
        (
            sound().meets(RuntimeError, "E", 2.0).misses_item("c", 28.0, 28.5),
            vec!["runtime_error E", "item_unreachable c"],
        ),
        (sound().meets(InsideSolid, "p", 7.0).meets(InsideSolid, "q", 9.0), vec!["inside_solid p"]),
        (sound().meets(InsideSolid, "p", 7.0).meets(Softlock, "p", 7.0), vec!["inside_solid p"]),
        (sound().proves(FalseReport, FALSE_WIN).proves(TrivialWin, "win"), vec!["false_report win"]),
        (sound().proves(FalseReport, FALSE_WIN).misses_item("c", 9.0, 28.0), vec!["false_report win"]),
    ];
    for (scene, expected) in cases {
        let judgement = scene.judge().await;
        assert_eq!(with_verdict(&judgement, Verdict::Confirmed), expected);
        for check in judgement.checks.iter().filter(|check| check.result == CheckResult::Fail) {
            assert!(!check.findings.is_empty(), "{} names no cause", check.id);
        }
    }
}

#[tokio::test]
async fn a_flood_of_faults_and_claims_gives_a_small_judgement() {
    let mut scene = (0..500).fold(Scene::sound(), |scene, n| scene.misses_item(&n.to_string(), 9.0, 9.0));
    let flood = |n| Claim { summary: "x".repeat(99_999), ..claim(Hang, &format!("{n}"), Test::BuiltIn) };
    scene.claims = (0..500).map(flood).collect();
    let judgement = scene.judge().await;
    assert_eq!(judgement.findings.len(), 40);
    assert!(playproof_proto::codec::encode(&judgement).len() < 40_000);
}

#[tokio::test]
async fn each_critics_claims_are_counted_however_many_are_listed() {
    let mut scene = Scene::sound();
    let by_model = |subject: String, test| Claim { by_model: true, ..claim(Hang, &subject, test) };
    scene.claims.extend((0..20).map(|n| by_model(format!("invented {n}"), Test::BuiltIn)));
    scene.claims.extend([by_model("taste".into(), Test::None), claim(Softlock, "pit", Test::BuiltIn)]);
    let Judgement { model_claims: model, builtin_claims: builtin, findings, .. } = scene.judge().await;
    assert!(findings.len() < 20);
    assert_eq!((model.confirmed, model.contradicted, model.unverifiable), (0, 20, 1));
    assert_eq!((builtin.contradicted, builtin.total()), (1, 1));
}
