//! Held controls, and their translation to key events and back.

use std::collections::BTreeSet;
use std::ops::BitOr;

use playproof_proto::web::Controls;
use playproof_proto::{Input, Step, Tape};

/// A set of controls. Bit `i` stands for `Keymap::names()[i]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Held(pub u32);

impl Held {
    pub const NONE: Self = Self(0);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Held {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hold {
    pub held: Held,
    pub ticks: u32,
}

/// The first 32 controls that have a key, each with the one key that bots press for it.
#[derive(Debug, Clone, Default)]
pub struct Keymap {
    names: Vec<String>,
    codes: Vec<String>,
    declared: Controls,
}

impl Keymap {
    pub fn new(controls: &Controls) -> Self {
        let is_unshared =
            |code: &&String| controls.values().filter(|codes| codes.contains(code)).count() == 1;
        let (names, codes) = controls
            .iter()
            .filter_map(|(name, codes)| {
                Some((name.clone(), codes.iter().find(is_unshared).or(codes.first())?.clone()))
            })
            .take(u32::BITS as usize)
            .unzip();
        Self { names, codes, declared: controls.clone() }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The key pressed for each control, in the order of `names`.
    pub fn codes(&self) -> &[String] {
        &self.codes
    }

    pub fn declared(&self) -> &Controls {
        &self.declared
    }

    pub fn held(&self, name: &str) -> Option<Held> {
        self.each().find(|(_, known)| *known == name).map(|(held, _)| held)
    }

    pub fn each(&self) -> impl Iterator<Item = (Held, &str)> {
        self.names.iter().enumerate().map(|(bit, name)| (Held(1 << bit), name.as_str()))
    }

    /// The controls that this key works, whether or not it is the one that bots press.
    pub fn worked_by(&self, code: &str) -> Held {
        self.each()
            .filter(|(_, name)| self.declared[*name].iter().any(|known| known == code))
            .fold(Held::NONE, |all, (held, _)| all | held)
    }

    /// The key events that play `holds` from `first_tick`, starting with no key down.
    pub fn steps(&self, holds: &[Hold], first_tick: u32) -> Vec<Step> {
        let (mut steps, mut tick, mut down) = (Vec::new(), first_tick, Held::NONE);
        for hold in holds.iter().filter(|hold| hold.ticks > 0) {
            let releases = self.codes_of(down.without(hold.held)).map(Input::KeyUp);
            let presses = self.codes_of(hold.held.without(down)).map(Input::KeyDown);
            steps.extend(releases.chain(presses).map(|input| Step { tick, input }));
            (tick, down) = (tick + hold.ticks, hold.held);
        }
        steps
    }

    /// The controls held through a whole tape. Other keys and the pointer are left out.
    pub fn holds(&self, tape: &Tape) -> Vec<Hold> {
        let (mut holds, mut tick, mut down) = (Vec::<Hold>::new(), 0, BTreeSet::new());
        let steps = tape.steps.iter().filter(|step| step.tick < tape.ticks);
        for (until, input) in steps.map(|step| (step.tick, Some(&step.input))).chain([(tape.ticks, None)]) {
            let held = down.iter().fold(Held::NONE, |all, code: &&String| all | self.worked_by(code));
            let ticks = until.saturating_sub(tick);
            match holds.last_mut() {
                Some(last) if last.held == held => last.ticks += ticks,
                _ if ticks > 0 => holds.push(Hold { held, ticks }),
                _ => {}
            }
            tick += ticks;
            match input {
                Some(Input::KeyDown(code)) => _ = down.insert(code),
                Some(Input::KeyUp(code)) => _ = down.remove(code),
                _ => {}
            }
        }
        holds
    }

    fn codes_of(&self, held: Held) -> impl Iterator<Item = String> {
        self.each()
            .zip(&self.codes)
            .filter(move |((one, _), _)| held.contains(*one))
            .map(|(_, code)| code.clone())
    }
}

/// The tape with every key let go at its end, so that other play can follow it.
pub fn released(tape: &Tape) -> Tape {
    let mut tape = tape.clone();
    tape.steps.retain(|step| step.tick < tape.ticks);
    let mut down = BTreeSet::new();
    for step in &tape.steps {
        match &step.input {
            Input::KeyDown(code) => _ = down.insert(code.clone()),
            Input::KeyUp(code) => _ = down.remove(code),
            _ => {}
        }
    }
    let tick = tape.ticks;
    tape.ticks += u32::from(!down.is_empty());
    tape.steps.extend(down.into_iter().map(|code| Step { tick, input: Input::KeyUp(code) }));
    tape
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap() -> Keymap {
        let controls =
            [("jump", &["ArrowUp", "Space"][..]), ("right", &["KeyD"]), ("up", &["ArrowUp"]), ("zoom", &[])];
        Keymap::new(
            &controls
                .map(|(name, codes)| (name.into(), codes.iter().map(|&code| code.into()).collect()))
                .into(),
        )
    }

    #[test]
    fn a_control_is_pressed_by_a_key_of_its_own_where_it_has_one() {
        assert_eq!(keymap().names(), ["jump", "right", "up"]);
        assert_eq!(keymap().codes(), ["Space", "KeyD", "ArrowUp"]);
    }

    #[test]
    fn holds_survive_the_trip_through_key_events() {
        let holds =
            [(0, 3), (2, 10), (3, 1), (1, 7), (0, 2)].map(|(held, ticks)| Hold { held: Held(held), ticks });
        let tape = Tape { seed: 0, ticks: 23, steps: keymap().steps(&holds, 0) };
        assert_eq!(tape.steps.iter().map(|step| step.tick).collect::<Vec<_>>(), [3, 13, 14, 21]);
        assert_eq!(keymap().holds(&tape), holds);
    }

    #[test]
    fn releasing_adds_a_tick_only_when_a_key_is_down() {
        let tape = Tape { seed: 0, ticks: 5, steps: keymap().steps(&[Hold { held: Held(2), ticks: 5 }], 0) };
        let free = released(&tape);
        assert_eq!(free.steps.last(), Some(&Step { tick: 5, input: Input::KeyUp("KeyD".into()) }));
        assert_eq!(free.ticks, 6);
        assert_eq!(released(&free), free);
    }
}
