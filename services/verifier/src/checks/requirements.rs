//! One check for each requirement of the doc.

use playproof_proto::web::{Persona, Playtest, SHORTEST_SOLUTION};
use playproof_proto::{Check, CheckResult, Demand, FindingKind, MATCHES_DOC, Requirement, Target};

use super::{check, ids, round};
use crate::case::Case;
use crate::findings::Findings;

/// Reported even when the doc does not set them.
const ALWAYS_REPORTED: [(&str, &str); 6] = [
    ("run_speed", "tiles/s"),
    ("jump_height", "tiles"),
    ("jump_distance", "tiles"),
    ("coyote_time", "s"),
    ("jump_buffer", "s"),
    ("item_count", ""),
];

pub struct Mark {
    pub result: CheckResult,
    /// In the doc's unit.
    pub measured: Option<f64>,
    pub note: String,
}

pub fn checks(case: &Case, findings: &Findings) -> Vec<Check> {
    let asked = case.spec.requirements.iter().map(|requirement| asked(case, findings, requirement));
    let is_unset = |metric: &str| {
        case.spec.requirements.iter().all(|requirement| requirement.id != metric)
            && case.targets().all(|(_, target)| target.metric != metric)
    };
    let reported =
        ALWAYS_REPORTED.into_iter().filter(|(metric, _)| is_unset(metric)).map(|(metric, unit)| {
            let measured = case.playtest.measured(metric).map(round);
            let note =
                if measured.is_some() { "measured; no doc sets it" } else { "not measured; no doc sets it" };
            Check {
                measured,
                unit: unit.to_owned(),
                ..check(metric, MATCHES_DOC, CheckResult::NotApplicable, note)
            }
        });
    let solutions = (1..).map_while(|level| {
        let measured = Some(case.playtest.measured(&format!("{SHORTEST_SOLUTION}{level}"))?);
        let note = "the fewest moves that solve the level, played with real keys";
        let id = format!("shortest_solution_{level}");
        Some(Check {
            measured,
            unit: "moves".to_owned(),
            ..check(&id, MATCHES_DOC, CheckResult::NotApplicable, note)
        })
    });
    asked.chain(reported).chain(solutions).collect()
}

fn asked(case: &Case, findings: &Findings, requirement: &Requirement) -> Check {
    let id = &requirement.id;
    let check =
        |result, note: &str| Check { line: Some(requirement.line), ..check(id, MATCHES_DOC, result, note) };
    match &requirement.demand {
        Demand::Unsupported { reason } => check(CheckResult::Fail, &format!("not built: {reason}")),
        Demand::Unread { reason } => check(CheckResult::Unknown, &format!("not read: {reason}")),
        Demand::Holds { .. } => check(CheckResult::Unknown, "its expression was not tested"),
        Demand::Rated { .. } => check(CheckResult::Unknown, "no critic rated it"),
        Demand::Measure(target) => {
            let Mark { result, measured, note } = mark(&case.playtest, target);
            let blamed =
                findings.blame(|fault| fault.kind == FindingKind::SpecMismatch && fault.subject == *id);
            Check {
                expected: Some(round(target.value * target.unit.scale)),
                measured,
                unit: target.unit.name.clone(),
                findings: ids(&blamed.unwrap_or_default()),
                ..check(result, &note)
            }
        }
    }
}

pub fn mark(playtest: &Playtest, target: &Target) -> Mark {
    let metric = &target.metric;
    let Some(value) = playtest.measured(metric).or_else(|| is_lacking(playtest, metric).then_some(0.0))
    else {
        return Mark {
            result: CheckResult::Unknown,
            measured: None,
            note: format!("{metric} could not be measured"),
        };
    };
    let show = |value: f64| {
        format!("{} {}", round(value * target.unit.scale), target.unit.name).trim_end().to_owned()
    };
    let asked = match (target.min, target.max) {
        (Some(min), None) => format!("at least {}", show(min)),
        (None, Some(max)) => format!("at most {}", show(max)),
        _ => show(target.value),
    };
    let note = format!("{metric} is {}; the doc asks for {asked}", show(value));
    let (result, note) = match doubt(playtest, target, value) {
        _ if target.accepts(value) => (CheckResult::Pass, note),
        Some(doubt) => (CheckResult::Unknown, format!("{note}, but {doubt}")),
        None => (CheckResult::Fail, note),
    };
    Mark { result, measured: Some(round(value * target.unit.scale)), note }
}

/// The game was watched at play, and has no entity, counter or key by this name.
fn is_lacking(playtest: &Playtest, metric: &str) -> bool {
    match metric.split_once('.') {
        Some(("entities" | "counters", _)) => playtest.opening.is_some() && playtest.summary.reached_gameplay,
        Some(("key", _)) => playtest.measurements.keys().any(|metric| metric.starts_with("key.")),
        _ => false,
    }
}

/// Why a value outside its range may be the bots' failing rather than the game's.
fn doubt(playtest: &Playtest, target: &Target, value: f64) -> Option<&'static str> {
    let metric = target.metric.as_str();
    let is_short = target.min.is_some_and(|min| value < min);
    let could_be_more = !playtest.is_won() && !playtest.is_endless();
    match metric.split_once('.').map_or(metric, |(family, _)| family) {
        "counters" if is_short && playtest.measured(metric).is_some() => {
            Some("a better player might raise it")
        }
        "item_count" | "entities" | "level_count" if is_short && could_be_more => {
            Some("the bots may not have seen the whole game")
        }
        "completion_time" if !is_short => Some("a better player might be quicker"),
        "newbie_completion" => {
            let (low, high) = playtest.persona(Persona::Newbie)?.interval;
            let overlaps =
                target.min.is_none_or(|min| high >= min) && target.max.is_none_or(|max| low <= max);
            if overlaps {
                Some("chance could explain the difference")
            } else {
                (is_short && !playtest.is_won()).then_some("no win shows that a better player could")
            }
        }
        _ => None,
    }
}
