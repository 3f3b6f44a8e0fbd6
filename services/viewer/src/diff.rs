//! What differs between two versions' files.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use axum::Json;
use axum::extract::{Path, State};
use playproof_proto::RunId;
use serde::Serialize;
use similar::TextDiff;

use crate::Viewer;
use crate::error::ApiResult;
use crate::run::numbered;

const CONTEXT_LINES: usize = 3;
/// Of one file. The counts still cover all of it.
const MOST_LINES: usize = 1500;
const LONGEST_LINE: usize = 1000;
/// After this, the diff is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, Default, Serialize)]
pub struct FileDiff {
    path: String,
    /// In bytes, before and after. `None` where the version has no such file.
    sizes: (Option<usize>, Option<usize>),
    is_text: bool,
    added: usize,
    removed: usize,
    hunks: Vec<Vec<Line>>,
    is_cut: bool,
}

/// The line's number before, its number after, and its text.
type Line = (Option<usize>, Option<usize>, String);

pub async fn show(
    State(viewer): State<Viewer>,
    Path((id, from, to)): Path<(RunId, usize, usize)>,
) -> ApiResult<Json<Vec<FileDiff>>> {
    Ok(Json(between(&viewer, &id, from, to).await?))
}

pub async fn between(viewer: &Viewer, id: &RunId, from: usize, to: usize) -> Result<Vec<FileDiff>> {
    let (history, blobs) = (viewer.history(id).await?, viewer.store.blobs(id));
    let mut old = blobs.get(&numbered(&history.run, from)?.game).await?.files;
    let mut new = blobs.get(&numbered(&history.run, to)?.game).await?.files;
    let same: Vec<_> = old.extract_if(.., |path, key| new.get(path) == Some(key)).collect();
    for (path, _) in same {
        new.remove(&path);
    }
    let (old, new) = tokio::try_join!(blobs.get_files(&old), blobs.get_files(&new))?;
    let compared = tokio::task::spawn_blocking(move || {
        let paths: BTreeSet<_> = old.keys().chain(new.keys()).collect();
        let compared =
            |path: &String| compare(path, old.get(path).map(|b| &b[..]), new.get(path).map(|b| &b[..]));
        paths.into_iter().map(compared).collect()
    });
    Ok(compared.await?)
}

fn compare(path: &str, old: Option<&[u8]>, new: Option<&[u8]>) -> FileDiff {
    let sizes = (old.map(<[u8]>::len), new.map(<[u8]>::len));
    let mut file = FileDiff { path: path.to_owned(), sizes, ..FileDiff::default() };
    let [Ok(old), Ok(new)] = [old, new].map(|bytes| str::from_utf8(bytes.unwrap_or_default())) else {
        return file;
    };
    file.is_text = true;
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let mut room = MOST_LINES;
    for group in diff.grouped_ops(CONTEXT_LINES) {
        let mut hunk = Vec::new();
        for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let (before, after) = (change.old_index(), change.new_index());
            file.added += usize::from(before.is_none());
            file.removed += usize::from(after.is_none());
            let text = change.value().trim_end_matches(['\r', '\n']);
            let shown = &text[..text.floor_char_boundary(LONGEST_LINE)];
            file.is_cut |= room == 0 || shown.len() < text.len();
            if room > 0 {
                room -= 1;
                hunk.push((before.map(|index| index + 1), after.map(|index| index + 1), shown.to_owned()));
            }
        }
        file.hunks.extend(Some(hunk).filter(|hunk| !hunk.is_empty()));
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_numbers() {
        let file = compare("a.js", Some(b"a\nb\r\nc\n"), Some(b"a\nc\nd"));
        let line = |before, after, text: &str| (before, after, text.to_owned());
        let expected = [
            line(Some(1), Some(1), "a"),
            line(Some(2), None, "b"),
            line(Some(3), Some(2), "c"),
            line(None, Some(3), "d"),
        ];
        assert_eq!(
            (file.hunks.concat(), file.added, file.removed, file.is_cut),
            (expected.to_vec(), 1, 1, false)
        );
    }

    #[test]
    fn large_and_binary_files_are_counted_and_not_shown_whole() {
        let long = compare("a.js", None, Some("x\n".repeat(2 * MOST_LINES).as_bytes()));
        assert_eq!((long.added, long.hunks.concat().len(), long.is_cut), (2 * MOST_LINES, MOST_LINES, true));
        assert!(compare("a.js", None, Some("€".repeat(LONGEST_LINE).as_bytes())).is_cut);
        let picture = compare("a.png", Some(b"\x89PNG"), None);
        assert_eq!((picture.is_text, picture.sizes), (false, (Some(4), None)));
    }
}
