//! Has a model turn any doc or brief into a spec. It chooses the checks; the ranges, ids and quotes are ours.

mod assets;
mod measures;
mod reply;
mod review;
mod steering;
#[cfg(test)]
mod tests;

use playproof_kit::{Template, metrics_prompt, prompt};
use playproof_model::{Conversation, Halt, Question, fenced, quoted_section, section};
use playproof_proto::{DesignTask, ModelRole, Part, Problem, Reply, Spec};

use self::reply::Design;
use self::review::Review;
use crate::notes;
use crate::vocabulary::Vocabulary;

/// `reading` is what the builtin reader made of the doc and the notes.
pub async fn design(
    task: &DesignTask,
    template: Option<Template>,
    doc: &str,
    reading: Option<Spec>,
    conversation: &mut Conversation<'_>,
) -> Result<Reply, Halt> {
    let (blobs, notes) = (conversation.blobs, &conversation.direction().notes);
    let named =
        crate::front_matter::split(doc).ok().and_then(|(matter, _)| Template::named(matter.get("template")?));
    let previous = match &task.previous {
        Some(key) => Some(blobs.get(key).await?),
        None => None,
    };
    // A revised spec is for the game that has been built.
    let settled = template.or(named).or_else(|| Template::named(previous.as_ref()?.template.as_deref()?));
    let mut vocabularies = match Vocabulary::candidates(settled.as_ref()) {
        Ok(vocabularies) => vocabularies,
        Err(problem) => return Ok(Reply::Refused(problem)),
    };
    if settled.is_none() && !task.game_supplied && !conversation.has(ModelRole::Builder) {
        vocabularies.retain(|vocabulary| !vocabulary.template.manifest().needs_model);
    }
    let templates: Vec<_> = vocabularies.iter().map(|vocabulary| vocabulary.template.clone()).collect();
    let doc = notes::appended(doc, notes);
    let mut parts: Vec<_> = vocabularies.iter().map(|vocabulary| offer(vocabulary)).collect();
    let plan = conversation.direction().assets.as_ref();
    parts.extend(plan.map(|plan| assets::offer(plan, &templates, previous.as_ref())));
    parts.extend(circumstances(task));
    let mut lines: Vec<_> =
        (1..).zip(doc.lines()).map(|(number, line)| format!("{number}| {line}")).collect();
    let noted = lines.split_off(lines.len() - notes.len());
    parts.extend(quoted_section("The design doc, with line numbers", lines));
    parts.extend(quoted_section("The user's notes, as further lines", noted));
    parts.extend(match &previous {
        Some(previous) => Some(summary("The earlier spec", previous)),
        None => reading.map(|reading| summary("The simple reader's attempt", &reading)),
    });
    let question = Question {
        title: if previous.is_some() { "Revise the spec" } else { "Write the spec" }.to_owned(),
        system: [prompt("designer"), &metrics_prompt(&templates), prompt("telemetry")].join("\n\n"),
        parts,
        workspace: None,
    };

    let review = Review { task, doc: &doc, vocabularies, previous, plan };
    let accept = |design: Design| match design.refusal.as_deref().map(notes::one_line) {
        Some(cause) if !cause.is_empty() => Ok(Err(cause)),
        _ => review.spec(&design).map(Ok),
    };
    Ok(match conversation.ask(ModelRole::Designer, question, accept).await? {
        Ok(Ok(spec)) => crate::frozen(spec, conversation).await?,
        Ok(Err(cause)) => Reply::Refused(Problem::new(
            format!("the designer refused the doc: {cause}"),
            "change the doc to describe one small game for a browser",
        )),
        Err(cause) => Reply::Failed(format!("the designer's reply was rejected again: {cause}")),
    })
}

fn offer(vocabulary: &Vocabulary) -> Part {
    let manifest = vocabulary.template.manifest();
    let (reported, usual): (Vec<_>, Vec<_>) =
        manifest.metrics.iter().partition(|(name, _)| name.contains('.'));
    let reported = reported.iter().map(|(name, _)| name.as_str());
    let usual = usual.iter().map(|(name, metric)| format!("{name} {}", metric.default));
    let styles =
        review::styles(vocabulary).into_iter().map(|(key, values)| format!("- {key}: {}", values.join(", ")));
    let body = format!(
        "{}.\n\nIt reports these already: {}.\n\nIts other metrics, with their usual values: {}.\n\nIts style keys and values:\n\n{}",
        manifest.description,
        Vec::from_iter(reported).join(", "),
        Vec::from_iter(usual).join(", "),
        Vec::from_iter(styles).join("\n"),
    );
    section(&format!("The template {}", vocabulary.template.name()), &body)
}

fn circumstances(task: &DesignTask) -> Option<Part> {
    let name = match (task.game_supplied, &task.template) {
        (true, _) => "game-supplied",
        (false, Some(_)) => "template-chosen",
        (false, None) => return None,
    };
    Some(section("This run", prompt(name)))
}

fn summary(heading: &str, spec: &Spec) -> Part {
    let mut lines = vec![format!("title: {:?}", spec.title)];
    lines.extend(spec.template.iter().map(|template| format!("template: {template}")));
    lines.extend(spec.style.iter().map(|(key, value)| format!("style {key}: {value}")));
    lines.extend(spec.requirements.iter().map(ToString::to_string));
    lines.extend(spec.aims.iter().map(|(counter, value)| format!("aim: counters.{counter} {value}")));
    lines.extend(spec.assumptions.iter().map(|assumption| format!("assumed: {assumption}")));
    section(heading, &fenced(&lines.join("\n")))
}
