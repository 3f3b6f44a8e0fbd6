//! Reads single sentences and labels, and learns on the way what the doc calls things.

use std::collections::{BTreeMap, BTreeSet};

use crate::clause::Step;
use crate::parser::Context;
use crate::referents::{GAME, PLAYER};
use crate::search;
use crate::sentence::Sentence;
use crate::statement::Said;
use crate::tokens::{self, Token};
use crate::vocabulary::Vocabulary;

const WORDS_QUOTED: usize = 8;

pub struct Reader<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The doc's own words for things, with their kinds.
    learnt: BTreeMap<String, &'a str>,
    title: Vec<Token>,
}

pub struct Reading<'a> {
    pub said: Vec<Said>,
    pub context: Context<'a>,
    pub ends_in_negation: bool,
    /// Where in the text the first phrase with a measure begins.
    pub first_measure: Option<usize>,
}

impl Reading<'_> {
    pub fn is_complete(&self) -> bool {
        !self.said.iter().any(|said| matches!(said, Said::Unread(_)))
    }
}

impl<'a> Reader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, learnt: BTreeMap::new(), title: Vec::new() }
    }

    /// "Pip's Climb" names the hero too.
    pub fn learn_title(&mut self, title: &str) {
        self.learnt.extend(
            title
                .split_once(['\'', '’'])
                .map(|(owner, _)| (singular(&owner.to_lowercase()).to_owned(), PLAYER)),
        );
        self.title = tokens::tokenize(title);
    }

    pub fn read(&mut self, text: &str, context: &Context<'a>) -> Reading<'a> {
        self.read_tokens(text, &self.tokenize(text), context)
    }

    pub fn read_tokens(&mut self, text: &str, tokens: &[Token], context: &Context<'a>) -> Reading<'a> {
        let sentence = Sentence { vocabulary: self.vocabulary, text, tokens };
        let parse = search::parse(sentence, context);
        let mut said: Vec<_> = parse.clauses.iter().flat_map(|clause| clause.said(&sentence)).collect();
        let steps = || parse.clauses.iter().flat_map(|clause| clause.phrases());
        for step in steps() {
            self.learn_words(step, tokens);
        }

        let unexplained: BTreeSet<_> = parse.clauses.iter().flat_map(|clause| &clause.unexplained).collect();
        let (misplaced, unknown): (Vec<_>, Vec<_>) =
            unexplained.into_iter().map(|at| &tokens[*at]).partition(|token| !token.is_new());
        let trouble = quote(text, &unknown).map(|words| format!("does not know {words}"));
        let trouble =
            trouble.or(quote(text, &misplaced).map(|words| format!("does not understand {words} here")));
        let is_drawing = !tokens.iter().any(Token::is_word) && text.matches('#').count() > 3;
        let trouble = trouble.or(is_drawing.then(|| "cannot read a drawing".into()));
        if let Some(trouble) = trouble {
            said = said
                .into_iter()
                .map(Said::tentative)
                .chain([Said::Unread(format!("the reader {trouble}"))])
                .collect();
        } else {
            let taste: Vec<_> =
                parse.clauses.iter().flat_map(|clause| &clause.taste).map(|at| &tokens[*at]).collect();
            said.extend(
                quote(text, &taste)
                    .map(|words| Said::Skipped(format!("a matter of taste, not checked: {words}"))),
            );
        }
        let first_measure =
            steps().find(|step| step.entry.measure.is_some()).map(|step| tokens[step.found.start].span.start);
        Reading { said, first_measure, context: parse.context, ends_in_negation: parse.ends_in_negation }
    }

    /// After "collect 6 lanterns" a lantern is an item, and after "you play as Pip" Pip is the player.
    fn learn_words(&mut self, step: &Step, tokens: &[Token]) {
        let styled = step.entry.look.as_ref().and_then(|(key, _)| self.vocabulary.kind_styled_by(key));
        for token in step.found.captured(tokens).into_iter().filter(|token| token.is_new()) {
            self.learnt.insert(singular(&token.word).to_owned(), styled.unwrap_or(PLAYER));
        }
    }

    pub fn tokenize(&self, text: &str) -> Vec<Token> {
        let mut tokens = tokens::tokenize(text);
        let length = self.title.len();
        let goes_on =
            tokens.get(length).is_some_and(|next| next.is(&["is", "has", "takes", "should", "will", ","]));
        if length > 0
            && goes_on
            && self.title.iter().zip(&tokens).all(|(title, token)| title.word == token.word)
        {
            tokens.drain(1..length);
            (tokens[0].word, tokens[0].forms) = (GAME.into(), vec![GAME.into()]);
        }
        let mut after_article = false;
        for token in &mut tokens {
            let vocabulary = self.vocabulary;
            token.skippable =
                token.is(&[":", "(", ")"]) || vocabulary.is_filler(token) || vocabulary.is_taste(token);
            let is_new = token.is_word() && !vocabulary.knows(token);
            if let Some(kind) = self.learnt.get(singular(&token.word)).filter(|_| is_new || token.capitalised)
            {
                token.forms = vec![(*kind).into(), format!("{kind}!")];
            } else if is_new {
                let is_plural =
                    token.word.ends_with('s') && !token.word.ends_with("ss") && !token.word.ends_with("us");
                token.forms.push(if is_plural { "#plural" } else { "#word" }.into());
            }
            if (is_new || token.has_form(PLAYER)) && token.capitalised && !after_article {
                token.forms.push("#name".into());
            }
            after_article = token.is(&["a", "an", "the"]);
        }
        tokens
    }

    /// Whether the words only name a subject, as "Core mechanics" and "Value" do.
    pub fn is_topic(&self, text: &str) -> bool {
        self.tokenize(text)
            .iter()
            .all(|token| self.vocabulary.is_topic(token) || self.vocabulary.is_glue(token))
    }
}

fn quote(text: &str, tokens: &[&Token]) -> Option<String> {
    let words: Vec<_> =
        tokens.iter().take(WORDS_QUOTED).map(|token| format!("\"{}\"", &text[token.span.clone()])).collect();
    (!words.is_empty()).then(|| words.join(", ") + if tokens.len() > WORDS_QUOTED { " and more" } else { "" })
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}
