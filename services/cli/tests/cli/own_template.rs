//! A genre that the binary has never heard of, from a user's folder.

use walkdir::WalkDir;

use crate::harness::{Project, check, checkout};

fn project() -> Project {
    let (project, fixture) = (Project::new(), checkout().join("services/cli/tests/cli/beacon"));
    for file in WalkDir::new(&fixture).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(&fixture).unwrap().display();
        project.write(&format!("beacon/{path}"), std::fs::read(file.path()).unwrap());
    }
    project.write("doc.md", "# Glint\n\nA beacon walk.\n\nThe flash lasts 0.5 seconds.\n");
    project
}

#[test]
fn a_metric_of_the_templates_own_is_measured_by_play_and_repaired() {
    let project = project();
    // The data says half a second, and the game shows a quarter.
    let game = project.read("beacon/game/main.js").replace("< GAME.flashTicks", "< GAME.flashTicks / 2");
    project.write("beacon/game/main.js", game).write("beacon/game/.env", "KEY=secret");
    let report = project.json("run doc.md --template beacon --rounds 1", 1);
    let flash = |n: usize| check(&report["versions"][n], "flash_time");
    assert_eq!((&flash(0)["result"], &flash(0)["measured"]), (&"fail".into(), &0.25.into()));
    assert_eq!((&flash(1)["result"], &flash(1)["measured"]), (&"pass".into(), &0.5.into()));

    std::fs::remove_dir_all(project.path("beacon")).unwrap();
    project.json("export last --output out", 0);
    assert!(project.read("out/common/loop.js").contains("function runLoop"));
    assert!(!project.path("out/.env").exists());
}

#[test]
fn a_fault_in_a_vocabulary_or_a_generator_is_the_users_to_mend() {
    for (file, text, cause) in [
        ("vocabulary.yaml", "terms: { a: x <a> }\nentries: [{ say: <a> }]", "a term includes itself"),
        ("vocabulary.yaml", "kinds: { a: { is: [b] }, b: { is: [a] } }", "go round in a circle"),
        ("vocabulary.yaml", "kinds: { a: { is: [b] } }", "unknown kind `b`"),
        (
            "scripts/main.js",
            "export const generate = () => missing;",
            "`generate` failed: missing is not defined",
        ),
    ] {
        let outcome = project().write(&format!("beacon/{file}"), text).run("run doc.md --template beacon");
        assert_eq!(outcome.code, 2, "{outcome:?}");
        assert!(format!("{}{}", outcome.stdout, outcome.stderr).contains(cause), "{outcome:?}");
    }
}
