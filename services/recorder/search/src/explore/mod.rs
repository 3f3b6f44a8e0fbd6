//! Go-Explore: keep one state for each cell, return to a promising one, and play on from it.

mod archive;
mod comb;
mod expand;
mod follow_up;
mod frontier;
mod moves;
mod queue;
mod roam;

use playproof_browser::PageError;
use playproof_browser::rollout::{Method, Snapshot};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::archive::Grain;
use self::archive::{Archive, Cell};
pub use self::frontier::nearest_approach;
use self::moves::Task;
use self::queue::Front;
pub use self::roam::FAR_BY_REPLAY;
use crate::atlas::Atlas;
use crate::facts::{Fact, Facts};
use crate::lab::Lab;
use crate::record::Moment;
use crate::state::State;

/// The side, in units, of the areas that crowding is counted in and that the fine search covers.
const AREA: f64 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Every item and the goal, in one play if that can be done.
    Tour,
    /// The goal, soon.
    Direct,
    /// Every place, soonest first, whatever the progress.
    Survey,
    /// Any end to being where the player is: a win, a death, another level or a safe spot.
    Escape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Achieved,
    OutOfStates,
    OutOfBudget,
}

/// In the measure of `Lab::work`.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// Since the last new ground or progress, so that a longer level earns a longer search.
    pub patience: u64,
    pub total: u64,
}

/// A level, and a square in it.
pub type Spot = (usize, (i32, i32));

struct Node {
    moment: Moment,
    grain: Grain,
}

pub struct Explorer {
    aim: Aim,
    archive: Archive,
    nodes: Vec<Node>,
    /// One for each level.
    fronts: Vec<Front>,
    /// How many states each area has admitted, by footing and number of facts.
    crowds: FxHashMap<(Spot, bool, u32), u32>,
    /// Tasks that are done once in a cell.
    done: FxHashSet<(Cell, Task, u32)>,
    lure_tries: FxHashMap<Fact, u32>,
    fine_areas: FxHashSet<Spot>,
    finest_areas: FxHashSet<Spot>,
    finest_states_left: u32,
    trodden_areas: FxHashSet<Spot>,
    /// States with footing beyond the known bounds, which may have moved.
    strays: Vec<Moment>,
    has_ended_well: bool,
    /// Some level leads back to an earlier one.
    has_loops: bool,
    has_gained: bool,
    rounds_without_gain: u32,
    random: fastrand::Rng,
    /// For `Aim::Survey`: a step or a jump from one spot to another, or with `None` to an end of play.
    pub links: FxHashSet<(Spot, Option<Spot>)>,
    first_facts: FxHashMap<Spot, Facts>,
    /// For `Aim::Escape`.
    pub safe_spots: FxHashSet<Spot>,
}

impl Explorer {
    pub fn new(aim: Aim, from: Moment, lab: &mut Lab) -> Self {
        let mut explorer = Self {
            aim,
            archive: Archive::default(),
            nodes: Vec::new(),
            fronts: Vec::new(),
            crowds: FxHashMap::default(),
            done: FxHashSet::default(),
            lure_tries: FxHashMap::default(),
            fine_areas: FxHashSet::default(),
            finest_areas: FxHashSet::default(),
            finest_states_left: 0,
            trodden_areas: FxHashSet::default(),
            strays: Vec::new(),
            has_ended_well: false,
            has_loops: false,
            has_gained: false,
            rounds_without_gain: 0,
            random: fastrand::Rng::with_seed(lab.sim.opening().tape.seed),
            links: FxHashSet::default(),
            first_facts: FxHashMap::default(),
            safe_spots: FxHashSet::default(),
        };
        explorer.front(from.state.level);
        explorer.offer(from, &mut lab.atlas);
        explorer
    }

    pub fn from_the_start(aim: Aim, lab: &mut Lab) -> Self {
        Self::new(aim, Moment { snapshot: lab.sim.start(), state: lab.atlas.start }, lab)
    }

    /// Every state kept, oldest first.
    pub fn moments(&self) -> impl Iterator<Item = &Moment> {
        self.nodes.iter().map(|node| &node.moment)
    }

    pub async fn run(&mut self, lab: &mut Lab, budget: Budget) -> Result<Stop, PageError> {
        let began = lab.work();
        let mut last_gain = began;
        loop {
            if self.is_achieved(lab) {
                return Ok(Stop::Achieved);
            }
            let Some(level) = self.next_level(lab) else { return Ok(Stop::OutOfStates) };
            let before = lab.work();
            if before - last_gain > budget.patience || before - began > budget.total {
                return Ok(Stop::OutOfBudget);
            }
            match lab.sim.method() {
                Method::Snapshots => self.expand(level, lab).await?,
                Method::Replays => self.roam(level, lab).await?,
            }
            lab.atlas.inspect_new_levels(&mut lab.sim).await?;
            self.recall_strays(lab).await?;
            self.fronts[level].work += lab.work() - before;
            self.rounds_without_gain += 1;
            if std::mem::take(&mut self.has_gained) {
                (last_gain, self.rounds_without_gain) = (lab.work(), 0);
            }
        }
    }

