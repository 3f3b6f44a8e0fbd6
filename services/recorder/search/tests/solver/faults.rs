use playproof_search::{is_softlocked, shorten};

use super::*;

/// The one sighting in a game that can still be won.
async fn only_sighting(game: &Game, kind: FindingKind) -> playproof_proto::web::Sighting {
    let mut search = solve(game).await;
    assert_eq!(kinds(&search), [kind], "{:?}", search.sightings);
    assert!(matches!(search.goal, Reach::Reached(_)), "the goal is {:?}", search.goal);
    search.sightings.remove(0)
}

fn with_well(bottom: &str) -> Game {
    let rows = [
        "#                 #",
        "#                 #",
        "# @             G #",
        "########  #########",
        "########  #########",
        bottom,
        "###################",
    ];
    platformer(&rows, json!({}))
}

#[tokio::test]
async fn a_well_too_deep_to_leave_is_a_softlock() {
    let game = with_well("########  #########");
    let lock = only_sighting(&game, FindingKind::Softlock).await;
    assert_eq!(lock.place.unwrap().y, 1.0);
    assert_eq!(is_softlocked(&game, &lock.tape).await.unwrap(), Some(true));
    assert_eq!(is_softlocked(&game, &Tape::default()).await.unwrap(), Some(false));
}

#[tokio::test]
async fn a_well_with_a_step_or_a_spike_is_not() {
    solve_clean(&with_well("######## ##########")).await;
    solve_clean(&with_well("########  ^########")).await;
}

#[tokio::test]
async fn a_trap_that_looks_like_a_free_place_is_a_softlock() {
    let rows = ["#          #", "#**        #", "#          #", "#    @   G #", "############"];
    let lock = only_sighting(&platformer(&rows, json!({})), FindingKind::Softlock).await;
    assert!(lock.place.unwrap().x < 3.0, "{:?}", lock.place);
}

#[tokio::test]
async fn dropping_past_the_key_is_a_softlock() {
    let rows = [
        "#k                 #",
        "###     @          #",
        "###########        #",
        "###########   ######",
        "###########    D   #",
        "###########    D G #",
        "####################",
    ];
    only_sighting(
        &platformer(
            &["####################"; 1]
                .into_iter()
                .chain(["#                  #"])
                .chain(rows)
                .collect::<Vec<_>>(),
            json!({}),
        ),
        FindingKind::Softlock,
    )
    .await;
}

#[tokio::test]
async fn falling_for_ever_is_out_of_bounds_and_no_softlock() {
    let game = platformer(&["          #", "          #", "  @     G #", "###########"], json!({}));
    let stray = only_sighting(&game, FindingKind::OutOfBounds).await;
    assert_eq!(count(&replay(&game, &stray.tape).await, EventKind::OutOfBounds), 1);
    assert_eq!(is_softlocked(&game, &stray.tape).await.unwrap(), Some(false));
}

#[tokio::test]
async fn a_wall_that_lets_the_player_in_is_seen() {
    let rows = ["#            #", "#     ~~     #", "# @   ~~   G #", "##############"];
    only_sighting(&platformer(&rows, json!({})), FindingKind::InsideSolid).await;
}

#[tokio::test]
async fn respawning_on_spikes_is_a_death_loop() {
    let rows = [
        "#                   #",
        "#                   #",
        "#                   #",
        "# @   C   ^^     G  #",
        "#####################",
    ];
    only_sighting(&platformer(&rows, json!({ "respawnOffset": 4.5 })), FindingKind::DeathLoop).await;
    solve_clean(&platformer(&rows, json!({}))).await;
}

#[tokio::test]
async fn an_error_gives_a_tape_that_can_be_shortened_and_the_search_goes_on() {
    let game = platformer(&["#           #", "#           #", "#!   @    G #", "#############"], json!({}));
    let error = only_sighting(&game, FindingKind::RuntimeError).await;
    assert!(error.subject.contains("stepped on a bug"), "{}", error.subject);

    let steps =
        error.tape.steps.iter().map(|step| playproof_proto::Step { tick: step.tick + 600, ..step.clone() });
    let slow = Tape { seed: 0, ticks: error.tape.ticks + 900, steps: steps.collect() };
    let throws = |playback: &Playback| playback.faults.first().map(|fault| fault.tick + 1);
    let short = shorten(&game, &slow, throws).await.unwrap().unwrap();
    assert!(short.ticks < 150 && throws(&replay(&game, &short).await).is_some(), "{short:?}");
    assert_eq!(shorten(&game, &Tape { ticks: 60, ..Tape::default() }, throws).await.unwrap(), None);
}

#[tokio::test]
async fn a_hang_gives_the_tape_that_leads_to_it() {
    let search = solve(&platformer(
        &["#           #", "#           #", "#%         @   G #", "##################"],
        json!({}),
    ))
    .await;
    assert_eq!(kinds(&search), [FindingKind::Hang]);
    assert_eq!(search.faults.len(), 1);
}
