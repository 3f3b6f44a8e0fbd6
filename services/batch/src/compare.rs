//! Two models' results, paired by doc.

use std::collections::BTreeSet;

use playproof_proto::{BatchId, Problem, Terms, Usage};
use serde::Serialize;

use crate::report::{BatchReport, ByDoc};
use crate::row::Row;
use crate::stats::{self, Estimate};

/// Means of scores that are equal may differ by this much.
const ROUNDING: f64 = 1e-9;

/// A batch, or one of its models.
#[derive(Debug, Clone, Copy)]
pub struct Side<'a> {
    pub report: &'a BatchReport,
    pub model: Option<&'a str>,
}

/// Every figure is over the paired docs alone, and every difference is `b` less `a`.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    pub a: Contestant,
    pub b: Contestant,
    pub pass_rate: Estimate,
    pub score: Estimate,
    /// How many docs `b` did better on, and worse.
    pub better: usize,
    pub worse: usize,
    /// How the two exams differ. If this is not empty, the models alone may not explain the result.
    pub exam_differences: Vec<String>,
    pub pairs: Vec<Pair>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Contestant {
    pub batch: BatchId,
    pub model: String,
    pub pass_rate: Option<Estimate>,
    pub score: Option<Estimate>,
    pub score_by_round: Vec<Estimate>,
    pub runs: usize,
    pub usage: Usage,
    pub median_work_seconds: Option<f64>,
    /// Docs that only this side has a counted run of.
    pub unpaired: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Pair {
    pub name: String,
    pub a: Mark,
    pub b: Mark,
    /// The difference in pass rate or, if there is none, in score.
    pub gain: f64,
    pub same_spec: bool,
}

/// Means over one doc's seeds.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Mark {
    pub pass_rate: f64,
    pub score: f64,
}

fn gain(a: Mark, b: Mark) -> f64 {
    let gains = [b.pass_rate - a.pass_rate, b.score - a.score];
    gains.into_iter().find(|gain| gain.abs() > ROUNDING).unwrap_or(0.0)
}

/// A side with one model meets each of the other's. Otherwise models of the same name meet.
pub fn compare(a: Side, b: Side) -> Result<Vec<Comparison>, Problem> {
    let (of_a, of_b) = (a.models()?, b.models()?);
    let is_one_batch = a.report.batch.id == b.report.batch.id;
    let meet = |(x, y): &(&str, &str)| match is_one_batch {
        true => x != y && (of_a.len() == 1 || of_b.len() == 1),
        false => x == y || of_a.len() == 1 || of_b.len() == 1,
    };
    let meetings: Vec<_> =
        of_a.iter().flat_map(|x| of_b.iter().map(move |y| (*x, *y))).filter(meet).collect();
    if meetings.is_empty() {
        return Err(Problem::new(
            "it is not clear which two models to compare",
            format!(
                "name each as BATCH:MODEL; the first has [{}], and the second [{}]",
                of_a.join(", "),
                of_b.join(", ")
            ),
        ));
    }
    let comparisons: Vec<_> =
        meetings.into_iter().filter_map(|(x, y)| comparison((a.report, x), (b.report, y))).collect();
    match comparisons.is_empty() {
        false => Ok(comparisons),
        true => Err(Problem::new(
            "no doc has a finished run on both sides",
            "docs are paired by their path within the folder that was given, and briefs by their id",
        )),
    }
}

impl<'a> Side<'a> {
    /// `BATCH` or `BATCH:MODEL`. A model's name may hold colons too.
    pub fn split(word: &str) -> (&str, Option<&str>) {
        word.split_once(':').map_or((word, None), |(batch, model)| (batch, Some(model)))
    }

    fn models(&self) -> Result<Vec<&'a str>, Problem> {
        let all: Vec<&str> = self.report.models.iter().map(|standing| standing.model.as_str()).collect();
        match self.model {
            None => Ok(all),
            Some(model) if all.contains(&model) => Ok(vec![model]),
            Some(model) => Err(Problem::new(
                format!("batch {} has no model {model}", self.report.batch.id),
                format!("it has {}", all.join(", ")),
            )),
        }
    }
}

