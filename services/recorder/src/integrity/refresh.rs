//! Whether a game runs at another speed on a faster display.
//!
//! States differ a little between refresh rates in any game with a variable time step, so only speeds are
//! compared: how long the same input takes to cover the same ground.

use std::collections::BTreeMap;

use playproof_browser::{Load, PageError, Watch};
use playproof_proto::web::{Controls, EventKind, Look, Observation, Playback, Point, Ruling, body};
use playproof_proto::{FindingKind, Step, TICKS_PER_SECOND, Tape};

use crate::bench::{Bench, shown};
use crate::symptoms::{distance, player_place};
use crate::tapes::{then_hold, then_idle};

const FAST: u32 = 144;
/// 144 Hz shows 12 frames in 5 ticks.
const FRAMES: u32 = 12;
const TICKS: u32 = 5;
const HOLD: u32 = 60;
const REST: u32 = 30;
/// A frame limiter that gives 48 of 144 frames is 1.25 times slower. Rounding and drift stay under 1.1.
const OTHER_SPEED: f64 = 1.15;
const OTHER_HEIGHT: f64 = 1.25;
/// Ticks. Frames and ticks are out of step by up to one at each end.
const SLACK: f64 = 2.5;
const PICTURE_PLAY: u32 = 8 * TICKS_PER_SECOND;
const ENOUGH_PICTURES: usize = 20;

/// `tape` is any play that begins with `start`, for a game that is judged by its picture.
pub async fn test(bench: &mut Bench<'_>, start: &Tape, tape: &Tape) -> Result<Ruling, PageError> {
    let ruling = match by_state(bench, start).await? {
        Some(ruling) => ruling,
        None => by_picture(bench, start, tape).await?,
    };
    Ok(bench.excuse().unwrap_or(ruling))
}

fn dependent(tape: Tape, evidence: String) -> Ruling {
    let summary = format!("The game runs at another speed at {FAST} Hz than at 60 Hz");
    shown(FindingKind::RefreshRateDependent, "speed", summary, tape, evidence)
}

/// An error that needs this refresh rate would not replay, so the bench is not told of it.
async fn play_fast(bench: &mut Bench<'_>, tape: &Tape) -> Result<Playback, PageError> {
    let mut page = bench.game.open(Load { refresh_rate: FAST, ..Load::muted(tape.seed) }).await?;
    bench.tested.ticks += u64::from(tape.ticks);
    page.play(tape, Watch { sample_every: 1 }).await
}

/// `None` when nothing that the game reports moves.
async fn by_state(bench: &mut Bench<'_>, start: &Tape) -> Result<Option<Ruling>, PageError> {
    let mut page = bench.game.open(Load::muted(start.seed)).await?;
    if page.info().controls.is_empty() {
        return Ok(None);
    }
    let (tape, stretches) = each_control(start, &page.info().controls);
    let usual = bench.play_on(&mut page, &tape, 1).await?;
    drop(page);
    let fast = play_fast(bench, &tape).await?;

    let mut has_moved = false;
    for (name, from) in stretches {
        let (usual, fast) = (stretch(&usual, from), stretch(&fast, from));
        let size = body(usual.first().copied());
        let path = |states: &[&Observation]| {
            states.iter().map_while(|state| player_place(state)).collect::<Vec<_>>()
        };
        let (here, there) = (path(&usual), path(&fast));
        let start_together =
            here.first().zip(there.first()).is_some_and(|(a, b)| distance(*a, *b) < size / 2.0);
        let speed = speed_ratio(&here, &there, size).filter(|_| start_together);
        has_moved |= speed.is_some();
        let player = speed
            .filter(|ratio| *ratio != 1.0)
            .map(|ratio| format!("the player moves {ratio:.1} times as fast"));
        let jump = || {
            let ratio = height_ratio(&here, &there, size).filter(|_| start_together)?;
            Some(format!("the player jumps {ratio:.1} times as high"))
        };
        if let Some(what) = player.or_else(jump).or_else(|| per_frame_entity(&usual, &fast, size)) {
            return Ok(Some(dependent(tape.cut(from + HOLD), format!("{name}, {what} at {FAST} Hz"))));
        }
    }
    Ok(has_moved.then(|| Ruling::absent(format!("the player moves as fast at {FAST} Hz as at 60 Hz"))))
}

