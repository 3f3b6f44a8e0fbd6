use playproof_designer::read;

use crate::platformer;

fn assert_refused(doc: &str, in_cause: &[&str], in_hint: &str) {
    let problem = read(doc, None, false).expect_err(doc);
    assert!(in_cause.iter().all(|words| problem.cause.contains(words)), "{problem:?}");
    assert!(problem.hint.contains(in_hint), "{problem:?}");
}

#[test]
fn a_doc_that_cannot_be_built_is_refused_with_a_next_step() {
    let cases = [
        (" \n\n", "empty", "describe the game"),
        ("# Notes\n\nFetch milk. Ring the dentist.", "nothing in the doc", "playproof test"),
        ("# Crates\n\nA racing game with 3 levels.", "line 3 asks for a racing game", "--template"),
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
        assert_refused(doc, &[cause], hint);
    }
    assert_refused("---\ntemplate: racer\n---\nA platformer.", &["no template `racer`"], "platformer-2d");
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
        assert_refused(&platformer(body), &["contradicts itself", "line 5", "line 6"], "change or remove");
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
        assert_refused(&format!("---\ntitle: Test\n{field}\n---\n"), &["line 3", cause], hint);
    }
}

#[test]
fn front_matter_asks_for_art_by_slot() {
    let doc = |assets: &str| format!("---\nassets:\n{assets}\n---\nA platformer.");
    let spec = read(&doc("  hero: A fox\n  item:\n    script: |\n      import bpy\n      pass"), None, false)
        .unwrap();
    let recipes = spec.assets.iter().map(|asset| format!("{} {:?}", asset.name, asset.recipe));
    assert_eq!(Vec::from_iter(recipes), [r#"hero Prompt("A fox")"#, r#"item Script("import bpy\npass\n")"#]);

    let mistakes = [
        ("  dragon: red", "has no asset `dragon`"),
        ("  hero: { via_picture: a fox }", "is no model"),
        ("  hero: { photo: a fox }", "`assets.hero.photo` is no way"),
        ("  hero: { prompt: a fox, script: pass }", "in one way only"),
        ("  hero:", "is empty"),
    ];
    for (assets, cause) in mistakes {
        let problem =
            read(&doc(assets), playproof_kit::Template::named("platformer-2d").as_ref(), false).unwrap_err();
        assert!(problem.cause.starts_with("line 3: ") && problem.cause.contains(cause), "{problem:?}");
    }
}
