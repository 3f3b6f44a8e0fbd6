//! `compare`, and `status` and `report` of a batch. They read the store, and need no broker.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use playproof_batch::{BatchReport, Outcome, Plan, Side, comparison_csv, load, runs_csv, text};
use playproof_proto::{BatchId, Problem, RunId, RunState};
use serde_json::json;

use super::{CompareArgs, FileArgs};
use crate::Exit;
use crate::commands::export::write_file;
use crate::commands::view::write_html;
use crate::home::Home;
use crate::print::Printer;

/// The batch that `name` means, if it does not mean a run. `last` is whichever was started last.
pub async fn named(name: &str, home: &Home) -> Result<Option<Plan>> {
    let matching = matching(name, home).await?;
    let [id] = matching.as_slice() else { return Ok(None) };
    let Some(plan) = Plan::open(&home.store, id).await? else { return Ok(None) };
    let means_a_run = if name == "last" {
        let batches: BTreeSet<String> =
            home.store.batch_folders().await?.iter().map(ToString::to_string).collect();
        let is_single =
            |run: &RunId| run.to_string().rsplit_once('-').is_none_or(|(stem, _)| !batches.contains(stem));
        home.runs.summaries_of(is_single).await?.first().is_some_and(|run| run.started > plan.batch.started)
    } else {
        name != id.to_string() && !home.runs.named(name).await?.is_empty()
    };
    Ok((!means_a_run).then_some(plan))
}

async fn matching(name: &str, home: &Home) -> Result<Vec<BatchId>> {
    Ok(match name {
        "last" => home.store.batches().await?.into_iter().take(1).map(|batch| batch.id).collect(),
        _ => home
            .store
            .batch_folders()
            .await?
            .into_iter()
            .filter(|id| id.to_string().ends_with(name))
            .collect(),
    })
}

pub async fn report(plan: &Plan, files: &FileArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let report = load(plan, &home.runs).await?;
    let id = &plan.batch.id;
    if let Some(path) = &files.csv {
        write_file(path, &runs_csv(&report))?;
    }
    if let Some(path) = &files.html {
        write_html(&playproof_viewer::batch_file(&report)?, path)?;
    }
    let mut steps =
        vec![format!("Export:   {}", home.command(&format!("report {id} --csv runs.csv --html batch.html")))];
    if let [a, b, ..] = plan.batch.terms.models.as_slice() {
        steps
            .push(format!("Compare:  {}", home.command(&format!("compare {id}:{} {id}:{}", a.name, b.name))));
    }
    if !matches!(report.state, RunState::Passed | RunState::Short) {
        let raise = if report.outcomes.contains_key(&Outcome::Budget) {
            " (a higher budget may be needed)"
        } else {
            ""
        };
        steps.push(format!("Resume:   {}{raise}", super::resume_command(&plan.batch, home)));
    }
    printer.print(&report, || format!("{}\n\n{}", text::report(&report), steps.join("\n")));
    Ok(exit(&report))
}

fn exit(report: &BatchReport) -> Exit {
    let has = |outcome| report.outcomes.contains_key(&outcome);
    match report.state {
        RunState::Passed => Exit::Met,
        _ if has(Outcome::System) || has(Outcome::Provider) => Exit::SystemFailed,
        _ if has(Outcome::Refused) && report.outcomes.len() == 1 => Exit::BadInput,
        _ => Exit::Short,
    }
}

pub async fn compare(args: CompareArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let (a, b) = (side(&args.a, home).await?, side(&args.b, home).await?);
    let comparisons =
        playproof_batch::compare(Side { report: &a.0, model: a.1 }, Side { report: &b.0, model: b.1 })?;
    if let Some(path) = &args.files.csv {
        write_file(path, &comparison_csv(&comparisons))?;
    }
    if let Some(path) = &args.files.html {
        write_html(&playproof_viewer::comparison_file(&comparisons)?, path)?;
    }
    let texts = || comparisons.iter().map(text::comparison).collect::<Vec<_>>().join("\n\n\n");
    printer.print(&json!({ "comparisons": comparisons }), texts);
    Ok(Exit::Met)
}

async fn side<'a>(word: &'a str, home: &Home) -> Result<(BatchReport, Option<&'a str>)> {
    let (name, model) = Side::split(word);
    let hint = format!("`{}` lists the batches", home.command("status"));
    let plan = match matching(name, home).await?.as_slice() {
        [id] => Plan::open(&home.store, id).await?,
        [] => None,
        many => bail!(Problem::new(format!("{} batches end in `{name}`", many.len()), hint)),
    };
    let plan = plan.ok_or_else(|| Problem::new(format!("there is no batch `{name}`"), hint))?;
    Ok((load(&plan, &home.runs).await?, model))
}
