//! Has a model turn any doc or brief into a spec. It chooses the checks; the ranges, ids and quotes are ours.

mod measures;
mod reply;
mod review;
#[cfg(test)]
mod tests;

use playproof_kit::prompt;
use playproof_model::{Conversation, Halt, Question, fenced, quoted_section, section};
use playproof_proto::{DesignTask, ModelRole, Part, Problem, Reply, Spec};

use self::reply::Design;
use self::review::Review;
use crate::notes;
use crate::vocabulary::Vocabulary;

/// `reading` is what the builtin reader made of the doc and the notes.
pub async fn design(
    task: &DesignTask,
    doc: &str,
    reading: Option<Spec>,
    conversation: &mut Conversation<'_>,
) -> Result<Reply, Halt> {
    let (blobs, notes) = (conversation.blobs, &conversation.direction().notes);
    let vocabularies = match crate::candidates(task.template.as_deref()) {
        Ok(vocabularies) => vocabularies,
        Err(problem) => return Ok(Reply::Refused(problem)),
    };
    let previous = match &task.previous {
        Some(key) => Some(blobs.get(key).await?),
        None => None,
    };
    let doc = notes::appended(doc, notes);
    let mut parts: Vec<_> = vocabularies.iter().map(|vocabulary| offer(vocabulary)).collect();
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
        system: ["designer", "metrics", "telemetry"].map(prompt).join("\n\n"),
        parts,
        workspace: None,
    };

    let review = Review { task, doc: &doc, vocabularies, previous };
    let accept = |design: Design| match design.refusal.as_deref().map(notes::one_line) {
        Some(cause) if !cause.is_empty() => Ok(Err(cause)),
        _ => review.spec(&design).map(Ok),
    };
    Ok(match conversation.ask(ModelRole::Designer, question, accept).await? {
        Ok(Ok(spec)) => crate::frozen(spec, blobs).await?,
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
    let reported = reported.iter().map(|(name, _)| name.as_str()).filter(|name| !name.ends_with('*'));
    let usual = usual.iter().map(|(name, metric)| format!("{name} {}", metric.default));
    let styles =
        review::styles(vocabulary).into_iter().map(|(key, values)| format!("- {key}: {}", values.join(", ")));
    let body = format!(
        "{}.\n\nIt reports these already: {}.\n\nIts usual values: {}.\n\nIts style keys and values:\n\n{}",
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
    lines.extend(spec.style.iter().map(|(key, value)| format!("style {key}: {value}")));
    lines.extend(spec.requirements.iter().map(ToString::to_string));
    lines.extend(spec.assumptions.iter().map(|assumption| format!("assumed: {assumption}")));
    section(heading, &fenced(&lines.join("\n")))
}
