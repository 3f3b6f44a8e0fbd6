//! Nothing that the search found counts until real keys show it from a fresh load.

use playproof_browser::rollout::released;
use playproof_browser::{Game, Load, PageError, Watch};
use playproof_proto::web::{EventKind, Playback, Point, Reach, Search, Sighting};
use playproof_proto::{FindingKind, Tape};

use crate::death_loop::CHANCE;
use crate::softlock::is_softlocked;

/// The side of a region, in world units.
const REGION: f64 = 8.0;
/// Ticks of idling after which a player who is out of bounds or in a solid has been seen to stay there.
const SETTLING: u32 = 240;
/// Nearest approaches are replayed too, since "unreachable" assumes that the search played the real game.
const MOST_APPROACHES: usize = 2;

/// What the search found, not yet replayed.
#[derive(Default)]
pub struct Draft {
    /// Items that the search took have `Reach::Reached`, with the play in which it first took them.
    pub search: Search,
    pub suspicions: Vec<Sighting>,
    /// Replayed places may differ from simulated ones by this much.
    pub tolerance: f64,
}

/// A play that went otherwise with real keys.
pub struct Failure {
    pub subject: String,
    pub summary: String,
    pub tape: Tape,
}

pub async fn prove(game: &Game, draft: Draft) -> Result<Result<Search, Failure>, PageError> {
    let Draft { mut search, suspicions, tolerance } = draft;
    if let Some(failure) = prove_reaches(game, &mut search).await? {
        return Ok(Err(failure));
    }
    if let Some(failure) = prove_approaches(game, &mut search, tolerance).await? {
        return Ok(Err(failure));
    }
    for suspicion in suspicions {
        let is_known =
            |known: &Sighting| (known.kind, &known.subject) == (suspicion.kind, &suspicion.subject);
        if !search.sightings.iter().any(is_known) {
            let confirmed = confirm(game, suspicion, &mut search.ticks).await?;
            search.sightings.extend(confirmed);
        }
    }
    Ok(Ok(search))
}

async fn prove_reaches(game: &Game, search: &mut Search) -> Result<Option<Failure>, PageError> {
    let reached = |reach: &Reach| if let Reach::Reached(tape) = reach { Some(tape.clone()) } else { None };
    let mut unproven: Vec<(String, Tape)> =
        search.items.iter().filter_map(|(id, reach)| Some((id.clone(), reached(reach)?))).collect();
    // The longest play is the likeliest to take other items on its way.
    unproven.sort_by_key(|(_, tape)| tape.ticks);
    let goal = reached(&search.goal);
    let mut plays: Vec<Tape> = search.tour.iter().chain(&goal).cloned().collect();
    plays.dedup();
    let mut plays = plays.into_iter().map(|tape| (None, tape));
    while let Some((item, tape)) =
        plays.next().or_else(|| unproven.last().cloned().map(|(id, tape)| (Some(id), tape)))
    {
        let playback = replay(game, &tape).await?;
        search.ticks += u64::from(playback.ticks);
        for event in playback.events.iter().filter(|event| event.kind == EventKind::Pickup) {
            let proof = || tape.cut(event.tick);
            let is_first = unproven
                .iter()
                .position(|(id, _)| *id == event.subject)
                .map(|at| unproven.remove(at))
                .is_some();
            match search.items.get_mut(&event.subject) {
                Some(Reach::Reached(known)) if !is_first && known.ticks <= event.tick => {}
                Some(reach) => *reach = Reach::Reached(proof()),
                None => {}
            }
        }
        if Some(&tape) == goal.as_ref() {
            let Some(win) = playback.events.iter().find(|event| event.kind == EventKind::Win) else {
                let summary = "A play that wins through `update` does not win with real keys".to_owned();
                return Ok(Some(Failure { subject: "goal".to_owned(), summary, tape }));
            };
            search.goal = Reach::Reached(tape.cut(win.tick));
        }
        if let Some(subject) = item.filter(|item| unproven.iter().any(|(id, _)| id == item)) {
            let summary = format!(
                "A play that takes item \"{subject}\" through `update` does not take it with real keys"
            );
            return Ok(Some(Failure { subject, summary, tape }));
        }
    }
    Ok(None)
}

