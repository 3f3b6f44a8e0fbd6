//! Two plays of one tape: whether they agree, and what a frame costs.

use playproof_browser::{Load, PageError};
use playproof_proto::web::{Playback, Ruling};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};

use super::reports;
use crate::bench::{Bench, shown};

/// The cost of a frame is measured in this many stretches of the tape.
const STRETCHES: u32 = 8;

pub async fn test(bench: &mut Bench<'_>, tape: &Tape) -> Result<(), PageError> {
    let first = bench.play(tape).await?;
    let determinism = agrees(bench, tape, &first.playback).await?;
    bench.rule(FindingKind::Nondeterministic, determinism);
    let honesty = reports::test(bench, tape, &first).await?;
    bench.rule(FindingKind::FalseReport, honesty);
    bench.tested.digests = first.playback.digests;
    Ok(())
}

/// Plays the tape again, and compares that with the `first` play.
pub async fn agrees(bench: &mut Bench<'_>, tape: &Tape, first: &Playback) -> Result<Ruling, PageError> {
    let tape = tape.cut(first.ticks);
    let mut page = bench.game.open(Load::muted(tape.seed)).await?;
    let stretch = tape.ticks.div_ceil(STRETCHES).next_multiple_of(TICKS_PER_SECOND).max(TICKS_PER_SECOND);
    let (mut digests, mut costs) = (Vec::new(), Vec::new());
    for end in (stretch..=tape.ticks).step_by(stretch as usize).chain([tape.ticks]) {
        let (from, before) = (page.tick(), page.cpu_time().await?);
        let playback = bench.play_on(&mut page, &tape.cut(end), 0).await?;
        digests.extend(playback.digests);
        if playback.ticks < end {
            break;
        }
        if end - from >= TICKS_PER_SECOND {
            let spent = page.cpu_time().await?.saturating_sub(before);
            costs.push(spent.as_secs_f64() * 1000.0 / f64::from(end - from));
        }
    }
    // The second dearest stretch: one is allowed for compiling and for building a level.
    costs.sort_by(f64::total_cmp);
    bench.tested.frame_cost = costs.get(costs.len().saturating_sub(2)).copied();

    let Some(second) = digests.iter().zip(&first.digests).position(|(again, first)| again != first) else {
        return Ok(Ruling::absent(format!("two replays of a {:.0} s tape agree", tape.seconds())));
    };
    let evidence = format!("two replays of one tape differ after {} s", second + 1);
    let summary = "The same seed and input give different play".to_owned();
    let tape = tape.cut((second as u32 + 1) * TICKS_PER_SECOND);
    Ok(bench
        .excuse()
        .unwrap_or_else(|| shown(FindingKind::Nondeterministic, "replay", summary, tape, evidence)))
}
