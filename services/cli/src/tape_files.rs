//! The tapes that `test --tape` is given: saved in the viewer, or written by `report --evidence`.

use std::path::{Path, PathBuf};

use playproof_proto::codec::FORMAT;
use playproof_proto::{Problem, SavedTape};
use playproof_settings::read_text;
use serde::Deserialize;

const HINT: &str =
    "save a tape on the viewer's Play page, or take one from `playproof report RUN --evidence DIR`";

#[derive(Deserialize)]
struct TapeFile {
    format: u32,
    #[serde(flatten)]
    saved: SavedTape,
}

pub fn read_tapes(paths: &[PathBuf]) -> Result<Vec<SavedTape>, Problem> {
    if paths.len() > SavedTape::MOST {
        let cause = format!("{} tapes are too many", paths.len());
        return Err(Problem::new(cause, format!("the limit is {}", SavedTape::MOST)));
    }
    let mut tapes: Vec<SavedTape> = Vec::new();
    for path in paths {
        let mut saved = read_tape(path)?;
        // Clips are told apart by name.
        if tapes.iter().any(|known| known.name == saved.name) {
            saved.name += &format!(" {}", tapes.len() + 1);
        }
        tapes.push(saved);
    }
    Ok(tapes)
}

fn read_tape(path: &Path) -> Result<SavedTape, Problem> {
    let refuse = |why: String| Problem::new(format!("cannot play the tape {}: {why}", path.display()), HINT);
    let TapeFile { format, saved } =
        serde_json::from_str(&read_text(path, "tape")?).map_err(|error| refuse(error.to_string()))?;
    if format != FORMAT {
        return Err(refuse(format!("its format is {format}, and this Playproof reads {FORMAT}")));
    }
    saved.check().map_err(refuse)?;
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let name = file.trim_end_matches(".json").trim_end_matches(".tape").chars().take(40).collect();
    Ok(SavedTape { name, ..saved })
}
