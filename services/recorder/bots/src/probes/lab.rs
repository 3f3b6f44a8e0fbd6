//! Runs trials and keeps what they showed.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Hold, Look, Method, Rollout, Simulator};
use playproof_proto::TICKS_PER_SECOND;
use playproof_proto::web::{Measurement, Status};

use super::trace::{Stance, Trace};
use crate::holds::{hold, idle, merged};
use crate::roles::{Role, Roles, STILL};

pub const RATE: f64 = TICKS_PER_SECOND as f64;
/// A walk back has at most this many legs, each of so many ticks of walking and then of standing.
const LEGS: usize = 6;
const LONGEST_WALK: f64 = 240.0;
const SETTLING: u32 = 16;

pub struct Lab {
    pub sim: Simulator,
    pub roles: Roles,
    /// False for a game whose player is never `grounded`; then standing is told from the height alone.
    pub reports_ground: bool,
    pub measurements: BTreeMap<String, Measurement>,
    live: Option<Stance>,
    /// Nothing but the player has moved, so one visit to a place is as good as another.
    is_static: bool,
    /// The longest step sideways in one tick.
    pace: f64,
    /// Every trial may hold a long fall, so all are searched for one.
    fastest_fall: f64,
    steady_fall: Option<(f64, Trace)>,
}

impl Lab {
    pub fn new(sim: Simulator, roles: Roles) -> Self {
        Self {
            sim,
            roles,
            reports_ground: true,
            measurements: BTreeMap::new(),
            live: None,
            is_static: true,
            pace: STILL,
            fastest_fall: 0.0,
            steady_fall: None,
        }
    }

    /// A number of tries: by replay each costs a page load.
    pub fn tries(&self, with_snapshots: usize, by_replay: usize) -> usize {
        if self.sim.method() == Method::Snapshots { with_snapshots } else { by_replay }
    }

    /// A trial from the stance or, where that saves a load, from within a step of it.
    pub async fn trace(&mut self, stance: &Stance, holds: &[Hold]) -> Result<Trace, PageError> {
        let near = self.walk_to(stance).await?;
        self.trace_one(near.as_ref().unwrap_or(stance), holds).await
    }

    /// Trials for which the very place matters.
    pub async fn trace_exactly(&mut self, trials: &[(&Stance, &[Hold])]) -> Result<Vec<Trace>, PageError> {
        if self.sim.method() == Method::Snapshots {
            return self.trace_all(trials).await;
        }
        let mut traces = Vec::new();
        for &(stance, holds) in trials {
            let same = self.walk_to(stance).await?.filter(|near| (near.body.x - stance.body.x).abs() < 1e-6);
            traces.push(self.trace_one(same.as_ref().unwrap_or(stance), holds).await?);
        }
        Ok(traces)
    }

    /// By replay: brings the player from where the last trial left it to rest beside the stance, if it can.
    async fn walk_to(&mut self, stance: &Stance) -> Result<Option<Stance>, PageError> {
        let Some(mut now) = self.live.take().filter(|_| self.is_static) else { return Ok(None) };
        if now.at.holds() == stance.at.holds() || !stance.body.grounded {
            return Ok(None);
        }
        let mut walk = idle(0);
        for _ in 0..LEGS {
            let trace = self.trace_one(&now, &[walk, idle(SETTLING)]).await?;
            let Some(next) = self.live.take() else { break };
            now = next;
            let end = trace.end();
            if end < walk.ticks + SETTLING || trace.dx(end).hypot(trace.dy(end)) > STILL || !now.body.grounded
            {
                walk = idle(SETTLING);
                continue;
            }
            let ticks = (stance.body.x - now.body.x) / self.pace;
            let is_level = (stance.body.y - now.body.y).abs() < STILL;
            if is_level && ticks.abs() < 0.75 {
                return Ok(Some(now));
            }
            let way = self.roles.get(if ticks < 0.0 { Role::Left } else { Role::Right });
            let Some(way) = way.filter(|_| is_level && ticks.abs() < LONGEST_WALK) else { break };
            walk = hold(way, ticks.abs().round() as u32);
        }
        Ok(None)
    }

