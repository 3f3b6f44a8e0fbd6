//! Kit games that somebody has damaged, repaired by `run --from`.

use std::collections::BTreeSet;

use playproof_kit::Template;
use serde_json::{Value, json};

use crate::harness::{Project, check, confirmed_kinds};

const DOC: &str = "# Quarry\n\nA platformer.\n\n- One level, 60 tiles long.\n- Collect 3 coins.\n\
    - Run speed: 8 tiles/s\n- Jump height: 3 tiles\n- Time to the top of a jump: 0.4 s\n";

/// A sound game of `DOC`, in the folder `game`.
fn kit_game() -> Project {
    let project = Project::new();
    let template = Template::named("platformer-2d").unwrap();
    for (path, bytes) in template.game_files() {
        project.write(&format!("game/{path}"), bytes);
    }
    let spec = playproof_designer::read(DOC, None, false).unwrap();
    project.write("doc.md", DOC).write("game/data.js", template.generate(&spec, 1).unwrap().source);
    project
}

fn data_of(source: &str) -> Value {
    serde_json::from_str(source.split_once("const GAME = ").unwrap().1.trim_end().trim_end_matches(';'))
        .unwrap()
}

fn best(report: &Value) -> &Value {
    &report["versions"][report["best"].as_u64().unwrap() as usize - 1]
}

#[test]
fn a_wide_pit_a_high_item_and_the_wrong_gravity_are_found_and_repaired() {
    let project = kit_game();
    let mut data = data_of(&project.read("game/data.js"));
    let gravity = data["tuning"]["gravity"].as_f64().unwrap();
    data["tuning"]["gravity"] = json!(gravity * 1.3);
    data["levels"][0]["rows"] = json!([
        "#                                                           ",
        "#                                                           ",
        "#                       o                                   ",
        "#                                                           ",
        "#                                                           ",
        "#                                                           ",
        "#                                                           ",
        "#                                                           ",
        "#                                                           ",
        "# P                                                     G   ",
        "##############      o                            o    ######",
        "##############################            ##################",
        "##############################            ##################",
    ]);
    project.write("game/data.js", format!("const GAME = {data};"));

    let report = project.json("run doc.md --from game", 0);
    let versions = report["versions"].as_array().unwrap();
    let (first, best) = (&versions[0], best(&report));
    let found: BTreeSet<_> = versions.iter().flat_map(confirmed_kinds).collect();
    assert!(
        found.is_superset(&["goal_unreachable", "item_unreachable", "spec_mismatch"].into()),
        "{found:?}"
    );
    assert_eq!(check(first, "jump_height")["result"], "fail");
    for id in ["completable", "collectibles_reachable", "jump_height", "item_count"] {
        assert_eq!(check(best, id)["result"], "pass", "{id}");
    }
    assert!(best["score"].as_f64() > first["score"].as_f64());
    let notes = versions[1]["notes"].to_string();
    assert!(notes.contains(first["findings"][0]["id"].as_str().unwrap()), "{notes}");

    project.json("export last --output mended", 0);
    let mended = data_of(&project.read("mended/data.js"));
    assert_eq!(mended["tuning"]["gravity"], gravity);
    let floor = mended["levels"][0]["rows"][12].as_str().unwrap();
    assert!(floor.contains("#   "), "the pit is gone: {floor}");
}

#[test]
fn a_damaged_kit_file_is_restored_and_a_harmless_edit_is_kept() {
    let project = kit_game();
    let [player, sound] = ["game/sim/player.js", "game/sound.js"].map(|file| project.read(file));
    let edited_sound = format!("// My own notes.\n{sound}");
    project.write("game/sim/player.js", player.replace("function steer(", "function stere("));
    project.write("game/sound.js", &edited_sound);

    project.json("run doc.md --from game", 0);
    project.json("export last --output mended", 0);
    assert_eq!(
        [project.read("mended/sim/player.js"), project.read("mended/sound.js")],
        [player, edited_sound]
    );
}
