//! Turns a design doc into a spec, with a `model` or without. What it cannot read or build, it says by line.
//!
//! Without one, a doc goes through `markdown` (passages), `tokens`, `parser` (phrases of the `vocabulary`), `clause`
//! (statements), `targets` (one range for each metric) and `spec`.

mod amount;
mod aside;
mod assets;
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

use std::cmp::Reverse;

use playproof_kit::{Template, template_names};
use playproof_model::{Conversation, conclude};
use playproof_proto::{Demand, DesignTask, Direction, ModelRole, Output, Problem, Reply, Spec};
use playproof_store::StoreError;

use crate::front_matter::FrontMatter;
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
    let template = Template::of_run(task.template.as_ref(), None, conversation.blobs).await?;
    let (text, notes) = (doc.clone(), conversation.direction().notes.clone());
    let (chosen, game_supplied) = (template.clone(), task.game_supplied);
    let read = move || read_with_notes(&text, &notes, chosen.as_ref(), game_supplied);
    let reading = tokio::task::spawn_blocking(read).await?;
    if conversation.has(ModelRole::Designer) {
        return conclude(model::design(task, template, &doc, reading.ok(), conversation).await);
    }
    Ok(match reading {
        Ok(spec) => frozen(spec, conversation).await?,
        Err(problem) => Reply::Refused(problem),
    })
}

/// What `design` would refuse without calling a model.
pub fn check(
    doc: &str,
    template: Option<&Template>,
    game_supplied: bool,
    direction: &Direction,
) -> Result<(), Problem> {
    let is_unbuilt = !game_supplied && !direction.cast.contains_key(&ModelRole::Builder);
    if let Some(template) = template.filter(|template| template.manifest().needs_model && is_unbuilt) {
        return Err(template.lacks_model());
    }
    match direction.cast.contains_key(&ModelRole::Designer) {
        true => check_size(doc).and_then(|()| Vocabulary::candidates(template).map(drop)),
        false => read_with_notes(doc, &direction.notes, template, game_supplied).map(drop),
    }
}

/// `template` is the user's own choice. With `game_supplied` nothing is to be built, so no kit limits the doc.
pub fn read(doc: &str, template: Option<&Template>, game_supplied: bool) -> Result<Spec, Problem> {
    read_with_notes(doc, &[], template, game_supplied)
}

async fn frozen(mut spec: Spec, conversation: &Conversation<'_>) -> Result<Reply, StoreError> {
    assets::note_unmade(&mut spec, conversation.direction());
    Ok(Reply::Done(Output::Spec { spec: conversation.blobs.put(&spec).await?, title: spec.title }))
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
    template: Option<&Template>,
    game_supplied: bool,
) -> Result<Spec, Problem> {
    check_size(doc)?;
    let doc = notes::appended(doc, &[]);
    let (front_matter, body) = front_matter::split(&doc)?;
    let named =
        front_matter.get("template").filter(|_| template.is_none()).map(named_template).transpose()?;
    let template = template.or(named.as_ref());
    if let Some(template) = template.filter(|template| template.manifest().needs_model && !game_supplied) {
        return Err(template.lacks_model());
    }
    let candidates = Vocabulary::candidates(template)?;
    let readable = candidates
        .iter()
        .filter(|vocabulary| template.is_some() || !vocabulary.template.manifest().needs_model);
    let readings = readable.map(|vocabulary| (&**vocabulary, prose::read(&body, vocabulary)));
    let (vocabulary, mut prose) = readings
        .min_by_key(|(vocabulary, prose)| misfit(&front_matter, &prose.statements, vocabulary))
        .expect("a template is embedded");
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
    spec.assets = front_matter.assets(&vocabulary.template).into_iter().collect::<Result<_, _>>()?;
    spec.doc = notes::appended(&doc, notes);
    Ok(spec)
}

/// A doc may come from anyone, so it cannot name a folder.
fn named_template(name: &str) -> Result<Template, Problem> {
    Template::named(name).ok_or_else(|| {
        let hint =
            format!("the templates are: {}; give a folder of your own with --template", template_names());
        Problem::new(format!("there is no template `{name}`"), hint)
    })
}

fn names_genre(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| statement.said == Said::Genre)
}

/// The best template is one whose genre the doc names, and no other's; then the one that understands and builds most.
fn misfit(front_matter: &FrontMatter, statements: &[Statement], vocabulary: &Vocabulary) -> impl Ord + use<> {
    let statements = if front_matter.get("prose") == Some("skip") { &[] } else { statements };
    let count = |is: fn(&Said) -> bool| statements.iter().filter(|statement| is(&statement.said)).count();
    (
        front_matter.misreadings(vocabulary),
        !names_genre(statements),
        names_genre(statements).then(|| count(|said| matches!(said, Said::OtherGenre(_)))),
        count(|said| matches!(said, Said::Unread(_) | Said::Lacks(_) | Said::OtherGenre(_))),
        // Of equals, the one that gives the doc more to measure, and then the one that knows more words.
        Reverse(count(|said| matches!(said, Said::Ask(_)))),
        Reverse(vocabulary.entries.len()),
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

/// The templates that build a game with no model.
fn kit_names() -> String {
    let kits = Template::all().iter().filter(|template| !template.manifest().needs_model);
    Vec::from_iter(kits.map(Template::name)).join(", ")
}

fn any_genre() -> String {
    match Template::all().iter().find(|template| template.manifest().needs_model) {
        Some(skeleton) => format!("for any genre, pass `--template {}` and {BY_MODEL}", skeleton.name()),
        None => BY_MODEL.to_owned(),
    }
}

fn refuse_other_genre(statements: &[Statement]) -> Result<(), Problem> {
    let other = statements.iter().find_map(|Statement { origin, said }| {
        if let Said::OtherGenre(genre) = said { Some((origin.line, genre)) } else { None }
    });
    match other {
        Some((line, genre)) if !names_genre(statements) => Err(Problem::new(
            format!("line {line} asks for a {genre} game, and no kit builds one"),
            format!(
                "{}; or {ELSEWHERE}; or pass --template ({}) to build what part of it a kit can",
                any_genre(),
                kit_names()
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
            kit_names()
        ),
        format!(
            "name the genre and the rules in plain English or front matter (see docs/design-docs.md); or {}; or {ELSEWHERE}",
            any_genre()
        ),
    ))
}
