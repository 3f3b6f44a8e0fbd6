//! How the builder and the fixer have a model change a game: what it is shown, and what its edits must obey.
//!
//! Every error text here goes back to the model, so it says how to mend the edit.

mod commission;
mod edits;
mod faults;
mod listing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use playproof_proto::{ASSETS_FILE, Candidate, Game, content_hash};
use playproof_store::{Blobs, StoreError};

pub use commission::{Commission, Note, POLISH, Proposal, design, guidance};
pub use listing::MAX_READ_BYTES;

/// What a model may read and write.
const TEXT_EXTENSIONS: [&str; 15] = [
    "html", "htm", "js", "mjs", "css", "json", "svg", "xml", "tmx", "csv", "txt", "md", "glsl", "vert",
    "frag",
];

/// What a model is shown in place of megabytes of base64.
const ASSETS_OUTLINE: &str = "// Generated art, as a data: URL for each slot that was made. It cannot be shown or changed.\nconst ASSETS = {};\n";

/// By path.
type Texts = BTreeMap<String, String>;

/// A game, with the text of its text files.
#[derive(Debug, Clone)]
pub struct Files {
    pub game: Game,
    texts: Texts,
}

/// The new text of each file that changes, or `None` for one that is deleted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Patch(BTreeMap<String, Option<String>>);

impl Files {
    pub async fn load(game: Game, blobs: &Blobs) -> Result<Self, StoreError> {
        let mut keys = game.files.clone();
        keys.retain(|path, _| has_text_extension(path));
        let assets = keys.remove_entry(ASSETS_FILE).map(|(path, _)| (path, ASSETS_OUTLINE.into()));
        let files = blobs.get_files(&keys).await?.into_iter().chain(assets);
        let texts = files.filter_map(|(path, bytes)| Some((path, String::from_utf8(bytes.into()).ok()?)));
        Ok(Self { game, texts: texts.collect() })
    }

    /// The text files, in order of path.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.texts.get(path).map(String::as_str)
    }

    /// Whether the patch would turn these files into that game.
    pub fn becomes(&self, patch: &Patch, other: &Game) -> bool {
        let hashes = |game: &Game| -> BTreeMap<_, _> {
            game.files.iter().map(|(path, key)| (path.clone(), key.hash().to_owned())).collect()
        };
        let mut patched = hashes(&self.game);
        for (path, text) in &patch.0 {
            match text {
                Some(text) => patched.insert(path.clone(), content_hash(text.as_bytes())),
                None => patched.remove(path),
            };
        }
        patched == hashes(other)
    }

    pub async fn store(&self, proposal: Proposal, blobs: &Blobs) -> Result<Candidate, StoreError> {
        let mut game = self.game.clone();
        game.files.retain(|path, _| !proposal.patch.0.contains_key(path));
        let written = proposal.patch.0.into_iter().filter_map(|(path, text)| Some((path, text?.into())));
        game.files.extend(blobs.put_files(written.collect()).await?);
        let notes = proposal.notes.iter().map(Note::to_string).collect();
        Ok(Candidate { game: blobs.put(&game).await?, hash: game.hash(), notes })
    }
}

impl Patch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

fn has_text_extension(path: &str) -> bool {
    TEXT_EXTENSIONS.contains(&extension(path).as_str())
}

fn is_script(path: &str) -> bool {
    matches!(extension(path).as_str(), "js" | "mjs")
}

fn is_page(path: &str) -> bool {
    matches!(extension(path).as_str(), "html" | "htm")
}

fn clipped(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
