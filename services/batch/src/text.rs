//! Batches as plain text, readable without colour.

use std::collections::BTreeMap;

use playproof_proto::{Paper, Usage};

use crate::compare::{Comparison, Contestant};
use crate::overview::Overview;
use crate::plan::Plan;
use crate::report::{BatchReport, Standing};
use crate::row::{Outcome, Row};
use crate::stats::Estimate;

/// Longer lists are for the JSON, the CSV and the HTML.
const LISTED: usize = 20;
const COMMON_FINDINGS: usize = 5;

pub fn report(report: &BatchReport) -> String {
    let terms = &report.batch.terms;
    let mut headline = vec![
        format!("{}: {}", report.state.to_string().to_uppercase(), report.batch.name),
        outcomes(&report.outcomes),
        format!("batch {}, judge {}, {}", report.batch.id, terms.judge.name, duration(report.seconds)),
    ];
    if report.usage != Usage::default() {
        let Usage { calls, cached_calls, input_tokens, output_tokens, dollars } = report.usage;
        let cap: String = terms.budget.dollars.iter().map(|cap| format!(" of ${cap}")).collect();
        headline.push(format!(
            "{calls} model calls and {cached_calls} from the cache: {input_tokens} tokens in, {output_tokens} out, ${dollars:.2}{cap}"
        ));
    }
    let apart = |row: &&Row| !row.outcome.is_counted() && row.outcome != Outcome::Unfinished;
    let missed = |row: &&Row| row.outcome.is_counted() && row.outcome != Outcome::Passed;
    paragraphs([
        headline.join("\n  "),
        standings(&report.models),
        rounds(&report.models),
        findings(&report.models),
        critics(report),
        listing("Did not pass", report.runs.iter().filter(missed)),
        listing("Not counted", report.runs.iter().filter(apart)),
        report.caveats.join("\n"),
    ])
}

pub fn overviews(batches: &[Overview]) -> String {
    let row = |Overview { batch, state, outcomes: counts, .. }: &Overview| {
        vec![batch.id.to_string(), state.to_string(), batch.name.clone(), outcomes(counts)]
    };
    table("", &["BATCH", "STATE", "INPUTS", "RUNS"], batches.iter().map(row))
}

/// What `--dry-run` prints.
pub fn plan(plan: &Plan) -> String {
    let terms = &plan.batch.terms;
    let models: Vec<_> = terms.models.iter().map(|model| model.name.as_str()).collect();
    let seeds: Vec<_> = terms.seeds.iter().map(u64::to_string).collect();
    let inputs = plan.inputs.iter().map(|input| {
        let what = match (&input.paper, &input.game) {
            (Paper::Refused(problem), _) => format!("refused: {problem}; {}", problem.hint),
            (Paper::None, _) => "test the game".to_owned(),
            (_, Some(_)) => "fix the game".to_owned(),
            (_, None) => "build".to_owned(),
        };
        vec![input.name.clone(), what]
    });
    let (runs, designs) = (plan.runs().count(), plan.designs().count());
    let mut facts = vec![
        format!("runs     {}", runs - designs),
        format!("models   {}", models.join(", ")),
        format!("judge    {}", terms.judge.name),
        format!("seeds    {}", seeds.join(", ")),
    ];
    facts.extend((designs > 0).then(|| format!("designs  {designs}")));
    let paying = plan.cells().map(|cell| plan.parts(&cell)).fold(0.0, f64::max);
    facts.extend(plan.dollars_for_a_part().map(|part| {
        let design = if designs > 0 { format!(", and ${part:.4} for a design") } else { String::new() };
        format!("cost     at most ${:.4} for a run{design}", part * paying)
    }));
    paragraphs([table("", &["INPUT", "PLAN"], inputs), facts.join("\n")])
}

