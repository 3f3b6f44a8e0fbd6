//! The places where the player can stand: what is left to try in each, and which move leads where.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::errand::{Errand, Gait};
use crate::atlas::Atlas;
use crate::explore::{Grain, Spot};
use crate::facts::Facts;
use crate::record::Moment;
use crate::state::State;

/// Units around a point of the frontier in which cells are fine.
const FINE_RANGE: f64 = 3.0;

pub type Key = (Spot, Grain);

pub struct Stand {
    /// The latest arrival with new facts, or a sooner one with the same.
    pub moment: Moment,
    /// Every fact that any arrival has had.
    seen: Facts,
    pub to_try: VecDeque<Errand>,
    /// Where each errand came to rest when it was last played, and whether the player died on the way.
    pub links: Vec<(Errand, State, bool)>,
}

#[derive(Default)]
pub struct Ground {
    pub stands: BTreeMap<Key, Stand>,
    /// Where each nearest approach took off, and the `x` of what it was to.
    frontier: Vec<(State, f64)>,
}

impl Ground {
    pub fn key(&self, state: &State, atlas: &Atlas) -> Key {
        let grain = if self.is_near_frontier(state, FINE_RANGE, atlas) { Grain::Fine } else { Grain::Coarse };
        ((state.level, atlas.body.square(state.place, grain.size())), grain)
    }

    fn is_near_frontier(&self, state: &State, range: f64, atlas: &Atlas) -> bool {
        let is_near = |other: &State| atlas.body.distance(other.launch, state.place) < range;
        self.frontier.iter().any(|(other, _)| other.level == state.level && is_near(other))
    }

    /// Files a state of rest. New facts may open new ways, so with them everything is tried again.
    pub fn arrive(&mut self, moment: &Moment, gait: &Gait, atlas: &mut Atlas) -> Key {
        let (key @ ((_, (column, _)), grain), facts) = (self.key(&moment.state, atlas), moment.state.facts);
        let middle = (f64::from(column) + 0.5) * grain.size() * atlas.body.unit;
        // The coarse cells have tried every way, so fine ones leap only toward what is missing.
        let is_toward =
            |way, x: f64| (x - middle) * atlas.body.drift(way).x > -FINE_RANGE * atlas.body.unit / 2.0;
        let is_wanted = |way| grain == Grain::Coarse || self.frontier.iter().any(|&(_, x)| is_toward(way, x));
        let to_try = || gait.errands(middle, grain, is_wanted).into();
        let stand = self.stands.entry(key).or_insert_with(|| Stand {
            moment: moment.clone(),
            seen: facts,
            to_try: to_try(),
            links: Vec::new(),
        });
        let known = stand.moment.state;
        if !atlas.facts.covers(stand.seen, facts) || atlas.facts.count(facts) > atlas.facts.count(known.facts)
        {
            (stand.moment, stand.seen, stand.to_try) =
                (moment.clone(), atlas.facts.union(stand.seen, facts), to_try());
        } else if facts == known.facts && moment.state.tick < known.tick {
            stand.moment = moment.clone();
        }
        key
    }

    /// Makes the cells around the take-off of this approach fine, and returns the nearest unless they were so.
    pub fn refine(
        &mut self,
        approach: &State,
        target_x: f64,
        gait: &Gait,
        atlas: &mut Atlas,
    ) -> Option<&mut Stand> {
        let take_off = State { place: approach.launch, ..*approach };
        if self.is_near_frontier(&take_off, FINE_RANGE / 2.0, atlas) {
            return None;
        }
        self.frontier.push((take_off, target_x));
        let moments: Vec<_> = self.stands.iter().map(|(&key, stand)| (key, stand.moment.clone())).collect();
        for (key, moment) in moments {
            if self.arrive(&moment, gait, atlas) != key {
                self.stands.remove(&key);
            }
        }
        let distance = |stand: &Stand| atlas.body.distance(stand.moment.state.place, take_off.place);
        let stands = self.stands.values_mut().filter(|stand| stand.moment.state.level == take_off.level);
        stands.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether a player with these facts can try what is left at the stand.
    pub fn has_work(&self, key: Key, facts: Facts, atlas: &Atlas) -> bool {
        let stand = self.stands.get(&key);
        stand.is_some_and(|stand| {
            !stand.to_try.is_empty() && atlas.facts.covers(facts, stand.moment.state.facts)
        })
    }

    /// The first errand on the shortest known way to a stand that has work.
    pub fn way_to_work(&self, from: &State, gait: &Gait, atlas: &Atlas) -> Option<Errand> {
        let first = self.key(from, atlas);
        let (mut pending, mut passed) = (VecDeque::from([(first, None)]), BTreeSet::from([first]));
        while let Some((key, first_errand)) = pending.pop_front() {
            if first_errand.is_some() && self.has_work(key, from.facts, atlas) {
                return first_errand;
            }
            let Some(stand) = self.stands.get(&key) else { continue };
            let links = stand.links.iter().map(|(errand, end, _)| (errand, self.key(end, atlas)));
            let walks = self.walks(stand, gait, atlas);
            for (errand, next) in links.chain(walks.iter().map(|(errand, next)| (errand, *next))) {
                if passed.insert(next) {
                    pending.push_back((next, first_errand.clone().or_else(|| Some(errand.clone()))));
                }
            }
        }
        None
    }

    /// Untried walks to the stands alongside. Without them a cell that one lucky landing found would cost a replay.
    fn walks(&self, from: &Stand, gait: &Gait, atlas: &Atlas) -> Vec<(Errand, Key)> {
        let (here, body) = (from.moment.state, &atlas.body);
        let is_beside = |there: &State| {
            there.level == here.level
                && (there.place.y - here.place.y).abs() < 0.01 * body.unit
                && body.distance(there.place, here.place) < 2.0
        };
        (self.stands.iter())
            .filter(|(_, stand)| is_beside(&stand.moment.state))
            .map(|(&key, stand)| (gait.walk(here.place.x, stand.moment.state.place.x, body), key))
            .filter(|(walk, _)| from.links.iter().all(|(tried, ..)| tried != walk))
            .collect()
    }

    /// The stand with work that has the most facts, and among those the soonest.
    pub fn richest_work(&self, atlas: &Atlas) -> Option<&Moment> {
        let open = self.stands.values().filter(|stand| !stand.to_try.is_empty()).map(|stand| &stand.moment);
        open.min_by_key(|moment| (Reverse(atlas.facts.count(moment.state.facts)), moment.state.tick))
    }

    /// A return costs a replay, so it goes to the soonest state that is as rich as `work` and has a way to work.
    pub fn return_for<'a>(&'a self, work: &'a Moment, gait: &Gait, atlas: &Atlas) -> &'a Moment {
        let mut sooner: Vec<_> = self.stands.values().map(|stand| &stand.moment).collect();
        sooner.retain(|Moment { state, .. }| {
            state.tick < work.state.tick && atlas.facts.covers(state.facts, work.state.facts)
        });
        sooner.sort_by_key(|moment| moment.state.tick);
        sooner
            .into_iter()
            .find(|moment| self.way_to_work(&moment.state, gait, atlas).is_some())
            .unwrap_or(work)
    }
}
