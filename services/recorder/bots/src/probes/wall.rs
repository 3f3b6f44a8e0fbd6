//! The wall jump: a press in the air, against a wall, that does what no jump in the open can.

use playproof_browser::PageError;
use playproof_browser::rollout::{Held, Hold};
use playproof_proto::web::Player;

use super::jump::Jump;
use super::lab::{Lab, RATE};
use super::survey::{Site, ledges, runs};
use super::trace::Stance;
use crate::holds::{duration, hold};
use crate::roles::{Role, STILL};

/// Input that should end with the player in the air, pushing against a wall.
struct Approach<'a> {
    stance: &'a Stance,
    holds: Vec<Hold>,
    push: Held,
}

pub async fn measure(lab: &mut Lab, sites: &[Site], jump: &Jump) -> Result<(), PageError> {
    let Some(air_jumps) = jump.air_jumps else { return Ok(()) };
    for Approach { stance, holds, push } in approaches(lab, sites, jump) {
        let press = duration(&holds);
        let toward = if Some(push) == lab.roles.get(Role::Right) { 1.0 } else { -1.0 };
        // Some games want the stick toward the wall for the kick, and some away from it.
        for steer in [push, lab.roles.opposite(push)] {
            let mut trial = holds.clone();
            trial.extend(jump.presses(air_jumps + 1).iter().map(|part| hold(part.held | steer, part.ticks)));
            let trace = lab.trace(stance, &trial).await?;
            if !trace.is_airborne(press - 3..jump.deadline(press)) || !trace.is_stopped(press - 1) {
                break;
            }
            let nth = |n: u32| press + n * jump.period();
            let outlasts_air_jumps = (0..=air_jumps).all(|n| jump.is_answered(&trace, nth(n)))
                && trace.is_airborne(press..nth(air_jumps) + 1);
            let is_kicked = steer == push
                && jump.is_answered(&trace, press)
                && trace.find(press, |tick| trace.dx(tick) * toward < -STILL).is_some_and(|t| t < press + 5);
            if is_kicked || outlasts_air_jumps {
                lab.record_feature("wall_jump", true, &trace);
                return Ok(());
            }
            if !lab.measurements.contains_key("wall_jump") && is_solid(lab, trace.at(press), toward).await? {
                lab.record_feature("wall_jump", false, &trace);
            }
        }
    }
    Ok(())
}

/// Jumps up the walls that stopped a run, and drops down the cliffs under ledges.
fn approaches<'a>(lab: &Lab, sites: &'a [Site], jump: &Jump) -> Vec<Approach<'a>> {
    let mut places: Vec<Player> = Vec::new();
    let mut is_new = |body: &Player| {
        let is_far = |known: &Player| (known.x - body.x).hypot(known.y - body.y) > 0.2 * jump.rise.height;
        places.iter().all(is_far).then(|| places.push(*body)).is_some()
    };
    let mut walls = Vec::new();
    for (site, run) in runs(sites) {
        let (push, trace) = (run.direction, &run.trace);
        let blocked = trace.find(8, |tick| trace.is_stopped(tick) && trace.at(tick).grounded);
        if let Some(blocked) = blocked.filter(|&tick| is_new(trace.at(tick))) {
            let holds = vec![hold(push, blocked), hold(push | jump.button, jump.rise.top), hold(push, 4)];
            walls.push(Approach { stance: &site.stance, holds, push });
        }
    }
    walls.truncate(lab.tries(12, 2));
    // A press down a cliff must come too late for coyote time.
    let Some(coyote) = lab.measurements.get("coyote_time") else { return walls };
    let fall = ((coyote.value * RATE) as u32 + 4).max(16);
    let cliffs = ledges(sites).into_iter().filter(|ledge| ledge.fall_ticks > fall + 2);
    let cliffs = cliffs.filter(|ledge| is_new(ledge.run.trace.at(ledge.left))).take(lab.tries(6, 1));
    walls.extend(cliffs.map(|ledge| {
        let push = lab.roles.opposite(ledge.run.direction);
        let holds = vec![hold(ledge.run.direction, ledge.left + 2), hold(push, fall)];
        Approach { stance: &ledge.site.stance, holds, push }
    }));
    walls
}

/// The edge of the world stops the player too, and often cannot be jumped off where a wall can.
async fn is_solid(lab: &mut Lab, body: &Player, toward: f64) -> Result<bool, PageError> {
    let solids = lab.sim.inspect(&lab.sim.start()).await?.1.unwrap_or_default().solids;
    let (x, y) = (body.x + toward * 0.8 * body.w, body.y + body.h / 2.0);
    Ok(solids.is_empty()
        || solids.iter().any(|s| (s.x..=s.x + s.w).contains(&x) && (s.y..=s.y + s.h).contains(&y)))
}
