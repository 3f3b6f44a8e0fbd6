//! Single frames, for models that take no video.

use anyhow::Result;
use ffmpeg_next::format::Pixel;
use playproof_proto::{Frames, Key, Output, Reply, Still};
use playproof_store::Blobs;
use tokio::task::spawn_blocking;

use crate::codec::{Decoder, to_jpeg};
use crate::picture::convert;

const MOST_STILLS: usize = 10;
/// Half a second.
const LEAST_FRAMES_APART: usize = 5;

pub async fn stills(frames: &Key<Frames>, blobs: &Blobs) -> Result<Reply> {
    crate::silence_ffmpeg();
    let frames = blobs.get(frames).await?;
    let mut stills = Vec::new();
    for (tick, jpeg) in spawn_blocking(move || pictures(&frames)).await?? {
        stills.push(Still { tick, image: blobs.put_file(jpeg, "jpg").await? });
    }
    Ok(Reply::Done(Output::Stills(stills)))
}

/// Evenly spread, ending on the last frame, which shows how the play ended.
fn pictures(frames: &Frames) -> Result<Vec<(u32, Vec<u8>)>> {
    let count = frames.frames.len();
    let backwards: Vec<_> =
        (0..count).rev().step_by(count.div_ceil(MOST_STILLS).max(LEAST_FRAMES_APART)).collect();
    let mut decoder = Decoder::new(frames)?;
    let picture = |index: usize| {
        let frame = decoder.advance_to(index)?;
        let jpeg = to_jpeg(&convert(&frame, Pixel::YUVJ420P, frame.width(), frame.height())?)?;
        Ok((frames.frames[index].tick, jpeg))
    };
    backwards.into_iter().rev().map(picture).collect()
}
