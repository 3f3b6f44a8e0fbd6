//! Checks the model's design, and makes a spec of it. Each error goes back to the model, so it says what to change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use playproof_proto::web::{Measurement, Observation, Playback, Player, Playtest, Point, Sample};
use playproof_proto::{AssetPlan, Demand, DesignTask, Requirement, Rubric, SkippedLine, Spec};
use regex::Regex;

use super::measures;
use super::reply::{Check, Design, Wish};
use super::steering;
use crate::MAX_REQUIREMENTS;
use crate::notes::one_line;
use crate::statement::{Ask, Origin};
use crate::vocabulary::Vocabulary;

const ERRORS_SHOWN: usize = 20;
const MAX_TITLE_CHARS: usize = 60;
/// The stock checks that are no criterion of their own.
const FEEL_CHECKS: [&str; 3] = ["responsive_input", "steady_speed", "forgiving_jumps"];

static ID: LazyLock<Regex> = LazyLock::new(|| pattern("^[a-z][a-z0-9_]{0,47}$"));
static REPORTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(entities|counters)\.[A-Za-z_][A-Za-z0-9_]{0,39}$"));
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^key\.[a-z]+\.[A-Z][A-Za-z0-9]+$"));

pub struct Review<'a> {
    pub task: &'a DesignTask,
    /// With the notes.
    pub doc: &'a str,
    pub vocabularies: Vec<Arc<Vocabulary>>,
    pub previous: Option<Spec>,
    pub plan: Option<&'a AssetPlan>,
}

enum Reading {
    Ask(Origin, Ask),
    Requirement(Requirement),
}

