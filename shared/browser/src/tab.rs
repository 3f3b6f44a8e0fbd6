//! One Chromium showing one site.
//!
//! Tabs share no process, so a game's time and memory are its own, and ending it harms no other.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, anyhow};
use chromiumoxide::cdp::browser_protocol::browser::{BrowserContextId, GetVersionParams};
use chromiumoxide::cdp::browser_protocol::{emulation, fetch, page, storage, target};
use chromiumoxide::cdp::js_protocol::runtime;
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use crate::bundle::DRIVER;
use crate::cdp::{Cdp, Events};
use crate::chromium::{BrowserSettings, Chromium};
use crate::requests::{self, STAGE_PATH};
use crate::site::{ORIGIN, Site};
use crate::watchdog::{Breach, CHECK_EVERY, Usage, Watchdog};

/// The width and height of the page, in CSS pixels.
pub const VIEWPORT: (u32, u32) = (640, 360);

/// Runs in every new frame before its own scripts. WebRTC goes, as it connects without making a request.
const ADOPT: &str = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;
    if (top === window && origin !== 'null') navigation.onnavigate = (event) => event.preventDefault();
    else if (top !== window && origin === location.ancestorOrigins[0]) top.driver.adopt(window);";
/// How long Chromium may take over a command that runs none of the game's code.
const COMMAND_LIMIT: Duration = Duration::from_secs(60);

/// Why a script gave no result.
#[derive(Debug)]
pub(crate) enum Stop {
    Breach(Breach),
    System(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::System(error)
    }
}

/// What the event loop shares with the tab.
#[derive(Debug, Default)]
struct Signals {
    site: Mutex<Arc<Site>>,
    /// Ticks finished since the watchdog last looked.
    ticks: AtomicU64,
    /// The id of the page now in use.
    target: Mutex<String>,
    /// How the renderer ended, once it has.
    crash: watch::Sender<Option<String>>,
}

#[derive(Debug)]
pub(crate) struct Tab {
    pub page: Cdp,
    pub browser_build: String,
    chromium: Chromium,
    context: Option<BrowserContextId>,
    signals: Arc<Signals>,
    usage: Usage,
    next_check: Instant,
    /// False while a script runs, and for good once one has been stopped or abandoned.
    settled: bool,
}

impl Tab {
    pub async fn launch(settings: &BrowserSettings) -> anyhow::Result<Self> {
        let (chromium, events) = Chromium::launch(settings).await?;
        let browser = chromium.cdp.clone();
        let signals = Arc::<Signals>::default();
        tokio::spawn(listen(events, browser.clone(), signals.clone()));
        browser.tell(fetch::EnableParams::default());
        browser.tell(target::SetDiscoverTargetsParams::new(true));
        let version = timeout(COMMAND_LIMIT, browser.send(GetVersionParams::default())).await??;
        Ok(Self {
            page: browser,
            browser_build: version.product,
            chromium,
            context: None,
            signals,
            usage: Usage::default(),
            next_check: Instant::now(),
            settled: true,
        })
    }

    pub fn is_reusable(&self) -> bool {
        let is_alive = !self.chromium.cdp.is_closed() && self.signals.crash.borrow().is_none();
        is_alive && self.settled && !self.usage.is_bloated()
    }

    pub fn shows(&self, site: &Arc<Site>) -> bool {
        self.context.is_some() && *self.signals.site.lock().expect("never poisoned") == *site
    }

    /// Makes the tab ready for `site`, in a context that no other site has seen.
    pub async fn show(&mut self, site: &Arc<Site>) -> anyhow::Result<()> {
        if !self.shows(site) {
            self.settled = false;
            *self.signals.site.lock().expect("never poisoned") = site.clone();
            timeout(COMMAND_LIMIT, self.open_stage()).await.context("Chromium did not open a page")??;
            self.settled = true;
        }
        Ok(())
    }

