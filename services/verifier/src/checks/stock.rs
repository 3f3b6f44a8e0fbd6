//! The checks that every game gets.

use playproof_proto::CheckResult::{Fail, NotApplicable, Pass, Unknown};
use playproof_proto::FindingKind::*;
use playproof_proto::web::{Reach, Ruling};
use playproof_proto::{Check, CheckResult, Finding, FindingKind, Verdict};

use super::{check, ids, round};
use crate::case::Case;
use crate::findings::Findings;

const FEEL: &str = "feel";
/// All of one frame at 60 Hz, in milliseconds. Sound games cost a tenth of it, so load cannot tip the result.
const FRAME_BUDGET: f64 = 1000.0 / 60.0;
/// Seconds. People notice a longer wait between a press and its effect.
const MAX_INPUT_DELAY: f64 = 0.1;
const NO_GAMEPLAY: &str = "the bots never reached gameplay";

type Marked = (CheckResult, String);

pub fn checks(case: &Case, findings: &Findings) -> Vec<Check> {
    // A confirmed fault fails its check, whatever else was seen.
    let stock = |id: &str, criterion: &str, fails: &dyn Fn(&Finding) -> bool, (result, note): Marked| {
        if !case.applies(id) {
            return check(
                id,
                criterion,
                NotApplicable,
                "it does not apply to the game that the doc describes",
            );
        }
        let Some(blamed) = findings.blame(fails) else { return check(id, criterion, result, note) };
        let note = blamed.first().map_or(note, |finding| finding.summary.clone());
        Check { findings: ids(&blamed), ..check(id, criterion, Fail, note) }
    };
    let own = |id, fails: &dyn Fn(&Finding) -> bool, marked| stock(id, id, fails, marked);
    let any_of = |kinds: &'static [FindingKind]| move |fault: &Finding| kinds.contains(&fault.kind);
    let spoils_boot = |fault: &Finding| match fault.kind {
        RuntimeError | Hang => fault.tick <= Some(1),
        kind => matches!(kind, BootFailure | BlankScreen),
    };
    vec![
        own("boots_cleanly", &spoils_boot, boot(case)),
        own("no_runtime_errors", &any_of(&[BootFailure, RuntimeError, Hang]), errors(case, findings)),
        own("completable", &any_of(&[GoalUnreachable]), from_ruling(case.goal())),
        own("collectibles_reachable", &any_of(&[ItemUnreachable]), items(case)),
        own("collision_integrity", &any_of(&[OutOfBounds, InsideSolid]), collisions(case)),
        own(
            "fair_difficulty",
            &any_of(&[TooHard, TrivialWin, Softlock, DeathLoop]),
            from_ruling(case.difficulty()),
        ),
        own("performance", &any_of(&[Hang]), performance(case)),
        stock("responsive_input", FEEL, &any_of(&[InputIgnored]), input_delay(case)),
        stock(
            "steady_speed",
            FEEL,
            &any_of(&[RefreshRateDependent]),
            from_ruling(case.recorded(RefreshRateDependent)),
        ),
        stock("forgiving_jumps", FEEL, &any_of(&[]), forgiveness(case)),
    ]
}

fn from_ruling(ruling: Ruling) -> Marked {
    match ruling {
        Ruling::Shown { sighting, .. } => (Fail, sighting.summary),
        Ruling::Absent { evidence, .. } => (Pass, evidence),
        Ruling::Undecided { reason } => (Unknown, reason),
    }
}

fn boot(case: &Case) -> Marked {
    if case.playtest.booted {
        (Pass, "the game starts without an error".to_owned())
    } else {
        (Fail, "the game does not start".to_owned())
    }
}

