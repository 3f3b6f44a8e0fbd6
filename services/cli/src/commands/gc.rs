//! `gc`: deletes old runs. It needs no broker, and is safe while workers run.

use std::time::SystemTime;

use anyhow::Result;
use clap::Args;
use indicatif::HumanBytes;
use jiff::{Span, Zoned};
use playproof_coordinator::{Sweep, Swept};
use serde_json::json;

use crate::Exit;
use crate::home::Home;
use crate::print::Printer;
use crate::print::text::counted;

#[derive(Debug, Args)]
pub struct GcArgs {
    /// Delete what ended longer ago than this, such as 12h, 30d or 6mo
    #[arg(long, default_value = "30d", value_name = "AGE", value_parser = time_ago)]
    older_than: SystemTime,
    /// Only say what would be deleted
    #[arg(long)]
    dry_run: bool,
}

pub async fn gc(args: GcArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let sweep = Sweep { store: &home.store, cutoff: args.older_than, is_dry: args.dry_run };
    let Swept { runs, batches, cached_answers, bytes, kept } = sweep.all(&home.runs).await?;
    let document = json!({
        "dry_run": args.dry_run, "runs": runs, "batches": batches,
        "cached_answers": cached_answers, "bytes": bytes, "kept": kept,
    });
    printer.print(&document, || {
        let listed: String = runs.iter().filter(|_| args.dry_run).map(|run| format!("{run}\n")).collect();
        format!(
            "{listed}{} {} and {}: {}. {} unfinished or recent.",
            if args.dry_run { "Would delete" } else { "Deleted" },
            counted(runs.len(), "run"),
            counted(cached_answers, "cached answer"),
            HumanBytes(bytes),
            if kept == 1 { "1 run is".to_owned() } else { format!("{kept} runs are") },
        )
    });
    Ok(Exit::Met)
}

fn time_ago(text: &str) -> Result<SystemTime, String> {
    if text.trim().to_lowercase().strip_suffix('m').is_some_and(|number| number.trim().parse::<f64>().is_ok())
    {
        return Err("write `min` for minutes, or `mo` for months".to_owned());
    }
    let age: Span = text.trim().parse().map_err(|_| "give a number and a unit, such as 30d")?;
    Ok(Zoned::now().checked_sub(age.abs()).map_err(|error| error.to_string())?.into())
}
