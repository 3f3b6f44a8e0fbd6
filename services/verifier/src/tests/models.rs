//! What guards against a model's shortcuts.

use super::*;

#[tokio::test]
async fn a_repair_may_thin_out_content_but_not_delete_it() {
    let with = |spikes| Scene::sound().measures("entities.spike", spikes);
    let goal_at = |x| {
        let mut scene = with(9.0);
        scene.playtest.search.levels[0].goal = Some(at(x));
        scene
    };
    let mut won_short = with(9.0);
    won_short.playtest.search.visited.truncate(31);
    for (case, candidate, is_deletion) in [
        ("a few spikes fewer", with(6.0), false),
        ("most spikes gone", with(4.0), true),
        ("no spikes", Scene::sound(), true),
        ("as many as the doc asks for", with(2.0).asks("entities.spike", 2.0, Some(2.0), 1.0), false),
        ("a win short of the goal", won_short, true),
        ("the goal a little nearer", goal_at(45.0), false),
        ("the goal before the hard part", goal_at(28.0), true),
    ] {
        let judgement = candidate.after(with(9.0).blocked_at(30)).await.judge().await;
        assert_eq!(judgement.deletion.is_some(), is_deletion, "{case}");
    }
}

#[tokio::test]
async fn an_expression_that_no_play_shows_is_unknown_and_not_failed() {
    for (cel, expected) in [
        ("end.status == 'playing' || end.status == 'won'", CheckResult::Pass),
        ("end.status == 'lost'", CheckResult::Unknown),
        ("metrics.run_speed > 9.0", CheckResult::Fail),
    ] {
        let mut scene = Scene::sound();
        let demand = Demand::Holds { cel: cel.to_owned() };
        scene.spec.requirements.push(Requirement {
            id: "it".to_owned(),
            line: 1,
            text: String::new(),
            demand,
        });
        assert_eq!(check(&scene.judge().await, "it").result, expected, "{cel}");
    }
}