impl Review<'_> {
    pub fn spec(&self, design: &Design) -> Result<Spec, String> {
        let vocabulary = self.vocabulary(&design.template)?;
        if design.requirements.len() > MAX_REQUIREMENTS {
            return Err(format!("it has over {MAX_REQUIREMENTS} requirements"));
        }
        let lines: Vec<_> = self.doc.lines().collect();
        let mut errors = Vec::new();
        let known = known_metrics(design, vocabulary, &mut errors);
        let (mut asks, mut requirements) = (Vec::new(), Vec::new());
        for (number, wish) in (1..).zip(&design.requirements) {
            match self.read(wish, &lines, design, &known, vocabulary) {
                Ok(Reading::Ask(origin, ask)) => asks.push((origin, ask)),
                Ok(Reading::Requirement(requirement)) => requirements.push(requirement),
                Err(error) => errors.push(format!("requirement {number} (line {}): {error}", wish.line)),
            }
        }
        match measures::settle(&asks, design, vocabulary) {
            Ok(measured) => requirements.extend(measured),
            Err(error) => errors.push(error),
        }
        requirements.sort_by_key(|requirement| requirement.line);
        check_ids(&requirements, &mut errors);
        if design.requirements.is_empty() && !self.task.game_supplied {
            errors.push("it has no requirements; give some, or refuse the doc".to_owned());
        }
        let skipped = skipped_lines(design, &lines, &mut errors);
        let aims = steering::aims(design, &requirements, &known, vocabulary, &mut errors);
        let interface = steering::interface(design, self.previous.as_ref(), &mut errors);
        let style = style(design, vocabulary, &mut errors);
        if !errors.is_empty() {
            errors.truncate(ERRORS_SHOWN);
            return Err(errors.join("\n"));
        }

        let meanings = design.reports.iter().map(|report| format!("{}: {}", report.metric, report.meaning));
        let assumptions = design.assumptions.iter().cloned().chain(meanings);
        let title: String = one_line(&design.title).chars().take(MAX_TITLE_CHARS).collect();
        let has_template = self.task.template.is_some() || !self.task.game_supplied;
        let mut spec = Spec {
            title: if title.is_empty() { "Untitled".to_owned() } else { title },
            doc: self.doc.to_owned(),
            template: has_template.then(|| vocabulary.template.name().to_owned()),
            not_applicable: measures::not_applicable(&requirements, vocabulary),
            measure: vocabulary.measure_for(&requirements),
            aims,
            interface,
            requirements,
            style,
            assets: Vec::new(),
            skipped,
            assumptions: assumptions.map(|assumption| one_line(&assumption)).collect(),
        };
        super::assets::settle(
            &mut spec,
            &design.assets,
            &vocabulary.template,
            self.plan,
            self.previous.as_ref(),
        )?;
        Ok(spec)
    }

    fn vocabulary(&self, template: &str) -> Result<&Vocabulary, String> {
        if let [only] = &self.vocabularies[..] {
            return Ok(only);
        }
        let named = self.vocabularies.iter().find(|vocabulary| vocabulary.template.name() == template);
        let names = self.vocabularies.iter().map(|vocabulary| vocabulary.template.name());
        named
            .map(Arc::as_ref)
            .ok_or_else(|| format!("`template` must be one of {}", Vec::from_iter(names).join(", ")))
    }

    fn read(
        &self,
        wish: &Wish,
        lines: &[&str],
        design: &Design,
        known: &BTreeSet<&str>,
        vocabulary: &Vocabulary,
    ) -> Result<Reading, String> {
        let cited = (wish.line as usize).checked_sub(1).and_then(|index| lines.get(index));
        let cited = cited.filter(|line| has_words(line)).ok_or("the doc has no words on that line")?;
        let text = if has_words(&wish.quote) && cited.contains(&wish.quote) { &wish.quote } else { *cited };
        let origin = Origin { line: wish.line, text: one_line(text) };
        let (id, demand) = match &wish.check {
            Check::Measure(measure) => {
                check_metric(&measure.metric, known, vocabulary)?;
                return Ok(Reading::Ask(origin, measures::ask(measure, design, vocabulary)?));
            }
            Check::Holds { id, cel } => (id, Demand::Holds { cel: cel.trim().to_owned() }),
            Check::Offers { id, javascript } => (id, steering::offered(id, javascript)?),
            Check::Rated { id, look_for } => (id, Demand::Rated { look_for: one_line(look_for) }),
            Check::Unsupported { id, reason } => (id, Demand::Unsupported { reason: one_line(reason) }),
            Check::Keep { id } => {
                let mut earlier = self.previous.iter().flat_map(|spec| &spec.requirements);
                let kept = earlier.find(|requirement| requirement.id == *id);
                (
                    id,
                    kept.ok_or_else(|| format!("no earlier spec has {id:?} to keep; state its check"))?
                        .demand
                        .clone(),
                )
            }
        };
        match &demand {
            Demand::Measure(target) if !target.metric.starts_with(steering::INTERFACE) => {
                check_metric(&target.metric, known, vocabulary)?
            }
            _ if !ID.is_match(id) => {
                return Err(format!("the id {id:?} is not a short English name in snake_case"));
            }
            Demand::Holds { cel } => check_expression(cel, known)?,
            Demand::Rated { look_for } if look_for.is_empty() => return Err("`look_for` is empty".to_owned()),
            _ => {}
        }
        Ok(Reading::Requirement(Requirement { id: id.clone(), line: origin.line, text: origin.text, demand }))
    }
}

/// The template's style keys, with their values.
pub fn styles(vocabulary: &Vocabulary) -> BTreeMap<&str, Vec<&str>> {
    let keys =
        BTreeSet::from_iter(vocabulary.entries.iter().filter_map(|entry| Some(&entry.look.as_ref()?.0)));
    keys.into_iter().map(|key| (key.as_str(), vocabulary.looks(key))).collect()
}

fn style(design: &Design, vocabulary: &Vocabulary, errors: &mut Vec<String>) -> BTreeMap<String, String> {
    let styles = styles(vocabulary);
    for choice in &design.style {
        let (key, value) = (choice.key.as_str(), choice.value.as_str());
        match styles.get(key) {
            Some(values) if values.contains(&value) => {}
            Some(values) => {
                errors.push(format!("the style {key} cannot be {value:?}, only {}", values.join(", ")))
            }
            None => errors.push(format!("the template has no style key {key:?}")),
        }
    }
    design.style.iter().map(|choice| (choice.key.clone(), choice.value.clone())).collect()
}