pub fn comparison(comparison: &Comparison) -> String {
    let Comparison { a, b, pairs, better, worse, .. } = comparison;
    let side = |label: &str, side: &Contestant| {
        vec![
            format!("{label} {}", side.model),
            side.batch.to_string(),
            percent(side.pass_rate),
            score(side.score),
            (side.usage.tokens() / side.runs as u64).to_string(),
            format!("${:.4}", side.usage.dollars / side.runs as f64),
        ]
    };
    let difference = vec![
        "B - A".to_owned(),
        String::new(),
        estimate(Some(comparison.pass_rate), |rate| format!("{:+.0}", rate * 100.0)),
        estimate(Some(comparison.score), |score| format!("{score:+.2}")),
    ];
    let header = ["MODEL", "BATCH", "PASS RATE (95%)", "SCORE (95%)", "TOKENS/RUN", "COST/RUN"];
    let verdict = |what: &str, difference: Estimate| match difference.is_clear_of_zero() {
        true => format!("B's {what} is {}.", if difference.value > 0.0 { "higher" } else { "lower" }),
        false => format!("These docs show no clear difference in {what}."),
    };
    let mut summary = vec![
        format!("Paired docs: {}. B did better on {better}, and worse on {worse}.", pairs.len()),
        verdict("pass rate", comparison.pass_rate),
        verdict("score", comparison.score),
    ];
    for (label, side) in [("A", a), ("B", b)].into_iter().filter(|(_, side)| !side.unpaired.is_empty()) {
        summary.push(format!("Left out, since only {label} has a counted run: {}", some_of(&side.unpaired)));
    }
    let mut changed: Vec<_> = pairs.iter().filter(|pair| pair.gain != 0.0).collect();
    changed.sort_by(|x, y| y.gain.abs().total_cmp(&x.gain.abs()));
    let changed = changed.iter().take(LISTED).map(|pair| {
        let marks = [pair.a, pair.b].map(|mark| format!("{:.0}%, {:.2}", mark.pass_rate * 100.0, mark.score));
        [[pair.name.clone()].as_slice(), &marks].concat()
    });
    let exam = match comparison.exam_differences.as_slice() {
        [] => "The exams are the same.".to_owned(),
        all => format!("THE EXAMS DIFFER, so the models may not be the cause\n  {}", all.join("\n  ")),
    };
    paragraphs([
        table("", &header, [side("A", a), side("B", b), difference].into_iter()),
        summary.join("\n"),
        table("Largest changes", &["INPUT", "A", "B"], changed),
        exam,
    ])
}

/// As in `3 passed, 1 short`.
pub fn outcomes(counts: &BTreeMap<Outcome, usize>) -> String {
    let words = |outcome: &Outcome| match outcome {
        Outcome::Unusable => "without a usable reply".to_owned(),
        Outcome::Budget => "out of budget".to_owned(),
        Outcome::Provider => "failed at the provider".to_owned(),
        Outcome::System => "failed in the system".to_owned(),
        plain => plain.to_string(),
    };
    Vec::from_iter(counts.iter().map(|(outcome, count)| format!("{count} {}", words(outcome)))).join(", ")
}

fn standings(models: &[Standing]) -> String {
    let header =
        ["MODEL", "DOCS", "PASSED", "PASS RATE (95%)", "SCORE (95%)", "TOKENS", "COST", "MEDIAN WORK"];
    let rows = models.iter().filter(|standing| standing.counted > 0).map(|standing| {
        vec![
            standing.model.clone(),
            standing.docs.to_string(),
            format!("{} of {}", standing.outcomes.get(&Outcome::Passed).unwrap_or(&0), standing.counted),
            percent(standing.pass_rate),
            score(standing.score),
            standing.usage.tokens().to_string(),
            format!("${:.2}", standing.usage.dollars),
            standing.median_work_seconds.map(duration).unwrap_or_default(),
        ]
    });
    table("", &header, rows)
}

