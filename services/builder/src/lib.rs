//! Turns a spec into the first version: a kit's files, and the data that its script generates. A model,
//! if there is one, goes on from there.

mod model;

use playproof_kit::{Template, template_names};
use playproof_model::{Conversation, conclude};
use playproof_proto::{BuildTask, Candidate, Game, ModelRole, Output, Problem, Reply};

/// Without a model, the version's hash depends only on the spec and the seed.
pub async fn build(task: &BuildTask, conversation: &mut Conversation<'_>) -> anyhow::Result<Reply> {
    let blobs = conversation.blobs;
    let spec = blobs.get(&task.spec).await?;
    let Some(template) = Template::of_run(task.template.as_ref(), spec.template.as_deref(), blobs).await?
    else {
        let hint = format!("choose one with --template: {}", template_names());
        return Ok(Reply::Refused(Problem::new("the spec names no template that this Playproof has", hint)));
    };
    if !conversation.has(ModelRole::Builder) && template.manifest().needs_model {
        return Ok(Reply::Refused(template.lacks_model()));
    }
    let (kit, order, seed) = (template.clone(), spec.clone(), task.seed);
    // The script is pure, so trying again would not help.
    let draft = match tokio::task::spawn_blocking(move || kit.generate(&order, seed)).await? {
        Ok(draft) => draft,
        Err(error) => return Ok(Reply::Refused(template.problem(format!("`generate` failed: {error}")))),
    };

    let manifest = template.manifest();
    let mut files = template.game_files();
    files.insert(manifest.data.file.clone(), draft.source.into());
    let game =
        Game { entry: manifest.entry.clone(), files: blobs.put_files(files).await?, ..Game::default() };
    let generated = Candidate { game: blobs.put(&game).await?, hash: game.hash(), notes: draft.notes };
    if conversation.has(ModelRole::Builder) {
        return conclude(model::build(&spec, &template, generated, conversation).await);
    }
    Ok(Reply::Done(Output::Games(vec![generated])))
}

#[cfg(test)]
mod tests {
    use playproof_proto::{Demand, Direction, Job, Requirement, Spec, Target, Task, Unit};
    use playproof_store::Store;

    use super::*;

    fn spec(template: &Template, targets: &[(&str, f64)]) -> Spec {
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

    fn kits() -> impl Iterator<Item = &'static Template> {
        Template::all().iter().filter(|template| !template.manifest().needs_model)
    }

    async fn hash(spec: &Spec, seed: u64, run: &str) -> String {
        let blobs = Store::in_memory().blobs(&run.parse().unwrap());
        let task = BuildTask { template: None, spec: blobs.put(spec).await.unwrap(), seed };
        let job = Job::new(run.parse().unwrap(), Task::Build(task.clone()), Direction::default(), None);
        match build(&task, &mut Conversation::new(&job, &blobs)).await {
            Ok(Reply::Done(Output::Games(mut games))) => games.remove(0).hash,
            other => panic!("{other:?} for {spec:?}"),
        }
    }

    #[tokio::test]
    async fn the_hash_follows_the_seed_and_not_the_run() {
        for template in kits() {
            let spec = spec(template, &[]);
            assert_eq!(hash(&spec, u64::MAX, "a").await, hash(&spec, u64::MAX, "b").await);
            assert_ne!(hash(&spec, u64::MAX, "a").await, hash(&spec, u64::MAX - 1, "a").await);
        }
    }

    #[tokio::test]
    async fn every_range_in_a_manifest_builds_at_both_ends() {
        for template in kits() {
            let metrics = &template.manifest().metrics;
            let least: Vec<_> = metrics.iter().map(|(name, metric)| (name.as_str(), metric.min)).collect();
            let most: Vec<_> = metrics.iter().map(|(name, metric)| (name.as_str(), metric.max)).collect();
            for targets in least.chunks(1).chain(most.chunks(1)).chain([&least[..], &most[..]]) {
                // One level is enough to try a range, and much quicker.
                let is_set = targets.iter().any(|(metric, _)| *metric == "level_count");
                let targets = [targets, if is_set { &[] } else { &[("level_count", 1.0)] }].concat();
                hash(&spec(template, &targets), 1, "a").await;
            }
        }
    }
}
