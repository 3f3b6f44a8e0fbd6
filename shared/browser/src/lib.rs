//! The Chromium pool, isolation and the page driver.
//!
//! The game runs in a frame of a stage page. The driver (`driver/*.js`) lives in the stage, takes over each
//! of the game's windows before its scripts run, and answers calls from [`Page`].

mod bundle;
mod cdp;
mod chromium;
mod film;
pub mod live;
mod page;
mod pool;
mod preflight;
mod requests;
pub mod rollout;
mod screen;
mod site;
mod survey;
mod tab;
mod watchdog;

pub use chromium::{BrowserSettings, find_chromium};
pub use page::{Drawing, Load, Page, PageError, PageInfo, Watch};
pub use pool::{Browser, Game};
pub use preflight::preflight;
pub use screen::ImageFormat;
pub use site::Site;
pub use tab::VIEWPORT;
