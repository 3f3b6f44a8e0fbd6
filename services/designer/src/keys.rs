//! Names of keys, as `KeyboardEvent.code`.

use crate::tokens::Token;

const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];

/// The codes that one word stands for. A group of keys stands for its left and right ones.
pub fn codes(word: &str) -> Vec<String> {
    let codes: &[&str] = match word {
        "space" | "spacebar" => &["Space"],
        "enter" | "return" => &["Enter"],
        "backspace" => &["Backspace"],
        "tab" => &["Tab"],
        "esc" | "escape" => &["Escape"],
        "shift" | "lshift" => &["ShiftLeft"],
        "ctrl" | "lctrl" => &["ControlLeft"],
        "alt" => &["AltLeft"],
        "left" => &["ArrowLeft"],
        "right" => &["ArrowRight"],
        "up" => &["ArrowUp"],
        "down" => &["ArrowDown"],
        "arrow" | "arrows" | "cursor" | "cursors" => &["ArrowLeft", "ArrowRight"],
        "wasd" | "ad" => &["KeyA", "KeyD"],
        _ if word.len() == 1 && word.starts_with(|c: char| c.is_ascii_lowercase()) => {
            return vec![format!("Key{}", word.to_uppercase())];
        }
        _ => &[],
    };
    codes.iter().map(|code| (*code).to_owned()).collect()
}

pub fn may_be_key(token: &Token, next: Option<&Token>) -> bool {
    // "A jumps" names a key, and "a jump" does not.
    let follows_a_key = |next: &Token| {
        next.is(&["or", "and", "to", "for", "key", "d", "is", "goes"])
            || next.word.ends_with('s') && next.forms.iter().any(|form| *form != next.word)
    };
    let is_article = token.word == "a" && next.is_some_and(|next| next.is_word() && !follows_a_key(next));
    token.is_word() && !is_article && !codes(&token.word).is_empty()
}

/// The `key.CONTROL.CODE` metrics for a list of keys. Several controls share the keys out in turn. Four are left,
/// right, up and down.
pub fn bind(controls: &[String], keys: &[&Token]) -> Option<Vec<String>> {
    let mut all: Vec<String> = Vec::new();
    for (at, key) in keys.iter().enumerate() {
        let beside = |other: Option<&&Token>, words: &[&str]| {
            other.is_some_and(|o| {
                o.is(words)
                    && o.span.start.abs_diff(key.span.end).min(o.span.end.abs_diff(key.span.start)) <= 1
            })
        };
        let (before, after) = (at.checked_sub(1).map(|at| &keys[at]), keys.get(at + 1));
        // In "left arrow" and "left shift" two words name one key.
        let mut codes = codes(&key.word);
        if key.word.starts_with("arrow") && (beside(before, &DIRECTIONS) || beside(after, &DIRECTIONS))
            || key.is(&["left", "right"]) && beside(after, &["shift", "ctrl", "alt"])
        {
            continue;
        }
        if let ([left, _], 4) = (&codes[..], controls.len())
            && key.word != "ad"
        {
            let vertical = if left == "KeyA" { ["KeyW", "KeyS"] } else { ["ArrowUp", "ArrowDown"] };
            codes.extend(vertical.map(str::to_owned));
        }
        if codes.len() > controls.len() {
            return None;
        }
        if key.is(&["shift", "ctrl", "alt"]) && beside(before, &["right"]) {
            codes[0] = codes[0].replace("Left", "Right");
        }
        all.extend(codes);
    }
    let bound =
        all.iter().zip(controls.iter().cycle()).map(|(code, control)| format!("key.{control}.{code}"));
    (!all.is_empty() && all.len().is_multiple_of(controls.len())).then(|| bound.collect())
}
