//! One Chromium showing one site.
//!
//! Tabs share no process, so a game's time and memory are its own, and ending it harms no other.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, anyhow};
use chromiumoxide::cdp::browser_protocol::browser::BrowserContextId;
use chromiumoxide::cdp::browser_protocol::{emulation, fetch, page, storage, target};
use chromiumoxide::cdp::js_protocol::runtime;
use serde_json::Value;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::bundle::DRIVER;
use crate::cdp::{Cdp, Event, Events};
use crate::chromium::{BrowserSettings, Chromium};
use crate::requests::{self, STAGE_PATH};
use crate::screen::{Frames, ImageFormat, Screen};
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
/// So that nothing waits for ever on a frame that nobody asks for.
const FRAME_EVERY: Duration = Duration::from_secs(1);
/// The time that a background image or a font gets to arrive before a screenshot.
const ARRIVAL: Duration = Duration::from_millis(30);

/// Why a script gave no result.
#[derive(Debug)]
pub(crate) enum Stop {
    Breach(Breach),
    /// The renderer crashed with memory to spare, which may or may not be the game's doing.
    Crash,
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
    /// Since the last screenshot.
    has_fetched: AtomicBool,
    /// The driver waits for something that needs a frame of the browser's.
    wants_frame: Notify,
    /// The id of the page now in use.
    target: Mutex<String>,
    /// How the renderer ended, once it has.
    crash: watch::Sender<Option<String>>,
}

#[derive(Debug)]
pub(crate) struct Tab {
    pub page: Cdp,
    screen: Screen,
    chromium: Chromium,
    context: Option<BrowserContextId>,
    signals: Arc<Signals>,
    usage: Usage,
    next_check: Instant,
    next_frame: Instant,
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
        Ok(Self {
            screen: Screen::new(browser.clone(), chromium.frames),
            page: browser,
            chromium,
            context: None,
            signals,
            usage: Usage::default(),
            next_check: Instant::now(),
            next_frame: Instant::now() + FRAME_EVERY,
            settled: true,
        })
    }

    pub fn browser_build(&self) -> &str {
        &self.chromium.build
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
        if self.chromium.frames == Frames::OnDemand {
            blank.enable_begin_frame_control = Some(true);
            (blank.width, blank.height) = (Some(VIEWPORT.0.into()), Some(VIEWPORT.1.into()));
        }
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
        // The renderer can crash if the navigation overtakes these.
        page.send(emulation::SetFocusEmulationEnabledParams::new(true)).await?;
        page.send(page::NavigateParams::new(format!("{ORIGIN}{STAGE_PATH}"))).await?;
        evaluate(&page, &DRIVER).await?;
        self.screen = Screen::new(page.clone(), self.chromium.frames);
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

    /// Returns base64.
    pub async fn screenshot(&self, format: ImageFormat) -> anyhow::Result<String> {
        let image = self.screen.shoot(format).await?;
        if !self.signals.has_fetched.swap(false, Ordering::Relaxed) {
            return Ok(image);
        }
        sleep(ARRIVAL).await;
        self.screen.shoot(format).await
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
                        Some("oom") => Stop::Breach(Breach::Memory),
                        Some("crashed") if self.usage.is_bloated() => Stop::Breach(Breach::Memory),
                        Some("crashed") => Stop::Crash,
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
                () = sleep_until(self.next_frame) => {
                    self.next_frame = Instant::now() + FRAME_EVERY;
                    self.screen.refresh();
                }
                () = self.signals.wants_frame.notified() => self.screen.refresh(),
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
    while let Some(Event { method, params }) = events.recv().await {
        let field =
            |name: &str| Some(serde_json::from_str::<Value>(params.get()).ok()?[name].as_str()?.to_owned());
        match method.as_str() {
            "Fetch.requestPaused" => {
                signals.has_fetched.store(true, Ordering::Relaxed);
                let site = signals.site.lock().expect("never poisoned").clone();
                if let Ok(paused) = serde_json::from_str(params.get()) {
                    requests::answer(&browser, &site, paused);
                }
            }
            "Runtime.bindingCalled" => match field("payload").and_then(|ticks| ticks.parse().ok()) {
                Some(0) | None => signals.wants_frame.notify_one(),
                Some(ticks) => _ = signals.ticks.fetch_add(ticks, Ordering::Relaxed),
            },
            "Target.targetCrashed"
                if field("targetId").as_ref() == Some(&*signals.target.lock().expect("never poisoned")) =>
            {
                tracing::debug!(how = %params, "a renderer ended");
                signals.crash.send_replace(Some(field("status").unwrap_or_default()));
            }
            _ => {}
        }
    }
}
