//! When the assets stage is called, and what it is told.

use super::*;

#[test]
fn each_spec_is_furnished_once_and_only_if_the_run_has_a_service() {
    let mut plain = Script::improving(5);
    plain.write_game();
    assert_eq!(plain.only_job().task.label(), "smoke");

    let mut script = Script::improving(5);
    script.resume(|request| request.direction.assets = Some(AssetPlan::default()));
    script.write_game();
    let slot = Slot { about: String::new(), shape: Shape::Sprite { width: 1, height: 1 } };
    let request = AssetRequest { name: "hero".into(), slot, recipe: Recipe::Prompt("a fox".into()) };
    let task = |waits| Task::Asset(AssetTask { request: request.clone(), waits });
    script.reply(&script.only_job(), Reply::Need(vec![task(0)]));
    let polling = script.only_job();
    script.reply(&polling, Reply::Wait(Wait { reason: String::new(), until: Until::Time(0), task: task(1) }));
    assert!(script.run.is_waiting() && script.send(Event::Woken(polling.id)));
    assert_eq!(script.only_job().task, task(1));

    let outcome = AssetOutcome::Failed { cause: "no".into() };
    let asset = Asset { name: "hero".into(), service: String::new(), paid_requests: 1, outcome };
    script.answer("make the hero", Output::Asset(asset.clone()));
    script.answer(
        "furnish",
        Output::Furnished { version: candidate("furnished"), assets: vec![asset.clone()] },
    );
    script.answer("smoke", Output::Smoked(Vec::new()));
    script.judge(failing("height"));
    script.round(failing("height"));
    assert_eq!(script.run.report().assets, [asset]);

    script.resume(|request| request.direction.notes.push("a wolf".into()));
    let Task::Furnish(again) = script.only_job().task else { panic!("it is not furnished again") };
    assert_eq!((again.version.hash.as_str(), again.earlier), ("furnished", vec![request]));
}
