//! The parts of a spec that let bots test a game of an unknown genre: what to steer by, and a test interface.

use std::collections::{BTreeMap, BTreeSet};

use playproof_proto::{Demand, Requirement, Spec, Target, Unit};
use playproof_script::{Script, SyntaxCheck};

use super::reply::{Check, Design};
use crate::vocabulary::Vocabulary;

const MAX_AIMS: usize = 12;
const MAX_EXPRESSIONS: usize = 16;
const MAX_EXPRESSION_BYTES: usize = 1000;
pub const INTERFACE: &str = "interface.";

/// The design's own aims. A game built from nothing is also steered to each count that a requirement names.
pub fn aims(
    design: &Design,
    requirements: &[Requirement],
    known: &BTreeSet<&str>,
    vocabulary: &Vocabulary,
    errors: &mut Vec<String>,
) -> BTreeMap<String, f64> {
    let counted = requirements.iter().filter_map(|requirement| match &requirement.demand {
        Demand::Measure(Target { metric, min: Some(least), .. }) if *least > 1.0 => Some((metric, *least)),
        _ => None,
    });
    let stated = design.aims.iter().map(|aim| (&aim.metric, aim.value));
    for (metric, _) in stated
        .clone()
        .filter(|(metric, _)| !metric.starts_with("counters.") || !known.contains(metric.as_str()))
    {
        errors.push(format!("the aim {metric:?} is not a `counters.NAME` that is defined under `reports`"));
    }
    if design.aims.len() > MAX_AIMS {
        errors.push(format!("give at most {MAX_AIMS} aims"));
    }
    let all = counted.filter(|_| vocabulary.template.manifest().needs_model).chain(stated);
    all.filter_map(|(metric, value)| Some((metric.strip_prefix("counters.")?.to_owned(), value))).collect()
}

/// The demand that an expression stays true in play.
pub fn offered(id: &str, javascript: &str) -> Result<Demand, String> {
    if javascript.len() > MAX_EXPRESSION_BYTES {
        return Err(format!("`javascript` is longer than {MAX_EXPRESSION_BYTES} bytes"));
    }
    let source = format!("var holds = ({javascript}\n);");
    let parsed = SyntaxCheck::new().and_then(|check| check.script("javascript", &source));
    parsed.map_err(|error| format!("`javascript` is not one expression: {error}"))?;
    let in_empty_page = Script { path: "javascript", source: source.as_bytes() }.read_global("holds");
    if in_empty_page.is_ok_and(|value| value.get() == "true") {
        return Err("`javascript` is true of a page that has no such interface".to_owned());
    }
    let (metric, unit) = (format!("{INTERFACE}{id}"), Unit { name: String::new(), scale: 1.0 });
    Ok(Demand::Measure(Target { metric, value: 1.0, min: Some(1.0), max: Some(1.0), unit }))
}

/// The expressions that the design states or keeps.
pub fn interface(
    design: &Design,
    previous: Option<&Spec>,
    errors: &mut Vec<String>,
) -> BTreeMap<String, String> {
    let expressions = design.requirements.iter().filter_map(|wish| match &wish.check {
        Check::Offers { id, javascript } => Some((id.clone(), javascript.trim().to_owned())),
        Check::Keep { id } => Some((id.clone(), previous?.interface.get(id)?.clone())),
        _ => None,
    });
    let expressions: BTreeMap<_, _> = expressions.collect();
    if expressions.len() > MAX_EXPRESSIONS {
        errors.push(format!("give at most {MAX_EXPRESSIONS} `offers` checks"));
    }
    expressions
}
