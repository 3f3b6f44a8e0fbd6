use crate::{can_pass, check, platformer, spec_of, summary, target};

#[test]
fn numbers_are_read_however_they_are_written() {
    check(&[
        ("Run speed: 7,5 tiles/sec", "run_speed=7.5"),
        ("Run speed (tiles/s): 7.5", "run_speed=7.5"),
        ("The player moves at six tiles a second.", "run_speed=6"),
        ("JUMP HEIGHT IS THREE AND A HALF TILES.", "jump_height=3.5"),
        ("Coyote time is a tenth of a second.", "coyote_time=0.1"),
        ("Jump buffer: 6 frames", "jump_buffer=0.1"),
        ("Jump buffer: 6 frames. The game runs at 30 fps.", "jump_buffer=0.2"),
        ("coyoteTimeMs = 80", "coyote_time=0.08"),
        ("Gravity: -50 tiles/s^2", "gravity=50"),
        ("Tiles are 16x16 pixels. Level length: 1,600 px.", "level_length=100"),
        ("Tile size: 16 px. Level length: 1.600,0 px.", "level_length=100"),
        ("One tile is 32 px. Run speed: 4 px/frame.", "run_speed=7.5"),
        ("The level is one hundred and twenty tiles long.", "level_length=120"),
        ("The level takes 1 minute 30 seconds.", "completion_time=90"),
        ("The level takes 1:30.", "completion_time=90"),
        ("Twenty-five coins and half a dozen springs.", "item_count=25 spring_count=6"),
        ("At least 3 moving platforms.", "moving_platform_count>=3"),
        ("About a dozen coins.", "item_count=12"),
        ("More than 2 checkpoints, and no more than 5 enemies.", "checkpoint_count>=3 enemy_count<=5"),
        ("Between 8 and 12 gems.", "item_count=10"),
        ("Several levels.", "level_count>=3"),
    ]);
}

#[test]
fn tolerances_suit_the_metric_and_units_are_the_docs_own() {
    let spec = spec_of(&platformer(
        "Jump height: 4 tiles. Coyote time: 100 ms. 8 coins. Run speed: 7 to 8 tiles/s.",
    ));
    let cases = [
        ("jump_height", [3.85, 4.15], [3.75, 4.25]),
        ("coyote_time", [5.0 / 60.0, 7.0 / 60.0], [4.0 / 60.0, 8.0 / 60.0]),
        ("item_count", [8.0, 8.0], [7.0, 9.0]),
        ("run_speed", [7.0, 8.0], [6.9, 8.1]),
    ];
    for (id, inside, outside) in cases {
        assert_eq!(inside.map(|value| target(&spec, id).accepts(value)), [true; 2], "{id}");
        assert_eq!(outside.map(|value| target(&spec, id).accepts(value)), [false; 2], "{id}");
    }
    let unit = &target(&spec, "coyote_time").unit;
    assert_eq!((unit.name.as_str(), unit.scale), ("ms", 1000.0));
}

#[test]
fn rules_become_metrics() {
    check(&[
        ("Spikes and pits are deadly.", "pit_deaths>=1 spike_count>=1 spike_deaths>=1"),
        ("If you touch a spike, you die.", "spike_count>=1 spike_deaths>=1"),
        ("Falling into a pit sends you back to the last checkpoint.", "checkpoint_deaths>=1 pit_deaths>=1"),
        ("Five slimes patrol. Stomp them to defeat them.", "patroller_count=5 stomps>=1"),
        ("Three platforms collapse when stood on.", "crumbling_platform_count=3"),
        ("The jump is 3 tiles high and 5 tiles long.", "jump_distance=5 jump_height=3"),
        ("Holding the jump button makes you jump higher.", "variable_jump=1"),
        ("Find the key to open the locked door.", "door_count>=1 key_count>=1"),
        ("Lava rises from below.", "chaser_count>=1 vertical=1"),
        ("You play as Pip, a fox. Pip can double jump.", "double_jump=1"),
        ("Collect 6 lanterns. Each lantern is optional.", "item_count=6"),
    ]);
}

#[test]
fn negation_reaches_as_far_as_it_should() {
    check(&[
        ("There is no double jump, wall jump or dash.", "dash=0 double_jump=0 wall_jump=0"),
        ("The player can dash but can't double jump.", "dash=1 double_jump=0"),
        ("No enemies and 3 checkpoints.", "checkpoint_count=3 enemy_count=0"),
        ("A level without spikes.", "spike_count=0"),
        ("Double jump: yes\nDash: disabled\nEnemies: none", "dash=0 double_jump=1 enemy_count=0"),
        ("The player cannot:\n- double jump\n- dash", "dash=0 double_jump=0"),
        ("Bats cannot be stomped.", "flyer_count>=1 stomps=0"),
        ("No bosses and no weapons.", ""),
        ("The player runs and has no other moves.", "can_run=1 dash=0 double_jump=0 wall_jump=0"),
        ("No spikes near the start.", "line_5?"),
        ("No double jump, dash.", "dash=1 double_jump=0 line_5?"),
    ]);
}

