//! The faults that a playback shows on its face.

use playproof_proto::web::{EventKind, Fault, Observation, Playback, Point, Sighting};
use playproof_proto::{FindingKind, Tape};
use playproof_search::region;

const MAX_SUBJECT: usize = 160;

#[derive(Debug, Clone, PartialEq)]
pub struct Symptom {
    pub kind: FindingKind,
    pub subject: String,
    pub summary: String,
    /// A tape this long shows it.
    pub tick: u32,
    pub place: Option<Point>,
}

impl Symptom {
    pub fn of_fault(fault: &Fault) -> Self {
        let Fault { kind, tick, message } = fault;
        let summary = match kind {
            FindingKind::BootFailure => format!("The game does not start: {message}"),
            FindingKind::RuntimeError => format!("The game throws {message}"),
            FindingKind::Hang => format!("The game hangs: {message}"),
            _ => format!("The game breaks its contract: {message}"),
        };
        // A fault names the tick that had begun, which a tape must include.
        let tick = tick + 1;
        Self { kind: *kind, subject: subject_of(*kind, message), summary, tick, place: None }
    }

    pub fn on(self, tape: &Tape) -> Sighting {
        let Self { kind, subject, summary, tick, place } = self;
        Sighting { kind, subject, summary, tape: Tape { ticks: tick, ..tape.cut(tick) }, place }
    }
}

/// In the order that they happened.
pub fn symptoms(playback: &Playback) -> Vec<Symptom> {
    let faults = playback.faults.iter().map(|fault| {
        let before = playback.samples.iter().rev().find(|sample| sample.tick <= fault.tick);
        Symptom { place: before.and_then(|sample| player_place(&sample.state)), ..Symptom::of_fault(fault) }
    });
    let events = playback.events.iter().filter_map(|event| {
        let (kind, what) = match event.kind {
            EventKind::OutOfBounds => (FindingKind::OutOfBounds, "leaves the world and play goes on"),
            EventKind::InsideSolid => (FindingKind::InsideSolid, "gets inside a solid"),
            EventKind::Death | EventKind::Pickup | EventKind::Win | EventKind::Loss => return None,
        };
        Some(at_place(kind, what, event.tick, event.place))
    });
    let mut all: Vec<_> = faults.chain(events).collect();
    all.sort_by_key(|symptom| symptom.tick);
    all
}

pub fn at_place(kind: FindingKind, what: &str, tick: u32, place: Option<Point>) -> Symptom {
    let at = place.map(|place| format!(" at ({:.1}, {:.1})", place.x, place.y)).unwrap_or_default();
    let subject = place.map_or_else(|| "world".to_owned(), region);
    Symptom { kind, subject, summary: format!("The player {what}{at}"), tick, place }
}

/// What stays the same about a fault while the game is edited: no file, line, index or coordinate.
pub fn subject_of(kind: FindingKind, message: &str) -> String {
    if kind == FindingKind::BootFailure {
        return "boot".to_owned();
    }
    let is_source = |end: &str| {
        let line = end.strip_suffix(')').and_then(|end| end.rsplit_once(':'));
        line.is_some_and(|(_, line)| line.parse::<u32>().is_ok())
    };
    let message =
        message.rsplit_once(" (").filter(|(_, end)| is_source(end)).map_or(message, |(text, _)| text);
    let mut subject = String::new();
    for character in message.lines().next().unwrap_or_default().chars() {
        let is_number = character.is_ascii_digit() || character == '.' && subject.ends_with('#');
        if !is_number {
            subject.push(character);
        } else if !subject.ends_with('#') {
            subject.push('#');
        }
    }
    subject.chars().take(MAX_SUBJECT).collect()
}

pub fn player_place(state: &Observation) -> Option<Point> {
    state.player.map(|player| Point { x: player.x, y: player.y })
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_subject_when_lines_and_numbers_change() {
        let subject = |message| subject_of(FindingKind::RuntimeError, message);
        let before = subject("RangeError: no tile at 12.5, 3 (game.js:40)");
        assert_eq!(before, subject("RangeError: no tile at 7, 31 (assets/index-bf3c.js:1)"));
        assert_eq!(before, subject(&before));
        assert_ne!(before, subject("RangeError: no item at 7, 31 (game.js:112)"));
    }
}
