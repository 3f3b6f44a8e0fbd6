//! Everything learned about a game that is not one state's own. All searches of a game share it.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Catalog, Change, Detail, Held, Hold, Method, Rollout, Simulator, Snapshot};
use playproof_proto::web::{Observation, Point, Status};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::facts::{Fact, FactTable};
use crate::level::{Level, Target};
use crate::state::State;

/// Entities of a kind with no more than this in a level may be keys or switches, and are visited.
const RARE: usize = 3;
/// Past this many, a goal that keeps jumping about stops making new levels.
const MOST_LEVELS: usize = 200;

pub struct Atlas {
    pub body: Body,
    pub facts: FactTable,
    pub levels: Vec<Level>,
    /// These three follow the simulator's catalog.
    pub items: Vec<KnownItem>,
    pub entities: Vec<KnownEntity>,
    pub counters: Vec<KnownCounter>,
    pub start: State,
    level_by_key: FxHashMap<((i32, i32), i64, u8), usize>,
    levels_inspected: usize,
}

pub struct KnownItem {
    pub place: Point,
    /// `None` until it has been there to take.
    pub level: Option<usize>,
}

pub struct KnownEntity {
    pub place: Point,
    /// There from the start of its level, and never seen to come back.
    pub is_fixture: bool,
}

pub struct KnownCounter {
    pub first: f64,
    pub highest: f64,
    pub is_progress: bool,
    pub counts_levels: bool,
}

impl Atlas {
    pub async fn open(sim: &mut Simulator) -> Result<Self, PageError> {
        let (seen, _) = sim.inspect(&sim.start()).await?;
        let body = Body::measure(sim).await?;
        let player = seen.player.unwrap_or_default();
        let place = Point { x: player.x, y: player.y };
        let has_footing = player.grounded || !body.has_ground;
        let mut atlas = Self {
            body,
            facts: FactTable::default(),
            levels: Vec::new(),
            items: Vec::new(),
            entities: Vec::new(),
            counters: Vec::new(),
            start: State { place, launch: place, has_footing, goal: seen.goal, ..State::default() },
            level_by_key: FxHashMap::default(),
            levels_inspected: 0,
        };
        atlas.follow(sim.catalog());
        for (known, name) in atlas.counters.iter_mut().zip(&sim.catalog().counters) {
            known.first = seen.counters.get(name).copied().unwrap_or(0.0);
            known.highest = known.first;
            if known.counts_levels {
                atlas.start.level_counter = known.first as i64;
            }
        }
        let start = atlas.start;
        atlas.level_of(&start, || sim.start());
        atlas.inspect_new_levels(sim).await?;
        Ok(atlas)
    }

    /// Makes room for what the simulator has met since the last call.
    pub fn follow(&mut self, catalog: &Catalog) {
        let items = catalog.items[self.items.len()..].iter();
        self.items.extend(items.map(|item| KnownItem { place: Point { x: item.x, y: item.y }, level: None }));
        let entities = catalog.entities[self.entities.len()..].iter();
        self.entities
            .extend(entities.map(|it| KnownEntity { place: Point { x: it.x, y: it.y }, is_fixture: false }));
        self.counters.extend(catalog.counters[self.counters.len()..].iter().map(|name| KnownCounter {
            first: 0.0,
            highest: 0.0,
            is_progress: !name.to_lowercase().ends_with("deaths") && name != "lives",
            counts_levels: ["level", "stage"].contains(&name.as_str()),
        }));
    }

    pub fn level_of(&mut self, state: &State, entry: impl FnOnce() -> Snapshot) -> usize {
        let key = (self.body.square(state.goal.unwrap_or_default(), 0.5), state.level_counter, state.laps);
        if self.levels.len() == MOST_LEVELS {
            return self.level_by_key.get(&key).copied().unwrap_or(state.level);
        }
        *self.level_by_key.entry(key).or_insert_with(|| {
            self.levels.push(Level::new(entry(), state.place, state.goal));
            self.levels.len() - 1
        })
    }

    /// Notes that the item is there to take.
    pub fn offer(&mut self, level: usize, item: usize) {
        let known = &mut self.items[item];
        if known.level.is_none() {
            known.level = Some(level);
            self.levels[level].add_target(Target { place: known.place, fact: Fact::Taken { item } });
        }
    }

    pub async fn inspect_new_levels(&mut self, sim: &mut Simulator) -> Result<(), PageError> {
        for level in self.levels_inspected..self.levels.len() {
            let (seen, world) = sim.inspect(&self.levels[level].entry).await?;
            self.follow(sim.catalog());
            self.levels[level].chart = crate::chart::sketch(&seen, world.as_ref());
            self.levels[level].set_world(&world.unwrap_or_default(), &self.body);
            self.add_targets(level, &seen, sim.catalog());
            self.stand_still(level, sim).await?;
        }
        self.levels_inspected = self.levels.len();
        Ok(())
    }

    fn add_targets(&mut self, level: usize, seen: &Observation, catalog: &Catalog) {
        let items: FxHashMap<&str, usize> =
            catalog.items.iter().map(|item| item.id.as_str()).zip(0..).collect();
        for offered in seen.items.iter().filter(|item| !item.taken) {
            let Some(&item) = items.get(offered.id.as_str()) else { continue };
            self.items[item].level.get_or_insert(level);
            let place = Point { x: offered.x, y: offered.y };
            self.levels[level].add_target(Target { place, fact: Fact::Taken { item } });
        }
        let entities: FxHashMap<_, usize> =
            catalog.entities.iter().map(|it| (&it.id, &it.kind)).zip(0..).collect();
        let mut kinds = BTreeMap::<_, usize>::new();
        seen.entities.iter().for_each(|entity| *kinds.entry(&entity.kind).or_default() += 1);
        for present in &seen.entities {
            let Some(&entity) = entities.get(&(&present.id, &present.kind)) else { continue };
            let place = Point { x: present.x, y: present.y };
            self.entities[entity] = KnownEntity { place, is_fixture: true };
            if kinds[&present.kind] <= RARE {
                self.levels[level].add_target(Target { place, fact: Fact::Touched { level, entity } });
            }
        }
    }

    /// Idling shows which counters merely tick, and whether the level leaves the player in peace.
    async fn stand_still(&mut self, level: usize, sim: &mut Simulator) -> Result<(), PageError> {
        let seconds = if sim.method() == Method::Snapshots { 120 } else { 4 };
        let holds = vec![Hold { held: Held::NONE, ticks: 60 }; seconds];
        let idle = Rollout::new(&self.levels[level].entry, holds);
        let looks = sim.run(&[idle], Detail::Holds).await?.remove(0).looks;
        self.follow(sim.catalog());
        self.levels[level].is_hurried = looks.iter().any(|look| look.died || look.status == Status::Lost);
        let mut changes = vec![0; self.counters.len()];
        for change in looks.iter().filter(|look| !look.died).flat_map(|look| &look.changes) {
            if let Change::Counter(counter, _) = *change {
                changes[counter] += 1;
                self.counters[counter].is_progress &= changes[counter] < 3;
            }
        }
        Ok(())
    }
}
