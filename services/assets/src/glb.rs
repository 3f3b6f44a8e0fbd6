//! Reads a binary glTF file as far as is needed to trust and describe it.

use serde_json::Value;

const TRIANGLES_MODE: u64 = 4;

/// An error reads on from "the file".
pub fn triangles(bytes: &[u8]) -> Result<u64, String> {
    let model = description(bytes).ok_or("is not a whole GLB model")?;
    let list = |name: &str| model[name].as_array().into_iter().flatten();
    let is_outside = |part: &Value| part["uri"].as_str().is_some_and(|uri| !uri.starts_with("data:"));
    if list("buffers").chain(list("images")).any(is_outside) {
        return Err("refers to other files".to_owned());
    }
    let meshes = list("nodes")
        .filter_map(|node| model["meshes"][node["mesh"].as_u64()? as usize]["primitives"].as_array());
    let corners = meshes
        .flatten()
        .filter(|part| part["mode"].as_u64().is_none_or(|mode| mode == TRIANGLES_MODE))
        .filter_map(|part| {
            let accessor = part["indices"].as_u64().or(part["attributes"]["POSITION"].as_u64())?;
            model["accessors"][accessor as usize]["count"].as_u64()
        });
    match corners.fold(0, u64::saturating_add) / 3 {
        0 => Err("has no triangles".to_owned()),
        count => Ok(count),
    }
}

fn description(bytes: &[u8]) -> Option<Value> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let is_whole = bytes.starts_with(b"glTF") && word(4)? == 2 && word(8)? == bytes.len();
    let json = bytes.get(16..)?.strip_prefix(b"JSON").filter(|_| is_whole)?;
    serde_json::from_slice(json.get(..word(12)?)?).ok()
}