fn comparison(a: (&BatchReport, &str), b: (&BatchReport, &str)) -> Option<Comparison> {
    let (mut of_a, mut of_b) = (ByDoc::new(&a.0.runs, a.1), ByDoc::new(&b.0.runs, b.1));
    let (only_a, only_b) = (take_unpaired(&mut of_a, &of_b), take_unpaired(&mut of_b, &of_a));
    let marks = |docs: &ByDoc| {
        let means = docs.means(Row::pass).into_iter().zip(docs.means(Row::final_score));
        means.map(|(pass_rate, score)| Mark { pass_rate, score }).collect::<Vec<_>>()
    };
    let pair = |(name, (a, b)): (&&str, _)| Pair {
        name: (*name).to_owned(),
        a,
        b,
        gain: gain(a, b),
        same_spec: of_a.0[name][0].spec == of_b.0[name][0].spec,
    };
    let pairs: Vec<Pair> = of_a.0.keys().zip(marks(&of_a).into_iter().zip(marks(&of_b))).map(pair).collect();
    let differences = |value: fn(&Mark) -> f64| -> Vec<f64> {
        pairs.iter().map(|pair| value(&pair.b) - value(&pair.a)).collect()
    };

    let mut exam_differences = differing_terms(&a.0.batch.terms, &b.0.batch.terms);
    let changed = pairs.iter().filter(|pair| !pair.same_spec).count();
    if changed > 0 {
        exam_differences.push(format!("the spec differs for {changed} of {} docs", pairs.len()));
    }
    if of_a.0.iter().any(|(name, rows)| rows[0].template != of_b.0[name][0].template) {
        exam_differences.push("the template's files differ".to_owned());
    }
    let browsers = |docs: &ByDoc| {
        let all: BTreeSet<_> = docs.rows().filter_map(|row| row.tally.browser.clone()).collect();
        Some(Vec::from_iter(all).join(", ")).filter(|names| !names.is_empty())
    };
    exam_differences
        .extend([&a, &b].iter().filter_map(|(report, model)| crate::report::cut_short(model, &report.runs)));
    exam_differences
        .extend(browsers(&of_a).zip(browsers(&of_b)).and_then(|(x, y)| differs("the browser", x, y)));
    Some(Comparison {
        pass_rate: stats::rate_difference(&differences(|mark| mark.pass_rate))?,
        score: stats::mean_within(&differences(|mark| mark.score), (-1.0, 1.0))?,
        better: pairs.iter().filter(|pair| pair.gain > 0.0).count(),
        worse: pairs.iter().filter(|pair| pair.gain < 0.0).count(),
        a: contestant(a, &of_a, only_a),
        b: contestant(b, &of_b, only_b),
        exam_differences,
        pairs,
    })
}

fn take_unpaired(docs: &mut ByDoc, others: &ByDoc) -> Vec<String> {
    let unpaired = docs.0.extract_if(.., |name, _| !others.0.contains_key(name));
    unpaired.map(|(name, _)| name.to_owned()).collect()
}

fn contestant((report, model): (&BatchReport, &str), docs: &ByDoc, unpaired: Vec<String>) -> Contestant {
    Contestant {
        batch: report.batch.id.clone(),
        model: model.to_owned(),
        pass_rate: docs.pass_rate(),
        score: docs.score(),
        score_by_round: docs.score_by_round(),
        runs: docs.rows().count(),
        usage: docs.rows().map(|row| row.usage).sum(),
        median_work_seconds: stats::median(docs.rows().map(|row| row.work_seconds).collect()),
        unpaired,
    }
}

fn differing_terms(a: &Terms, b: &Terms) -> Vec<String> {
    let seeds = |terms: &Terms| Vec::from_iter(terms.seeds.iter().map(u64::to_string)).join(",");
    let differences = [
        differs("the judge", &a.judge.name, &b.judge.name),
        (a.rubric != b.rubric).then(|| "the rubric differs".to_owned()),
        differs("--seed", seeds(a), seeds(b)),
        differs("--rounds", a.limits.rounds, b.limits.rounds),
        differs("--plateau", a.limits.plateau, b.limits.plateau),
        differs("polishing past the target", a.limits.polish, b.limits.polish),
        differs("--candidates", a.candidates, b.candidates),
        differs("--panel", a.panel, b.panel),
        differs("--fail-on", a.fail_on, b.fail_on),
        differs("--max-tokens", a.budget.tokens, b.budget.tokens),
    ];
    differences.into_iter().flatten().collect()
}

fn differs<T: PartialEq + std::fmt::Display>(what: &str, a: T, b: T) -> Option<String> {
    (a != b).then(|| format!("{what} differs: {a} against {b}"))
}
