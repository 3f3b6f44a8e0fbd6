//! The pool of tabs, and a game's handle on it.

use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex};

use playproof_proto::Tape;

use crate::chromium::BrowserSettings;
use crate::page::{Load, Page, PageError};
use crate::rollout::Opening;
use crate::site::Site;
use crate::survey::Survey;
use crate::tab::{Tab, VIEWPORT};

/// Starts a Chromium for each page that is open at once, keeps them for later loads, and replaces dead ones.
#[derive(Debug, Clone)]
pub struct Browser(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    settings: BrowserSettings,
    /// The longest idle comes first.
    idle: Mutex<Vec<Tab>>,
}

impl Browser {
    pub fn new(settings: BrowserSettings) -> Self {
        Self(Arc::new(Pool { settings, idle: Mutex::default() }))
    }

    pub fn player(&self, site: Arc<Site>) -> Game {
        let survey = Arc::new(Survey::of(&site));
        Game {
            browser: self.clone(),
            site,
            survey,
            reads_pixels: Arc::default(),
            height: Arc::new(VIEWPORT.1.into()),
            trusted: Arc::default(),
        }
    }

    pub(crate) async fn lease(&self, site: &Arc<Site>) -> anyhow::Result<Tab> {
        let mut tab = match self.take_idle(site) {
            Some(tab) => tab,
            None => Tab::launch(&self.0.settings).await?,
        };
        tab.show(site).await?;
        Ok(tab)
    }

    fn take_idle(&self, site: &Arc<Site>) -> Option<Tab> {
        let mut idle = self.0.idle.lock().expect("never poisoned");
        idle.retain(Tab::is_reusable);
        let best = idle.iter().rposition(|tab| tab.shows(site)).unwrap_or(0);
        (best < idle.len()).then(|| idle.remove(best))
    }

    pub(crate) fn give_back(&self, tab: Tab) {
        if tab.is_reusable() {
            self.0.idle.lock().expect("never poisoned").push(tab);
        }
    }
}

/// One game in one browser.
#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) browser: Browser,
    pub(crate) site: Arc<Site>,
    pub(crate) survey: Arc<Survey>,
    /// Set once the game has read back pixels that muting left out. It saves later loads a second try.
    pub(crate) reads_pixels: Arc<AtomicBool>,
    /// Of the game's window, which grows if the page overflows it.
    pub(crate) height: Arc<AtomicU32>,
    /// The last start that was checked, and how to simulate the game from there.
    trusted: Arc<Mutex<Option<(Tape, Opening)>>>,
}

impl Game {
    /// A fresh load, booted, at tick 0.
    pub async fn open(&self, load: Load) -> Result<Page, PageError> {
        match Page::open(self.clone(), load).await {
            // An idle Chromium may have died unnoticed.
            Err(PageError::System(error)) => {
                tracing::debug!(?error, "loading the game again");
                Page::open(self.clone(), load).await
            }
            opened => opened,
        }
    }

    /// Readies a Chromium for a later load, so that it starts while other work goes on.
    pub async fn prepare(&self) {
        // The load that needs it will meet any error again.
        if let Ok(tab) = self.browser.lease(&self.site).await {
            self.browser.give_back(tab);
        }
    }

    /// Spares later jobs the check that found `opening` sound.
    pub fn keep_trusted(&self, start: &Tape, opening: &Opening) {
        *self.trusted.lock().expect("never poisoned") = Some((start.clone(), opening.clone()));
    }

    pub fn trusted(&self, start: &Tape) -> Option<Opening> {
        let kept = self.trusted.lock().expect("never poisoned").clone();
        kept.filter(|(checked, _)| checked == start).map(|(_, opening)| opening)
    }

    pub fn site(&self) -> &Site {
        &self.site
    }
}
