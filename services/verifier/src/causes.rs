//! Which faults only follow from others. The fixer is sent the cause, once.

use playproof_proto::web::{ANY_INPUT, Approach, FALSE_MOTION, FALSE_WIN, Reach};
use playproof_proto::{Finding, FindingKind};

use crate::case::Case;

/// The metric through which a doc can forbid a fault that is otherwise of low severity.
pub fn metric_for(kind: FindingKind) -> Option<&'static str> {
    match kind {
        FindingKind::TooHard => Some("newbie_completion"),
        FindingKind::TrivialWin => Some("trivial_win"),
        FindingKind::Nondeterministic => Some("deterministic"),
        _ => None,
    }
}

/// The fault itself when nothing explains it. `explains` has no cycles, so this ends.
pub fn root_cause<'a>(case: &Case, fault: &'a Finding, confirmed: &'a [Finding]) -> &'a Finding {
    match confirmed.iter().find(|cause| explains(case, cause, fault)) {
        Some(cause) => root_cause(case, cause, confirmed),
        None => fault,
    }
}

fn explains(case: &Case, cause: &Finding, fault: &Finding) -> bool {
    use FindingKind::*;
    let is_here = case.playtest.is_same_place(cause.place, fault.place);
    match (cause.kind, fault.kind) {
        (InputIgnored, GoalUnreachable | ItemUnreachable | Softlock | TooHard) => {
            is_dead(case, &cause.subject)
        }
        (RuntimeError | Hang | DeathLoop, GoalUnreachable | ItemUnreachable) => is_here,
        (OutOfBounds | InsideSolid | DeathLoop, Softlock) => is_here,
        (DeathLoop, TooHard) => true,
        (RuntimeError | BlankScreen, InputIgnored) => fault.subject == ANY_INPUT,
        (GoalUnreachable, ItemUnreachable) => is_beyond_the_frontier(case, &fault.subject),
        (FalseReport, TrivialWin | ItemUnreachable) => cause.subject == FALSE_WIN,
        (BlankScreen, FalseReport) => fault.subject == FALSE_MOTION,
        (_, SpecMismatch) => explains_mismatch(case, cause, &fault.subject),
        _ => false,
    }
}

fn explains_mismatch(case: &Case, cause: &Finding, check: &str) -> bool {
    let Some((_, target)) = case.targets().find(|(id, _)| *id == check) else { return false };
    let metric = target.metric.as_str();
    match cause.kind {
        FindingKind::GoalUnreachable => metric == "has_goal",
        FindingKind::InputIgnored if metric.starts_with("key.") => {
            metric.starts_with(&format!("key.{}.", cause.subject))
        }
        FindingKind::InputIgnored => {
            is_dead(case, &cause.subject) && case.playtest.measured(metric) == Some(0.0)
        }
        kind => metric_for(kind) == Some(metric),
    }
}

/// A control with one key that works can still be played.
fn is_dead(case: &Case, control: &str) -> bool {
    let prefix = format!("key.{control}.");
    !case
        .playtest
        .measurements
        .iter()
        .any(|(metric, works)| metric.starts_with(&prefix) && works.value == 1.0)
}

/// Whether the item lies on the goal's side of the place where the way to the goal ends.
fn is_beyond_the_frontier(case: &Case, item: &str) -> bool {
    let search = &case.playtest.search;
    let (Some(goal), Some(item)) = (approach(&search.goal), search.items.get(item).and_then(approach)) else {
        return false;
    };
    let (frontier, Some(goal), Some(item)) = (goal.place, goal.target, item.target) else { return false };
    let (across, up) = (goal.x - frontier.x, goal.y - frontier.y);
    if across.abs() >= up.abs() {
        (item.x - frontier.x) * across > 0.0
    } else {
        (item.y - frontier.y) * up > 0.0
    }
}

fn approach(reach: &Reach) -> Option<&Approach> {
    match reach {
        Reach::Unreachable { nearest, .. } => Some(nearest),
        Reach::Reached(_) | Reach::Undecided { .. } | Reach::NotSearched => None,
    }
}
