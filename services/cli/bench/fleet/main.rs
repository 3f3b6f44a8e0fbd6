//! The fleet's benchmark. `fleet PLAYPROOF DOC [SECTION…]` prints a Markdown table; docs/operating.md has the method.
#![expect(clippy::print_stdout, reason = "the table is its output")]

mod backlog;
mod recording;
mod site;
mod throughput;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::recording::Recording;

const SECTIONS: [&str; 4] = ["overhead", "recorders", "workers", "backlog"];

fn row(work: &str, measured: &str, target: &str, is_met: Option<bool>) {
    let met = is_met.map_or("", |is_met| if is_met { "yes" } else { "**no**" });
    println!("| {work} | {measured} | {target} | {met} |");
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[tokio::main]
async fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let mut path =
        || anyhow::Ok(std::path::absolute(words.next().context("usage: fleet PLAYPROOF DOC [SECTION…]")?)?);
    let (program, doc): (PathBuf, PathBuf) = (path()?, path()?);
    let mut sections: Vec<String> = words.collect();
    if sections.is_empty() {
        sections = SECTIONS.map(String::from).into();
    }
    let recording = Recording::make(&program, &doc).await?;
    println!("| Work | Measured | Target | Met |\n|---|---|---|---|");
    for section in sections {
        match section.as_str() {
            "overhead" => throughput::overhead(&program, &doc, &recording).await?,
            "recorders" => throughput::recorders(&recording).await?,
            "workers" => throughput::waiting_workers(&program, &recording).await?,
            "backlog" => backlog::backlog(&program).await?,
            _ => bail!("the sections are {}", SECTIONS.join(", ")),
        }
    }
    Ok(())
}
