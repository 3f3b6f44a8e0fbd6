//! The jump: its arc, its length, and what a second press does.

use playproof_browser::PageError;
use playproof_browser::rollout::{Held, Hold};

use super::lab::{Lab, RATE};
use super::survey::{Site, ledges, runs};
use super::trace::{Rise, Stance, Trace};
use crate::holds::{hold, idle};
use crate::roles::{Role, STILL};
use crate::stats::median_by;

/// The game's ordinary jump, under open sky.
pub struct Jump {
    pub button: Held,
    pub stance: Stance,
    pub rise: Rise,
    /// The most that it rises in one tick.
    launch: f64,
    /// Further jumps allowed before landing. `None` when there was no end to them, or no fair trial.
    pub air_jumps: Option<u32>,
}

const FLIGHT: u32 = 90;
const MOST_AIR_JUMPS: u32 = 3;

impl Jump {
    /// Places to jump from, starting with the one known to have open sky.
    pub fn stances<'a>(&'a self, sites: &'a [Site], most: usize) -> Vec<&'a Stance> {
        std::iter::once(&self.stance).chain(sites.iter().map(|site| &site.stance)).take(most).collect()
    }

    /// Ticks from one press to the next, which comes just past the top.
    pub fn period(&self) -> u32 {
        self.rise.top + 2
    }

    /// Presses, one every `period`.
    pub fn presses(&self, count: u32) -> Vec<Hold> {
        (0..count).flat_map(|_| [hold(self.button, self.rise.top), idle(2)]).collect()
    }

    /// The last tick in which the answer to a press can show.
    pub fn deadline(&self, press: u32) -> u32 {
        press + self.rise.start + 2
    }

    /// Whether the player was thrown upward in answer to a press at `press`.
    pub fn is_answered(&self, trace: &Trace, press: u32) -> bool {
        let least = 0.2 * self.launch;
        let is_thrown = |tick| trace.dy(tick) > least && trace.dy(tick) - trace.dy(tick - 1) > least;
        trace.find(press, is_thrown).is_some_and(|tick| tick <= self.deadline(press))
    }
}

pub async fn measure(lab: &mut Lab, sites: &[Site]) -> Result<Option<Jump>, PageError> {
    let Some(button) = lab.roles.get(Role::Jump) else {
        // Working out the roles tried every control.
        if let Some(run) = sites.iter().flat_map(|site| &site.runs).next() {
            lab.record_feature("can_jump", false, &run.trace);
        }
        return Ok(None);
    };
    let mut arcs = Vec::new();
    for site in sites {
        let trace = lab.trace(&site.stance, &[hold(button, FLIGHT)]).await?;
        let rise = trace.rise(0);
        if arcs.is_empty() {
            lab.record_feature("can_jump", trace.find(0, |tick| trace.dy(tick) > STILL).is_some(), &trace);
        }
        arcs.extend(rise.map(|rise| (site, trace, rise)));
        if arcs.iter().filter(|(_, trace, rise)| trace.is_free(*rise)).count() >= lab.tries(7, 1) {
            break;
        }
    }
    arcs.retain(|(_, trace, rise)| trace.is_free(*rise));
    let Some((site, trace, rise)) = median_by(arcs, |(.., rise)| rise.height) else { return Ok(None) };

    lab.record("jump_height", rise.height, &trace);
    lab.record("jump_time", f64::from(rise.ticks()) / RATE, &trace);
    if let Some(gravity) = gravity(&trace, rise) {
        lab.record("gravity", gravity * RATE * RATE, &trace);
    }
    let tapped = lab.trace(&site.stance, &[hold(button, rise.start + 2), idle(FLIGHT)]).await?;
    if let Some(short) = tapped.rise(0) {
        lab.record_feature("variable_jump", short.height < 0.9 * rise.height, &tapped);
    }

    let launch = (1..=rise.top).map(|tick| trace.dy(tick)).fold(0.0, f64::max);
    let mut jump = Jump { button, stance: site.stance.clone(), rise, launch, air_jumps: None };
    jump.air_jumps = count_air_jumps(lab, &jump, sites).await?;
    Ok(Some(jump))
}

