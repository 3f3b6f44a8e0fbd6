//! Numbers as people write them: "7,5 tiles/s", "at least two", "half a second", "3 to 5".

use crate::tokens::Token;
use crate::units::{Dimension, Time, Unit};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub bound: Bound,
    pub unit: Option<Unit>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    Exactly,
    About,
    AtLeast,
    MoreThan,
    AtMost,
    LessThan,
    /// From the value up to this.
    To(f64),
}

impl Amount {
    pub fn count(value: f64, bound: Bound) -> Self {
        Self { value, bound, unit: None }
    }

    pub fn dimension(&self) -> Dimension {
        self.unit.map_or(Dimension::Number, Unit::dimension)
    }
}

const PREFIXES: &[(&str, Bound)] = &[
    ("exactly|precisely|only|just", Bound::Exactly),
    ("about|around|roughly|approximately|approx|circa|nearly|almost|close to|some|~", Bound::About),
    (
        "at least|no less than|no fewer than|not less than|never less than|minimum of|minimum|min|≥",
        Bound::AtLeast,
    ),
    (
        "at most|no more than|not more than|never more than|no longer than|not exceed|never exceed",
        Bound::AtMost,
    ),
    ("never exceeds|no higher than|no faster than|maximum of|maximum|max|within|≤", Bound::AtMost),
    ("more than|greater than|longer than|>", Bound::MoreThan),
    ("less than|fewer than|shorter than|under|below|<", Bound::LessThan),
];
const SUFFIXES: &[(&str, Bound)] = &[
    ("or more|or longer|or higher|minimum", Bound::AtLeast),
    ("or less|or fewer|or shorter|or lower|at most|maximum|max|tops", Bound::AtMost),
    ("or so|ish", Bound::About),
];
const VAGUE: &[(&str, f64)] = &[
    ("a couple of|a couple|multiple|more than one", 2.0),
    ("a few|several|a handful of", 3.0),
    ("dozens of", 24.0),
];
const FRACTIONS: &[(&str, f64)] = &[
    ("half", 2.0),
    ("third|thirds", 3.0),
    ("quarter|quarters", 4.0),
    ("fifth|fifths", 5.0),
    ("tenth|tenths", 10.0),
];
const ONES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

pub struct Cursor<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl Cursor<'_> {
    /// Steps over the first of the `|`-separated phrases that comes next.
    pub fn eat(&mut self, phrases: &str) -> bool {
        let next = |(offset, word)| self.tokens.get(self.at + offset).is_some_and(|t: &Token| t.word == word);
        let found = phrases.split('|').find(|phrase| phrase.split(' ').enumerate().all(next));
        found.inspect(|phrase| self.at += phrase.split(' ').count()).is_some()
    }

    pub fn eat_glued(&mut self, word: &str) -> bool {
        self.glued() && self.eat(word)
    }

    /// Moves on only if `parse` finds something.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = parse(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn glued(&self) -> bool {
        self.at > 0
            && self
                .tokens
                .get(self.at)
                .is_some_and(|next| next.span.start == self.tokens[self.at - 1].span.end)
    }

    fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(phrases, _)| self.eat(phrases)).map(|(_, value)| *value)
    }

    fn take<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        parse(&self.tokens.get(self.at)?.word).inspect(|_| self.at += 1)
    }
}

/// Makes one token of each amount.
pub fn gather(tokens: Vec<Token>) -> Vec<Token> {
    let mut cursor = Cursor { tokens: &tokens, at: 0 };
    let mut gathered = Vec::new();
    let mut label_unit = None;
    while let Some(first) = tokens.get(cursor.at) {
        if let Some(unit) = cursor.attempt(unit_of_label) {
            label_unit = Some(unit);
        } else if let Some(mut amount) = cursor.attempt(amount) {
            amount.unit = amount.unit.or(label_unit.take());
            let span = first.span.start..tokens[cursor.at - 1].span.end;
            gathered.push(Token { span, amount: Some(amount), ..first.clone() });
        } else {
            // A dash that is no part of a range sets a label off, as a colon does.
            gathered.push(if first.word == "-" {
                Token { word: ":".into(), ..first.clone() }
            } else {
                first.clone()
            });
            cursor.at += 1;
        }
    }
    gathered
}

