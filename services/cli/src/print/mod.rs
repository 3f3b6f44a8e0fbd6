//! Everything that a command prints. Data goes to stdout; progress and errors go to stderr.

mod harmless;
mod junit;
mod markdown;
mod progress;
pub mod text;

use std::io::{Write, stderr, stdout};

use anyhow::Result;
use playproof_coordinator::Run;
use serde::Serialize;
use serde_json::json;

use crate::Exit;
use crate::home::Home;

pub use junit::write_junit;
pub use markdown::markdown;
pub use progress::Progress;

#[derive(Debug, Clone, Copy)]
pub struct Printer {
    pub json: bool,
}

impl Printer {
    pub fn print(self, data: &impl Serialize, text: impl FnOnce() -> String) {
        let output = match self.json {
            true => harmless::json(&serde_json::to_string_pretty(data).expect("plain data always encodes")),
            false => text(),
        };
        write_line(stdout(), &output);
    }

    pub fn note(self, text: &str) {
        write_line(stderr(), text);
    }

    pub fn error(self, cause: &str, hint: Option<&str>) {
        let advice: String = hint.iter().map(|hint| format!("\n\nhint: {hint}")).collect();
        self.note(&format!("error: {cause}{advice}"));
        if self.json {
            self.print(&json!({ "error": cause, "hint": hint }), String::new);
        }
    }

    /// The last word of a command that drove a run, or left it to a fleet.
    pub async fn outcome(self, run: &Run, is_detached: bool, home: &Home) -> Result<Exit> {
        if is_detached {
            write_line(stdout(), &json!({ "run": run.id }).to_string());
            return Ok(Exit::Met);
        }
        let spec = home.spec_of(run).await?;
        self.print(&home.runs.report(run), || text::outcome(run, &spec, home));
        if let Some(next) = text::how_to_resume(run, home).filter(|_| self.json) {
            self.note(&next);
        }
        Ok(run.into())
    }
}

fn write_line(mut stream: impl Write, text: &str) {
    // A reader that has gone, such as `head`, is no reason to fail.
    let _ = writeln!(stream, "{}", harmless::lines(text));
}
