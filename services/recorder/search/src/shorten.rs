//! Shortens any tape, with real replays, for as long as it still shows something.

use std::collections::BTreeMap;
use std::ops::Range;

use playproof_browser::{Game, PageError};
use playproof_proto::web::Playback;
use playproof_proto::{Input, Step, Tape};

use crate::prove::replay;

/// Each try is a fresh load.
const TRIES: u32 = 10;
const SHORTEST_CUT: u32 = 20;

/// `shows` gives the tick by which a playback has shown the thing. `None` when the tape never does.
pub async fn shorten(
    game: &Game,
    tape: &Tape,
    shows: impl Fn(&Playback) -> Option<u32>,
) -> Result<Option<Tape>, PageError> {
    let Some(end) = shows(&replay(game, tape).await?) else { return Ok(None) };
    let mut best = tape.cut(end);
    let (mut length, mut from) = (best.ticks / 2, 0);
    for _ in 0..TRIES {
        // The last stretch is where the thing shows, so it stays.
        if from + length >= best.ticks {
            (length, from) = (length / 2, 0);
        }
        if length < SHORTEST_CUT {
            break;
        }
        let shorter = without(&best, from..from + length);
        match shows(&replay(game, &shorter).await?) {
            Some(end) => best = shorter.cut(end),
            None => from += length,
        }
    }
    Ok(Some(best))
}

/// Leaves out those ticks. The keys that are down after them stay the same.
fn without(tape: &Tape, ticks: Range<u32>) -> Tape {
    let before = tape.steps.iter().filter(|step| step.tick < ticks.start);
    let mut net_presses = BTreeMap::new();
    for step in tape.steps.iter().filter(|step| ticks.contains(&step.tick)) {
        // A press and its release cancel out.
        if let Input::KeyDown(code) | Input::KeyUp(code) = &step.input
            && net_presses.remove(code).is_none()
        {
            net_presses.insert(code, Step { tick: ticks.start, input: step.input.clone() });
        }
    }
    let length = ticks.end - ticks.start;
    let after = tape
        .steps
        .iter()
        .filter(|step| step.tick >= ticks.end)
        .map(|step| Step { tick: step.tick - length, ..step.clone() });
    Tape {
        seed: tape.seed,
        ticks: tape.ticks - length,
        steps: before.cloned().chain(net_presses.into_values()).chain(after).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_keeps_the_keys_that_are_down_after_it() {
        let down = |tick, code: &str| Step { tick, input: Input::KeyDown(code.into()) };
        let up = |tick, code: &str| Step { tick, input: Input::KeyUp(code.into()) };
        let steps = vec![down(0, "A"), down(12, "B"), up(14, "B"), up(15, "A"), down(18, "C"), up(25, "C")];
        let shorter = without(&Tape { seed: 1, ticks: 30, steps }, 10..20);
        assert_eq!(
            shorter,
            Tape { seed: 1, ticks: 20, steps: vec![down(0, "A"), up(10, "A"), down(10, "C"), up(15, "C")] }
        );
    }
}
