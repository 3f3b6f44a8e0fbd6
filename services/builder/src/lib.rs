//! Turns a spec into the first version: a kit's files, and the data that its script generates.

use std::collections::BTreeMap;

use anyhow::Context;
use playproof_kit::Template;
use playproof_proto::{BuildTask, Game, Output, Problem, Reply};
use playproof_store::Blobs;

/// The version's hash depends only on the spec and the seed.
pub async fn build(task: &BuildTask, blobs: &Blobs) -> anyhow::Result<Reply> {
    let spec = blobs.get(&task.spec).await?;
    let Some(template) = spec.template.as_deref().and_then(Template::named) else {
        let names: Vec<_> = Template::all().into_iter().map(Template::name).collect();
        let hint = format!("choose one with --template: {}", names.join(", "));
        return Ok(Reply::Refused(Problem::new("the spec names no template that this Playproof has", hint)));
    };
    let seed = task.seed;
    let draft = tokio::task::spawn_blocking(move || template.generate(&spec, seed))
        .await?
        .with_context(|| format!("the generator of {} failed", template.name()))?;

    let manifest = template.manifest();
    let mut files: BTreeMap<_, _> =
        template.game_files().into_iter().map(|(path, bytes)| (path.to_owned(), bytes.into())).collect();
    files.insert(manifest.data.file.clone(), draft.source.into());
    let game =
        Game { entry: manifest.entry.clone(), files: blobs.put_files(files).await?, ..Game::default() };
    Ok(Reply::Done(Output::Game { game: blobs.put(&game).await?, hash: game.hash(), notes: draft.notes }))
}
