//! Repairs a kit game from its confirmed findings. The kit's script proposes, and play picks among the proposals.
//! With a `model`, any game can be repaired.

mod data;
mod files;
mod model;
#[cfg(test)]
mod tests;
mod workshop;

use playproof_kit::Template;
use playproof_model::{Conversation, conclude};
use playproof_proto::{Candidate, FixTask, Game, ModelRole, Output, Reply, content_hash};
use playproof_store::Blobs;

use crate::workshop::{Halt, Version, Workshop};

/// Each call works from the beginning, and gets one `Need` further than the call before.
pub async fn fix(task: &FixTask, conversation: &mut Conversation<'_>) -> anyhow::Result<Reply> {
    if conversation.has(ModelRole::Fixer) {
        return conclude(model::fix(task, conversation).await);
    }
    fix_by_kit(task, conversation.answers(), conversation.blobs).await
}

async fn fix_by_kit(task: &FixTask, answers: &[Vec<Output>], blobs: &Blobs) -> anyhow::Result<Reply> {
    match repair(task, answers, blobs).await {
        Ok(Version { game, notes }) => Ok(Reply::Done(Output::Games(vec![Candidate {
            game: blobs.put(&game).await?,
            hash: game.hash(),
            notes,
        }]))),
        Err(Halt::Need(tasks)) => Ok(Reply::Need(tasks)),
        Err(Halt::NoFix(reason)) => Ok(Reply::Done(Output::NoFix { reason })),
        Err(Halt::Failed(error)) => Err(error),
    }
}

async fn repair(task: &FixTask, answers: &[Vec<Output>], blobs: &Blobs) -> Result<Version, Halt> {
    let game = blobs.get(&task.base.game).await?;
    let kit = template_of(&game, task, blobs).await.map_err(Halt::Failed)?;
    let Some(template) = kit.filter(|kit| !kit.manifest().needs_model) else {
        let reason =
            "the builtin fixer repairs only games made from one of Playproof's kits, and this is not one";
        return Err(Halt::NoFix(reason.to_owned()));
    };
    let mut workshop = Workshop::open(task, answers, blobs, template).await?;
    let faults = workshop.faults().await?;
    if faults.is_empty() {
        return Err(Halt::NoFix("no confirmed finding is left to work from".to_owned()));
    }

    let base = Version { game, notes: Vec::new() };
    let restored = files::restore(&mut workshop, &base, &faults).await?;
    let repaired = data::repair(&mut workshop, restored, &faults).await?;
    if repaired.game != base.game && !workshop.was_rejected(&repaired) {
        return Ok(repaired);
    }
    // Edited code can cause any fault, and no change to the data would help.
    if let Some(restored) = files::restore_all(&workshop, &base, &faults).await? {
        return Ok(restored);
    }
    let ids: Vec<_> = faults.iter().map(|fault| fault.id.as_str()).collect();
    let untried = if task.rejected.is_empty() { "" } else { " untried" };
    Err(Halt::NoFix(format!("the builtin fixer has no{untried} repair for {}", ids.join(", "))))
}

/// The run's own template if the game is made from it, or else the embedded one that it is most like.
async fn template_of(game: &Game, task: &FixTask, blobs: &Blobs) -> anyhow::Result<Option<Template>> {
    let designed = blobs.get(&task.spec).await?.template;
    let own = Template::of_run(task.template.as_ref(), designed.as_deref(), blobs).await?;
    let likeliest = Template::all().iter().filter_map(|template| Some((likeness(game, template)?, template)));
    let likeliest = likeliest.max_by_key(|(likeness, _)| *likeness).map(|(_, template)| template.clone());
    Ok(own.filter(|own| likeness(game, own).is_some()).or(likeliest))
}

/// How many of the kit's files the game has unchanged, if it has most of them. Some may have been edited or lost.
fn likeness(game: &Game, template: &Template) -> Option<usize> {
    let files = template.game_files();
    let present: Vec<_> =
        files.iter().filter_map(|(path, bytes)| Some((game.files.get(path)?, bytes))).collect();
    let unchanged = present.iter().filter(|(key, bytes)| key.hash() == content_hash(bytes)).count();
    (game.files.contains_key(&template.manifest().data.file) && 2 * present.len() > files.len())
        .then_some(unchanged)
}
