use playproof_designer::read;

use crate::{spec_of, summary};

#[test]
fn the_template_follows_the_doc() {
    for (doc, template) in [
        ("A sokoban with 3 levels.", "puzzle-grid"),
        ("A top-down, turn-based puzzle game with keys and doors.", "puzzle-grid"),
        ("Push 6 crates onto switches.", "puzzle-grid"),
        ("---\nswitch_count: 4\n---\n", "puzzle-grid"),
        ("A platformer with 3 levels, keys and doors.", "platformer-2d"),
        ("A puzzle platformer with a double jump.", "platformer-2d"),
        ("Collect 5 gems and reach the exit.", "platformer-2d"),
    ] {
        assert_eq!(spec_of(doc).template.as_deref(), Some(template), "{doc}");
    }
    for doc in ["A racing game with 3 levels.", "A match 3 game.", "---\ntemplate: freeform\n---\nA racer."] {
        assert!(read(doc, None, false).unwrap_err().hint.contains("--model inbox"), "{doc}");
    }
    assert!(read("A racing game.", None, false).unwrap_err().hint.contains("--template freeform"));
}

#[test]
fn a_puzzles_sentences_are_read() {
    let cases = [
        ("3 levels with 2 crates each.", "block_count=6 level_count=3"),
        ("Each level takes 20 to 40 moves.", "fewest_moves=30 most_moves=30"),
        ("Every level needs at least 20 moves.", "fewest_moves>=20"),
        ("Every level can be solved in under 30 moves.", "most_moves<=29"),
        ("There is no undo.", "can_undo=0"),
        ("Move with WASD.", "down_key_s=1 left_key_a=1 right_key_d=1 up_key_w=1"),
        ("Press U to undo.", "can_undo=1 undo_key_u=1"),
        ("Switches open doors.", "door_count>=1 gates_open>=1 switch_count>=1"),
        ("Keys unlock doors.", "door_count>=1 doors_unlocked>=1 key_count>=1"),
        ("Crates cannot be pulled.", ""),
        ("The player can pull crates.", "pulling!"),
        ("There are enemies.", "enemies!"),
    ];
    let found = cases.map(|(body, expected)| {
        (body, expected, summary(&spec_of(&format!("# T\n\nA puzzle game.\n\n{body}"))))
    });
    let wrong: Vec<_> = found.iter().filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "(doc, expected, found): {wrong:#?}");
}
