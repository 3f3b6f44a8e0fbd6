//! Bad input gets one message with the cause and a hint, and leaves no run behind.

use crate::harness::{Project, Running, SMALL_DOC};

#[test]
fn each_mistake_is_named_before_a_run_exists() {
    let project = Project::new();
    project.write("doc.md", SMALL_DOC).write("empty.md", " \n").write("photo.md", b"\x89PNG\r\n\x1a\n\0\0");
    project.write("twice.md", "# A platformer\n- Jump height: 3 tiles\n- Jump height: 5 tiles\n");
    project.write("racer.md", "# Turbo\nA kart racing game with three laps and drifting cars.\n");
    project.write("weights.yaml", "weights: {fun: 3}").write("cel.yaml", "checks: [{id: odd, cel: '1 +'}]");
    project
        .write("source/index.html", "<script type=module src=/src/main.ts></script>")
        .write("source/src/main.ts", "");
    project.write(
        "cdn/index.html",
        "<script src='https://cdn.example/phaser.min.js'></script><script>new Phaser.Game({})</script>",
    );
    project.write("page.html", "<p>Hello").write("bare/notes.txt", "");
    for (words, cause) in [
        ("run missing.md", "missing.md does not exist"),
        ("run empty.md", "empty"),
        ("run photo.md", "binary"),
        ("run bare", "is a folder"),
        ("run twice.md", "line"),
        ("run racer.md", "kart"),
        ("run doc.md --rubric weights.yaml", "`fun` is not a criterion"),
        ("run doc.md --rubric cel.yaml", "`odd` is not valid"),
        ("run doc.md --template kart", "platformer-2d"),
        ("run doc.md --model oracle", "no model `oracle`"),
        ("run doc.md --chromium /nowhere", "Chromium"),
        ("run doc.md --nats-server /nowhere", "nats-server was not found"),
        ("run doc.md --detach", "--nats"),
        ("run doc.md --store ftp://example", "not S3"),
        ("test nowhere", "nowhere"),
        ("test bare", "has no .html page"),
        ("test source", "--entry"),
        ("test cdn", "--map"),
        ("test page.html --baseline none.json", "--update-baseline"),
        ("report nothing", "no run `nothing`"),
        ("resume ../..", "no run"),
        ("worker all", "needs a NATS server"),
    ] {
        let outcome = project.run(words);
        assert_eq!(outcome.code, 2, "{words}: {outcome:?}");
        let is_one_message = outcome.stderr.starts_with("error: ") && outcome.stderr.contains("\nhint: ");
        assert!(is_one_message && outcome.stderr.contains(cause), "{words}: {}", outcome.stderr);
    }
    assert_eq!(project.json("status", 0), serde_json::json!({ "batches": [], "runs": [] }));
    assert!(project.json("run missing.md", 2)["hint"].is_string());
}

#[test]
fn flags_beat_the_environment_which_beats_the_file() {
    let project = Project::new();
    project
        .write("doc.md", SMALL_DOC)
        .write("playproof.toml", "\u{feff}model = 'file'\r\nnats_server = '/file'\r\n");
    let error = |words, variables: &[(&str, &str)]| {
        Running::of(project.command(words).envs(variables.iter().copied())).finish().stderr
    };
    assert!(error("run doc.md", &[]).contains("`file`"));
    assert!(error("run doc.md", &[("PLAYPROOF_MODEL", "variable")]).contains("`variable`"));
    assert!(error("run doc.md --model flag", &[("PLAYPROOF_MODEL", "variable")]).contains("`flag`"));
    assert!(error("run doc.md --model builtin", &[]).contains("/file"));
    assert!(
        error("run doc.md --model builtin", &[("PLAYPROOF_NATS_SERVER", "/variable")]).contains("/variable")
    );
    assert!(error("status", &[("PLAYPROOF_ROUND", "2")]).contains("did you mean PLAYPROOF_ROUNDS?"));
    assert_eq!(error("status", &[("PLAYPROOF_PORT", "tcp://a-kubernetes-service")]), "");

    project.write("playproof.toml", "seed = 2\nrunds = 3\n");
    assert!(error("status", &[]).contains("playproof.toml, line 2: unknown field `runds`"));
}

#[test]
fn doctor_tries_everything_and_names_what_is_missing() {
    let project = Project::new();
    let lacking = project.json("doctor --blender /nowhere", 0);
    let blender =
        lacking["checks"].as_array().unwrap().iter().find(|check| check["name"] == "blender").unwrap();
    assert!(lacking["ok"] == true && blender["ok"] == false && blender["optional"] == true, "{lacking}");
    let checks = &project.json("doctor --nats-server /nowhere", 3)["checks"];
    let failed: Vec<_> = checks.as_array().unwrap().iter().filter(|check| check["ok"] == false).collect();
    assert!(matches!(failed[..], [check] if check["name"] == "nats-server"), "{checks}");
}
