use playproof_bots::{probe, start_sequence};
use playproof_proto::Tape;
use playproof_proto::web::Probes;
use serde_json::json;

use crate::{platformer, replay};

const FIELD: &[&str] = &[
    "  S                                G",
    "################   #################",
    "################   #################",
];

#[track_caller]
fn check(probes: &Probes, expected: &[(&str, f64)]) {
    for &(metric, value) in expected {
        let measured = probes.measurements.get(metric).map(|measurement| measurement.value);
        let tolerance = if metric == "jump_distance" { 0.025 } else { 0.005 } * value;
        assert!(
            measured.is_some_and(|m| (m - value).abs() <= tolerance),
            "{metric} is {measured:?}, not {value}"
        );
    }
}

#[tokio::test]
async fn a_plain_jumper_has_its_numbers_and_no_features() {
    let game = platformer(FIELD, json!({ "accelerate": 10, "deadKey": "KeyA" }));
    let probes = probe(&game, &Tape::default()).await.unwrap();
    check(&probes, &[("run_speed", 7.5), ("jump_height", 3.0), ("jump_time", 0.4), ("jump_distance", 6.0)]);
    check(&probes, &[("gravity", 37.5), ("fall_speed", 20.0), ("input_delay", 1.0 / 60.0)]);
    check(&probes, &[("can_run", 1.0), ("can_jump", 1.0), ("coyote_time", 0.0), ("jump_buffer", 0.0)]);
    check(&probes, &[("variable_jump", 0.0), ("double_jump", 0.0), ("wall_jump", 0.0), ("dash", 0.0)]);
    check(&probes, &[("key.right.KeyD", 1.0), ("key.left.KeyA", 0.0), ("key.jump.KeyW", 0.0)]);

    let shown = replay(&game, probes.measurements["jump_height"].tape.as_ref().unwrap(), 1).await;
    let top = shown.samples.iter().map(|sample| sample.state.player.unwrap().y).fold(0.0, f64::max);
    assert!((top - 5.0).abs() < 0.01, "the tape's jump tops out at {top}");
}

#[tokio::test]
async fn every_feature_is_found_in_pixels_and_under_strange_names() {
    let options = json!({
        "unit": 32, "coyote": 6, "buffer": 9, "airJumps": 1, "variable": true, "wallJump": true, "dash": 4,
        "controls": { "a": ["KeyQ"], "b": ["KeyE"], "c": ["KeyZ"], "d": ["KeyX"] },
        "names": { "left": "b", "right": "d", "jump": "a", "dash": "c" },
    });
    let probes = probe(&platformer(FIELD, options), &Tape::default()).await.unwrap();
    check(&probes, &[("run_speed", 240.0), ("jump_height", 96.0), ("dash_distance", 128.0)]);
    check(&probes, &[("coyote_time", 0.1), ("jump_buffer", 0.15), ("key.jump.KeyQ", 1.0)]);
    check(&probes, &[("variable_jump", 1.0), ("double_jump", 1.0), ("wall_jump", 1.0), ("dash", 1.0)]);
}

#[tokio::test]
async fn a_double_jump_is_not_coyote_time_a_buffer_or_a_wall_jump() {
    let probes = probe(&platformer(FIELD, json!({ "airJumps": 1 })), &Tape::default()).await.unwrap();
    check(&probes, &[("double_jump", 1.0), ("coyote_time", 0.0), ("jump_buffer", 0.0), ("wall_jump", 0.0)]);
}

#[tokio::test]
async fn a_held_button_that_jumps_again_is_not_a_buffer_or_a_double_jump() {
    let probes = probe(&platformer(FIELD, json!({ "repeats": true })), &Tape::default()).await.unwrap();
    check(&probes, &[("jump_height", 3.0), ("double_jump", 0.0), ("jump_buffer", 0.0)]);
}

#[tokio::test]
async fn a_cramped_start_among_springs_and_spikes_does_not_skew_the_numbers() {
    let rows = [
        "#########                               ",
        "#                                       ",
        "#S         s   ^                       G",
        "############################   #########",
    ];
    let probes = probe(&platformer(&rows, json!({ "coyote": 4 })), &Tape::default()).await.unwrap();
    check(
        &probes,
        &[("run_speed", 7.5), ("jump_height", 3.0), ("jump_distance", 6.0), ("coyote_time", 4.0 / 60.0)],
    );
}

#[tokio::test]
async fn what_the_level_cannot_show_is_left_out() {
    let rows =
        ["####################", "                    ", " S                 G", "####################"];
    let probes = probe(&platformer(&rows, json!({ "coyote": 6 })), &Tape::default()).await.unwrap();
    check(&probes, &[("run_speed", 7.5), ("can_jump", 1.0)]);
    for metric in ["jump_height", "jump_distance", "coyote_time", "fall_speed"] {
        assert!(!probes.measurements.contains_key(metric), "{metric} was guessed");
    }
}

#[tokio::test]
async fn a_game_without_snapshots_is_measured_behind_its_title_screen() {
    let game = platformer(FIELD, json!({ "searchable": false, "title": "Enter", "coyote": 6, "buffer": 6 }));
    let probes = probe(&game, &start_sequence(&game, 0).await.unwrap()).await.unwrap();
    check(&probes, &[("run_speed", 7.5), ("jump_height", 3.0), ("coyote_time", 0.1), ("jump_buffer", 0.1)]);
}

#[tokio::test]
async fn a_start_sequence_is_empty_only_without_a_title_screen() {
    for (title, has_steps) in [(json!(null), false), (json!("any"), true), (json!("Space"), true)] {
        let start = start_sequence(&platformer(FIELD, json!({ "title": title })), 0).await.unwrap();
        assert_eq!(start.ticks > 0 && !start.steps.is_empty(), has_steps, "with the title {title}");
    }
}
