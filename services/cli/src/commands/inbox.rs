//! `inbox list`, `show` and `answer`.

use std::path::Path;

use anyhow::{Context, Result};
use playproof_settings::read_text;
use serde_json::json;

use crate::args::InboxCommand;
use crate::commands::export::write_all;
use crate::home::Home;
use crate::print::{Printer, text};
use crate::{Exit, inbox};

pub async fn inbox(command: InboxCommand, home: &Home, printer: Printer) -> Result<Exit> {
    match command {
        InboxCommand::List => {
            let requests = inbox::requests(home).await?;
            printer.print(&json!({ "requests": requests }), || text::requests(&requests));
        }
        InboxCommand::Show { id, output } => {
            let (request, document) = inbox::show(&id, home).await?;
            let folder = output
                .map_or_else(|| home.settings.home().map(|home| home.join("inbox").join(&request.id)), Ok)?;
            let folder = std::path::absolute(folder).context("the folder has no name")?;
            let files = document.attachments.into_iter().map(|file| (file.name, file.bytes)).collect();
            write_all(&folder, &files)?;
            let paths: Vec<_> = files.keys().map(|name| folder.join(name).display().to_string()).collect();
            let place = if files.is_empty() {
                String::new()
            } else {
                format!("The attachments are in {}\n", folder.display())
            };
            let next = home.command(&format!("inbox answer {} FILE", request.id));
            let data = json!({ "request": request, "text": document.text, "attachments": paths });
            printer.print(&data, || format!("{}\n{place}Answer with `{next}`", document.text));
        }
        InboxCommand::Answer { id, file } => {
            let file = file.filter(|file| file != Path::new("-")).unwrap_or_else(|| "/dev/stdin".into());
            let runs = inbox::answer(&id, read_text(&file, "answer")?, home).await?;
            let names = runs.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            printer.print(&json!({ "id": id, "runs": runs }), || format!("Answered, for run {names}"));
        }
    }
    Ok(Exit::Met)
}
