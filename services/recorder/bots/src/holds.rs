//! Small operations on lists of held controls.

use playproof_browser::rollout::{Held, Hold};

pub fn hold(held: Held, ticks: u32) -> Hold {
    Hold { held, ticks }
}

pub fn idle(ticks: u32) -> Hold {
    hold(Held::NONE, ticks)
}

pub fn duration(holds: &[Hold]) -> u32 {
    holds.iter().map(|hold| hold.ticks).sum()
}

/// What is held from tick `from` to tick `to`.
pub fn between(holds: &[Hold], from: u32, to: u32) -> Vec<Hold> {
    let mut tick = 0;
    let mut part = Vec::new();
    for whole in holds {
        let ticks = (tick + whole.ticks).min(to).saturating_sub(tick.max(from));
        if ticks > 0 {
            part.push(hold(whole.held, ticks));
        }
        tick += whole.ticks;
    }
    part
}

/// The same input with no empty hold and no two alike in a row, so that each boundary is a change of keys.
pub fn merged(holds: impl IntoIterator<Item = Hold>) -> Vec<Hold> {
    let mut merged: Vec<Hold> = Vec::new();
    for next in holds.into_iter().filter(|hold| hold.ticks > 0) {
        match merged.last_mut() {
            Some(last) if last.held == next.held => last.ticks += next.ticks,
            _ => merged.push(next),
        }
    }
    merged
}
