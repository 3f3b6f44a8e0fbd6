//! One load of a game.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, anyhow};
use chromiumoxide::cdp::browser_protocol::performance;
use playproof_proto::web::{Affordances, ContractLevel, Controls, Fault, Observation, Playback, World};
use playproof_proto::{FindingKind, Tape};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::pool::Game;
use crate::screen::ImageFormat;
use crate::survey::mentioned_keys;
use crate::tab::{Stop, Tab, VIEWPORT};
use crate::watchdog::{BOOT_LIMIT, Breach, TICK_LIMIT};

/// How much of its past calls a page keeps, so as to repeat them with drawing on.
const HISTORY_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Load {
    pub seed: u64,
    /// Frames a second. Ticks stay at 60 a second.
    pub refresh_rate: u32,
    pub drawing: Drawing,
}

impl Load {
    pub fn muted(seed: u64) -> Self {
        Self { seed, refresh_rate: 60, drawing: Drawing::Muted }
    }

    pub fn drawn(seed: u64) -> Self {
        Self { drawing: Drawing::On, ..Self::muted(seed) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drawing {
    Muted,
    On,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Watch {
    /// Ticks between samples; 0 for none.
    pub sample_every: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    /// The game's doing: a result.
    #[error(transparent)]
    Game(#[from] Fault),
    /// Never blamed on the game.
    #[error(transparent)]
    System(#[from] anyhow::Error),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct PageInfo {
    pub level: ContractLevel,
    pub controls: Controls,
    /// Tapes are compared only within one build.
    #[serde(skip)]
    pub browser: String,
    /// What the game used while booting that the harness cannot control.
    pub limits: Vec<String>,
}

/// The driver's answer to a call.
#[derive(Deserialize)]
struct Answer {
    tick: u32,
    outcome: Outcome,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Done(Box<RawValue>),
    Fault(Fault),
    /// The game read pixels that had not been drawn.
    Undrawn,
    /// The renderer crashed, for the first time in this page's life.
    #[serde(skip)]
    Crashed,
    /// An earlier load left something in storage that a page cannot delete.
    StorageUsed,
    /// The contract that the source mentions never appeared.
    NoContract,
    /// The page overflows the viewport.
    Cramped {
        height: u32,
    },
}

#[derive(Debug)]
pub struct Page {
    game: Game,
    load: Load,
    /// Taken only on drop.
    tab: Option<Tab>,
    info: PageInfo,
    tick: u32,
    draws_everything: bool,
    /// A first crash may be Chromium's own, so the game is blamed only for a second.
    has_crashed: bool,
    /// Every call so far, until there are too many to keep.
    history: Option<Vec<String>>,
    history_bytes: usize,
    /// What stopped the page for good, and the play up to then.
    ended: Option<(Fault, Option<Playback>)>,
}

impl Page {
    pub(crate) async fn open(game: Game, load: Load) -> Result<Self, PageError> {
        let tab = game.browser.lease(&game.site).await?;
        let browser = tab.browser_build().to_owned();
        let mut page = Self {
            draws_everything: game.reads_pixels.load(Ordering::Relaxed),
            has_crashed: false,
            game,
            load,
            tab: Some(tab),
            info: PageInfo {
                level: ContractLevel::BlackBox,
                controls: Controls::new(),
                browser,
                limits: vec![],
            },
            tick: 0,
            history: Some(Vec::new()),
            history_bytes: 0,
            ended: None,
        };
        let booted = page.boot().await?;
        page.info = PageInfo { browser: page.info.browser.clone(), ..booted };
        Ok(page)
    }

    pub fn info(&self) -> &PageInfo {
        &self.info
    }

    /// How many ticks have run since the game was ready.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// `None` for a black box.
    pub async fn observe(&mut self) -> Result<Option<Observation>, PageError> {
        self.call("observe", &()).await
    }

    pub async fn world(&mut self) -> Result<Option<World>, PageError> {
        self.call("world", &()).await
    }

    pub async fn affordances(&mut self) -> Result<Affordances, PageError> {
        self.call("affordances", &mentioned_keys(&self.game.site)).await
    }

    /// Plays from the current tick to the end of the tape. Steps before the current tick are skipped.
    pub async fn play(&mut self, tape: &Tape, watch: Watch) -> Result<Playback, PageError> {
        let steps = &tape.steps[tape.steps.partition_point(|step| step.tick < self.tick)..];
        let request =
            json!({ "tape": { "ticks": tape.ticks, "steps": steps }, "sampleEvery": watch.sample_every });
        match self.call("play", &request).await {
            Err(PageError::Game(mut fault)) => {
                let salvaged = self.ended.as_mut().and_then(|(_, playback)| playback.take());
                if salvaged.is_none() && fault.kind == FindingKind::Hang {
                    // When memory runs out depends on the collector. The whole tape is what shows it every time.
                    fault.tick = tape.ticks;
                }
                let mut playback = salvaged.unwrap_or(Playback { ticks: self.tick, ..Playback::default() });
                playback.faults.push(fault);
                Ok(playback)
            }
            played => played,
        }
    }

    /// Calls a method that a driver module registered, under the watchdog.
    pub async fn call<A, R>(&mut self, method: &str, argument: &A) -> Result<R, PageError>
    where
        A: Serialize + ?Sized,
        R: DeserializeOwned,
    {
        let script = call_script(method, argument)?;
        let mut outcome = self.ask(&script, TICK_LIMIT).await?;
        while matches!(outcome, Outcome::Undrawn | Outcome::Crashed) {
            self.repeat_history().await?;
            outcome = self.ask(&script, TICK_LIMIT).await?;
        }
        self.remember(script);
        outcome.into_result()
    }

    /// A call that cannot be repeated unseen. `None` means that this page is of no further use, and a new load
    /// may do better: the game read pixels that had been skipped, or the renderer crashed.
    pub(crate) async fn call_once<A, R>(&mut self, method: &str, argument: &A) -> Result<Option<R>, PageError>
    where
        A: Serialize + ?Sized,
        R: DeserializeOwned,
    {
        match self.ask(&call_script(method, argument)?, TICK_LIMIT).await? {
            Outcome::Undrawn | Outcome::Crashed => Ok(None),
            outcome => outcome.into_result().map(Some),
        }
    }

    /// CPU time used by the thread that runs the game. Unlike the wall clock, it stands still while others run.
    pub async fn cpu_time(&mut self) -> anyhow::Result<Duration> {
        // The count starts when this is first enabled.
        self.cdp(performance::EnableParams::default()).await?;
        let metrics = self.cdp(performance::GetMetricsParams::default()).await?.metrics;
        let thread = metrics.iter().find(|metric| metric.name == "ThreadTime");
        Ok(Duration::try_from_secs_f64(thread.context("Chromium gave no thread time")?.value)?)
    }

    /// Returns base64.
    pub async fn screenshot(&mut self, format: ImageFormat) -> anyhow::Result<String> {
        self.tab().screenshot(format).await
    }

    /// Sends a DevTools command to the page.
    pub async fn cdp<C: chromiumoxide::Command>(&mut self, command: C) -> anyhow::Result<C::Response> {
        self.tab().page.send(command).await
    }

    fn tab(&mut self) -> &mut Tab {
        self.tab.as_mut().expect("taken only on drop")
    }

    async fn boot(&mut self) -> Result<PageInfo, PageError> {
        let mut expects_contract = self.game.survey.mentions_contract;
        // Each retry removes its own cause, so this many tries are enough.
        for _ in 0..10 {
            let site = &self.game.site;
            let mut url = site.entry_url();
            url.set_query(Some(&format!("seed={}", self.load.seed)));
            let settings = json!({
                "url": url.as_str(),
                "seed": self.load.seed.to_string(),
                "refreshRate": self.load.refresh_rate,
                "zoom": f64::from(self.game.height.load(Ordering::Relaxed)) / f64::from(VIEWPORT.1),
                "muted": self.load.drawing == Drawing::Muted,
                "drawsEverything": self.draws_everything,
                "expectsContract": expects_contract,
                "adapter": site.adapter.as_deref().map(String::from_utf8_lossy),
            });
            let script = format!("(globalThis.driver = createDriver({settings})).call('boot', 'null')");
            match self.ask(&script, BOOT_LIMIT).await? {
                Outcome::StorageUsed => self.tab().clear_storage().await?,
                Outcome::Cramped { height } => self.game.height.store(height, Ordering::Relaxed),
                Outcome::NoContract => expects_contract = false,
                Outcome::Undrawn | Outcome::Crashed => {}
                outcome => return outcome.into_result(),
            }
        }
        Err(anyhow!("the page driver kept asking to boot again").into())
    }

    fn remember(&mut self, script: String) {
        self.history_bytes += script.len();
        match &mut self.history {
            Some(history) if self.history_bytes <= HISTORY_BYTES => history.push(script),
            history => *history = None,
        }
    }

    /// Brings a new load to where this one was.
    async fn repeat_history(&mut self) -> Result<(), PageError> {
        let history = self.history.clone().context("the play is too long to repeat in a new load")?;
        'load: loop {
            self.boot().await?;
            for script in &history {
                if matches!(self.ask(script, TICK_LIMIT).await?, Outcome::Undrawn | Outcome::Crashed) {
                    continue 'load;
                }
            }
            return Ok(());
        }
    }

    /// Also removes the cause of `Undrawn` and `Crashed`, so that neither comes twice.
    async fn ask(&mut self, script: &str, limit: f64) -> Result<Outcome, PageError> {
        if let Some((fault, _)) = &self.ended {
            return Err(fault.clone().into());
        }
        match self.tab().run(script, limit).await {
            Ok(text) => {
                let answer: Answer =
                    serde_json::from_str(&text).context("cannot read the page driver's answer")?;
                self.tick = answer.tick;
                if matches!(answer.outcome, Outcome::Undrawn) {
                    if std::mem::replace(&mut self.draws_everything, true) {
                        return Err(anyhow!("the page driver skipped drawing against orders").into());
                    }
                    self.game.reads_pixels.store(true, Ordering::Relaxed);
                }
                Ok(answer.outcome)
            }
            Err(Stop::Crash) if self.has_crashed => Err(self.end(Breach::Memory, limit).await.into()),
            Err(Stop::Crash) => {
                self.has_crashed = true;
                self.tab = Some(self.game.browser.lease(&self.game.site).await?);
                Ok(Outcome::Crashed)
            }
            Err(Stop::Breach(breach)) => Err(self.end(breach, limit).await.into()),
            Err(Stop::System(error)) => Err(error.into()),
        }
    }

    async fn end(&mut self, breach: Breach, limit: f64) -> Fault {
        let message = match breach {
            Breach::Busy => format!("the game stopped yielding: it ran {limit} s over its time for a frame"),
            Breach::Idle => "the game waits for something that never finishes loading".to_owned(),
            Breach::Memory => "the game ran out of memory or crashed its page".to_owned(),
        };
        let salvaged = match breach {
            Breach::Memory => None,
            Breach::Busy | Breach::Idle => self.tab().interrupt("driver.call('salvage', 'null')").await,
        };
        let playback = salvaged
            .and_then(|text| serde_json::from_str::<Answer>(&text).ok())
            .and_then(|answer| answer.outcome.into_result::<Playback>().ok());
        // The tick that never finished.
        let tick = playback.as_ref().map_or(self.tick, |playback| playback.ticks);
        let fault = Fault { kind: FindingKind::Hang, tick, message };
        self.ended = Some((fault.clone(), playback));
        fault
    }
}

fn call_script(method: &str, argument: &(impl Serialize + ?Sized)) -> anyhow::Result<String> {
    // A string parses much faster than the same data written as a literal.
    let argument = serde_json::to_string(argument).context("cannot encode a call")?;
    Ok(format!("driver.call({}, {})", json!(method), json!(argument)))
}

impl Outcome {
    fn into_result<R: DeserializeOwned>(self) -> Result<R, PageError> {
        match self {
            Self::Done(result) => {
                Ok(serde_json::from_str(result.get()).context("cannot read the page driver's result")?)
            }
            Self::Fault(fault) => Err(fault.into()),
            Self::Undrawn | Self::Crashed | Self::StorageUsed | Self::NoContract | Self::Cramped { .. } => {
                Err(anyhow!("the page driver asked for a new load out of turn").into())
            }
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if let Some(tab) = self.tab.take() {
            self.game.browser.give_back(tab);
        }
    }
}
