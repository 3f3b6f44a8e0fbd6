//! The recorder: the only stage that executes games. A broken game is a reply here, never an error.

mod bench;
mod experiment;
mod film;
mod gathered;
mod integrity;
mod measure;
mod metrics;
mod plan;
mod policy;
mod reduce;
mod sites;
mod steer;
mod supplied;
mod survey;
mod symptoms;
mod tapes;
mod trial;
mod turns;

use std::sync::Arc;

use anyhow::{Result, bail};
use playproof_browser::{Browser, PageError};
use playproof_proto::web::Recording;
use playproof_proto::{
    Claim, ExperimentTask, Finding, Key, Output, PlayTask, Policy, Reply, SavedTape, Verdict,
};
use playproof_store::Blobs;

use crate::gathered::Gathered;
use crate::sites::Sites;
pub use crate::sites::load_site;
use crate::symptoms::Symptom;

#[derive(Debug, Clone)]
pub struct Recorder {
    browser: Browser,
    sites: Arc<Sites>,
}

impl Recorder {
    pub fn new(browser: Browser) -> Self {
        Self { browser, sites: Arc::default() }
    }

    /// Boots the game and presses each key. Only faults that leave nothing to judge are findings here.
    pub async fn smoke(&self, task: &PlayTask, blobs: &Blobs) -> Result<Reply> {
        let game = self.sites.get(&task.game, &self.browser, blobs).await?;
        let sightings = match survey::smoke(&game, task.seed).await {
            Ok(sightings) => sightings,
            Err(PageError::Game(fault)) => vec![Symptom::of_fault(&fault).on(&tapes::empty(task.seed))],
            Err(PageError::System(error)) => return Err(error),
        };
        let mut findings: Vec<Finding> = Vec::new();
        for sighting in sightings.iter().filter(|sighting| !sighting.kind.is_about_a_place()) {
            let claim = Claim::of(sighting, blobs.put(&sighting.tape).await?);
            let finding = Finding::new(claim, Verdict::Confirmed, "seen on a fresh load".to_owned());
            if findings.iter().all(|known| known.id != finding.id) {
                findings.push(finding);
            }
        }
        Ok(Reply::Done(Output::Smoked(findings)))
    }

    /// Asks for each wave of experiments in turn, then reduces them. It opens no page itself.
    pub async fn playtest(
        &self,
        task: &PlayTask,
        policies: Option<&Key<Vec<Policy>>>,
        tapes: &[Key<SavedTape>],
        answers: &[Vec<Output>],
        blobs: &Blobs,
    ) -> Result<Reply> {
        // The user's tapes are a wave of their own, ahead of the bots'.
        let Some((of_tapes, answers)) = answers.split_at_checked(usize::from(!tapes.is_empty())) else {
            return Ok(Reply::Need(task.tasks(supplied::experiments(tapes, blobs).await?)));
        };
        let spec = blobs.get(&task.spec).await?;
        let mut gathered = Gathered {
            seed: task.seed,
            aims: spec.aims.clone(),
            must_be_won: !spec.not_applicable.contains("completable"),
            ..Gathered::default()
        };
        recordings(answers, blobs).await?.into_iter().for_each(|recording| gathered.add(recording));
        if answers.len() < plan::WAVES {
            let wave = plan::wave(answers.len(), &gathered, blobs).await?;
            if !wave.is_empty() {
                return Ok(Reply::Need(task.tasks(wave)));
            }
        }
        let page = blobs.get(&task.game).await?.entry;
        let mut playtest = reduce::reduce(&gathered, &page);
        let (notes, tape_footage) =
            supplied::add(tapes, &recordings(of_tapes, blobs).await?, &mut gathered, blobs).await?;
        if !tapes.is_empty() {
            let state_hash = playtest.summary.state_hash;
            playtest = reduce::reduce(&gathered, &page);
            playtest.summary.state_hash = state_hash;
        }
        let mut policy_footage = Vec::new();
        if let Some(policies) = policies {
            let policies = blobs.get(policies).await?;
            playtest = policy::with_policies(playtest, &mut gathered, &policies);
            policy_footage.extend(policies.into_iter().filter_map(|policy| policy.footage));
        }
        if let Some((probes, notes)) = gathered.measured.take() {
            playtest.measurements.extend(probes.measurements);
            playtest.summary.notes.extend(notes);
        } else if playtest.summary.reached_gameplay && measure::is_wanted(&spec) {
            let (spec, playtest) = (task.spec.clone(), blobs.put(&playtest).await?);
            return Ok(Reply::Need(
                task.tasks(vec![playproof_proto::web::Experiment::Measure { spec, playtest }]),
            ));
        }
        // The reel opens with the play that was filmed last: the best.
        let mut footage = gathered.footage;
        if !gathered.personas.is_empty() {
            footage.reverse();
        }
        footage.extend(policy_footage);
        footage.splice(0..0, tape_footage);
        playtest.summary.notes.extend(notes);
        Ok(Reply::Done(Output::Played { playtest: blobs.put(&playtest).await?, footage }))
    }

    pub async fn experiment(&self, task: &ExperimentTask, blobs: &Blobs) -> Result<Reply> {
        let game = self.sites.get(&task.game, &self.browser, blobs).await?;
        let recording = experiment::run(&game, task.seed, &task.experiment, blobs).await?;
        Ok(Reply::Done(Output::Recorded(blobs.put(&recording).await?)))
    }
}

async fn recordings(answers: &[Vec<Output>], blobs: &Blobs) -> Result<Vec<Recording>> {
    let mut recordings = Vec::new();
    for output in answers.iter().flatten() {
        let Output::Recorded(recording) = output else { bail!("an experiment gave no recording") };
        recordings.push(blobs.get(recording).await?);
    }
    Ok(recordings)
}
