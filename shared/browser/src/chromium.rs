//! Finding and starting Chromium.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail};
use playproof_child::Tether;
use playproof_proto::Problem;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::cdp::{Cdp, Events};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BrowserSettings {
    /// Found on `PATH` when unset.
    pub chromium: Option<PathBuf>,
    /// Always off for root, for whom Chromium has no sandbox.
    pub sandbox: bool,
}

impl Default for BrowserSettings {
    fn default() -> Self {
        Self { chromium: None, sandbox: true }
    }
}

/// The headless shell comes first: it starts several times faster than a full browser.
const CANDIDATES: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-startup-window",
    "--use-mock-keychain",
    "--password-store=basic",
    "--disable-dev-shm-usage",
    "--disable-breakpad",
    "--disable-extensions",
    // No name or address resolves, so nothing that slips past request interception can connect.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    // A browser serves one game at a time, so one renderer is enough, and every frame gets the driver.
    "--disable-site-isolation-trials",
    "--disable-features=IsolateSandboxedIframes,SpareRendererForSitePerProcess,BackForwardCache,WebRtcHideLocalIpsWithMdns,MediaRouter",
    // Requests never reach the network, so it needs no process of its own.
    "--enable-features=NetworkServiceInProcess2",
    "--disable-ipc-flooding-protection",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--js-flags=--max-old-space-size=512",
    // Software drawing gives the same pixels on every machine, and makes canvases quick to read.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
    // A screenshot then waits for large images to be decoded.
    "--disable-checker-imaging",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--lang=en-US",
    "--mute-audio",
];

const LAUNCH_LIMIT: Duration = Duration::from_secs(60);

pub fn find_chromium(settings: &BrowserSettings) -> Result<PathBuf, Problem> {
    let hint = "run `make setup`, or set PLAYPROOF_CHROMIUM to the path of Chromium or Chrome";
    match &settings.chromium {
        Some(path) => which::which(path)
            .map_err(|_| Problem::new(format!("Chromium was not found at {}", path.display()), hint)),
        None => CANDIDATES
            .iter()
            .find_map(|name| which::which(name).ok())
            .ok_or_else(|| Problem::new("Chromium was not found", hint)),
    }
}

/// A running browser. Dropping it kills its processes and deletes its profile.
#[derive(Debug)]
pub(crate) struct Chromium {
    pub cdp: Cdp,
    _tether: Tether,
    _child: Child,
}

impl Chromium {
    pub async fn launch(settings: &BrowserSettings) -> anyhow::Result<(Self, Events)> {
        let program = find_chromium(settings)?;
        let tether = Tether::new("chromium")?;
        let scratch = tether.scratch();
        let mut command = Command::new(&program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", scratch.join("profile").display()));
        let is_root = scratch.metadata()?.uid() == 0;
        if is_root || !settings.sandbox {
            command.arg("--no-sandbox");
        }
        // Games are untrusted, so their processes get none of our environment.
        command.env_clear().env("PATH", "/usr/bin:/bin").env("TZ", "UTC").env("LANG", "C.UTF-8");
        command.env("HOME", scratch).env("TMPDIR", scratch);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child =
            tether.spawn(&mut command).with_context(|| format!("cannot run {}", program.display()))?;
        let address = tokio::time::timeout(LAUNCH_LIMIT, devtools_address(&mut child))
            .await
            .context("Chromium did not start within a minute")??;
        let (cdp, events) = Cdp::connect(&address).await?;
        Ok((Self { cdp, _tether: tether, _child: child }, events))
    }
}

async fn devtools_address(child: &mut Child) -> anyhow::Result<String> {
    let mut lines = BufReader::new(child.stderr.take().expect("stderr is piped")).lines();
    let mut said = String::new();
    while let Some(line) = lines.next_line().await? {
        if let Some(address) = line.strip_prefix("DevTools listening on ") {
            // Chromium would block on a full pipe.
            tokio::spawn(
                async move { tokio::io::copy(&mut lines.into_inner(), &mut tokio::io::sink()).await },
            );
            return Ok(address.to_owned());
        }
        said.push_str(&line);
        said.push('\n');
    }
    if said.contains("sandbox") {
        bail!("Chromium cannot use its sandbox here; allow user namespaces, or set PLAYPROOF_SANDBOX=false");
    }
    bail!("Chromium exited as it started: {}", said.trim())
}
