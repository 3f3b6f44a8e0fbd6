//! A template's words, joined with those of plain English. `docs/vocabulary.md` describes the format.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};

use playproof_kit::Template;
use playproof_proto::Problem;
use serde::Deserialize;

use crate::amount::{Amount, Bound};
use crate::metrics::Sort;
use crate::pattern::{Patterns, Terms};
use crate::tokens::Token;

const FILE: &str = "vocabulary.yaml";
/// The grammar speaks of these, whatever the genre.
const BASIC_KINDS: [&str; 3] = ["player", "game", "place"];

static EMBEDDED: LazyLock<Vec<Arc<Vocabulary>>> = LazyLock::new(|| {
    Template::all()
        .iter()
        .map(|template| Vocabulary::of(template).expect("embedded vocabularies are valid"))
        .collect()
});

#[derive(Debug)]
pub struct Vocabulary {
    pub template: Template,
    pub kinds: BTreeMap<String, Kind>,
    pub entries: Vec<Entry>,
    /// Matches by index into `entries`.
    pub phrases: Patterns,
    pub asides: Vec<Aside>,
    /// These three match by index into `asides`.
    pub aside_titles: Patterns,
    pub aside_cues: Patterns,
    pub aside_tails: Patterns,
    /// Marks a sentence of a story as a rule of the game.
    pub rule_cues: Patterns,
    pub rules: Rules,
    filler: HashSet<String>,
    taste: HashSet<String>,
    topics: HashSet<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    rules: Rules,
    terms: Terms,
    filler: String,
    taste: String,
    topics: String,
    rule_cues: String,
    asides: Vec<Aside>,
    kinds: BTreeMap<String, Kind>,
    /// Style key, value, pattern.
    scenery: BTreeMap<String, BTreeMap<String, String>>,
    entries: Vec<Entry>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The metric that counts the parts of a game.
    pub parts: String,
    /// Pixels to a tile, likeliest first, for docs that do not say.
    pub tile_sizes: Vec<f64>,
    /// A metric above 0 needs these above 0.
    pub needs: BTreeMap<String, Vec<String>>,
    /// A metric above 0 needs these at 0.
    pub excludes: BTreeMap<String, Vec<String>>,
    /// Counts that include other counts.
    pub totals: BTreeMap<String, Vec<String>>,
    pub laws: Vec<Law>,
    /// The stock checks that cannot apply when a metric is above 0, and when it is 0.
    pub not_applicable_with: BTreeMap<String, Vec<String>>,
    pub not_applicable_without: BTreeMap<String, Vec<String>>,
}

/// `metric` is `times` the product of other metrics, each to a power.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Law {
    pub metric: String,
    pub times: f64,
    pub powers: BTreeMap<String, u8>,
    /// The law in words.
    pub since: String,
}

/// A sort of thing that a sentence can be about.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    say: String,
    is: Vec<String>,
    /// The metric that naming one asks for.
    pub asks: Option<String>,
    /// The metric that shows it killing the player.
    pub deaths: Option<String>,
    /// The style key that `looks` gives values for.
    style: String,
    looks: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    say: String,
    pub role: Role,
    /// The kind that the phrase names.
    pub thing: Option<String>,
    pub look: Option<(String, String)>,
    /// The kinds that may be its subject. Empty: it needs none.
    pub of: Vec<String>,
    /// The kinds that may be its objects. Empty: it takes none.
    pub takes: Vec<String>,
    pub asks: Vec<String>,
    pub denies: Vec<String>,
    /// The metric for the amount in the phrase.
    pub measure: Option<String>,
    /// For an amount that holds for each of several things, `measure` is the least of them and this the greatest.
    pub also: Option<String>,
    /// Its objects, or else its subjects, kill the player.
    pub deadly: bool,
    /// The controls for the keys in the phrase.
    pub binds: Vec<String>,
    pub given: Option<String>,
    pub lacks: Option<String>,
    pub genre: bool,
    /// The stock check that covers it.
    pub checked_by: Option<String>,
    /// It may follow "to" or "before" as a mere purpose, which sets no condition.
    pub aim: bool,
    /// A kind that the rest of the sentence may go on about.
    pub then: Option<String>,
    /// The part that it names by position, as "the second level" does.
    pub part: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// What the entry's other fields say.
    #[default]
    Plain,
    /// Puts its objects in the subject's place: "touching" in "touching spikes kills".
    Lead,
    Filler,
    And,
    Or,
    /// Ends a clause and any negation.
    Stop,
    Colon,
    Relative,
    /// Joins a verb that is an `aim`.
    Purpose,
    Pronoun,
    Not,
    /// Negates what came before: "dash: disabled".
    Denied,
    Count,
    EachPart,
    Total,
    Engine,
    OtherGenre,
    TileSize,
    FrameRate,
}