    async fn open_stage(&mut self) -> anyhow::Result<()> {
        let browser = &self.chromium.cdp;
        if let Some(old) = self.context.take() {
            self.signals.target.lock().expect("never poisoned").clear();
            browser.send(target::DisposeBrowserContextParams::new(old)).await?;
        }
        let context = browser.send(target::CreateBrowserContextParams::default()).await?.browser_context_id;
        let mut blank = target::CreateTargetParams::new("about:blank");
        blank.browser_context_id = Some(context.clone());
        let target = browser.send(blank).await?.target_id;
        *self.signals.target.lock().expect("never poisoned") = target.inner().clone();
        let mut attach = target::AttachToTargetParams::new(target);
        attach.flatten = Some(true);
        let page = browser.session(browser.send(attach).await?.session_id);
        page.tell(page::EnableParams::default());
        // The driver evaluates adapters, and starts workers from blobs.
        page.tell(page::SetBypassCspParams::new(true));
        page.tell(runtime::EnableParams::default());
        page.tell(runtime::AddBindingParams::new("reportTicks"));
        page.tell(page::AddScriptToEvaluateOnNewDocumentParams::new(ADOPT));
        page.tell(emulation::SetDeviceMetricsOverrideParams::new(VIEWPORT.0, VIEWPORT.1, 1.0, false));
        page.tell(emulation::SetFocusEmulationEnabledParams::new(true));
        page.send(page::NavigateParams::new(format!("{ORIGIN}{STAGE_PATH}"))).await?;
        evaluate(&page, &DRIVER).await?;
        (self.page, self.context) = (page, Some(context));
        Ok(())
    }

    /// Deletes cookies, databases and caches.
    pub async fn clear_storage(&self) -> anyhow::Result<()> {
        let clear = storage::ClearDataForOriginParams::new(ORIGIN, "all");
        timeout(COMMAND_LIMIT, self.page.send(clear))
            .await
            .context("Chromium did not clear its storage")??;
        Ok(())
    }

    /// Runs a script that gives a string, for as long as the game makes progress. `limit` is the watchdog's.
    pub async fn run(&mut self, script: &str, limit: f64) -> Result<String, Stop> {
        self.settled = false;
        let mut result = std::pin::pin!(evaluate(&self.page, script));
        let mut crash = self.signals.crash.subscribe();
        let mut watchdog = Watchdog::new(limit);
        loop {
            tokio::select! {
                biased;
                status = async { crash.wait_for(Option::is_some).await.map(|status| status.clone()) } => {
                    return Err(match status.ok().flatten().as_deref() {
                        Some("crashed" | "oom") => Stop::Breach(Breach::Memory),
                        _ => anyhow!("Chromium's renderer was killed").into(),
                    });
                }
                result = &mut result => {
                    let text = result?;
                    self.settled = true;
                    return Ok(text);
                }
                () = sleep_until(self.next_check) => {
                    self.next_check = Instant::now() + CHECK_EVERY;
                    let usage = timeout(COMMAND_LIMIT, Usage::measure(&self.chromium.cdp)).await;
                    self.usage = usage.context("Chromium stopped answering")??;
                    if let Some(breach) = watchdog.check(self.usage, self.signals.ticks.swap(0, Ordering::Relaxed)) {
                        return Err(Stop::Breach(breach));
                    }
                }
            }
        }
    }

    /// Interrupts the running script and runs another. The tab is of no further use.
    pub async fn interrupt(&mut self, script: &str) -> Option<String> {
        // The game may hang again in a task that was already queued.
        for _ in 0..3 {
            let attempt = async {
                self.page.send(runtime::TerminateExecutionParams::default()).await?;
                evaluate(&self.page, script).await
            };
            if let Ok(Ok(text)) = timeout(Duration::from_secs(5), attempt).await {
                return Some(text);
            }
        }
        None
    }
}

fn evaluate(page: &Cdp, script: &str) -> impl Future<Output = anyhow::Result<String>> + use<> {
    let mut command = runtime::EvaluateParams::new(script);
    command.await_promise = Some(true);
    command.return_by_value = Some(true);
    let reply = page.send(command);
    async {
        let reply = reply.await?;
        if let Some(details) = reply.exception_details {
            let cause = details.exception.and_then(|thrown| thrown.description).unwrap_or(details.text);
            return Err(anyhow!("the page driver failed: {cause}"));
        }
        Ok(match reply.result.value {
            Some(Value::String(text)) => text,
            _ => String::new(),
        })
    }
}

async fn listen(mut events: Events, browser: Cdp, signals: Arc<Signals>) {
    while let Some(event) = events.recv().await {
        match &*event.method {
            "Fetch.requestPaused" => {
                let site = signals.site.lock().expect("never poisoned").clone();
                if let Ok(paused) = serde_json::from_value(event.params) {
                    requests::answer(&browser, &site, paused);
                }
            }
            "Runtime.bindingCalled" => {
                let ticks = event.params["payload"].as_str().and_then(|ticks| ticks.parse().ok());
                signals.ticks.fetch_add(ticks.unwrap_or(0), Ordering::Relaxed);
            }
            "Target.targetCrashed"
                if event.params["targetId"] == **signals.target.lock().expect("never poisoned") =>
            {
                tracing::debug!(how = %event.params, "a renderer ended");
                signals
                    .crash
                    .send_replace(Some(event.params["status"].as_str().unwrap_or_default().to_owned()));
            }
            _ => {}
        }
    }
}