fn errors(case: &Case, findings: &Findings) -> Marked {
    let summary = &case.playtest.summary;
    let was_met = |finding: &Finding| {
        finding.verdict == Verdict::Unverifiable
            && matches!(finding.kind, RuntimeError | Hang)
            && case.playtest.sightings.iter().any(|seen| seen.kind.id(&seen.subject) == finding.id)
    };
    if findings.listed.iter().any(was_met) {
        (Unknown, "a bot met an error that did not replay".to_owned())
    } else if summary.reached_gameplay {
        (Pass, format!("no error in {:.0} s of play", summary.game_seconds))
    } else {
        (Unknown, NO_GAMEPLAY.to_owned())
    }
}

fn items(case: &Case) -> Marked {
    let playtest = &case.playtest;
    let items = &playtest.search.items;
    let reached = items.values().filter(|reach| matches!(reach, Reach::Reached(_))).count();
    let tally = format!("the solver took {reached} of {} items", items.len());
    let had_items = case.best.as_ref().is_some_and(|best| !best.search.items.is_empty());
    let saw_it_all = playtest.is_won() || playtest.is_endless();
    match (items.len(), reached) {
        _ if playtest.opening.is_none() => {
            (Unknown, "the game reports no state, so its items cannot be seen".to_owned())
        }
        (0, _) if had_items => {
            (Unknown, "the best version has items, and none was seen in this one".to_owned())
        }
        (0, _) if saw_it_all => (NotApplicable, "the game has no items".to_owned()),
        (0, _) => (Unknown, "no item was seen, but the bots may not have seen the whole game".to_owned()),
        (all, reached) if all == reached => (Pass, tally),
        // An endless game always has more items ahead of the solver.
        (_, 1..) if playtest.is_endless() => (Pass, tally),
        _ => (Unknown, tally),
    }
}

fn collisions(case: &Case) -> Marked {
    if !case.playtest.summary.reached_gameplay {
        (Unknown, NO_GAMEPLAY.to_owned())
    } else if case.playtest.has_world {
        (Pass, "no bot left the world or entered a solid".to_owned())
    } else {
        (Unknown, "the game does not report its bounds and solids".to_owned())
    }
}

/// The figure is a timing, so it stays out of `measured`, which ranks versions.
fn performance(case: &Case) -> Marked {
    match case.playtest.frame_cost {
        Some(cost) if cost > FRAME_BUDGET => (
            Fail,
            format!("a frame costs about {cost:.0} ms of CPU time, and 60 Hz allows {FRAME_BUDGET:.1}"),
        ),
        _ if !case.playtest.summary.reached_gameplay => (Unknown, NO_GAMEPLAY.to_owned()),
        Some(_) => (Pass, format!("a frame costs less than {FRAME_BUDGET:.1} ms of CPU time")),
        None => (Unknown, "no play lasted long enough to measure".to_owned()),
    }
}

fn input_delay(case: &Case) -> Marked {
    if case.targets().any(|(_, target)| target.metric == "input_delay") {
        return (NotApplicable, "the doc sets the input delay".to_owned());
    }
    match case.playtest.measured("input_delay") {
        Some(delay) => {
            let result = if delay <= MAX_INPUT_DELAY + 1e-9 { Pass } else { Fail };
            (result, format!("the player moves {} ms after a key press", round(delay * 1000.0).round()))
        }
        None => (Unknown, "the input delay could not be measured".to_owned()),
    }
}

fn forgiveness(case: &Case) -> Marked {
    const WINDOWS: [&str; 2] = ["coyote_time", "jump_buffer"];
    if case.targets().any(|(_, target)| WINDOWS.contains(&target.metric.as_str())) {
        return (NotApplicable, "the doc sets how forgiving jumps are".to_owned());
    }
    if case.playtest.measured("can_jump") != Some(1.0) {
        return (NotApplicable, "no jump was seen".to_owned());
    }
    match WINDOWS.map(|metric| case.playtest.measured(metric)) {
        windows if windows.iter().flatten().any(|window| *window > 0.0) => {
            (Pass, "a jump pressed a little late or early still works".to_owned())
        }
        [Some(_), Some(_)] => (Fail, "there is no coyote time and no jump buffer".to_owned()),
        _ => (Unknown, "coyote time and the jump buffer could not be measured".to_owned()),
    }
}
