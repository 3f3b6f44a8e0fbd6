//! Applies a reply's edits: all of them, or none.

use playproof_model::{Edit, fenced};
use playproof_proto::ASSETS_FILE;

use crate::{Files, Patch, TEXT_EXTENSIONS, Texts, clipped, faults, has_text_extension};

const MAX_EDITS: usize = 200;
const MAX_NEW_FILES: usize = 30;
/// How much one reply may add to a file, and to the game.
const MAX_FILE_GROWTH: usize = 256 << 10;
const MAX_GROWTH: usize = 1 << 20;
const MAX_PATH_BYTES: usize = 120;
/// There is one retry, so a rejection names every error that it can.
const ERRORS_SHOWN: usize = 12;
const NEAR_MISS_LINES: usize = 12;
const LINE_BYTES: usize = 400;

impl Files {
    /// Each edit sees the result of those before it.
    pub fn apply(&self, edits: &[Edit]) -> Result<Patch, String> {
        if edits.len() > MAX_EDITS {
            return Err(format!("it has {} edits, and the limit is {MAX_EDITS}", edits.len()));
        }
        let mut texts = self.texts.clone();
        let mut errors = Vec::new();
        for (number, edit) in (1..).zip(edits) {
            if let Err(error) = self.check_path(&edit.path, &texts).and_then(|()| apply(edit, &mut texts)) {
                errors.push(format!("edit {number} ({:?}): {error}", clipped(&edit.path, MAX_PATH_BYTES)));
            }
        }
        if errors.is_empty() {
            self.check_extent(&texts)?;
            errors = faults::introduced(self, &texts);
        }
        if !errors.is_empty() {
            errors.truncate(ERRORS_SHOWN);
            return Err(errors.join("\n\n"));
        }

        let paths = self.texts.keys().chain(texts.keys());
        let changed = paths.filter(|path| self.texts.get(*path) != texts.get(*path));
        let patch = Patch(changed.map(|path| (path.clone(), texts.get(path).cloned())).collect());
        if patch.is_empty() && !edits.is_empty() {
            return Err("the edits leave every file as it was".to_owned());
        }
        Ok(patch)
    }

    fn check_path(&self, path: &str, texts: &Texts) -> Result<(), String> {
        if path.split('/').any(|name| name.is_empty() || name.starts_with('.')) {
            return Err(
                "a path is relative to the game's folder, as in `sim/player.js`, and has no `./`, `..` \
                        or hidden name"
                    .to_owned(),
            );
        }
        if path == ASSETS_FILE {
            return Err(
                "it holds generated art, and cannot be changed; edit the code that draws it".to_owned()
            );
        }
        if self.texts.contains_key(path) {
            return Ok(());
        }
        if !has_text_extension(path) || self.game.files.contains_key(path) {
            return Err(format!("only UTF-8 text files can be changed: .{}", TEXT_EXTENSIONS.join(", .")));
        }
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-/".contains(letter);
        if path.len() > MAX_PATH_BYTES || !path.chars().all(is_plain) {
            return Err(format!(
                "a new path has at most {MAX_PATH_BYTES} of A-Z, a-z, 0-9, `.`, `_`, `-` and `/`"
            ));
        }
        // A game is exported to disks that ignore case, and where no name is both a file and a folder.
        let as_folder = |path: &str| format!("{}/", path.to_ascii_lowercase());
        let clashes = |other: &&String| {
            let (own, theirs) = (as_folder(path), as_folder(other));
            *other != path && (own.starts_with(&theirs) || theirs.starts_with(&own))
        };
        match self.game.files.keys().chain(texts.keys()).find(clashes) {
            Some(other) => Err(format!("the path clashes with {other}; use that one, or another name")),
            None => Ok(()),
        }
    }

