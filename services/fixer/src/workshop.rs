//! What one repair works with: the task's inputs, the kit's script, and the recorders' answers so far.

use std::sync::Arc;

use anyhow::anyhow;
use playproof_kit::{Draft, Fault, Template};
use playproof_proto::web::Playtest;
use playproof_proto::{Demand, FindingKind, FixTask, Game, Output, Spec, Target, Task};
use playproof_store::{Blobs, StoreError};

/// Why a repair stops short of a new version.
pub enum Halt {
    Need(Vec<Task>),
    NoFix(String),
    Failed(anyhow::Error),
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.into())
    }
}

/// A game, with the changes that led to it.
#[derive(Clone)]
pub struct Version {
    pub game: Game,
    pub notes: Vec<String>,
}

pub struct Workshop<'a> {
    pub task: &'a FixTask,
    pub blobs: &'a Blobs,
    pub template: Template,
    pub spec: Arc<Spec>,
    /// Of the version being repaired. Empty when only the smoke test has run.
    pub playtest: Playtest,
    rejected: Vec<Game>,
    answers: std::slice::Iter<'a, Vec<Output>>,
}

impl<'a> Workshop<'a> {
    pub async fn open(
        task: &'a FixTask,
        answers: &'a [Vec<Output>],
        blobs: &'a Blobs,
        template: Template,
    ) -> Result<Self, Halt> {
        let spec = Arc::new(blobs.get(&task.spec).await?);
        let playtest = match &task.base.playtest {
            Some(key) => blobs.get(key).await?,
            None => Playtest::default(),
        };
        let mut rejected = Vec::new();
        for attempt in &task.rejected {
            rejected.push(blobs.get(&attempt.game).await?);
        }
        Ok(Self { task, blobs, template, spec, playtest, rejected, answers: answers.iter() })
    }

    pub async fn faults(&self) -> Result<Vec<Fault>, Halt> {
        let mut faults = Vec::new();
        for finding in self.task.base.findings.iter().filter(|finding| finding.is_confirmed()) {
            let tape = match &finding.tape {
                Some(key) => Some(self.blobs.get(key).await?),
                None => None,
            };
            let target = self.target(&finding.subject).filter(|_| finding.kind == FindingKind::SpecMismatch);
            let measurement = target.and_then(|target| self.playtest.measurements.get(&target.metric));
            faults.push(Fault {
                id: finding.id.clone(),
                kind: finding.kind,
                subject: finding.subject.clone(),
                place: finding.place,
                tape,
                metric: target.map(|target| target.metric.clone()),
                measured: measurement.map(|measurement| measurement.value),
            });
        }
        Ok(faults)
    }

    pub fn target(&self, check: &str) -> Option<&Target> {
        match &self.spec.requirements.iter().find(|requirement| requirement.id == check)?.demand {
            Demand::Measure(target) => Some(target),
            _ => None,
        }
    }

    pub fn was_rejected(&self, version: &Version) -> bool {
        self.rejected.contains(&version.game)
    }

    /// The outputs of these tasks, if an earlier call asked for them.
    pub fn ask(&mut self, tasks: Vec<Task>) -> Result<&'a [Output], Halt> {
        self.answers.next().map(Vec::as_slice).ok_or(Halt::Need(tasks))
    }

    /// The versions that the kit's script proposes as the next step from this one.
    pub async fn proposals(&self, from: &Version, faults: &[Fault]) -> Result<Vec<Version>, Halt> {
        let file = &self.template.manifest().data.file;
        let source = self.blobs.get_file(&from.game.files[file]).await?;
        let (template, spec, seed, faults) =
            (self.template.clone(), self.spec.clone(), self.task.seed, faults.to_vec());
        let drafts = tokio::task::spawn_blocking(move || template.repair(&spec, seed, &source, &faults))
            .await
            .map_err(|error| Halt::Failed(anyhow!(error)))?
            .map_err(|error| Halt::NoFix(format!("the builtin fixer cannot work with {file}: {error}")))?;
        let mut versions = Vec::new();
        for Draft { source, notes } in drafts {
            let mut version = from.clone();
            self.write(&mut version, file, source.into_bytes()).await?;
            version.notes.extend(notes);
            versions.push(version);
        }
        Ok(versions)
    }

    pub async fn write(&self, version: &mut Version, path: &str, bytes: Vec<u8>) -> Result<(), Halt> {
        version.game.files.extend(self.blobs.put_files([(path.to_owned(), bytes.into())].into()).await?);
        Ok(())
    }
}
