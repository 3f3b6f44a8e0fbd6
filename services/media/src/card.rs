//! Still cards, as H.264 that can stand next to footage in one stream.

use anyhow::Result;
use ffmpeg_next::format::Pixel;
use playproof_proto::{FILM_HEIGHT, FILM_WIDTH, FRAMES_PER_SECOND, Footage};

use crate::clock_range;
use crate::codec::{H264Encoder, Packet};
use crate::picture::{ACCENT, Area, GREY, Picture, Style, WHITE};

pub const FRAMES: u32 = FRAMES_PER_SECOND * 3 / 2;
pub const NO_PICTURE: &str = "No picture: the game stopped before it could be filmed";

const MARGIN: u32 = 56;

pub fn title(title: &str, footage: &Footage, (number, count): (usize, usize)) -> Result<Vec<Packet>> {
    let detail = format!("Clip {number} of {count}  ·  game time {}", clock_range(footage.ticks));
    card(title, &footage.label, &detail)
}

pub fn no_picture(footage: &Footage) -> Result<Vec<Packet>> {
    card(NO_PICTURE, &footage.label, "")
}

fn card(heading: &str, label: &str, detail: &str) -> Result<Vec<Packet>> {
    let row = |y, height| Area { x: MARGIN, y, width: FILM_WIDTH - 2 * MARGIN, height };
    let mut picture = Picture::new(FILM_WIDTH, FILM_HEIGHT);
    picture.write(row(52, 120), Style::bold(32.0, WHITE), heading);
    picture.fill(Area { width: 48, ..row(186, 4) }, ACCENT);
    picture.write(row(204, 30), Style::bold(22.0, ACCENT), label);
    picture.write(row(238, 20), Style::plain(15.0, GREY), detail);
    picture.write(row(316, 16), Style::plain(12.0, GREY).flush_right(), "Playproof");

    let mut frame = picture.to_frame(Pixel::YUV420P)?;
    let mut encoder = H264Encoder::new()?;
    for _ in 0..FRAMES {
        encoder.push(&mut frame)?;
    }
    encoder.finish()
}
