//! Reads one sentence. Every word must be explained, and every verb must suit its subject:
//! "slimes jump" is not the player's jump, and stays unread.

use std::mem::take;

use crate::amount::Amount;
use crate::clause::{Clause, Mention, Step};
use crate::keys;
use crate::metrics::{self, Sort};
use crate::pattern::Match;
use crate::statement::Scope;
use crate::tokens::Token;
use crate::vocabulary::{Entry, Role, Vocabulary};

/// Every vocabulary has these kinds.
const PLAYER: &str = "player";
const GAME: &str = "game";
const PLACE: &str = "place";

/// What a sentence takes from the headings, labels and sentence before it.
#[derive(Debug, Clone, Default)]
pub struct Context<'a> {
    pub subject: Vec<&'a str>,
    /// What "they" and "them" stand for.
    pub recent: Vec<&'a str>,
    pub scope: Scope,
}

#[derive(Debug, Default)]
pub struct Parse<'a> {
    pub clauses: Vec<Clause<'a>>,
    /// What the sentence passes on, if it is a heading or begins with a label.
    pub context: Context<'a>,
    pub ends_in_negation: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Joint,
    Thing,
    /// A colon or bracket after a thing.
    Label,
    Relative,
    Verb,
}

struct Reader<'a, 't> {
    vocabulary: &'a Vocabulary,
    tokens: &'t [Token],
    inherited: &'t Context<'a>,
    parse: Parse<'a>,
    clause: Clause<'a>,
    last: Last,
    /// The kinds in the list of things at hand, and whether a verb has taken them as objects.
    group: Vec<&'a str>,
    group_is_object: bool,
    /// The subjects so far, latest last. An empty one was not understood.
    subjects: Vec<Vec<&'a str>>,
    /// The verb that takes objects, and the token at which it still waits for its first or for its own verb.
    verb: Option<Step<'a>>,
    waiting: Option<usize>,
    count: Option<(usize, Amount)>,
    negation: Option<usize>,
    after_negated: bool,
    /// In "no dash, wall jump" the negation may or may not reach the second.
    in_doubt: bool,
    scope: Scope,
}

pub fn parse<'a>(vocabulary: &'a Vocabulary, tokens: &[Token], context: &Context<'a>) -> Parse<'a> {
    let mut reader = Reader {
        vocabulary,
        tokens,
        inherited: context,
        parse: Parse { context: Context { scope: context.scope, ..Context::default() }, ..Parse::default() },
        clause: Clause::default(),
        last: Last::Joint,
        group: Vec::new(),
        group_is_object: false,
        subjects: Vec::new(),
        verb: None,
        waiting: None,
        count: None,
        negation: None,
        after_negated: false,
        in_doubt: false,
        scope: context.scope,
    };
    let mut at = 0;
    while at < tokens.len() {
        let found = vocabulary.phrases.matches(tokens, at).into_iter().find(|found| reader.accept(*found));
        if found.is_none() {
            reader.pass_over(at);
        }
        at = found.map_or(at + 1, |found| found.end);
    }
    reader.parse.ends_in_negation = reader.negation.is_some();
    reader.note_topic();
    reader.end_clause();
    reader.parse
}

