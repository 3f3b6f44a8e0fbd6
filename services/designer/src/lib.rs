//! Turns a design doc into a spec, with a `model` or without. What it cannot read or build, it says by line.
//!
//! Without one, a doc goes through `markdown` (passages), `tokens`, `parser` (phrases of the `vocabulary`), `clause`
//! (statements), `targets` (one range for each metric) and `spec`.

mod amount;
mod aside;
mod clause;
mod consistency;
mod front_matter;
mod keys;
mod language;
mod markdown;
mod metrics;
mod model;
mod negation;
mod notes;
mod parser;
mod pattern;
mod prose;
mod reading;
mod referents;
mod scale;
mod search;
mod sentence;
mod spec;
mod statement;
mod table;
mod targets;
mod tokens;
mod units;
mod vocabulary;

use playproof_model::{Conversation, conclude};
use playproof_proto::{Demand, DesignTask, Direction, ModelRole, Output, Problem, Reply, Spec};
use playproof_store::{Blobs, StoreError};

use crate::spec::Choices;
use crate::statement::{Origin, Said, Statement};
use crate::vocabulary::Vocabulary;

const MAX_DOC_BYTES: usize = 256 * 1024;
const MAX_REQUIREMENTS: usize = 500;
const ELSEWHERE: &str = "build the game elsewhere and judge it with `playproof test GAME --doc DOC`";
const BY_MODEL: &str =
    "have a model read it with --model, or your own coding agent with `--model inbox`, which needs no key";

pub async fn design(task: &DesignTask, conversation: &mut Conversation<'_>) -> anyhow::Result<Reply> {
    let doc = String::from_utf8(conversation.blobs.get_file(&task.doc).await?.into())?;
    if let Err(problem) = check_size(&doc) {
        return Ok(Reply::Refused(problem));
    }
    let (text, notes, DesignTask { template, game_supplied, .. }) =
        (doc.clone(), conversation.direction().notes.clone(), task.clone());
    let read = move || read_with_notes(&text, &notes, template.as_deref(), game_supplied);
    let reading = tokio::task::spawn_blocking(read).await?;
    if conversation.has(ModelRole::Designer) {
        return conclude(model::design(task, &doc, reading.ok(), conversation).await);
    }
    Ok(match reading {
        Ok(spec) => frozen(spec, conversation.blobs).await?,
        Err(problem) => Reply::Refused(problem),
    })
}

/// What `design` would refuse without calling a model.
pub fn check(
    doc: &str,
    template: Option<&str>,
    game_supplied: bool,
    direction: &Direction,
) -> Result<(), Problem> {
    match direction.cast.contains_key(&ModelRole::Designer) {
        true => check_size(doc).and_then(|()| candidates(template).map(drop)),
        false => read_with_notes(doc, &direction.notes, template, game_supplied).map(drop),
    }
}

/// `template` is the user's own choice. With `game_supplied` nothing is to be built, so no kit limits the doc.
pub fn read(doc: &str, template: Option<&str>, game_supplied: bool) -> Result<Spec, Problem> {
    read_with_notes(doc, &[], template, game_supplied)
}

async fn frozen(spec: Spec, blobs: &Blobs) -> Result<Reply, StoreError> {
    Ok(Reply::Done(Output::Spec { spec: blobs.put(&spec).await?, title: spec.title }))
}

fn check_size(doc: &str) -> Result<(), Problem> {
    if doc.len() > MAX_DOC_BYTES {
        let cause = format!(
            "the doc is {} KiB, and the limit is {} KiB",
            doc.len().div_ceil(1024),
            MAX_DOC_BYTES / 1024
        );
        return Err(Problem::new(cause, "cut it down to the rules of one game"));
    }
    if doc.trim().is_empty() {
        return Err(Problem::new(
            "the doc is empty",
            "describe the game, as in \"A platformer with 8 coins and a double jump.\"",
        ));
    }
    Ok(())
}

