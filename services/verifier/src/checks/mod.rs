//! Marks the checks. Unknown earns nothing, so a check passes only on evidence.

pub mod requirements;
pub mod shown;
mod stock;

use playproof_proto::{Check, CheckResult, CustomCheck, Finding};

use crate::case::Case;
use crate::findings::Findings;

pub fn mark_all(case: &Case, findings: &Findings) -> Vec<Check> {
    let mut checks = stock::checks(case, findings);
    checks.extend(requirements::checks(case, findings));
    checks
}

/// One of the rubric's own checks, given the value of its expression.
pub fn custom(custom: &CustomCheck, value: Result<bool, String>) -> Check {
    let (result, note) = match value {
        Ok(true) => (CheckResult::Pass, format!("`{}` holds", custom.cel)),
        Ok(false) => (CheckResult::Fail, format!("`{}` does not hold", custom.cel)),
        Err(reason) => (CheckResult::Unknown, reason),
    };
    check(&custom.id, &custom.id, result, note)
}

fn check(id: &str, criterion: &str, result: CheckResult, note: impl Into<String>) -> Check {
    Check {
        id: id.to_owned(),
        criterion: criterion.to_owned(),
        result,
        expected: None,
        measured: None,
        unit: String::new(),
        line: None,
        note: note.into(),
        findings: Vec::new(),
    }
}

fn ids(findings: &[&Finding]) -> Vec<String> {
    findings.iter().map(|finding| finding.id.clone()).collect()
}

/// To four figures, and to a thousandth at most.
fn round(value: f64) -> f64 {
    let decimals = (3 - value.abs().max(1e-9).log10().floor() as i32).clamp(0, 3);
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}