/// Idles, then holds each control in turn. Gives the first tick of each stretch.
fn each_control(start: &Tape, controls: &Controls) -> (Tape, Vec<(String, u32)>) {
    // A jump comes first as it ends where it began; after it, what is least likely to pause or restart.
    let rank = |name: &str| {
        ["jump", "right", "left", "up", "down", "east", "west", "north", "south"]
            .iter()
            .position(|word| name.to_lowercase().contains(word))
    };
    let mut keys: Vec<_> = controls.iter().filter_map(|(name, codes)| Some((name, codes.first()?))).collect();
    keys.sort_by_key(|(name, _)| rank(name).unwrap_or(usize::MAX));
    let mut tape = then_idle(start, 1);
    let mut stretches = vec![("with no key held".to_owned(), tape.ticks)];
    tape = then_idle(&tape, HOLD);
    for (name, code) in keys.into_iter().take(3) {
        stretches.push((format!("with {name} held"), tape.ticks));
        tape = then_idle(&then_hold(&tape, code, HOLD), REST);
    }
    (tape, stretches)
}

/// The states of one stretch, up to any death or end of the game in it.
fn stretch(playback: &Playback, from: u32) -> Vec<&Observation> {
    let ends = playback.events.iter().filter(|event| event.tick >= from && event.kind != EventKind::Pickup);
    let to = ends.map(|event| event.tick).fold(from + HOLD + 1, u32::min);
    playback
        .samples
        .iter()
        .filter(|sample| (from..to).contains(&sample.tick))
        .map(|sample| &sample.state)
        .collect()
}

/// How many times faster the second path is covered: exactly 1 unless the difference is clear at most points
/// along it. `None` when either goes nowhere.
fn speed_ratio(usual: &[Point], fast: &[Point], size: f64) -> Option<f64> {
    let (usual, fast) = (odometer(usual, size), odometer(fast, size));
    let shared = usual.last()?.min(*fast.last()?);
    if shared < size {
        return None;
    }
    let times =
        [0.3, 0.5, 0.7, 0.9].map(|share| (time_to(&usual, share * shared), time_to(&fast, share * shared)));
    let is_slower = |a: f64, b: f64| a - b > SLACK && a > b * OTHER_SPEED;
    let faster = times.iter().filter(|(usual, fast)| is_slower(*usual, *fast)).count();
    let slower = times.iter().filter(|(usual, fast)| is_slower(*fast, *usual)).count();
    Some(if faster.max(slower) >= 3 { times[3].0 / times[3].1 } else { 1.0 })
}

/// The distance covered after each tick, up to any leap that can only be a respawn or a wrap-around.
fn odometer(path: &[Point], size: f64) -> Vec<f64> {
    let steps = path.windows(2).map(|pair| distance(pair[0], pair[1])).take_while(|step| *step < 4.0 * size);
    let covered = steps.scan(0.0, |total, step| {
        *total += step;
        Some(*total)
    });
    [0.0].into_iter().chain(covered).collect()
}

fn time_to(odometer: &[f64], goal: f64) -> f64 {
    let after = odometer.partition_point(|covered| *covered < goal);
    after as f64 - (odometer[after] - goal) / (odometer[after] - odometer[after - 1])
}

/// Gravity that is applied once a frame changes how high a jump goes more than how fast.
fn height_ratio(usual: &[Point], fast: &[Point], size: f64) -> Option<f64> {
    let first_peak = |path: &[Point]| {
        let (ground, top) = (path.first()?, path.windows(2).find(|pair| pair[1].y < pair[0].y)?[0]);
        ((top.x - ground.x).abs() < size / 10.0 && top.y - ground.y > size / 4.0).then_some(top.y - ground.y)
    };
    let ratio = first_peak(fast)? / first_peak(usual)?;
    (ratio.max(1.0 / ratio) > OTHER_HEIGHT).then_some(ratio)
}

/// Entities may wander at random, so only the mark of one step a frame counts.
fn per_frame_entity(usual: &[&Observation], fast: &[&Observation], size: f64) -> Option<String> {
    usual.first()?.entities.iter().enumerate().find_map(|(index, entity)| {
        let path = |states: &[&Observation]| {
            let seen = states
                .iter()
                .map_while(|state| state.entities.get(index).filter(|other| other.id == entity.id));
            seen.map(|seen| Point { x: seen.x, y: seen.y }).collect::<Vec<_>>()
        };
        let (usual, fast) = (path(usual), path(fast));
        let start_together = distance(*usual.first()?, *fast.first()?) < size / 2.0;
        let ratio =
            speed_ratio(&usual, &fast, size).filter(|ratio| start_together && (2.2..2.6).contains(ratio))?;
        Some(format!("the {} moves {ratio:.1} times as fast", entity.kind))
    })
}

