//! Walks a doc's passages, giving each sentence the context of the headings and labels above it.

use std::rc::Rc;

use crate::aside;
use crate::markdown::{self, INFORMAL_HEADING, Passage};
use crate::parser::Context;
use crate::reading::{Reader, Reading};
use crate::referents::Kinds;
use crate::statement::{Ask, Origin, Said, Scope, Statement, Want};
use crate::tokens::Token;
use crate::vocabulary::{Aside, Vocabulary};

/// In tokens. Anything longer is a sentence, however it is set.
const LONGEST_HEADING: usize = 6;
const LONGEST_NAME: usize = 3;

#[derive(Debug, Default)]
pub struct Prose {
    pub title: Option<String>,
    pub statements: Vec<Statement>,
}

/// A heading or label, and what it means for the passages under it.
#[derive(Clone, Default)]
struct Frame<'a> {
    rank: usize,
    label: String,
    /// "The player cannot:" is part of every item under it.
    is_prefix: bool,
    /// The label names something of the game, so a number under it is about that.
    names_thing: bool,
    aside: Option<&'a Aside>,
    context: Context<'a>,
}

struct Walker<'a> {
    vocabulary: &'a Vocabulary,
    reader: Reader<'a>,
    prose: Prose,
    recent: Kinds<'a>,
}

pub fn read(doc: &str, vocabulary: &Vocabulary) -> Prose {
    let mut walker =
        Walker { vocabulary, reader: Reader::new(vocabulary), prose: Prose::default(), recent: Vec::new() };
    let outline = markdown::outline(doc, &|text| walker.reader.is_topic(text));
    for (origin, reason) in outline.left_out {
        walker.say(&origin, [Said::Skipped(reason.into())]);
    }
    let mut passages = outline.passages;
    for passage in &mut passages {
        passage.rank = walker.rank(passage);
    }
    let has_title = passages.len() > 1 && walker.title(&passages[0]);
    let mut frames = vec![Frame::default()];
    for (at, passage) in passages.iter().enumerate().skip(usize::from(has_title)) {
        frames.retain(|frame| frame.rank < passage.rank);
        let parent = &frames[frames.len() - 1];
        let body = passages.get(at + 1).filter(|next| next.rank > passage.rank);
        let frame = match (&passage.sentences[..], body) {
            ([label], Some(body))
                if passage.rank <= INFORMAL_HEADING || !label.text.ends_with(['.', '!']) =>
            {
                walker.heading(passage, parent, &body.sentences[0])
            }
            _ => walker.passage(passage, parent),
        };
        frames.push(Frame { rank: passage.rank, ..frame });
    }
    walker.prose
}

impl<'a> Walker<'a> {
    /// Plain text has headings too, such as "MECHANICS" alone on a line.
    fn rank(&self, passage: &Passage) -> usize {
        let names_section = |line: &Origin| {
            let text = without_numbering(&line.text);
            text.ends_with(char::is_alphabetic)
                && !text.contains(':')
                && (self.reader.is_topic(text) || self.aside_named(text).is_some())
        };
        match &passage.sentences[..] {
            [line] if !passage.is_listed() && names_section(line) => passage.rank.min(INFORMAL_HEADING),
            _ => passage.rank,
        }
    }

    /// A name asks for nothing, though it hints at looks. A subtitle is read like any sentence.
    fn title(&mut self, passage: &Passage) -> bool {
        let origin = Origin { line: passage.sentences[0].line, text: passage.text() };
        let pieces = origin
            .text
            .split([':', '—', '–', '(', ')', '|'])
            .flat_map(|piece| piece.split(" - "))
            .map(str::trim);
        let pieces: Vec<_> = pieces.filter(|piece| !self.reader.is_topic(piece)).collect();
        let Some((name, subtitles)) = pieces.split_first() else { return false };
        let tokens = self.reader.tokenize(name);
        let reading = self.reader.read_tokens(name, &tokens, &Context::default());
        let says = |wanted: fn(&Said) -> bool| reading.said.iter().any(wanted);
        let label = origin.text.split_once([':', '-', '—']).map(|(label, _)| label.trim().to_lowercase());
        let is_labelled = label.is_some_and(|label| {
            ["title", "name", "game", "gdd", "doc", "document"].iter().any(|word| label.ends_with(word))
        });
        let is_marked = passage.rank <= INFORMAL_HEADING || is_labelled;
        let in_title_case = tokens.iter().all(|token| token.capitalised || token.word.len() <= 3)
            && !name.contains(char::is_numeric);
        let is_odd = tokens.len() <= LONGEST_NAME
            && !reading.is_complete()
            && !says(|said| matches!(said, Said::Lacks(_)));
        let is_bare = !passage.is_listed() && !origin.text.contains([':', '.', ',']);
        if self.aside_named(name).is_some() || !(is_marked || (is_bare && (in_title_case || is_odd))) {
            return false;
        }
        let describes =
            tokens.len() > LONGEST_HEADING || (reading.is_complete() && says(|said| *said == Said::Genre));
        self.say(
            &origin,
            if describes { reading.said } else { hints(reading.said, |said| *said == Said::Genre) },
        );
        self.reader.learn_title(name);
        self.prose.title = Some((*name).to_owned());
        for subtitle in subtitles {
            self.sentence(&Origin { line: origin.line, text: (*subtitle).to_owned() }, &Frame::default());
        }
        true
    }

