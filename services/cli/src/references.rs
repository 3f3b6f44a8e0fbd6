//! Finds the files and folders that a page, script or style sheet names.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// Text between the delimiters that surround a path in HTML, CSS, JSON and JavaScript.
static CANDIDATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"["'`(}]([^"'`()<>{}$?#*=;:\\\n]{1,200})|=([\w./-]{1,200})"#).expect("the pattern is valid")
});

/// Paths relative to `root` that `file` may refer to. They need not exist.
pub fn find(root: &Path, page: &str, file: &str, bytes: &[u8]) -> BTreeSet<String> {
    let Ok(text) = str::from_utf8(bytes) else { return BTreeSet::new() };
    let found = CANDIDATE.captures_iter(text).filter_map(|groups| groups.get(1).or(groups.get(2)));
    let words: BTreeSet<&str> = found.map(|word| word.as_str().trim()).collect();
    // A script's URLs start from the page; a style sheet's and a module's start from the file itself.
    let folders = BTreeSet::from([parent(file), parent(page)]);
    let mut paths = BTreeSet::new();
    for folder in folders {
        // Comparing with a listing spares a look at the disk for each string of a large bundle.
        let siblings = names_in(&root.join(folder));
        let may_exist = |word: &&&str| word.contains('/') || siblings.contains(&word.replace("%20", " "));
        let numbered = siblings.iter().map(String::as_str).filter(|name| is_numbered(name, &words));
        let named = words.iter().filter(may_exist).copied().chain(numbered);
        paths.extend(named.filter_map(|word| join(folder, &word.replace("%20", " "))));
        // `"maps/level" + n` needs some file of that folder.
        let prefixes =
            words.iter().filter_map(|word| word.rsplit_once('/')).filter(|(_, last)| !last.contains('.'));
        paths.extend(prefixes.filter_map(|(prefix, _)| join(folder, prefix)));
    }
    paths.retain(|path| path != "node_modules" && path != parent(page));
    paths
}

/// Resolves `.` and `..`. `None` for the root itself, and for a path that leaves it.
pub fn join(folder: &str, reference: &str) -> Option<String> {
    let start = if reference.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in start.split('/').chain(reference.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    (!parts.is_empty()).then(|| parts.join("/"))
}

/// Whether the text could spell this name as `"level" + n + ".json"`.
fn is_numbered(name: &str, words: &BTreeSet<&str>) -> bool {
    let Some(dot) = name.rfind('.') else { return false };
    let stem = name[..dot].trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < dot && words.contains(stem) && words.contains(&name[dot..])
}

fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn names_in(folder: &Path) -> BTreeSet<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}