/// A part of a doc that asks for nothing.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aside {
    /// Headings and labels that open one.
    title: String,
    /// Words that make one of their clause.
    cue: String,
    pub reason: String,
    /// Rules of the game may hide in it, so it is read all the same.
    pub story: bool,
    /// Words that make one of the rest of their clause, as "to rescue" does.
    tail: String,
}

impl Entry {
    /// The metrics that an amount in the phrase bounds. "Each takes at least 9" says nothing of the greatest.
    pub fn measures(&self, amount: Amount) -> impl Iterator<Item = (&String, Amount)> {
        let is_span = self.also.is_some();
        let least = self
            .measure
            .iter()
            .filter(move |_| !(is_span && matches!(amount.bound, Bound::AtMost | Bound::LessThan)));
        let greatest =
            self.also.iter().filter(move |_| !matches!(amount.bound, Bound::AtLeast | Bound::MoreThan));
        least.chain(greatest).map(move |metric| (metric, amount))
    }

    pub fn takes_anything(&self) -> bool {
        self.takes == ["any"]
    }
}

impl Vocabulary {
    /// The chosen template's, or else every embedded template's.
    pub fn candidates(chosen: Option<&Template>) -> Result<Vec<Arc<Self>>, Problem> {
        match chosen {
            Some(template) => Ok(vec![Self::of(template)?]),
            None => Ok(EMBEDDED.clone()),
        }
    }

    fn of(template: &Template) -> Result<Arc<Self>, Problem> {
        Self::new(template)
            .map(Arc::new)
            .map_err(|cause| template.problem(format!("{FILE} is not valid: {cause}")))
    }

    fn new(template: &Template) -> Result<Self, String> {
        let parse =
            |yaml| serde_saphyr::from_str::<File>(yaml).map_err(|error| error.without_snippet().to_string());
        let mut own = template.text(FILE).map(parse).transpose()?.unwrap_or_default();
        let english = parse(include_str!("english.yaml"))?;
        for name in BASIC_KINDS {
            own.kinds.entry(name.to_owned()).or_default();
        }
        check_ancestry(&own.kinds)?;
        let words = |own: &str, english: &str| {
            own.split_whitespace().chain(english.split_whitespace()).map(str::to_owned).collect()
        };
        let mut terms: Terms = english.terms.into_iter().chain(own.terms).collect();
        let mut entries = Vec::new();
        for (name, kind) in &own.kinds {
            let thing = |say: &String, look| Entry {
                say: say.clone(),
                thing: Some(name.clone()),
                look,
                ..Entry::default()
            };
            let first = entries.len();
            entries.extend(
                kind.looks.iter().map(|(value, say)| thing(say, Some((kind.style.clone(), value.clone())))),
            );
            entries.extend((!kind.say.is_empty()).then(|| thing(&kind.say, None)));
            let says: Vec<_> = entries[first..].iter().map(|entry| entry.say.as_str()).collect();
            terms.insert(name.clone(), says.join(" | "));
        }
        for (key, values) in own.scenery {
            let look = |(value, say)| Entry { say, look: Some((key.clone(), value)), ..Entry::default() };
            entries.extend(values.into_iter().map(look));
        }
        // Of matches equally long the earlier wins, so a template's words come before English's.
        entries.extend(own.entries.into_iter().chain(english.entries));
        let mut kinds_named = entries
            .iter()
            .flat_map(|entry| entry.of.iter().chain(&entry.takes).chain(&entry.thing).chain(&entry.then));
        if let Some(name) =
            kinds_named.find(|name| *name != "any" && !own.kinds.contains_key(name.trim_end_matches('!')))
        {
            return Err(format!("unknown kind `{name}`"));
        }
        let compile = |says: Vec<&String>| Patterns::new(&says, &terms);
        Ok(Self {
            template: template.clone(),
            phrases: compile(entries.iter().map(|entry| &entry.say).collect())?,
            aside_titles: compile(english.asides.iter().map(|aside| &aside.title).collect())?,
            aside_cues: compile(english.asides.iter().map(|aside| &aside.cue).collect())?,
            aside_tails: compile(english.asides.iter().map(|aside| &aside.tail).collect())?,
            rule_cues: compile(vec![&own.rule_cues, &english.rule_cues])?,
            filler: words(&own.filler, &english.filler),
            taste: words(&own.taste, &english.taste),
            topics: words(&own.topics, &english.topics),
            kinds: own.kinds,
            entries,
            asides: english.asides,
            rules: own.rules,
        })
    }

