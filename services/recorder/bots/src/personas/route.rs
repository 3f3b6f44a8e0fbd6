//! Turns the guide into a measure of progress, in ticks of running.

use std::collections::{BTreeMap, BTreeSet};

use playproof_browser::rollout::{Hold, Look};
use playproof_proto::web::{Point, Status};
use rustc_hash::FxHashMap;

use super::guide::{Guide, Prize};
use crate::holds::between;

pub struct Route<'a> {
    pub guide: &'a Guide,
    waypoints: Vec<Waypoint>,
    gates: Vec<Gate>,
    pub leaps: Vec<Leap>,
    needs: BTreeSet<Prize>,
    /// Replaces the waypoints in a game with no end: progress is movement this way.
    heading: Option<Point>,
}

/// A place on the ground, or on the straight line from a take-off to its landing.
#[derive(Clone, Copy)]
struct Waypoint {
    place: Point,
    goal: Option<Point>,
    along: f64,
    tick: usize,
}

/// Progress stops here until the player has gained as much of the prize as the guide had.
struct Gate {
    along: f64,
    prize: Prize,
    gained: f64,
}

/// One of the guide's trips through the air.
pub struct Leap {
    pub along: f64,
    pub landing_along: f64,
    pub take_off: Point,
    pub flight: Vec<Hold>,
}

#[derive(Debug, Clone, Default)]
pub struct Progress {
    pub along: f64,
    /// `along`, less the distance from the route, plus a bonus for each gate opened.
    pub score: f64,
    /// Each needed prize's value, and how much of it was ever gained: spending does not close a gate again.
    purse: BTreeMap<Prize, (f64, f64)>,
}

const SPACING: f64 = 3.0;
/// A move of more than this in one tick is a respawn or a new level.
const TELEPORT: f64 = 12.0;
const GATE_BONUS: f64 = 30.0;

impl<'a> Route<'a> {
    pub fn new(guide: &'a Guide, needs: BTreeSet<Prize>) -> Self {
        let heading = guide.is_endless().then(|| heading(guide));
        let mut route =
            Self { guide, waypoints: Vec::new(), gates: Vec::new(), leaps: Vec::new(), needs, heading };
        let footings = footings(guide);
        route.lay(&footings);
        route.find_leaps(&footings);
        if let (Status::Playing, Some(goal)) = (guide.end().status, guide.end().goal) {
            route.extend_to(goal);
        }
        route
    }

    /// Follows the guide, leaving out its waits and the loops that gained nothing needed.
    fn lay(&mut self, footings: &[Point]) {
        let mut progress = Progress::default();
        let mut passed: FxHashMap<(i64, i64), usize> = FxHashMap::default();
        for (tick, (look, &place)) in self.guide.looks.iter().zip(footings).enumerate() {
            let before = progress.purse.clone();
            self.collect(&mut progress, look);
            let gains: Vec<_> = (progress.purse.iter())
                .filter(|(prize, (_, gained))| *gained > before.get(prize).map_or(0.0, |had| had.1))
                .collect();
            let last = self.waypoints.last().copied();
            let step = last.map_or(SPACING, |last| self.guide.ticks_between(last.place, place));
            let is_last = tick + 1 == footings.len();
            if step < SPACING && gains.is_empty() && !is_last {
                continue;
            }
            if !gains.is_empty() || last.is_some_and(|last| last.goal != look.goal) || step > TELEPORT {
                passed.clear();
            }
            let size = SPACING * self.guide.pace;
            let cell = ((place.x / size).round() as i64, (place.y / size).round() as i64);
            let is_here = |index: &&usize| {
                self.waypoints
                    .get(**index)
                    .is_some_and(|w| self.guide.ticks_between(w.place, place) < SPACING)
            };
            if let Some(&index) = passed.get(&cell).filter(is_here).filter(|_| !is_last) {
                self.waypoints.truncate(index + 1);
                continue;
            }
            let along = last.map_or(0.0, |last| last.along + if step > TELEPORT { SPACING } else { step });
            passed.insert(cell, self.waypoints.len());
            self.waypoints.push(Waypoint { place, goal: look.goal, along, tick });
            self.gates.extend(gains.into_iter().map(|(&prize, &(_, gained))| Gate { along, prize, gained }));
        }
    }

