use playproof_browser::rollout::Method;
use playproof_proto::{Input, Step};

use super::*;

async fn check(options: Value, start: &Tape) -> (Method, Vec<(FindingKind, String)>) {
    let trust = playproof_search::trust(&platformer(PIT, options), start).await.unwrap();
    (
        trust.simulator.method(),
        trust.sightings.into_iter().map(|sighting| (sighting.kind, sighting.subject)).collect(),
    )
}

#[tokio::test]
async fn a_contract_that_differs_from_real_play_is_named_and_not_used() {
    let ignored = |control: &str| (FindingKind::InputIgnored, control.to_owned());
    let untrue = |part: &str| (FindingKind::FalseReport, part.to_owned());
    for (options, expected) in [
        (json!({ "deadKeys": ["Space"] }), vec![ignored("jump")]),
        (json!({ "deadKeys": ["KeyZ"] }), vec![ignored("jump")]),
        (
            json!({ "deadKeys": ["Space", "KeyZ", "ArrowLeft", "ArrowRight"] }),
            ["jump", "left", "right"].map(ignored).into(),
        ),
        (json!({ "drift": 0.5 }), vec![untrue("update")]),
        (json!({ "unsaved": "tick" }), vec![untrue("save")]),
    ] {
        assert_eq!(check(options.clone(), &Tape::default()).await, (Method::Replays, expected), "{options}");
    }
}

#[tokio::test]
async fn a_title_screen_is_no_fault_whether_or_not_it_was_passed() {
    let steps = vec![Step { tick: 0, input: Input::KeyDown("Enter".into()) }];
    assert_eq!(
        check(json!({ "title": true }), &Tape { seed: 0, ticks: 5, steps }).await,
        (Method::Snapshots, vec![])
    );
    assert_eq!(check(json!({ "title": true }), &Tape::default()).await, (Method::Replays, vec![]));
}

#[tokio::test]
async fn a_countdown_late_keys_and_randomness_are_no_faults() {
    solve_clean(&platformer(PIT, json!({ "countdown": 180, "lateKeys": true, "sparkles": true }))).await;
}

#[tokio::test]
async fn a_win_that_real_keys_do_not_repeat_is_no_proof() {
    let search =
        solve(&platformer(&["#      #", "# @  G #", "########"], json!({ "neverReallyWins": true }))).await;
    assert_eq!(kinds(&search), [FindingKind::FalseReport]);
    assert!(matches!(search.goal, Reach::Unreachable { .. }), "the goal is {:?}", search.goal);
}
