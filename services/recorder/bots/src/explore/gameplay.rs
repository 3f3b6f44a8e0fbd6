//! Tells a game from a menu.
//!
//! A menu answers input too, but once it is left alone it shows one of a few pictures, whatever the timing.
//! In a game, either the timing of the same presses matters, or different presses lead to ever new states.

use std::collections::BTreeSet;

use playproof_browser::PageError;
use playproof_proto::Tape;

use super::gesture::{Gesture, waited};
use super::scan::LEAD_IN;
use super::viewer::Viewer;

const ROUNDS: u32 = 5;
const PRESSES: u32 = 3;
const PRESS_SLOT: u32 = 20;
/// Longer than a menu's transitions, shorter than a jump.
const QUIET: u32 = 22;
const ROUND: u32 = PRESSES * PRESS_SLOT + QUIET;
const ORDERS: u64 = 4;

pub async fn is_gameplay(
    viewer: &mut Viewer<'_>,
    start: &Tape,
    gestures: &[Gesture],
) -> Result<bool, PageError> {
    let Some(first) = gestures.first() else { return Ok(false) };
    // Every play opens alike, or the moment at which a start button is pressed would look like timing.
    let opening = first.after(&waited(start, LEAD_IN), 10);
    let mut plays = vec![pictures(viewer, &opening, gestures, 0, 0).await?];
    let retimed = pictures(viewer, &opening, gestures, 0, 1).await?;
    if plays[0].iter().zip(&retimed).filter(|(a, b)| a != b).count() >= 2 {
        return Ok(true);
    }
    for order in 1..ORDERS {
        plays.push(pictures(viewer, &opening, gestures, order, 0).await?);
        let alike =
            |round: usize| plays.len() - plays.iter().map(|play| play[round]).collect::<BTreeSet<_>>().len();
        if (1..ROUNDS as usize).map(alike).sum::<usize>() > 1 {
            return Ok(false);
        }
    }
    Ok(plays.iter().flatten().collect::<BTreeSet<_>>().len() >= 10)
}

/// The picture after each round of presses. `order` picks the presses, and `timing` when and how long.
async fn pictures(
    viewer: &mut Viewer<'_>,
    opening: &Tape,
    gestures: &[Gesture],
    order: u64,
    timing: u64,
) -> Result<Vec<Option<u32>>, PageError> {
    let (mut which, mut when) = (fastrand::Rng::with_seed(order), fastrand::Rng::with_seed(100 + timing));
    let mut tape = opening.clone();
    for round in 0..ROUNDS {
        let from = opening.ticks + round * ROUND;
        for press in 0..PRESSES {
            let ticks = when.u32(4..13);
            let tick = from + press * PRESS_SLOT + when.u32(..PRESS_SLOT - ticks);
            gestures[which.usize(..gestures.len())].add_to(&mut tape, tick, ticks);
        }
        // The pointer goes back to one place, so that a drawn cursor or a highlight leaves no trace.
        if gestures.iter().any(|gesture| gesture.unpressed().is_some()) {
            Gesture::Point(2, 2).add_to(&mut tape, from + PRESSES * PRESS_SLOT, 0);
        }
    }
    tape.ticks = opening.ticks + ROUNDS * ROUND;
    let seen = viewer.watch(opening, &tape).await?;
    Ok((1..=ROUNDS).map(|round| seen.at(opening.ticks + round * ROUND)).collect())
}
