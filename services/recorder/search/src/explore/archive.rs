//! Which states are new.
//!
//! A cell is a place and a velocity. A state is new in a cell when it brings a fact that no state there
//! has had, or more facts than any, or has less used up. Judging facts one at a time keeps the number
//! of visits to a cell near the number of facts, where judging whole sets would give two to that power.
//! The phase of each nearby mover is judged on its own too.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use playproof_browser::rollout::Held;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::atlas::Atlas;
use crate::facts::{FactTable, Facts};
use crate::state::State;

/// Units within which something that vanished makes a place different.
const GONE_RANGE: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grain {
    Coarse,
    Fine,
    /// Tick by tick. Too many states to run out of, so only a fixed number are tried.
    Finest,
}

impl Grain {
    /// The side of a cell, in units.
    pub fn size(self) -> f64 {
        match self {
            Self::Coarse => 1.0,
            Self::Fine => 0.5,
            Self::Finest => 0.08,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    level: u16,
    grain: Grain,
    square: (i32, i32),
    velocity: (i8, i8),
    has_footing: bool,
    /// Tells apart states in one place by their surroundings. 0 for the place itself.
    aspect: u64,
}

impl Cell {
    pub fn of(state: &State, grain: Grain, atlas: &Atlas) -> Self {
        let body = &atlas.body;
        let class =
            |speed: f64, step: f64, most: f64| (speed / (body.speed * step)).round().clamp(-most, most) as i8;
        let across = match (state.has_footing, grain) {
            (true, _) => class(state.velocity.x, 0.6, 3.0),
            (false, Grain::Coarse) => class(state.velocity.x, 1.0, 2.0),
            (false, Grain::Fine | Grain::Finest) => class(state.velocity.x, 0.7, 3.0),
        };
        // Falling faster opens no new ground; rising faster does.
        let up = class(state.velocity.y, grain.size() + 0.2, 12.0).max(-1);
        Self {
            level: state.level as u16,
            grain,
            square: body.square(state.place, grain.size()),
            velocity: if body.has_momentum || !state.has_footing { (across, up) } else { (0, 0) },
            has_footing: state.has_footing,
            aspect: 0,
        }
    }

    /// Enough to find every place that can be stood on.
    pub fn rough(state: &State, atlas: &Atlas) -> Self {
        let cell = Self::of(state, Grain::Coarse, atlas);
        match state.has_footing {
            true => Self { velocity: (cell.velocity.0 / 2, 0), ..cell },
            false => Self {
                square: atlas.body.square(state.place, 2.0),
                velocity: (0, cell.velocity.1.clamp(0, 1)),
                ..cell
            },
        }
    }

    /// The four-unit square around the state, whatever it is doing there.
    pub fn wide(state: &State, atlas: &Atlas) -> Self {
        let square = atlas.body.square(state.place, 4.0);
        Self {
            level: state.level as u16,
            grain: Grain::Coarse,
            square,
            velocity: (0, 0),
            has_footing: false,
            aspect: 2,
        }
    }

    pub fn with_aspect(self, aspect: impl Hash) -> Self {
        let velocity = if self.grain == Grain::Fine { self.velocity } else { (0, 0) };
        Self { aspect: FxBuildHasher.hash_one(aspect) | 1, velocity, ..self }
    }

    /// The cell itself, and one for each thing around it that changes with time.
    pub fn with_surroundings(self, state: &State, atlas: &Atlas) -> [Option<Self>; 4] {
        if !state.has_footing {
            // Jumps are played through to the landing, so the phase at take-off is what counts.
            return [Some(self), None, None, None];
        }
        let [first, second] = state.movers.map(|mover| {
            mover.map(|mover| {
                self.with_aspect((mover.entity, atlas.body.square(mover.place, 1.5), mover.heading))
            })
        });
        let is_near =
            |&entity: &usize| atlas.body.distance(atlas.entities[entity].place, state.place) < GONE_RANGE;
        let gone = state.last_gone.filter(is_near);
        let is_quiet = !atlas.entities.is_empty() && first.is_none();
        [
            Some(self),
            first.or(is_quiet.then(|| self.with_aspect("quiet"))),
            second,
            Some(self.with_aspect(gone)).filter(|_| !atlas.entities.is_empty()),
        ]
    }
}

struct Claim {
    /// Every fact that any state here has had.
    seen: Facts,
    richest: Facts,
    handicaps: Handicaps,
    earliest: u32,
}

/// What a state has used up or suffered, as bits.
#[derive(Clone, Copy)]
struct Handicaps(u64);

impl Handicaps {
    fn of(state: &State) -> Self {
        let Held(spent) = state.spent;
        Self(u64::from(spent) << 2 | u64::from(state.has_died) << 1 | u64::from(state.is_hurt))
    }

    fn has_more_than(self, other: Self) -> bool {
        self.0 & !other.0 != 0
    }
}

#[derive(Default)]
pub struct Archive {
    claims: FxHashMap<Cell, Claim>,
}

impl Archive {
    /// Returns whether the state is new in the cell, and files it if so.
    pub fn claim(&mut self, cell: Cell, state: &State, is_hurried: bool, facts: &mut FactTable) -> bool {
        let handicaps = Handicaps::of(state);
        let claim = match self.claims.entry(cell) {
            Entry::Occupied(claim) => claim.into_mut(),
            Entry::Vacant(free) => {
                free.insert(Claim {
                    seen: state.facts,
                    richest: state.facts,
                    handicaps,
                    earliest: state.tick,
                });
                return true;
            }
        };
        let (count, most) = (facts.count(state.facts), facts.count(claim.richest));
        let is_fresher = claim.handicaps.has_more_than(handicaps);
        let is_sooner = is_hurried && is_much_sooner(state.tick, claim.earliest);
        if count <= most && !is_fresher && !is_sooner && facts.covers(claim.seen, state.facts) {
            return false;
        }
        claim.seen = facts.union(claim.seen, state.facts);
        claim.earliest = claim.earliest.min(state.tick);
        if count > most {
            (claim.richest, claim.handicaps) = (state.facts, handicaps);
        } else {
            claim.handicaps.0 &= handicaps.0;
        }
        true
    }

    /// Whether a state with all of this one's facts, and more, has since come to the cell.
    pub fn is_outdone(&self, cell: Cell, state: &State, facts: &FactTable) -> bool {
        self.claims.get(&cell).is_some_and(|claim| {
            claim.richest != state.facts
                && facts.covers(claim.richest, state.facts)
                && !claim.handicaps.has_more_than(Handicaps::of(state))
        })
    }
}

fn is_much_sooner(tick: u32, earliest: u32) -> bool {
    tick + 20 + tick / 20 < earliest
}
