//! A game's files as a prompt shows them: some whole, and the rest in outline.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use playproof_model::{fenced, quoted_section, section};
use playproof_proto::Part;
use regex::Regex;
use similar::TextDiff;

use crate::{Files, clipped, faults, is_page, is_script};

/// How much is shown whole unasked, and how much more on request.
const MAX_SHOWN_BYTES: usize = 120 << 10;
pub const MAX_READ_BYTES: usize = 240 << 10;
const MAX_OUTLINED_FILES: usize = 200;
const MAX_OUTLINED_NAMES: usize = 24;
const MAX_DIFF_BYTES: usize = 8 << 10;

static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?m-u)^(?:export )?(?:default )?(?:async )?(?:function|class|const|let|var) ([\w$]{1,60})";
    Regex::new(pattern).expect("it is valid")
});

impl Files {
    /// Whether any of the game's code is small enough for a model to read.
    pub fn has_readable_code(&self) -> bool {
        self.texts().any(|(path, text)| {
            text.len() <= MAX_READ_BYTES
                && (is_script(path) || is_page(path) && faults::has_inline_script(text))
        })
    }

    /// The wanted files that fit, whole, and a line for each of the others.
    pub(crate) fn listing(&self, wanted: &[&str]) -> Vec<Part> {
        let (mut shown, mut room) = (BTreeSet::new(), MAX_SHOWN_BYTES);
        let mut parts = Vec::new();
        for &path in wanted {
            if let Some(text) = self.text(path).filter(|text| text.len() <= room && shown.insert(path)) {
                room -= text.len();
                parts.push(whole(path, text));
            }
        }
        let mut others: Vec<_> =
            self.game.files.keys().filter(|path| !shown.contains(path.as_str())).collect();
        others.sort_by_key(|path| !is_script(path));
        let left_out = others.len().saturating_sub(MAX_OUTLINED_FILES);
        let outlines = others.into_iter().take(MAX_OUTLINED_FILES).map(|path| self.outline(path));
        let more = (left_out > 0).then(|| format!("and {left_out} more"));
        parts.extend(quoted_section("Other files, with the names that they declare", outlines.chain(more)));
        parts
    }

    /// The files that a model asked for.
    pub(crate) fn reading(&self, paths: &[String]) -> Result<Vec<Part>, String> {
        let mut room = MAX_READ_BYTES;
        let read = |path: &String| {
            let text = self
                .text(path)
                .ok_or_else(|| format!("`read` names {path:?}, which is no text file of the game"))?;
            let too_much = || format!("`read` asks for over {} KiB; ask for less", MAX_READ_BYTES >> 10);
            room = room.checked_sub(text.len()).ok_or_else(too_much)?;
            Ok(whole(path, text))
        };
        BTreeSet::from_iter(paths).into_iter().map(read).collect()
    }

    /// The start of a unified diff from these files to the others.
    pub fn diff(&self, other: &Self) -> String {
        let mut diff = String::new();
        for path in BTreeSet::from_iter(self.texts.keys().chain(other.texts.keys())) {
            let (old, new) = (self.text(path).unwrap_or_default(), other.text(path).unwrap_or_default());
            if old != new {
                diff += &TextDiff::from_lines(old, new)
                    .unified_diff()
                    .context_radius(1)
                    .header(path, path)
                    .to_string();
            }
        }
        let rest = if diff.len() > MAX_DIFF_BYTES { "\n(and more)" } else { "" };
        format!("{}{rest}", clipped(&diff, MAX_DIFF_BYTES))
    }

    fn outline(&self, path: &str) -> String {
        let Some(text) = self.text(path) else { return format!("{path} (not text)") };
        let declarations = DECLARATION.captures_iter(text).take(MAX_OUTLINED_NAMES);
        let names: Vec<_> = declarations.map(|declaration| declaration[1].to_owned()).collect();
        format!("{path} ({} KiB) {}", text.len().div_ceil(1024), names.join(", ")).trim_end().to_owned()
    }
}

fn whole(path: &str, text: &str) -> Part {
    section(&format!("The file {path:?}"), &fenced(text))
}
