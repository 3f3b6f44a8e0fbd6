//! Each kind's own test of a tape. A ruling describes what the harness saw, never what was claimed.

use playproof_browser::PageError;
use playproof_proto::web::{EventKind, Playback, Ruling, Status, Trial, body};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};

use crate::bench::{Bench, Played, shown};
use crate::integrity::{controls, repeat, reports};
use crate::symptoms::{Symptom, at_place, distance, player_place, symptoms};
use crate::tapes::then_idle;

/// Play goes on for this long after the tape, for what takes time to show.
const AFTERMATH: u32 = 4 * TICKS_PER_SECOND;
/// In the player's heights.
const NEAR: f64 = 2.0;
/// Nobody reacts to a death this soon after the last.
const NO_TIME_TO_REACT: u32 = 45;
/// Deaths further apart than this are no loop.
const LOOP_GAP: u32 = 4 * TICKS_PER_SECOND;
const LOOP_DEATHS: usize = 3;
/// Fades and loading screens are over sooner.
const LASTING_BLANK: u32 = 8 * TICKS_PER_SECOND;

pub async fn run(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> anyhow::Result<Ruling> {
    match rule(bench, trial, tape).await {
        Ok(ruling) => Ok(ruling),
        Err(PageError::Game(fault)) => Ok(replayed(Symptom::of_fault(&fault), tape)),
        Err(PageError::System(error)) => Err(error),
    }
}

async fn rule(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> Result<Ruling, PageError> {
    use FindingKind::*;
    match trial.kind {
        BootFailure | RuntimeError | Hang | OutOfBounds | InsideSolid => symptom(bench, trial, tape).await,
        Softlock => softlock(bench, trial, tape).await,
        DeathLoop => death_loop(bench, trial, tape).await,
        BlankScreen => blank_screen(bench, trial, tape).await,
        InputIgnored => controls::test(bench, &trial.subject, tape).await,
        Nondeterministic => {
            let tape = then_idle(tape, AFTERMATH);
            let first = bench.play(&tape).await?.playback;
            repeat::agrees(bench, &tape, &first).await
        }
        FalseReport => {
            let tape = then_idle(tape, AFTERMATH);
            let played = bench.play(&tape).await?;
            match symptoms(&played.playback).into_iter().find(|symptom| symptom.kind == FalseReport) {
                Some(breach) => Ok(replayed(breach, &tape)),
                None => reports::test(bench, &tape, &played).await,
            }
        }
        RefreshRateDependent | GoalUnreachable | ItemUnreachable | TrivialWin | TooHard | SpecMismatch
        | Other => Ok(Ruling::undecided("one tape cannot show this")),
    }
}

async fn symptom(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> Result<Ruling, PageError> {
    let tape = then_idle(tape, AFTERMATH);
    let played = bench.play(&tape).await?;
    let gap = |symptom: &Symptom| symptom.place.zip(trial.place).map_or(0.0, |(a, b)| distance(a, b));
    let is_named = |symptom: &Symptom| {
        trial.kind != FindingKind::RuntimeError
            || trial.subject.is_empty()
            || symptom.subject == trial.subject
    };
    let matching =
        symptoms(&played.playback).into_iter().filter(|seen| seen.kind == trial.kind && is_named(seen));
    let Some(found) = matching.min_by(|a, b| gap(a).total_cmp(&gap(b))) else {
        return Ok(absent(trial, &tape, &played, "a replay does not show it"));
    };
    // Each try at a shorter hang would wait for the watchdog.
    if found.kind == FindingKind::Hang || found.tick <= 1 {
        return Ok(replayed(found, &tape));
    }
    let is_it = |symptom: &Symptom| symptom.kind == found.kind && symptom.subject == found.subject;
    let shows = |playback: &Playback| symptoms(playback).into_iter().find(is_it).map(|symptom| symptom.tick);
    let shortest = playproof_search::shorten(bench.game, &tape.cut(found.tick), shows).await?;
    Ok(match shortest {
        Some(shortest) => replayed(Symptom { tick: shortest.ticks, ..found }, &shortest),
        None => replayed(found, &tape),
    })
}

async fn softlock(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> Result<Ruling, PageError> {
    let longer = then_idle(tape, AFTERMATH);
    let played = bench.play(&longer).await?;
    if let Some(cause) = cause(&played.playback, tape.ticks) {
        return Ok(replayed(cause, &longer));
    }
    let Some(end) = &played.playback.end else { return Ok(Ruling::undecided("the game reports no state")) };
    if let Some(ruling) = crate::turns::softlock(bench.game, tape, end).await? {
        return Ok(ruling);
    }
    match playproof_search::is_softlocked(bench.game, tape).await? {
        Some(true) => {}
        Some(false) => {
            return Ok(absent(trial, &longer, &played, "the player can win, die or restart from there"));
        }
        None => return Ok(Ruling::undecided("the search from the tape's end spent its budget")),
    }
    let stuck = at_place(FindingKind::Softlock, "is stuck for good", tape.ticks, player_place(end));
    let evidence = "from the tape's end a fresh search can neither win, die nor restart".to_owned();
    Ok(Ruling::Shown { sighting: stuck.on(tape), evidence })
}

async fn death_loop(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> Result<Ruling, PageError> {
    let idle = then_idle(tape, (LOOP_DEATHS as u32 + 2) * LOOP_GAP);
    let played = bench.play(&idle).await?;
    let Some((gap, looping)) = repeated_deaths(&played.playback, tape.ticks) else {
        return Ok(absent(trial, &idle, &played, "an idle player does not keep dying after the tape"));
    };
    // Only the solver can show that nothing saves a player who has time to act.
    if gap > NO_TIME_TO_REACT {
        return Ok(Ruling::undecided("an idle player keeps dying, but has time to act"));
    }
    let seconds = f64::from(gap) / f64::from(TICKS_PER_SECOND);
    let evidence = format!("with no key held the player dies every {seconds:.2} s");
    Ok(Ruling::Shown { sighting: looping.on(&idle), evidence })
}

/// The longest wait between the last deaths, when they follow one another until the end of play.
fn repeated_deaths(playback: &Playback, from: u32) -> Option<(u32, Symptom)> {
    let deaths = playback.events.iter().filter(|event| event.kind == EventKind::Death && event.tick >= from);
    let deaths: Vec<_> = deaths.take(LOOP_DEATHS + 1).collect();
    // The first may be the one that the tape ran into.
    let looping = deaths.get(1..=LOOP_DEATHS)?;
    let gap = looping.windows(2).map(|pair| pair[1].tick - pair[0].tick).max()?;
    let last = looping.last()?;
    let symptom = at_place(FindingKind::DeathLoop, "dies again on every respawn", last.tick + 1, last.place);
    (gap <= LOOP_GAP).then_some((gap, symptom))
}

async fn blank_screen(bench: &mut Bench<'_>, trial: &Trial, tape: &Tape) -> Result<Ruling, PageError> {
    let from = trial.tick.min(tape.ticks);
    let to = from + LASTING_BLANK + 2 * TICKS_PER_SECOND;
    let tape = Tape { ticks: to, ..tape.cut(to) };
    let frames = bench.game.film(&tape, (from, to), "blank").await?.frames;
    let runs = frames.chunk_by(|a, b| a.blank == b.blank).filter(|run| run[0].blank);
    let mut lasting = runs.filter(|run| run[run.len() - 1].tick - run[0].tick >= LASTING_BLANK);
    let Some(first) = lasting.next().map(|run| run[0].tick) else {
        return Ok(Ruling::absent(
            "the screen is not flat, or only for as long as a fade or a loading screen",
        ));
    };
    let playback = bench.play(&tape).await?.playback;
    if let Some(cause) = cause(&playback, first) {
        return Ok(replayed(cause, &tape));
    }
    if first > 0 && playback.end.is_some_and(|end| end.status != Status::Playing) {
        return Ok(Ruling::absent("the screen goes flat only once the game is over"));
    }
    let evidence =
        format!("every frame is one flat colour for {} s or more", LASTING_BLANK / TICKS_PER_SECOND);
    let tape = tape.cut(first + 2 * TICKS_PER_SECOND);
    let blank =
        shown(FindingKind::BlankScreen, "screen", "The game shows nothing".to_owned(), tape, evidence);
    Ok(bench.excuse().unwrap_or(blank))
}

/// Another fault that explains what began at `tick`: one just before it, or a fall that was never ended.
fn cause(playback: &Playback, tick: u32) -> Option<Symptom> {
    let died_after =
        |since: u32| playback.events.iter().any(|event| event.kind == EventKind::Death && event.tick > since);
    symptoms(playback).into_iter().find(|symptom| match symptom.kind {
        FindingKind::OutOfBounds => !died_after(symptom.tick),
        _ => symptom.tick + AFTERMATH >= tick,
    })
}

fn replayed(symptom: Symptom, tape: &Tape) -> Ruling {
    let evidence = format!("a replay from a fresh load shows it at tick {}", symptom.tick);
    Ruling::Shown { sighting: symptom.on(tape), evidence }
}

fn absent(trial: &Trial, tape: &Tape, played: &Played, evidence: &str) -> Ruling {
    let near = NEAR * body(played.opening.as_ref());
    let places = played.playback.samples.iter().filter_map(|sample| player_place(&sample.state));
    let reached = match trial.place {
        Some(place) => places.into_iter().any(|passed| distance(passed, place) <= near),
        None => played.playback.ticks >= tape.ticks,
    };
    Ruling::Absent { evidence: evidence.to_owned(), reached }
}
