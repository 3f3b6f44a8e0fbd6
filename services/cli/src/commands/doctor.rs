//! `doctor`: tries each thing that a run depends on, for real.

use std::sync::Arc;

use anyhow::{Result, ensure};
use playproof_assets::Blender;
use playproof_browser::{Browser, Load, Site, find_chromium};
use playproof_proto::Problem;
use playproof_proto::web::Status;
use playproof_queue::{Broker, find_nats_server};
use playproof_sandbox::Sandbox;
use playproof_settings::Settings;
use serde::Serialize;
use serde_json::json;

use crate::Exit;
use crate::home::{Home, browser_settings, fleet_queue};
use crate::print::Printer;

/// A game that is won if WebGL paints a pixel.
const WEBGL_PAGE: &str = r#"<!doctype html><canvas></canvas><script>
const gl = document.querySelector("canvas").getContext("webgl2"), pixel = new Uint8Array(4);
gl?.clearColor(0, 1, 0, 1);
gl?.clear(gl.COLOR_BUFFER_BIT);
gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
window.playproof = { version: 1, ready: true, observe: () => ({ status: pixel[1] === 255 ? "won" : "lost" }) };
</script>"#;

const OPTIONAL: [&str; 2] = ["bubblewrap", "blender"];

#[derive(Serialize)]
struct Diagnosis {
    name: &'static str,
    ok: bool,
    /// Only generated assets need it.
    optional: bool,
    detail: String,
    hint: Option<String>,
}

pub async fn doctor(settings: &Settings, printer: Printer) -> Result<Exit> {
    let (browser, broker, store, sandbox, blender) = tokio::join!(
        try_browser(settings),
        try_broker(settings),
        try_store(settings),
        try_sandbox(),
        try_blender(settings)
    );
    let tried = [
        ("chromium", browser),
        ("nats-server", broker),
        ("video", playproof_media::encoder()),
        ("store", store),
        ("bubblewrap", sandbox),
        ("blender", blender),
    ];
    let checks = tried.map(|(name, outcome)| match outcome {
        Ok(detail) => Diagnosis { name, ok: true, optional: OPTIONAL.contains(&name), detail, hint: None },
        Err(error) => {
            let hint = error.downcast_ref::<Problem>().map(|problem| problem.hint.clone());
            Diagnosis {
                name,
                ok: false,
                optional: OPTIONAL.contains(&name),
                detail: format!("{error:#}"),
                hint,
            }
        }
    });
    let ok = checks.iter().all(|check| check.ok || check.optional);
    printer.print(&json!({ "ok": ok, "checks": checks }), || {
        checks.iter().map(line).collect::<Vec<_>>().join("\n")
    });
    Ok(if ok { Exit::Met } else { Exit::SystemFailed })
}

fn line(Diagnosis { name, ok, optional, detail, hint }: &Diagnosis) -> String {
    let hint: String = hint.iter().map(|hint| format!("\n{:18}hint: {hint}", "")).collect();
    let (lack, remark) = if *optional { ("-", " (optional)") } else { ("FAIL", "") };
    format!("{:<5} {name:<11} {detail}{remark}{hint}", if *ok { "ok" } else { lack })
}

pub async fn try_browser(settings: &Settings) -> Result<String> {
    let settings = browser_settings(settings);
    let path = find_chromium(&settings)?;
    let files = [("index.html".to_owned(), WEBGL_PAGE.into())].into();
    let site = Site { entry: "index.html".to_owned(), files, ..Site::default() };
    let game = Browser::new(settings).player(Arc::new(site));
    let mut page = game.open(Load::drawn(0)).await?;
    let has_drawn = page.observe().await?.is_some_and(|seen| seen.status == Status::Won);
    ensure!(
        has_drawn,
        "the Chromium at {} cannot draw WebGL; it needs SwiftShader's libraries",
        path.display()
    );
    Ok(format!("{} with WebGL, at {}", page.info().browser, path.display()))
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

async fn try_sandbox() -> Result<String> {
    Ok(format!("at {}", Sandbox::find().await?.path().display()))
}

async fn try_blender(settings: &Settings) -> Result<String> {
    Ok(Blender::find(settings.blender.as_deref()).await?.describe().await?)
}