    pub fn offer_if_untrodden(&mut self, moment: &Moment, atlas: &mut Atlas) {
        if !self.trodden_areas.contains(&area(&moment.state, atlas)) {
            self.offer(moment.clone(), atlas);
        }
    }

    /// Keeps the state if it is new.
    fn offer(&mut self, moment: Moment, atlas: &mut Atlas) {
        if self.claim(&moment.state, atlas) {
            self.keep(moment, atlas);
        }
    }

    fn grain_at(&self, state: &State, atlas: &Atlas) -> Grain {
        if self.fine_areas.contains(&area(state, atlas)) { Grain::Fine } else { Grain::Coarse }
    }

    fn claim(&mut self, state: &State, atlas: &mut Atlas) -> bool {
        if self.aim == Aim::Survey {
            let only_spent = State { spent: state.spent, ..State::default() };
            return self.archive.claim(Cell::rough(state, atlas), &only_spent, false, &mut atlas.facts);
        }
        let cell = Cell::of(state, self.grain_at(state, atlas), atlas);
        let is_hurried = atlas.levels[state.level].is_hurried;
        let mut is_new = false;
        for cell in cell.with_surroundings(state, atlas).into_iter().flatten() {
            is_new |= self.archive.claim(cell, state, is_hurried, &mut atlas.facts);
        }
        is_new
    }

    /// Keeps a state that is not otherwise new, if it is new tick by tick where that is being searched.
    fn offer_at_finest(&mut self, state: &State, atlas: &mut Atlas, snapshot: impl FnOnce() -> Snapshot) {
        if self.finest_states_left > 0
            && self.finest_areas.contains(&area(state, atlas))
            && self.archive.claim(Cell::of(state, Grain::Finest, atlas), state, false, &mut atlas.facts)
        {
            self.finest_states_left -= 1;
            self.nodes
                .push(Node { moment: Moment { snapshot: snapshot(), state: *state }, grain: Grain::Finest });
            self.enqueue(self.nodes.len() - 1, Task::Expand { is_fresh: false }, 0, atlas);
        }
    }

    /// Keeps the state, new or not, and queues its expansion.
    fn keep(&mut self, moment: Moment, atlas: &Atlas) {
        let state = moment.state;
        let richness = if self.aim == Aim::Survey { 0 } else { atlas.facts.count(state.facts) };
        let crowd = self.crowds.entry((area(&state, atlas), state.has_footing, richness)).or_default();
        *crowd += 1;
        let crowd = *crowd;
        let is_new_ground = state.has_footing && self.trodden_areas.insert(area(&state, atlas));
        if self.aim == Aim::Survey && state.has_footing {
            self.first_facts.entry(spot(&state, atlas)).or_insert(state.facts);
        }
        let is_richest = self.front(state.level).note(&state, atlas);
        self.has_gained |= is_new_ground || is_richest;
        let is_fresh = crowd <= 4 && self.aim != Aim::Survey;
        self.assign(moment, Task::Expand { is_fresh }, crowd, atlas);
    }

    fn assign(&mut self, moment: Moment, task: Task, crowd: u32, atlas: &Atlas) {
        let grain = self.grain_at(&moment.state, atlas);
        self.nodes.push(Node { moment, grain });
        self.enqueue(self.nodes.len() - 1, task, crowd, atlas);
    }

    /// Whether this is the first time that the task comes up in the cell with this many facts.
    fn is_first(&mut self, cell: Cell, task: Task, state: &State, atlas: &Atlas) -> bool {
        let richness = if self.aim == Aim::Survey { 0 } else { atlas.facts.count(state.facts) };
        self.done.insert((cell, task, richness))
    }

    fn front(&mut self, level: usize) -> &mut Front {
        if self.fronts.len() <= level {
            self.fronts.resize_with(level + 1, Front::default);
        }
        &mut self.fronts[level]
    }

    /// In a world that grows or scrolls, the bounds seen at the start of a level go out of date.
    async fn recall_strays(&mut self, lab: &mut Lab) -> Result<(), PageError> {
        for stray in std::mem::take(&mut self.strays) {
            let State { level, place, .. } = stray.state;
            if lab.atlas.levels[level].is_outside(place, &lab.atlas.body) {
                let (_, world) = lab.sim.inspect(&stray.snapshot).await?;
                lab.atlas.levels[level].set_world(&world.unwrap_or_default(), &lab.atlas.body);
            }
            if lab.atlas.levels[level].is_outside(place, &lab.atlas.body) {
                self.assign(stray, Task::Fall, 0, &lab.atlas);
            } else {
                self.keep(stray, &lab.atlas);
            }
        }
        Ok(())
    }
}

fn area(state: &State, atlas: &Atlas) -> Spot {
    (state.level, atlas.body.square(state.place, AREA))
}

/// Where the player last had footing.
pub fn spot(state: &State, atlas: &Atlas) -> Spot {
    (state.level, atlas.body.square(state.launch, 1.0))
}
