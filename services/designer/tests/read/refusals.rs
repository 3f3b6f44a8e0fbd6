use playproof_designer::read;

use crate::platformer;

fn assert_refused(doc: &str, template: Option<&str>, in_cause: &[&str], in_hint: &str) {
    let problem = read(doc, template, false).expect_err(doc);
    assert!(in_cause.iter().all(|words| problem.cause.contains(words)), "{problem:?}");
    assert!(problem.hint.contains(in_hint), "{problem:?}");
}

#[test]
fn a_doc_that_cannot_be_built_is_refused_with_a_next_step() {
    let cases = [
        (" \n\n", "empty", "describe the game"),
        ("# Notes\n\nFetch milk. Ring the dentist.", "nothing in the doc", "playproof test"),
        ("# Crates\n\nA turn-based game with 3 levels.", "line 3 asks for a turn-based game", "--template"),
        (
            "Un jeu de plateforme avec des pièces et une sortie dans la forêt.",
            "not in English",
            "front matter",
        ),
        ("横スクロールのアクションゲーム。", "not in English", "front matter"),
        (&platformer("Jump height: 48 px. The level is 100 tiles long."), "line 5 is in pixels", "Tile size"),
        (&"word ".repeat(60_000), "the limit is 256 KiB", "cut it down"),
        (&platformer(&"- Yodelling\n".repeat(501)), "the limit is 500", "cut it down"),
    ];
    for (doc, cause, hint) in cases {
        assert_refused(doc, None, &[cause], hint);
    }
    assert_refused("A platformer.", Some("racer"), &["no template `racer`"], "platformer-2d");
}

#[test]
fn contradictions_name_their_lines() {
    let cases = [
        "Jump height: 3 tiles.\nThe player jumps 4 tiles high.",
        "There are 8 coins.\nCollect all 10 coins.",
        "At least 5 checkpoints.\nAt most 2 checkpoints.",
        "The player can double jump.\nThere is no double jump.",
        "No enemies.\n3 slimes.",
        "4 enemies.\n3 slimes and 2 bats.",
        "It is endless.\nReach the flag.",
        "Tile size: 16 px.\nTile size: 32 px.",
        "Jump height: 3 tiles.\nGravity: 20 tiles/s². Time to apex: 0.3 s.",
    ];
    for body in cases {
        assert_refused(
            &platformer(body),
            None,
            &["contradicts itself", "line 5", "line 6"],
            "change or remove",
        );
    }
}

#[test]
fn bad_front_matter_names_the_line() {
    let cases = [
        ("jump_hieght: 3", "has no key `jump_hieght`", "jump_height"),
        ("jump_height: 3 s", "cannot be `3 s`", "a length"),
        ("item_count: 2.5", "cannot be `2.5`", "a whole number"),
        ("dash: often", "cannot be `often`", "true or false"),
        ("style: { theme: attic }", "cannot be `attic`", "forest"),
        ("controls: { jump: Banana }", "cannot be `Banana`", "Space"),
        ("tile_size: 0", "cannot be `0`", "above 0"),
        ("title: Again", "not valid YAML", "each key once"),
    ];
    for (field, cause, hint) in cases {
        assert_refused(&format!("---\ntitle: Test\n{field}\n---\n"), None, &["line 3", cause], hint);
    }
}
