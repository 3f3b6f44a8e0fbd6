//! From a design doc to an exported game.

use serde_json::json;

use crate::harness::{Project, SMALL_DOC, check, checkout, confirmed_kinds};

#[test]
fn the_example_doc_becomes_a_proven_game_with_footage() {
    let project = Project::new();
    project.write(
        "doc.md",
        std::fs::read(checkout().join("templates/platformer-2d/examples/ember-trail.md")).unwrap(),
    );
    let report = project.json("run doc.md", 0);
    assert_eq!((&report["state"], &report["model"]), (&json!("passed"), &json!("builtin")));
    let best = &report["versions"][report["best"].as_u64().unwrap() as usize - 1];
    assert_eq!(confirmed_kinds(best), [""; 0]);
    for id in
        ["completable", "collectibles_reachable", "run_speed", "jump_height", "coyote_time", "jump_buffer"]
    {
        assert_eq!(check(best, id)["result"], "pass", "{id}");
    }
    assert_eq!(best["play"]["deterministic"], true);
    assert_eq!(project.json("report last --evidence evidence", 0), report);
    assert_eq!(&std::fs::read(project.path("evidence/reel.mp4")).unwrap()[4..8], b"ftyp");

    assert_eq!(project.json("export last --output game", 0)["hash"], best["hash"]);
    project.write("game/data.js", "// my edits");
    assert!(project.run("export last --output game").stderr.contains("--force"));
    assert_eq!(project.read("game/data.js"), "// my edits");
}

#[test]
fn two_commands_at_once_give_the_same_game_and_play_however_the_doc_was_saved() {
    let project = Project::new();
    let notepad = format!("\u{feff}{}", SMALL_DOC.replace('\n', "\r\n"));
    project
        .write("a.md", SMALL_DOC)
        .write("b.md", notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let [a, b] = ["a", "b"]
        .map(|doc| project.start(&format!("run {doc}.md --seed 7 --json")))
        .map(|command| command.finish().json(0));
    for field in ["/versions/0/hash", "/versions/0/play/state_hash", "/versions/0/checks"] {
        assert_eq!(a.pointer(field).unwrap(), b.pointer(field).unwrap(), "{field}");
    }
    assert_eq!(project.json("replay last", 0)["identical"], true);
    assert_eq!(project.json("status", 0)["runs"].as_array().unwrap().len(), 3);
}

#[test]
fn a_game_that_lacks_what_the_doc_asks_for_falls_short() {
    let project = Project::new();
    project.write("doc.md", format!("{SMALL_DOC}- The level ends in a boss fight.\n"));
    let outcome = project.run("run doc.md");
    assert_eq!(outcome.code, 1, "{outcome:?}");
    assert!(outcome.stdout.contains("SHORT") && outcome.stdout.contains("line 8"), "{}", outcome.stdout);
}
