//! A genre that no kit has, built on the skeleton. The design and the game in `warden/` are model-written.

use serde_json::{Value, json};

use crate::harness::{Project, check, checkout, confirmed_kinds, wait_until};

fn fixture(path: &str) -> String {
    std::fs::read_to_string(checkout().join("services/cli/tests/cli/warden").join(path)).unwrap()
}

/// The builder's answer, with a test interface that counts shots where it should count drones.
fn build_with_a_lying_rig() -> Value {
    let whole = |path: &str| {
        let text = fixture(&format!("game/{path}")).replace("session.state.destroyed", "session.state.fired");
        json!({ "path": path, "find": null, "replace": text })
    };
    let tag = json!({ "path": "index.html", "find": "</body>", "replace": "<script src=\"rig.js\"></script></body>" });
    let edits = [["rules.js", "draw.js", "sound.js", "rig.js"].map(whole).to_vec(), vec![tag]].concat();
    json!({ "read": [], "edits": edits, "notes": [{ "ids": ["win_by_clearing"], "change": "Wrote the game." }] })
}

#[test]
fn the_solver_wins_by_the_specs_counters_and_a_false_test_interface_is_caught() {
    let project = Project::new();
    project.write(
        "doc.md",
        std::fs::read(checkout().join("templates/freeform/examples/star-warden.md")).unwrap(),
    );
    let refusal = project.run("run doc.md");
    assert!(refusal.code == 2 && refusal.stderr.contains("--template freeform"), "{refusal:?}");

    let command = project.start("run doc.md --role designer=inbox --role builder=inbox --rounds 0 --json");
    for (role, answer) in
        [("designer", fixture("design.json")), ("builder", build_with_a_lying_rig().to_string())]
    {
        let waiting = || project.json("inbox list", 0)["requests"][0].clone();
        wait_until(role, || {
            std::thread::sleep(std::time::Duration::from_millis(300));
            waiting()["role"] == role || project.path("home/store/summaries").exists()
        });
        let id = waiting()["id"].as_str().expect("a request waits").to_owned();
        project.write("answer.json", answer).json(&format!("inbox answer {id} answer.json"), 0);
    }
    let report = command.finish().json(1);
    let version = &report["versions"][0];
    let results = ["fair_difficulty", "win_by_clearing", "rig_reset", "rig_score"]
        .map(|id| &check(version, id)["result"]);
    assert_eq!(results, ["pass", "pass", "pass", "fail"]);
    assert!(confirmed_kinds(version).contains(&"spec_mismatch"));

    project.json("export last --output out", 0);
    assert!(
        project.read("out/index.html").contains("rig.js")
            && project.read("out/rig.js").contains("window.rig")
    );
}
