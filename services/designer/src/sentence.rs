//! A sentence's tokens, and what can be seen by looking around one of them.

use crate::amount::{Amount, Bound};
use crate::clause::Count;
use crate::pattern::Match;
use crate::referents::PLACE;
use crate::tokens::Token;
use crate::vocabulary::{Entry, Role, Vocabulary};

/// How many tokens may lie between a verb and its object, or make up a label.
pub const REACH: usize = 8;

#[derive(Clone, Copy)]
pub struct Sentence<'a, 't> {
    pub vocabulary: &'a Vocabulary,
    pub text: &'t str,
    pub tokens: &'t [Token],
}

impl<'a> Sentence<'a, '_> {
    pub fn words(&self, found: Match) -> &str {
        &self.text[self.tokens[found.start].span.start..self.tokens[found.end - 1].span.end]
    }

    pub fn ends_clause(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(Token::ends_clause)
    }

    pub fn introduces_list(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.word == ":")
    }

    /// "Two of the enemies" and "touching one enemy" do not say how many there are.
    pub fn count(&self, at: usize, amount: Amount, thing: Match) -> Count {
        let is_share =
            self.tokens[at..thing.start].windows(2).any(|pair| pair[0].is(&["of"]) && pair[1].is(&["the"]));
        let bound = if is_share { Bound::AtLeast } else { amount.bound };
        Count {
            amount: Amount { bound, ..amount },
            tentative: self.tokens[at].word == "one" && amount.value == 1.0,
        }
    }

    /// Whatever "a windswept meadow" is, it is a matter of looks.
    pub fn describes_scenery(&self, at: usize) -> bool {
        let opens_phrase = |token: &Token| token.is(&["a", "an", "the"]) || self.vocabulary.is_taste(token);
        let is_scenery =
            |entry: &Entry| entry.look.as_ref().is_some_and(|(key, _)| self.vocabulary.is_scenery(key));
        self.tokens[at].is_new()
            && self.tokens[..at].last().is_some_and(opens_phrase)
            && self.entries_at(at + 1).next().is_some_and(is_scenery)
    }

    /// "Across 3 levels" may follow anything.
    pub fn is_where(&self, found: Match, kind: &str) -> bool {
        let is_preposition = |token: &Token| token.is(&["in", "across", "through"]);
        self.vocabulary.is_a(kind, PLACE)
            && self.tokens[..found.start].iter().rev().take(5).any(is_preposition)
    }

    /// Whether the next thing is one that the verb takes. At the end of a label, the list under it will be.
    pub fn finds_object(&self, found: Match, verb: &Entry, recent: &[&'a str]) -> bool {
        if verb.takes.is_empty() || verb.takes_anything() {
            return true;
        }
        let kind = |entry: &'a Entry| {
            entry.thing.as_deref().or(recent.first().copied().filter(|_| entry.role == Role::Pronoun))
        };
        let describes =
            |entry: &Entry| entry.role == Role::Count || (entry.thing.is_none() && entry.look.is_some());
        for at in (found.end..self.tokens.len()).take(REACH) {
            if self.entries_at(at).filter_map(kind).any(|kind| self.vocabulary.admits(&verb.takes, kind)) {
                return true;
            }
            if !self.tokens[at].skippable && !self.entries_at(at).any(describes) {
                return false;
            }
        }
        self.introduces_list()
    }

    pub fn entries_at(&self, at: usize) -> impl Iterator<Item = &'a Entry> {
        let vocabulary = self.vocabulary;
        vocabulary.phrases.matches(self.tokens, at).into_iter().map(|found| &vocabulary.entries[found.id])
    }
}
