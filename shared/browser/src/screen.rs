//! The browser's own frames, and screenshots.
//!
//! Games run on the driver's frames, so the browser's are wasted unless they are for a screenshot, which then
//! waits for the next. Where Chromium allows it, it draws a frame only when it is asked to.

use std::sync::Arc;

use anyhow::{Context, Result};
use chromiumoxide::cdp::browser_protocol::headless_experimental::{
    BeginFrameParams, ScreenshotParams, ScreenshotParamsFormat,
};
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams};
use tokio::sync::Mutex;

use crate::cdp::Cdp;

const JPEG_QUALITY: i64 = 90;
/// A page that has only just opened has nothing to show on its first frames.
const MOST_EMPTY_FRAMES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    Jpeg,
    Png,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frames {
    OnDemand,
    Continuous,
}

#[derive(Debug)]
pub(crate) struct Screen {
    page: Cdp,
    frames: Frames,
    /// Chromium refuses a frame while another is under way.
    turn: Arc<Mutex<()>>,
}

impl Screen {
    pub fn new(page: Cdp, frames: Frames) -> Self {
        Self { page, frames, turn: Arc::default() }
    }

    /// Lets the work that waits for a frame go on, such as decoding an image or freeing finished animations.
    pub fn refresh(&self) {
        if self.frames == Frames::OnDemand
            && let Ok(turn) = self.turn.clone().try_lock_owned()
        {
            let frame = self.page.send(BeginFrameParams::default());
            tokio::spawn(async move { drop((frame.await, turn)) });
        }
    }

    /// Returns base64.
    pub async fn shoot(&self, format: ImageFormat) -> Result<String> {
        let (drawn_as, captured_as) = match format {
            ImageFormat::Jpeg => (ScreenshotParamsFormat::Jpeg, CaptureScreenshotFormat::Jpeg),
            ImageFormat::Png => (ScreenshotParamsFormat::Png, CaptureScreenshotFormat::Png),
        };
        if self.frames == Frames::Continuous {
            let capture = CaptureScreenshotParams::builder().format(captured_as).quality(JPEG_QUALITY);
            return Ok(self.page.send(capture.optimize_for_speed(true).build()).await?.data.into());
        }
        let screenshot = ScreenshotParams::builder().format(drawn_as).quality(JPEG_QUALITY);
        let frame =
            BeginFrameParams::builder().screenshot(screenshot.optimize_for_speed(true).build()).build();
        let _turn = self.turn.lock().await;
        let mut image = None;
        for _ in 0..MOST_EMPTY_FRAMES {
            image = self.page.send(frame.clone()).await?.screenshot_data;
            if image.is_some() {
                break;
            }
        }
        Ok(image.context("Chromium drew no screenshot")?.into())
    }
}
