//! What it takes to run the driver in a person's own browser, where no DevTools connection prepares the page.

use serde_json::json;

use crate::bundle::{MODULES, bundle};
pub use crate::requests::hold_imports;
use crate::site::Site;
use crate::survey::Survey;

/// Defines `createDriver(settings)`, and as `siteSettings` those that follow from the site.
pub fn driver(site: &Site) -> String {
    let for_play = MODULES.split_inclusive(|(name, _)| *name == "boot").next().unwrap_or_default();
    let modules = [for_play, &[("live", include_str!("../driver/live.js"))]].concat();
    let settings = json!({
        "url": site.entry_path(),
        "expectsContract": Survey::of(site).mentions_contract,
        "adapter": site.adapter.as_deref().map(String::from_utf8_lossy),
    });
    format!("globalThis.siteSettings = {settings};\n{}", bundle(&modules))
}
