//! Whether what a game reports through the contract is borne out by play.

use playproof_browser::PageError;
use playproof_proto::web::{
    EventKind, FALSE_MOTION, FALSE_WIN, Observation, Playback, Point, Ruling, Status, body,
};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};

use crate::bench::{Bench, Played, shown};
use crate::symptoms::{distance, player_place};
use crate::tapes::without_keys;

/// In the player's heights: a goal this near is reached, and a move this long must be seen.
const NEAR: f64 = 4.0;
/// A goal may be a wide zone. A win is false only when this share of the way was still to go.
const WAY_LEFT: f64 = 0.2;

pub async fn test(bench: &mut Bench<'_>, tape: &Tape, played: &Played) -> Result<Ruling, PageError> {
    let Some(opening) = &played.opening else { return Ok(Ruling::undecided("the game reports no state")) };
    if let Some((tick, evidence)) = false_win(opening, &played.playback) {
        let summary = "The game reports a win that was not earned".to_owned();
        return Ok(shown(FindingKind::FalseReport, FALSE_WIN, summary, tape.cut(tick + 1), evidence));
    }
    if let Some(tape) = unseen_motion(bench, tape, opening, played).await? {
        let summary = "The game reports a moving player, and its picture does not show it".to_owned();
        let evidence =
            "the picture is the same with the keys as without, though the reported player moves".to_owned();
        return Ok(shown(FindingKind::FalseReport, FALSE_MOTION, summary, tape, evidence));
    }
    Ok(Ruling::absent("what the game reports agrees with its play"))
}

fn false_win(opening: &Observation, playback: &Playback) -> Option<(u32, String)> {
    if opening.status == Status::Won {
        return Some((TICKS_PER_SECOND, "the status is `won` before any play".to_owned()));
    }
    let win = playback.events.iter().find(|event| event.kind == EventKind::Win)?;
    let took_the_last_item = playback.end.as_ref().is_some_and(|end| end.items.iter().all(|item| item.taken))
        && playback.events.iter().any(|event| {
            event.kind == EventKind::Pickup && event.tick.abs_diff(win.tick) <= TICKS_PER_SECOND
        });
    if took_the_last_item {
        return None;
    }
    let before = playback.samples.iter().filter(|sample| sample.tick < win.tick).map(|sample| &sample.state);
    let states: Vec<_> = [opening].into_iter().chain(before).collect();
    let goal = states.last()?.goal?;
    // Only the states of the last level count.
    let places = states
        .iter()
        .rev()
        .take_while(|state| state.goal == Some(goal))
        .filter_map(|state| player_place(state));
    let places: Vec<_> = win.place.into_iter().chain(places).collect();
    let start = *places.last()?;
    // Only the main direction counts: a finish line or a tall flag is reached at any height.
    let is_across = (goal.x - start.x).abs() >= (goal.y - start.y).abs();
    let left = |place: &Point| if is_across { goal.x - place.x } else { goal.y - place.y }.abs();
    let nearest = places.iter().map(left).fold(f64::INFINITY, f64::min);
    let is_far = nearest > NEAR * body(Some(opening)) && nearest > WAY_LEFT * left(&start);
    // A goal that moves may be shot from afar, and some games point at the next level while they celebrate.
    let settled = win.tick.saturating_sub(3 * TICKS_PER_SECOND);
    let mut latest = playback.samples.iter().filter(|sample| (settled..win.tick).contains(&sample.tick));
    let has_just_moved = latest.any(|sample| sample.state.goal != Some(goal));
    let evidence =
        format!("the status became `won` though the player never came within {nearest:.1} of the goal");
    (is_far && !has_just_moved).then_some((win.tick, evidence))
}

/// The shortest tape on which the reported player moves and the picture is that of a player who does not.
async fn unseen_motion(
    bench: &mut Bench<'_>,
    tape: &Tape,
    opening: &Observation,
    played: &Played,
) -> Result<Option<Tape>, PageError> {
    let is_away = |state: &Observation, from: &Observation| {
        let gap = player_place(state).zip(player_place(from)).map(|(a, b)| distance(a, b));
        gap.is_some_and(|gap| gap > NEAR * body(Some(opening)))
    };
    let Some(moved) = played.playback.samples.iter().find(|sample| is_away(&sample.state, opening)) else {
        return Ok(None);
    };
    let moving = tape.cut(moved.tick + TICKS_PER_SECOND / 2);
    let keys: Vec<_> = played.controls.values().flatten().cloned().collect();
    let still = without_keys(&moving, &keys);
    let idle = bench.play(&still).await?.playback;
    let paired = || {
        idle.looks.iter().filter_map(|look| {
            Some((look, played.playback.looks.iter().find(|other| other.tick == look.tick)?))
        })
    };
    let looks_the_same = paired().count() > 0 && paired().all(|(idle, moving)| idle.exact == moving.exact);
    let stayed_behind =
        idle.samples.iter().any(|sample| sample.tick == moved.tick && is_away(&sample.state, &moved.state));
    if !looks_the_same || !stayed_behind || !idle.faults.is_empty() || bench.excuse().is_some() {
        return Ok(None);
    }
    // Looks are read from draw calls, which can miss a change. Pixels have the last word.
    let stretch = (moved.tick, moving.ticks);
    let with_keys = bench.game.film(&moving, stretch, FALSE_MOTION).await?;
    let without = bench.game.film(&still, stretch, FALSE_MOTION).await?;
    Ok((with_keys == without && !with_keys.frames.is_empty()).then_some(moving))
}

#[cfg(test)]
mod tests {
    use playproof_proto::web::{GameEvent, Player, Sample};

    use super::*;

    fn state(x: f64, y: f64, goal: f64) -> Observation {
        let player = Player { x, y, w: 0.6, h: 0.9, ..Player::default() };
        Observation { player: Some(player), goal: Some(Point { x: goal, y: 0.0 }), ..Observation::default() }
    }

    #[test]
    fn a_win_is_false_only_far_from_the_goal() {
        let cases = [
            ("at the goal", vec![state(49.5, 0.0, 50.0)], false),
            ("high on a tall flag", vec![state(49.5, 9.0, 50.0)], false),
            ("carried back before the win", vec![state(49.5, 0.0, 50.0), state(0.0, 0.0, 50.0)], false),
            ("as the next level loads", vec![state(49.5, 0.0, 50.0), state(0.0, 0.0, 80.0)], false),
            ("half way", vec![state(25.0, 0.0, 50.0)], true),
            ("without moving", vec![state(0.0, 0.0, 50.0)], true),
        ];
        for (name, states, expected) in cases {
            let place = states.last().and_then(player_place);
            let playback = Playback {
                samples: states.into_iter().zip(1..).map(|(state, tick)| Sample { tick, state }).collect(),
                events: vec![GameEvent { tick: 100, kind: EventKind::Win, subject: String::new(), place }],
                ..Playback::default()
            };
            assert_eq!(false_win(&state(0.0, 0.0, 50.0), &playback).is_some(), expected, "{name}");
        }
    }
}
