//! The one place where a user's file becomes text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use playproof_proto::Problem;

const MAX_MEGABYTES: u64 = 4;

/// Reads UTF-8, or UTF-16 with a byte-order mark. `what` names the file in errors, as in "design doc".
pub fn read_text(path: &Path, what: &str) -> Result<String, Problem> {
    let problem =
        |state: &str, hint: &str| Problem::new(format!("the {what} {} {state}", path.display()), hint);
    let mut bytes = Vec::new();
    let limit = MAX_MEGABYTES << 20;
    if let Err(error) = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
        return Err(match error.kind() {
            ErrorKind::NotFound => problem("does not exist", "check the path"),
            ErrorKind::IsADirectory => problem("is a folder", "name a file in it"),
            _ => problem(&format!("cannot be read: {error}"), "check the path and its permissions"),
        });
    }
    if bytes.len() as u64 > limit {
        return Err(problem(&format!("is over the limit of {MAX_MEGABYTES} MB"), "is it the right file?"));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || text.contains('\0') {
        return Err(problem("is binary, or text that is not UTF-8", "save it as plain text in UTF-8"));
    }
    Ok(text.into_owned())
}
