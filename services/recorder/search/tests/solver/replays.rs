//! Games with no snapshots.

use super::reach::LEAP;
use super::*;

fn observed(rows: &[&str], mut options: Value) -> Game {
    options["observedOnly"] = json!(true);
    platformer(rows, options)
}

#[tokio::test]
async fn an_easy_game_is_solved() {
    solve_clean(&observed(PIT, json!({}))).await;
}

#[tokio::test]
async fn a_jump_that_works_on_one_tick_only_is_found_and_a_pit_a_little_wider_is_unreachable() {
    let Reach::Reached(win) = solve_clean(&observed(LEAP, json!({ "gap": 0.45 }))).await.goal else {
        unreachable!()
    };
    assert!(win.ticks < 3000, "the win takes {} ticks", win.ticks);
    let search = solve(&observed(LEAP, json!({ "gap": 0.7 }))).await;
    let Reach::Unreachable { nearest, .. } = &search.goal else { panic!("the goal is {:?}", search.goal) };
    assert!((8.0..14.0).contains(&nearest.place.x), "{:?}", nearest.place);
}

#[tokio::test]
async fn nothing_is_called_unreachable_where_there_is_more_than_running_and_jumping() {
    let rows = ["#                      #", "# @                  G #", "##### =            #####"];
    for options in [
        json!({ "ferry": { "span": 12, "rest": 30, "late": 1200 }, "hidesEntities": true }),
        json!({ "ferry": { "span": 12, "rest": 0, "late": 1e9 }, "jumps": 2 }),
    ] {
        let goal = solve(&observed(&rows, options.clone())).await.goal;
        assert!(
            matches!(goal, Reach::Reached(_) | Reach::Undecided { .. }),
            "{options}: the goal is {goal:?}"
        );
    }
}

#[tokio::test]
async fn a_key_that_the_game_does_not_report_is_found() {
    let rows = [
        "####################",
        "#k             D   #",
        "###            D   #",
        "#   ##         D   #",
        "#           @  D G #",
        "####################",
    ];
    solve_clean(&observed(&rows, json!({ "hidesEntities": true }))).await;
}
