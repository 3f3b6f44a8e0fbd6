//! How a batch's models did.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use playproof_coordinator::Runs;
use playproof_proto::{Batch, FindingKind, RunState, Summary, Usage, Verdicts};
use playproof_store::Result;
use serde::Serialize;

use crate::plan::Plan;
use crate::row::{Outcome, Row};
use crate::stats::{self, Estimate};

const SCORES: (f64, f64) = (0.0, 1.0);

#[derive(Debug, Clone, Serialize)]
pub struct BatchReport {
    #[serde(flatten)]
    pub batch: Batch,
    pub state: RunState,
    pub outcomes: BTreeMap<Outcome, usize>,
    /// Of every run, the designs included.
    pub usage: Usage,
    /// From the submit to the end of the last run, not counting time stopped or waiting for a model.
    pub seconds: f64,
    pub models: Vec<Standing>,
    pub critics: Vec<Critic>,
    /// What a reader should know before trusting the figures.
    pub caveats: Vec<String>,
    pub runs: Vec<Row>,
    /// With a model as the judge, one for each doc.
    pub designs: Vec<Row>,
}

/// One model's results. Rates and scores are means over docs of each doc's mean over its counted runs.
#[derive(Debug, Clone, Serialize)]
pub struct Standing {
    pub model: String,
    /// Those with a counted run.
    pub docs: usize,
    pub counted: usize,
    pub outcomes: BTreeMap<Outcome, usize>,
    pub pass_rate: Option<Estimate>,
    pub score: Option<Estimate>,
    pub score_by_round: Vec<Estimate>,
    /// The commonest first.
    pub findings: Vec<Common>,
    /// Of all its runs, counted or not.
    pub usage: Usage,
    /// The model's own part of that. The rest is the judge's.
    pub building: Usage,
    pub median_work_seconds: Option<f64>,
}

/// In how many counted runs a kind of finding was confirmed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Common {
    pub kind: FindingKind,
    /// In any version.
    pub found: usize,
    /// In the best version.
    pub left: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Critic {
    pub critic: String,
    #[serde(flatten)]
    pub claims: Verdicts,
    /// Of the claims that could be tested.
    pub contradicted_rate: Option<f64>,
}

/// The counted runs of one model, by doc.
pub(crate) struct ByDoc<'a>(pub BTreeMap<&'a str, Vec<&'a Row>>);

impl<'a> ByDoc<'a> {
    pub fn new(rows: &'a [Row], model: &str) -> Self {
        let mut docs = BTreeMap::<_, Vec<_>>::new();
        for row in rows.iter().filter(|row| row.model == model && row.outcome.is_counted()) {
            docs.entry(row.name.as_str()).or_default().push(row);
        }
        Self(docs)
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.0.values().flatten().copied()
    }

    pub fn means(&self, value: impl Fn(&Row) -> f64) -> Vec<f64> {
        let mean = |rows: &Vec<&Row>| rows.iter().map(|row| value(row)).sum::<f64>() / rows.len() as f64;
        self.0.values().map(mean).collect()
    }

    pub fn pass_rate(&self) -> Option<Estimate> {
        stats::pass_rate(&self.means(Row::pass), self.rows().count())
    }

    pub fn score(&self) -> Option<Estimate> {
        stats::mean_within(&self.means(Row::final_score), SCORES)
    }

    pub fn score_by_round(&self) -> Vec<Estimate> {
        let rounds = self.rows().map(|row| row.scores.len()).max().unwrap_or(0);
        (0..rounds)
            .filter_map(|round| stats::mean_within(&self.means(|row| row.score_after(round)), SCORES))
            .collect()
    }
}

impl Plan {
    pub async fn summaries(&self, runs: &Runs) -> Result<Vec<Summary>> {
        let own: BTreeSet<_> = self.runs().map(|cell| cell.run).collect();
        runs.summaries_of(|run| own.contains(run)).await
    }
}

/// Reads the summary of each run that has ended, and the journals of the others.
pub async fn load(plan: &Plan, runs: &Runs) -> Result<BatchReport> {
    Ok(report(plan, &plan.summaries(runs).await?))
}

pub fn report(plan: &Plan, summaries: &[Summary]) -> BatchReport {
    let by_run: HashMap<_, _> = summaries.iter().map(|summary| (&summary.run, summary)).collect();
    let row = |cell: crate::Cell| Row::new(&cell, by_run.get(&cell.run).copied());
    let runs: Vec<Row> = plan.cells().map(row).collect();
    let judge = &plan.batch.terms.judge.name;
    let designs: Vec<Row> = plan.designs().map(|cell| Row { model: judge.clone(), ..row(cell) }).collect();

    let mut names: Vec<&str> = Vec::new();
    for Row { model, .. } in &runs {
        if !names.contains(&model.as_str()) {
            names.push(model);
        }
    }
    let ends =
        summaries.iter().map(|run| run.started.saturating_sub(plan.batch.started) as f64 / 1e3 + run.seconds);
    BatchReport {
        batch: plan.batch.clone(),
        state: state(&runs.iter().map(|row| (row.state, row.outcome)).collect::<Vec<_>>()),
        outcomes: outcomes(runs.iter().map(|row| row.outcome)),
        usage: runs.iter().chain(&designs).map(|row| row.usage).sum(),
        seconds: ends.fold(0.0, f64::max),
        models: names.iter().map(|model| standing(model, &runs)).collect(),
        critics: critics(&runs),
        caveats: caveats(plan, &runs),
        runs,
        designs,
    }
}

