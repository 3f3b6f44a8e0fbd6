//! The Chromium pool, isolation and the page driver.