fn read_with_notes(
    doc: &str,
    notes: &[String],
    template: Option<&str>,
    game_supplied: bool,
) -> Result<Spec, Problem> {
    check_size(doc)?;
    let doc = notes::appended(doc, &[]);
    let (front_matter, body) = front_matter::split(&doc)?;
    let template = template.or(front_matter.get("template"));
    let readings =
        candidates(template)?.into_iter().map(|vocabulary| (vocabulary, prose::read(&body, vocabulary)));
    let (vocabulary, mut prose) =
        readings.min_by_key(|(_, prose)| misfit(&prose.statements)).expect("a template is embedded");
    if front_matter.get("prose") == Some("skip") {
        prose.statements = skipped_lines(&body);
    }
    let mut statements = front_matter.statements(vocabulary)?;
    let is_exact = statements.iter().any(|statement| matches!(statement.said, Said::Ask(_)));
    statements.append(&mut prose.statements);
    notes::read(notes, doc.lines().count(), vocabulary, &mut statements);
    if !game_supplied && !is_exact && language::is_foreign(&body) {
        let hint = format!(
            "translate it, or state the design in YAML front matter with `prose: skip` (see docs/design-docs.md); or {BY_MODEL}"
        );
        return Err(Problem::new(
            "the doc is not in English, the only language that the builtin reader knows",
            hint,
        ));
    }
    if !game_supplied && template.is_none() {
        refuse_other_genre(&statements)?;
    }
    let mut spec =
        spec::write(&statements, vocabulary, Choices { template_chosen: template.is_some(), game_supplied })?;
    if spec.requirements.len() > MAX_REQUIREMENTS {
        let cause = format!(
            "the doc has {} requirements, and the limit is {MAX_REQUIREMENTS}",
            spec.requirements.len()
        );
        return Err(Problem::new(
            cause,
            "cut it down, or move what can wait under a heading such as \"Stretch goals\"",
        ));
    }
    if !game_supplied {
        refuse_nothing_to_build(&spec, template.is_some() || is_exact, names_genre(&statements))?;
    }
    spec.title = front_matter.get("title").map(str::to_owned).or(prose.title).unwrap_or("Untitled".into());
    spec.template = (template.is_some() || !game_supplied).then(|| vocabulary.template.name().to_owned());
    spec.doc = notes::appended(&doc, notes);
    Ok(spec)
}

fn candidates(template: Option<&str>) -> Result<Vec<&'static Vocabulary>, Problem> {
    let is_wanted = |vocabulary: &&Vocabulary| template.is_none_or(|name| name == vocabulary.template.name());
    let wanted: Vec<_> = Vocabulary::all().iter().filter(is_wanted).collect();
    match template {
        Some(name) if wanted.is_empty() => Err(Problem::new(
            format!("there is no template `{name}`"),
            format!("the templates are: {}", template_names()),
        )),
        _ => Ok(wanted),
    }
}

fn template_names() -> String {
    Vocabulary::all().iter().map(|vocabulary| vocabulary.template.name()).collect::<Vec<_>>().join(", ")
}

fn names_genre(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| statement.said == Said::Genre)
}

/// The template whose genre the doc names fits best, then the one that understands the most.
fn misfit(statements: &[Statement]) -> (bool, usize) {
    (
        !names_genre(statements),
        statements.iter().filter(|statement| matches!(statement.said, Said::Unread(_))).count(),
    )
}

fn skipped_lines(body: &str) -> Vec<Statement> {
    let said = Said::Skipped("the front matter says `prose: skip`".into());
    let lines = (1..).zip(body.lines()).filter(|(_, text)| !text.trim().is_empty());
    lines
        .map(|(line, text)| Statement {
            origin: Origin { line, text: text.to_owned() }.into(),
            said: said.clone(),
        })
        .collect()
}

fn refuse_other_genre(statements: &[Statement]) -> Result<(), Problem> {
    let other = statements.iter().find_map(|Statement { origin, said }| {
        if let Said::OtherGenre(genre) = said { Some((origin.line, genre)) } else { None }
    });
    match other {
        Some((line, genre)) if !names_genre(statements) => Err(Problem::new(
            format!("line {line} asks for a {genre} game, and no template builds one"),
            format!(
                "{BY_MODEL}; or {ELSEWHERE}; or pass --template ({}) to build what part of it a template can",
                template_names()
            ),
        )),
        _ => Ok(()),
    }
}

/// A doc that names no genre must be mostly understood, or it may be about any game at all.
fn refuse_nothing_to_build(spec: &Spec, template_is_certain: bool, names_genre: bool) -> Result<(), Problem> {
    let (unread, understood): (Vec<_>, Vec<_>) =
        spec.requirements.iter().partition(|requirement| matches!(requirement.demand, Demand::Unread { .. }));
    let measured =
        understood.iter().filter(|requirement| matches!(requirement.demand, Demand::Measure(_))).count();
    let is_recognised = !understood.is_empty() && (template_is_certain || measured * 2 >= unread.len());
    if names_genre || is_recognised {
        return Ok(());
    }
    let example = unread.first().map_or(String::new(), |first| {
        format!("; line {} (\"{}\") is the first that it could not read", first.line, first.text)
    });
    Err(Problem::new(
        format!(
            "the reader found {} in the doc that a template ({}) can build{example}",
            if measured == 0 { "nothing" } else { "too little" },
            template_names()
        ),
        format!(
            "name the genre and the rules in plain English or front matter (see docs/design-docs.md); or {BY_MODEL}; or {ELSEWHERE}"
        ),
    ))
}
