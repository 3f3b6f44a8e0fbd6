//! What a parsed clause asks for.

use std::collections::BTreeSet;

use crate::amount::{Amount, Bound};
use crate::keys;
use crate::metrics::Sort;
use crate::pattern::Match;
use crate::sentence::Sentence;
use crate::statement::{Ask, Look, Said, Scope, Want};
use crate::vocabulary::{Entry, Role};

#[derive(Debug, Clone, Default)]
pub struct Clause<'a> {
    pub mentions: Vec<Mention<'a>>,
    pub steps: Vec<Step<'a>>,
    /// These two hold positions of tokens.
    pub taste: Vec<usize>,
    pub unexplained: Vec<usize>,
}

/// One phrase of the vocabulary, found in a sentence.
#[derive(Debug, Clone)]
pub struct Step<'a> {
    pub found: Match,
    pub entry: &'a Entry,
    pub negated: bool,
    pub scope: Scope,
    /// The kinds that a deadly verb is about.
    pub killers: Vec<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Mention<'a> {
    pub step: Step<'a>,
    pub kind: &'a str,
    pub count: Option<Count>,
    pub part: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct Count {
    pub amount: Amount,
    pub tentative: bool,
}

impl<'a> Clause<'a> {
    /// A second name for the thing before, as in "3 slime enemies", adds to that mention.
    pub fn rename_last(&mut self, other: Mention<'a>, is_narrower: bool) {
        let Some(last) = self.mentions.last_mut() else { return };
        let (count, negated) = (other.count.or(last.count), last.step.negated);
        if other.step.entry.look.is_some() && last.step.entry.look.is_none() || is_narrower {
            *last = other;
        }
        (last.count, last.step.negated) = (count, negated);
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Step<'a>> {
        self.steps.iter().chain(self.mentions.iter().map(|mention| &mention.step))
    }

    pub fn negate_last(&mut self) -> bool {
        let steps = self.steps.iter_mut().chain(self.mentions.iter_mut().map(|mention| &mut mention.step));
        steps
            .max_by_key(|step| step.found.start)
            .filter(|step| !step.negated)
            .map(|step| step.negated = true)
            .is_some()
    }

    pub fn said(&self, sentence: &Sentence) -> Vec<Said> {
        // Among unknown words a bare noun may well mean something else, as in "ring the bell".
        let is_sure = |mention: &&Mention| {
            let is_loose = mention.step.look(sentence).is_some_and(|look| look.stands_for.is_some())
                || !mention.step.entry.asks.is_empty();
            self.unexplained.is_empty() || mention.count.is_some() || mention.step.entry.genre || !is_loose
        };
        let mentions = self.mentions.iter().filter(is_sure).flat_map(|mention| mention.said(sentence));
        let mut said: Vec<_> =
            mentions.chain(self.steps.iter().flat_map(|step| step.said(sentence))).collect();
        // "A snowy forest" is one place, and the mountains of a background are not the theme.
        let is_decor = said.iter().any(|said| matches!(said, Said::Given(_)));
        let mut keys = BTreeSet::new();
        for said in &mut said {
            if let Said::Look(look) = said
                && sentence.vocabulary.is_scenery(&look.key)
            {
                look.hint = !keys.insert(look.key.clone()) || is_decor;
            }
        }
        if !self.unexplained.is_empty() {
            // The unknown words may narrow the rest: "no spikes near the start", "3 coins in the attic".
            said.retain(|said| {
                !matches!(said, Said::Ask(Ask { want: Want::None, .. }) | Said::Given(_) | Said::Skipped(_))
            });
            for said in &mut said {
                match said {
                    Said::Ask(Ask { want: Want::Amount(amount), .. }) if amount.unit.is_none() => {
                        amount.bound = Bound::AtLeast
                    }
                    Said::Look(look) => look.hint = true,
                    _ => {}
                }
            }
        }
        said
    }
}

