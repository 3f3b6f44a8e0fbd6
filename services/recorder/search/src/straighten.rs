//! Shortens a play over snapshots, by cutting out the stretches that end where they began.

use std::cmp::Reverse;
use std::ops::Range;

use playproof_browser::PageError;
use playproof_browser::rollout::{Change, Detail, Hold, Look, Method, Outcome, Rollout, Snapshot};
use playproof_proto::web::Status;
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::lab::{Lab, first_ticks};

/// Each try plays the whole length, so their number is fixed: the cost then grows only as the length does.
const ROUNDS: usize = 3;
const CUTS_A_ROUND: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// How and where the play ends.
    Ending,
    EndingAndItems,
}

pub async fn straighten(snapshot: &Snapshot, keep: Keep, lab: &mut Lab) -> Result<Snapshot, PageError> {
    let (start, mut holds) = (lab.sim.start(), snapshot.holds());
    if lab.sim.method() == Method::Replays {
        return Ok(snapshot.clone());
    }
    let mut refused = Vec::new();
    for _ in 0..ROUNDS {
        let original = lab.run(&[Rollout::new(&start, holds.clone())], Detail::Holds).await?.remove(0);
        // A rollout stops at a death, so a play with one on the way cannot be judged whole.
        if original.looks.len() + usize::from(original.fault.is_some()) < holds.len() {
            break;
        }
        let mut cuts = loops(&original.looks, keep, &lab.atlas.body);
        let name = |cut: &Range<usize>| (original.looks[cut.start - 1].place(), cut.len());
        cuts.retain(|cut| !refused.contains(&name(cut)));
        cuts.truncate(CUTS_A_ROUND);
        let alone = cuts.iter().map(|cut| without(&holds, std::slice::from_ref(cut))).collect();
        let mut verdicts = try_each(alone, &original, keep, lab).await?.into_iter();
        let (good, bad): (Vec<_>, Vec<_>) =
            cuts.into_iter().partition(|_| verdicts.next().flatten().is_some());
        refused.extend(bad.iter().map(name));
        let together: Vec<Vec<Hold>> =
            (1..=good.len()).map(|count| without(&holds, &good[..count])).collect();
        let ends = try_each(together.clone(), &original, keep, lab).await?;
        match together
            .iter()
            .zip(ends)
            .filter_map(|(holds, end)| Some((holds, end?)))
            .min_by_key(|&(_, end)| end)
        {
            Some((shorter, end)) => holds = first_ticks(shorter, end),
            None if bad.is_empty() => break,
            None => {}
        }
    }
    Ok(start.after(&holds))
}

/// Runs of holds that do not overlap, the longest first.
fn loops(looks: &[Look], keep: Keep, body: &Body) -> Vec<Range<usize>> {
    let (mut first_visits, mut cuts) = (FxHashMap::default(), Vec::new());
    for (index, look) in looks.iter().enumerate() {
        if keep == Keep::EndingAndItems
            && look.changes.iter().any(|change| matches!(change, Change::Taken(_)))
        {
            first_visits.clear();
        }
        if (look.player.grounded || !body.has_ground) && index + 1 < looks.len() {
            let goal = look.goal.map(|goal| body.square(goal, 4.0));
            let first = *first_visits.entry((body.square(look.place(), 0.5), goal)).or_insert(index);
            cuts.push(first + 1..index + 1);
        }
    }
    let ticks = |cut: &Range<usize>| looks[cut.end - 1].tick - looks[cut.start - 1].tick;
    cuts.retain(|cut| ticks(cut) >= body.stride);
    cuts.sort_by_key(|cut| Reverse(ticks(cut)));
    let mut apart: Vec<Range<usize>> = Vec::new();
    for cut in cuts {
        if apart.len() < ROUNDS * CUTS_A_ROUND
            && apart.iter().all(|other| cut.end <= other.start || other.end <= cut.start)
        {
            apart.push(cut);
        }
    }
    apart
}

fn without(holds: &[Hold], cuts: &[Range<usize>]) -> Vec<Hold> {
    let kept = holds.iter().enumerate().filter(|(index, _)| !cuts.iter().any(|cut| cut.contains(index)));
    kept.map(|(_, &hold)| hold).collect()
}

/// For each play that ends as the original does, the tick at which it does.
async fn try_each(
    plays: Vec<Vec<Hold>>,
    original: &Outcome,
    keep: Keep,
    lab: &mut Lab,
) -> Result<Vec<Option<u32>>, PageError> {
    let rollouts: Vec<Rollout> =
        plays.into_iter().map(|holds| Rollout::new(&lab.sim.start(), holds)).collect();
    let items = |outcome: &Outcome| {
        outcome
            .looks
            .iter()
            .flat_map(|look| &look.changes)
            .filter(|change| matches!(change, Change::Taken(_)))
            .count()
    };
    let outcomes = lab.run(&rollouts, Detail::End).await?;
    let end = |outcome: &Outcome| {
        if let Some(wanted) = &original.fault {
            return outcome
                .fault
                .as_ref()
                .filter(|fault| fault.message == wanted.message)
                .map(|fault| fault.tick);
        }
        let (look, wanted) = outcome.last().zip(original.last())?;
        let is_there =
            wanted.status == Status::Won || lab.atlas.body.distance(look.place(), wanted.place()) < 0.25;
        let has_items = keep == Keep::Ending || items(outcome) >= items(original);
        ((look.status, look.died) == (wanted.status, wanted.died) && is_there && has_items)
            .then_some(look.tick)
    };
    Ok(outcomes.iter().map(end).collect())
}
