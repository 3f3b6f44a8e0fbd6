//! Phrase patterns, all compiled into one automaton so that a lookup costs the same however many there are.
//!
//! `a | b` is a choice, `( )` a group, `?` makes the thing before it optional and `<name>` includes a term.
//! A word also matches its inflections, unless it ends in `!`. `#length` and its like match and capture a token
//! of that sort. `^` holds at the start of a sentence, `$` at the end of a clause and `.` at the end of a sentence.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::Peekable;

use crate::tokens::Token;

/// Captures are a bit for each token.
const LONGEST_MATCH: usize = u32::BITS as usize;
const DEEPEST_TERM: usize = 32;

pub type Terms = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Patterns {
    states: Vec<State>,
    /// Where each word leads from the start.
    first: HashMap<String, Vec<usize>>,
    words: HashSet<String>,
}

#[derive(Debug, Default)]
struct State {
    by_word: HashMap<String, usize>,
    /// Reached without taking a token.
    also: Vec<usize>,
    accepts: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    pub id: usize,
    pub start: usize,
    pub end: usize,
    captures: u32,
}

impl Match {
    pub fn captured(self, tokens: &[Token]) -> Vec<&Token> {
        (self.start..self.end)
            .filter(|at| self.captures >> (at - self.start) & 1 == 1)
            .map(|at| &tokens[at])
            .collect()
    }
}

type Thread = (usize, u32);

impl Patterns {
    /// A match's id is its pattern's position. An empty pattern matches nothing.
    pub fn new(patterns: &[&String], terms: &Terms) -> Result<Self, String> {
        let mut all = Self { states: vec![State::default()], first: HashMap::new(), words: HashSet::new() };
        for (id, pattern) in patterns.iter().enumerate().filter(|(_, pattern)| !pattern.is_empty()) {
            let end = all.compile(pattern, 0, terms, 0).map_err(|error| format!("{error} in `{pattern}`"))?;
            all.states[end].accepts = Some(id);
        }
        for (state, _) in all.closure(vec![(0, 0)], &[]) {
            for (word, to) in &all.states[state].by_word {
                all.first.entry(word.clone()).or_default().push(*to);
            }
        }
        Ok(all)
    }

    pub fn knows(&self, token: &Token) -> bool {
        token.forms.iter().any(|form| self.words.contains(form))
    }

    /// Every match that begins at `start`: the longest first, then by id.
    pub fn matches(&self, tokens: &[Token], start: usize) -> Vec<Match> {
        let mut found = Vec::new();
        let first = |word: &str| self.first.get(word).into_iter().flatten();
        let mut threads =
            self.closure(first("^").filter(|_| start == 0).map(|state| (*state, 0)).collect(), &[]);
        for (offset, token) in tokens[start..].iter().take(LONGEST_MATCH).enumerate() {
            let end = start + offset + 1;
            let mut moved = Vec::new();
            for form in &token.forms {
                let capture = u32::from(form.starts_with('#')) << offset;
                moved.extend(first(form).filter(|_| offset == 0).map(|to| (*to, capture)));
                let step = |(state, captures): &Thread| {
                    Some((*self.states[*state].by_word.get(form)?, captures | capture))
                };
                moved.extend(threads.iter().filter_map(step));
            }
            let anchors: &[&str] = match tokens.get(end) {
                None => &["$", "."],
                Some(next) if next.ends_clause() => &["$"],
                Some(_) => &[],
            };
            let mut moved = self.closure(moved, anchors);
            found.extend(moved.iter().filter_map(|&(state, captures)| {
                Some(Match { id: self.states[state].accepts?, start, end, captures })
            }));
            if token.skippable && offset > 0 {
                moved.append(&mut threads);
                moved.sort_unstable();
                moved.dedup();
            }
            threads = moved;
            if threads.is_empty() {
                break;
            }
        }
        found.sort_by_key(|found| (std::cmp::Reverse(found.end), found.id));
        found
    }

    /// The first match anywhere.
    pub fn find(&self, tokens: &[Token]) -> Option<Match> {
        (0..tokens.len()).find_map(|start| self.matches(tokens, start).first().copied())
    }

    /// Adds the states that can be reached without a token, given the anchors that hold here.
    fn closure(&self, mut threads: Vec<Thread>, anchors: &[&str]) -> Vec<Thread> {
        let mut next = 0;
        while let Some(&(state, captures)) = threads.get(next) {
            let state = &self.states[state];
            let anchored = anchors.iter().filter_map(|anchor| state.by_word.get(*anchor));
            threads.extend(state.also.iter().chain(anchored).map(|to| (*to, captures)));
            next += 1;
        }
        threads.sort_unstable();
        threads.dedup();
        threads
    }

    fn compile(&mut self, pattern: &str, from: usize, terms: &Terms, depth: usize) -> Result<usize, String> {
        if depth > DEEPEST_TERM {
            return Err("a term includes itself".to_owned());
        }
        let spaced = ["(", ")", "|", "?"]
            .iter()
            .fold(pattern.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        let mut parts = spaced.split_whitespace().peekable();
        let end = self.choice(&mut parts, from, terms, depth)?;
        parts.next().map_or(Ok(end), |stray| Err(format!("stray `{stray}`")))
    }

    fn choice<'a>(
        &mut self,
        parts: &mut Peekable<impl Iterator<Item = &'a str>>,
        from: usize,
        terms: &Terms,
        depth: usize,
    ) -> Result<usize, String> {
        let end = self.state();
        let mut at = from;
        while let Some(part) = parts.next_if(|part| *part != ")") {
            let before = at;
            at = match part {
                "|" => {
                    self.states[at].also.push(end);
                    from
                }
                "(" => {
                    let inner = self.choice(parts, at, terms, depth)?;
                    parts.next().map(|_| inner).ok_or("unclosed `(`")?
                }
                _ => match part.strip_prefix('<').and_then(|name| name.strip_suffix('>')) {
                    Some(name) => self.compile(
                        terms.get(name).ok_or(format!("unknown term {part}"))?,
                        at,
                        terms,
                        depth + 1,
                    )?,
                    None => self.word(at, part),
                },
            };
            if parts.next_if_eq(&"?").is_some() {
                let after = self.state();
                self.states[before].also.push(after);
                self.states[at].also.push(after);
                at = after;
            }
        }
        self.states[at].also.push(end);
        Ok(end)
    }

    fn word(&mut self, from: usize, word: &str) -> usize {
        // Phrases that begin alike share their states.
        if let Some(shared) = self.states[from].by_word.get(word) {
            return *shared;
        }
        let to = self.state();
        self.words.insert(word.to_owned());
        self.states[from].by_word.insert(word.to_owned(), to);
        to
    }

    fn state(&mut self) -> usize {
        self.states.push(State::default());
        self.states.len() - 1
    }
}
