//! Contact sheets: a clip at a glance.

use anyhow::Result;
use ffmpeg_next::format::Pixel;
use playproof_proto::{Footage, Frame, Frames};

use crate::codec::{self, Decoder};
use crate::picture::{ACCENT, Area, GREY, Picture, Style, WHITE};
use crate::{card, clock, clock_range};

const COLUMNS: u32 = 4;
const MOST_TILES: usize = 12;
const TILE_WIDTH: u32 = 384;
const TILE_HEIGHT: u32 = 216;
const CAPTION: u32 = 22;
const GAP: u32 = 12;
const HEADER: u32 = 56;

/// Returns a JPEG.
pub fn draw(footage: &Footage, frames: &Frames) -> Result<Vec<u8>> {
    let chosen = choose(&frames.frames);
    let rows = (chosen.len() as u32).div_ceil(COLUMNS);
    let (across, down) = (TILE_WIDTH + GAP, TILE_HEIGHT + CAPTION + GAP);
    let mut sheet = Picture::new(GAP + COLUMNS * across, HEADER + rows * down);

    let half = Area { x: GAP, y: GAP, width: COLUMNS * across / 2 - GAP, height: 30 };
    let detail = if chosen.is_empty() { card::NO_PICTURE.to_owned() } else { clock_range(footage.ticks) };
    sheet.write(half, Style::bold(22.0, ACCENT), &footage.label);
    sheet.write(Area { x: half.width + 2 * GAP, ..half }, Style::plain(18.0, GREY).flush_right(), &detail);

    let mut decoder = Decoder::new(frames)?;
    for (place, index) in (0..).zip(chosen) {
        let (x, y) = (GAP + place % COLUMNS * across, HEADER + place / COLUMNS * down);
        let tile = Area { x, y, width: TILE_WIDTH, height: TILE_HEIGHT };
        sheet.paste(tile, &decoder.advance_to(index)?)?;

        let caption = Area { y: y + TILE_HEIGHT, height: CAPTION, ..tile };
        let tick = frames.frames[index].tick;
        sheet.write(caption, Style::bold(14.0, WHITE), &clock(tick));
        sheet.write(caption, Style::plain(14.0, GREY).flush_right(), &format!("tick {tick}"));
    }
    codec::to_jpeg(&sheet.to_frame(Pixel::YUVJ420P)?)
}

/// Evenly spread, from the first frame to the last. A key frame nearby is preferred: it decodes by itself.
fn choose(frames: &[Frame]) -> Vec<usize> {
    let Some(last) = frames.len().checked_sub(1) else { return Vec::new() };
    let gaps = last.min(MOST_TILES - 1);
    let nearest_key = |ideal: usize| {
        let reach = (last / gaps - 1) / 2;
        let keys = (ideal.saturating_sub(reach)..=ideal + reach).filter(|&index| frames[index].key);
        keys.min_by_key(|index| index.abs_diff(ideal)).unwrap_or(ideal)
    };
    (0..gaps).map(|gap| nearest_key(gap * last / gaps)).chain([last]).collect()
}