/// The unit in "Speed (tiles/s): 7" or "coyote_time_ms: 100".
fn unit_of_label(cursor: &mut Cursor) -> Option<Unit> {
    if cursor.at == 0 {
        return None;
    }
    cursor.eat("(|,");
    cursor.eat("in");
    let unit = Unit::parse(cursor)?;
    cursor.eat(")");
    let mut ahead = Cursor { tokens: cursor.tokens, at: cursor.at };
    (ahead.eat(":|-") && amount(&mut ahead)?.unit.is_none_or(|own| own == unit)).then_some(unit)
}

fn amount(cursor: &mut Cursor) -> Option<Amount> {
    if let Some(least) = cursor.choose(VAGUE) {
        return Some(Amount::count(least, Bound::AtLeast));
    }
    let (up_to, between) = (cursor.eat("up to"), cursor.eat("between|from"));
    let prefix = cursor.choose(PREFIXES);
    let (value, unit) = quantity(cursor)?;
    let mut amount = Amount { value, bound: prefix.unwrap_or(Bound::Exactly), unit };
    let second = |links: &str, cursor: &mut Cursor| {
        cursor.attempt(|cursor| {
            let (other, other_unit) = cursor.eat(links).then(|| quantity(cursor))??;
            (unit.is_none() || other_unit.is_none() || unit == other_unit)
                .then_some((other, unit.or(other_unit)))
        })
    };
    let start = cursor.at;
    match second(if between { "and|to|-" } else { "to|-|or" }, cursor) {
        // "Level 1 - 120 tiles" is a label and its value: a spaced dash needs ends that lie close.
        Some((high, unit))
            if high > value && (high <= value * 4.0 || !is_spaced_dash(cursor.tokens, start)) =>
        {
            return Some(Amount { value, bound: Bound::To(high), unit });
        }
        _ if between => return None,
        _ => cursor.at = start,
    }
    if let Some((spread, unit)) = second("±", cursor) {
        let (spread, unit) = match unit {
            _ if cursor.tokens[cursor.at - 1].word == "%" => (value * spread / 100.0, amount.unit),
            unit => (spread, unit),
        };
        return Some(Amount { value: value - spread, bound: Bound::To(value + spread), unit });
    }
    if cursor.eat_glued("+") {
        amount.bound = Bound::AtLeast;
    }
    amount.bound = cursor.choose(SUFFIXES).unwrap_or(amount.bound);
    amount.unit = amount.unit.or_else(|| Unit::parse(cursor));
    // "Up to 3 tiles" gives a top value; "up to 3 coins" a range.
    Some(if up_to && amount.unit.is_none() {
        Amount::count(value.min(1.0), Bound::To(value))
    } else {
        amount
    })
}

fn is_spaced_dash(tokens: &[Token], at: usize) -> bool {
    tokens[at].word == "-" && tokens[at].span.start > tokens[at - 1].span.end
}

fn quantity(cursor: &mut Cursor) -> Option<(f64, Option<Unit>)> {
    const SECONDS: Option<Unit> = Some(Unit::Time(Time::Second));
    let value = match cursor.attempt(number) {
        Some(value) => value,
        None => {
            return cursor
                .eat("a minute")
                .then_some((60.0 + 30.0 * f64::from(cursor.eat("and a half")), SECONDS));
        }
    };
    let clock = |cursor: &mut Cursor| {
        let seconds = (cursor.eat_glued(":") && cursor.glued())
            .then(|| cursor.take(|word| (word.len() == 2).then(|| numeral(word))?));
        seconds?
    };
    if let Some(seconds) = cursor.attempt(clock) {
        return Some((value * 60.0 + seconds, SECONDS));
    }
    let unit = Unit::parse(cursor);
    let seconds = |cursor: &mut Cursor| {
        cursor.eat("and");
        number(cursor)
            .filter(|_| unit == Some(Unit::Time(Time::Minute)) && Time::parse(cursor) == Some(Time::Second))
    };
    Some(cursor.attempt(seconds).map_or((value, unit), |seconds| (value * 60.0 + seconds, SECONDS)))
}

