//! `doctor`: tries each thing that a run depends on, for real.

use std::sync::Arc;

use anyhow::Result;
use playproof_browser::{Browser, Drawing, Load, Site, find_chromium};
use playproof_proto::Problem;
use playproof_queue::{Broker, find_nats_server};
use playproof_settings::Settings;
use serde::Serialize;
use serde_json::json;

use crate::Exit;
use crate::home::{Home, browser_settings, fleet_queue};
use crate::print::Printer;

#[derive(Serialize)]
struct Diagnosis {
    name: &'static str,
    ok: bool,
    detail: String,
    hint: Option<String>,
}

pub async fn doctor(settings: &Settings, printer: Printer) -> Result<Exit> {
    let (browser, broker, store) =
        tokio::join!(try_browser(settings), try_broker(settings), try_store(settings));
    let tried = [
        ("chromium", browser),
        ("nats-server", broker),
        ("video", playproof_media::encoder()),
        ("store", store),
    ];
    let checks = tried.map(|(name, outcome)| match outcome {
        Ok(detail) => Diagnosis { name, ok: true, detail, hint: None },
        Err(error) => {
            let hint = error.downcast_ref::<Problem>().map(|problem| problem.hint.clone());
            Diagnosis { name, ok: false, detail: format!("{error:#}"), hint }
        }
    });
    let ok = checks.iter().all(|check| check.ok);
    printer.print(&json!({ "ok": ok, "checks": checks }), || {
        checks.iter().map(line).collect::<Vec<_>>().join("\n")
    });
    Ok(if ok { Exit::Met } else { Exit::SystemFailed })
}

fn line(Diagnosis { name, ok, detail, hint }: &Diagnosis) -> String {
    let hint: String = hint.iter().map(|hint| format!("\n{:18}hint: {hint}", "")).collect();
    format!("{:<5} {name:<11} {detail}{hint}", if *ok { "ok" } else { "FAIL" })
}

async fn try_browser(settings: &Settings) -> Result<String> {
    let settings = browser_settings(settings);
    let path = find_chromium(&settings)?;
    let files = [("index.html".to_owned(), "<!doctype html><p>Hello".into())].into();
    let site = Site { entry: "index.html".to_owned(), files, ..Site::default() };
    let game = Browser::new(settings).player(Arc::new(site));
    let page = game.open(Load { seed: 0, refresh_rate: 60, drawing: Drawing::On }).await?;
    Ok(format!("{} at {}", page.info().browser, path.display()))
}

async fn try_broker(settings: &Settings) -> Result<String> {
    if let Some(queue) = fleet_queue(settings).await? {
        return Ok(format!("{} with JetStream, at the given URL", queue.server_version()));
    }
    let path = find_nats_server(settings.nats_server.as_deref())?;
    let broker = Broker::start(&path).await?;
    Ok(format!("{} at {}", broker.connect().await?.server_version(), path.display()))
}

async fn try_store(settings: &Settings) -> Result<String> {
    let home = Home::open(settings.clone())?;
    home.check_store().await?;
    Ok(format!("{} runs in {}", home.runs.summaries().await?.len(), home.location))
}
