use playproof_proto::FindingKind::*;
use playproof_proto::KnownFinding;

use super::*;

fn stuck_at(x: f64, region: &str) -> Scene {
    Scene::sound().meets(Softlock, region, x)
}

#[tokio::test]
async fn a_fault_that_moves_a_little_keeps_its_id() {
    let judgement = stuck_at(33.0, "near 32,0").after(stuck_at(31.0, "near 24,0")).await.judge().await;
    let ids: Vec<_> = judgement.findings.iter().map(|finding| finding.id.clone()).collect();
    assert_eq!((ids, judgement.fixed), (vec![Softlock.id("near 24,0")], vec![]));
}

#[tokio::test]
async fn a_fault_is_fixed_only_when_its_place_was_reached() {
    for (by_the_tape, by_the_solver) in [(true, false), (false, true), (false, false)] {
        let mut scene = Scene::sound().after(stuck_at(31.0, "well")).await;
        scene.reaches = by_the_tape;
        scene.playtest.search.visited.retain(|cell| by_the_solver || cell.0 < 20);
        let judgement = scene.judge().await;
        let is_fixed = by_the_tape || by_the_solver;
        assert_eq!(judgement.fixed, Vec::from_iter(is_fixed.then(|| Softlock.id("well"))));
        assert_eq!(with_verdict(&judgement, Verdict::Unverifiable).len(), usize::from(!is_fixed));
    }
}

#[tokio::test]
async fn deleting_the_hard_part_is_no_fix() {
    let high = || Scene::sound().misses_item("b", 9.0, 9.0);
    let judgement = Scene::sound().after(high()).await.judge().await;
    assert_eq!(with_verdict(&judgement, Verdict::Confirmed), ["item_unreachable b"]);

    let mut lowered = Scene::sound().after(high()).await;
    lowered.playtest.search.items.insert("b".to_owned(), Reach::Reached(tape(60)));
    assert_eq!(lowered.judge().await.fixed, [ItemUnreachable.id("b")]);

    let mut shortened = Scene::sound().after(Scene::sound().blocked_at(30)).await;
    assert_eq!(shortened.judge().await.fixed, [GoalUnreachable.id("goal")]);
    shortened.playtest.search.visited.retain(|cell| cell.0 < 10);
    assert!(shortened.judge().await.fixed.is_empty());
}

#[tokio::test]
async fn a_fault_beyond_the_reach_of_the_best_version_is_on_new_ground() {
    for (x, expected) in [(10.0, false), (40.0, true)] {
        let scene = Scene::sound().meets(InsideSolid, "wall", x).after(Scene::sound().blocked_at(20)).await;
        assert_eq!(scene.judge().await.findings[0].on_new_ground, expected, "{x}");
    }
}

#[tokio::test]
async fn a_baseline_tape_catches_a_fault_that_no_bot_meets() {
    let known = |n: u32| KnownFinding {
        id: OutOfBounds.id(&format!("edge {n}")),
        kind: OutOfBounds,
        subject: format!("edge {n}"),
        summary: String::new(),
        accepted: false,
        test: Test::BuiltIn,
        place: Some(at(f64::from(n) * 20.0)),
        tape: Some(tape(n + 1)),
    };
    let mut scene = Scene::sound();
    scene.baseline = Some(Baseline { format: 1, findings: (0..100).map(known).collect() });
    assert_eq!(scene.judge().await.fixed.len(), 100);
    scene.faults.push(sighting(OutOfBounds, "near 0,0", 1.0));
    assert_eq!(with_verdict(&scene.judge().await, Verdict::Confirmed), ["out_of_bounds edge 0"]);
}