impl Mention<'_> {
    fn said(&self, sentence: &Sentence) -> Vec<Said> {
        let Step { found, entry, negated, scope, .. } = self.step;
        let rules = &sentence.vocabulary.rules;
        let look = self.step.look(sentence);
        let mut said = if negated { Vec::new() } else { self.step.said(sentence) };
        let Some(metric) = &sentence.vocabulary.kinds[self.kind].asks else {
            said.extend(negated.then(|| self.step.unread(sentence)));
            return said;
        };
        let ask = match self.count {
            Some(_) if negated => return vec![self.step.unread(sentence)],
            Some(Count { amount, tentative }) => {
                let scope = if *metric == rules.parts { Scope::Whole } else { scope };
                Ask { scope, variety: look, tentative, ..Ask::new(metric, Want::Amount(amount)) }
            }
            None if *metric == rules.parts => {
                let plural =
                    entry.role == Role::EachPart || sentence.tokens[found.end - 1].word.ends_with('s');
                let Some(least) = self.part.or(plural.then_some(2)).filter(|_| !negated) else { return said };
                let least = Want::Amount(Amount::count(least.into(), Bound::AtLeast));
                Ask { tentative: self.part.is_none(), ..Ask::new(metric, least) }
            }
            // "No bats" leaves room for bees.
            None if negated => Ask { scope, tentative: look.is_some(), ..Ask::new(metric, Want::None) },
            None => Ask { scope, ..Ask::new(metric, Want::Some) },
        };
        said.push(Said::Ask(ask));
        said
    }
}

impl Step<'_> {
    fn said(&self, sentence: &Sentence) -> Vec<Said> {
        let (entry, words) = (self.entry, sentence.words(self.found));
        let captured = self.found.captured(sentence.tokens);
        let amount = captured.iter().rev().find_map(|token| token.amount);
        let (wanted, unwanted) =
            if self.negated { (Want::None, Want::Some) } else { (Want::Some, Want::None) };
        let ask = |metric: &String, want| Said::Ask(Ask { scope: self.scope, ..Ask::new(metric, want) });
        let deaths = self.killers.iter().filter_map(|kind| sentence.vocabulary.kinds[*kind].deaths.as_ref());
        let mut said: Vec<_> = deaths.filter(|_| entry.deadly).map(|metric| ask(metric, wanted)).collect();
        // Only the first is denied: "cannot stomp" leaves the player able to jump.
        said.extend(
            entry
                .asks
                .iter()
                .take(if self.negated { 1 } else { usize::MAX })
                .map(|metric| ask(metric, wanted)),
        );
        said.extend(entry.denies.iter().map(|metric| ask(metric, unwanted)));
        if self.negated {
            let without = matches!(entry.role, Role::Engine | Role::OtherGenre) || entry.lacks.is_some();
            said.extend(match &entry.given {
                _ if entry.measure.is_some() || !entry.binds.is_empty() => {
                    return vec![self.unread(sentence)];
                }
                _ if without => Some(Said::Given(format!("no {words}"))),
                Some(_) if said.is_empty() => {
                    Some(Said::Lacks(format!("a game without {}", words.to_lowercase())))
                }
                _ => said.is_empty().then(|| self.unread(sentence)),
            });
            return said;
        }
        let measures = amount.iter().flat_map(|amount| entry.measures(*amount));
        said.extend(measures.map(|(metric, amount)| match sentence.vocabulary.sort(metric) {
            Sort::Count | Sort::Number => Said::Ask(Ask::new(metric, Want::Amount(amount))),
            _ => ask(metric, Want::Amount(amount)),
        }));
        if !entry.binds.is_empty() {
            said.extend(
                keys::bind(&entry.binds, &captured).iter().flatten().map(|metric| ask(metric, Want::Some)),
            );
        }
        said.extend(self.look(sentence).map(Said::Look));
        said.extend(entry.given.clone().map(Said::Given));
        said.extend(entry.lacks.clone().map(Said::Lacks));
        said.extend(
            entry
                .checked_by
                .as_ref()
                .map(|check| Said::Skipped(format!("covered by the stock check {check}"))),
        );
        said.extend(entry.genre.then_some(Said::Genre));
        said.extend(match entry.role {
            Role::Engine => Some(Said::Engine(words.to_owned())),
            Role::OtherGenre => Some(Said::OtherGenre(words.to_lowercase())),
            Role::TileSize => amount.map(|amount| Said::TileSize(amount.value)),
            Role::FrameRate => amount.map(|amount| Said::FrameRate(amount.value)),
            _ => None,
        });
        said
    }

    fn look(&self, sentence: &Sentence) -> Option<Look> {
        let (key, value) = self.entry.look.clone()?;
        let named =
            sentence.tokens[self.found.start..self.found.end].iter().any(|token| token.has_form(&value));
        let new_word = self.found.captured(sentence.tokens).into_iter().find(|token| token.is_new());
        let own_words =
            (!named && self.entry.thing.is_some()).then(|| sentence.words(self.found).to_lowercase());
        let stands_for = new_word.map(|token| token.word.clone()).or(own_words);
        Some(Look { key, value, stands_for, hint: false })
    }

    fn unread(&self, sentence: &Sentence) -> Said {
        Said::Unread(format!("could not tell what is denied of \"{}\"", sentence.words(self.found)))
    }
}
