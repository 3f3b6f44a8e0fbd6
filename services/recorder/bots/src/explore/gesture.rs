//! The things that a person might try on a screen, the likeliest first.

use playproof_proto::web::Affordances;
use playproof_proto::{Input, Step, Tape};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gesture {
    Key(String),
    Click(i32, i32),
    /// Moves the pointer and leaves it there for a while.
    Point(i32, i32),
}

pub const ARROWS: [&str; 4] = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"];
const LETTER_ARROWS: [&str; 4] = ["KeyD", "KeyA", "KeyW", "KeyS"];
/// No game binds this, so it works only where any key does.
pub const ANY_KEY: &str = "Backquote";
/// These stop or leave a game more often than they play it.
const AVOIDED: [&str; 6] = ["Escape", "KeyP", "KeyR", "KeyM", "Tab", "Backspace"];
const START_WORDS: [&str; 16] = [
    "start",
    "play",
    "begin",
    "new game",
    "continue",
    "any key",
    "press enter",
    "click to",
    "tap to",
    "again",
    "retry",
    "restart",
    "1 player",
    "single player",
    "easy",
    "level 1",
];
const MOST_KEYS: usize = 16;
const MOST_CLICKABLES: usize = 24;
const VIEW: (i32, i32) = (playproof_browser::VIEWPORT.0 as i32, playproof_browser::VIEWPORT.1 as i32);

impl Gesture {
    pub fn key(code: &str) -> Self {
        Self::Key(code.to_owned())
    }

    pub fn centre() -> Self {
        Self::Click(VIEW.0 / 2, VIEW.1 / 2)
    }

    pub fn anywhere(rng: &mut fastrand::Rng) -> (i32, i32) {
        (rng.i32(VIEW.0 / 10..VIEW.0 * 9 / 10), rng.i32(VIEW.1 / 10..VIEW.1 * 9 / 10))
    }

    pub fn is_direction(&self) -> bool {
        matches!(self, Self::Key(code) if ARROWS.iter().chain(&LETTER_ARROWS).any(|arrow| arrow == code))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Key(code) => code,
            Self::Click(..) => "click",
            Self::Point(..) => "pointer",
        }
    }

    /// The same without the press: what hovering alone would do.
    pub fn unpressed(&self) -> Option<Self> {
        match *self {
            Self::Key(_) => None,
            Self::Click(x, y) | Self::Point(x, y) => Some(Self::Point(x, y)),
        }
    }

    /// Adds the gesture at `tick`, held for `ticks`. The pointer arrives a tick before it presses.
    pub fn add_to(&self, tape: &mut Tape, tick: u32, ticks: u32) {
        let inputs = match self.clone() {
            Self::Key(code) => vec![(0, Input::KeyDown(code.clone())), (ticks, Input::KeyUp(code))],
            Self::Point(x, y) => vec![(0, Input::PointerMove { x, y })],
            Self::Click(x, y) => vec![
                (0, Input::PointerMove { x, y }),
                (1, Input::PointerDown { x, y }),
                (ticks.max(2), Input::PointerUp { x, y }),
            ],
        };
        for (delay, input) in inputs {
            let place = tape.steps.partition_point(|step| step.tick <= tick + delay);
            tape.steps.insert(place, Step { tick: tick + delay, input });
        }
        tape.ticks = tape.ticks.max(tick + ticks.max(2) + 1);
    }

    /// The tape, then a brief use of the gesture, then a wait.
    pub fn after(&self, tape: &Tape, wait: u32) -> Tape {
        let mut longer = tape.clone();
        self.add_to(&mut longer, tape.ticks, 5);
        waited(&longer, wait)
    }
}

pub fn waited(tape: &Tape, ticks: u32) -> Tape {
    Tape { ticks: tape.ticks + ticks, ..tape.clone() }
}

pub fn invites_start(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_word = |phrase: &str| {
        text.match_indices(phrase).any(|(at, _)| !text[at + phrase.len()..].starts_with(char::is_alphabetic))
    };
    START_WORDS.into_iter().any(is_word) && !text.contains("how to")
}

/// The usual keys, those that the screen names, and those that the game's source mentions.
pub fn keys(offers: &Affordances) -> Vec<Gesture> {
    let words = offers.text.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let named = words.windows(2).filter_map(|pair| {
        let is_key =
            pair[1].len() == 1 && ["press", "hit", "hold"].contains(&pair[0].to_lowercase().as_str());
        let kind = if pair[1].starts_with(|c: char| c.is_ascii_digit()) { "Digit" } else { "Key" };
        is_key.then(|| format!("{kind}{}", pair[1].to_uppercase()))
    });
    let mentioned = offers.keys.iter().cloned();
    let usual = ARROWS.into_iter().chain(["Space", "Enter"]).map(String::from);
    let common = LETTER_ARROWS.into_iter().chain(["KeyZ", "KeyX", "KeyQ", "Digit1"]).map(String::from);
    // An engine's source mentions every key, which says nothing.
    let mentioned = mentioned.filter(|_| offers.keys.len() <= 2 * MOST_KEYS);
    let mut gestures = Vec::new();
    for code in
        usual.chain(named).chain(common).chain(mentioned).filter(|code| !AVOIDED.contains(&code.as_str()))
    {
        if !gestures.contains(&Gesture::key(&code)) && gestures.len() < MOST_KEYS + 4 {
            gestures.push(Gesture::Key(code));
        }
    }
    gestures
}

/// Whatever is labelled as a way to start.
pub fn start_buttons(offers: &Affordances) -> Vec<Gesture> {
    let buttons = offers.clickables.iter().filter(|clickable| invites_start(&clickable.label));
    let mut buttons: Vec<_> = buttons.collect();
    // A button's label is shorter than a sentence that mentions it.
    buttons.sort_by_key(|button| button.label.len());
    buttons.into_iter().take(4).map(|button| Gesture::Click(button.x, button.y)).collect()
}

pub fn likely_clicks(offers: &Affordances) -> Vec<Gesture> {
    [start_buttons(offers), vec![Gesture::centre()]].concat()
}

/// Start buttons, the centre, other elements, then a grid from the middle out for buttons that are only pixels.
pub fn clicks(offers: &Affordances) -> Vec<Gesture> {
    let elements = offers.clickables.iter().take(MOST_CLICKABLES).map(|c| Gesture::Click(c.x, c.y));
    let mut grid: Vec<_> = (-4..=4).flat_map(|column| (-5..=5).map(move |row| (column, row))).collect();
    grid.sort_by_key(|&(column, row): &(i32, i32)| (column.abs(), row.abs(), -row));
    let grid =
        grid.into_iter().map(|(column, row)| Gesture::Click(VIEW.0 / 2 + column * 68, VIEW.1 / 2 + row * 32));
    let mut gestures = Vec::new();
    for click in likely_clicks(offers).into_iter().chain(elements).chain(grid) {
        if !gestures.contains(&click) {
            gestures.push(click);
        }
    }
    gestures
}
