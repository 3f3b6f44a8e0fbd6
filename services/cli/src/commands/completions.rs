//! `completions`: the script with which a shell completes commands and flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::Exit;
use crate::args::Cli;
use crate::print::Printer;

pub fn completions(shell: Shell, printer: Printer) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "playproof", &mut script);
    let script = String::from_utf8(script)?;
    printer.print(&json!({ "script": script }), || script.clone());
    Ok(Exit::Met)
}
