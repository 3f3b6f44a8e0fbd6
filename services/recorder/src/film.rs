//! Films part of a tape and stores the frames.

use playproof_browser::Game;
use playproof_proto::{Footage, Key, Tape};
use playproof_store::Blobs;

/// A game that faults gives the footage up to there, and one that never starts gives no frames.
pub async fn film(
    game: &Game,
    tape: &Key<Tape>,
    ticks: (u32, u32),
    label: &str,
    blobs: &Blobs,
) -> anyhow::Result<Footage> {
    let frames = game.film(&blobs.get(tape).await?, ticks, label).await?;
    let last = frames.frames.last().map_or(ticks.0, |frame| frame.tick);
    Ok(Footage {
        label: label.to_owned(),
        tape: tape.clone(),
        ticks: (ticks.0.min(last), last),
        frames: blobs.put(&frames).await?,
    })
}
