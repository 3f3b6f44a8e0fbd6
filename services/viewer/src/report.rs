//! Chooses what goes into one run's report file.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use playproof_proto::{Asset, AssetOutcome, File, Key, Part, RunId, VersionReport};

use crate::{Bundle, Viewer, diff, exchange, files, map, run};

/// With base64 and the rest of the file, this stays under what mail services take.
const FOOTAGE_BYTES: usize = 12 << 20;

/// The best version's footage always goes in. While there is room, it is followed by pictures of assets, other
/// versions' footage from the newest, and the stills that models were shown.
pub async fn run_report(viewer: &Viewer, id: &RunId) -> Result<Bundle> {
    let mut view = run::view(viewer, id).await?;
    // The file will be read on other machines, which need not learn this one's folders.
    view.flags.clear();
    if let Some(name) = Path::new(&view.report.summary.name).file_name() {
        view.report.summary.name = name.to_string_lossy().into_owned();
    }
    let mut bundle = Bundle::new(format!("runs/{id}"));
    bundle.add(format!("runs/{id}"), &view)?;

    let best = view.report.summary.best;
    let overall = best.filter(|best| *best > 1).map(|best| (best as usize, 1));
    for (to, from) in view.bases.iter().map(|(to, from)| (*to, *from)).chain(overall) {
        bundle.add(format!("runs/{id}/diff/{from}/{to}"), &diff::between(viewer, id, from, to).await?)?;
    }

    for number in view.report.versions.iter().map(|version| version.n as usize) {
        bundle.add(format!("runs/{id}/map/{number}"), &map::view(viewer, id, number).await?)?;
    }

    let (best, others): (Vec<_>, Vec<_>) =
        view.report.versions.iter().partition(|version| Some(version.n) == best);
    let mut wanted: Vec<_> = best.into_iter().flat_map(footage).collect();
    let certain = wanted.len();
    wanted.extend(view.report.assets.iter().filter_map(picture));
    wanted.extend(others.into_iter().rev().flat_map(footage));
    for number in 1..=view.report.calls.len() {
        let exchange = exchange::view(viewer, id, number).await?;
        bundle.add(format!("runs/{id}/calls/{number}"), &exchange)?;
        for part in exchange.prompt.parts {
            if let Part::Film(film) = part {
                wanted.extend(film.stills.into_iter().map(|still| still.image));
            }
        }
    }

    let (blobs, mut added, mut size) = (viewer.store.blobs(id), BTreeSet::new(), 0);
    for (index, key) in wanted.iter().enumerate().filter(|(_, key)| added.insert(key.as_str())) {
        let bytes = blobs.get_file(key).await?;
        size += bytes.len();
        if index >= certain && size > FOOTAGE_BYTES {
            break;
        }
        bundle.add_file(key.as_str(), &bytes)?;
    }
    Ok(bundle)
}

fn footage(version: &VersionReport) -> impl Iterator<Item = Key<File>> {
    let of_findings = version.findings.iter().filter_map(|finding| finding.clip.clone());
    of_findings.chain(version.media.clips.iter().map(|clip| clip.video.clone()))
}

fn picture(asset: &Asset) -> Option<Key<File>> {
    let AssetOutcome::Made { file, preview, .. } = &asset.outcome else { return None };
    Some(preview.as_ref().unwrap_or(file).clone()).filter(|key| files::kind_of(key.as_str()).is_some())
}
