//! Finds the parts of a doc that ask for nothing.

use std::ops::Range;

use crate::tokens::Token;
use crate::vocabulary::{Aside, Entry, Vocabulary};

/// The aside that a heading or label names. "Story and setting" names one; "Story and controls" does not.
pub fn named<'a>(vocabulary: &'a Vocabulary, tokens: &[Token]) -> Option<&'a Aside> {
    let (mut at, mut named) = (0, None);
    while at < tokens.len() {
        let found = vocabulary.aside_titles.matches(tokens, at).first().copied();
        if found.is_none() && !vocabulary.is_glue(&tokens[at]) {
            return None;
        }
        let aside = found.map(|found| &vocabulary.asides[found.id]);
        // Of two, the one that is still read wins.
        named = aside.filter(|aside| aside.story).or(named).or(aside);
        at = found.map_or(at + 1, |found| found.end);
    }
    named
}

/// The aside that words such as "if time permits" make, and the tokens that it covers.
pub fn cued<'a>(vocabulary: &'a Vocabulary, tokens: &[Token]) -> Option<(&'a Aside, Range<usize>)> {
    let cue = vocabulary.aside_cues.find(tokens)?;
    let aside = &vocabulary.asides[cue.id];
    Some((
        aside,
        if aside.story || cue.start == 0 {
            0..tokens.len()
        } else {
            clause_around(tokens, cue.start..cue.end)
        },
    ))
}

/// A motive or comparison at the end of a clause, unless it names anything of the game.
pub fn tail<'a>(vocabulary: &'a Vocabulary, tokens: &[Token]) -> Option<(&'a Aside, Range<usize>)> {
    let cue = vocabulary.aside_tails.find(tokens).filter(|cue| cue.start > 0)?;
    let end = (cue.end..tokens.len())
        .find(|at| tokens[*at].is(&[",", ":", "(", ")", "but", "by", "with", "where"]))
        .unwrap_or(tokens.len());
    let is_of_game = |at: usize| {
        let is_rule = |entry: &Entry| {
            entry.lacks.is_some()
                || !entry.asks.is_empty()
                || entry.thing.as_ref().is_some_and(|kind| vocabulary.kinds[kind].asks.is_some())
        };
        tokens[at].amount.is_some()
            || vocabulary
                .phrases
                .matches(tokens, at)
                .iter()
                .any(|found| is_rule(&vocabulary.entries[found.id]))
    };
    (!(cue.end..end).any(is_of_game) && end - cue.start > 2)
        .then_some((&vocabulary.asides[cue.id], cue.start..end))
}

/// A cue is about its own clause, or about the one before if it stands alone, as in "a boss (optional)".
fn clause_around(tokens: &[Token], cue: Range<usize>) -> Range<usize> {
    let divides = |token: &Token| token.is(&[",", "(", ")", "and", "but"]);
    let start_before = |at: usize| tokens[..at].iter().rposition(divides).unwrap_or(0);
    let end = tokens[cue.end..].iter().position(divides).map_or(tokens.len(), |offset| cue.end + offset);
    let start = if divides(&tokens[cue.start]) { cue.start } else { start_before(cue.start) };
    let stands_alone = cue.start - start <= 1 && end == cue.end && tokens[start].is(&[",", "("]);
    let closes = tokens.get(end).is_some_and(|token| token.word == ")");
    (if stands_alone { start_before(start) } else { start })..end + usize::from(closes)
}
