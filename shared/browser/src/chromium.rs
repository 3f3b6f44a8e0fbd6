//! Finding and starting Chromium.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail};
use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use playproof_child::Tether;
use playproof_proto::Problem;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, Command};
use tokio::time::timeout;

use crate::cdp::{Cdp, Events};
use crate::screen::Frames;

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
    "--remote-debugging-pipe",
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
    // Each load compiles the game anew and most are brief, so the optimisers wait longer than they usually do.
    "--js-flags=--max-old-space-size=512 --invocation-count-for-maglev=1000 --invocation-count-for-turbofan=100000",
    // Software drawing gives the same pixels whatever the graphics card, and makes canvases quick to read.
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

/// Chromium reads commands from descriptor 3, and answers on 4.
const WITH_PIPES: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;
/// Mesa's llvmpipe shades WebGL about four times as fast as Chromium's own SwiftShader.
const MESA: &str = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
const LAUNCH_LIMIT: Duration = Duration::from_secs(60);
const COMPLAINT_BYTES: u64 = 16 << 10;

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
    /// Its name and version, and what draws WebGL if that is not its own.
    pub build: String,
    pub frames: Frames,
    _tether: Tether,
    _child: Child,
}

impl Chromium {
    pub async fn launch(settings: &BrowserSettings) -> anyhow::Result<(Self, Events)> {
        let program = find_chromium(settings)?;
        let tether = Tether::new("chromium")?;
        let scratch = tether.scratch();
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WITH_PIPES]).arg(&program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", scratch.join("profile").display()));
        let is_root = scratch.metadata()?.uid() == 0;
        if is_root || !settings.sandbox {
            command.arg("--no-sandbox");
        }
        // Games are untrusted, so their processes get none of our environment.
        command.env_clear().env("PATH", "/usr/bin:/bin").env("TZ", "UTC").env("LANG", "C.UTF-8");
        command.env("HOME", scratch).env("TMPDIR", scratch);
        let frames = frames_of(&program);
        if frames == Frames::OnDemand {
            command.args(["--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"]);
        }
        let has_mesa = Path::new(MESA).exists();
        if has_mesa {
            // If Mesa does not start, Chromium falls back on SwiftShader by itself.
            command.args(["--use-angle=gl-egl", "--ignore-gpu-blocklist"]);
            command.env("__EGL_VENDOR_LIBRARY_FILENAMES", MESA).env("EGL_PLATFORM", "surfaceless");
            command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        } else {
            command.arg("--use-angle=swiftshader");
        }

        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            tether.spawn(&mut command).with_context(|| format!("cannot run {}", program.display()))?;
        let complaints = tokio::spawn(complaints(child.stderr.take().expect("piped")));
        let (cdp, events) =
            Cdp::over(child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
        let version = timeout(LAUNCH_LIMIT, cdp.send(GetVersionParams::default())).await;
        let Ok(version) = version.context("Chromium did not start within a minute")? else {
            drop(tether);
            let said = complaints.await?;
            if said.contains("sandbox") {
                bail!(
                    "Chromium cannot use its sandbox here; allow user namespaces, or set PLAYPROOF_SANDBOX=false"
                );
            }
            bail!("Chromium exited as it started: {}", said.trim());
        };
        let build = version.product + if has_mesa { " with Mesa" } else { "" };
        Ok((Self { cdp, build, frames, _tether: tether, _child: child }, events))
    }
}

/// Only the headless shell can draw on demand, and not on macOS.
fn frames_of(program: &Path) -> Frames {
    let is_shell = program.file_name().is_some_and(|name| name.to_string_lossy().contains("headless"));
    if is_shell && cfg!(target_os = "linux") { Frames::OnDemand } else { Frames::Continuous }
}

/// The first of what Chromium prints. The rest is read too, as it would block on a full pipe.
async fn complaints(mut stderr: ChildStderr) -> String {
    let mut said = Vec::new();
    let _ = (&mut stderr).take(COMPLAINT_BYTES).read_to_end(&mut said).await;
    let _ = tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await;
    String::from_utf8_lossy(&said).into_owned()
}
