//! Clips, the reel and contact sheets.
//!
//! Footage arrives encoded and labelled, so clips and the reel are copies of its packets. Only title cards are
//! encoded here, and only the frames on a contact sheet are decoded.

mod card;
mod codec;
mod mp4;
mod picture;
mod sheet;
mod stills;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use playproof_proto::{Clip, EditTask, Footage, Frame, Frames, Media, Output, Reply, TICKS_PER_SECOND};
use playproof_store::Blobs;
use tokio::task::spawn_blocking;

use crate::codec::{H264Encoder, Packet};
pub use crate::stills::stills;

pub async fn edit(task: &EditTask, blobs: &Blobs) -> Result<Reply> {
    silence_ffmpeg();
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    let cuts = stream::iter(0..task.footage.len()).map(|index| clip(task, index, blobs)).buffered(cores);
    let (clips, parts): (Vec<_>, Vec<_>) = cuts.try_collect().await?;
    let (mut media, reel) = (Media { clips, ..Media::default() }, parts.concat());
    if !reel.is_empty() {
        let video = spawn_blocking(move || mp4::write(&reel)).await??;
        media.reel = Some(blobs.put_file(video, "mp4").await?);
    }
    Ok(Reply::Done(Output::Media(media)))
}

/// One clip, and its part of the reel.
async fn clip(task: &EditTask, index: usize, blobs: &Blobs) -> Result<(Clip, Vec<Packet>)> {
    let footage = &task.footage[index];
    let frames = blobs.get(&footage.frames).await?;
    let blank = blank_ranges(&frames.frames);
    let (title, count, filmed) = (task.title.clone(), task.footage.len(), footage.clone());
    let cut = spawn_blocking(move || Cut::new(&filmed, &frames, title.as_deref(), (index + 1, count)));
    let cut = cut.await??;
    let clip = Clip {
        label: footage.label.clone(),
        tape: footage.tape.clone(),
        ticks: footage.ticks,
        frames: footage.frames.clone(),
        video: blobs.put_file(cut.video, "mp4").await?,
        sheet: blobs.put_file(cut.sheet, "jpg").await?,
        blank,
    };
    Ok((clip, cut.for_reel))
}

/// Opens the H.264 encoder, to show that it works, and describes it.
pub fn encoder() -> Result<String> {
    silence_ffmpeg();
    H264Encoder::new()?;
    let [_, major, minor, _] = ffmpeg_next::codec::version().to_be_bytes();
    Ok(format!("libx264, libavcodec {major}.{minor}"))
}

/// Its failures come back as errors, and the rest of what it prints is noise.
fn silence_ffmpeg() {
    ffmpeg_next::log::set_level(ffmpeg_next::log::Level::Fatal);
}

/// All that is made from one piece of footage.
struct Cut {
    video: Vec<u8>,
    sheet: Vec<u8>,
    /// The title card and the clip; empty when there is no reel.
    for_reel: Vec<Packet>,
}

impl Cut {
    fn new(footage: &Footage, frames: &Frames, title: Option<&str>, place: (usize, usize)) -> Result<Self> {
        let clip =
            if frames.frames.is_empty() { card::no_picture(footage)? } else { codec::to_h264(frames)? };
        let video = mp4::write(&clip)?;
        let for_reel = match title {
            Some(title) => [card::title(title, footage, place)?, clip].concat(),
            None => Vec::new(),
        };
        Ok(Self { video, sheet: sheet::draw(footage, frames)?, for_reel })
    }
}

fn blank_ranges(frames: &[Frame]) -> Vec<(u32, u32)> {
    let runs = frames.chunk_by(|one, next| one.blank == next.blank);
    runs.filter(|run| run[0].blank).map(|run| (run[0].tick, run[run.len() - 1].tick)).collect()
}

/// Game time as it is burnt into footage, such as `1:07.5`.
fn clock(tick: u32) -> String {
    let tenths = u64::from(tick) * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn clock_range((first, last): (u32, u32)) -> String {
    format!("{} – {}", clock(first), clock(last))
}
