//! Runs trials and keeps what they showed.

use std::collections::BTreeMap;

use playproof_browser::PageError;
use playproof_browser::rollout::{Detail, Hold, Method, Rollout, Simulator};
use playproof_proto::TICKS_PER_SECOND;
use playproof_proto::web::{Measurement, Status};

use super::trace::{Stance, Trace};
use crate::holds::merged;
use crate::roles::{Roles, STILL};

pub const RATE: f64 = TICKS_PER_SECOND as f64;

pub struct Lab {
    pub sim: Simulator,
    pub roles: Roles,
    /// False for a game whose player is never `grounded`; then standing is told from the height alone.
    pub reports_ground: bool,
    pub measurements: BTreeMap<String, Measurement>,
    /// Every trial may hold a long fall, so all are searched for one.
    fastest_fall: f64,
    steady_fall: Option<(f64, Trace)>,
}

impl Lab {
    pub fn new(sim: Simulator, roles: Roles) -> Self {
        let measurements = BTreeMap::new();
        Self { sim, roles, reports_ground: true, measurements, fastest_fall: 0.0, steady_fall: None }
    }

    /// A number of tries: by replay each costs a page load.
    pub fn tries(&self, with_snapshots: usize, by_replay: usize) -> usize {
        if self.sim.method() == Method::Snapshots { with_snapshots } else { by_replay }
    }

    pub async fn trace(&mut self, stance: &Stance, holds: &[Hold]) -> Result<Trace, PageError> {
        let holds = merged(holds.iter().copied());
        let outcomes = self.sim.run(&[Rollout::new(&stance.at, holds.clone())], Detail::Ticks).await?;
        let looks: Vec<_> = outcomes.into_iter().flat_map(|outcome| outcome.looks).collect();
        let mut bodies = vec![stance.body];
        for look in &looks {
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
        Ok(trace)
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