impl<'a> Reader<'a, '_> {
    /// Takes the match if it fits what came before. Changes nothing otherwise.
    fn accept(&mut self, found: Match) -> bool {
        let entry = &self.vocabulary.entries[found.id];
        match (entry.role, &entry.thing) {
            (_, Some(kind)) => return self.thing(found, entry, kind),
            (Role::Pronoun, _) => return self.pronoun(found, entry),
            (Role::Denied, _) => return self.deny(),
            (Role::Total, _) => return self.rescope(Scope::Whole),
            (Role::EachPart, _) if self.rescope(Scope::EachPart) => {}
            (Role::EachPart, _) => self.scope = Scope::EachPart,
            (Role::Filler, _) => {}
            (Role::Not, _) if self.negation.is_some() => return false,
            (Role::Not, _) => self.negation = Some(found.start),
            (Role::Count, _) if self.count.is_some() => return false,
            (Role::Count, _) => {
                self.count = self.tokens[found.start].amount.map(|amount| (found.start, amount))
            }
            (Role::Colon, _) => self.colon(),
            // The verb before may have taken the player into its own phrase: "kill the player, who".
            (Role::Relative, _) if self.group.is_empty() && self.tokens[found.end - 1].word == "who" => {
                self.subjects.push(vec![PLAYER]);
                self.last = Last::Joint;
            }
            (Role::Relative, _) if self.group.is_empty() => return false,
            (Role::Relative, _) => self.last = Last::Relative,
            (Role::And | Role::Or | Role::Stop, _) => self.joint(found, entry.role),
            _ => return self.verb(found, entry),
        }
        true
    }

    fn pass_over(&mut self, at: usize) {
        let token = &self.tokens[at];
        let in_label = || self.tokens[at..].iter().take(6).any(|token| token.word == ":");
        if self.vocabulary.is_taste(token) {
            self.clause.taste.push(at);
            // "Not floaty" is taste too, but in "no big enemies" the negation goes on.
            if self.tokens.get(at + 1).is_none_or(Token::ends_clause) {
                self.negation = None;
            }
        } else if !(self.vocabulary.is_filler(token) || (self.vocabulary.is_topic(token) && in_label())) {
            self.clause.unexplained.push(at);
            self.clause.unexplained.extend(self.count.take().map(|(at, _)| at));
            if self.subjects.is_empty() && self.group.is_empty() {
                self.subjects.push(Vec::new());
            }
            self.close_group();
            (self.verb, self.waiting, self.last) = (None, None, Last::Joint);
        }
    }

    fn step(&mut self, found: Match, entry: &'a Entry) -> Step<'a> {
        let negated = self.negation.take().is_some();
        if take(&mut self.in_doubt)
            && self.count.is_none()
            && self.tokens.get(found.end).is_none_or(Token::ends_clause)
        {
            self.clause.unexplained.extend(found.start..found.end);
        }
        self.after_negated = negated;
        Step { found, entry, negated, scope: self.scope, victims: Vec::new() }
    }

    fn thing(&mut self, found: Match, entry: &'a Entry, kind: &'a str) -> bool {
        let vocabulary = self.vocabulary;
        let previous = self.group.last().copied().filter(|_| matches!(self.last, Last::Thing | Last::Label));
        // "Slime enemies" and "enemies: slimes" name one thing twice.
        let renames =
            previous.filter(|previous| vocabulary.is_a(kind, previous) || vocabulary.is_a(previous, kind));
        let is_object = self.verb.as_ref().is_some_and(|verb| vocabulary.admits(&verb.entry.takes, kind));
        let fits = match previous {
            Some(previous) => {
                renames.is_some()
                    || vocabulary.is_a(previous, PLACE)
                    || (self.last == Last::Label && kind == PLAYER)
            }
            None => is_object || (self.waiting.is_none() && self.last != Last::Verb),
        };
        let countable =
            vocabulary.kinds[kind].asks.as_deref().is_some_and(|metric| metrics::sort(metric) == Sort::Count);
        if !fits || self.count.is_some_and(|(_, count)| !countable && count.value != 1.0) {
            return false;
        }
        let part = entry.part.or_else(|| {
            found.captured(self.tokens).iter().find_map(|token| token.amount).map(|n| n.value as u32)
        });
        match (part, entry.role) {
            (Some(part), _) => self.scope = Scope::Part(part),
            (_, Role::EachPart) => self.scope = Scope::EachPart,
            _ => {}
        }
        let step = self.step(found, entry);
        let count = self.count.take().map(|(_, count)| count).filter(|_| countable);
        let mention = Mention { step, kind, count, part };
        match renames.filter(|_| self.last == Last::Thing && count.is_none()) {
            Some(other) => self.clause.rename_last(mention, !vocabulary.is_a(other, kind)),
            None => self.clause.mentions.push(mention),
        }
        match renames {
            Some(general) => {
                self.group.pop();
                self.group.push(if vocabulary.is_a(kind, general) { kind } else { general });
            }
            None => self.join_group(kind, previous.is_none() && self.last == Last::Joint, is_object),
        }
        self.last = Last::Thing;
        true
    }

    fn join_group(&mut self, kind: &'a str, continues_list: bool, is_object: bool) {
        if !continues_list || is_object != self.group_is_object {
            self.close_group();
        }
        self.group.push(kind);
        self.group_is_object = is_object;
        match &self.verb {
            Some(verb) if is_object && verb.entry.role == Role::Lead => {}
            Some(verb) if is_object => {
                self.waiting = None;
                if verb.entry.deadly {
                    self.clause.steps.push(Step { victims: vec![kind], ..verb.clone() });
                }
            }
            _ => self.verb = None,
        }
    }

    fn pronoun(&mut self, found: Match, entry: &'a Entry) -> bool {
        let inherited = self.inherited;
        let candidates = [&self.parse.context.recent, &self.group, &inherited.recent, &inherited.subject];
        let is_thing = |kind: &&str| *kind != PLAYER && !self.vocabulary.is_a(kind, PLACE);
        let things = candidates.into_iter().find(|kinds| kinds.iter().any(is_thing));
        let singular = self.tokens[found.start].word == "it";
        let fallback = if self.verb.is_none() && singular { GAME } else { PLAYER };
        let kinds = things.map_or(vec![fallback], |kinds| kinds.iter().copied().filter(is_thing).collect());
        if !self.thing(found, entry, kinds[0]) {
            return false;
        }
        for kind in &kinds[1..] {
            self.join_group(kind, true, self.group_is_object);
        }
        true
    }

    fn verb(&mut self, found: Match, entry: &'a Entry) -> bool {
        let lead = self.verb.as_ref().is_some_and(|verb| verb.entry.role == Role::Lead);
        let wants_thing = self.waiting.is_some()
            && !lead
            && self.verb.as_ref().is_some_and(|verb| verb.entry.takes != ["any"]);
        if entry.of.is_empty() && entry.takes.is_empty() {
            if entry.look.is_none() || self.last == Last::Joint && self.count.is_none() && !wants_thing {
                (self.waiting, self.verb) =
                    (None, self.verb.take().filter(|verb| verb.entry.takes == ["any"]));
            }
            if entry.lacks.is_some() {
                self.count = None;
                self.close_group();
            }
            if self.last == Last::Verb || entry.look.is_none() {
                self.last = if self.group.is_empty() { Last::Joint } else { self.last };
            }
            let step = self.step(found, entry);
            self.clause.steps.push(step);
            return true;
        }
        let bad_keys =
            !entry.binds.is_empty() && keys::bind(&entry.binds, &found.captured(self.tokens)).is_none();
        let Some(subject) = self.subject_for(found, entry).filter(|_| !bad_keys && !wants_thing) else {
            return false;
        };
        self.settle_count();
        if self.last == Last::Thing && !self.group_is_object && self.after_negated {
            // "No enemy can be stomped" does not say that there are none.
            self.clause.unexplained.extend(found.start..found.end);
        }
        // "Does not have" leaves the negation to what follows.
        let negation = self.negation.filter(|_| entry.takes == ["any"]);
        let mut step = self.step(found, entry);
        (self.negation, step.negated) = (negation, step.negated && negation.is_none());
        if entry.takes.is_empty() {
            step.victims.clone_from(&subject);
        }
        self.close_group();
        self.subjects.extend(Some(subject).filter(|subject| !subject.is_empty()));
        self.verb = Some(step.clone()).filter(|_| !entry.takes.is_empty());
        self.waiting = self.verb.as_ref().map(|_| found.start);
        self.clause.steps.push(step);
        self.last = Last::Verb;
        true
    }

    fn subject_for(&self, found: Match, entry: &Entry) -> Option<Vec<&'a str>> {
        if entry.of.is_empty() {
            return Some(Vec::new());
        }
        let suits = |kind: &&str| self.vocabulary.admits(&entry.of, kind);
        let all_suit = |kinds: &Vec<&str>| !kinds.is_empty() && kinds.iter().all(suits);
        let is_place =
            |kinds: &[&str]| !kinds.is_empty() && kinds.iter().all(|kind| self.vocabulary.is_a(kind, PLACE));
        let player = Some(vec![PLAYER]).filter(all_suit);
        if self.last != Last::Joint && !self.group.is_empty() {
            let trailing: Vec<_> = self.group.iter().rev().copied().take_while(suits).collect();
            let led = self.verb.as_ref().is_some_and(|verb| verb.entry.role == Role::Lead);
            let describes_last = (self.group_is_object && !led)
                || self.last != Last::Thing
                || self.clause.mentions.last().is_some_and(|mention| mention.count.is_some())
                || self.tokens[found.start].word.ends_with("ing");
            let fits = !trailing.is_empty() && (describes_last || trailing.len() == self.group.len());
            let under_label = self.last == Last::Label && (is_place(&self.group) || !entry.takes.is_empty());
            return if fits { Some(trailing) } else { player.filter(|_| under_label) };
        }
        let stated = std::iter::once(&self.group)
            .chain(self.subjects.iter().rev().take(2))
            .chain(self.subjects.first());
        if let Some(subject) = stated.into_iter().find(|kinds| all_suit(kinds)) {
            return Some(subject.clone());
        }
        let standing = self.subjects.last().unwrap_or(&self.inherited.subject);
        if all_suit(standing) {
            return Some(standing.clone());
        }
        // A bare verb is an order to the player, unless something else is being described.
        let unstated = self.subjects.is_empty();
        let is_free = is_place(standing) || (unstated && (standing.is_empty() || !entry.takes.is_empty()));
        player
            .or(Some(vec![GAME]).filter(|game| all_suit(game) && (unstated || is_place(standing))))
            .filter(|_| is_free)
    }

    fn colon(&mut self) {
        if self.last == Last::Thing && self.count.is_none() {
            self.note_topic();
            self.last = Last::Label;
        } else if self.last != Last::Label {
            self.settle_count();
            if self.last == Last::Verb && self.waiting.is_none() {
                self.last = Last::Joint;
            }
        }
    }

    fn joint(&mut self, found: Match, role: Role) {
        let rest = &self.tokens[found.end..];
        let list_ends_in_or = || {
            let mut ahead = rest
                .iter()
                .take(24)
                .take_while(|token| !token.is(&["and", "but", "no", "not", "only", "just"]));
            self.tokens[found.start].word == "," && ahead.any(|token| token.is(&["or", "nor"]))
        };
        let carries = self.after_negated && (role == Role::Or || (role == Role::And && list_ends_in_or()));
        // "Tight and fair" and "jump, then" go on to the same verb or thing.
        if role != Role::Stop
            && self.clause.taste.last() == Some(&found.start.wrapping_sub(1))
            && rest.first().is_some_and(|next| self.vocabulary.is_taste(next))
        {
            return;
        }
        let lead =
            self.waiting.filter(|_| self.verb.as_ref().is_some_and(|verb| verb.entry.role == Role::Lead));
        if lead.is_some() {
            self.waiting = None;
        }
        self.end_clause();
        self.waiting = lead;
        self.in_doubt = self.after_negated
            && role == Role::And
            && !carries
            && !rest.first().is_some_and(|next| next.is(&["no", "not", "nor"]));
        self.negation = Some(found.start)
            .filter(|_| carries && !rest.first().is_some_and(|next| next.is(&["no", "not"])));
        if role == Role::Stop && lead.is_none() {
            self.close_group();
            self.verb = None;
        }
        self.last = Last::Joint;
    }

    fn deny(&mut self) -> bool {
        self.after_negated = false;
        self.clause.negate_last()
    }

    /// "5 coins per level" and "12 coins in total" look back.
    fn rescope(&mut self, scope: Scope) -> bool {
        self.settle_count();
        let earlier = self.parse.clauses.iter_mut().rev().take(8).filter(|_| scope != Scope::Whole);
        let mentions = std::iter::once(&mut self.clause)
            .chain(earlier)
            .flat_map(|clause| clause.mentions.iter_mut().rev());
        let counted = mentions.take_while(|mention| !self.vocabulary.is_a(mention.kind, PLACE));
        counted.filter(|mention| mention.count.is_some()).map(|mention| mention.step.scope = scope).count()
            > 0
    }

    /// A number with no thing after it counts the thing before it, as in "coins: 8".
    fn settle_count(&mut self) {
        let Some((at, count)) = self.count.take() else { return };
        let countable = |kind: &str| {
            self.vocabulary.kinds[kind]
                .asks
                .as_deref()
                .is_some_and(|metric| metrics::sort(metric) == Sort::Count)
        };
        match self.clause.mentions.last_mut() {
            Some(last)
                if self.last == Last::Label
                    && last.count.is_none()
                    && last.part.is_none()
                    && countable(last.kind) =>
            {
                last.count = Some(count)
            }
            _ => self.clause.unexplained.push(at),
        }
    }

    fn close_group(&mut self) {
        let group = take(&mut self.group);
        if group.iter().any(|kind| *kind != PLAYER && !self.vocabulary.is_a(kind, PLACE)) {
            self.parse.context.recent = group;
        }
        self.group_is_object = false;
    }

    fn note_topic(&mut self) {
        if self.subjects.is_empty() && self.parse.context.subject.is_empty() && !self.group_is_object {
            self.parse.context.subject.clone_from(&self.group);
        }
        self.parse.context.scope = self.scope;
        if self.group.iter().any(|kind| *kind != PLAYER && !self.vocabulary.is_a(kind, PLACE)) {
            self.parse.context.recent.clone_from(&self.group);
        }
    }

    fn end_clause(&mut self) {
        self.settle_count();
        let introduces_list = self.tokens.last().is_some_and(|token| token.word == ":");
        let dangling =
            [self.negation.take(), self.waiting.take()].into_iter().flatten().filter(|_| !introduces_list);
        self.clause.unexplained.extend(dangling);
        self.parse.clauses.push(take(&mut self.clause));
    }
}