    /// `any` admits every kind, and `name!` that kind without its subkinds.
    pub fn is_a(&self, kind: &str, class: &str) -> bool {
        let within =
            || !class.ends_with('!') && self.kinds[kind].is.iter().any(|parent| self.is_a(parent, class));
        class == "any" || kind == class.trim_end_matches('!') || within()
    }

    pub fn admits(&self, classes: &[String], kind: &str) -> bool {
        classes.iter().any(|class| self.is_a(kind, class))
    }

    pub fn is_countable(&self, kind: &str) -> bool {
        self.kinds[kind].asks.as_deref().is_some_and(|metric| self.sort(metric) == Sort::Count)
    }

    /// What holds the words of a heading together.
    pub fn is_glue(&self, token: &Token) -> bool {
        self.is_filler(token) || token.is(&["and", "/", ",", ":", "(", ")"])
    }

    pub fn is_filler(&self, token: &Token) -> bool {
        token.amount.is_none() && self.filler.contains(&token.word)
    }

    pub fn is_taste(&self, token: &Token) -> bool {
        token.is_word() && self.taste.contains(&token.word)
    }

    /// A word that headings and labels are made of, such as "mechanics".
    pub fn is_topic(&self, token: &Token) -> bool {
        token.forms.iter().any(|form| self.topics.contains(form))
    }

    pub fn knows(&self, token: &Token) -> bool {
        self.phrases.knows(token) || self.is_filler(token) || self.is_taste(token) || self.is_topic(token)
    }

    pub fn kind_styled_by(&self, style_key: &str) -> Option<&str> {
        self.kinds.iter().find(|(_, kind)| kind.style == style_key).map(|(name, _)| name.as_str())
    }

    pub fn is_scenery(&self, style_key: &str) -> bool {
        self.kind_styled_by(style_key).is_none()
    }

    /// Every value of a style key.
    pub fn looks(&self, key: &str) -> Vec<&str> {
        let looks = self.entries.iter().filter_map(|entry| entry.look.as_ref());
        let mut values: Vec<_> = looks.filter(|look| look.0 == key).map(|look| look.1.as_str()).collect();
        values.sort_unstable();
        values.dedup();
        values
    }
}

/// Every line of broader kinds must end.
fn check_ancestry(kinds: &BTreeMap<String, Kind>) -> Result<(), String> {
    let mut generation: BTreeSet<_> = kinds.keys().collect();
    for _ in 0..=kinds.len() {
        let parents =
            generation.into_iter().map(|name| kinds.get(name).ok_or(format!("unknown kind `{name}`")));
        generation = parents.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|kind| &kind.is).collect();
    }
    generation.first().map_or(Ok(()), |name| Err(format!("the kinds above `{name}` go round in a circle")))
}