/// A game that steps once a frame draws the same pictures at both rates, given the same input in each frame.
async fn by_picture(bench: &mut Bench<'_>, start: &Tape, tape: &Tape) -> Result<Ruling, PageError> {
    let tape = on_whole_frames(&tape.cut(start.ticks + PICTURE_PLAY));
    let fast = play_fast(bench, &tape).await?;
    let stretch = |tick: u32| tick / TICKS * FRAMES;
    let steps = tape.steps.iter().map(|step| Step { tick: stretch(step.tick), ..step.clone() }).collect();
    let slowed = Tape { seed: tape.seed, ticks: stretch(tape.ticks), steps };
    let usual = bench.play_on(&mut bench.game.open(Load::muted(tape.seed)).await?, &slowed, 1).await?;

    // A fixed time step is out of phase with the frames, which makes its pace seem up to 1.25.
    Ok(match pace(&usual.looks, &fast.looks, start.ticks) {
        Some(pace @ 2.1..) => {
            dependent(tape, format!("the same pictures come {pace:.1} times as fast at {FAST} Hz"))
        }
        Some(..1.5) => {
            Ruling::absent(format!("the same pictures come at the same pace at {FAST} Hz and at 60 Hz"))
        }
        _ => Ruling::undecided("too few pictures were alike at the two refresh rates to compare their pace"),
    })
}

/// Moves each step to a tick at which a frame begins at both rates, keeping apart those that were apart.
fn on_whole_frames(tape: &Tape) -> Tape {
    let (mut steps, mut previous) = (Vec::<Step>::new(), None);
    for step in &tape.steps {
        let gap = if previous.replace(step.tick) == Some(step.tick) { 0 } else { TICKS };
        let earliest = steps.last().map_or(0, |last| last.tick + gap);
        steps.push(Step { tick: step.tick.next_multiple_of(TICKS).max(earliest), ..step.clone() });
    }
    let ticks = tape.ticks.next_multiple_of(TICKS);
    Tape { seed: tape.seed, ticks, steps }.cut(ticks)
}

/// How many ticks apart, in the usual play, are the new pictures of consecutive ticks of the fast play.
fn pace(usual: &[Look], fast: &[Look], from: u32) -> Option<f64> {
    let first_seen =
        |looks: &[Look]| looks.iter().rev().map(|look| (look.exact, look.tick)).collect::<BTreeMap<_, _>>();
    let (in_usual, in_fast) = (first_seen(usual), first_seen(fast));
    let gaps = fast.windows(2).filter_map(|pair| {
        let are_new = pair.iter().all(|look| look.tick > from && in_fast[&look.exact] == look.tick);
        in_usual.get(&pair[1].exact)?.checked_sub(*in_usual.get(&pair[0].exact)?).filter(|_| are_new)
    });
    let gaps: Vec<_> = gaps.filter(|gap| (1..=3).contains(gap)).collect();
    (gaps.len() >= ENOUGH_PICTURES).then(|| f64::from(gaps.iter().sum::<u32>()) / gaps.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run to the right at `speed` tiles a second that starts `late` ticks in and meets a wall at `wall`.
    fn run(speed: f64, late: f64, wall: f64) -> Vec<Point> {
        let x = |tick| ((f64::from(tick) - late).max(0.0) * speed / 60.0).min(wall);
        (0..=HOLD).map(|tick| Point { x: x(tick), y: 0.0 }).collect()
    }

    #[test]
    fn only_a_clear_change_of_speed_counts() {
        let cases = [
            ("the same", run(6.0, 0.0, 99.0), Some(1.0)),
            ("a tick late", run(6.0, 1.0, 99.0), Some(1.0)),
            ("drift", run(6.3, 1.0, 99.0), Some(1.0)),
            ("stopped by something else", run(6.0, 0.0, 2.0), Some(1.0)),
            ("one step a frame", run(14.4, 0.0, 99.0), Some(2.4)),
            ("one step a frame, into a wall", run(14.4, 0.0, 4.0), Some(2.4)),
            ("a frame limiter", run(4.8, 0.0, 99.0), Some(0.8)),
            ("standing", run(0.0, 0.0, 99.0), None),
        ];
        for (name, fast, expected) in cases {
            let ratio = speed_ratio(&run(6.0, 0.0, 99.0), &fast, 1.0);
            assert_eq!(ratio.map(|ratio| (ratio * 10.0).round() / 10.0), expected, "{name}");
        }
    }
}