fn rounds(models: &[Standing]) -> String {
    let most = models.iter().map(|standing| standing.score_by_round.len()).max().unwrap_or(0);
    let numbers: Vec<_> = (0..most).map(|round| round.to_string()).collect();
    let header: Vec<&str> = ["MODEL"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
    let rows = models.iter().filter(|standing| most > 1 && standing.counted > 0).map(|standing| {
        let scores = standing.score_by_round.iter().map(|score| format!("{:.2}", score.value));
        [standing.model.clone()].into_iter().chain(scores).collect()
    });
    table("Score by round", &header, rows)
}

fn findings(models: &[Standing]) -> String {
    let rows = models.iter().flat_map(|standing| {
        standing.findings.iter().take(COMMON_FINDINGS).map(|common| {
            vec![
                standing.model.clone(),
                common.kind.to_string(),
                common.found.to_string(),
                common.left.to_string(),
            ]
        })
    });
    table("Common findings, in runs", &["MODEL", "KIND", "FOUND", "LEFT"], rows)
}

fn critics(report: &BatchReport) -> String {
    let rows = report.critics.iter().filter(|critic| critic.claims.total() > 0).map(|critic| {
        let rate: String =
            critic.contradicted_rate.iter().map(|rate| format!(" ({:.0}%)", rate * 100.0)).collect();
        vec![
            critic.critic.clone(),
            critic.claims.confirmed.to_string(),
            format!("{}{rate}", critic.claims.contradicted),
            critic.claims.unverifiable.to_string(),
        ]
    });
    table("Claims", &["CRITIC", "CONFIRMED", "CONTRADICTED", "UNVERIFIABLE"], rows)
}

fn listing<'a>(title: &str, rows: impl Iterator<Item = &'a Row>) -> String {
    let mut rows: Vec<&Row> = rows.collect();
    // An input that was refused before any run is the same for every model and seed.
    rows.dedup_by(|a, b| a.run.is_none() && a.name == b.name);
    let lines = rows.iter().take(LISTED).map(|row| {
        let run = row.run.as_ref().map(|run| [run.to_string(), row.model.clone()]);
        let [run, model] = run.unwrap_or_else(|| ["-".to_owned(), "-".to_owned()]);
        vec![run, row.name.clone(), model, row.outcome.to_string(), row.reason.clone()]
    });
    let rest = rows.len().checked_sub(LISTED + 1).map(|more| format!("\n  and {} more", more + 1));
    table(title, &["RUN", "INPUT", "MODEL", "OUTCOME", "REASON"], lines) + &rest.unwrap_or_default()
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(3) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

fn percent(rate: Option<Estimate>) -> String {
    estimate(rate, |rate| format!("{:.0}%", rate * 100.0))
}

fn score(score: Option<Estimate>) -> String {
    estimate(score, |score| format!("{score:.2}"))
}

fn estimate(estimate: Option<Estimate>, number: impl Fn(f64) -> String) -> String {
    match estimate {
        None => "-".to_owned(),
        Some(Estimate { value, interval: None }) => number(value),
        Some(Estimate { value, interval: Some((low, high)) }) => {
            format!("{} ({} to {})", number(value), number(low), number(high))
        }
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

/// Empty without rows. Under a title, it is indented.
fn table(title: &str, header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = header.iter().map(|name| (*name).to_owned()).collect();
    let rows: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    if rows.len() == 1 {
        return String::new();
    }
    let width = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let indent = if title.is_empty() { "" } else { "  " };
    let line = |row: &Vec<String>| {
        // A format's width is limited, and one line of a doc is not.
        let pad = |(cell, width): (&String, &usize)| {
            cell.replace(['\n', '\t'], " ") + &" ".repeat(width - cell.chars().count() + 2)
        };
        format!("{indent}{}", row.iter().zip(&widths).map(pad).collect::<String>().trim_end())
    };
    let title = Some(title.to_owned()).filter(|title| !title.is_empty());
    Vec::from_iter(title.into_iter().chain(rows.iter().map(line))).join("\n")
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
}
