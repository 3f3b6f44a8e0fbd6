//! Takes a sentence phrase by phrase. Every word must be explained, and every verb must suit its subject and objects:
//! "slimes jump" is not the player's jump, and stays unread.

use std::mem::take;

use crate::amount::{Amount, Bound};
use crate::clause::{Clause, Count, Mention, Step};
use crate::keys;
use crate::negation::Negation;
use crate::pattern::Match;
use crate::referents::{Kinds, PLACE, PLAYER, Referents};
use crate::sentence::{REACH, Sentence};
use crate::statement::Scope;
use crate::vocabulary::{Entry, Role};

/// What a sentence takes from the headings, labels and sentence before it, and passes on in turn.
#[derive(Debug, Clone, Default)]
pub struct Context<'a> {
    pub topic: Kinds<'a>,
    pub recent: Kinds<'a>,
    pub scope: Scope,
}

#[derive(Debug, Clone, Default)]
pub struct Parse<'a> {
    pub clauses: Vec<Clause<'a>>,
    pub context: Context<'a>,
    pub ends_in_negation: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Last {
    Joint,
    Thing,
    /// A colon or bracket after a thing.
    Label,
    Relative,
    /// "To" or "before", which only an aim may follow.
    Purpose,
    Verb,
}

#[derive(Clone)]
pub struct Parser<'a, 't> {
    sentence: Sentence<'a, 't>,
    parse: Parse<'a>,
    clause: Clause<'a>,
    last: Last,
    referents: Referents<'a>,
    negation: Negation,
    /// The verb whose objects are being listed.
    verb: Option<Step<'a>>,
    /// Where a lead stands that no verb has followed yet.
    lead: Option<usize>,
    /// A number that waits for its thing, and where it stands.
    count: Option<(usize, Amount)>,
}

