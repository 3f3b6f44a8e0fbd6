//! The roles in which a model plays, watches and compares. All that it says is tested before it counts.

mod critique;
mod digest;
mod player;
mod review;

use anyhow::anyhow;
use playproof_model::{Conversation, Halt, fenced, section};
use playproof_proto::{Clip, Film, Game, Key, Output, Part, TICKS_PER_SECOND, Task};

pub use critique::critique;
pub use player::coach;
pub use review::review;

/// The clips of one version, ready to be shown. `prefix` goes before each label.
async fn films(
    clips: &[Clip],
    game: &Key<Game>,
    prefix: &str,
    conversation: &mut Conversation<'_>,
) -> Result<Vec<Part>, Halt> {
    let version = conversation.blobs.get(game).await?.hash();
    let outputs = conversation.need(clips.iter().map(|clip| Task::Stills(clip.frames.clone())).collect())?;
    let film = |(clip, output): (&Clip, &Output)| {
        let Output::Stills(stills) = output else {
            return Err(anyhow!("the media stage gave no stills").into());
        };
        let label = format!("{prefix}{}", clip.label);
        Ok(Part::Film(Film {
            identity: format!("{label} {version} {} {:?}", clip.tape.hash(), clip.ticks),
            label,
            video: clip.video.clone(),
            seconds: f64::from(clip.ticks.1 - clip.ticks.0) / f64::from(TICKS_PER_SECOND),
            stills: stills.clone(),
        }))
    };
    clips.iter().zip(outputs).map(film).collect()
}

fn doc_section(doc: &str) -> Part {
    section("The design doc, with the user's notes at its end", &fenced(doc))
}
