//! What the binary holds of `templates/`, and of the npm packages that those name.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use include_dir::{Dir, DirEntry, include_dir};

use crate::assemble::{MANIFEST, assemble};
use crate::manifest::Definition;
use crate::{Files, Template};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../templates");
static PACKAGES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/packages.rs"));

pub static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let templates =
        FOLDERS.dirs().filter(|folder| folder.contains(folder.path().join(MANIFEST))).map(|folder| {
            let name = folder.path().to_string_lossy();
            let contents =
                assemble(&name, files_of(folder)).unwrap_or_else(|cause| panic!("{name}: {cause}"));
            Template(Arc::new(contents))
        });
    templates.collect()
});

/// The metrics that Playproof measures in any game.
pub static METRICS: LazyLock<BTreeMap<String, Definition>> = LazyLock::new(|| {
    serde_saphyr::from_str(text("common/metrics.yaml")).expect("the embedded metrics are valid")
});

/// The scripts that any kit's game may use.
pub static COMMON: LazyLock<Files> =
    LazyLock::new(|| files_of(FOLDERS.get_dir("common/game").expect("it is embedded")));

/// The text of `templates/prompts/NAME.md`, which serves every genre.
pub fn prompt(name: &str) -> &'static str {
    text(&format!("prompts/{name}.md")).trim_end()
}

/// The path begins with `node_modules/`.
pub fn package_file(path: &str) -> Option<Bytes> {
    PACKAGES.iter().find(|(embedded, _)| *embedded == path).map(|(_, bytes)| Bytes::from_static(bytes))
}

fn text(path: &str) -> &'static str {
    FOLDERS.get_file(path).and_then(|file| file.contents_utf8()).expect("it is embedded")
}

fn files_of(folder: &'static Dir) -> Files {
    let mut files = Files::new();
    let mut entries: Vec<_> = folder.entries().iter().collect();
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(inner) => entries.extend(inner.entries()),
            DirEntry::File(file) => {
                let path = file.path().strip_prefix(folder.path()).expect("it lies in the folder");
                files.insert(path.to_string_lossy().into_owned(), Bytes::from_static(file.contents()));
            }
        }
    }
    files
}
