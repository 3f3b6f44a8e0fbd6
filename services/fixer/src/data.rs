//! Repairs a kit game's data step by step, playing each step's proposals to choose one and to see what is left.

use std::collections::BTreeMap;

use playproof_kit::Fault;
use playproof_proto::web::{Approach, Experiment, Probes, Reach, Recording, Search};
use playproof_proto::{ExperimentTask, FindingKind, Output, Tape, Task};

use crate::workshop::{Halt, Version, Workshop};

/// Each step is one `Need`, and a task may make eight.
const MOST_STEPS: usize = 6;

/// What play showed of one proposal.
#[derive(Default)]
struct Trial {
    search: Search,
    probes: Probes,
}

pub async fn repair(
    workshop: &mut Workshop<'_>,
    mut version: Version,
    faults: &[Fault],
) -> Result<Version, Halt> {
    let mut open = faults.to_vec();
    for _ in 0..MOST_STEPS {
        let mut proposals = untried_proposals(workshop, &version, &open).await?;
        if proposals.is_empty() {
            break;
        }
        // After only a smoke test, nothing is known that play could be compared with.
        if workshop.task.base.playtest.is_none() {
            return Ok(proposals.swap_remove(0));
        }
        let trials = play(workshop, &proposals, &open).await?;
        let outcomes = proposals.into_iter().zip(&trials).map(|(proposal, trial)| {
            let unreached = unreached(workshop, &trial.search, faults);
            (shortfall(workshop, trial, &unreached), proposal, unreached)
        });
        // Of equals the first wins, and the script lists the smallest repair first.
        (_, version, open) = outcomes.min_by_key(|(shortfall, ..)| *shortfall).expect("there are proposals");
        if open.is_empty() {
            break;
        }
    }
    Ok(version)
}

/// When every way to mend all the faults together has lost, one fault at a time may still win.
async fn untried_proposals(
    workshop: &Workshop<'_>,
    from: &Version,
    faults: &[Fault],
) -> Result<Vec<Version>, Halt> {
    let singles = faults.chunks(1).filter(|_| faults.len() > 1 && !workshop.task.rejected.is_empty());
    for faults in [faults].into_iter().chain(singles) {
        let mut proposals = workshop.proposals(from, faults).await?;
        proposals.retain(|proposal| !workshop.was_rejected(proposal));
        if !proposals.is_empty() {
            return Ok(proposals);
        }
    }
    Ok(Vec::new())
}

/// Solves every proposal, and probes them too when they compete to meet a line of the doc.
async fn play(
    workshop: &mut Workshop<'_>,
    proposals: &[Version],
    faults: &[Fault],
) -> Result<Vec<Trial>, Halt> {
    let seed = workshop.task.seed;
    let start = workshop.blobs.put(&Tape { seed, ..Tape::default() }).await?;
    let mut experiments = Vec::new();
    let has_turns = workshop.playtest.measured("turn_based") == Some(1.0);
    experiments.push(match has_turns {
        true => Experiment::Turns { start: start.clone() },
        false => Experiment::Solve { start: start.clone() },
    });
    if !has_turns && proposals.len() > 1 && faults.iter().any(|fault| fault.metric.is_some()) {
        experiments.push(Experiment::Probe { start });
    }
    let mut tasks = Vec::new();
    for proposal in proposals {
        let game = workshop.blobs.put(&proposal.game).await?;
        for experiment in experiments.iter().cloned() {
            tasks.push(Task::Experiment(ExperimentTask { game: game.clone(), seed, experiment }));
        }
    }

    let mut trials = Vec::new();
    for outputs in workshop.ask(tasks)?.chunks(experiments.len()) {
        let mut trial = Trial::default();
        for output in outputs {
            let Output::Recorded(key) = output else { continue };
            match workshop.blobs.get(key).await? {
                Recording::Search(search) => trial.search = search,
                Recording::Turns { search, probes, .. } => trial = Trial { search: *search, probes },
                Recording::Probes(probes) => trial.probes = probes,
                // A proposal that breaks the game keeps an empty trial, which ranks last.
                _ => {}
            }
        }
        trials.push(trial);
    }
    Ok(trials)
}

/// What is still out of reach: the subjects of findings, and whatever the repair itself has cut off.
fn unreached(workshop: &Workshop<'_>, search: &Search, faults: &[Fault]) -> Vec<Fault> {
    let before: BTreeMap<_, _> = reaches(&workshop.playtest.search).collect();
    let still_open = |((kind, subject), reach): ((FindingKind, &str), &Reach)| {
        let finding = faults.iter().find(|fault| fault.kind == kind && fault.subject == subject);
        let is_cut_off = matches!(reach, Reach::Unreachable { .. })
            && matches!(before.get(&(kind, subject)), Some(Reach::Reached(_)));
        let cause = finding.or(faults.first().filter(|_| is_cut_off))?;
        let Approach { tape, place, .. } = approach(reach)?.clone();
        let (id, subject) = (cause.id.clone(), subject.to_owned());
        Some(Fault { id, kind, subject, place: Some(place), tape: Some(tape), metric: None, measured: None })
    };
    let mut open: Vec<_> = reaches(search).filter_map(still_open).collect();
    // An item may only lie beyond what blocks the goal, so it waits until the way is open.
    if open.first().is_some_and(|fault| fault.kind == FindingKind::GoalUnreachable) {
        let is_found = |subject: &str| faults.iter().any(|fault| fault.subject == subject);
        open.retain(|fault| fault.kind == FindingKind::GoalUnreachable || is_found(&fault.subject));
    }
    open
}

/// The goal first.
fn reaches(search: &Search) -> impl Iterator<Item = ((FindingKind, &str), &Reach)> {
    let items = search.items.iter().map(|(id, reach)| ((FindingKind::ItemUnreachable, id.as_str()), reach));
    [((FindingKind::GoalUnreachable, "goal"), &search.goal)].into_iter().chain(items)
}

fn approach(reach: &Reach) -> Option<&Approach> {
    match reach {
        Reach::Unreachable { nearest, .. } | Reach::Undecided { nearest } => Some(nearest),
        Reach::Reached(_) | Reach::NotSearched => None,
    }
}

/// Lower is better, and earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    is_broken: bool,
    missed_targets: usize,
    goal_is_unreached: bool,
    levels_met: std::cmp::Reverse<usize>,
    /// In strides of four tiles: a step or two nearer is no progress.
    way_left: u32,
    unreached: usize,
    softlocks: usize,
}

fn shortfall(workshop: &Workshop<'_>, Trial { search, probes }: &Trial, unreached: &[Fault]) -> Shortfall {
    let targets =
        workshop.spec.requirements.iter().filter_map(|requirement| workshop.target(&requirement.id));
    let missed = targets.filter(|target| {
        probes.measurements.get(&target.metric).is_some_and(|measured| !target.accepts(measured.value))
    });
    let nearest = approach(&search.goal);
    let way_left = nearest.and_then(|nearest| {
        let target = nearest.target?;
        Some((target.x - nearest.place.x).hypot(target.y - nearest.place.y))
    });
    Shortfall {
        is_broken: search.ticks == 0 || !search.faults.is_empty(),
        missed_targets: missed.count(),
        goal_is_unreached: nearest.is_some(),
        levels_met: std::cmp::Reverse(search.levels.len()),
        way_left: (way_left.unwrap_or_default() / 4.0) as u32,
        unreached: unreached.len(),
        softlocks: search.sightings.len(),
    }
}