#[test]
fn keys_go_to_their_controls() {
    check(&[
        ("A/D to run.", "can_run=1 left_key_a=1 right_key_d=1"),
        ("Left and right arrow keys move.", "can_run=1 left_key_arrowleft=1 right_key_arrowright=1"),
        ("Jump with Space and X to dash.", "can_jump=1 dash=1 dash_key_x=1 jump_key_space=1"),
        ("Jump: W, Up or Z", "can_jump=1 jump_key_arrowup=1 jump_key_w=1 jump_key_z=1"),
        ("Right Shift - dash", "dash=1 dash_key_shiftright=1"),
        ("Press P to pause.", ""),
    ]);
}

#[test]
fn counts_of_parts_add_up() {
    check(&[
        ("Three levels with 5 coins each.", "item_count=15 level_count=3"),
        ("2 levels. Each level has 1 key. 9 coins in total.", "item_count=9 key_count=2 level_count=2"),
        ("Level 1 has 4 coins. Level 2 has 4 coins.", "item_count=8 level_count>=2"),
        ("Level 1 has 5 coins.\nLevel 2 has 8 coins.", "item_count=13 level_count>=2 line_5! line_6!"),
        ("## The Attic\n3 coins.\n## The Cellar\n5 coins.", "item_count>=8 line_6! line_8!"),
        ("8 coins. Collect all 8 coins.", "item_count=8"),
        ("3 slimes and 2 crabs.", "patroller_count=5 second_enemy!"),
        ("5 enemies. Two of the enemies are bats.", "enemy_count=5 flyer_count>=2"),
    ]);
}

#[test]
fn what_the_kit_lacks_is_named_and_the_rest_is_kept() {
    check(&[
        ("The player runs, jumps and shoots fireballs.", "can_jump=1 can_run=1 weapons!"),
        ("The player runs, jumps and yodels.", "can_jump=1 can_run=1 line_5?"),
        ("Run speed: 100 tiles/s", "run_speed!"),
        ("Made in Unity.", "engine!"),
        ("A puzzle platformer.", "genre!"),
        ("## Boss fight\nIt is big.", "boss!"),
    ]);
}

#[test]
fn known_words_in_an_unknown_sense_never_pass() {
    let asks_for_more = [
        "Slimes jump 3 tiles high.",
        "Enemies can double jump.",
        "Slimes patrol. They can jump.",
        "## Enemies\n- Speed: 3 tiles/s",
        "## Dash\n- Speed: 20 tiles/s",
        "Double jump height: 2 tiles",
        "The player is 2 tiles high.",
        "Jump height: 3",
        "Coins kill the player.",
        "Coins and spikes kill the player.",
        "Spikes kill enemies.",
        "Spikes move.",
        "Spikes on moving platforms.",
        "Platforms move up and down.",
        "The player runs on walls.",
        "The player jumps automatically.",
        "The player cannot die.",
        "Enemies respawn at the last checkpoint.",
        "Collect all 10 coins to win.",
        "Collect every gem before you can reach the exit.",
        "Collect a feather to double jump.",
        "Stomp all slimes to open the door.",
        "The exit opens when all gems are collected.",
        "Each coin is worth 10 points.",
        "Collect 3 explosive coins.",
        "The level has 3 windmills.",
        "The player has 3 hearts.",
        "Up to 4 players.",
        "Press Q to pause.",
        "No sound.",
        "Rain.",
        "Level 1 is a forest and level 2 is a cave.",
        "## Story\nThe player can rewind time.",
        "Level 3 has a boss (name TBD).",
        "Optional: music\n\nThe player shoots.",
        "Version 0.3\n\n1. The player swims.",
        "```\n####....##\n```",
    ];
    for body in asks_for_more {
        let spec = spec_of(&platformer(body));
        assert!(!can_pass(&spec), "{body:?} was read as {}", summary(&spec));
    }
}

#[test]
fn lines_that_ask_for_nothing_are_skipped_with_the_reason() {
    let cases = [
        ("## Story\nThe old king has a sword.", 6, "story or mood"),
        ("Long ago the lamps went out.", 5, "story or mood"),
        ("Author: Sam", 5, "about the doc or its makers"),
        ("## Schedule\n- Monday: the boss", 6, "a schedule"),
        ("Music: TBD", 5, "not decided"),
        ("**Stretch goals**\n- A shop", 6, "optional"),
        ("A shop, if time permits.", 5, "optional"),
        ("~~A shop~~", 5, "struck out"),
        ("Parallax backgrounds.", 5, "not measured: every platformer-2d game has a parallax background"),
        ("It should feel snappy.", 5, "a matter of taste, not checked: \"snappy\""),
    ];
    for (body, line, reason) in cases {
        let spec = spec_of(&platformer(body));
        assert_eq!(summary(&spec), "", "{body}");
        assert!(
            spec.skipped.iter().any(|skipped| (skipped.line, skipped.reason.as_str()) == (line, reason)),
            "{:?}",
            spec.skipped
        );
    }
    check(&[("8 coins and a boss (optional).", "item_count=8")]);
}
