//! Walks a doc's passages, giving each sentence the context of the headings and labels above it.

use std::collections::BTreeSet;

use crate::clause::Sentence;
use crate::markdown::{self, INFORMAL_HEADING, Passage};
use crate::sentence::{self, Context, Parse};
use crate::statement::{Ask, Origin, Said, Statement, Want};
use crate::tokens::{self, Token};
use crate::vocabulary::{Aside, Vocabulary};

const LONGEST_HEADING: usize = 6;
const WORDS_QUOTED: usize = 8;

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
    aside: Option<&'a Aside>,
    context: Context<'a>,
}

struct Walker<'a> {
    vocabulary: &'a Vocabulary,
    prose: Prose,
    /// What the doc calls the player's character.
    names: BTreeSet<String>,
    recent: Vec<&'a str>,
}

struct Reading<'a> {
    said: Vec<Said>,
    complete: bool,
    parse: Parse<'a>,
}

pub fn read(doc: &str, vocabulary: &Vocabulary) -> Prose {
    let mut walker =
        Walker { vocabulary, prose: Prose::default(), names: BTreeSet::new(), recent: Vec::new() };
    let outline = markdown::outline(doc, &|text| walker.is_topic(&walker.tokenize(text)));
    for (origin, reason) in outline.left_out {
        walker.say(&origin, [Said::Skipped(reason.into())]);
    }
    let mut frames = vec![Frame::default()];
    for (at, passage) in outline.passages.iter().enumerate() {
        let next = outline.passages.get(at + 1);
        let rank = walker.rank(passage, at == 0);
        frames.retain(|frame| frame.rank < rank);
        let parent = &frames[frames.len() - 1];
        let body = next.filter(|next| walker.rank(next, false) > rank);
        let frame = match &passage.sentences[..] {
            [title] if at == 0 && rank <= INFORMAL_HEADING && next.is_some() && walker.title(title) => {
                Frame::default()
            }
            [heading] if body.is_some() && (rank <= INFORMAL_HEADING || heading.text.ends_with(':')) => {
                walker.heading(
                    heading,
                    parent,
                    &body.into_iter().flat_map(|body| &body.sentences).collect::<Vec<_>>(),
                )
            }
            sentences => walker.passage(sentences, parent, rank),
        };
        frames.push(Frame { rank, ..frame });
    }
    walker.prose
}

impl<'a> Walker<'a> {
    /// Plain text has headings too: a first short line, or one such as "MECHANICS".
    fn rank(&self, passage: &Passage, is_first: bool) -> usize {
        let [line] = &passage.sentences[..] else { return passage.rank };
        let tokens = self.tokenize(&line.text);
        let is_bare = tokens.len() <= LONGEST_HEADING
            && tokens.iter().all(Token::is_word)
            && !line.text.ends_with(['.', '!', ';']);
        let is_title = || {
            is_first && tokens.iter().any(|token| !self.vocabulary.is_filler(token)) && tokens[0].capitalised
        };
        let is_heading = is_bare
            && !passage.is_listed()
            && (self.is_topic(&tokens) || self.aside_named(&tokens).is_some() || is_title());
        if is_heading { passage.rank.min(INFORMAL_HEADING) } else { passage.rank }
    }

    /// A name asks for nothing, but hints at looks and genre. A subtitle is read like any sentence.
    fn title(&mut self, origin: &Origin) -> bool {
        let tokens = self.tokenize(&origin.text);
        if self.aside_named(&tokens).is_some() || (self.is_topic(&tokens) && tokens.len() == 1) {
            return false;
        }
        let pieces = origin
            .text
            .split([':', '—', '–', '(', ')', '|'])
            .flat_map(|piece| piece.split(" - "))
            .map(str::trim);
        let mut pieces =
            pieces.filter(|piece| !self.is_topic(&self.tokenize(piece))).collect::<Vec<_>>().into_iter();
        let Some(name) = pieces.next() else { return true };
        let reading = self.reading(name, &self.tokenize(name), &Context::default());
        let is_sentence = tokens::tokenize(name).len() > LONGEST_HEADING;
        self.say(
            origin,
            if is_sentence {
                reading.said
            } else {
                hints(reading.said, |said| matches!(said, Said::Genre | Said::OtherGenre(_)))
            },
        );
        self.names.extend(name.split_once(['\'', '’']).map(|(owner, _)| owner.to_lowercase()));
        self.prose.title = Some(name.to_owned());
        for subtitle in pieces {
            self.sentence(&Origin { line: origin.line, text: subtitle.to_owned() }, &Frame::default());
        }
        true
    }

