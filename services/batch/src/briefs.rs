//! A JSON Lines file, with one input on each line.

use std::path::Path;

use playproof_proto::Problem;
use playproof_settings::read_text;
use serde_json::{Map, Value};

use crate::sources::{Doc, Found, Wanted};

const FORM: &str =
    r#"write one object on each line, as in {"id": "frog", "brief": "A platformer with 8 coins."}"#;

/// `file` is its name in the batch. Keys that mean nothing here are the data set's own, and are ignored.
pub fn read(path: &Path, file: &str) -> Result<Vec<Found>, Problem> {
    let text = read_text(path, "file of briefs")?;
    let folder = path.parent().unwrap_or(path);
    let found = (1..).zip(values(&text)).map(|(ordinal, (place, value)): (usize, _)| {
        let record = value.and_then(record);
        let id = record.as_ref().ok().and_then(id);
        let wanted = record.and_then(|record| wanted(&record, folder));
        Found {
            name: id.unwrap_or_else(|| format!("{file}#{ordinal}")),
            wanted: wanted.map_err(|cause| Problem::new(format!("{file}, {place} {cause}"), FORM)),
        }
    });
    let found: Vec<Found> = found.collect();
    if found.iter().any(|found| found.wanted.is_ok()) {
        return Ok(found);
    }
    let first = found.into_iter().find_map(|found| found.wanted.err());
    Err(first.unwrap_or_else(|| Problem::new(format!("{file} is empty"), FORM)))
}

/// Each with its place in the file. One array will do in place of lines.
fn values(text: &str) -> Vec<(String, Result<Value, String>)> {
    if let Ok(items) = serde_json::from_str::<Vec<Value>>(text) {
        return (1..)
            .zip(items)
            .map(|(number, item): (usize, _)| (format!("item {number}"), Ok(item)))
            .collect();
    }
    // Files that were joined end to end have a byte-order mark in the middle.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    let parse = |(number, line): (usize, &str)| {
        let invalid = |error: serde_json::Error| format!("is not valid JSON, at column {}", error.column());
        (format!("line {number}"), serde_json::from_str(line).map_err(invalid))
    };
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

fn record(value: Value) -> Result<Map<String, Value>, String> {
    match value {
        Value::Object(record) => {
            Ok(record.into_iter().map(|(key, value)| (key.trim().to_lowercase(), value)).collect())
        }
        Value::String(brief) => Ok(Map::from_iter([("brief".to_owned(), brief.into())])),
        _ => Err("is not an object".to_owned()),
    }
}

fn id(record: &Map<String, Value>) -> Option<String> {
    let text = match record.get("id")? {
        Value::String(id) => id.trim().to_owned(),
        Value::Number(id) => id.to_string(),
        _ => return None,
    };
    Some(text).filter(|id| !id.is_empty())
}

fn wanted(record: &Map<String, Value>, folder: &Path) -> Result<Wanted, String> {
    let field = |key: &str| match record.get(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
        Some(_) => Err(format!("has a `{key}` that is not a string")),
    };
    let game = field("game")?.map(|path| folder.join(path));
    let doc = match (field("brief")?, field("doc")?) {
        (Some(_), Some(_)) => return Err("has both a `brief` and a `doc`".to_owned()),
        (None, None) if game.is_none() => return Err("has no `brief`, `doc` or `game`".to_owned()),
        (brief, path) => brief.map(Doc::Brief).or(path.map(|path| Doc::File(folder.join(path)))),
    };
    Ok(Wanted { doc, game, template: field("template")? })
}
