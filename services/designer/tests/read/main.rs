//! The reader, from a doc's text to its spec.

mod docs;
mod puzzles;
mod refusals;
mod sentences;

use playproof_proto::{Demand, Requirement, Spec, Target};

/// The doc's first line of its own is line 5.
fn platformer(body: &str) -> String {
    format!("# Test\n\nA platformer.\n\n{body}\n")
}

fn spec_of(doc: &str) -> Spec {
    playproof_designer::read(doc, None, false)
        .unwrap_or_else(|problem| panic!("{doc}\nwas refused: {problem}"))
}

fn target<'a>(spec: &'a Spec, id: &str) -> &'a Target {
    match spec.requirements.iter().find(|requirement| requirement.id == id) {
        Some(Requirement { demand: Demand::Measure(target), .. }) => target,
        other => panic!("{id} is {other:?}"),
    }
}

/// The requirements in order of id: `id=aim`, `id>=least`, `id<=most`, `id!` if unsupported, `id?` if unread.
fn summary(spec: &Spec) -> String {
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let describe = |Requirement { id, demand, .. }: &Requirement| match demand {
        Demand::Measure(Target { min: Some(min), max: None, .. }) => format!("{id}>={}", round(*min)),
        Demand::Measure(Target { min: None, max: Some(max), value, .. }) if *value > 0.0 => {
            format!("{id}<={}", round(*max))
        }
        Demand::Measure(target) => format!("{id}={}", round(target.value)),
        Demand::Unsupported { .. } => format!("{id}!"),
        Demand::Unread { .. } => format!("{id}?"),
        other => panic!("the builtin reader never writes {other:?}"),
    };
    let mut parts: Vec<_> = spec.requirements.iter().map(describe).collect();
    parts.sort();
    parts.join(" ")
}

fn can_pass(spec: &Spec) -> bool {
    spec.requirements.iter().all(|requirement| matches!(requirement.demand, Demand::Measure(_)))
}

fn check(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(body, expected)| (body, expected, summary(&spec_of(&platformer(body)))));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| *expected != found).collect();
    assert!(wrong.is_empty(), "(doc, expected, found): {wrong:#?}");
}
