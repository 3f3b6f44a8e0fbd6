//! Reads and rewrites the baseline file that a team commits.

use std::path::Path;

use anyhow::{Context, Result};
use playproof_proto::codec::FORMAT;
use playproof_proto::{Baseline, Finding, KnownFinding, Problem};
use playproof_settings::read_text;
use playproof_store::Blobs;

pub fn read(path: &Path) -> Result<Baseline, Problem> {
    if !path.exists() {
        let cause = format!("the baseline {} does not exist", path.display());
        return Err(Problem::new(cause, "add --update-baseline to create it"));
    }
    let invalid =
        |cause: String, hint| Problem::new(format!("the baseline {} {cause}", path.display()), hint);
    let baseline: Baseline = serde_json::from_str(&read_text(path, "baseline")?).map_err(|error| {
        invalid(format!("is not valid: {error}"), "mend it, or restore it from version control")
    })?;
    if baseline.format != FORMAT {
        return Err(invalid(format!("has format {}, not {FORMAT}", baseline.format), "upgrade Playproof"));
    }
    Ok(baseline)
}

pub fn empty() -> Baseline {
    Baseline { format: FORMAT, findings: Vec::new() }
}

/// Accepts the confirmed findings. Those that are gone stay, unaccepted, so that their tapes guard the fix.
pub async fn update(path: &Path, old: Baseline, findings: &[Finding], blobs: &Blobs) -> Result<()> {
    let confirmed: Vec<_> = findings.iter().filter(|finding| finding.is_confirmed()).collect();
    let gone =
        old.findings.into_iter().filter(|known| confirmed.iter().all(|finding| finding.id != known.id));
    let mut known: Vec<_> = gone.map(|known| KnownFinding { accepted: false, ..known }).collect();
    for Finding { id, kind, subject, summary, test, place, tape, .. } in confirmed.into_iter().cloned() {
        let tape = match tape {
            Some(key) => Some(blobs.get(&key).await?),
            None => None,
        };
        known.push(KnownFinding { id, kind, subject, summary, accepted: true, test, place, tape });
    }
    known.sort_by(|a, b| a.id.cmp(&b.id));
    // A line for each finding keeps diffs readable; a pretty printer would give each key press four.
    let lines = known.iter().map(|finding| Ok(format!("\n  {}", serde_json::to_string(finding)?)));
    let lines = lines.collect::<Result<Vec<_>>>()?.join(",");
    let text = format!("{{\"format\": {FORMAT}, \"findings\": [{lines}\n]}}\n");
    // Written beside the old file and moved over it, so that a crash leaves one of the two.
    let draft = path.with_added_extension("new");
    let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, path));
    written.with_context(|| format!("cannot write the baseline {}", path.display()))
}
