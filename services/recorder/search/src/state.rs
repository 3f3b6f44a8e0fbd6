//! What the search knows of one moment of play, and how each look updates it.

use playproof_browser::rollout::{Change, Held, Hold, Look, Snapshot};
use playproof_proto::web::{Point, Status};

use crate::atlas::Atlas;
use crate::facts::{Fact, Facts};

/// A counter's first few rises are progress. After that it may be merely ticking.
const RISES: u8 = 4;
/// Units within which a mover's phase matters.
const MOVER_RANGE: f64 = 8.0;
const TOUCH_RANGE: f64 = 0.7;
const MOST_LAPS: u8 = 20;

#[derive(Debug, Clone, Copy, Default)]
pub struct State {
    pub tick: u32,
    pub level: usize,
    pub place: Point,
    /// Over the last hold, in game units a tick.
    pub velocity: Point,
    /// On the ground, or in a game that has none.
    pub has_footing: bool,
    /// The last place with footing inside the bounds.
    pub launch: Point,
    pub facts_at_launch: Facts,
    pub held: Held,
    /// Buttons pressed since leaving the ground: a second jump or a dash may be used up.
    pub spent: Held,
    pub has_died: bool,
    /// A counter such as health is below where it began.
    pub is_hurt: bool,
    pub facts: Facts,
    pub items_taken: u32,
    pub movers: [Option<Nearby>; 2],
    pub last_gone: Option<usize>,
    pub goal: Option<Point>,
    pub level_counter: i64,
    /// Goals passed with no level counter to show it: two levels may have their goals in the same place.
    pub laps: u8,
}

#[derive(Debug, Clone, Copy)]
pub struct Nearby {
    pub entity: usize,
    pub place: Point,
    pub heading: (i8, i8),
}

impl State {
    /// The state after `hold`. `snapshot` is asked for only when it begins a level not met before.
    pub fn after(
        &self,
        hold: Hold,
        look: &Look,
        atlas: &mut Atlas,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> Self {
        let body = &atlas.body;
        let (place, ticks) = (look.place(), f64::from(hold.ticks.max(1)));
        let has_footing = look.player.grounded || !body.has_ground;
        let has_jumped_far = body.distance(self.place, place) > 4.0 + 4.0 * ticks * body.speed / body.unit;
        let velocity = Point { x: (place.x - self.place.x) / ticks, y: (place.y - self.place.y) / ticks };
        let pressed = body.buttons(hold.held.without(self.held));
        let mut next = Self {
            tick: look.tick,
            place,
            velocity: if has_jumped_far || look.died { Point::default() } else { velocity },
            has_footing,
            held: hold.held,
            spent: if has_footing || self.has_footing { Held::NONE } else { self.spent | pressed },
            has_died: self.has_died || look.died,
            movers: self.follow_movers(look, atlas),
            goal: look.goal,
            ..*self
        };
        let level_counter = look.changes.iter().find_map(|change| match *change {
            Change::Counter(counter, value) if atlas.counters[counter].counts_levels => Some(value as i64),
            _ => None,
        });
        next.level_counter = level_counter.unwrap_or(self.level_counter);
        if look.status == Status::Playing && next.leaves_level(self, has_jumped_far && !look.died, atlas) {
            next.level = atlas.level_of(&next, snapshot);
            next.launch = place;
        }
        for &change in &look.changes {
            next.apply(change, look.died, next.level != self.level, atlas);
        }
        next.touch(atlas);
        if has_footing && atlas.levels[next.level].encloses(place, &atlas.body) {
            (next.launch, next.facts_at_launch) = (place, next.facts);
            let lowest = &mut atlas.levels[next.level].lowest;
            *lowest = if atlas.body.has_ground { lowest.min(place.y) } else { *lowest };
        }
        next
    }

    fn follow_movers(&self, look: &Look, atlas: &Atlas) -> [Option<Nearby>; 2] {
        [0, 1].map(|rank| {
            let mover = look.movers.get(rank)?;
            let place = Point { x: mover.x, y: mover.y };
            let earlier = self.movers.iter().flatten().find(|nearby| nearby.entity == mover.entity);
            let was = earlier.map_or(place, |nearby| nearby.place);
            let sign = |now: f64, then: f64| i8::from(now > then) - i8::from(now < then);
            let heading = (sign(place.x, was.x), sign(place.y, was.y));
            (atlas.body.distance(place, look.place()) < MOVER_RANGE).then_some(Nearby {
                entity: mover.entity,
                place,
                heading,
            })
        })
    }

    fn leaves_level(&mut self, earlier: &Self, was_moved: bool, atlas: &Atlas) -> bool {
        let Some((goal, old_goal)) = self.goal.zip(earlier.goal) else {
            return self.level_counter != earlier.level_counter && was_moved;
        };
        // A goal that drifts is the same goal.
        let drift = 2.0 + f64::from(self.tick - earlier.tick) / f64::from(atlas.body.stride);
        let shift = atlas.body.distance(goal, old_goal);
        // A restart key pressed beside the goal sends the player elsewhere too.
        let is_unasked = atlas.body.lifts.contains(atlas.body.buttons(self.held));
        let was_at_goal = atlas.body.distance(earlier.place, old_goal) < 3.0;
        let is_lap = was_moved && is_unasked && was_at_goal && self.laps < MOST_LAPS;
        let is_counted = self.level_counter != earlier.level_counter;
        self.laps += u8::from(is_lap && !is_counted);
        is_lap || is_counted || shift > drift || (was_moved && shift > 0.5)
    }

    fn apply(&mut self, change: Change, died: bool, is_new_level: bool, atlas: &mut Atlas) {
        match change {
            Change::Offered(item) => {
                self.facts = atlas.facts.set(self.facts, Fact::Taken { item }, false);
                if !is_new_level {
                    atlas.offer(self.level, item);
                }
            }
            Change::Taken(item) => {
                self.facts = atlas.facts.set(self.facts, Fact::Taken { item }, true);
                self.items_taken += 1;
            }
            Change::Appeared(entity) => {
                self.facts = atlas.facts.set(self.facts, Fact::Gone { entity }, false);
                self.last_gone = self.last_gone.filter(|&gone| gone != entity);
                if !died {
                    // What comes and goes by itself, such as a bullet, is not progress.
                    atlas.entities[entity].is_fixture = is_new_level;
                }
            }
            Change::Gone(_) if is_new_level => {}
            Change::Gone(entity) => {
                self.last_gone = Some(entity);
                if atlas.entities[entity].is_fixture {
                    self.facts = atlas.facts.set(self.facts, Fact::Gone { entity }, true);
                }
            }
            Change::Counter(counter, value) => {
                let known = &mut atlas.counters[counter];
                known.highest = known.highest.max(value);
                if known.is_progress && !died {
                    let risen = value - known.first;
                    self.is_hurt |= risen < 0.0;
                    for by in 1..=RISES {
                        self.facts =
                            atlas.facts.set(self.facts, Fact::Risen { counter, by }, risen >= f64::from(by));
                    }
                }
            }
        }
    }

    fn touch(&mut self, atlas: &mut Atlas) {
        let Atlas { body, levels, facts, .. } = atlas;
        let (reach, middle) = (TOUCH_RANGE * body.unit, body.height / 2.0);
        for target in levels[self.level].targets_around(self.place, 2.0 * reach + middle) {
            let (dx, dy) = (target.place.x - self.place.x, target.place.y - self.place.y - middle);
            if matches!(target.fact, Fact::Touched { .. }) && dx.abs() < reach / 2.0 && dy.abs() < reach {
                self.facts = facts.set(self.facts, target.fact, true);
            }
        }
    }
}
