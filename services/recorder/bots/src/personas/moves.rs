//! The moves that a person thinks in: wait, run up, leap. Listed from the plainest to the most desperate.

use playproof_browser::rollout::{Held, Hold};
use playproof_proto::web::Point;

use super::route::{Leap, Progress, Route};
use crate::holds::{hold, idle, merged};
use crate::roles::{Role, Roles};

#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    /// A wait or a step back.
    pub lead: Hold,
    pub run: Hold,
    /// Played until the player lands.
    pub flight: Vec<Hold>,
}

/// Errors of timing, in ticks.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slip {
    /// How late the run ends.
    pub take_off: i32,
    /// How much too long each later hold lasts.
    pub flight: i32,
}

/// The longest that a move waits for its landing.
const FALL: u32 = 100;

impl Move {
    fn new(way: Held, run: u32, flight: &[Hold]) -> Self {
        Self { lead: idle(0), run: hold(way, run), flight: merged(flight.iter().copied()) }
    }

    pub fn running(way: Held, ticks: u32) -> Self {
        Self::new(way, ticks, &[])
    }

    pub fn after(&self, lead: Hold) -> Self {
        Self { lead, ..self.clone() }
    }

    pub fn holds(&self, slip: Slip) -> Vec<Hold> {
        // A press that is due at once cannot be early, and must not be spared the error for that.
        let late = if self.flight.is_empty() { 0 } else { slip.take_off };
        let run = hold(self.run.held, (self.run.ticks as i32 + late).unsigned_abs());
        let flight = self.flight.iter().enumerate().map(|(index, part)| {
            // Presses in a rhythm do not all drift the same way.
            let error = if index % 4 < 2 { slip.flight } else { -slip.flight };
            hold(part.held, part.ticks.saturating_add_signed(error).max(part.ticks.min(2)))
        });
        [self.lead, run].into_iter().chain(flight).filter(|hold| hold.ticks > 0).collect()
    }

    /// The same, cut up so that the game is looked at often enough in the air to see the landing.
    pub fn holds_to_landing(&self, slip: Slip, jump: Held) -> Vec<Hold> {
        let mut holds = self.holds(slip);
        let flight = holds.split_off(holds.len() - self.flight.len());
        for part in flight {
            let step = if part.held.overlaps(jump) { 14 } else { 4 };
            holds.extend(
                (0..part.ticks).step_by(step).map(|t| hold(part.held, (part.ticks - t).min(step as u32))),
            );
        }
        holds
    }

    /// The same with a run-up that is longer by `ticks`, if there can be one.
    pub fn later(&self, ticks: i32) -> Option<Self> {
        Some(Self { run: hold(self.run.held, self.run.ticks.checked_add_signed(ticks)?), ..self.clone() })
    }

    pub fn from_leap(leap: &Leap, way: Held, run: u32) -> Self {
        let last = leap.flight.last().map_or(Held::NONE, |last| last.held);
        Self::new(way, run, &[&leap.flight[..], &[hold(last, 8), idle(FALL / 2)]].concat())
    }
}

/// Moves are tried a family at a time, and the search stops at the first that has a safe one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Plain,
    Steered,
    ShortWaits,
    Tricks,
    LongWaits,
    Guided,
    Precise,
}

impl Family {
    pub const ALL: [Self; 7] = [
        Self::Plain,
        Self::Steered,
        Self::ShortWaits,
        Self::Tricks,
        Self::LongWaits,
        Self::Guided,
        Self::Precise,
    ];
}

pub struct Repertoire<'a> {
    pub roles: &'a Roles,
    pub route: &'a Route<'a>,
}

