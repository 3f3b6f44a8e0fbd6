//! Has a model repair any game: the designer plans, and the fixer edits.

mod dossier;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use playproof_kit::{Template, metrics_prompt, prompt};
use playproof_model::{Conversation, Halt, Question, fenced, quoted_section, section};
use playproof_patch::{Commission, Files, MAX_READ_BYTES, Note, Proposal, design, guidance};
use playproof_proto::{FixTask, ModelRole, Output, Part, Reply};
use playproof_store::Blobs;
use schemars::JsonSchema;
use serde::Deserialize;

use self::dossier::Dossier;
use crate::workshop::{Version, Workshop};

const MAX_PLAN_STEPS: usize = 6;
/// Longer lines than this, on average, are a minifier's or an exporter's.
const MAX_MEAN_LINE_BYTES: usize = 300;

#[derive(Deserialize, JsonSchema)]
struct Plan {
    steps: Vec<Note>,
}

pub async fn fix(task: &FixTask, conversation: &mut Conversation<'_>) -> Result<Reply, Halt> {
    let (blobs, direction) = (conversation.blobs, conversation.direction());
    let spec = blobs.get(&task.spec).await?;
    let files = Files::load(blobs.get(&task.base.game).await?, blobs).await?;
    if !files.has_readable_code() {
        let limit = MAX_READ_BYTES >> 10;
        return Ok(no_fix(format!(
            "the game has no script of at most {limit} KiB, which is what a model can be shown"
        )));
    }
    let Some(Dossier { parts, ids }) = Dossier::gather(task, &spec, &files, direction, blobs).await? else {
        return Ok(no_fix("no edit can meet the requirements that are left".to_owned()));
    };
    let template = crate::template_of(&files.game, task, blobs).await?;
    let template = template.as_ref();
    let is_quick = task.base.playtest.is_none();

    let mut brief = if is_quick { parts } else { [design(&spec), parts].concat() };
    if !is_quick {
        let plan = plan(&brief, &ids, template, conversation).await?;
        brief.extend(kit_repair(task, &files, template, blobs).await);
        brief.extend(plan);
    }
    let commission = Commission {
        role: ModelRole::Fixer,
        title: if is_quick { "Repair a game that breaks at once" } else { "Fix the game" },
        system: if is_quick {
            ["fixer", "editing"].map(prompt).join("\n\n")
        } else {
            guidance("fixer", template)
        },
        files: &files,
        template: template.filter(|_| !is_quick),
        wanted: wanted(task, &files, template),
        brief,
        ids,
    };
    let mut rejected = Vec::new();
    for attempt in &task.rejected {
        rejected.push((blobs.get(&attempt.game).await?, &attempt.reason));
    }
    let vet = |Proposal { patch, notes }: &Proposal| {
        if notes.is_empty() {
            return Err("it has no edits, and no note that says why".to_owned());
        }
        let repeated = rejected.iter().find(|(game, _)| files.becomes(patch, game));
        repeated.map_or(Ok(()), |(_, reason)| {
            Err(format!("that very fix has lost already ({reason}); try another"))
        })
    };
    let count = if is_quick { 1 } else { direction.candidates };
    let outcomes = commission.propose(conversation, approaches(count), vet).await?;

    let (mut candidates, mut excuse, mut failure) = (Vec::new(), None, String::new());
    for outcome in outcomes {
        match outcome {
            Ok(proposal) if proposal.patch.is_empty() => excuse = Some(proposal.notes[0].to_string()),
            Ok(proposal) => candidates.push(files.store(proposal, blobs).await?),
            Err(cause) => failure = format!("the fixer's reply was rejected again: {cause}"),
        }
    }
    Ok(match excuse {
        _ if !candidates.is_empty() => Reply::Done(Output::Games(candidates)),
        Some(excuse) => no_fix(format!("the fixer saw nothing to change ({excuse})")),
        // The full judging follows, and then a fix with all the evidence.
        None if is_quick => no_fix(failure),
        None => Reply::Unusable(failure),
    })
}