    /// By replay: where the last trial ended, unless the game did.
    pub fn live(&self) -> Option<&Stance> {
        self.live.as_ref()
    }

    async fn trace_one(&mut self, stance: &Stance, holds: &[Hold]) -> Result<Trace, PageError> {
        Ok(self.trace_all(&[(stance, holds)]).await?.remove(0))
    }

    async fn trace_all(&mut self, trials: &[(&Stance, &[Hold])]) -> Result<Vec<Trace>, PageError> {
        let rollouts: Vec<_> = trials
            .iter()
            .map(|(stance, holds)| Rollout::new(&stance.at, merged(holds.iter().copied())))
            .collect();
        let outcomes = self.sim.run(&rollouts, Detail::Ticks).await?;
        let played = trials.iter().zip(rollouts).zip(outcomes);
        Ok(played
            .map(|(((stance, _), rollout), outcome)| self.read(stance, rollout.holds, &outcome.looks))
            .collect())
    }

    fn read(&mut self, stance: &Stance, holds: Vec<Hold>, looks: &[Look]) -> Trace {
        let mut bodies = vec![stance.body];
        for look in looks {
            if look.died || look.status != Status::Playing || look.goal != looks[0].goal {
                break;
            }
            let level = (look.player.y - bodies[bodies.len() - 1].y).abs() < STILL;
            let mut body = look.player;
            if !self.reports_ground {
                body.grounded = level && body.vy.abs() < STILL;
            }
            bodies.push(body);
        }
        let trace = Trace { from: stance.at.clone(), holds, bodies };
        self.watch_falls(&trace);
        if self.sim.method() == Method::Replays {
            self.is_static &= looks.iter().all(|look| look.movers.is_empty());
            self.pace = (1..=trace.end()).map(|tick| trace.dx(tick).abs()).fold(self.pace, f64::max);
            let last =
                looks.last().filter(|look| look.status == Status::Playing && look.goal == looks[0].goal);
            self.live = last.map(|look| Stance { at: trace.snapshot(looks.len() as u32), body: look.player });
        }
        trace
    }

    pub fn record(&mut self, metric: &str, value: f64, trace: &Trace) {
        let tape = self.sim.tape(&trace.snapshot(trace.end()));
        let value = (value * 1e4).round() / 1e4;
        self.measurements.insert(metric.to_owned(), Measurement { value, tape: Some(tape) });
    }

    pub fn record_feature(&mut self, metric: &str, is_shown: bool, trace: &Trace) {
        self.record(metric, f64::from(u8::from(is_shown)), trace);
    }

    fn watch_falls(&mut self, trace: &Trace) {
        const STEADY_TICKS: u32 = 4;
        for last in STEADY_TICKS..=trace.end() {
            let speed = -trace.dy(last);
            let ticks = last + 1 - STEADY_TICKS..last + 1;
            let is_near =
                |share: f64| ticks.clone().all(|tick| (trace.dy(tick) + speed).abs() < share * speed);
            // A respawn can look like one very fast tick of falling.
            if speed < STILL || !trace.is_airborne(ticks.clone()) || !is_near(0.5) {
                continue;
            }
            self.fastest_fall = self.fastest_fall.max(speed);
            if is_near(1e-3) && self.steady_fall.as_ref().is_none_or(|(best, _)| speed > best * 1.001) {
                self.steady_fall = Some((speed, trace.clone()));
            }
        }
    }

    /// A steady fall is the top speed only if no other was faster: it may have been a slide down a wall.
    pub fn record_fall_speed(&mut self) {
        if let Some((speed, trace)) = self.steady_fall.take()
            && speed > 0.98 * self.fastest_fall
        {
            self.record("fall_speed", speed * RATE, &trace);
        }
    }
}
