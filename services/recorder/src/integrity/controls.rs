//! Whether a declared control does anything.

use playproof_browser::{Load, PageError};
use playproof_proto::web::{Controls, Playback, Ruling};
use playproof_proto::{FindingKind, Input, Step, TICKS_PER_SECOND, Tape};

use crate::bench::{Bench, shown};
use crate::tapes::{at_least, without_keys};

const PULSE: u32 = 20;
const SHORTEST_PLAY: u32 = 10 * TICKS_PER_SECOND;
const LONGEST_PLAY: u32 = 60 * TICKS_PER_SECOND;
const EVIDENCE: u32 = 5 * TICKS_PER_SECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It should move the player wherever there is room.
    Moves,
    /// It should at least change the picture.
    Shows,
    /// It may need a ladder, a door or a potion, so doing nothing proves nothing.
    Depends,
}

pub fn effect_of(control: &str, controls: &Controls) -> Effect {
    let is_named = |name: &str, words: &[&str]| words.iter().any(|word| name.to_lowercase().ends_with(word));
    let has_gravity = controls.keys().any(|name| is_named(name, &["jump"]));
    if is_named(control, &["walljump", "wall_jump", "doublejump", "double_jump", "pickup", "pick_up"]) {
        Effect::Depends
    } else if ["left", "right", "jump", "north", "south", "east", "west"].contains(&control) {
        Effect::Moves
    } else if is_named(
        control,
        &["left", "right", "jump", "dash", "fire", "shoot", "attack", "flap", "thrust"],
    ) || !has_gravity && ["up", "down"].contains(&control)
    {
        Effect::Shows
    } else {
        Effect::Depends
    }
}

/// Plays `tape` without the control, and again with each of its keys pressed over and over.
pub async fn test(bench: &mut Bench<'_>, control: &str, tape: &Tape) -> Result<Ruling, PageError> {
    let controls = bench.game.open(Load::muted(tape.seed)).await?.info().controls.clone();
    if controls.is_empty() {
        return Ok(Ruling::undecided("the game declares no controls"));
    }
    let Some(codes) = controls.get(control) else {
        return Ok(Ruling::absent(format!("the game declares no control named {control}")));
    };
    let effect = effect_of(control, &controls);
    let untouched = without_keys(&at_least(&tape.cut(LONGEST_PLAY), SHORTEST_PLAY), codes);
    let expected = bench.play(&untouched).await?.playback;
    for code in codes {
        let pressed = pulsed(&untouched, code);
        let played = bench.play(&pressed).await?.playback;
        if reacts(effect, &expected, &played) {
            continue;
        }
        let evidence =
            format!("pressing {code} throughout {:.0} s of play changed nothing", pressed.seconds());
        let stopped_early =
            played.ticks < pressed.ticks || played.faults.iter().any(|fault| fault.tick <= PULSE);
        return Ok(match bench.excuse() {
            Some(excuse) => excuse,
            None if stopped_early => Ruling::undecided("an error came before the key could be tried"),
            None if effect == Effect::Depends => {
                Ruling::undecided(format!("{evidence}, but it may work elsewhere"))
            }
            None => {
                let summary = format!("The {code} key does not work the {control} control");
                shown(FindingKind::InputIgnored, control, summary, pressed.cut(EVIDENCE), evidence)
            }
        });
    }
    Ok(Ruling::absent(format!("the game reacts to {}", codes.join(" and "))))
}

fn reacts(effect: Effect, untouched: &Playback, pressed: &Playback) -> bool {
    let has_player = untouched.end.as_ref().is_some_and(|state| state.player.is_some());
    let picture_counts = effect != Effect::Moves || !has_player;
    untouched.samples != pressed.samples
        || untouched.faults != pressed.faults
        || picture_counts && untouched.looks != pressed.looks
}

fn pulsed(tape: &Tape, code: &str) -> Tape {
    let mut tape = tape.clone();
    let pulses =
        (PULSE..tape.ticks).step_by(PULSE as usize).zip([Input::KeyDown, Input::KeyUp].iter().cycle());
    tape.steps.extend(pulses.map(|(tick, input)| Step { tick, input: input(code.to_owned()) }));
    tape.steps.sort_by_key(|step| step.tick);
    tape
}