/// The template's metrics, and those that the design defines.
fn known_metrics<'a>(
    design: &'a Design,
    vocabulary: &'a Vocabulary,
    errors: &mut Vec<String>,
) -> BTreeSet<&'a str> {
    let defined = design.reports.iter().map(|report| report.metric.as_str());
    for metric in defined.clone().filter(|metric| !REPORTED.is_match(metric)) {
        errors
            .push(format!("{metric:?} in `reports` is not `entities.KIND` or `counters.NAME` in snake_case"));
    }
    let own = vocabulary.template.manifest().metrics.keys().map(String::as_str);
    own.filter(|metric| !metric.ends_with('*')).chain(defined).collect()
}

fn check_metric(metric: &str, known: &BTreeSet<&str>, vocabulary: &Vocabulary) -> Result<(), String> {
    if known.contains(metric)
        || KEY.is_match(metric) && vocabulary.template.manifest().metric(metric).is_some()
    {
        Ok(())
    } else if REPORTED.is_match(metric) {
        Err(format!("define {metric} under `reports`"))
    } else {
        Err(format!("{metric:?} is no metric; use one of those listed, or a new counter or entity kind"))
    }
}

/// Tries it on a second in which nothing happens: it must run, and be false.
fn check_expression(cel: &str, known: &BTreeSet<&str>) -> Result<(), String> {
    playproof_expression::check_expression(cel)?;
    let counters =
        known.iter().filter_map(|metric| Some((metric.strip_prefix("counters.")?.to_owned(), 0.0)));
    let state = Observation {
        player: Some(Player::default()),
        goal: Some(Point::default()),
        counters: counters.collect(),
        ..Observation::default()
    };
    let samples = (0..=60).map(|tick| Sample { tick, state: state.clone() }).collect();
    let playback = Playback { ticks: 60, samples, end: Some(state), ..Playback::default() };
    let measurements =
        known.iter().map(|metric| (metric.to_string(), Measurement { value: 0.0, tape: None }));
    let playtest = Playtest { measurements: measurements.collect(), ..Playtest::default() };
    match playproof_expression::evaluate(cel, &playtest, Some(&playback)) {
        Ok(false) => Ok(()),
        Ok(true) => {
            Err("the expression is true of a game in which nothing happens; make it also demand that the \
                         thing took place"
                .to_owned())
        }
        Err(error) => Err(format!(
            "on a play in which nothing happens, {error}. Define each new counter under `reports`, write doubles \
             as 1.0, and test a list's size before taking from it"
        )),
    }
}

fn check_ids(requirements: &[Requirement], errors: &mut Vec<String>) {
    let criteria = Rubric::default().weights;
    let mut taken: BTreeSet<_> = criteria.keys().map(String::as_str).chain(FEEL_CHECKS).collect();
    for Requirement { id, line, .. } in
        requirements.iter().filter(|requirement| !taken.insert(&requirement.id))
    {
        errors.push(format!(
            "line {line}: the id {id} is taken. A `measure` gets its id from its metric, so rename the other check, \
             or drop a `keep` that the measure replaces"
        ));
    }
}

fn skipped_lines(design: &Design, lines: &[&str], errors: &mut Vec<String>) -> Vec<SkippedLine> {
    let cited: BTreeSet<_> = design.requirements.iter().map(|wish| wish.line).collect();
    let (mut skipped, mut forgotten) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(lines).filter(|(line, text)| has_words(text) && !cited.contains(line)) {
        match design.skipped.iter().find(|skip| (skip.from_line..=skip.to_line).contains(&line)) {
            Some(skip) => {
                skipped.push(SkippedLine { line, text: one_line(text), reason: one_line(&skip.reason) })
            }
            None => forgotten.push(line.to_string()),
        }
    }
    if !forgotten.is_empty() {
        errors.push(format!("these lines are neither cited nor skipped: {}", forgotten.join(", ")));
    }
    skipped
}

fn has_words(line: &str) -> bool {
    line.chars().any(char::is_alphanumeric)
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("it is valid")
}
