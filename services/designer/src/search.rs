//! Chooses among the ways to cut a sentence into phrases.

use crate::parser::{Context, Parse, Parser};
use crate::pattern::Match;
use crate::sentence::Sentence;
use crate::tokens::Token;
use crate::vocabulary::{Role, Vocabulary};

/// The phrases that the search may try on one sentence, which keeps a doc's reading linear in its length.
const TRIES_A_TOKEN: usize = 12;
const LONGEST_SEARCHED: usize = 80;

/// A parse that explains every word, with long phrases preferred. Failing that, the longest phrase at each step.
pub fn parse<'a>(sentence: Sentence<'a, '_>, context: &Context<'a>) -> Parse<'a> {
    let Sentence { vocabulary, tokens, .. } = sentence;
    let choices: Vec<_> = (0..tokens.len()).map(|at| choices(vocabulary, tokens, at)).collect();
    let mut parser = Parser::new(sentence, context);
    let mut tries = if tokens.len() <= LONGEST_SEARCHED { (tokens.len() + 1) * TRIES_A_TOKEN } else { 0 };
    if let Some(complete) = search(parser.clone(), &choices, 0, &mut tries) {
        return complete;
    }
    let mut at = 0;
    while at < tokens.len() {
        let found = choices[at].iter().find(|found| parser.accept(**found));
        if found.is_none() {
            parser.pass_over(at);
        }
        at = found.map_or(at + 1, |found| found.end);
    }
    parser.finish()
}

/// Nothing shorter may explain away a phrase for what the kit lacks.
fn choices(vocabulary: &Vocabulary, tokens: &[Token], at: usize) -> Vec<Match> {
    let mut matches = vocabulary.phrases.matches(tokens, at);
    let is_final = |found: &Match| {
        let entry = &vocabulary.entries[found.id];
        (entry.lacks.is_some() && entry.of.is_empty())
            || matches!(entry.role, Role::Engine | Role::OtherGenre)
    };
    matches.truncate(matches.iter().position(is_final).map_or(matches.len(), |last| last + 1));
    matches
}

fn search<'a>(
    parser: Parser<'a, '_>,
    choices: &[Vec<Match>],
    at: usize,
    tries: &mut usize,
) -> Option<Parse<'a>> {
    *tries = tries.checked_sub(1).filter(|_| !parser.has_failed())?;
    let Some(here) = choices.get(at) else {
        return Some(parser.finish())
            .filter(|parse| parse.clauses.iter().all(|clause| clause.unexplained.is_empty()));
    };
    let mut next = parser.clone();
    for found in here {
        if next.accept(*found) {
            if let Some(complete) = search(next, choices, found.end, tries) {
                return Some(complete);
            }
            next = parser.clone();
        }
    }
    next.pass_over(at);
    search(next, choices, at + 1, tries)
}