    fn heading(&mut self, passage: &Passage, parent: &Frame<'a>, first_under: &Origin) -> Frame<'a> {
        let origin = &passage.sentences[0];
        let label = without_numbering(&origin.text).trim_end_matches(':');
        let tokens = self.reader.tokenize(label);
        let short_label = if tokens.len() <= LONGEST_HEADING { label } else { "" };
        let mut frame =
            Frame { label: short_label.to_owned(), is_prefix: false, names_thing: false, ..parent.clone() };
        self.recent.clear();
        let is_marked = passage.rank <= INFORMAL_HEADING || origin.text.ends_with(':');
        if let Some(aside) = self
            .aside_named(label)
            .or_else(|| self.wholly_aside(&tokens).filter(|aside| !aside.story && is_marked))
        {
            self.say(origin, [Said::Skipped(aside.reason.clone())]);
            return Frame { aside: Some(aside), ..frame };
        }
        if self.reader.is_topic(label) {
            return Frame { aside: parent.aside.filter(|aside| !aside.story), ..frame };
        }
        let with_colon = Origin { line: origin.line, text: format!("{label}:") };
        let reading = self.reader.read(&with_colon.text, &parent.context);
        (frame.context, frame.is_prefix) =
            (inherit(&parent.context, &reading.context), reading.ends_in_negation);
        frame.names_thing = reading.is_complete();
        if !frame.names_thing && frame.context.scope == Scope::Whole {
            frame.context.scope = Scope::Section(origin.line);
        }
        if frame.is_prefix {
            label.clone_into(&mut frame.label);
        }
        let under = self.reader.tokenize(&first_under.text);
        let is_called_off = under.len() <= LONGEST_NAME
            && (under.iter().any(|word| word.is(&["no", "none"])) || self.wholly_aside(&under).is_some());
        let is_sentence = short_label.is_empty()
            || label.ends_with('.')
            || tokens.iter().any(|token| token.amount.is_some());
        let is_set_apart =
            passage.rank <= INFORMAL_HEADING || (!passage.is_listed() && tokens.len() <= LONGEST_NAME);
        if is_sentence || !is_set_apart || parent.aside.is_some() {
            self.sentence(if origin.text.ends_with(':') { &with_colon } else { origin }, parent);
        } else if !is_called_off {
            self.name_section(origin, reading);
        }
        frame
    }

    /// A heading names a subject, and the lines under it say what is wanted of it.
    fn name_section(&mut self, origin: &Origin, reading: Reading) {
        let is_complete = reading.is_complete();
        let kept = |said: &Said| match said {
            Said::Ask(ask) => is_complete && !ask.tentative,
            said => matches!(said, Said::Lacks(_) | Said::Engine(_) | Said::OtherGenre(_)),
        };
        let as_heading = (!is_complete).then(|| Said::Skipped("a heading".into()));
        self.say(origin, hints(reading.said, kept).into_iter().map(Said::tentative).chain(as_heading));
    }

    /// A label at the start, as in "Story: …" or "Slimes: …", holds for the whole passage.
    fn passage(&mut self, passage: &Passage, parent: &Frame<'a>) -> Frame<'a> {
        let mut frame = parent.clone();
        let label = passage.sentences[0].text.split_once([':', '—']).map(|(label, _)| label);
        frame.aside = label
            .and_then(|label| self.aside_named(label))
            .filter(|_| parent.aside.is_none_or(|aside| aside.story))
            .or(frame.aside);
        for (at, origin) in passage.sentences.iter().enumerate() {
            let context = self.sentence(origin, &frame);
            if at == 0 && (label.is_some() || passage.is_listed()) {
                frame.context = inherit(&parent.context, &context);
            }
        }
        if passage.is_listed() { frame } else { parent.clone() }
    }

    fn sentence(&mut self, origin: &Origin, frame: &Frame<'a>) -> Context<'a> {
        let mut tokens = self.reader.tokenize(&origin.text);
        let mut aside = frame.aside.or_else(|| aside::named(self.vocabulary, &tokens));
        let cued = aside::cued(self.vocabulary, &tokens).or_else(|| aside::tail(self.vocabulary, &tokens));
        match cued.filter(|_| aside.is_none()) {
            Some((cued, covered)) if covered.len() == tokens.len() => aside = Some(cued),
            Some((cued, covered)) => {
                let words = &origin.text[tokens[covered.start].span.start..tokens[covered.end - 1].span.end];
                let text = words.trim_start_matches([',', ' ']).to_owned();
                self.say(&Origin { line: origin.line, text }, [Said::Skipped(cued.reason.clone())]);
                tokens.drain(covered);
            }
            None => {}
        }
        if let Some(aside) = aside.filter(|aside| !aside.story) {
            self.say(origin, [Said::Skipped(aside.reason.clone())]);
            return Context::default();
        }
        let reading = self.read_in_frame(origin, &tokens, frame);
        if !reading.is_complete()
            && !tokens.is_empty()
            && origin.text.ends_with(char::is_alphabetic)
            && self.reader.is_topic(&origin.text)
            && !origin.text.contains(':')
        {
            // A numbered heading in plain text looks like a list item.
            return Context::default();
        }
        let story =
            aside.filter(|_| !reading.is_complete() && self.vocabulary.rule_cues.find(&tokens).is_none());
        match story {
            Some(story) => self.say(
                origin,
                hints(reading.said, states_number).into_iter().chain([Said::Skipped(story.reason.clone())]),
            ),
            None => self.say(origin, reading.said),
        }
        self.recent.clone_from(&reading.context.recent);
        reading.context
    }

    /// "Height: 3 tiles" means one thing under "Jump" and another under "Level".
    fn read_in_frame(&mut self, origin: &Origin, tokens: &[Token], frame: &Frame<'a>) -> Reading<'a> {
        let context = Context { recent: self.recent.clone(), ..frame.context.clone() };
        let alone = self.reader.read_tokens(&origin.text, tokens, &context);
        if frame.label.is_empty()
            || (alone.is_complete() && alone.first_measure.is_none() && !frame.is_prefix)
        {
            return alone;
        }
        let joined = self
            .reader
            .read(&format!("{}: {}", frame.label, origin.text), &Context { topic: Vec::new(), ..context });
        let label_matters =
            !alone.is_complete() || joined.first_measure.is_some_and(|at| at < frame.label.len());
        let is_misplaced = frame.names_thing && alone.first_measure.is_some() && !joined.is_complete();
        if frame.is_prefix || is_misplaced || (label_matters && joined.is_complete()) {
            joined
        } else {
            alone
        }
    }

    fn aside_named(&self, text: &str) -> Option<&'a Aside> {
        aside::named(self.vocabulary, &self.reader.tokenize(text))
    }

    fn wholly_aside(&self, tokens: &[Token]) -> Option<&'a Aside> {
        aside::cued(self.vocabulary, tokens)
            .filter(|(_, covered)| covered.len() == tokens.len())
            .map(|(aside, _)| aside)
    }

    fn say(&mut self, origin: &Origin, said: impl IntoIterator<Item = Said>) {
        let origin = Rc::new(origin.clone());
        self.prose.statements.extend(said.into_iter().map(|said| Statement { origin: origin.clone(), said }));
    }
}

fn inherit<'a>(outer: &Context<'a>, inner: &Context<'a>) -> Context<'a> {
    let topic = if inner.topic.is_empty() { &outer.topic } else { &inner.topic };
    Context { topic: topic.clone(), recent: Vec::new(), scope: inner.scope }
}

/// The looks, as hints only, and whatever else is to be kept.
fn hints(mut said: Vec<Said>, keep: impl Fn(&Said) -> bool) -> Vec<Said> {
    said.retain_mut(|said| match said {
        Said::Look(look) => {
            look.hint = true;
            true
        }
        other => keep(other),
    });
    said
}

/// Even in a story, "8 fireflies" is a number to build to.
fn states_number(said: &Said) -> bool {
    matches!(said, Said::Ask(Ask { want: Want::Amount(amount), variety, .. }) if variety.is_some() || amount.unit.is_some())
}

fn without_numbering(heading: &str) -> &str {
    let is_numbering = |word: &str| word.contains(['.', ')']) && !word.contains(char::is_alphabetic);
    heading.split_once(' ').filter(|(first, _)| is_numbering(first)).map_or(heading, |(_, words)| words)
}