async fn prove_approaches(
    game: &Game,
    search: &mut Search,
    tolerance: f64,
) -> Result<Option<Failure>, PageError> {
    let mut approaches = Vec::new();
    for reach in [&search.goal].into_iter().chain(search.items.values()) {
        if let Reach::Unreachable { nearest, .. } = reach
            && !approaches.iter().any(|known: &&playproof_proto::web::Approach| known.tape == nearest.tape)
        {
            approaches.push(nearest);
        }
    }
    for nearest in approaches.into_iter().take(MOST_APPROACHES) {
        let playback = replay(game, &nearest.tape).await?;
        search.ticks += u64::from(playback.ticks);
        let player = playback.end.and_then(|seen| seen.player).unwrap_or_default();
        if (player.x - nearest.place.x).hypot(player.y - nearest.place.y) > tolerance {
            let summary = "A play through `update` ends somewhere else with real keys".to_owned();
            return Ok(Some(Failure { subject: "update".to_owned(), summary, tape: nearest.tape.clone() }));
        }
    }
    Ok(None)
}

/// The sighting with a tape that ends where it shows, if real play shows it.
async fn confirm(game: &Game, suspicion: Sighting, ticks: &mut u64) -> Result<Option<Sighting>, PageError> {
    if suspicion.kind == FindingKind::Softlock {
        return Ok((is_softlocked(game, &suspicion.tape).await? == Some(true)).then_some(suspicion));
    }
    let tape = match suspicion.kind {
        FindingKind::RuntimeError | FindingKind::FalseReport | FindingKind::Hang => {
            Tape { ticks: suspicion.tape.ticks + 2, ..suspicion.tape.clone() }
        }
        _ => followed_by_idling(&suspicion.tape, SETTLING.max(2 * CHANCE)),
    };
    let playback = replay(game, &tape).await?;
    *ticks += u64::from(playback.ticks);
    let events =
        |kind| playback.events.iter().filter(move |event| event.kind == kind).map(|event| event.tick);
    let shown = match suspicion.kind {
        FindingKind::OutOfBounds => {
            events(EventKind::OutOfBounds).next().or(falls_on(&playback, &suspicion).then_some(tape.ticks))
        }
        FindingKind::InsideSolid => events(EventKind::InsideSolid).next(),
        FindingKind::DeathLoop => {
            events(EventKind::Death).find(|&tick| tick > suspicion.tape.ticks).map(|_| tape.ticks)
        }
        kind => {
            let is_it = |fault: &&playproof_proto::web::Fault| {
                fault.kind == kind && (kind == FindingKind::Hang || fault.message == suspicion.subject)
            };
            playback.faults.iter().find(is_it).map(|fault| fault.tick + 1)
        }
    };
    Ok(shown.map(|tick| Sighting { tape: tape.cut(tick), ..suspicion }))
}

/// With no bounds to leave, a fall that nothing ends is the same fault.
fn falls_on(playback: &Playback, suspicion: &Sighting) -> bool {
    let has_ended = playback
        .events
        .iter()
        .any(|event| event.tick > suspicion.tape.ticks && event.kind != EventKind::Pickup);
    let player = playback.end.as_ref().and_then(|seen| seen.player).zip(suspicion.place);
    !has_ended && player.is_some_and(|(player, from)| !player.grounded && player.y < from.y - 50.0 * player.h)
}

pub async fn replay(game: &Game, tape: &Tape) -> Result<Playback, PageError> {
    game.open(Load::muted(tape.seed)).await?.play(tape, Watch::default()).await
}

pub fn followed_by_idling(tape: &Tape, ticks: u32) -> Tape {
    let tape = released(tape);
    Tape { ticks: tape.ticks + ticks, ..tape }
}

pub fn sighting(
    kind: FindingKind,
    subject: &str,
    summary: String,
    tape: Tape,
    place: Option<Point>,
) -> Sighting {
    Sighting { kind, subject: subject.to_owned(), summary, tape, place }
}

/// A name for the part of the world around a place, which small changes to a game leave the same.
pub fn region(place: Point) -> String {
    let corner = |length: f64| (length / REGION).floor() * REGION + 0.0;
    format!("near {},{}", corner(place.x), corner(place.y))
}