    fn check_extent(&self, texts: &Texts) -> Result<(), String> {
        let entry = &self.game.entry;
        if self.texts.contains_key(entry) && !texts.contains_key(entry) {
            return Err(format!("{entry} is the page that opens the game, so it cannot be deleted"));
        }
        let loads_art = |texts: &Texts| texts.get(entry).is_some_and(|page| page.contains(ASSETS_FILE));
        if loads_art(&self.texts) && !loads_art(texts) {
            return Err(format!("{entry} must keep its script tag for {ASSETS_FILE}"));
        }
        let added = texts.keys().filter(|path| !self.texts.contains_key(*path)).count();
        if added > MAX_NEW_FILES {
            return Err(format!("it adds {added} files, and the limit is {MAX_NEW_FILES}"));
        }
        let mut total = 0;
        for (path, text) in texts {
            let growth = text.len().saturating_sub(self.text(path).map_or(0, str::len));
            if growth > MAX_FILE_GROWTH {
                return Err(format!("it adds over {} KiB to {path}; make it smaller", MAX_FILE_GROWTH >> 10));
            }
            total += growth;
        }
        if total > MAX_GROWTH {
            return Err(format!("it adds over {} KiB to the game; make it smaller", MAX_GROWTH >> 10));
        }
        Ok(())
    }
}

fn apply(Edit { path, find, replace }: &Edit, texts: &mut Texts) -> Result<(), String> {
    if replace.as_ref().is_some_and(|text| text.contains('\0')) {
        return Err("`replace` holds a NUL character; write it as an escape".to_owned());
    }
    let text = match (find, replace) {
        (None, None) => {
            return texts.remove(path).map(drop).ok_or("there is no such file to delete".to_owned());
        }
        (None, Some(whole)) => whole.clone(),
        (Some(find), replace) => {
            let text = texts.get(path).ok_or("there is no such file; to make one, set `find` to null")?;
            replace_once(text, find, replace.as_deref().unwrap_or_default())?
        }
    };
    texts.insert(path.clone(), text);
    Ok(())
}

fn replace_once(text: &str, find: &str, replace: &str) -> Result<String, String> {
    if find.is_empty() {
        return Err(
            "`find` is empty; quote the text to replace, or set it to null for the whole file".to_owned()
        );
    }
    // A model cannot see carriage returns, and so does not write them.
    if !text.contains(find) && text.contains("\r\n") && find.contains('\n') && !find.contains('\r') {
        return replace_once(text, &find.replace('\n', "\r\n"), &replace.replace('\n', "\r\n"));
    }
    match text.find(find).zip(text.rfind(find)) {
        Some((first, last)) if first == last => Ok(text.replacen(find, replace, 1)),
        Some((first, last)) => {
            let line = |at: usize| text[..at].matches('\n').count() + 1;
            Err(format!(
                "`find` occurs more than once, first on line {} and last on line {}; add the text around it until \
                 it is unique",
                line(first),
                line(last)
            ))
        }
        None => Err(format!("`find` does not occur in the file. {}", near_miss(text, find))),
    }
}

/// The lines that are most like the longest line of `find`, with as many around them as it has.
fn near_miss(text: &str, find: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| clipped(line, LINE_BYTES)).collect();
    let wanted: Vec<_> = find.lines().map(|line| clipped(line.trim(), LINE_BYTES)).collect();
    let (offset, longest) =
        wanted.iter().enumerate().max_by_key(|(_, line)| line.len()).expect("`find` is not empty");
    let likeness = lines.iter().map(|line| strsim::sorensen_dice(line, longest)).enumerate();
    let Some((nearest, _)) =
        likeness.filter(|(_, likeness)| *likeness > 0.4).max_by(|a, b| a.1.total_cmp(&b.1))
    else {
        return "Nothing in it is close; copy the text from the file, after any earlier edits.".to_owned();
    };
    let first = nearest.saturating_sub(offset.min(NEAR_MISS_LINES / 2));
    let shown = &lines[first..lines.len().min(first + wanted.len().min(NEAR_MISS_LINES))];
    format!(
        "Copy it exactly, spaces included. The nearest text is at line {}:\n{}",
        first + 1,
        fenced(&shown.join("\n"))
    )
}