    fn heading(&mut self, origin: &Origin, parent: &Frame<'a>, body: &[&Origin]) -> Frame<'a> {
        let label = without_numbering(&origin.text).trim_end_matches(':');
        let tokens = self.tokenize(label);
        let mut frame = Frame { label: label.to_owned(), is_prefix: false, ..parent.clone() };
        if let Some(aside) = self.aside_named(&tokens).or_else(|| self.aside_cued(&tokens)) {
            return Frame { aside: Some(aside), ..frame };
        }
        if self.is_topic(&tokens) {
            return Frame { aside: parent.aside.filter(|aside| !aside.story), ..frame };
        }
        let text = format!("{label}:");
        let reading = self.reading(&text, &self.tokenize(&text), &parent.context);
        frame.context = inherit(&parent.context, &reading.parse.context);
        frame.is_prefix = reading.parse.ends_in_negation;
        self.recent.clear();
        let first = body.first().map(|first| self.tokenize(&first.text)).unwrap_or_default();
        let is_called_off = first.first().is_some_and(|word| word.is(&["no", "none"]))
            || (first.len() <= 3 && self.aside_cued(&first).is_some());
        if tokens.len() > LONGEST_HEADING
            || origin.text.ends_with('.')
            || tokens.iter().any(|token| token.amount.is_some())
            || parent.aside.is_some()
        {
            let text = if origin.text.ends_with(':') { text } else { label.to_owned() };
            self.sentence(&Origin { line: origin.line, text }, parent);
        } else if !is_called_off {
            // A heading names a subject, and the lines under it say what is wanted of it.
            let is_complete = reading.complete;
            let parts = &self.vocabulary.rules.parts;
            let kept = |said: &Said| match said {
                Said::Ask(ask) => is_complete && (ask.metric != *parts || !ask.tentative),
                said => matches!(said, Said::Lacks { .. } | Said::Engine(_) | Said::OtherGenre(_)),
            };
            self.say(origin, hints(reading.said, kept).into_iter().map(tentative));
        }
        frame
    }

    fn passage(&mut self, sentences: &[Origin], parent: &Frame<'a>, rank: usize) -> Frame<'a> {
        let mut frame = parent.clone();
        let label = self.tokenize(sentences[0].text.split_once([':', '—']).map_or("", |(label, _)| label));
        frame.aside = self.aside_named(&label).or(frame.aside);
        for (at, origin) in sentences.iter().enumerate() {
            let context = self.sentence(origin, &frame);
            if at == 0 && (!label.is_empty() || (sentences.len() == 1 && rank > markdown::UNDER_LABEL)) {
                frame.context = inherit(&parent.context, &context);
                frame.label.clone_from(&origin.text);
            }
        }
        // The items of a list belong to the item above them, but not to a mere paragraph.
        let names_aside = self.aside_named(&self.tokenize(&sentences[0].text));
        if rank > markdown::UNDER_LABEL {
            Frame { aside: names_aside.or(frame.aside), ..frame }
        } else {
            parent.clone()
        }
    }

    fn sentence(&mut self, origin: &Origin, frame: &Frame<'a>) -> Context<'a> {
        let mut tokens = self.tokenize(&origin.text);
        let mut aside = frame.aside.or_else(|| self.aside_named(&tokens));
        while let Some(cue) = self.vocabulary.aside_cues.find(&tokens).filter(|_| aside.is_none()) {
            let cued = &self.vocabulary.asides[cue.id];
            let clause = clause_around(&tokens, cue.start..cue.end);
            if cued.story || cue.start == 0 || clause.len() == tokens.len() {
                aside = Some(cued);
            } else {
                let text =
                    origin.text[tokens[clause.start].span.start..tokens[clause.end - 1].span.end].to_owned();
                self.say(&Origin { line: origin.line, text }, [Said::Skipped(cued.reason.clone())]);
                tokens.drain(clause);
            }
        }
        if let Some(aside) = aside.filter(|aside| !aside.story) {
            self.say(origin, [Said::Skipped(aside.reason.clone())]);
            return Context::default();
        }
        let context = Context { recent: self.recent.clone(), ..frame.context.clone() };
        let mut reading = self.reading(&origin.text, &tokens, &context);
        if frame.is_prefix || (!reading.complete && !frame.label.is_empty() && frame.label.len() < 80) {
            // "Height: 3 tiles" makes sense only after its heading, "Jump".
            let text = format!("{}: {}", frame.label, origin.text);
            let prefixed =
                self.reading(&text, &self.tokenize(&text), &Context { subject: Vec::new(), ..context });
            if prefixed.complete || frame.is_prefix {
                reading = prefixed;
            }
        }
        let said = match aside
            .filter(|_| !reading.complete && self.vocabulary.rule_cues.find(&tokens).is_none())
        {
            Some(story) => {
                let has_number = |said: &Said| matches!(said, Said::Ask(Ask { want: Want::Amount(_), variety, tentative, .. }) if variety.is_some() || !tentative);
                let mut said = hints(reading.said, |said| {
                    has_number(said)
                        || matches!(said, Said::Ask(Ask { want: Want::Amount(amount), .. }) if amount.unit.is_some())
                });
                said.push(Said::Skipped(story.reason.clone()));
                said
            }
            None => reading.said,
        };
        self.say(origin, said);
        self.recent.clone_from(&reading.parse.context.recent);
        reading.parse.context
    }

    fn reading(&mut self, text: &str, tokens: &[Token], context: &Context<'a>) -> Reading<'a> {
        let parse = sentence::parse(self.vocabulary, tokens, context);
        let sentence = Sentence { vocabulary: self.vocabulary, text, tokens };
        let mut said: Vec<_> = parse.clauses.iter().flat_map(|clause| clause.said(&sentence)).collect();
        let steps = parse.clauses.iter().flat_map(|clause| {
            clause.steps.iter().chain(clause.mentions.iter().map(|mention| &mention.step))
        });
        let named = steps
            .flat_map(|step| step.found.captured(tokens))
            .filter(|token| token.forms.iter().any(|form| form == "#name"));
        self.names.extend(named.map(|token| token.word.clone()));
        let quote = |positions: BTreeSet<usize>| {
            let words: Vec<_> =
                positions.iter().take(WORDS_QUOTED).map(|at| &text[tokens[*at].span.clone()]).collect();
            (!words.is_empty()).then(|| {
                format!(
                    "\"{}\"{}",
                    words.join("\", \""),
                    if positions.len() > WORDS_QUOTED { " and more" } else { "" }
                )
            })
        };
        let unexplained = quote(parse.clauses.iter().flat_map(|clause| clause.unexplained.clone()).collect());
        let taste = quote(parse.clauses.iter().flat_map(|clause| clause.taste.clone()).collect());
        let is_drawing = tokens.is_empty() && text.contains('#') && text.len() > 3;
        said.extend(unexplained.map(|words| Said::Unread(format!("did not understand {words} here"))));
        said.extend(is_drawing.then(|| Said::Unread("cannot read a drawing".into())));
        let complete = !said.iter().any(|said| matches!(said, Said::Unread(_)));
        said.extend(
            taste
                .filter(|_| complete)
                .map(|words| Said::Skipped(format!("a matter of taste, not checked: {words}"))),
        );
        Reading {
            said: if complete { said } else { said.into_iter().map(tentative).collect() },
            complete,
            parse,
        }
    }

    fn tokenize(&self, text: &str) -> Vec<Token> {
        let mut tokens = tokens::tokenize(text);
        let title = self.prose.title.as_deref().map(tokens::tokenize).unwrap_or_default();
        let names_game = tokens.len() > title.len()
            && title.iter().zip(&tokens).all(|(title, token)| title.word == token.word);
        if !title.is_empty()
            && names_game
            && tokens[title.len()].is(&["is", "has", "takes", "should", "will"])
        {
            tokens.drain(1..title.len());
            tokens[0].forms = vec!["game".into(), "game!".into()];
        }
        for at in 0..tokens.len() {
            let after_article = at > 0 && tokens[at - 1].is(&["a", "an", "the"]);
            let token = &mut tokens[at];
            token.skippable = token.is(&[":", "(", ")"])
                || self.vocabulary.is_filler(token)
                || self.vocabulary.is_taste(token);
            if token.is_word()
                && self.names.contains(&token.word)
                && (token.capitalised || !self.vocabulary.knows(token))
            {
                token.forms = vec!["player".into(), "#name".into()];
            } else if token.is_word() && token.capitalised && !after_article && !self.vocabulary.knows(token)
            {
                token.forms.push("#name".into());
            }
        }
        tokens
    }

    fn is_topic(&self, tokens: &[Token]) -> bool {
        tokens.iter().all(|token| self.vocabulary.is_topic(token) || self.is_glue(token))
    }

    fn is_glue(&self, token: &Token) -> bool {
        self.vocabulary.is_filler(token) || token.is(&["and", "/", ",", ":", "(", ")"])
    }

    /// "Story" and "Story and setting" name an aside; "Story and controls" does not.
    fn aside_named(&self, tokens: &[Token]) -> Option<&'a Aside> {
        let (mut at, mut named) = (0, None);
        while at < tokens.len() {
            let found = self.vocabulary.aside_titles.matches(tokens, at).first().copied();
            if found.is_none() && !self.is_glue(&tokens[at]) {
                return None;
            }
            let aside = found.map(|found| &self.vocabulary.asides[found.id]);
            named = aside.filter(|aside| aside.story).or(named).or(aside);
            at = found.map_or(at + 1, |found| found.end);
        }
        named
    }

    fn aside_cued(&self, tokens: &[Token]) -> Option<&'a Aside> {
        self.vocabulary.aside_cues.find(tokens).map(|cue| &self.vocabulary.asides[cue.id])
    }

    fn say(&mut self, origin: &Origin, said: impl IntoIterator<Item = Said>) {
        self.prose.statements.extend(said.into_iter().map(|said| Statement { origin: origin.clone(), said }));
    }
}

fn inherit<'a>(outer: &Context<'a>, inner: &Context<'a>) -> Context<'a> {
    let subject = if inner.subject.is_empty() { &outer.subject } else { &inner.subject };
    Context { subject: subject.clone(), recent: Vec::new(), scope: inner.scope }
}

fn tentative(said: Said) -> Said {
    match said {
        Said::Ask(ask) => Said::Ask(Ask { tentative: true, ..ask }),
        other => other,
    }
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

fn without_numbering(heading: &str) -> &str {
    let numbered = heading
        .split_once(' ')
        .filter(|(number, _)| number.contains(['.', ')']) && !number.contains(char::is_alphabetic));
    numbered.map_or(heading, |(_, words)| words)
}

/// The clause that a cue is about: its own, or the one before if it stands alone, as in "a boss (optional)".
fn clause_around(tokens: &[Token], cue: std::ops::Range<usize>) -> std::ops::Range<usize> {
    let divides = |token: &Token| token.is(&[",", "(", ")", "and", "but"]);
    let start_before = |at: usize| tokens[..at].iter().rposition(divides).unwrap_or(0);
    let end = tokens[cue.end..].iter().position(divides).map_or(tokens.len(), |offset| cue.end + offset);
    let start = start_before(cue.start);
    let stands_alone = start + 1 == cue.start && end == cue.end && tokens[start].is(&[",", "("]);
    let closes = tokens.get(end).is_some_and(|token| token.word == ")");
    (if stands_alone { start_before(start) } else { start })..end + usize::from(closes)
}
