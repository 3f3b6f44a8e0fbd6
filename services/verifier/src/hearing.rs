//! Runs the tests that need more play, all in one wave of recorder jobs.

use anyhow::{Context, Result, bail};
use playproof_expression::{evaluate, needs_replay};
use playproof_proto::web::{Experiment, Playback, Recording, Ruling, Sighting, Trial};
use playproof_proto::{Claim, FindingKind, Key, Output, Tape};
use playproof_store::Blobs;

use crate::case::Case;
use crate::docket::{Charge, Inquiry};
use crate::findings::Heard;

/// Together these stay within the number of jobs that one need may open.
const MAX_TRIAL_JOBS: usize = 24;
const MAX_REPLAYS: usize = 40;

type Stretch = (Key<Tape>, (u32, u32));

/// The distinct trials and replays that the inquiries call for.
#[derive(Default)]
pub struct Agenda {
    trials: Vec<Trial>,
    replays: Vec<Stretch>,
}

/// What came of an agenda.
pub struct Hearing {
    rulings: Vec<(Trial, Ruling)>,
    playbacks: Vec<(Stretch, Playback)>,
}

impl Agenda {
    pub fn add(&mut self, inquiry: &Inquiry) {
        match inquiry {
            Inquiry::Trial(trial) if !self.trials.contains(trial) => self.trials.push(trial.clone()),
            Inquiry::Expression { cel, tape, ticks } if needs_replay(cel) => {
                let stretch = (tape.clone(), *ticks);
                if self.replays.len() < MAX_REPLAYS && !self.replays.contains(&stretch) {
                    self.replays.push(stretch);
                }
            }
            Inquiry::Settled(_) | Inquiry::Trial(_) | Inquiry::Expression { .. } => {}
        }
    }

    fn batches(&self) -> impl Iterator<Item = &[Trial]> {
        self.trials.chunks(self.trials.len().div_ceil(MAX_TRIAL_JOBS).max(1))
    }

    pub fn experiments(&self) -> Vec<Experiment> {
        let trials = self.batches().map(|batch| Experiment::Trials(batch.to_vec()));
        let replays = self.replays.iter().cloned().map(|(tape, ticks)| Experiment::Replay { tape, ticks });
        trials.chain(replays).collect()
    }

    /// `outputs` answer `experiments`, in order.
    pub async fn hear(self, outputs: &[Output], blobs: &Blobs) -> Result<Hearing> {
        let mut outputs = outputs.iter();
        let mut hearing = Hearing { rulings: Vec::new(), playbacks: Vec::new() };
        for batch in self.batches() {
            let Recording::Tested(tested) = recording(outputs.next(), blobs).await? else {
                bail!("a recorder answered a trial with something else");
            };
            let rulings = tested.rulings.into_iter().map(|(_, ruling)| ruling);
            hearing.rulings.extend(batch.iter().cloned().zip(rulings));
        }
        for stretch in self.replays {
            if let Recording::Playback(playback) = recording(outputs.next(), blobs).await? {
                hearing.playbacks.push((stretch, playback));
            }
        }
        Ok(hearing)
    }
}

pub async fn recording(output: Option<&Output>, blobs: &Blobs) -> Result<Recording> {
    let Some(Output::Recorded(key)) = output else { bail!("a recorder's answer is missing") };
    Ok(blobs.get(key).await?)
}

impl Hearing {
    /// The value of an expression, or why it has none.
    pub fn value(&self, case: &Case, cel: &str, tape: &Key<Tape>, ticks: (u32, u32)) -> Result<bool, String> {
        let playback = self.playbacks.iter().find(|((played, range), _)| played == tape && *range == ticks);
        if playback.is_none() && needs_replay(cel) {
            return Err("its tape could not be replayed".to_owned());
        }
        evaluate(cel, &case.playtest, playback.map(|(_, playback)| playback))
    }

    pub async fn rule(&self, case: &Case, charge: Charge, inquiry: Inquiry, blobs: &Blobs) -> Result<Heard> {
        let ruling = match inquiry {
            Inquiry::Settled(ruling) => ruling,
            Inquiry::Trial(trial) => {
                let ruled = self.rulings.iter().find(|(tried, _)| *tried == trial);
                ruled.context("a recorder left a trial out")?.1.clone()
            }
            Inquiry::Expression { cel, tape, ticks } => {
                return self.rule_on_expression(case, charge, &cel, (tape, ticks), blobs).await;
            }
        };
        let proven = match ruling.sighting() {
            Some(sighting) => Some(Claim::of(sighting, blobs.put(&sighting.tape).await?)),
            None => None,
        };
        Ok(Heard { charge, ruling, proven })
    }

    /// A true expression proves itself and no more, so it cannot borrow the severity of a built-in kind.
    async fn rule_on_expression(
        &self,
        case: &Case,
        charge: Charge,
        cel: &str,
        (tape, ticks): Stretch,
        blobs: &Blobs,
    ) -> Result<Heard> {
        let evidence = |truth| format!("`{cel}` is {truth} over ticks {} to {}", ticks.0, ticks.1);
        let (ruling, proven) = match self.value(case, cel, &tape, ticks) {
            Err(reason) => (Ruling::undecided(reason), None),
            Ok(false) => {
                (Ruling::Absent { evidence: evidence(false), reached: charge.claim.place.is_none() }, None)
            }
            Ok(true) => {
                let played = blobs.get(&tape).await?;
                let ticks = (ticks.0, ticks.1.min(played.ticks));
                let claim = Claim {
                    kind: FindingKind::Other,
                    tape: Some(tape.clone()),
                    ticks,
                    ..charge.claim.clone()
                };
                let Claim { kind, subject, summary, place, .. } = claim.clone();
                let sighting = Sighting { kind, subject, summary, tape: played, place };
                (Ruling::Shown { sighting, evidence: evidence(true) }, Some(claim))
            }
        };
        Ok(Heard { charge, ruling, proven })
    }
}
