//! The Solve job, from the trust check to the proofs.

use playproof_browser::rollout::{Look, Method, Simulator, Snapshot};
use playproof_browser::{Game, PageError};
use playproof_proto::web::{Approach, Level, Point, Reach, Search};
use playproof_proto::{FindingKind, Tape};

use crate::atlas::Atlas;
use crate::chart::{charts, legs, retrace};
use crate::explore::{Aim, Budget, Explorer, Grain, Stop, nearest_approach};
use crate::lab::Lab;
use crate::prove::{Draft, Failure, prove, sighting};
use crate::provoke::provoke;
use crate::record::Moment;
use crate::straighten::{Keep, straighten};
use crate::suspects;
use crate::trust::{Trust, by_replay, difference, examine, is_repeatable};

/// Ticks between the points of `Search::route`.
pub const ROUTE_INTERVAL: u32 = 6;

const TOUR: Budget = Budget { patience: 25_000_000, total: 150_000_000 };
const TOUR_BY_REPLAY: Budget = Budget { patience: 4_000_000, total: 80_000_000 };
const COMB: u64 = 80_000_000;
/// With no goal, the search pauses this often to ask whether the world has an end.
const LEG: u64 = 100_000;
/// Units. A world with no goal that has led this far, and still goes on, is endless.
const FAR: f64 = 240.0;

/// Searches for the goal, every item and the faults on the way. `start` is the input that gets past the
/// title screen. A game that reports no player or no controls is not searched.
pub async fn solve(game: &Game, start: &Tape) -> Result<Search, PageError> {
    let Some(Trust { simulator, mut sightings, is_exact }) = examine(game, start).await? else {
        return Ok(Search::default());
    };
    let is_accountable = is_exact && simulator.method() == Method::Snapshots;
    let mut attempt = search(game, simulator, is_accountable).await?;
    if let Err(Doubt { failure, is_games_fault }) = attempt {
        if is_games_fault {
            sightings.push(sighting(
                FindingKind::FalseReport,
                &failure.subject,
                failure.summary,
                failure.tape,
                None,
            ));
        }
        attempt = search(game, by_replay(game, start.clone(), Vec::new()).await?.simulator, false).await?;
    }
    // When not even replays repeat, the game is nondeterministic, and nothing can be proved.
    let mut search = attempt.unwrap_or_default();
    search.sightings.splice(0..0, sightings);
    Ok(search)
}

/// The search for the goal and every item alone, for the benchmark: nothing is checked, shortened or proved.
pub async fn reaches_all(mut sim: Simulator) -> Result<bool, PageError> {
    let atlas = Atlas::open(&mut sim).await?;
    let mut lab = Lab::new(sim, atlas);
    let mut tour = Explorer::from_the_start(Aim::Tour, &mut lab);
    Ok(make_tour(&mut tour, &mut lab).await? == Some(Stop::Achieved))
}

struct Doubt {
    failure: Failure,
    is_games_fault: bool,
}

async fn search(
    game: &Game,
    mut sim: Simulator,
    is_accountable: bool,
) -> Result<Result<Search, Doubt>, PageError> {
    let (first_seen, _) = sim.inspect(&sim.start()).await?;
    if first_seen.player.is_none() || sim.keymap().names().is_empty() {
        return Ok(Ok(Search::default()));
    }
    let mut draft = Draft::default();
    let (explored, mut sim) = match Atlas::open(&mut sim).await {
        Ok(atlas) => {
            draft.tolerance = atlas.body.unit;
            let mut lab = Lab::new(sim, atlas);
            let explored = explore(&mut lab, &mut draft).await;
            add_record(&lab, &mut draft.search);
            (explored, lab.sim)
        }
        Err(error) => (Err(error), sim),
    };
    let is_accountable = is_accountable && !sim.draws_random_numbers();
    match explored {
        Ok(()) if sim.method() == Method::Snapshots => {
            let (seen, _) = sim.inspect(&sim.start()).await?;
            if let Some(part) = difference(&first_seen, &seen) {
                let summary = format!("After long play, loading the first save does not bring back {part}");
                let failure = Failure {
                    subject: "save".to_owned(),
                    summary,
                    tape: draft.search.tour.unwrap_or_default(),
                };
                return Ok(Err(Doubt { failure, is_games_fault: true }));
            }
            drop(sim);
        }
        Ok(()) => drop(sim),
        Err(PageError::Game(fault)) => {
            let suspicion = |tape| sighting(fault.kind, &fault.message, fault.message.clone(), tape, None);
            draft.suspicions.extend(sim.find_hang().await?.map(suspicion));
            draft.search.faults.push(fault);
        }
        Err(error) => return Err(error),
    }
    Ok(match prove(game, draft).await? {
        Ok(search) => Ok(search),
        Err(failure) => Err(Doubt {
            is_games_fault: is_accountable && is_repeatable(game, &failure.tape).await?,
            failure,
        }),
    })
}

