//! Keeps track of what a sentence is about, so that each verb finds its subject.

use std::mem::take;

use crate::vocabulary::{Entry, Vocabulary};

/// Every vocabulary has these kinds.
pub const PLAYER: &str = "player";
pub const GAME: &str = "game";
pub const PLACE: &str = "place";

pub type Kinds<'a> = Vec<&'a str>;

#[derive(Clone)]
pub struct Referents<'a> {
    vocabulary: &'a Vocabulary,
    /// What the heading or label above is about.
    topic: Kinds<'a>,
    /// The list of things at hand.
    pub group: Kinds<'a>,
    pub group_is_object: bool,
    /// The subjects so far, latest last. An empty one was not understood.
    subjects: Vec<Kinds<'a>>,
    /// What "they" and "them" stand for.
    recent: Kinds<'a>,
}

impl<'a> Referents<'a> {
    pub fn new(vocabulary: &'a Vocabulary, topic: &[&'a str], recent: &[&'a str]) -> Self {
        let mut referents = Self {
            vocabulary,
            topic: topic.to_vec(),
            group: Vec::new(),
            group_is_object: false,
            subjects: Vec::new(),
            recent: Vec::new(),
        };
        referents.remember(topic);
        referents.remember(recent);
        referents
    }

    pub fn add(&mut self, kind: &'a str) {
        if !self.group.ends_with(&[kind]) {
            self.group.retain(|other| *other != kind);
            self.group.push(kind);
        }
    }

    pub fn close_group(&mut self) {
        let group = take(&mut self.group);
        self.remember(&group);
        self.group_is_object = false;
    }

    pub fn set_subject(&mut self, subject: Kinds<'a>) {
        self.remember(&subject);
        self.subjects.push(subject);
    }

    /// "Jumps 3 tiles high and 5 long" goes on about the jump. Only what can be counted can be "them".
    pub fn offer_subject(&mut self, kind: &'a str) {
        if self.vocabulary.is_countable(kind) {
            self.remember(&[kind]);
        }
        self.subjects.push(vec![kind]);
    }

    /// A sentence that opens with an unknown word may be about anything.
    pub fn meet_unknown_word(&mut self) {
        if self.subjects.is_empty() && self.group.is_empty() {
            self.subjects.push(Vec::new());
        }
        self.close_group();
    }

    /// The things that the sentence opens with, until a verb comes.
    pub fn opening(&self) -> Option<&Kinds<'a>> {
        Some(&self.group).filter(|_| self.subjects.is_empty() && !self.group_is_object)
    }

    pub fn recent(&self) -> Kinds<'a> {
        let in_group = self.things_among(&self.group);
        if in_group.is_empty() { self.recent.clone() } else { in_group }
    }

    /// The things right before a verb that can do it. "Coins and spikes kill" needs the `whole` list to.
    pub fn subject_before(&self, verb: &Entry, whole: bool) -> Option<Kinds<'a>> {
        let suits = |kind: &&str| self.vocabulary.admits(&verb.of, kind);
        let last: Kinds = self.group.iter().rev().copied().take_while(suits).collect();
        (!last.is_empty() && (!whole || last.len() == self.group.len())).then_some(last)
    }

    /// The subject of a verb that has none right before it: an earlier one, the topic, or one left unsaid.
    pub fn subject_implied(&self, verb: &Entry) -> Option<Kinds<'a>> {
        let standing = self.subjects.last().unwrap_or(&self.topic);
        let earlier = self.subjects.iter().rev().take(3).chain(self.subjects.first());
        let stated =
            [&self.group].into_iter().chain(earlier).chain([standing]).find(|kinds| self.suits(verb, kinds));
        // Under "Enemies", "jump on them" is an order to the player but "jump 3 tiles" is not.
        let is_open = self.subjects.is_empty() && (standing.is_empty() || !verb.takes.is_empty());
        stated.cloned().or_else(|| self.unsaid(verb).filter(|_| is_open || self.is_place(standing)))
    }

    /// The subject of a verb after a label such as "Level 1:" or "Slimes:".
    pub fn subject_under_label(&self, verb: &Entry) -> Option<Kinds<'a>> {
        let is_open = self.is_place(&self.group) || !verb.takes.is_empty();
        self.subject_before(verb, false).or_else(|| self.unsaid(verb).filter(|_| is_open))
    }

    fn unsaid(&self, verb: &Entry) -> Option<Kinds<'a>> {
        [vec![PLAYER], vec![GAME]].into_iter().find(|kinds| self.suits(verb, kinds))
    }

    fn suits(&self, verb: &Entry, kinds: &[&str]) -> bool {
        !kinds.is_empty() && kinds.iter().all(|kind| self.vocabulary.admits(&verb.of, kind))
    }

    fn is_place(&self, kinds: &[&str]) -> bool {
        !kinds.is_empty() && kinds.iter().all(|kind| self.vocabulary.is_a(kind, PLACE))
    }

    fn things_among(&self, kinds: &[&'a str]) -> Kinds<'a> {
        kinds.iter().copied().filter(|kind| *kind != PLAYER && !self.vocabulary.is_a(kind, PLACE)).collect()
    }

    fn remember(&mut self, kinds: &[&'a str]) {
        let things = self.things_among(kinds);
        if !things.is_empty() {
            self.recent = things;
        }
    }
}
