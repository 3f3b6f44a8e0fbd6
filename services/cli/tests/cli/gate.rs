//! `playproof test` as a gate in CI: JUnit, the baseline, required checks and the user's own checks.

use crate::harness::{Project, check, confirmed_kinds};

/// A walk to a flag that must be claimed with a key. `ON_GEM` runs when the gem is taken.
const WALK: &str = r#"<!doctype html><canvas width="320" height="180"></canvas><script>
let s = { x: 1, gem: false, won: false }, last = performance.now(), owed = 0;
const down = new Set(), pen = document.querySelector("canvas").getContext("2d");
onkeydown = (e) => down.add(e.code);
onkeyup = (e) => down.delete(e.code);
function update(held) {
  if (s.won) return;
  s.x = Math.max(0.5, Math.min(10, s.x + (!!held.right - !!held.left) / 10));
  if (!s.gem && s.x > 5) { s.gem = true; ON_GEM }
  s.won = s.x > 9 && !!held.use;
}
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  for (owed += now - last, last = now; owed > 16.6; owed -= 1000 / 60)
    update({ left: down.has("ArrowLeft"), right: down.has("ArrowRight"), use: down.has("Space") });
  pen.fillStyle = "navy"; pen.fillRect(0, 0, 320, 180);
  pen.fillStyle = "gold"; pen.fillRect(s.x * 28, 120, 24, 40);
});
window.playproof = {
  version: 1, ready: true, update, save: () => ({ ...s }), load: (saved) => { s = { ...saved }; },
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], use: ["Space"] },
  observe: () => ({ status: s.won ? "won" : "playing", player: { x: s.x, y: 0, w: 1, h: 1 }, goal: { x: 9.5, y: 0 },
    items: [{ id: "gem", x: 5, y: 0, taken: s.gem }] }),
};
</script>"#;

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
