use std::collections::BTreeSet;

use playproof_designer::read;
use playproof_kit::Template;
use playproof_proto::Demand;

use crate::{can_pass, check, platformer, spec_of, summary, target};

fn example(name: &str) -> &'static str {
    let template = Template::all().iter().find(|template| template.name() == "platformer-2d").unwrap();
    template.text(&format!("examples/{name}")).unwrap()
}

#[test]
fn every_example_is_read_completely_for_its_own_template() {
    for template in Template::all().iter().filter(|template| !template.manifest().needs_model) {
        let examples = template.files_in("examples");
        assert!(!examples.is_empty());
        for (name, doc) in examples {
            let spec = spec_of(str::from_utf8(&doc).unwrap());
            assert!(can_pass(&spec), "{name}: {}", summary(&spec));
            assert_eq!(spec.template.as_deref(), Some(template.name()));
            let ids: BTreeSet<_> = spec.requirements.iter().map(|requirement| &requirement.id).collect();
            assert_eq!(ids.len(), spec.requirements.len());
        }
    }
}

#[test]
fn ember_trail_is_read_exactly() {
    let doc = example("ember-trail.md");
    let spec = spec_of(doc);
    assert_eq!(spec.title, "Ember Trail");
    assert_eq!(
        summary(&spec),
        "can_jump=1 can_run=1 checkpoint_count=2 checkpoint_deaths>=1 coyote_time=0.1 double_jump=0 has_goal=1 \
         item_count=10 jump_buffer=0.12 jump_height=3.5 jump_key_space=1 jump_time=0.4 left_key_a=1 \
         left_key_arrowleft=1 level_count=1 level_length=120 moving_platform_count=2 patroller_count=4 \
         pit_deaths>=1 right_key_arrowright=1 right_key_d=1 run_speed=8 spike_count>=1 spike_deaths>=1 stomps>=1 \
         variable_jump=1 vertical=0"
    );
    assert_eq!(spec.style.values().collect::<Vec<_>>(), ["beetle", "flag", "fox", "gem", "volcano", "dusk"]);
    let height = spec.requirements.iter().find(|requirement| requirement.id == "jump_height").unwrap();
    assert!(doc.lines().nth(height.line as usize - 1).unwrap().contains("Jump height"));
}

#[test]
fn letter_case_and_line_endings_change_nothing() {
    for name in ["ember-trail.md", "bell-tower.md", "lock-and-cog.md", "whiteout.md", "pixel-reef.md"] {
        let doc = example(name);
        for variant in
            [doc.to_uppercase(), doc.to_lowercase(), doc.replace('\n', "\r\n"), doc.replace('\n', "\r")]
        {
            assert_eq!(summary(&spec_of(&variant)), summary(&spec_of(doc)), "{variant}");
        }
    }
}

#[test]
fn layouts_mean_the_same() {
    let layouts = [
        "| Quantity | Value |\n|-|-|\n| Jump height | 3 tiles |\n| Coyote time | 100 ms |",
        "| Quantity | Value | Unit |\n|-|-|-|\n| Jump height | 3 | tiles |\n| Coyote time | 100 | ms |",
        "| Jump height (tiles) | Coyote time (ms) |\n|-|-|\n| 3 | 100 |",
        "| Jump height | 3 tiles |\n|-|-|\n| Coyote time | 100 ms |",
        "Jump height: 3 tiles\nCoyote time: 100 ms",
        "Jump height\t3 tiles\nCoyote time\t100 ms",
        "```\njump_height = 3 tiles\ncoyote_time_ms = 100\n```",
        "FEEL\n\n1. **Jump height** - 3 tiles\n2. **Coyote time** - 100 ms",
        "The jump height is\n3 tiles and coyote\ntime is 100 ms.",
        "<ul><li>Jump height: 3 tiles</li>\n<li>Coyote time: 100 ms</li></ul>\n<!-- a boss\n-->",
    ];
    check(&layouts.map(|layout| (layout, "coyote_time=0.1 jump_height=3")));
    check(&[
        ("Jump\n----\n- Height: 3 tiles", "can_jump=1 jump_height=3"),
        ("**Level**\n- Height: 30 tiles", "level_height=30"),
        ("### Slime\n- Can be stomped\n- 4 in the level", "patroller_count=4 stomps>=1"),
        ("| Level | Coins |\n|-|-|\n| 1 | 5 |\n| 2 | 5 |", "item_count=10 level_count>=2"),
    ]);
}

#[test]
fn front_matter_may_follow_a_title_and_cites_its_lines() {
    let spec = spec_of(
        "# Moon\n\n---\ncoyote_time: 100 ms\ndash: false\nstyle:\n  theme: space\ncontrols:\n  jump: [W, Digit1]\n---\n\n8 coins.",
    );
    assert_eq!(summary(&spec), "coyote_time=0.1 dash=0 item_count=8 jump_key_digit1=1 jump_key_w=1");
    assert_eq!(
        spec.requirements.iter().map(|requirement| requirement.line).collect::<Vec<_>>(),
        [4, 5, 9, 9, 12]
    );
    assert_eq!((spec.title.as_str(), spec.style["theme"].as_str()), ("Moon", "space"));
    assert_eq!(summary(&spec_of("# Moon\n\n---\nGenre: platformer\nCoins: 8\n\n---\n")), "item_count=8");
}

#[test]
fn assumptions_and_stand_ins_are_stated() {
    let spec = spec_of(&platformer("Jump height: 48 px.\nJump buffer: 6 frames.\nCollect 5 acorns."));
    assert_eq!(target(&spec, "jump_height").value, 3.0);
    assert_eq!(
        spec.assumptions,
        [
            "line 6: the doc gives no frame rate, so a frame is taken as 1/60 s",
            "line 5: the doc gives no tile size, so a tile is taken as 16 px",
            "line 7: the kit's fruit stands in for \"acorns\"",
        ]
    );
}

#[test]
fn stock_checks_that_cannot_apply_are_set_aside() {
    let moot = |body| spec_of(&platformer(body)).not_applicable.into_iter().collect::<Vec<_>>();
    assert_eq!(moot("It is endless."), ["collectibles_reachable", "completable", "fair_difficulty"]);
    assert_eq!(moot("There are no collectibles."), ["collectibles_reachable"]);
    assert!(moot("8 coins.").is_empty());
}

#[test]
fn a_chosen_template_overrides_the_engine_and_nothing_else() {
    let spec = read(
        &platformer("Built in Godot 4. There is a boss."),
        Template::named("platformer-2d").as_ref(),
        false,
    )
    .unwrap();
    assert_eq!(summary(&spec), "boss!");
}

#[test]
fn a_supplied_game_gets_neither_the_kits_limits_nor_its_word() {
    let spec =
        read("A top-down game in Godot.\n\nRun speed: 100 tiles/s.\n\nParallax.\n\nA boss.", None, true)
            .unwrap();
    assert_eq!(summary(&spec), "boss? genre? line_5? run_speed=100");
    assert_eq!(spec.template, None);
    let german = read("Die Figur springt und es gibt eine Uhr, die nicht steht.", None, true).unwrap();
    assert!(matches!(german.requirements[..], [ref only] if matches!(only.demand, Demand::Unread { .. })));
}
