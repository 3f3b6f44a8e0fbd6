//! Mends faults in a kit game's code by putting back the kit's own files.

use playproof_kit::Fault;
use playproof_proto::{ASSETS_FILE, FindingKind, Output, PlayTask, Task, content_hash};

use crate::workshop::{Halt, Version, Workshop};

/// Restores as few files as clear the faults that only code can cause, so that harmless edits stay.
pub async fn restore(workshop: &mut Workshop<'_>, base: &Version, faults: &[Fault]) -> Result<Version, Halt> {
    let in_code: Vec<_> = faults.iter().filter(|fault| is_in_code(fault.kind)).cloned().collect();
    let edited = edited_files(workshop, base);
    if in_code.is_empty() || edited.is_empty() || !workshop.proposals(base, &in_code).await?.is_empty() {
        return Ok(base.clone());
    }

    let mut singles = Vec::new();
    for path in &edited {
        singles.push(with_restored(workshop, base, std::slice::from_ref(path), &in_code).await?);
    }
    singles.retain(|version| !workshop.was_rejected(version));
    // Only what the smoke test found can it show to be gone.
    if edited.len() > 1 && !singles.is_empty() && in_code.iter().all(|fault| is_smoked(fault.kind)) {
        let mut tasks = Vec::new();
        for version in &singles {
            let game = workshop.blobs.put(&version.game).await?;
            tasks.push(Task::Smoke(PlayTask {
                game,
                spec: workshop.task.spec.clone(),
                seed: workshop.task.seed,
            }));
        }
        let is_clean = |output: &Output| matches!(output, Output::Smoked(faults) if faults.is_empty());
        if let Some(index) = workshop.ask(tasks)?.iter().position(is_clean) {
            return Ok(singles.swap_remove(index));
        }
    }
    with_restored(workshop, base, &edited, &in_code).await
}

/// `None` if every file is the kit's own, or if that was tried before.
pub async fn restore_all(
    workshop: &Workshop<'_>,
    base: &Version,
    faults: &[Fault],
) -> Result<Option<Version>, Halt> {
    let edited = edited_files(workshop, base);
    let restored = with_restored(workshop, base, &edited, faults).await?;
    Ok((!edited.is_empty() && !workshop.was_rejected(&restored)).then_some(restored))
}

fn is_smoked(kind: FindingKind) -> bool {
    matches!(kind, FindingKind::BootFailure | FindingKind::RuntimeError | FindingKind::Hang)
}

fn is_in_code(kind: FindingKind) -> bool {
    use FindingKind::*;
    is_smoked(kind)
        || matches!(
            kind,
            BlankScreen
                | InputIgnored
                | Nondeterministic
                | RefreshRateDependent
                | OutOfBounds
                | InsideSolid
                | FalseReport
        )
}

fn edited_files(workshop: &Workshop<'_>, base: &Version) -> Vec<String> {
    let is_intact = |path: &str, bytes: &[u8]| {
        // Generated art is meant to differ from the kit's empty file.
        base.game.files.get(path).is_some_and(|key| path == ASSETS_FILE || key.hash() == content_hash(bytes))
    };
    let files = workshop.template.game_files().into_iter();
    files.filter(|(path, bytes)| !is_intact(path, bytes)).map(|(path, _)| path).collect()
}

async fn with_restored(
    workshop: &Workshop<'_>,
    base: &Version,
    paths: &[String],
    faults: &[Fault],
) -> Result<Version, Halt> {
    let files = workshop.template.game_files();
    let mut version = base.clone();
    for path in paths {
        workshop.write(&mut version, path, files[path].to_vec()).await?;
    }
    let ids: Vec<_> = faults.iter().map(|fault| fault.id.as_str()).collect();
    version.notes.push(format!("{}: restored {} from the kit", ids.join(", "), paths.join(", ")));
    Ok(version)
}
