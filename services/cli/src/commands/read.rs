//! `status` and `report`. They read the store, and need no broker.

use anyhow::Result;
use serde_json::json;

use crate::Exit;
use crate::args::ReportArgs;
use crate::commands::export::write_evidence;
use crate::commands::view::{viewer, write_html};
use crate::home::Home;
use crate::print::{Printer, text, write_junit};

pub async fn status(run: Option<String>, home: &Home, printer: Printer) -> Result<Exit> {
    match run {
        Some(name) => {
            let journal = home.find(&name).await?;
            printer.print(&home.runs.report(journal.run()), || text::status(journal.run(), home));
        }
        None => {
            let runs = home.runs.summaries().await?;
            printer.print(&json!({ "runs": runs }), || text::runs(&runs));
        }
    }
    Ok(Exit::Met)
}

pub async fn report(args: ReportArgs, home: &Home, printer: Printer) -> Result<Exit> {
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
    let spec = home.spec_of(run).await?;
    printer.print(&home.runs.report(run), || text::report(run, &spec, home));
    Ok(run.into())
}