/// From the lower part of the rise, as many games lighten gravity near the top.
fn gravity(trace: &Trace, rise: Rise) -> Option<f64> {
    let step = rise.ticks() / 3;
    let height = |n: u32| trace.at(rise.start + 1 + n * step).y;
    let gravity = (2.0 * height(1) - height(0) - height(2)) / f64::from(step * step);
    (step >= 2 && gravity > STILL / RATE).then_some(gravity)
}

async fn count_air_jumps(lab: &mut Lab, jump: &Jump, sites: &[Site]) -> Result<Option<u32>, PageError> {
    for stance in jump.stances(sites, lab.tries(12, 2)) {
        let trace = lab.trace(stance, &jump.presses(MOST_AIR_JUMPS + 1)).await?;
        let press = |n: u32| n * jump.period();
        let count = (1..=MOST_AIR_JUMPS).take_while(|&n| jump.is_answered(&trace, press(n))).count() as u32;
        // A press from a platform overhead, or a kick off a wall, is no jump in the air.
        let ticks = jump.deadline(0)..jump.deadline(press((count + 1).min(MOST_AIR_JUMPS)));
        let steers = !lab.roles.directions().is_empty();
        if trace.is_airborne(ticks.clone())
            && !(steers && ticks.into_iter().any(|t| trace.dx(t).abs() > STILL))
        {
            lab.record_feature("double_jump", count > 0, &trace);
            return Ok((count < MOST_AIR_JUMPS).then_some(count));
        }
    }
    Ok(None)
}

/// Jumps off the deepest ledges, for the longest falls that the level has.
pub async fn dive(lab: &mut Lab, sites: &[Site], jump: &Jump) -> Result<(), PageError> {
    for ledge in ledges(sites).into_iter().take(lab.tries(4, 1)) {
        let way = ledge.run.direction;
        let holds = [
            hold(way, ledge.left - 1),
            hold(way | jump.button, 6),
            hold(jump.button, jump.rise.top),
            idle(FLIGHT),
        ];
        lab.trace(&ledge.site.stance, &holds).await?;
    }
    Ok(())
}

pub async fn measure_distance(
    lab: &mut Lab,
    sites: &[Site],
    jump: &Jump,
    speed: f64,
) -> Result<(), PageError> {
    let mut run_ups: Vec<_> = runs(sites)
        .into_iter()
        .filter_map(|(site, run)| {
            let flat = run.trace.flat_run()?;
            let at_speed = flat.clone().find(|&tick| run.trace.dx(tick).abs() > 0.995 * speed)?;
            Some((site, run.direction, at_speed + 1, flat.end - at_speed))
        })
        .collect();
    run_ups.sort_by_key(|(.., room)| std::cmp::Reverse(*room));
    for (site, way, press, _) in run_ups.into_iter().take(lab.tries(24, 4)) {
        let trace = lab.trace(&site.stance, &[hold(way, press), hold(way | jump.button, 2 * FLIGHT)]).await?;
        if let Some(distance) = distance(&trace, press, jump) {
            lab.record("jump_distance", distance, &trace);
            break;
        }
    }
    Ok(())
}

fn distance(trace: &Trace, press: u32, jump: &Jump) -> Option<f64> {
    let rise =
        trace.rise(press).filter(|rise| trace.is_free(*rise) && rise.height > 0.95 * jump.rise.height)?;
    let take_off = trace.at(rise.start);
    let back = trace.find(rise.top, |tick| trace.at(tick).y < take_off.y + STILL)?;
    let is_unhindered = trace.is_airborne(rise.start + 2..back)
        && (rise.start + 1..back).all(|tick| !trace.is_stopped(tick))
        && (rise.top + 1..back).all(|tick| trace.dy(tick) < STILL);
    // Over a drop, the height of the take-off is passed between two ticks.
    let overshoot = (take_off.y - trace.at(back).y) / -trace.dy(back);
    is_unhindered.then(|| (trace.at(back).x - overshoot * trace.dx(back) - take_off.x).abs())
}