async fn explore(lab: &mut Lab, draft: &mut Draft) -> Result<(), PageError> {
    tracing::debug!(work = lab.work(), unit = lab.atlas.body.unit, "measured the player");
    let mut tour = Explorer::from_the_start(Aim::Tour, lab);
    let stop = make_tour(&mut tour, lab).await?;
    tracing::debug!(?stop, work = lab.work(), states = tour.moments().count(), "toured");
    let is_endless = stop.is_none();
    draft.search.is_endless = is_endless;
    if lab.record.quickest_win.is_some() && lab.sim.method() == Method::Snapshots {
        let budget = lab.work().min(TOUR.patience);
        Explorer::from_the_start(Aim::Direct, lab)
            .run(lab, Budget { patience: budget, total: budget })
            .await?;
        tracing::debug!(work = lab.work(), "searched for a direct win");
    }
    let survey = suspects::survey(&tour, is_endless, lab).await?;
    tracing::debug!(work = lab.work(), states = survey.moments().count(), "surveyed");
    let mut guide = add_misses([&tour, &survey], stop, lab, &mut draft.search).await?;
    provoke(tour.moments(), lab).await?;
    draft.suspicions = suspects::gather([&tour, &survey], lab).await?;
    tracing::debug!(work = lab.work(), suspicions = draft.suspicions.len(), "gathered suspicions");
    if let Some((mut quickest, mut richest)) =
        lab.record.quickest_win.clone().zip(lab.record.richest_win.clone())
    {
        quickest.snapshot = straighten(&quickest.snapshot, Keep::Ending, lab).await?;
        richest.snapshot = straighten(&richest.snapshot, Keep::EndingAndItems, lab).await?;
        // One replay then proves both.
        if !richest.state.has_died && richest.snapshot.tick() <= quickest.snapshot.tick() * 51 / 50 {
            quickest = richest.clone();
        }
        guide = quickest.snapshot.clone();
        (lab.record.quickest_win, lab.record.richest_win) = (Some(quickest), Some(richest));
    }
    let looks = retrace(&mut lab.sim, &guide, usize::MAX).await?;
    let on_time = looks.iter().filter(|look| look.tick % ROUTE_INTERVAL == 0 || look.tick == guide.tick());
    draft.search.route = [lab.atlas.start.place].into_iter().chain(on_time.map(Look::place)).collect();
    draft.search.legs = legs(&looks);
    tracing::debug!(work = lab.work(), "shortened");
    Ok(())
}

/// `None` for an endless game.
async fn make_tour(tour: &mut Explorer, lab: &mut Lab) -> Result<Option<Stop>, PageError> {
    let (budget, leg, far) = match lab.sim.method() {
        Method::Snapshots => (TOUR, LEG, FAR),
        Method::Replays => (TOUR_BY_REPLAY, 1, crate::explore::FAR_BY_REPLAY),
    };
    if lab.atlas.start.goal.is_some() {
        let stop = tour.settle(lab, budget).await?;
        return finish_tour(tour, stop, lab).await.map(Some);
    }
    let began = lab.work();
    loop {
        let stop = tour.settle(lab, Budget { total: leg, ..budget }).await?;
        let has_end = |level: &crate::level::Level| level.goal.is_some() || level.is_bounded(&lab.atlas.body);
        let may_be_endless = stop == Stop::OutOfBudget
            && lab.record.quickest_win.is_none()
            && !lab.atlas.levels.iter().any(has_end);
        let is_last_leg = stop != Stop::OutOfBudget || lab.work() - began > budget.patience;
        if may_be_endless && tour.reach() > if is_last_leg { FAR / 4.0 } else { far } {
            return Ok(None);
        }
        if is_last_leg {
            return finish_tour(tour, stop, lab).await.map(Some);
        }
    }
}

