use playproof_bots::play;
use playproof_browser::Game;
use playproof_proto::web::{Persona, PersonaPlay, Reach, Status};
use playproof_proto::{FindingKind, Tape};
use serde_json::json;

use crate::{platformer, replay};

const FAIR: &[&str] = &[
    "                       ##                   ",
    " S            ^     #####            ^     G",
    "######  #####################   ############",
];

async fn guide(game: &Game) -> Option<Tape> {
    match playproof_search::solve(game, &Tape::default()).await.unwrap().goal {
        Reach::Reached(tape) => Some(tape),
        Reach::Unreachable { nearest, .. } | Reach::Undecided { nearest } => Some(nearest.tape),
        Reach::NotSearched => None,
    }
}

async fn guided(game: &Game, persona: Persona) -> PersonaPlay {
    play(game, persona, guide(game).await.as_ref(), &Tape::default()).await.unwrap()
}

#[track_caller]
fn assert_mostly_wins(play: &PersonaPlay) {
    let PersonaPlay { episodes, wins, abandoned, deaths, .. } = play;
    assert!(
        play.interval.0 > 0.8 && *abandoned <= episodes / 10,
        "{wins} of {episodes}, {abandoned} abandoned: {deaths:?}"
    );
}

#[tokio::test]
async fn the_newbie_wins_a_fair_level_the_same_way_each_time_and_the_speedrunner_sooner() {
    let game = platformer(FAIR, json!({ "unit": 16, "coyote": 6, "accelerate": 6, "variable": true }));
    let newbie = guided(&game, Persona::Newbie).await;
    assert_eq!(newbie.episodes + newbie.abandoned, 200);
    assert_mostly_wins(&newbie);
    assert_eq!(newbie, guided(&game, Persona::Newbie).await);

    let speedrunner = guided(&game, Persona::Speedrunner).await;
    assert!(speedrunner.tape.ticks < newbie.tape.ticks);
    for tape in [&newbie.tape, &speedrunner.tape] {
        assert_eq!(replay(&game, tape, 0).await.end.unwrap().status, Status::Won);
    }
}

#[tokio::test]
async fn a_frame_perfect_jump_defeats_the_newbie_and_is_the_hardest_spot() {
    let rows = [" S                             G", "######  ########      ##########"];
    let game = platformer(&rows, json!({ "speed": 6.8 }));
    let newbie = guided(&game, Persona::Newbie).await;
    assert!(newbie.episodes >= 50 && newbie.interval.1 < 0.5, "{} of {}", newbie.wins, newbie.episodes);
    assert!((16.0..22.0).contains(&newbie.deaths[0].0.x), "{:?}", newbie.deaths);
    assert!(guided(&game, Persona::Speedrunner).await.wins > 0);
}

#[tokio::test]
async fn the_newbie_waits_for_a_ferry() {
    let rows = [" S                            G", "######## m              #######"];
    // Waiting takes much looking ahead, so the budget allows few episodes and the interval is wide.
    let play = guided(&platformer(&rows, json!({})), Persona::Newbie).await;
    assert!(play.interval.0 > 0.7 && play.abandoned == 0, "{} of {}", play.wins, play.episodes);
}

#[tokio::test]
async fn the_newbie_goes_back_for_a_key_and_climbs() {
    let rows = [
        "                  #       G ",
        "                  #     ####",
        "                  #         ",
        "  k               #  ##     ",
        "                  D         ",
        "          S       D      ###",
        "############################",
    ];
    let mut tall = vec!["                  #         "; 4];
    tall.extend(rows);
    assert_mostly_wins(&guided(&platformer(&tall, json!({ "coyote": 6 })), Persona::Newbie).await);
}

#[tokio::test]
async fn a_level_that_the_bot_cannot_finish_gets_no_rate() {
    let game = platformer(&[" S                   G", "######          ######"], json!({}));
    let newbie = guided(&game, Persona::Newbie).await;
    assert_eq!((newbie.episodes, newbie.interval), (0, (0.0, 1.0)));
}

#[tokio::test]
async fn an_endless_game_is_measured_by_survival_with_no_guide() {
    let game = platformer(
        &[" S                      ", "############  ##########"],
        json!({ "endless": true, "coyote": 6 }),
    );
    let newbie = play(&game, Persona::Newbie, None, &Tape::default()).await.unwrap();
    assert_mostly_wins(&newbie);
    assert!(newbie.survival_seconds >= 20.0 && newbie.distance > 100.0, "{} tiles", newbie.distance);
}

#[tokio::test]
async fn without_snapshots_the_newbie_still_wins_a_fair_level() {
    let tape = guide(&platformer(FAIR, json!({ "coyote": 6 }))).await;
    let game = platformer(FAIR, json!({ "coyote": 6, "searchable": false }));
    let newbie = play(&game, Persona::Newbie, tape.as_ref(), &Tape::default()).await.unwrap();
    assert!(newbie.interval.0 > 0.5, "{} of {}: {:?}", newbie.wins, newbie.episodes, newbie.deaths);
}

#[tokio::test]
async fn the_random_persona_dies_and_brings_back_a_tape_of_an_error() {
    let rows = [
        "!                      ",
        "                       ",
        "    S     ^           G",
        "#######################",
    ];
    let game = platformer(&rows, json!({}));
    let random = play(&game, Persona::Random, None, &Tape::default()).await.unwrap();
    assert!(random.counters["deaths"] >= 1.0 && (9.0..12.0).contains(&random.deaths[0].0.x));
    let sighting =
        random.sightings.iter().find(|sighting| sighting.kind == FindingKind::RuntimeError).unwrap();
    assert!(replay(&game, &sighting.tape, 0).await.faults[0].message.contains("the trap was sprung"));
}
