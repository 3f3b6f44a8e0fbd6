//! The best plays found so far, and what looked wrong on the way. All searches of a game add to it.

use std::collections::{BTreeMap, BTreeSet};

use playproof_browser::rollout::{Change, Look, Snapshot};
use playproof_proto::FindingKind;
use playproof_proto::web::{Fault, Point, Status};
use rustc_hash::FxHashMap;

use crate::atlas::Atlas;
use crate::state::State;

/// A level, and a region of it.
type Part = (usize, (i32, i32));

/// Suspects are kept apart when they are in different squares of this many units.
const SUSPECT_SPACING: f64 = 4.0;
const MOST_SUSPECTS_OF_A_KIND: usize = 64;

#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub state: State,
}

#[derive(Default)]
pub struct Record {
    /// The soonest win, preferring one with no death on the way.
    pub quickest_win: Option<Moment>,
    /// The win with the most items.
    pub richest_win: Option<Moment>,
    /// The moment with the most items, and among those the furthest from the start.
    pub richest: Option<Moment>,
    /// By catalog position: when each item was first taken.
    pub pickups: BTreeMap<usize, Snapshot>,
    /// The soonest play that throws each message.
    pub errors: BTreeMap<(FindingKind, String), (Snapshot, Point)>,
    /// Out of bounds, inside a solid, or just killed: the soonest in each part of each level.
    suspects: BTreeMap<FindingKind, BTreeMap<Part, Moment>>,
    /// By level and whole world unit, with the height of any ground that the player stood on there.
    visited: FxHashMap<(usize, i32, i32), Option<f64>>,
}

impl Record {
    pub fn witness(
        &mut self,
        state: &State,
        look: &Look,
        atlas: &Atlas,
        mut snapshot: impl FnMut() -> Snapshot,
    ) {
        let Point { x, y } = state.place;
        let ground = self.visited.entry((state.level, x.floor() as i32, y.floor() as i32)).or_default();
        *ground = ground.or((look.player.grounded && !look.died).then_some(y));
        for change in &look.changes {
            if let Change::Taken(item) = *change {
                self.pickups.entry(item).or_insert_with(&mut snapshot);
            }
        }
        let mut keep_if_better = |best: &mut Option<Moment>, merit: &dyn Fn(&State) -> (i64, i64, i64)| {
            if best.as_ref().is_none_or(|best| merit(state) > merit(&best.state)) {
                *best = Some(Moment { snapshot: snapshot(), state: *state });
            }
        };
        let (items, deaths) =
            (|state: &State| i64::from(state.items_taken), |state: &State| i64::from(state.has_died));
        if look.status == Status::Won {
            keep_if_better(&mut self.quickest_win, &|state| (-deaths(state), -i64::from(state.tick), 0));
            keep_if_better(&mut self.richest_win, &|state| {
                (items(state), -deaths(state), -i64::from(state.tick))
            });
        } else if state.has_footing && !state.has_died && look.status == Status::Playing {
            let reach =
                |state: &State| atlas.body.distance(state.place, atlas.levels[state.level].start) as i64;
            keep_if_better(&mut self.richest, &|state| (items(state), state.level as i64, reach(state)));
        }
        if look.died {
            self.suspect(FindingKind::DeathLoop, look.before, state, atlas, snapshot);
        } else if atlas.levels[state.level].buries(state.place, &atlas.body) {
            self.suspect(FindingKind::InsideSolid, state.place, state, atlas, snapshot);
        }
    }

    pub fn suspect(
        &mut self,
        kind: FindingKind,
        place: Point,
        state: &State,
        atlas: &Atlas,
        snapshot: impl FnOnce() -> Snapshot,
    ) {
        let suspects = self.suspects.entry(kind).or_default();
        let part = (state.level, atlas.body.square(place, SUSPECT_SPACING));
        let is_wanted = match suspects.get(&part) {
            Some(known) => state.tick < known.state.tick,
            // Any death might be the one that loops, and each is cheap to check.
            None => suspects.len() < MOST_SUSPECTS_OF_A_KIND || kind == FindingKind::DeathLoop,
        };
        if is_wanted {
            suspects.insert(part, Moment { snapshot: snapshot(), state: *state });
        }
    }

    /// Soonest first.
    pub fn suspects(&self, kind: FindingKind) -> Vec<Moment> {
        let mut suspects: Vec<Moment> =
            self.suspects.get(&kind).into_iter().flat_map(BTreeMap::values).cloned().collect();
        suspects.sort_by_key(|moment| moment.state.tick);
        suspects
    }

    pub fn error(&mut self, fault: &Fault, snapshot: Snapshot, place: Point) {
        let error = (fault.kind, fault.message.clone());
        let is_wanted = match self.errors.get(&error) {
            Some((known, _)) => snapshot.tick() < known.tick(),
            None => self.errors.len() < MOST_SUSPECTS_OF_A_KIND,
        };
        if is_wanted {
            self.errors.insert(error, (snapshot, place));
        }
    }

    pub fn visited(&self) -> Vec<(i32, i32)> {
        self.visited.keys().map(|&(_, x, y)| (x, y)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn places(&self) -> BTreeMap<(usize, i32, i32), Option<f64>> {
        self.visited.iter().map(|(&place, &ground)| (place, ground)).collect()
    }
}
