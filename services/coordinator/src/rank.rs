//! Whether a candidate replaces the best version.

use std::cmp::Ordering;

use playproof_proto::{Check, CheckResult, Judgement};

use crate::run::Version;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rank {
    Better,
    Tied,
    Worse,
}

/// How the candidate ranks, and why.
pub fn compare(candidate: &Judgement, score: f64, best: &Version) -> (Rank, String) {
    let better_if = |is_better| if is_better { Rank::Better } else { Rank::Worse };
    if let Some(deletion) = &candidate.deletion {
        return (Rank::Worse, deletion.clone());
    }
    if let Some(check) = regression(candidate, &best.judgement) {
        return (Rank::Worse, format!("{} went from pass to fail", check.id));
    }
    let blocking_before = best.judgement.findings.iter().filter(|finding| finding.is_blocking()).count();
    let blocking = blocking_findings(candidate, &best.judgement);
    if blocking != blocking_before {
        return (
            better_if(blocking < blocking_before),
            format!("blocking findings went from {blocking_before} to {blocking}"),
        );
    }
    if score != best.score {
        return (
            better_if(score > best.score),
            format!("the score went from {:.2} to {score:.2}", best.score),
        );
    }
    match distance(&candidate.checks).total_cmp(&distance(&best.judgement.checks)) {
        Ordering::Less => (Rank::Better, "it is nearer to the doc's numbers".to_owned()),
        Ordering::Greater => (Rank::Worse, "it is further from the doc's numbers".to_owned()),
        Ordering::Equal => (Rank::Tied, "it is no better".to_owned()),
    }
}

fn regression<'a>(candidate: &'a Judgement, best: &Judgement) -> Option<&'a Check> {
    let passed_before =
        |id: &str| best.checks.iter().any(|old| old.id == id && old.result == CheckResult::Pass);
    let on_new_ground =
        |id: &String| candidate.findings.iter().any(|found| found.id == *id && found.on_new_ground);
    candidate.checks.iter().find(|check| {
        let is_excused = !check.findings.is_empty() && check.findings.iter().all(on_new_ground);
        check.result == CheckResult::Fail && passed_before(&check.id) && !is_excused
    })
}

/// A fault that has only dropped out of sight still counts, so hiding the hard part gains nothing.
fn blocking_findings(candidate: &Judgement, best: &Judgement) -> usize {
    let inherited: Vec<_> = best.findings.iter().filter(|old| old.is_blocking()).map(|old| &old.id).collect();
    let new =
        candidate.findings.iter().filter(|found| found.is_blocking() && !inherited.contains(&&found.id));
    let unfixed = inherited.iter().filter(|id| !candidate.fixed.contains(id));
    new.filter(|found| !found.on_new_ground).count() + unfixed.count()
}

/// The sum of relative misses. A check without numbers misses wholly.
fn distance(checks: &[Check]) -> f64 {
    let miss = |check: &Check| match (check.result, check.expected, check.measured) {
        (CheckResult::Pass | CheckResult::NotApplicable, ..) => 0.0,
        (_, Some(expected), Some(measured)) if expected != measured => {
            (measured - expected).abs() / (measured.abs() + expected.abs())
        }
        _ => 1.0,
    };
    checks.iter().map(miss).sum()
}
