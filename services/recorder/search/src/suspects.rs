//! Looks over the whole of a game for faults, and words what is to be replayed.

use playproof_browser::PageError;
use playproof_browser::rollout::{Method, Snapshot};
use playproof_proto::FindingKind;
use playproof_proto::web::{Point, Sighting};

use crate::explore::{Aim, Budget, Explorer, Stop};
use crate::lab::Lab;
use crate::prove::{region, sighting};
use crate::record::Moment;
use crate::straighten::{Keep, straighten};
use crate::{death_loop, softlock};

const SURVEY: Budget = Budget { patience: 3_000_000, total: 40_000_000 };
/// An endless game is surveyed only this far.
const ENDLESS_SURVEY: u64 = 400_000;
const MOST_OF_A_KIND: usize = 3;
/// Units within which two suspects of a kind are taken for one fault.
const SAME_FAULT: f64 = 12.0;

/// Goes everywhere once, soonest first: from the start, and then from wherever only the tour has been.
pub async fn survey(tour: &Explorer, is_endless: bool, lab: &mut Lab) -> Result<Explorer, PageError> {
    let mut survey = Explorer::from_the_start(Aim::Survey, lab);
    if lab.sim.method() == Method::Replays {
        return Ok(survey);
    }
    let budget = if is_endless { Budget { total: ENDLESS_SURVEY, ..SURVEY } } else { SURVEY };
    if survey.run(lab, budget).await? == Stop::OutOfStates {
        for moment in tour.moments().filter(|moment| moment.state.has_footing) {
            survey.offer_if_untrodden(moment, &mut lab.atlas);
        }
        survey.run(lab, budget).await?;
    }
    Ok(survey)
}

pub async fn gather([tour, survey]: [&Explorer; 2], lab: &mut Lab) -> Result<Vec<Sighting>, PageError> {
    let mut found = Vec::new();
    if lab.record.quickest_win.is_some() && lab.sim.method() == Method::Snapshots {
        for lock in softlock::find(tour, survey, lab).await? {
            let summary =
                format!("From {} the player can neither win, die nor restart", describe(lock.state.place));
            found.push(at_place(FindingKind::Softlock, summary, &lock.snapshot, lock.state.place, lab));
        }
    }
    if let Some(death) = death_loop::find(lab).await? {
        let summary = format!(
            "After a death the player is killed again at {}, whatever they do",
            describe(death.state.place)
        );
        found.push(at_place(FindingKind::DeathLoop, summary, &death.snapshot, death.state.place, lab));
    }
    for stray in apart(lab.record.suspects(FindingKind::OutOfBounds), lab).into_iter().take(MOST_OF_A_KIND) {
        let summary =
            format!("The player leaves the world from {}, and play goes on", describe(stray.state.launch));
        let shorter = straighten(&stray.snapshot, Keep::Ending, lab).await?;
        found.push(at_place(FindingKind::OutOfBounds, summary, &shorter, stray.state.launch, lab));
    }
    for buried in apart(still_buried(lab).await?, lab).into_iter().take(MOST_OF_A_KIND) {
        let summary = format!("The player gets inside a solid at {}", describe(buried.state.place));
        let shorter = straighten(&buried.snapshot, Keep::Ending, lab).await?;
        found.push(at_place(FindingKind::InsideSolid, summary, &shorter, buried.state.place, lab));
    }
    for ((kind, message), (snapshot, place)) in lab.record.errors.clone().into_iter().take(2 * MOST_OF_A_KIND)
    {
        let shorter = straighten(&snapshot, Keep::Ending, lab).await?;
        found.push(sighting(kind, &message, message.clone(), lab.sim.tape(&shorter), Some(place)));
    }
    Ok(found)
}

/// The solids known are those of a level's start, and a door may have opened since.
async fn still_buried(lab: &mut Lab) -> Result<Vec<Moment>, PageError> {
    let mut suspects = lab.record.suspects(FindingKind::InsideSolid);
    if lab.sim.method() == Method::Replays {
        return Ok(suspects);
    }
    let mut buried = Vec::new();
    for suspect in suspects.drain(..) {
        let (_, world) = lab.sim.inspect(&suspect.snapshot).await?;
        let middle = lab.atlas.body.middle(suspect.state.place);
        if world.is_some_and(|world| world.solids.iter().any(|solid| crate::level::is_inside(middle, solid)))
        {
            buried.push(suspect);
        }
    }
    Ok(buried)
}

/// One suspect of each chain that lie close together.
fn apart(suspects: Vec<Moment>, lab: &Lab) -> Vec<Moment> {
    let is_close = |a: &Moment, b: &Moment| {
        a.state.level == b.state.level && lab.atlas.body.distance(a.state.launch, b.state.launch) < SAME_FAULT
    };
    let firsts = suspects
        .iter()
        .enumerate()
        .filter(|(index, suspect)| !suspects[..*index].iter().any(|earlier| is_close(earlier, suspect)));
    firsts.map(|(_, suspect)| suspect.clone()).collect()
}

fn at_place(kind: FindingKind, summary: String, snapshot: &Snapshot, place: Point, lab: &Lab) -> Sighting {
    sighting(kind, &region(place), summary, lab.sim.tape(snapshot), Some(place))
}

fn describe(place: Point) -> String {
    format!("({:.1}, {:.1})", place.x, place.y)
}