impl Repertoire<'_> {
    fn control(&self, role: Role) -> Held {
        self.roles.get(role).unwrap_or_default()
    }

    pub fn jump(&self) -> Held {
        self.control(Role::Jump)
    }

    pub fn runs_by_itself(&self) -> bool {
        self.roles.directions().is_empty() && !self.route.guide.flies
    }

    /// The controls that move the player along an offset.
    pub fn toward(&self, offset: Point) -> Held {
        let sideways = self.control(if offset.x < 0.0 { Role::Left } else { Role::Right });
        if !self.route.guide.flies {
            return sideways;
        }
        let upright = self.control(if offset.y < 0.0 { Role::Down } else { Role::Up });
        let if_mostly = |held: Held, this: f64, other: f64| {
            if this.abs() * 2.0 > other.abs() { held } else { Held::NONE }
        };
        if_mostly(sideways, offset.x, offset.y) | if_mostly(upright, offset.y, offset.x)
    }

    /// The run that ends at `x`, as a direction and ticks. A game with no directions runs to the right.
    pub fn run_to(&self, from: Point, x: f64) -> (Held, u32) {
        let ticks = (x - from.x) / self.route.guide.pace;
        (self.toward(Point { x: ticks, y: 0.0 }), ticks.abs().round() as u32)
    }

    pub fn moves(&self, family: Family, progress: &Progress, place: Point) -> Vec<Move> {
        let way = self.toward(self.route.bearing(progress, place));
        if self.route.guide.flies {
            return self.flying(family, way);
        }
        let back = self.roles.opposite(way);
        let mut moves = Vec::new();
        let mut add = |lead: Hold, way: Held, runs: &[u32], flights: &[Vec<Hold>]| {
            for (run, flight) in runs.iter().flat_map(|run| flights.iter().map(move |flight| (run, flight))) {
                moves.push(Move::new(way, *run, flight).after(lead));
            }
        };
        let now = idle(0);
        match family {
            Family::Plain => {
                add(now, way, &[0, 6, 12, 18, 24, 30, 36], &[self.leap(way, 0, FALL)]);
                add(now, way, &[24], &[vec![hold(way, 60)]]);
                add(now, Held::NONE, &[24], &[Vec::new()]);
            }
            Family::Steered => {
                add(now, way, &[0, 7, 14, 21, 28, 35], &self.steered(way));
                add(now, way, &[6, 12, 18, 24, 32], &[vec![idle(12)], vec![idle(48)]]);
                add(now, Held::NONE, &[0], &[self.leap(way, 0, 0)]);
            }
            Family::Tricks => {
                add(now, back, &[0, 8, 16, 28], &[self.steered(back), self.steered(way)].concat());
                add(now, back, &[8, 16, 30], &[vec![idle(12)], vec![idle(48)], vec![hold(way, 48)]]);
                add(hold(back, 20), way, &[12, 18, 24, 30, 36], &[self.leap(way, 0, FALL)]);
                add(now, way, &[0, 8, 16, 24, 32], &self.tricks(way));
                add(now, back, &[0, 12], &self.tricks(back));
            }
            Family::ShortWaits | Family::LongWaits => {
                let flights = [self.leap(way, 0, FALL), self.leap(way, 0, 20), vec![idle(12)]];
                for wait in Self::waits(family) {
                    add(idle(wait), way, &[0, 12, 24], &flights);
                }
            }
            Family::Guided => return self.guided(progress, place),
            Family::Precise => {
                let runs: Vec<_> = (0..48).collect();
                add(now, way, &runs, &[self.leap(way, 0, FALL)]);
                add(hold(back, 24), way, &runs, &[self.leap(way, 0, FALL)]);
            }
        }
        moves.dedup();
        moves
    }

    pub fn waits(family: Family) -> impl Iterator<Item = u32> {
        if family == Family::ShortWaits { (20..101).step_by(20) } else { (125..451).step_by(25) }
    }

    /// A full jump that steers from one tick to another.
    fn leap(&self, way: Held, from: u32, to: u32) -> Vec<Hold> {
        self.hop(self.route.guide.jump_ticks, way, from, to)
    }

    fn hop(&self, press: u32, way: Held, from: u32, to: u32) -> Vec<Hold> {
        let during = |tick: u32, held: Held, ticks: std::ops::Range<u32>| {
            if ticks.contains(&tick) { held } else { Held::NONE }
        };
        merged(
            (0..FALL).map(|tick| hold(during(tick, self.jump(), 0..press) | during(tick, way, from..to), 1)),
        )
    }

    fn steered(&self, way: Held) -> Vec<Vec<Hold>> {
        let mut flights: Vec<_> = [(0, 10), (0, 20), (0, 30), (14, FALL), (14, 32)]
            .map(|(from, to)| self.leap(way, from, to))
            .into();
        flights.push(self.hop(9, way, 0, FALL));
        flights
    }

    /// Double jumps, dashes, wall jumps and every other control, whether or not the game has them.
    fn tricks(&self, way: Held) -> Vec<Vec<Hold>> {
        let (jump, back) = (self.jump(), self.roles.opposite(way));
        let rise = self.route.guide.jump_ticks - 8;
        let first = |pause| vec![hold(way | jump, rise), hold(way, pause)];
        let mut flights = Vec::new();
        for (pause, steer) in [(6, FALL), (20, FALL), (6, 16)] {
            flights.push([first(pause), self.leap(way, 0, steer)].concat());
        }
        for (count, zigzags) in
            [(2, false), (4, false), (7, false), (2, true), (3, true), (5, true), (8, true)]
        {
            let side = |n: u32| if zigzags && n % 2 == 1 { back } else { way };
            let kicks = (0..count).flat_map(|n| [hold(side(n) | jump, rise), hold(side(n), 6)]);
            flights.push(kicks.chain(self.leap(side(count), 0, FALL)).collect());
        }
        for extra in self.roles.0.iter().filter(|c| !matches!(c.role, Role::Left | Role::Right | Role::Jump))
        {
            flights.push(vec![hold(extra.held, 12), idle(40)]);
            flights.push(vec![hold(extra.held | jump, 12), idle(40)]);
            flights.push(vec![hold(way | extra.held, 40), hold(way, 20)]);
            flights.extend(
                [4, 16]
                    .map(|pause| [first(pause), vec![hold(way | extra.held, 6), hold(way, FALL)]].concat()),
            );
        }
        flights
    }

    /// What the guide did here, from a spread of take-offs.
    fn guided(&self, progress: &Progress, place: Point) -> Vec<Move> {
        let is_near =
            |leap: &&Leap| leap.landing_along > progress.along && leap.along < progress.along + 60.0;
        let mut moves = Vec::new();
        for leap in self.route.leaps.iter().filter(is_near).take(3) {
            let (way, ticks) = self.run_to(place, leap.take_off.x);
            let runs = (ticks.saturating_sub(6)..ticks + 10).filter(|run| *run < 120);
            moves.extend(runs.map(|run| Move::from_leap(leap, way, run)));
        }
        moves
    }

    /// With no ground there is nothing to land on, so moves are short presses of any control.
    fn flying(&self, family: Family, way: Held) -> Vec<Move> {
        let (lead_in, runs): (Held, &[u32]) = match family {
            Family::Plain => (way, &[0, 8, 16]),
            Family::Steered => (Held::NONE, &[0, 4, 8, 12, 16, 24]),
            Family::ShortWaits => (Held::NONE, &[40, 60, 90, 120]),
            _ => return Vec::new(),
        };
        let controls = self.roles.0.iter().flat_map(|control| [control.held, control.held | way]);
        let presses: Vec<_> =
            controls.chain([Held::NONE]).flat_map(|held| [hold(held, 5), hold(held, 16)]).collect();
        let with_run =
            |run: u32| presses.iter().map(move |press| Move::new(lead_in, run, &[*press, idle(4)]));
        runs.iter().copied().flat_map(with_run).collect()
    }
}
