//! Coyote time and the jump buffer, to the tick.
//!
//! A jump in the air would answer the same presses, so both trials account for every air jump that the game has.

use playproof_browser::PageError;
use playproof_browser::rollout::Hold;

use super::jump::Jump;
use super::lab::{Lab, RATE};
use super::survey::{Site, ledges};
use super::trace::{Stance, Trace};
use crate::holds::{between, duration, hold, idle};
use crate::roles::STILL;

/// A window longer than this many ticks is some other mechanic.
const LONGEST: u32 = 40;

/// Bisects for the widest window that works, given that the narrower ones do.
struct Window {
    works: u32,
    fails: u32,
    limit: u32,
    /// The widest trial that worked, or else the last that failed.
    shown: Option<Trace>,
}

impl Window {
    fn up_to(limit: u32) -> Self {
        Self { works: 0, fails: limit + 1, limit, shown: None }
    }

    fn next(&self) -> Option<u32> {
        (self.fails > self.works + 1).then_some((self.works + self.fails) / 2)
    }

    fn note(&mut self, ticks: u32, works: bool, trace: Trace) {
        if works || self.works == 0 {
            self.shown = Some(trace);
        }
        *(if works { &mut self.works } else { &mut self.fails }) = ticks;
    }

    /// `None` when even the widest trial worked, so that the window's end was not seen.
    fn width(self) -> Option<(u32, Trace)> {
        self.shown.filter(|_| self.works < self.limit).map(|trace| (self.works, trace))
    }
}

pub async fn measure_coyote_time(lab: &mut Lab, sites: &[Site], jump: &Jump) -> Result<(), PageError> {
    let Some(air_jumps) = jump.air_jumps else { return Ok(()) };
    'ledges: for ledge in ledges(sites).iter().take(lab.tries(12, 2)) {
        let mut window = Window::up_to(ledge.fall_ticks.saturating_sub(jump.deadline(0)).min(LONGEST));
        while let Some(ticks) = window.next() {
            let first = ledge.left + ticks - 1;
            let holds = [vec![hold(ledge.run.direction, first)], jump.presses(air_jumps + 1)].concat();
            let trace = lab.trace_exactly(&[(&ledge.site.stance, &holds)]).await?.remove(0);
            // Only a first jump that counted as from the ground leaves every air jump unspent.
            let presses = || (0..=air_jumps).map(|n| first + n * jump.period());
            let refused = presses().find(|&press| !jump.is_answered(&trace, press));
            let decided = refused.unwrap_or(first + air_jumps * jump.period());
            if !trace.is_airborne(ledge.left..jump.deadline(decided)) {
                continue 'ledges;
            }
            window.note(ticks, refused.is_none(), trace);
        }
        if let Some((ticks, trace)) = window.width() {
            lab.record("coyote_time", f64::from(ticks) / RATE, &trace);
            break;
        }
    }
    Ok(())
}

pub async fn measure_jump_buffer(lab: &mut Lab, sites: &[Site], jump: &Jump) -> Result<(), PageError> {
    let Some(air_jumps) = jump.air_jumps else { return Ok(()) };
    let spend = jump.presses(air_jumps + 1);
    for stance in jump.stances(sites, lab.tries(6, 2)) {
        let fall = lab.trace(stance, &[&spend[..], &[idle(150)]].concat()).await?;
        let Some(landing) = fall.landing(0).filter(|&tick| tick > duration(&spend) + 3) else { continue };
        let stays_down = landing + 8 < fall.end() && (landing + 1..landing + 8).all(|t| fall.dy(t) < STILL);
        if !stays_down {
            continue;
        }
        let limit = (landing - duration(&spend)).min(LONGEST);
        let Some(mut widest) = buffer(lab, stance, &fall, jump, (landing, limit), 1).await? else { continue };
        // Some games forget a press once it is released. Where holding always jumps, this finds no end.
        if widest.0 <= 1
            && let Some(held) = buffer(lab, stance, &fall, jump, (landing, limit), LONGEST + 8).await?
        {
            widest = held;
        }
        lab.record("jump_buffer", f64::from(widest.0) / RATE, &widest.1);
        break;
    }
    Ok(())
}

/// How many ticks before the landing a press of `press_ticks` may start and still give a jump.
async fn buffer(
    lab: &mut Lab,
    stance: &Stance,
    fall: &Trace,
    jump: &Jump,
    (landing, limit): (u32, u32),
    press_ticks: u32,
) -> Result<Option<(u32, Trace)>, PageError> {
    let mut window = Window::up_to(limit);
    while let Some(ticks) = window.next() {
        let press: &[Hold] = &[hold(jump.button, press_ticks), idle(ticks + 20)];
        let trace = lab.trace(stance, &[&between(&fall.holds, 0, landing - ticks), press].concat()).await?;
        let rises = trace.find(landing - ticks, |tick| trace.dy(tick) > STILL);
        // Holding the button can slow the fall, so the landing may come later than it did.
        let works = rises.is_some_and(|tick| tick >= landing);
        window.note(ticks, works, trace);
    }
    Ok(window.width())
}
