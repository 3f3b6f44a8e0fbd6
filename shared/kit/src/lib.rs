//! The templates embedded in the binary, and their scripts. Nothing here knows a template by name.

mod kit;
mod manifest;
mod script;
mod syntax;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

pub use kit::{Draft, Fault};
pub use manifest::{Manifest, Metric};
pub use script::ScriptError;
pub use syntax::SyntaxCheck;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates");
static CONTENTS: LazyLock<Vec<Contents>> = LazyLock::new(|| {
    FOLDERS.dirs().filter(|folder| !folder.path().ends_with(PROMPTS)).map(Contents::read).collect()
});

/// The one folder that is no template.
const PROMPTS: &str = "prompts";

/// The text of `templates/prompts/NAME.md`, which serves every genre.
pub fn prompt(name: &str) -> &'static str {
    let file = FOLDERS.get_file(format!("{PROMPTS}/{name}.md"));
    file.and_then(|file| file.contents_utf8()).expect("the prompt is embedded").trim_end()
}

/// A genre as data: a game kit, its scripts, its vocabulary and example docs.
#[derive(Debug, Clone, Copy)]
pub struct Template(&'static Contents);

#[derive(Debug)]
struct Contents {
    name: String,
    manifest: Manifest,
    files: BTreeMap<String, &'static [u8]>,
}

impl Template {
    /// In order of name.
    pub fn all() -> Vec<Self> {
        CONTENTS.iter().map(Self).collect()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|template| template.name() == name)
    }

    pub fn name(self) -> &'static str {
        &self.0.name
    }

    pub fn manifest(self) -> &'static Manifest {
        &self.0.manifest
    }

    /// What a model must know to change a game of this kit.
    pub fn guide(self) -> &'static str {
        self.file("guide.md").and_then(|guide| str::from_utf8(guide).ok()).expect("the guide is embedded")
    }

    /// Whether a model is always shown this file of a game.
    pub fn is_essential(self, path: &str) -> bool {
        self.manifest().essential.iter().any(|start| path.starts_with(start))
    }

    /// The path is relative to the template's folder.
    pub fn file(self, path: &str) -> Option<&'static [u8]> {
        self.0.files.get(path).copied()
    }

    /// Every file under a folder of the template, by its path within that folder.
    pub fn files_in(self, folder: &str) -> BTreeMap<&'static str, &'static [u8]> {
        let within = |path: &'static str| path.strip_prefix(folder)?.strip_prefix('/');
        self.0.files.iter().filter_map(|(path, bytes)| Some((within(path)?, *bytes))).collect()
    }
}

impl Contents {
    fn read(folder: &'static Dir) -> Self {
        let name = folder.path().to_string_lossy().into_owned();
        let mut files = BTreeMap::new();
        let mut entries: Vec<_> = folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(inner) => entries.extend(inner.entries()),
                DirEntry::File(file) => {
                    files.insert(file.path().to_string_lossy()[name.len() + 1..].to_owned(), file.contents());
                }
            }
        }
        let manifest =
            serde_saphyr::from_slice(files["manifest.yaml"]).expect("embedded manifests are valid");
        Self { name, manifest, files }
    }
}