fn number(cursor: &mut Cursor) -> Option<f64> {
    if let Some(value) = cursor.choose(&[("a single", 1.0), ("a pair of", 2.0), ("half a dozen", 6.0)]) {
        return Some(value);
    }
    let whole = cursor.take(numeral).or_else(|| cursor.attempt(number_in_words));
    let fraction = |cursor: &mut Cursor| {
        let article = whole.is_none() && cursor.eat("a");
        let parts = cursor.choose(FRACTIONS)?;
        (cursor.eat("of a|a") || (article && cursor.tokens.get(cursor.at)?.word == "second")).then_some(parts)
    };
    let divisor = |cursor: &mut Cursor| {
        let divisor =
            cursor.eat_glued("/").then(|| cursor.take(numeral))?.filter(|divisor| *divisor > 0.0)?;
        cursor.eat("of a");
        Some(divisor)
    };
    if let Some(parts) = cursor.attempt(fraction).or_else(|| whole.and_then(|_| cursor.attempt(divisor))) {
        return Some(whole.unwrap_or(1.0) / parts);
    }
    Some(whole? + 0.5 * f64::from(cursor.eat("and a half") || cursor.eat_glued("half")))
}

fn number_in_words(cursor: &mut Cursor) -> Option<f64> {
    let among = |words: &str, cursor: &mut Cursor| {
        cursor.take(|word| words.split(' ').position(|name| name == word)).map(|index| index as f64)
    };
    let below_hundred = |cursor: &mut Cursor| match among(TENS, cursor) {
        Some(tens) => {
            Some(20.0 + tens * 10.0 + cursor.attempt(|c| among(ONES, c).filter(|n| *n < 10.0)).unwrap_or(0.0))
        }
        None => among(ONES, cursor),
    };
    let below_thousand =
        |cursor: &mut Cursor| multiple(cursor, &[("dozen", 12.0), ("hundred", 100.0)], below_hundred);
    multiple(cursor, &[("thousand", 1000.0)], below_thousand)
}

/// "Two hundred and five", "a hundred" or only "five", where `smaller` reads the two and the five.
fn multiple(
    cursor: &mut Cursor,
    sizes: &[(&str, f64)],
    smaller: impl Fn(&mut Cursor) -> Option<f64>,
) -> Option<f64> {
    let small = cursor.attempt(&smaller);
    if small.is_none() {
        cursor.eat("a");
    }
    let Some(size) = cursor.choose(sizes) else { return small };
    let rest = |cursor: &mut Cursor| {
        cursor.eat("and");
        smaller(cursor).filter(|_| size >= 100.0)
    };
    Some(small.unwrap_or(1.0) * size + cursor.attempt(rest).unwrap_or(0.0))
}

/// The length of the numeral that begins `text`. `glued` says that a letter or digit comes before it.
pub fn numeral_length(text: &str, glued: bool) -> Option<usize> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let sign = text.chars().next().filter(|sign| !glued && "-−.".contains(*sign)).map_or(0, char::len_utf8);
    let mut length = sign + Some(digits(&text[sign..])).filter(|count| *count > 0)?;
    while let Some(separator) = text[length..].chars().next() {
        let group = digits(&text[length + separator.len_utf8()..]);
        if !(".,".contains(separator) && group > 0
            || "'’_\u{a0}\u{202f}\u{2009}".contains(separator) && group == 3)
        {
            break;
        }
        length += separator.len_utf8() + group;
    }
    Some(length)
}

/// A comma before exactly three digits groups thousands; otherwise the last separator is the decimal mark.
fn numeral(word: &str) -> Option<f64> {
    numeral_length(word, false)?;
    let plain: String =
        word.replace('−', "-").chars().filter(|c| c.is_ascii_digit() || "-.,".contains(*c)).collect();
    let Some(last) = plain.rfind(['.', ',']) else { return plain.parse().ok() };
    let (whole, mark, tail) = (&plain[..last], &plain[last..=last], &plain[last + 1..]);
    let groups = tail.len() == 3
        && !whole.starts_with('0')
        && (mark == "," && !whole.contains('.') || whole.contains(mark));
    if whole.split(['.', ',']).skip(1).any(|group| group.len() != 3) {
        return None;
    }
    format!("{}{}{tail}", whole.replace(['.', ','], ""), if groups { "" } else { "." }).parse().ok()
}
