//! Small edits of tapes.

use playproof_browser::rollout::released;
use playproof_proto::{Input, Step, Tape};

pub fn empty(seed: u64) -> Tape {
    Tape { seed, ..Tape::default() }
}

/// Lets go of every key, then waits.
pub fn then_idle(tape: &Tape, ticks: u32) -> Tape {
    let tape = released(tape);
    Tape { ticks: tape.ticks + ticks, ..tape }
}

/// Lets go of every key, then holds one.
pub fn then_hold(tape: &Tape, code: &str, ticks: u32) -> Tape {
    let mut tape = released(tape);
    tape.steps.push(Step { tick: tape.ticks, input: Input::KeyDown(code.to_owned()) });
    tape.ticks += ticks;
    tape
}

pub fn at_least(tape: &Tape, ticks: u32) -> Tape {
    if tape.ticks < ticks { then_idle(tape, ticks - tape.ticks) } else { tape.clone() }
}

pub fn without_keys(tape: &Tape, codes: &[String]) -> Tape {
    let is_kept = |step: &&Step| !matches!(&step.input, Input::KeyDown(code) | Input::KeyUp(code) if codes.contains(code));
    Tape { seed: tape.seed, ticks: tape.ticks, steps: tape.steps.iter().filter(is_kept).cloned().collect() }
}
