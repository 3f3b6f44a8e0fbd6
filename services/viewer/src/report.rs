//! Chooses what goes into one run's report file.

use std::collections::BTreeSet;

use anyhow::Result;
use playproof_proto::{File, Key, Part, RunId, VersionReport};

use crate::{Bundle, Viewer, diff, exchange, run};

/// With base64 and the rest of the file, this stays under what mail services take.
const FOOTAGE_BYTES: usize = 12 << 20;

/// The best version's footage always goes in. Other versions' follows, newest first, and then the stills that
/// models were shown, for as long as there is room.
pub async fn run_report(viewer: &Viewer, id: &RunId) -> Result<Bundle> {
    let mut view = run::view(viewer, id).await?;
    // The file will be read on other machines.
    view.flags.clear();
    let mut bundle = Bundle::new(format!("runs/{id}"));
    bundle.add(format!("runs/{id}"), &view)?;

    let best = view.report.summary.best;
    let overall = best.filter(|best| *best > 1).map(|best| (best as usize, 1));
    for (to, from) in view.bases.iter().map(|(to, from)| (*to, *from)).chain(overall) {
        bundle.add(format!("runs/{id}/diff/{from}/{to}"), &diff::between(viewer, id, from, to).await?)?;
    }

    let (best, others): (Vec<_>, Vec<_>) =
        view.report.versions.iter().partition(|version| Some(version.n) == best);
    let mut wanted: Vec<_> = best.into_iter().flat_map(footage).collect();
    let certain = wanted.len();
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
