//! A run as JUnit XML. It has a failure just when the command exits with one.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use playproof_coordinator::{Run, check_fails, finding_fails};
use playproof_proto::{Check, CheckResult, Problem, RunState};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::harmless::inline;

pub fn write_junit(run: &Run, path: &Path) -> Result<()> {
    let mut suite = TestSuite::new(inline(&run.request.name));
    suite
        .set_time(Duration::from_secs_f64(run.running_seconds()))
        .add_property(("run", run.id.to_string().as_str()));
    let purpose = &run.request.purpose;
    for judgement in run.best().iter().map(|best| &best.judgement) {
        for check in &judgement.checks {
            let fails = run.state != RunState::Passed && check_fails(purpose, check, &judgement.findings);
            suite.add_test_case(case("checks", &check.id, check_status(check, fails), &check.note));
        }
        for finding in judgement.findings.iter().filter(|finding| finding.is_confirmed()) {
            let status = if finding_fails(purpose, finding) { failure() } else { TestCaseStatus::skipped() };
            let message = format!("{} ({}): {}", finding.kind, finding.severity, finding.summary);
            suite.add_test_case(case("findings", &finding.id, status, &message));
        }
    }
    let verdict = match run.state {
        RunState::Passed => TestCaseStatus::success(),
        RunState::Short => failure(),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    suite.add_test_case(case("run", "verdict", verdict, &format!("{}: {}", run.state, run.reason)));

    let mut report = Report::new("playproof");
    report.add_test_suite(suite);
    let xml = report.to_string()?;
    let written =
        path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, xml));
    let hint = format!("the run is kept; try `playproof report {} --junit FILE`", run.id);
    Ok(written.map_err(|error| Problem::new(format!("cannot write {}: {error}", path.display()), hint))?)
}

fn check_status(check: &Check, fails: bool) -> TestCaseStatus {
    match check.result {
        _ if fails => failure(),
        CheckResult::Pass => TestCaseStatus::success(),
        CheckResult::Fail | CheckResult::Unknown | CheckResult::NotApplicable => TestCaseStatus::skipped(),
    }
}

fn failure() -> TestCaseStatus {
    TestCaseStatus::non_success(NonSuccessKind::Failure)
}

fn case(group: &str, name: &str, mut status: TestCaseStatus, message: &str) -> TestCase {
    status.set_message(inline(message));
    let mut case = TestCase::new(inline(name), status);
    case.set_classname(format!("playproof.{group}"));
    case
}
