//! Scores and the rules for passing. Unknown earns nothing and stays in the denominator.

use playproof_proto::{Check, CheckResult, Finding, Gate, Judgement, MATCHES_DOC, Purpose, Rubric};

/// From 0 to 1, rounded down to four places so that it prints as it compares.
pub fn score(rubric: &Rubric, checks: &[Check]) -> f64 {
    let (mut earned, mut possible) = (0.0, 0.0);
    for (criterion, weight) in &rubric.weights {
        let (passed, applicable) = tally(checks, criterion);
        // A criterion that nobody checked is unknown. Only a doc may have nothing to check.
        let was_checked =
            criterion == MATCHES_DOC || checks.iter().any(|check| check.criterion == *criterion);
        if applicable > 0 {
            earned += weight * passed as f64 / applicable as f64;
        }
        if applicable > 0 || !was_checked {
            possible += weight;
        }
    }
    if possible > 0.0 { (earned / possible * 1e4 + 1e-6).floor() / 1e4 } else { 0.0 }
}

/// How many of the doc's requirements are met, and how many there are.
pub fn requirements_met(checks: &[Check]) -> (usize, usize) {
    tally(checks, MATCHES_DOC)
}

pub fn passes(rubric: &Rubric, judgement: &Judgement, score: f64) -> bool {
    let (met, asked) = requirements_met(&judgement.checks);
    score >= rubric.target
        && met == asked
        && judgement.play.reached_gameplay
        && !judgement.findings.iter().any(Finding::is_blocking)
}

/// Why `test` fails, if it does.
pub fn gate_failure(gate: &Gate, judgement: &Judgement) -> Option<String> {
    match judgement.findings.iter().filter(|finding| closes_gate(gate, finding)).count() {
        0 => {}
        1 => return Some(format!("1 confirmed finding is of {} severity or above", gate.fail_on)),
        count => {
            return Some(format!("{count} confirmed findings are of {} severity or above", gate.fail_on));
        }
    }
    if !judgement.play.reached_gameplay {
        return Some("the bots never reached gameplay".to_owned());
    }
    gate.required.iter().find_map(|id| match judgement.checks.iter().find(|check| check.id == *id) {
        Some(check) if check.result == CheckResult::Pass => None,
        Some(check) => Some(format!("the required check {id} is {}", check.result)),
        None => Some(format!("the required check {id} was not made")),
    })
}

/// Whether this finding alone would keep the run from passing.
pub fn finding_fails(purpose: &Purpose, finding: &Finding) -> bool {
    match purpose {
        Purpose::Improve(_) | Purpose::Design(_) => finding.is_blocking(),
        Purpose::Test(gate) => closes_gate(gate, finding),
    }
}

/// Whether this check is among the reasons that a run fell short.
pub fn check_fails(purpose: &Purpose, check: &Check, findings: &[Finding]) -> bool {
    match purpose {
        Purpose::Improve(_) | Purpose::Design(_) => {
            matches!(check.result, CheckResult::Fail | CheckResult::Unknown)
        }
        Purpose::Test(gate) => {
            let is_cause =
                |finding: &Finding| check.findings.contains(&finding.id) && closes_gate(gate, finding);
            check.result != CheckResult::Pass
                && (gate.required.contains(&check.id) || findings.iter().any(is_cause))
        }
    }
}

fn closes_gate(gate: &Gate, finding: &Finding) -> bool {
    finding.is_confirmed() && finding.severity >= gate.fail_on && !gate.accepted.contains(&finding.id)
}

fn tally(checks: &[Check], criterion: &str) -> (usize, usize) {
    let results = || checks.iter().filter(|check| check.criterion == criterion).map(|check| check.result);
    let passed = results().filter(|result| *result == CheckResult::Pass).count();
    (passed, results().filter(|result| *result != CheckResult::NotApplicable).count())
}
