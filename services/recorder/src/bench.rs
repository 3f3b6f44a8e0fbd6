//! Plays tapes from fresh loads, and keeps account of what happened along the way.

use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::web::{Controls, Observation, Playback, Ruling, Sighting, Tested};
use playproof_proto::{FindingKind, Tape};

use crate::symptoms::symptoms;

/// Longer tapes are sampled more thinly.
const MAX_SAMPLES: u32 = 1200;

pub struct Bench<'a> {
    pub game: &'a Game,
    pub tested: Tested,
}

pub struct Played {
    pub controls: Controls,
    /// The state at tick 0. `None` for a black box.
    pub opening: Option<Observation>,
    pub playback: Playback,
}

impl<'a> Bench<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, tested: Tested::default() }
    }

    /// Samples ten times a second.
    pub async fn play(&mut self, tape: &Tape) -> Result<Played, PageError> {
        let mut page = self.game.open(Load::muted(tape.seed)).await?;
        let (controls, opening) = (page.info().controls.clone(), page.observe().await?);
        let playback = self.play_on(&mut page, tape, (tape.ticks / MAX_SAMPLES).max(6)).await?;
        Ok(Played { controls, opening, playback })
    }

    /// Plays from the page's present tick to the end of the tape.
    pub async fn play_on(
        &mut self,
        page: &mut Page,
        tape: &Tape,
        sample_every: u32,
    ) -> Result<Playback, PageError> {
        let from = page.tick();
        let playback = page.play(tape, Watch { sample_every }).await?;
        self.tested.ticks += u64::from(playback.ticks.saturating_sub(from));
        self.tested.sightings.extend(symptoms(&playback).into_iter().map(|symptom| symptom.on(tape)));
        for limit in page.info().limits.iter().chain(&playback.limits) {
            if !self.tested.limits.contains(limit) {
                self.tested.limits.push(limit.clone());
            }
        }
        Ok(playback)
    }

    /// Why a difference between plays cannot be blamed on the game, if it cannot.
    pub fn excuse(&self) -> Option<Ruling> {
        self.tested.limits.first().map(|limit| Ruling::undecided(limit_note(limit)))
    }

    pub fn rule(&mut self, kind: FindingKind, ruling: Ruling) {
        self.tested.rulings.push((kind, ruling));
    }
}

pub fn limit_note(limit: &str) -> String {
    format!("the harness cannot control {limit}")
}

/// A fault of the whole game, which has no place.
pub fn shown(kind: FindingKind, subject: &str, summary: String, tape: Tape, evidence: String) -> Ruling {
    Ruling::Shown {
        sighting: Sighting { kind, subject: subject.to_owned(), summary, tape, place: None },
        evidence,
    }
}
