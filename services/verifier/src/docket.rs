//! Gathers everything that is said to be wrong, and decides how each thing is to be tested.

use anyhow::Result;
use playproof_proto::web::{Ruling, Trial};
use playproof_proto::{Claim, FindingKind, Key, Tape, Test, VerifyTask};
use playproof_store::Blobs;

use crate::case::Case;

/// A critic's claims beyond this many are dropped.
pub const MAX_CLAIMS: usize = 48;
const MAX_TEXT: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Playtest,
    Critic,
    /// A confirmed finding of the best version or of the baseline.
    Earlier,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Charge {
    pub claim: Claim,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Inquiry {
    Settled(Ruling),
    Trial(Trial),
    Expression { cel: String, tape: Key<Tape>, ticks: (u32, u32) },
}

pub async fn gather(task: &VerifyTask, case: &Case, blobs: &Blobs) -> Result<Vec<Charge>> {
    let mut charges = Vec::new();
    for sighting in case.detections() {
        let claim = Claim::of(&sighting, blobs.put(&sighting.tape).await?);
        charges.push(Charge { claim, origin: Origin::Playtest });
    }
    let repeats_a_detection = |claim: &Claim| {
        let is_same =
            |Charge { claim: known, .. }: &Charge| known.kind == claim.kind && known.subject == claim.subject;
        claim.test == Test::BuiltIn && charges.iter().any(is_same)
    };
    let claims: Vec<_> =
        task.claims.iter().filter(|claim| !repeats_a_detection(claim)).take(MAX_CLAIMS).collect();
    for claim in claims {
        let mut claim =
            Claim { subject: clip(&claim.subject), summary: clip(&claim.summary), ..claim.clone() };
        if let Some(tape) = &claim.tape
            && !is_a_tape(tape, task, blobs).await?
        {
            (claim.tape, claim.test) = (None, Test::None);
        }
        charges.push(Charge { claim, origin: Origin::Critic });
    }
    let earlier = |kind, subject: &String, summary: &String, test: &Test, place, tape, tick: u32| {
        let (subject, summary, test) = (subject.clone(), summary.clone(), test.clone());
        Charge {
            claim: Claim { kind, subject, summary, tape, ticks: (0, tick), place, test, by_model: false },
            origin: Origin::Earlier,
        }
    };
    for old in task.best.iter().flat_map(|best| &best.findings).filter(|old| old.is_confirmed()) {
        let tick = old.tick.unwrap_or(0);
        charges.push(earlier(
            old.kind,
            &old.subject,
            &old.summary,
            &old.test,
            old.place,
            old.tape.clone(),
            tick,
        ));
    }
    if let Some(baseline) = &task.baseline {
        for old in blobs.get(baseline).await?.findings {
            let (tape, tick) = match &old.tape {
                Some(tape) => (Some(blobs.put(tape).await?), tape.ticks),
                None => (None, 0),
            };
            charges.push(earlier(old.kind, &old.subject, &old.summary, &old.test, old.place, tape, tick));
        }
    }
    Ok(charges)
}

/// A critic may name a key that is another run's, or that holds nothing, or something else.
async fn is_a_tape(key: &Key<Tape>, task: &VerifyTask, blobs: &Blobs) -> Result<bool> {
    let folder = |key: &str| key.rsplit_once('/').map(|(folder, _)| folder.to_owned());
    if folder(key.as_str()) != folder(task.playtest.as_str()) {
        return Ok(false);
    }
    match blobs.get(key).await {
        Ok(_) => Ok(true),
        Err(error @ playproof_store::StoreError::Unavailable(_)) => Err(error.into()),
        Err(_) => Ok(false),
    }
}

pub fn clip(text: &str) -> String {
    text.chars().take(MAX_TEXT).collect()
}

impl Charge {
    /// `showcase` is the tape for a claim that names none.
    pub fn inquiry(&self, case: &Case, showcase: &Key<Tape>) -> Inquiry {
        let Claim { kind, subject, place, .. } = &self.claim;
        let (tape, ticks) = match &self.claim.tape {
            // A tape in which a control does nothing is easy to find. It must do nothing in the fullest play.
            Some(tape) if *kind != FindingKind::InputIgnored || self.claim.test != Test::BuiltIn => {
                (tape.clone(), self.claim.ticks)
            }
            _ => (showcase.clone(), (0, case.playtest.showcase.ticks)),
        };
        match &self.claim.test {
            Test::None => Inquiry::Settled(Ruling::undecided("it names no test that can be run")),
            Test::Cel(_) if !case.playtest.booted => {
                Inquiry::Settled(Ruling::undecided("the game does not start"))
            }
            Test::Cel(cel) => match playproof_expression::check_expression(cel) {
                Ok(()) => Inquiry::Expression { cel: cel.clone(), tape, ticks },
                Err(reason) => Inquiry::Settled(Ruling::undecided(reason)),
            },
            Test::BuiltIn => case.settle(*kind, subject).map_or_else(
                || {
                    // A critic describes an error in its own words, so any error on its tape will do.
                    let is_paraphrase = self.origin == Origin::Critic && *kind == FindingKind::RuntimeError;
                    let subject = if is_paraphrase { String::new() } else { subject.clone() };
                    let tick = if self.origin == Origin::Critic { ticks.0 } else { ticks.1 };
                    Inquiry::Trial(Trial { kind: *kind, subject, tape, tick, place: *place })
                },
                Inquiry::Settled,
            ),
        }
    }
}
