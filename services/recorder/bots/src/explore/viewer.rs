//! Plays tapes from a fresh load and returns what was drawn, within a budget of loads.

use std::collections::BTreeSet;

use playproof_browser::{Game, Load, Page, PageError, Watch};
use playproof_proto::web::{Affordances, Look, Sighting};
use playproof_proto::{FindingKind, Tape};

use crate::sighting;

/// Ticks between two looks.
pub const GLANCE: u32 = 2;
const MOST_LOADS: u32 = 72;
const MOST_SIGHTINGS: usize = 8;

pub struct Viewer<'a> {
    game: &'a Game,
    loads: u32,
    /// The game draws differently on each replay, so only what it draws can be compared, not where.
    pub is_unsteady: bool,
    pub screens: BTreeSet<u32>,
    pub sightings: Vec<Sighting>,
    pub ticks: u64,
}

/// What was drawn during one play, by tick.
#[derive(Clone, Default)]
pub struct Pictures(Vec<(u32, u32)>);

impl Pictures {
    /// The latest picture at `tick`.
    pub fn at(&self, tick: u32) -> Option<u32> {
        self.0[..self.0.partition_point(|(at, _)| *at <= tick)].last().map(|(_, picture)| *picture)
    }

    pub fn differs(&self, other: &Self, ticks: std::ops::RangeInclusive<u32>) -> bool {
        ticks.into_iter().any(|tick| self.at(tick) != other.at(tick))
    }

    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |(tick, _)| *tick)
    }

    pub fn moves_after(&self, tick: u32) -> bool {
        self.0.windows(2).any(|pair| pair[0].0 >= tick && pair[0].1 != pair[1].1)
    }
}

impl<'a> Viewer<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, loads: 0, is_unsteady: false, screens: BTreeSet::new(), sightings: Vec::new(), ticks: 0 }
    }

    /// A hang costs the watchdog's whole limit each time that it is met.
    pub fn is_spent(&self) -> bool {
        self.loads >= MOST_LOADS || self.has_hung()
    }

    pub fn has_hung(&self) -> bool {
        self.sightings.iter().any(|sighting| sighting.kind == FindingKind::Hang)
    }

    /// A page on which `tape` has been played, unless the game has hung.
    pub async fn open(&mut self, tape: &Tape) -> Result<Option<Page>, PageError> {
        if self.has_hung() {
            return Ok(None);
        }
        self.loads += 1;
        let mut page = self.game.open(Load::muted(tape.seed)).await?;
        self.play(&mut page, tape, 0).await?;
        Ok((page.tick() >= tape.ticks && !self.has_hung()).then_some(page))
    }

    /// Plays the rest of the tape.
    pub async fn play(
        &mut self,
        page: &mut Page,
        tape: &Tape,
        sample_every: u32,
    ) -> Result<Vec<Look>, PageError> {
        self.ticks += u64::from(tape.ticks.saturating_sub(page.tick()));
        let playback = page.play(tape, Watch { sample_every }).await?;
        for fault in &playback.faults {
            let is_known = self.sightings.iter().any(|known| known.subject == fault.message);
            if !is_known && (self.sightings.len() < MOST_SIGHTINGS || fault.kind == FindingKind::Hang) {
                self.sightings.push(sighting(fault, tape.cut(fault.tick + 1)));
            }
        }
        self.screens.extend(playback.looks.iter().map(|look| look.coarse));
        Ok(playback.looks)
    }

    /// What `tape` draws after `start`, which it begins with.
    pub async fn watch(&mut self, start: &Tape, tape: &Tape) -> Result<Pictures, PageError> {
        match self.open(start).await? {
            Some(mut page) => self.watch_on(&mut page, tape).await,
            None => Ok(Pictures::default()),
        }
    }

    /// The same, but only until the picture has parted from `other` for good.
    pub async fn watch_against(
        &mut self,
        start: &Tape,
        tape: &Tape,
        other: &Pictures,
    ) -> Result<Pictures, PageError> {
        const STRETCH: u32 = 48;
        let mut seen = Pictures::default();
        let Some(mut page) = self.open(start).await? else { return Ok(seen) };
        for from in (start.ticks..tape.ticks).step_by(STRETCH as usize) {
            let part = self.watch_on(&mut page, &tape.cut(from + STRETCH)).await?;
            let has_parted = part.0.iter().all(|&(tick, picture)| other.at(tick) != Some(picture));
            seen.0.extend(part.0);
            if has_parted {
                break;
            }
        }
        Ok(seen)
    }

    pub async fn watch_on(&mut self, page: &mut Page, tape: &Tape) -> Result<Pictures, PageError> {
        let looks = self.play(page, tape, GLANCE).await?;
        let picture = |look: &Look| (look.tick, if self.is_unsteady { look.coarse } else { look.exact });
        Ok(Pictures(looks.iter().map(picture).collect()))
    }

    pub async fn offers(&mut self, page: &mut Page) -> Result<Affordances, PageError> {
        if self.has_hung() { Ok(Affordances::default()) } else { page.affordances().await }
    }
}
