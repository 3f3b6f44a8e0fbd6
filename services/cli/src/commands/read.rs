//! `status` and `report`. They read the store, and need no broker.

use anyhow::{Result, bail};
use playproof_proto::Problem;
use serde_json::json;

use crate::Exit;
use crate::args::ReportArgs;
use crate::commands::batch::{FileArgs, results};
use crate::commands::export::{write_evidence, write_file};
use crate::commands::view::{viewer, write_html};
use crate::home::Home;
use crate::print::{Printer, markdown, text, write_junit};

pub async fn status(run: Option<String>, home: &Home, printer: Printer) -> Result<Exit> {
    match run {
        Some(name) => {
            if let Some(plan) = results::named(&name, home).await? {
                return results::report(&plan, &FileArgs::default(), home, printer).await.map(|_| Exit::Met);
            }
            let journal = home.find(&name).await?;
            printer.print(&home.runs.report(journal.run()), || text::status(journal.run(), home));
        }
        None => {
            let runs = home.runs.summaries().await?;
            let batches = playproof_batch::overviews(home.store.batches().await?, &runs);
            printer.print(&json!({ "runs": runs, "batches": batches }), || {
                let singles: Vec<_> = runs.iter().filter(|run| run.batch.is_none()).cloned().collect();
                let singles = (batches.is_empty() || !singles.is_empty()).then(|| text::runs(&singles));
                let batches = (!batches.is_empty()).then(|| playproof_batch::text::overviews(&batches));
                singles.into_iter().chain(batches).collect::<Vec<_>>().join("\n\n")
            });
        }
    }
    Ok(Exit::Met)
}

pub async fn report(args: ReportArgs, home: &Home, printer: Printer) -> Result<Exit> {
    if let Some(plan) = results::named(&args.run, home).await? {
        if args.junit.is_some() || args.evidence.is_some() || args.markdown.is_some() {
            bail!(Problem::new("a batch is written only as --csv or --html", "name one of its runs"));
        }
        return results::report(&plan, &FileArgs { csv: args.csv, html: args.html }, home, printer).await;
    }
    if args.csv.is_some() {
        bail!(Problem::new(format!("--csv is for a batch, and `{}` is none", args.run), "use --json"));
    }
    let journal = home.find(&args.run).await?;
    let run = journal.run();
    if let Some(path) = &args.junit {
        write_junit(run, path)?;
    }
    if let Some(path) = &args.html {
        write_html(&playproof_viewer::run_report(&viewer(home), &run.id).await?, path)?;
    }
    if let Some(folder) = &args.evidence {
        write_evidence(run, folder, home).await?;
    }
    let (spec, report) = (home.spec_of(run).await?, home.runs.report(run));
    if let Some(Some(path)) = &args.markdown {
        write_file(path, (markdown(run, &report.summary) + "\n").as_bytes())?;
    }
    printer.print(&report, || match args.markdown {
        Some(None) => markdown(run, &report.summary),
        Some(Some(_)) | None => text::report(run, &spec, home),
    });
    Ok(run.into())
}
