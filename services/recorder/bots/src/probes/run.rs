//! Running and dashing.

use playproof_browser::PageError;
use playproof_browser::rollout::{Held, Hold};

use super::lab::{Lab, RATE};
use super::survey::Site;
use super::trace::Trace;
use crate::holds::{duration, hold, idle};
use crate::roles::{Role, STILL};
use crate::stats::median_by;

/// Returns the top speed in world units a tick.
pub fn measure_speed(lab: &mut Lab, sites: &[Site]) -> Option<f64> {
    let traces = || sites.iter().flat_map(|site| &site.runs).map(|run| &run.trace);
    let moving = traces().find(|trace| trace.find(0, |tick| trace.dx(tick).abs() > STILL).is_some());
    lab.record_feature("can_run", moving.is_some(), moving.or(traces().next())?);

    let mut readings: Vec<_> = traces()
        .filter_map(|trace| {
            let run = trace.flat_run()?;
            let second_half = run.start + run.len() as u32 / 2..run.end;
            Some((run.len(), trace.steady_speed(second_half)?, trace))
        })
        .collect();
    // Long runs have had time to reach the top; their median outvotes a belt or a patch of mud.
    readings.sort_by_key(|(ticks, ..)| std::cmp::Reverse(*ticks));
    readings.truncate(7);
    let (_, speed, trace) = median_by(readings, |(_, speed, _)| *speed)?;
    lab.record("run_speed", speed * RATE, trace);
    Some(speed)
}

const DASH_TRIAL: u32 = 50;

pub async fn measure_dash(lab: &mut Lab, sites: &[Site], run_speed: f64) -> Result<(), PageError> {
    let mut roomy: Vec<_> = sites.iter().flat_map(|site| site.runs.first().map(|run| (site, run))).collect();
    roomy.sort_by_key(|(_, run)| std::cmp::Reverse(run.trace.flat_run().map_or(0, |ticks| ticks.len())));
    let Some(&(_, longest)) = roomy.first() else { return Ok(()) };
    let could_dash = |role| matches!(role, Role::Dash | Role::Other);
    let controls: Vec<_> = lab.roles.0.iter().filter(|c| could_dash(c.role)).map(|c| c.held).collect();
    let jump = lab.roles.get(Role::Jump).unwrap_or(Held::NONE);

    let mut failed = longest.trace.clone();
    for &(site, run) in roomy.iter().take(lab.tries(3, 1)) {
        let way = run.direction;
        for &dash in &controls {
            // From rest facing either way, with a direction, and in the air: games differ in what they ask.
            let trials: [&[Hold]; 4] = [
                &[hold(dash, 2)],
                &[hold(way, 1), idle(10), hold(dash, 2)],
                &[hold(way | dash, 2)],
                &[hold(jump, 10), hold(way | dash, 2)],
            ];
            for trial in trials {
                let trace = lab.trace(&site.stance, &[trial, &[idle(DASH_TRIAL)]].concat()).await?;
                let Some(distance) = burst(&trace, duration(trial) - 2, run_speed) else {
                    failed = trace;
                    continue;
                };
                lab.record_feature("dash", true, &trace);
                let travel = |trace: &Trace| trace.at(trace.end()).x - trace.at(0).x;
                let mut runs = site.runs.iter().map(|run| travel(&run.trace));
                let had_room = runs.any(|room| room / travel(&trace) > 1.01);
                if had_room {
                    lab.record("dash_distance", distance, &trace);
                    return Ok(());
                }
            }
        }
    }
    if !lab.measurements.contains_key("dash") {
        lab.record_feature("dash", false, &failed);
    }
    Ok(())
}

/// The ground covered above running speed after a tap. It must outlast the tap, or the control is a sprint.
fn burst(trace: &Trace, press: u32, run_speed: f64) -> Option<f64> {
    let steps: Vec<_> = (press + 1..=trace.end()).map(|tick| trace.dx(tick).abs()).collect();
    let peak = steps.iter().copied().fold(0.0, f64::max);
    let is_fast = |step: &f64| *step > (1.05 * run_speed).max(peak / 2.0);
    let distance: f64 = steps.into_iter().skip_while(|step| !is_fast(step)).take_while(is_fast).sum();
    (distance > 5.0 * run_speed).then_some(distance)
}
