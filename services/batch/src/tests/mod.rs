//! Plans with scripted results. No test here starts a broker or a browser.

mod results;
mod sources;
mod submit;

use playproof_proto::*;

use crate::Plan;

/// A dollar for a thousand tokens.
fn entrant(name: &str) -> Entrant {
    let price = Some(Price { input: 1000.0, output: 1000.0 });
    let casting = Casting { model: name.into(), price, max_output: 3000, sight: Sight::Stills };
    Entrant { name: name.into(), casting: (name != "builtin").then_some(casting) }
}

fn input(name: &str, paper: Paper) -> BatchInput {
    BatchInput { name: name.into(), is_test: false, paper, game: None, template: None }
}

fn plan(id: &str, judge: &str, models: &[&str], seeds: u64, inputs: Vec<BatchInput>) -> Plan {
    let terms = Terms {
        models: models.iter().map(|name| entrant(name)).collect(),
        judge: entrant(judge),
        seeds: (1..=seeds).collect(),
        rubric: Rubric::default(),
        limits: Limits { rounds: 2, plateau: 3, seconds: u64::MAX, polish: false },
        fail_on: Severity::Medium,
        budget: Budget { tokens: 1_000_000, dollars: None },
        candidates: 1,
        panel: false,
        fresh: false,
    };
    let batch = Batch {
        id: id.parse().unwrap(),
        name: "docs".into(),
        started: 0,
        inputs: inputs.len(),
        refused: 0,
        terms,
        fingerprint: String::new(),
        earlier_terms: None,
        is_submitted: false,
        is_local: false,
    };
    Plan { batch, inputs }
}
