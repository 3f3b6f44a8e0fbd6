//! A run as it is shown to people and programs.

use playproof_proto::{Report, RunState, Summary, VersionReport};

use crate::run::Run;

impl Run {
    pub fn summary(&self) -> Summary {
        Summary {
            run: self.id.clone(),
            state: if self.is_waiting() { RunState::Waiting } else { self.state },
            reason: self.reason.clone(),
            name: self.request.name.clone(),
            title: self.title.clone(),
            model: self.request.model.clone(),
            roles: self
                .request
                .direction
                .cast
                .iter()
                .map(|(role, cast)| (*role, cast.model.clone()))
                .collect(),
            usage: self.usage(),
            started: self.started,
            seconds: self.running_seconds(),
            target: self.request.rubric.target,
            best: self.best_index().map(|index| index as u32 + 1),
            score: self.best().map(|best| best.score),
        }
    }

    /// Leaves out a version of which nothing is known yet.
    pub fn report(&self) -> Report {
        let known =
            (1..).zip(self.versions.iter().cloned()).filter(|(_, version)| !version.reason.is_empty());
        let versions = known.map(|(n, version)| VersionReport {
            n,
            round: version.round,
            hash: version.hash,
            score: version.score,
            kept: version.kept,
            reason: version.reason,
            notes: version.notes,
            checks: version.judgement.checks,
            findings: version.judgement.findings,
            fixed: version.judgement.fixed,
            play: version.judgement.play,
            media: version.media,
        });
        Report { summary: self.summary(), versions: versions.collect(), calls: self.calls.clone() }
    }
}
