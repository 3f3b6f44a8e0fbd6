//! States from which the player can neither win nor die nor start again.

use std::collections::BTreeMap;

use playproof_browser::rollout::{Method, Opening, Simulator};
use playproof_browser::{Game, Load, PageError};
use playproof_proto::web::{ContractLevel, EventKind, Point, Status};
use playproof_proto::{Input, Step, Tape};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::atlas::Atlas;
use crate::explore::{Aim, Budget, Explorer, Spot, Stop, spot};
use crate::frozen;
use crate::lab::Lab;
use crate::prove::{followed_by_idling, replay};
use crate::record::Moment;

const ESCAPE: Budget = Budget { patience: 6_000_000, total: 12_000_000 };
/// For all the candidates of one game together.
const CANDIDATES: u64 = 15_000_000;
const MOST_LOCKS: usize = 3;

/// Whether the state in which the tape ends is locked. `None` when the search could not tell.
/// It does not ask whether the game could have been won from the start.
pub async fn is_softlocked(game: &Game, tape: &Tape) -> Result<Option<bool>, PageError> {
    if game.open(Load::muted(tape.seed)).await?.info().level != ContractLevel::Searchable {
        return Ok(None);
    }
    let mut sim =
        Simulator::open(game, Opening { tape: tape.clone(), method: Method::Snapshots, key_delay: 0 })
            .await?;
    let (seen, _) = sim.inspect(&sim.start()).await?;
    if seen.status != Status::Playing || seen.player.is_none() {
        return Ok(Some(false));
    }
    let atlas = Atlas::open(&mut sim).await?;
    let mut lab = Lab::new(sim, atlas);
    let stop = Explorer::from_the_start(Aim::Escape, &mut lab).settle(&mut lab, ESCAPE).await?;
    let (place, unit) = (lab.atlas.start.place, lab.atlas.body.unit);
    drop(lab);
    Ok(match stop {
        Stop::Achieved => Some(false),
        Stop::OutOfBudget => None,
        Stop::OutOfStates => Some(!can_restart(game, tape, place, unit).await?),
    })
}

/// Games often restart on a key that is not among their controls, or on a timer that `update` does not run.
async fn can_restart(game: &Game, tape: &Tape, place: Point, unit: f64) -> Result<bool, PageError> {
    let mut attempt = followed_by_idling(tape, 0);
    for code in ["KeyR", "Backspace", "Enter"] {
        let tick = attempt.ticks;
        attempt.steps.push(Step { tick, input: Input::KeyDown(code.into()) });
        attempt.steps.push(Step { tick: tick + 5, input: Input::KeyUp(code.into()) });
        attempt.ticks += 90;
    }
    let (idle, pressed) =
        (Tape { ticks: attempt.ticks, ..followed_by_idling(tape, 0) }, replay(game, &attempt).await?);
    let has_ended = |kind| matches!(kind, EventKind::Death | EventKind::Win | EventKind::Loss);
    if pressed.events.iter().any(|event| event.tick > tape.ticks && has_ended(event.kind)) {
        return Ok(true);
    }
    let Some(player) = pressed.end.and_then(|seen| seen.player) else { return Ok(true) };
    let is_away_from = |x: f64, y: f64| (player.x - x).hypot(player.y - y) > 2.0 * unit;
    // Falling or being carried somewhere is not a restart.
    Ok(is_away_from(place.x, place.y)
        && replay(game, &idle)
            .await?
            .end
            .and_then(|seen| seen.player)
            .is_some_and(|idle| is_away_from(idle.x, idle.y)))
}

/// One state in each trap. The survey's links show most spots to have a way out; the rest are searched from.
pub async fn find(tour: &Explorer, survey: &Explorer, lab: &mut Lab) -> Result<Vec<Moment>, PageError> {
    let mut graph = Graph::default();
    for &(from, to) in &survey.links {
        graph.sources.entry(to).or_default().push(from);
        graph.destinations.entry(Some(from)).or_default().extend(to);
    }
    let mut safe = FxHashSet::default();
    spread(&graph.sources, None, &mut safe);
    let mut standing = BTreeMap::new();
    for moment in survey.moments().filter(|moment| moment.state.has_footing) {
        if !lab.atlas.levels[moment.state.level].is_outside(moment.state.place, &lab.atlas.body) {
            standing.entry(spot(&moment.state, &lab.atlas)).or_insert(moment);
        }
    }
    let mut candidates: Vec<(Spot, &Moment)> =
        standing.into_iter().filter(|(spot, _)| !safe.contains(spot)).collect();
    // Traps are mostly low, and one that is not a trap clears every spot above that leads to it.
    candidates.sort_by_key(|&((level, (_, y)), moment)| (level, y, moment.state.tick));

    let (began, mut settled, mut locks) = (lab.work(), FxHashSet::default(), Vec::new());
    for (spot, moment) in candidates {
        if locks.len() == MOST_LOCKS || lab.work() - began > CANDIDATES {
            break;
        }
        if safe.contains(&spot) || settled.contains(&spot) {
            continue;
        }
        let mut escape = Explorer::new(Aim::Escape, moment.clone(), lab);
        escape.safe_spots = safe;
        let stop = escape.settle(lab, ESCAPE).await?;
        safe = std::mem::take(&mut escape.safe_spots);
        if stop == Stop::Achieved {
            safe.insert(spot);
            spread(&graph.sources, Some(spot), &mut safe);
            continue;
        }
        settled.extend(escape.moments().map(|moment| crate::explore::spot(&moment.state, &lab.atlas)));
        spread(&graph.destinations, Some(spot), &mut settled);
        if stop == Stop::OutOfStates {
            locks.push(moment.clone());
            // What leads only here is the same trap.
            let mut approaches = safe.clone();
            spread(&graph.sources, Some(spot), &mut approaches);
            settled.extend(approaches);
        }
    }
    if locks.is_empty() {
        for moment in
            frozen::find(tour.moments().chain(survey.moments()), lab).await?.into_iter().take(MOST_LOCKS)
        {
            // The spot is a safe one for a free player, so only an end of play counts as a way out.
            if Explorer::new(Aim::Escape, moment.clone(), lab).settle(lab, ESCAPE).await? == Stop::OutOfStates
            {
                return Ok(vec![moment]);
            }
        }
    }
    Ok(locks)
}

type Links = FxHashMap<Option<Spot>, Vec<Spot>>;

#[derive(Default)]
struct Graph {
    sources: Links,
    destinations: Links,
}

/// Adds every spot that the links lead to.
fn spread(links: &Links, from: Option<Spot>, reached: &mut FxHashSet<Spot>) {
    let mut pending = vec![from];
    while let Some(spot) = pending.pop() {
        let next = links.get(&spot).into_iter().flatten();
        pending.extend(next.filter(|&&next| reached.insert(next)).map(|&next| Some(next)));
    }
}
