//! A damaged game of the puzzle kit, repaired by `run --from`.

use playproof_kit::Template;

use crate::harness::{Project, check, confirmed_kinds};

const DOC: &str = "# Nook\n\nA sokoban with 1 level, 1 crate and 1 switch. The level is solvable.\n";
/// The block is in a corner.
const WEDGED: &str =
    r#########"GAME.levels[0].rows = ["########", "#B.o.GE#", "#P...###", "#....#", "######"];"#########;

#[test]
fn an_unsolvable_level_is_mended_and_its_shortest_solution_reported() {
    let (project, template) = (Project::new(), Template::named("puzzle-grid").unwrap());
    for (path, bytes) in template.game_files() {
        project.write(&format!("game/{path}"), bytes);
    }
    let data = template.generate(&playproof_designer::read(DOC, None, false).unwrap(), 1).unwrap().source;
    project.write("doc.md", DOC).write("game/data.js", data + WEDGED);

    let report = project.json("run doc.md --from game", 0);
    let [broken, mended] = &report["versions"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(confirmed_kinds(broken).contains(&"goal_unreachable"));
    assert_eq!(check(broken, "solvable")["result"], "fail");
    assert_eq!(check(mended, "shortest_solution_1")["measured"], 8.0);
    assert!(project.run("report last").stdout.contains("shortest solutions, level by level"));
}
