//! A run as it is shown to people and programs.

use playproof_proto::{JobReport, JobState, Report, RunState, Summary, VersionReport};

use crate::run::{Progress, Run, Tracked};

impl Run {
    pub fn summary(&self) -> Summary {
        Summary {
            run: self.id.clone(),
            trace: self.id.trace_id(),
            state: if self.is_waiting() { RunState::Waiting } else { self.state },
            reason: self.reason.clone(),
            name: self.request.name.clone(),
            title: self.title.clone(),
            batch: self.request.batch.clone(),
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
            tally: self.request.batch.is_some().then(|| self.tally()),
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
        let jobs = self.jobs.values().map(|Tracked { job, progress }| JobReport {
            job: job.id.clone(),
            stage: job.task.stage(),
            task: job.task.label(),
            retry: job.retry,
            state: match progress {
                Progress::Open => JobState::Open,
                Progress::Needing(_) | Progress::Waiting(_) => JobState::Waiting,
                Progress::Failed(cause) => JobState::Failed { cause: cause.clone() },
            },
        });
        Report {
            summary: self.summary(),
            versions: versions.collect(),
            calls: self.calls.clone(),
            assets: self.assets.clone(),
            jobs: jobs.collect(),
        }
    }
}