fn no_fix(reason: String) -> Reply {
    Reply::Done(Output::NoFix { reason })
}

/// The plan is advice, so the fixer goes on without one that is no good.
async fn plan(
    brief: &[Part],
    ids: &BTreeSet<String>,
    template: Option<&Template>,
    conversation: &mut Conversation<'_>,
) -> Result<Option<Part>, Halt> {
    if !conversation.has(ModelRole::Designer) {
        return Ok(None);
    }
    let question = Question {
        title: "Plan the next version".to_owned(),
        system: [prompt("planner"), &metrics_prompt(template.cloned().as_slice())].join("\n\n"),
        parts: brief.to_vec(),
        workspace: None,
    };
    let accept = |Plan { steps }| Note::check(&steps, ids).map(|()| steps);
    let steps = conversation.ask(ModelRole::Designer, question, accept).await?.unwrap_or_default();
    Ok(quoted_section("The designer's plan", steps.iter().take(MAX_PLAN_STEPS).map(Note::to_string)))
}

/// The first step that the model-free fixer would try, if it has one.
async fn kit_repair(
    task: &FixTask,
    files: &Files,
    template: Option<&Template>,
    blobs: &Blobs,
) -> Option<Part> {
    let workshop = Workshop::open(task, &[], blobs, template?.clone()).await.ok()?;
    let base = Version { game: files.game.clone(), notes: Vec::new() };
    let proposals = workshop.proposals(&base, &workshop.faults().await.ok()?).await.ok()?;
    let Version { game, notes } = proposals.into_iter().find(|proposal| !workshop.was_rejected(proposal))?;
    let diff = files.diff(&Files::load(game, blobs).await.ok()?);
    let caveat = "It is untested, and knows only the kit's own rules. Take from it what helps.";
    let suggestion = fenced(&format!("{}\n\n{diff}", notes.join("\n")));
    Some(section("What the kit's own repair script suggests", &format!("{caveat}\n\n{suggestion}")))
}

/// The files that findings name come first. A quick repair sees little else.
fn wanted<'a>(task: &FixTask, files: &'a Files, template: Option<&Template>) -> Vec<&'a str> {
    let is_named = |path: &str| {
        let name = format!("{}:", path.rsplit('/').next().unwrap_or(path));
        task.base
            .findings
            .iter()
            .any(|finding| finding.summary.contains(&name) || finding.evidence.contains(&name))
    };
    let kit = template.map(Template::game_files).unwrap_or_default();
    let is_source = |text: &str| text.len() <= MAX_MEAN_LINE_BYTES * text.lines().count();
    let is_narrow = task.base.playtest.is_none() && files.texts().any(|(path, _)| is_named(path));
    let rank = |path: &str, text: &str| match template {
        _ if is_named(path) => Some(0),
        Some(_) if is_narrow => (!kit.contains_key(path)).then_some(1),
        Some(template) if template.is_essential(path) => Some(1),
        Some(_) => kit.get(path).is_none_or(|bytes| bytes != text.as_bytes()).then_some(2),
        None if path == files.game.entry => Some(1),
        None => (is_source(text) && !is_narrow).then_some(if path.ends_with("js") { 2 } else { 3 }),
    };
    let mut ranked: Vec<_> =
        files.texts().filter_map(|(path, text)| Some((rank(path, text)?, path, text.len()))).collect();
    // In a stranger's game, the big files are likely to be libraries.
    ranked.sort_by_key(|&(rank, _, size)| (rank, template.is_none().then_some(size)));
    ranked.into_iter().map(|(_, path, _)| path).collect()
}

/// The number keeps apart, in the cache, two candidates with one approach.
fn approaches(count: u32) -> Vec<Option<Part>> {
    if count <= 1 {
        return vec![None];
    }
    let numbered = (1..=count).zip(prompt("approaches").lines().cycle());
    let part = |(number, approach)| {
        Some(section(
            "Your approach",
            &format!("Several fixes are tried, and yours is number {number}. {approach}"),
        ))
    };
    numbered.map(part).collect()
}
