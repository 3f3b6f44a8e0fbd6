//! A prompt in the forms that its readers take.

use anyhow::Result;
use bytes::Bytes;
use playproof_proto::{Film, Part, Prompt, Sight, TICKS_PER_SECOND};
use playproof_store::Blobs;

/// Anthropic allows 100 images in a request, and other servers fewer.
const MAX_STILLS: usize = 60;
const TOKENS_A_STILL: u64 = 500;
/// Gemini's cost at five frames a second.
const TOKENS_A_VIDEO_SECOND: f64 = 1300.0;

pub(crate) enum Piece {
    Text(String),
    File { kind: &'static str, bytes: Bytes },
}

pub(crate) async fn pieces(prompt: &Prompt, sight: Sight, blobs: &Blobs) -> Result<Vec<Piece>> {
    let stride = films(prompt).map(|film| film.stills.len()).sum::<usize>().div_ceil(MAX_STILLS).max(1);
    let mut pieces = Vec::new();
    for part in &prompt.parts {
        match (part, sight) {
            (Part::Text(text), _) => pieces.push(Piece::Text(text.clone())),
            (Part::Film(film), Sight::None) => {
                pieces.push(Piece::Text(format!("The clip \"{}\" cannot be shown to you.", film.label)));
            }
            (Part::Film(film), Sight::Video) => {
                pieces.push(Piece::Text(format!("The clip \"{}\":", film.label)));
                pieces.push(Piece::File { kind: "video/mp4", bytes: blobs.get_file(&film.video).await? });
            }
            (Part::Film(film), Sight::Stills) => {
                for still in film.stills.iter().step_by(stride) {
                    pieces.push(Piece::Text(caption(film, still.tick)));
                    pieces
                        .push(Piece::File { kind: "image/jpeg", bytes: blobs.get_file(&still.image).await? });
                }
            }
        }
    }
    Ok(pieces)
}

/// A prompt as Markdown with files beside it, for an agent or a person.
#[derive(Debug)]
pub struct Document {
    pub text: String,
    pub attachments: Vec<Attachment>,
}

#[derive(Debug)]
pub struct Attachment {
    /// A plain file name, which the text mentions.
    pub name: String,
    pub bytes: Bytes,
}

impl Document {
    pub async fn of(prompt: &Prompt, blobs: &Blobs) -> Result<Self> {
        let mut sections = vec![format!("# {}", prompt.title), prompt.system.clone()];
        let mut attachments = Vec::new();
        let mut clips = 0;
        for part in &prompt.parts {
            match part {
                Part::Text(text) => sections.push(text.clone()),
                Part::Film(film) => {
                    clips += 1;
                    let video =
                        (format!("clip{clips}.mp4"), format!("The clip \"{}\":", film.label), &film.video);
                    let stills = film.stills.iter().map(|still| {
                        (
                            format!("clip{clips}-tick{:05}.jpg", still.tick),
                            caption(film, still.tick),
                            &still.image,
                        )
                    });
                    let mut lines = Vec::new();
                    for (name, caption, key) in [video].into_iter().chain(stills).collect::<Vec<_>>() {
                        lines.push(format!("- {caption} attachment {name}"));
                        attachments.push(Attachment { name, bytes: blobs.get_file(key).await? });
                    }
                    sections.push(lines.join("\n"));
                }
            }
        }
        sections.push(format!(
            "## Your answer\n\nOne JSON object with this schema:\n\n```json\n{}\n```",
            prompt.schema
        ));
        Ok(Self { text: sections.join("\n\n") + "\n", attachments })
    }
}

/// On the high side, since it is reserved against a budget. Code runs to about 3.5 bytes a token.
pub(crate) fn text_tokens(text: &str) -> u64 {
    text.len().div_ceil(3) as u64
}

pub(crate) fn prompt_tokens(prompt: &Prompt, sight: Sight) -> u64 {
    let parts = prompt.parts.iter().map(|part| match (part, sight) {
        (Part::Text(text), _) => text_tokens(text),
        (Part::Film(film), Sight::Video) => (film.seconds * TOKENS_A_VIDEO_SECOND) as u64,
        (Part::Film(film), Sight::Stills) => film.stills.len() as u64 * TOKENS_A_STILL,
        (Part::Film(_), Sight::None) => 0,
    });
    parts.sum::<u64>() + text_tokens(&prompt.system) + text_tokens(&prompt.schema)
}

fn films(prompt: &Prompt) -> impl Iterator<Item = &Film> {
    prompt.parts.iter().filter_map(|part| match part {
        Part::Film(film) => Some(film),
        Part::Text(_) => None,
    })
}

fn caption(film: &Film, tick: u32) -> String {
    format!("\"{}\" at tick {tick} ({:.1} s):", film.label, f64::from(tick) / f64::from(TICKS_PER_SECOND))
}
