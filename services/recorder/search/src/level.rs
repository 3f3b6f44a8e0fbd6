//! What is known of one level: its edges, its solids and the things in it worth going to.

use playproof_browser::rollout::{Held, Snapshot};
use playproof_proto::web::{Chart, Point, Rect, World};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::facts::Fact;

/// Units that a player may be outside the bounds and still be searched from.
const MARGIN: f64 = 2.0;
/// Jumping above the top is no fault, but flying on for ever must end somewhere.
const SKY: f64 = 20.0;
/// With no bounds given: how far below everything known a fall counts as leaving the world.
const ABYSS: f64 = 60.0;
/// Bounds this many units across are a way of saying that there are none.
const VAST: f64 = 5000.0;
/// The side of the squares that solids are filed under, in units.
const TILE: f64 = 8.0;

pub struct Level {
    pub entry: Snapshot,
    pub start: Point,
    pub goal: Option<Point>,
    pub bounds: Option<Rect>,
    /// Standing still here ends in death, so getting somewhere sooner counts as progress.
    pub is_hurried: bool,
    /// The lowest place known to be part of the level.
    pub lowest: f64,
    pub chart: Chart,
    has_grown: bool,
    /// In order of `x + y`.
    targets: Vec<Target>,
    solids: FxHashMap<(i32, i32), Vec<Rect>>,
}

/// An item, or an entity of a rare kind.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub place: Point,
    /// What getting there achieves.
    pub fact: Fact,
}

impl Level {
    pub fn new(entry: Snapshot, start: Point, goal: Option<Point>) -> Self {
        let lowest = goal.map_or(start.y, |goal| goal.y.min(start.y));
        Self {
            entry,
            start,
            goal,
            bounds: None,
            is_hurried: false,
            chart: Chart::default(),
            has_grown: false,
            lowest,
            targets: Vec::new(),
            solids: FxHashMap::default(),
        }
    }

    pub fn set_world(&mut self, world: &World, body: &Body) {
        self.has_grown |= self.bounds.is_some() && self.bounds != world.bounds;
        self.bounds = match (self.bounds, world.bounds) {
            (Some(old), Some(new)) => {
                let (x, y) = (old.x.min(new.x), old.y.min(new.y));
                Some(Rect {
                    x,
                    y,
                    w: (old.x + old.w).max(new.x + new.w) - x,
                    h: (old.y + old.h).max(new.y + new.h) - y,
                })
            }
            (old, new) => new.or(old),
        };
        self.solids.clear();
        for solid in &world.solids {
            let (left, bottom) = body.square(Point { x: solid.x, y: solid.y }, TILE);
            let (right, top) = body.square(Point { x: solid.x + solid.w, y: solid.y + solid.h }, TILE);
            // A floor "a million wide" is filed only around its middle, to keep this small.
            let within = |low: i32, high: i32, limit: i32| {
                let middle = low.midpoint(high);
                low.max(middle.saturating_sub(limit))..=high.min(middle.saturating_add(limit))
            };
            for x in within(left, right, 500) {
                for y in within(bottom, top, 50) {
                    self.solids.entry((x, y)).or_default().push(*solid);
                }
            }
        }
    }

    /// Whether the game says that the level has an end that a player could come to.
    pub fn is_bounded(&self, body: &Body) -> bool {
        !self.has_grown && self.bounds.is_some_and(|bounds| bounds.w.max(bounds.h) < VAST * body.unit)
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Returns whether it is new.
    pub fn add_target(&mut self, target: Target) -> bool {
        let is_new = !self.targets_around(target.place, 0.0).any(|known| known.fact == target.fact);
        if is_new {
            self.lowest = self.lowest.min(target.place.y);
            self.targets.insert(self.rank(target.place, 0.0), target);
        }
        is_new
    }

    /// Every target within `reach` along the axes, and some beyond.
    pub fn targets_around(&self, place: Point, reach: f64) -> impl Iterator<Item = &Target> {
        self.targets[self.rank(place, reach)..]
            .iter()
            .take_while(move |target| diagonal(target.place) <= diagonal(place) + reach)
    }

    /// The nearest wanted target within `limit` units.
    pub fn nearest(
        &self,
        place: Point,
        mut limit: f64,
        body: &Body,
        is_wanted: impl Fn(&Target) -> bool,
    ) -> Option<Point> {
        let mut nearest = None;
        let (below, above) = self.targets.split_at(self.rank(place, 0.0));
        let (mut below, mut above) = (below.iter().rev(), above.iter());
        loop {
            let in_range =
                |target: &&Target| (diagonal(target.place) - diagonal(place)).abs() < limit * body.unit;
            let pair = [below.next().filter(in_range), above.next().filter(in_range)];
            if pair.iter().all(Option::is_none) {
                return nearest;
            }
            for target in pair.into_iter().flatten().filter(|target| is_wanted(target)) {
                if body.distance(place, target.place) < limit {
                    (limit, nearest) = (body.distance(place, target.place), Some(target.place));
                }
            }
        }
    }

    pub fn encloses(&self, place: Point, body: &Body) -> bool {
        // Players often stand on top of a level that has gravity.
        let sky = if body.lifts == Held::NONE { 0.0 } else { SKY * body.unit };
        self.bounds.is_none_or(|bounds| is_inside(body.middle(place), &Rect { h: bounds.h + sky, ..bounds }))
    }

    /// Past the left, right or lower edge of the world.
    pub fn is_outside(&self, place: Point, body: &Body) -> bool {
        let margin = MARGIN * body.unit;
        match self.bounds {
            Some(Rect { x, y, w, .. }) => {
                place.x < x - margin || place.x > x + w + margin || place.y < y - margin
            }
            None => place.y < self.lowest - ABYSS * body.unit,
        }
    }

    pub fn is_above_the_sky(&self, place: Point, body: &Body) -> bool {
        self.bounds.is_some_and(|bounds| place.y > bounds.y + bounds.h + SKY * body.unit)
    }

    /// Whether the middle of a player standing here is inside a solid.
    pub fn buries(&self, place: Point, body: &Body) -> bool {
        let middle = body.middle(place);
        self.solids
            .get(&body.square(middle, TILE))
            .is_some_and(|solids| solids.iter().any(|solid| is_inside(middle, solid)))
    }

    fn rank(&self, place: Point, less: f64) -> usize {
        self.targets.partition_point(|target| diagonal(target.place) < diagonal(place) - less)
    }
}

/// Two places are at least as far apart as their diagonals, in wide and tall levels alike.
fn diagonal(place: Point) -> f64 {
    place.x + place.y
}

pub fn is_inside(place: Point, rect: &Rect) -> bool {
    place.x > rect.x && place.x < rect.x + rect.w && place.y > rect.y && place.y < rect.y + rect.h
}