pub(crate) fn state(runs: &[(RunState, Outcome)]) -> RunState {
    use RunState::{Failed, Interrupted, Passed, Running, Short, Stopped, Waiting};
    let unfinished = [Running, Waiting, Interrupted, Stopped];
    let has_failed = |(_, outcome): &(_, _)| matches!(outcome, Outcome::System | Outcome::Provider);
    match unfinished.into_iter().find(|state| runs.iter().any(|(own, _)| own == state)) {
        Some(state) => state,
        None if runs.iter().any(has_failed) => Failed,
        None if runs.iter().all(|(_, outcome)| *outcome == Outcome::Passed) => Passed,
        None => Short,
    }
}

pub(crate) fn outcomes(outcomes: impl Iterator<Item = Outcome>) -> BTreeMap<Outcome, usize> {
    let mut counts = BTreeMap::new();
    outcomes.for_each(|outcome| *counts.entry(outcome).or_default() += 1);
    counts
}

fn standing(model: &str, runs: &[Row]) -> Standing {
    let (all, docs) = (|| runs.iter().filter(|row| row.model == model), ByDoc::new(runs, model));
    let kinds: BTreeSet<_> = docs.rows().flat_map(|row| &row.tally.found).collect();
    let common = |kind: &FindingKind| Common {
        kind: *kind,
        found: docs.rows().filter(|row| row.tally.found.contains(kind)).count(),
        left: docs.rows().filter(|row| row.findings.contains(kind)).count(),
    };
    let mut findings: Vec<_> = kinds.into_iter().map(common).collect();
    findings.sort_by_key(|common| Reverse((common.found, common.left)));
    Standing {
        model: model.to_owned(),
        docs: docs.0.len(),
        counted: docs.rows().count(),
        outcomes: outcomes(all().map(|row| row.outcome)),
        pass_rate: docs.pass_rate(),
        score: docs.score(),
        score_by_round: docs.score_by_round(),
        findings,
        usage: all().map(|row| row.usage).sum(),
        building: all().map(|row| row.tally.building).sum(),
        median_work_seconds: stats::median(docs.rows().map(|row| row.work_seconds).collect()),
    }
}

fn critics(runs: &[Row]) -> Vec<Critic> {
    let mut claims = BTreeMap::<&str, Verdicts>::new();
    for (critic, verdicts) in runs.iter().flat_map(|row| &row.tally.claims) {
        *claims.entry(critic).or_default() += *verdicts;
    }
    let critic = |(critic, claims): (&str, Verdicts)| {
        let tested = claims.confirmed + claims.contradicted;
        let contradicted_rate = (tested > 0).then(|| f64::from(claims.contradicted) / f64::from(tested));
        Critic { critic: critic.to_owned(), claims, contradicted_rate }
    };
    claims.into_iter().map(critic).collect()
}

/// A run that passes at once is counted, and one that needs more rounds is the likelier to be cut off and left out.
pub(crate) fn cut_short(model: &str, runs: &[Row]) -> Option<String> {
    let own = || runs.iter().filter(|row| row.model == model);
    let cut = own().filter(|row| matches!(row.outcome, Outcome::Budget | Outcome::Provider)).count();
    let counted = own().filter(|row| row.outcome.is_counted()).count();
    let passed = own().filter(|row| row.outcome == Outcome::Passed).count();
    (cut > 0 && passed > 0).then(|| {
        format!(
            "The budget or the provider cut off {cut} of {model}'s runs before they passed, so its pass rate may be too high. \
             With those as misses it passes {passed} of {}. `resume` lets them finish.",
            counted + cut
        )
    })
}

fn caveats(plan: &Plan, runs: &[Row]) -> Vec<String> {
    let terms = &plan.batch.terms;
    let mut caveats = Vec::new();
    if terms.judge.casting.is_some() && terms.models.iter().any(|model| model.name == terms.judge.name) {
        caveats.push(format!("{} is also the judge, so it sets and marks its own exam.", terms.judge.name));
    }
    let docs =
        |model: &playproof_proto::Entrant| ByDoc::new(runs, &model.name).0.into_keys().collect::<Vec<_>>();
    if terms.models.iter().map(docs).collect::<BTreeSet<_>>().len() > 1 {
        caveats.push(
            "The models are counted on different docs; a comparison takes only those that both have.".into(),
        );
    }
    caveats.extend(terms.models.iter().filter_map(|model| cut_short(&model.name, runs)));
    let browsers: BTreeSet<_> = runs.iter().filter_map(|row| row.tally.browser.as_deref()).collect();
    let browsers: Vec<_> = browsers.into_iter().filter(|browser| !browser.is_empty()).collect();
    if browsers.len() > 1 {
        caveats.push(format!("The games were played in different browsers: {}.", browsers.join(", ")));
    }
    caveats
}
