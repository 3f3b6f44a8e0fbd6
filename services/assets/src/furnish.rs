//! Has each of a spec's assets made, and writes them into a version.

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use playproof_proto::{
    ASSETS_FILE, Asset, AssetOutcome, AssetPlan, AssetRequest, AssetTask, Candidate, FurnishTask, Game, Job,
    Output, Reply, Shape, Task,
};
use playproof_store::Blobs;
use serde_json::json;

pub async fn furnish(task: &FurnishTask, job: &Job, blobs: &Blobs) -> Result<Reply> {
    let plan = job.direction.assets.as_ref().context("the run has no asset service")?;
    let requests = blobs.get(&task.spec).await?.assets;
    let mut game = blobs.get(&task.version.game).await?;
    let denials = denials(&requests, plan, &task.earlier, &game);
    let Some(outputs) = job.answers.first() else {
        let granted = requests.iter().zip(&denials).filter(|(_, denial)| denial.is_none());
        let tasks = granted.map(|(request, _)| Task::Asset(AssetTask { request: request.clone(), waits: 0 }));
        return Ok(Reply::Need(tasks.collect()));
    };

    let (mut outputs, mut assets) = (outputs.iter(), Vec::new());
    for (request, denial) in requests.iter().zip(denials) {
        assets.push(match denial {
            Some(cause) => Asset {
                name: request.name.clone(),
                service: plan.maker(request).unwrap_or_default().to_owned(),
                paid_requests: 0,
                outcome: AssetOutcome::Failed { cause },
            },
            None => match outputs.next() {
                Some(Output::Asset(asset)) => asset.clone(),
                _ => bail!("an asset's job gave no asset"),
            },
        });
    }
    // A supplied game keeps the art that it came with, until this run has some to give or has given some.
    let is_made = |asset: &Asset| matches!(asset.outcome, AssetOutcome::Made { .. });
    if assets.iter().any(is_made) || !task.earlier.is_empty() {
        let script = script(&requests, &assets, blobs).await?;
        game.files.extend(blobs.put_files([(ASSETS_FILE.to_owned(), script.into())].into()).await?);
    }
    let version =
        Candidate { game: blobs.put(&game).await?, hash: game.hash(), notes: task.version.notes.clone() };
    Ok(Reply::Done(Output::Furnished { version, assets }))
}

/// For each request, why it is not to be made.
fn denials(
    requests: &[AssetRequest],
    plan: &AssetPlan,
    earlier: &[AssetRequest],
    game: &Game,
) -> Vec<Option<String>> {
    let mut begun = earlier.len();
    let deny = |request| match plan.maker(request) {
        _ if !game.files.contains_key(ASSETS_FILE) => {
            Some(format!("the game has no {ASSETS_FILE} to put it in"))
        }
        Err(lack) => Some(lack.to_owned()),
        Ok(_) if earlier.contains(request) => None,
        Ok(_) => {
            begun += 1;
            let limit = plan.limit;
            (begun > limit as usize)
                .then(|| format!("it is past the run's limit of {limit}; raise it with --max-assets"))
        }
    };
    requests.iter().map(deny).collect()
}

/// A page opened from a disk can neither fetch a file nor read its pixels, but it can do both with a `data:` URL.
async fn script(requests: &[AssetRequest], assets: &[Asset], blobs: &Blobs) -> Result<String> {
    let mut script = "// Generated art, by slot.\nconst ASSETS = {\n".to_owned();
    for (request, asset) in requests.iter().zip(assets) {
        let AssetOutcome::Made { file, .. } = &asset.outcome else { continue };
        let kind =
            if let Shape::Model { .. } = request.slot.shape { "model/gltf-binary" } else { "image/png" };
        let encoded = STANDARD.encode(blobs.get_file(file).await?);
        script += &format!("  {}: \"data:{kind};base64,{encoded}\",\n", json!(asset.name));
    }
    Ok(script + "};\n")
}
