//! Splits a sentence into words, marks and amounts.

use std::ops::Range;

use crate::amount::{self, Amount, Bound};
use crate::keys;

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    /// In lower case. Marks that mean the same are spelled the same.
    pub word: String,
    pub span: Range<usize>,
    pub capitalised: bool,
    pub amount: Option<Amount>,
    /// Every pattern word that this token matches.
    pub forms: Vec<String>,
    /// A pattern may step over it.
    pub skippable: bool,
}

impl Token {
    fn new(word: &str, span: Range<usize>) -> Self {
        let capitalised = word.starts_with(char::is_uppercase);
        Self {
            word: word.to_lowercase(),
            span,
            capitalised,
            amount: None,
            forms: Vec::new(),
            skippable: false,
        }
    }

    pub fn is(&self, words: &[&str]) -> bool {
        self.amount.is_none() && words.contains(&self.word.as_str())
    }

    pub fn has_form(&self, form: &str) -> bool {
        self.forms.iter().any(|own| own == form)
    }

    /// A word that no vocabulary has.
    pub fn is_new(&self) -> bool {
        self.has_form("#word") || self.has_form("#plural")
    }

    pub fn is_word(&self) -> bool {
        self.amount.is_none() && self.word.starts_with(char::is_alphabetic)
    }

    pub fn ends_clause(&self) -> bool {
        self.is(&[",", ":", "(", ")", "and", "or", "nor", "but", "then", "so"])
    }
}

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = amount::gather(split(text));
    for at in 0..tokens.len() {
        let mut forms = forms(&tokens[at]);
        if keys::may_be_key(&tokens[at], tokens.get(at + 1)) {
            forms.push("#key".into());
        }
        tokens[at].forms = forms;
    }
    tokens
}

fn forms(token: &Token) -> Vec<String> {
    let word = token.word.as_str();
    match (&token.amount, word) {
        (Some(Amount { value: 1.0, bound: Bound::Exactly, unit: None }), _) => {
            ["1", "one", "#number"].map(String::from).into()
        }
        (Some(Amount { value, bound: Bound::Exactly, unit: None }), _) => {
            vec![value.to_string(), "#number".into()]
        }
        (Some(amount), _) => vec![amount.dimension().slot().into()],
        (None, "(") => vec![":".into()],
        (None, ")") => vec![";".into()],
        (None, _) => [word.to_owned(), format!("{word}!")].into_iter().chain(base_forms(word)).collect(),
    }
}

/// What the word could be an inflection of. Wrong guesses are not words, so they match nothing.
fn base_forms(word: &str) -> Vec<String> {
    let mut bases = Vec::new();
    for (ending, base_ending) in [("ies", "y"), ("ied", "y"), ("ves", "f"), ("oes", "o"), ("s", "")] {
        bases.extend(word.strip_suffix(ending).map(|stem| format!("{stem}{base_ending}")));
    }
    bases.extend(
        word.strip_suffix("es").filter(|stem| stem.ends_with(['s', 'x', 'z', 'h'])).map(str::to_owned),
    );
    if let Some(stem) = word.strip_suffix("ing").or(word.strip_suffix("ed")) {
        bases.extend([stem.to_owned(), format!("{stem}e")]);
        let mut letters = stem.chars();
        if letters.next_back().is_some_and(|last| letters.as_str().ends_with(last)) {
            bases.push(letters.as_str().to_owned());
        }
    }
    bases.retain(|base| base.len() > 2 || base == "go");
    bases
}

fn split(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let glued = text[..at].ends_with(char::is_alphanumeric);
        let length = if let Some(length) = amount::numeral_length(rest, glued) {
            tokens.push(Token::new(&rest[..length], at..at + length));
            length
        } else if first.is_alphabetic() {
            let length = word_length(rest);
            let words = without_contraction(&rest[..length].replace('’', "'"));
            tokens.extend(words.iter().map(|word| Token::new(word, at..at + length)));
            length
        } else {
            let (word, length) = mark(rest, glued);
            tokens.extend(word.map(|word| Token::new(word, at..at + length)));
            length
        };
        at += length;
    }
    tokens
}

/// A word ends where the next begins in `camelCase`.
fn word_length(text: &str) -> usize {
    let mut after_lower = false;
    for (at, letter) in text.char_indices() {
        let apostrophe =
            "'’".contains(letter) && text[at + letter.len_utf8()..].starts_with(char::is_alphabetic);
        if !(letter.is_alphabetic() || apostrophe) || (after_lower && letter.is_uppercase()) {
            return at;
        }
        after_lower = letter.is_lowercase();
    }
    text.len()
}

fn without_contraction(word: &str) -> Vec<String> {
    let lower = word.to_lowercase();
    match lower.strip_suffix("n't") {
        Some("ca" | "wo") => vec!["can".into(), "not".into()],
        Some(verb) => vec![verb.into(), "not".into()],
        None if lower == "cannot" => vec!["can".into(), "not".into()],
        None => word.split('\'').take(1).map(str::to_owned).collect(),
    }
}

/// The token for the mark that begins `text`, if it means anything, and the mark's length.
fn mark(text: &str, glued: bool) -> (Option<&'static str>, usize) {
    #[rustfmt::skip]
    const MARKS: &[(&str, &str)] = &[
        ("+/-", "±"), ("->", ":"), ("=>", ":"), (">=", "≥"), ("<=", "≤"), ("^2", "²"), ("--", ":"), ("..", "-"),
        ("±", "±"), ("≥", "≥"), ("≤", "≤"), (">", ">"), ("<", "<"), ("²", "²"), ("~", "~"), ("≈", "~"), ("%", "%"),
        (",", ","), ("|", ","), ("·", ","), (":", ":"), ("=", ":"), ("\t", ":"), ("—", ":"), ("(", "("), ("[", "("),
        (")", ")"), ("]", ")"), ("/", "/"), ("&", "and"), ("+", "+"), ("×", "x"), ("½", "half"),
        ("←", "left"), ("→", "right"), ("↑", "up"), ("↓", "down"), ("⬅", "left"), ("➡", "right"), ("⬆", "up"),
        ("✓", "yes"), ("✔", "yes"), ("✅", "yes"), ("✗", "no"), ("✘", "no"), ("❌", "no"), ("🚫", "no"),
    ];
    if let Some((mark, word)) = MARKS.iter().find(|(mark, _)| text.starts_with(mark)) {
        return (Some(word), mark.len());
    }
    let length = text.chars().next().map_or(0, char::len_utf8);
    let word = match text[length..].chars().next() {
        _ if !text.starts_with(['-', '–', '‑']) => None,
        Some(next) if glued && next.is_alphabetic() => None,
        _ => Some("-"),
    };
    (word, length)
}