    fn find_leaps(&mut self, footings: &[Point]) {
        let looks = &self.guide.looks;
        let along = |tick: usize| {
            let index = self.waypoints.partition_point(|waypoint| waypoint.tick <= tick);
            let waypoint = self.waypoints[index.saturating_sub(1)];
            let is_on_route = self.guide.ticks_between(waypoint.place, footings[tick]) < 2.0 * SPACING;
            is_on_route.then(|| self.heading.map_or(waypoint.along, |way| self.ahead(footings[tick], way)))
        };
        let standing: Vec<_> =
            (0..looks.len()).filter(|&t| looks[t].player.grounded || t + 1 == looks.len()).collect();
        let leap = |pair: &[usize]| {
            let flight = between(&self.guide.holds, pair[0] as u32, pair[1] as u32);
            let (along, landing_along) = (along(pair[0])?, along(pair[1])?);
            Some(Leap { along, landing_along, take_off: looks[pair[0]].place(), flight })
        };
        self.leaps = standing.windows(2).filter(|pair| pair[1] > pair[0] + 4).filter_map(leap).collect();
    }

    fn extend_to(&mut self, goal: Point) {
        let last = self.waypoints[self.waypoints.len() - 1];
        let length = self.guide.ticks_between(last.place, goal);
        let count = (length / SPACING).ceil().min(10_000.0) as u32;
        self.waypoints.extend((1..=count).map(|n| {
            let share = f64::from(n) / f64::from(count);
            let place = part_way(last.place, goal, share);
            Waypoint { place, along: last.along + length * share, tick: usize::MAX, ..last }
        }));
    }

    pub fn length(&self) -> f64 {
        self.waypoints[self.waypoints.len() - 1].along
    }

    fn collect(&self, progress: &mut Progress, look: &Look) {
        for (prize, value) in look.changes.iter().map(Prize::changed_by) {
            if self.needs.contains(&prize) {
                let (held, gained) = progress.purse.entry(prize).or_default();
                let is_spent = value < *held && !look.died && matches!(prize, Prize::Counter(_));
                *gained += if is_spent { 0.0 } else { value - *held };
                *held = value;
            }
        }
    }

    /// The progress that `look` shows, `ticks` after `before`.
    pub fn advance(&self, before: &Progress, look: &Look, ticks: u32) -> Progress {
        let mut progress = before.clone();
        self.collect(&mut progress, look);
        if let Some(way) = self.heading {
            progress.along = self.ahead(look.place(), way);
            progress.score = progress.along;
            return progress;
        }
        let is_open = |gate: &&Gate| progress.purse.get(&gate.prize).is_some_and(|had| had.1 >= gate.gained);
        let opened = self.gates.iter().filter(is_open).count();
        let limit = self.limit(&progress).min(before.along + 1.5 * f64::from(ticks) + 60.0);
        let mut found = self.nearest(look, before.along - 60.0, limit);
        if found.1 > TELEPORT {
            // A fall can undo much of a climb, and a death all of a level.
            let back = if look.died { f64::INFINITY } else { 1200.0 };
            let earlier = self.nearest(look, before.along - back, before.along);
            found = if earlier.1 < found.1 / 2.0 { earlier } else { found };
        }
        progress.along = found.0;
        progress.score = found.0 - found.1 + GATE_BONUS * opened as f64;
        progress
    }