impl<'a, 't> Parser<'a, 't> {
    pub fn new(sentence: Sentence<'a, 't>, context: &Context<'a>) -> Self {
        Self {
            sentence,
            parse: Parse {
                context: Context { scope: context.scope, ..Context::default() },
                ..Parse::default()
            },
            clause: Clause::default(),
            last: Last::Joint,
            referents: Referents::new(sentence.vocabulary, &context.topic, &context.recent),
            negation: Negation::default(),
            verb: None,
            lead: None,
            count: None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.parse.clauses.iter().chain([&self.clause]).any(|clause| !clause.unexplained.is_empty())
    }

    /// Takes the match if it fits what came before. Changes nothing otherwise.
    pub fn accept(&mut self, found: Match) -> bool {
        let entry = &self.sentence.vocabulary.entries[found.id];
        if self.last == Last::Purpose && !entry.aim {
            return false;
        }
        match (entry.role, &entry.thing) {
            (_, Some(kind)) => return self.thing(found, entry, kind),
            _ if !entry.of.is_empty() || !entry.takes.is_empty() => return self.verb(found, entry),
            (Role::Pronoun, _) => return self.pronoun(found, entry),
            (Role::Denied, _) => return self.clause.negate_last(),
            (Role::Total, _) => return self.rescope(Scope::Whole),
            (Role::EachPart, _) if self.rescope(Scope::EachPart) => {}
            (Role::EachPart, _) => self.parse.context.scope = Scope::EachPart,
            (Role::Filler, _) => self.settle_count(),
            (Role::Not, _) if self.negation.pending.is_some() => return false,
            (Role::Not, _) => self.negation.pending = Some(found.start),
            (Role::Count, _) if self.count.is_some() => return false,
            (Role::Count, _) => {
                self.count = self.sentence.tokens[found.start].amount.map(|amount| (found.start, amount))
            }
            (Role::Colon, _) => self.colon(),
            (Role::Relative, _) => return self.relative(found),
            (Role::Purpose, _) if self.sentence.ends_clause(found.end) || self.negation.hit_last_phrase => {
                return false;
            }
            (Role::Purpose, _) => {
                self.joint(found, Role::Stop);
                self.referents.set_subject(vec![PLAYER]);
                self.last = Last::Purpose;
            }
            (Role::And | Role::Or | Role::Stop, _) => self.joint(found, entry.role),
            _ => self.remark(found, entry),
        }
        true
    }

    pub fn pass_over(&mut self, at: usize) {
        let token = &self.sentence.tokens[at];
        let in_label = || self.sentence.tokens[at..].iter().take(REACH).any(|token| token.word == ":");
        if self.sentence.vocabulary.is_taste(token) || self.sentence.describes_scenery(at) {
            self.clause.taste.push(at);
            // "Not floaty" is taste too, but in "no big enemies" the negation goes on.
            if self.sentence.ends_clause(at + 1) {
                self.negation.apply();
            }
        } else if !(self.sentence.vocabulary.is_filler(token)
            || (self.sentence.vocabulary.is_topic(token) && in_label()))
        {
            self.clause.unexplained.push(at);
            self.referents.meet_unknown_word();
            (self.verb, self.lead, self.count, self.last) = (None, None, None, Last::Joint);
        }
    }

    fn step(&mut self, found: Match, entry: &'a Entry) -> Step<'a> {
        if take(&mut self.negation.in_doubt) && self.count.is_none() && self.sentence.ends_clause(found.end) {
            self.clause.unexplained.extend(found.start..found.end);
        }
        Step {
            found,
            entry,
            negated: self.negation.apply(),
            scope: self.parse.context.scope,
            killers: Vec::new(),
        }
    }

    fn thing(&mut self, found: Match, entry: &'a Entry, kind: &'a str) -> bool {
        let vocabulary = self.sentence.vocabulary;
        let previous =
            self.referents.group.last().copied().filter(|_| matches!(self.last, Last::Thing | Last::Label));
        // "Slime enemies" and "enemies: slimes" name one thing twice.
        let renamed =
            previous.filter(|previous| vocabulary.is_a(kind, previous) || vocabulary.is_a(previous, kind));
        let is_object = self.verb.as_ref().is_some_and(|verb| vocabulary.admits(&verb.entry.takes, kind));
        let fits = match previous {
            Some(previous) => {
                renamed.is_some()
                    || vocabulary.is_a(previous, PLACE)
                    || self.sentence.is_where(found, kind)
                    || (self.last == Last::Label && (kind == PLAYER || vocabulary.is_a(kind, PLACE)))
            }
            None => is_object || self.last != Last::Verb || self.sentence.is_where(found, kind),
        };
        let countable = vocabulary.is_countable(kind);
        let span = &self.sentence.tokens[found.start..found.end];
        let number = found
            .captured(self.sentence.tokens)
            .iter()
            .find_map(|token| token.amount)
            .filter(|n| n.unit.is_none());
        // "Level 3" is a name, and "level: 3 coins" is not.
        let is_label = number.is_some() && span.iter().any(|token| token.skippable);
        // An unknown word names a thing only where it is counted, and a verb or the phrase says what it is.
        let is_wanted = is_object && self.verb.as_ref().is_some_and(|verb| !verb.entry.takes_anything());
        let is_guess = span[0].is_new()
            && entry.look.is_some()
            && (self.count.is_none() || !(is_wanted || span.len() > 1));
        if !fits
            || is_label
            || is_guess
            || self.count.is_some_and(|(_, count)| !countable && count != Amount::count(1.0, Bound::Exactly))
        {
            return false;
        }
        let part = entry.part.or(number.map(|number| number.value as u32));
        let scope = part.map(Scope::Part).or((entry.role == Role::EachPart).then_some(Scope::EachPart));
        self.parse.context.scope = scope.unwrap_or(self.parse.context.scope);
        let step = self.step(found, entry);
        let count =
            self.count.take().filter(|_| countable).map(|(at, count)| self.sentence.count(at, count, found));
        let is_narrower = renamed.is_some_and(|other| !vocabulary.is_a(other, kind));
        match renamed.filter(|_| self.last == Last::Thing && count.is_none()) {
            Some(_) => self.clause.rename_last(Mention { step, kind, count, part }, is_narrower),
            None => self.clause.mentions.push(Mention { step, kind, count, part }),
        }
        if is_narrower {
            self.referents.group.pop();
        } else if renamed.is_none()
            && (self.last != Last::Joint || is_object != self.referents.group_is_object)
        {
            self.referents.close_group();
        }
        if renamed.is_none() || is_narrower {
            self.add_to_group(kind, is_object);
        }
        self.last = Last::Thing;
        true
    }

    fn add_to_group(&mut self, kind: &'a str, is_object: bool) {
        self.referents.add(kind);
        self.referents.group_is_object = is_object;
        self.verb.take_if(|_| !is_object);
        if let Some(verb) = self.verb.as_ref().filter(|verb| verb.entry.deadly) {
            self.clause.steps.push(Step { killers: vec![kind], ..verb.clone() });
        }
    }

    fn pronoun(&mut self, found: Match, entry: &'a Entry) -> bool {
        let recent = self.referents.recent();
        let (first, others) = recent.split_first().unwrap_or((&PLAYER, &[]));
        let fits = self.thing(found, entry, first);
        for kind in others.iter().filter(|_| fits) {
            self.add_to_group(kind, self.referents.group_is_object);
        }
        fits
    }

    fn relative(&mut self, found: Match) -> bool {
        if self.last == Last::Thing || (self.last == Last::Joint && !self.referents.group.is_empty()) {
            self.last = Last::Relative;
        } else if self.sentence.tokens[found.end - 1].word == "who" {
            // The verb before took the player into its own phrase: "kill the player, who".
            self.referents.set_subject(vec![PLAYER]);
            self.last = Last::Joint;
        } else {
            return false;
        }
        true
    }

    /// A phrase that needs no subject, such as "at night" or "parallax".
    fn remark(&mut self, found: Match, entry: &'a Entry) {
        if entry.lacks.is_some() {
            self.count = None;
            self.referents.close_group();
        }
        if self.referents.group.is_empty() && (self.verb.is_none() || entry.look.is_none()) {
            self.last = Last::Joint;
        }
        let step = self.step(found, entry);
        self.clause.steps.push(step);
    }

    fn verb(&mut self, found: Match, entry: &'a Entry) -> bool {
        let keys_fit = entry.binds.is_empty()
            || keys::bind(&entry.binds, &found.captured(self.sentence.tokens)).is_some();
        let Some(subject) = self
            .subject(found, entry)
            .filter(|_| keys_fit && self.sentence.finds_object(found, entry, &self.referents.recent()))
        else {
            return false;
        };
        self.settle_count();
        if self.last == Last::Thing && !self.referents.group_is_object && self.negation.hit_last_phrase {
            // "No enemy can be stomped" does not say that there are none.
            self.clause.unexplained.extend(found.start..found.end);
        }
        if entry.role == Role::EachPart {
            self.parse.context.scope = Scope::EachPart;
        }
        // "Does not have" leaves the negation to what follows.
        let passed_on = self.negation.pending.take_if(|_| entry.takes_anything());
        let mut step = self.step(found, entry);
        self.negation.pending = passed_on;
        if entry.takes.is_empty() {
            step.killers.clone_from(&subject);
        }
        self.referents.close_group();
        if !subject.is_empty() {
            self.referents.set_subject(subject);
        }
        if let Some(kind) = &entry.then {
            self.referents.offer_subject(kind);
        }
        self.verb = Some(step.clone()).filter(|_| !entry.takes.is_empty());
        self.lead = (entry.role == Role::Lead).then_some(found.start);
        self.clause.steps.push(step);
        self.last = Last::Verb;
        true
    }

    fn subject(&self, found: Match, verb: &Entry) -> Option<Kinds<'a>> {
        match self.last {
            _ if verb.of.is_empty() => Some(Vec::new()),
            Last::Joint | Last::Purpose | Last::Verb => self.referents.subject_implied(verb),
            Last::Label => self.referents.subject_under_label(verb),
            Last::Relative => self.referents.subject_before(verb, false),
            Last::Thing => {
                let describes_last = (self.referents.group_is_object && self.lead.is_none())
                    || self.clause.mentions.last().is_some_and(|mention| mention.count.is_some())
                    || self.sentence.tokens[found.start].word.ends_with("ing");
                self.referents.subject_before(verb, !describes_last)
            }
        }
    }

    fn colon(&mut self) {
        if self.last == Last::Thing && self.count.is_none() {
            self.note_topic();
            self.last = Last::Label;
        } else if self.last != Last::Label {
            self.settle_count();
            if self.verb.is_none() && self.last == Last::Verb {
                self.last = Last::Joint;
            }
        }
    }

    fn joint(&mut self, found: Match, role: Role) {
        let (before, rest) = self.sentence.tokens.split_at(found.end);
        let follows_taste = found.start > 0 && self.clause.taste.last() == Some(&(found.start - 1));
        if follows_taste
            && role != Role::Stop
            && rest.first().is_some_and(|next| self.sentence.vocabulary.is_taste(next))
        {
            // "Small, shiny coins" is one phrase.
            return;
        }
        self.end_clause();
        self.negation.cross(role, &before[found.start..], rest, found.start);
        if role == Role::Stop && self.lead.is_none() && !self.sentence.tokens[found.start].is(&[")"]) {
            self.referents.close_group();
            self.verb = None;
        }
        self.last = Last::Joint;
    }

    /// "5 coins per level" and "12 coins in total" look back.
    fn rescope(&mut self, scope: Scope) -> bool {
        self.settle_count();
        let earlier = self.parse.clauses.iter_mut().rev().take(if scope == Scope::Whole { 0 } else { REACH });
        let mentions =
            [&mut self.clause].into_iter().chain(earlier).flat_map(|clause| clause.mentions.iter_mut().rev());
        let mut rescoped = false;
        for mention in
            mentions.take(REACH).take_while(|mention| !self.sentence.vocabulary.is_a(mention.kind, PLACE))
        {
            if mention.count.is_some() {
                (mention.step.scope, rescoped) = (scope, true);
            }
        }
        rescoped
    }

    /// A number with no thing after it counts the thing before it, as in "coins: 8".
    fn settle_count(&mut self) {
        let Some((at, count)) = self.count.take() else { return };
        let is_open = |last: &&mut Mention| {
            last.count.is_none() && last.part.is_none() && self.sentence.vocabulary.is_countable(last.kind)
        };
        let is_set_off = self.sentence.tokens[..at].iter().rev().take(3).any(|token| token.is(&[":", "("]));
        match self
            .clause
            .mentions
            .last_mut()
            .filter(|_| is_set_off && self.last != Last::Thing)
            .filter(is_open)
        {
            Some(thing) => thing.count = Some(Count { amount: count, tentative: false }),
            _ => self.clause.unexplained.push(at),
        }
    }

    fn note_topic(&mut self) {
        if let Some(opening) = self.referents.opening().filter(|_| self.parse.context.topic.is_empty()) {
            self.parse.context.topic.clone_from(opening);
        }
    }

    fn end_clause(&mut self) {
        self.settle_count();
        self.clause.unexplained.extend(self.negation.pending.take());
        self.parse.clauses.push(take(&mut self.clause));
    }

    pub fn finish(mut self) -> Parse<'a> {
        self.parse.ends_in_negation =
            self.sentence.introduces_list() && self.negation.pending.take().is_some();
        self.clause.unexplained.extend(self.lead);
        if !self.sentence.tokens.iter().any(|token| token.word == ":") {
            self.note_topic();
        }
        self.end_clause();
        self.parse.context.recent = self.referents.recent();
        self.parse
    }
}
