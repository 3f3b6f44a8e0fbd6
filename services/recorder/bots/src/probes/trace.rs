//! The player's path tick by tick, and the shapes that the probes look for in it.

use std::ops::Range;

use playproof_browser::rollout::{Hold, Snapshot};
use playproof_proto::web::Player;

use crate::holds::between;
use crate::roles::STILL;
use crate::stats::median;

/// A state in which the player stands still, from which trials start.
#[derive(Clone)]
pub struct Stance {
    pub at: Snapshot,
    pub body: Player,
}

/// Ends before a death, a win or a change of level.
#[derive(Clone)]
pub struct Trace {
    pub from: Snapshot,
    pub holds: Vec<Hold>,
    /// The player after each tick, with the start at 0.
    pub bodies: Vec<Player>,
}

/// The way up of one jump.
#[derive(Debug, Clone, Copy)]
pub struct Rise {
    /// The last tick before the player rises.
    pub start: u32,
    pub top: u32,
    pub height: f64,
}

impl Rise {
    pub fn ticks(&self) -> u32 {
        self.top - self.start
    }
}

/// The longest crouch before a jump that still counts as its answer.
const WIND_UP: u32 = 15;

impl Trace {
    pub fn end(&self) -> u32 {
        self.bodies.len() as u32 - 1
    }

    pub fn at(&self, tick: u32) -> &Player {
        &self.bodies[tick as usize]
    }

    /// Movement during the tick that ends at `tick`.
    pub fn dx(&self, tick: u32) -> f64 {
        self.at(tick).x - self.at(tick.saturating_sub(1)).x
    }

    pub fn dy(&self, tick: u32) -> f64 {
        self.at(tick).y - self.at(tick.saturating_sub(1)).y
    }

    /// The first tick later than `after` that passes the test.
    pub fn find(&self, after: u32, test: impl Fn(u32) -> bool) -> Option<u32> {
        (after + 1..=self.end()).find(|&tick| test(tick))
    }

    pub fn snapshot(&self, tick: u32) -> Snapshot {
        self.from.after(&between(&self.holds, 0, tick))
    }

    pub fn is_airborne(&self, ticks: Range<u32>) -> bool {
        ticks.end <= self.end() + 1 && ticks.into_iter().all(|tick| !self.at(tick).grounded)
    }

    pub fn landing(&self, after: u32) -> Option<u32> {
        self.find(after, |tick| self.at(tick).grounded && !self.at(tick - 1).grounded)
    }

    /// Whether the player has stopped moving sideways at `tick`. Two ticks, as slow pixel games skip one.
    pub fn is_stopped(&self, tick: u32) -> bool {
        tick < self.end() && self.dx(tick).abs() < STILL && self.dx(tick + 1).abs() < STILL
    }

    /// The whole way up that follows a press at `press`.
    pub fn rise(&self, press: u32) -> Option<Rise> {
        let first = self.find(press, |tick| self.dy(tick) > STILL).filter(|&tick| tick <= press + WIND_UP)?;
        let over = self.find(first, |tick| self.dy(tick) < -STILL || self.at(tick).grounded)?;
        let top = (first..=over).rev().max_by(|&a, &b| self.at(a).y.total_cmp(&self.at(b).y))?;
        Some(Rise { start: first - 1, top, height: self.at(top).y - self.at(first - 1).y })
    }

    /// Whether gravity alone shaped the rise: no ceiling cut it short and nothing gave it a second push.
    pub fn is_free(&self, rise: Rise) -> bool {
        let slowing = |tick: u32| self.dy(tick - 1) - self.dy(tick);
        let ticks = rise.start + 3..=(rise.top + 1).min(self.end());
        let Some(usual) = median(ticks.clone().map(slowing).filter(|step| *step > STILL)) else {
            return false;
        };
        // A ceiling takes away all the speed that is left within two ticks.
        let speed_near_top = self.dy(rise.top.saturating_sub(1).max(rise.start + 1));
        rise.ticks() >= 4
            && speed_near_top < 3.5 * usual
            && ticks.into_iter().all(|tick| slowing(tick) > -1.5 * usual)
    }

    /// The first stretch of level running, without the ticks in which it starts and ends.
    pub fn flat_run(&self) -> Option<Range<u32>> {
        let start = self.find(0, |tick| self.dx(tick).abs() > STILL)?;
        let is_over = |tick| {
            let turned = self.dx(tick) * self.dx(start) < 0.0;
            // The first steps of a slow start may round to nothing.
            let stopped = tick > start + 6 && self.is_stopped(tick);
            turned || stopped || !self.at(tick).grounded || self.dy(tick).abs() > STILL
        };
        Some(start..self.find(start, is_over).unwrap_or(self.end()).saturating_sub(1).max(start))
    }

    /// Sideways movement a tick over the ticks, if it is the same in both halves of them.
    pub fn steady_speed(&self, ticks: Range<u32>) -> Option<f64> {
        let half = ticks.len() as u32 / 2;
        let moved = |from: u32| (self.at(from + half).x - self.at(from).x).abs();
        let (first, second) = (moved(ticks.start), moved(ticks.start + half));
        let is_steady = half >= 3 && second > STILL && (first - second).abs() <= 0.02 * second;
        is_steady.then(|| (first + second) / f64::from(2 * half))
    }
}
