//! `playproof test` as a gate in CI: JUnit, the baseline, required checks and the user's own checks.

use crate::harness::{Project, WALK, check, confirmed_kinds};

#[test]
fn a_baseline_accepts_a_finding_and_then_guards_its_fix() {
    let project = Project::new();
    let broken = WALK.replace("ON_GEM", r#"throw new Error("<b>no sound</b> \x1b[31m");"#);
    let first = project
        .write("game.html", &broken)
        .run("test game.html --baseline known.json --update-baseline --junit junit.xml");
    assert!(
        first.code == 0 && first.stdout.contains("no sound") && !first.stdout.contains('\x1b'),
        "{first:?}"
    );
    let junit = project.read("junit.xml");
    assert!(
        junit.contains("<failure") && junit.contains("&lt;b&gt;no sound") && !junit.contains('\x1b'),
        "{junit}"
    );

    let accepted = project.json("test game.html --baseline known.json --junit junit.xml", 0);
    assert_eq!(confirmed_kinds(&accepted["versions"][0]), ["runtime_error"]);
    assert!(!project.read("junit.xml").contains("<failure"));

    project.write("game.html", WALK.replace("ON_GEM", ""));
    let fixed = project.json("test game.html --baseline known.json --update-baseline", 0);
    assert_eq!(fixed["versions"][0]["fixed"][0], accepted["versions"][0]["findings"][0]["id"]);
    project.write("game.html", broken).json("test game.html --baseline known.json", 1);
}

#[test]
fn a_required_check_of_the_users_own_decides_the_exit_code() {
    let project = Project::new();
    project.write("game.html", WALK.replace("ON_GEM", ""));
    project.write("rubric.yaml", "checks:\n- {id: one_gem, cel: 'metrics.item_count == 1'}\n- {id: two_gems, cel: 'metrics.item_count == 2'}");
    let report = project.json("test game.html --rubric rubric.yaml --require one_gem,two_gems", 1);
    assert_eq!(check(&report["versions"][0], "one_gem")["result"], "pass");
    assert_eq!(report["reason"], "the required check two_gems is fail");
}