    /// The first gate ahead that is still closed.
    fn limit(&self, progress: &Progress) -> f64 {
        let is_closed = |gate: &&Gate| progress.purse.get(&gate.prize).is_none_or(|had| had.1 < gate.gained);
        let ahead = self.gates.iter().filter(|gate| gate.along >= progress.along);
        ahead.into_iter().find(is_closed).map_or(f64::INFINITY, |gate| gate.along)
    }

    fn stretch(&self, from: f64, to: f64) -> &[Waypoint] {
        let end = self.waypoints.partition_point(|waypoint| waypoint.along <= to).max(1);
        &self.waypoints[self.waypoints.partition_point(|waypoint| waypoint.along < from).min(end - 1)..end]
    }

    /// How far along the nearest waypoint is, and how far off. Where the route doubles back, the later wins.
    fn nearest(&self, look: &Look, from: f64, to: f64) -> (f64, f64) {
        let measure = |waypoint: &Waypoint| {
            let other_level = if waypoint.goal == look.goal { 0.0 } else { 2.0 * TELEPORT };
            let off = self.guide.ticks_between(waypoint.place, look.place());
            (off + other_level - (0.05 * (waypoint.along - from.max(0.0))).min(6.0), waypoint.along, off)
        };
        let best = self.stretch(from, to).iter().map(measure).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or((0.0, 0.0), |(_, along, off)| (along, off))
    }

    fn ahead(&self, place: Point, way: Point) -> f64 {
        let start = self.guide.start().place();
        ((place.x - start.x) * way.x + (place.y - start.y) * way.y) / self.guide.pace
    }

    /// Where the route goes next, as an offset from `place` in ticks of running.
    pub fn bearing(&self, progress: &Progress, place: Point) -> Point {
        const CLEAR: f64 = 5.0;
        let offset = |waypoint: &Waypoint| Point {
            x: (waypoint.place.x - place.x) / self.guide.pace,
            y: (waypoint.place.y - place.y) / self.guide.pace,
        };
        if let Some(way) = self.heading {
            return Point { x: way.x * CLEAR, y: way.y * CLEAR };
        }
        let next = self.stretch(progress.along + SPACING, self.limit(progress).min(progress.along + 120.0));
        let is_clear = |to: &Point| to.x.abs() > CLEAR || (self.guide.flies && to.y.abs() > 2.0 * CLEAR);
        next.iter().map(offset).find(is_clear).unwrap_or(offset(&next[next.len() - 1]))
    }
}

fn heading(guide: &Guide) -> Point {
    let (start, end) = (guide.start().place(), guide.end().place());
    let (x, y) = (end.x - start.x, end.y - start.y);
    if y.abs() > x.abs() || (guide.is_tall && guide.holds.is_empty()) {
        Point { x: 0.0, y: y.signum() }
    } else {
        Point { x: x.signum(), y: 0.0 }
    }
}

/// The guide's path with each arc flattened, so that a player who walks where the guide hopped is on the route.
fn footings(guide: &Guide) -> Vec<Point> {
    let mut places: Vec<_> = guide.looks.iter().map(Look::place).collect();
    let teleports = |tick: usize| guide.ticks_between(places[tick - 1], places[tick]) > TELEPORT;
    let is_fixed = |&tick: &usize| {
        let is_end = tick == 0 || tick + 1 == places.len();
        is_end || guide.flies || guide.looks[tick].player.grounded || teleports(tick) || teleports(tick + 1)
    };
    let fixed: Vec<_> = (0..places.len()).filter(is_fixed).collect();
    for pair in fixed.windows(2) {
        let (from, to) = (places[pair[0]], places[pair[1]]);
        for (flown, place) in (1..).zip(&mut places[pair[0] + 1..pair[1]]) {
            // The arc keeps its sideways travel, which may go out and back round a ledge.
            place.y = part_way(from, to, f64::from(flown) / (pair[1] - pair[0]) as f64).y;
        }
    }
    places
}

fn part_way(from: Point, to: Point, share: f64) -> Point {
    Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}
