//! Films a tape by replaying it. The page composes, labels and encodes the frames (`driver/film.js`).

#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Context;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use playproof_proto::{FILM_HEIGHT, FILM_WIDTH, FRAMES_PER_SECOND, Frame, Frames, TICKS_PER_SECOND, Tape};
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;

use crate::{Game, ImageFormat, Load, Page, PageError};

const TICKS_PER_FRAME: u32 = TICKS_PER_SECOND / FRAMES_PER_SECOND;
const SCREENSHOT_LIMIT: Duration = Duration::from_secs(30);
/// Enough for each reason for another take to come up.
const MOST_TAKES: usize = 6;

#[derive(Deserialize)]
struct Progress {
    frames: Vec<EncodedFrame>,
    wants: Want,
}

#[derive(Deserialize)]
struct EncodedFrame {
    tick: u32,
    blank: bool,
    key: bool,
    /// Base64.
    data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Want {
    Resume,
    Jpeg,
    Png,
    Nothing,
    /// The screen showed what was painted on these ticks, and they were not drawn.
    Retake(Vec<u32>),
}

impl Game {
    /// A game that hangs gives the frames up to there, and one that never starts gives none.
    pub async fn film(&self, tape: &Tape, (from, to): (u32, u32), label: &str) -> anyhow::Result<Frames> {
        let range = (from, to.min(tape.ticks));
        let mut shoot = Shoot { tape, range, label, also_drawn: Some(Vec::new()), film: Frames::default() };
        for _ in 0..MOST_TAKES {
            let mut page = match self.open(Load::drawn(tape.seed)).await {
                Ok(page) => page,
                Err(PageError::Game(_)) => break,
                Err(PageError::System(error)) => return Err(error),
            };
            match shoot.take(&mut page).await {
                Ok(Take::Spoilt) => {}
                // A hang takes the last frames with it, so the next take stops just short of it.
                Err(PageError::Game(fault)) if fault.tick < shoot.range.1 => shoot.range.1 = fault.tick,
                Ok(Take::Finished) | Err(PageError::Game(_)) => break,
                Err(PageError::System(error)) => return Err(error),
            }
        }
        Ok(shoot.film)
    }
}

struct Shoot<'a> {
    tape: &'a Tape,
    range: (u32, u32),
    label: &'a str,
    /// The ticks to draw besides those that are filmed. `None` draws them all.
    also_drawn: Option<Vec<u32>>,
    film: Frames,
}

enum Take {
    Finished,
    /// It skipped drawing that turned out to matter. Its frames up to there are good.
    Spoilt,
}

impl Shoot<'_> {
    /// Adds the frames that the film still lacks.
    async fn take(&mut self, page: &mut Page) -> Result<Take, PageError> {
        let last = self.film.frames.last().map(|frame| frame.tick);
        let script = json!({
            "tape": self.tape,
            "filmed": frame_ticks(self.range).filter(|&tick| Some(tick) > last).collect::<Vec<_>>(),
            "alsoDrawn": self.also_drawn,
            "label": self.label,
            "format": {
                "width": FILM_WIDTH,
                "height": FILM_HEIGHT,
                "framesPerSecond": FRAMES_PER_SECOND,
                "ticksPerSecond": TICKS_PER_SECOND,
            },
        });
        self.film.codec = page.call("film_start", &script).await?;

        let mut shot = String::new();
        while let Some(Progress { frames, wants }) = page.call_once("film_resume", &shot).await? {
            for EncodedFrame { tick, blank, key, data } in frames {
                let data = BASE64_STANDARD.decode(data).context("cannot read a frame")?.into();
                self.film.frames.push(Frame { tick, blank, key, data });
            }
            shot = match wants {
                Want::Resume => String::new(),
                Want::Jpeg => screenshot(page, ImageFormat::Jpeg).await?,
                Want::Png => screenshot(page, ImageFormat::Png).await?,
                Want::Nothing => return Ok(Take::Finished),
                Want::Retake(ticks) => {
                    // A second list means that the game does not repeat itself, so no list will do.
                    self.also_drawn = self.also_drawn.take().filter(Vec::is_empty).map(|_| ticks);
                    break;
                }
            };
        }
        Ok(Take::Spoilt)
    }
}

/// Each frame shows the end of its tenth of a second, and the last shows `to` itself.
fn frame_ticks((from, to): (u32, u32)) -> impl Iterator<Item = u32> {
    (from.saturating_add(TICKS_PER_FRAME)..to).step_by(TICKS_PER_FRAME as usize).chain([to])
}

/// Returns base64.
async fn screenshot(page: &mut Page, format: ImageFormat) -> anyhow::Result<String> {
    match timeout(SCREENSHOT_LIMIT, page.screenshot(format)).await {
        Ok(image) => image,
        // The next call runs under the watchdog, which tells a hung game from a broken browser.
        Err(_) => Ok(String::new()),
    }
}
