//! Turns a spec into the first version: a kit's files, and the data that its script generates. A model,
//! if there is one, goes on from there.

mod model;

use std::collections::BTreeMap;

use anyhow::Context;
use playproof_kit::Template;
use playproof_model::{Conversation, conclude};
use playproof_proto::{BuildTask, Candidate, Game, ModelRole, Output, Problem, Reply};

/// Without a model, the version's hash depends only on the spec and the seed.
pub async fn build(task: &BuildTask, conversation: &mut Conversation<'_>) -> anyhow::Result<Reply> {
    let blobs = conversation.blobs;
    let spec = blobs.get(&task.spec).await?;
    let Some(template) = spec.template.as_deref().and_then(Template::named) else {
        let names: Vec<_> = Template::all().into_iter().map(Template::name).collect();
        let hint = format!("choose one with --template: {}", names.join(", "));
        return Ok(Reply::Refused(Problem::new("the spec names no template that this Playproof has", hint)));
    };
    let (order, seed) = (spec.clone(), task.seed);
    let draft = tokio::task::spawn_blocking(move || template.generate(&order, seed))
        .await?
        .with_context(|| format!("the generator of {} failed", template.name()))?;

    let manifest = template.manifest();
    let mut files: BTreeMap<_, _> =
        template.game_files().into_iter().map(|(path, bytes)| (path.to_owned(), bytes.into())).collect();
    files.insert(manifest.data.file.clone(), draft.source.into());
    let game =
        Game { entry: manifest.entry.clone(), files: blobs.put_files(files).await?, ..Game::default() };
    let generated = Candidate { game: blobs.put(&game).await?, hash: game.hash(), notes: draft.notes };
    if conversation.has(ModelRole::Builder) {
        return conclude(model::build(&spec, template, generated, conversation).await);
    }
    Ok(Reply::Done(Output::Games(vec![generated])))
}

#[cfg(test)]
mod tests {
    use playproof_proto::{Demand, Direction, Job, Requirement, Spec, Target, Task, Unit};
    use playproof_store::Store;

    use super::*;

    fn spec(template: Template, targets: &[(&str, f64)]) -> Spec {
        let requirements = targets.iter().map(|&(metric, value)| {
            let unit = Unit { name: String::new(), scale: 1.0 };
            let target =
                Target { metric: metric.to_owned(), value, min: Some(value), max: Some(value), unit };
            Requirement {
                id: metric.to_owned(),
                line: 1,
                text: String::new(),
                demand: Demand::Measure(target),
            }
        });
        Spec {
            template: Some(template.name().to_owned()),
            requirements: requirements.collect(),
            ..Spec::default()
        }
    }

    async fn hash(spec: &Spec, seed: u64, run: &str) -> String {
        let blobs = Store::in_memory().blobs(&run.parse().unwrap());
        let task = BuildTask { spec: blobs.put(spec).await.unwrap(), seed };
        let job = Job::new(run.parse().unwrap(), Task::Build(task.clone()), Direction::default(), None);
        match build(&task, &mut Conversation::new(&job, &blobs)).await {
            Ok(Reply::Done(Output::Games(mut games))) => games.remove(0).hash,
            other => panic!("{other:?} for {spec:?}"),
        }
    }

    #[tokio::test]
    async fn the_hash_follows_the_seed_and_not_the_run() {
        for template in Template::all() {
            let spec = spec(template, &[]);
            assert_eq!(hash(&spec, u64::MAX, "a").await, hash(&spec, u64::MAX, "b").await);
            assert_ne!(hash(&spec, u64::MAX, "a").await, hash(&spec, u64::MAX - 1, "a").await);
        }
    }

    #[tokio::test]
    async fn every_range_in_a_manifest_builds_at_both_ends() {
        for template in Template::all() {
            let metrics = &template.manifest().metrics;
            let least: Vec<_> = metrics.iter().map(|(name, metric)| (name.as_str(), metric.min)).collect();
            let most: Vec<_> = metrics.iter().map(|(name, metric)| (name.as_str(), metric.max)).collect();
            for targets in least.chunks(1).chain(most.chunks(1)).chain([&least[..], &most[..]]) {
                hash(&spec(template, targets), 1, "a").await;
            }
        }
    }
}
