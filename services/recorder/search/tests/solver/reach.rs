use super::*;

#[tokio::test]
async fn one_tour_takes_every_item_and_the_result_repeats() {
    let game = platformer(PIT, json!({}));
    let search = solve_clean(&game).await;
    let tour = replay(&game, search.tour.as_ref().unwrap()).await;
    assert_eq!(
        [EventKind::Pickup, EventKind::Win, EventKind::Death].map(|kind| count(&tour, kind)),
        [2, 1, 0]
    );
    for (id, reach) in &search.items {
        let Reach::Reached(tape) = reach else { unreachable!() };
        let last = replay(&game, tape).await.events.pop().unwrap();
        assert_eq!((&last.subject, last.tick), (id, tape.ticks));
    }
    let Reach::Reached(win) = &search.goal else { unreachable!() };
    assert!(win.ticks < 200, "running straight there takes 155 ticks, not {}", win.ticks);
    assert!(search.route.len().abs_diff((win.ticks / playproof_search::ROUTE_INTERVAL) as usize) <= 3);
    assert_eq!(solve(&game).await, search);
}

#[tokio::test]
async fn a_key_is_fetched_from_behind_and_a_walker_is_stomped() {
    let rows = [
        "##########################",
        "#k                   D   #",
        "###                  D   #",
        "#   ##               D   #",
        "#        @    e   ^  D G #",
        "##########################",
    ];
    let search = solve_clean(&platformer(&rows, json!({}))).await;
    assert_eq!((search.counters["stomps"], search.counters["deaths"] >= 1.0), (1.0, true));
    assert_eq!(search.entities["door"], 4);
}

#[tokio::test]
async fn a_ferry_that_takes_a_minute_to_come_is_waited_for() {
    let rows = [
        "#                               #",
        "# @                           G #",
        "##### =                    ######",
    ];
    let game = platformer(&rows, json!({ "ferry": { "span": 19, "rest": 30, "late": 3000 } }));
    let Reach::Reached(tape) = solve_clean(&game).await.goal else { unreachable!() };
    assert!(tape.ticks > 3000);
}

#[tokio::test]
async fn levels_in_pixels_are_climbed_one_after_another() {
    let tower: &[&str] = &[
        "#G      #",
        "###     #",
        "#       #",
        "#    ## #",
        "#       #",
        "#o##    #",
        "#       #",
        "#    ## #",
        "# @     #",
        "#########",
    ];
    let game = game(include_str!("platformer.js"), &[PIT, tower, PIT], json!({ "scale": 32 }));
    let search = solve_clean(&game).await;
    assert_eq!((search.levels.len(), search.items.len()), (3, 5));
    assert_eq!(count(&replay(&game, &search.tour.unwrap()).await, EventKind::Pickup), 5);
}

pub const LEAP: &[&str] = &[
    "#                   #",
    "#                   #",
    "#                   #",
    "# @               G #",
    "########     ########",
];

#[tokio::test]
async fn a_jump_that_works_on_one_tick_only_is_found() {
    for runs_by_itself in [false, true] {
        let search = solve(&platformer(LEAP, json!({ "gap": 0.45, "runsByItself": runs_by_itself }))).await;
        assert!(matches!(search.goal, Reach::Reached(_)), "the goal is {:?}", search.goal);
    }
}

#[tokio::test]
async fn a_pit_a_little_too_wide_is_unreachable() {
    let search = solve(&platformer(LEAP, json!({ "gap": 0.7 }))).await;
    let Reach::Unreachable { nearest, .. } = &search.goal else { panic!("the goal is {:?}", search.goal) };
    assert!((8.0..14.0).contains(&nearest.place.x), "{:?}", nearest.place);
    assert_eq!(search.sightings, []);
}

#[tokio::test]
async fn one_item_out_of_reach_among_many_is_told_from_the_rest() {
    let rows = [
        "#              o                     #",
        "#                                    #",
        "#                                    #",
        "#   o o o o o    o o o o o o o o o   #",
        "#                                    #",
        "#@ o o o o o o   o o o o e   o o o G #",
        "######################################",
    ];
    let search = solve(&platformer(&rows, json!({}))).await;
    let missed: Vec<_> =
        search.items.iter().filter(|(_, reach)| !matches!(reach, Reach::Reached(_))).collect();
    assert!(matches!(missed[..], [(id, Reach::Unreachable { .. })] if id == "0:15,0"), "{missed:?}");
    assert!(matches!(search.goal, Reach::Reached(_)));
}

#[tokio::test]
async fn a_maze_whose_exit_needs_every_coin_is_solved_with_its_own_controls() {
    let rows = [
        "###########",
        "#o  #   #o#",
        "### # # # #",
        "#G  @ #   #",
        "# ####### #",
        "#  o#o    #",
        "###########",
    ];
    solve_clean(&game(include_str!("maze.js"), &[&rows], json!({}))).await;
}

#[tokio::test]
async fn an_endless_game_is_played_far_and_has_nothing_unreachable() {
    let rows = ["              ", "              ", " @ o          ", "########  ####"];
    let search = solve(&platformer(&rows, json!({ "endless": true }))).await;
    assert_eq!(search.goal, Reach::NotSearched);
    assert!(search.is_endless && search.route.last().unwrap().x > 200.0);
    // Its left edge is open.
    assert_eq!(kinds(&search), [FindingKind::OutOfBounds]);
}