/// Random plays by replay prove nothing by failing, so what they have missed is combed for.
async fn finish_tour(tour: &mut Explorer, stop: Stop, lab: &mut Lab) -> Result<Stop, PageError> {
    if lab.sim.method() == Method::Snapshots || stop == Stop::Achieved {
        return Ok(stop);
    }
    if let Some(stop) = tour.comb(lab, COMB).await? {
        return Ok(stop);
    }
    Ok(match tour.run(lab, TOUR_BY_REPLAY).await? {
        Stop::Achieved => Stop::Achieved,
        Stop::OutOfStates | Stop::OutOfBudget => Stop::OutOfBudget,
    })
}

/// Gives a verdict on everything not reached. Returns the nearest approach to the goal.
async fn add_misses(
    [tour, survey]: [&Explorer; 2],
    stop: Option<Stop>,
    lab: &mut Lab,
    search: &mut Search,
) -> Result<Snapshot, PageError> {
    let is_exhausted = stop == Some(Stop::OutOfStates);
    let (resolution, states) = (Grain::Fine.size() * lab.atlas.body.unit, tour.moments().count() as u64);
    let start = Moment { snapshot: lab.sim.start(), state: lab.atlas.start };
    let mut shortened: Vec<(Point, Snapshot)> = Vec::new();
    let mut miss = async |level: usize, target: Option<Point>, lab: &mut Lab| {
        let moments = tour.moments().chain(survey.moments());
        let moment = nearest_approach(moments, level, target, &lab.atlas).unwrap_or(&start);
        let place = moment.state.place;
        let snapshot = match shortened.iter().find(|(known, _)| *known == place) {
            Some((_, snapshot)) => snapshot.clone(),
            None if shortened.len() < 8 => straighten(&moment.snapshot, Keep::Ending, lab).await?,
            None => moment.snapshot.clone(),
        };
        shortened.push((place, snapshot.clone()));
        let nearest = Approach { tape: lab.sim.tape(&snapshot), place, target };
        let reach = if is_exhausted {
            Reach::Unreachable { nearest, resolution, states }
        } else {
            Reach::Undecided { nearest }
        };
        Ok::<_, PageError>((reach, snapshot))
    };
    let mut guide = lab.sim.start();
    if lab.record.quickest_win.is_none() {
        let level = tour.blocked_level();
        let goal = lab.atlas.levels[level].goal;
        let reach;
        (reach, guide) = miss(level, goal, lab).await?;
        if goal.is_some() {
            search.goal = reach;
        }
    }
    for item in (0..lab.atlas.items.len()).filter(|_| stop.is_some()) {
        let known = &lab.atlas.items[item];
        if let Some(level) = known.level.filter(|_| !lab.record.pickups.contains_key(&item)) {
            let (reach, _) = miss(level, Some(known.place), lab).await?;
            search.items.insert(lab.sim.catalog().items[item].id.clone(), reach);
        }
    }
    Ok(guide)
}

/// Adds what needs no page, so that it survives a hang.
fn add_record(lab: &Lab, search: &mut Search) {
    let Lab { sim, atlas, record, .. } = lab;
    let catalog = sim.catalog();
    if let Some(win) = &record.quickest_win {
        search.goal = Reach::Reached(sim.tape(&win.snapshot));
    }
    let tour = record.richest_win.as_ref().or(record.richest.as_ref());
    search.tour = tour.map(|moment| sim.tape(&moment.snapshot));
    for (index, item) in catalog.items.iter().enumerate() {
        let reach = search.items.entry(item.id.clone()).or_default();
        if let Some(pickup) = record.pickups.get(&index) {
            *reach = Reach::Reached(sim.tape(pickup));
        }
    }
    search.counters =
        catalog.counters.iter().cloned().zip(atlas.counters.iter().map(|counter| counter.highest)).collect();
    for entity in &catalog.entities {
        *search.entities.entry(entity.kind.clone()).or_default() += 1;
    }
    search.levels = atlas
        .levels
        .iter()
        .map(|level| Level { start: level.start, goal: level.goal, bounds: level.bounds })
        .collect();
    search.visited = record.visited();
    search.charts = charts(lab);
    search.ticks = sim.ticks();
}
