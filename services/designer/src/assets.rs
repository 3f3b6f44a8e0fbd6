//! Requests for generated art, whether the front matter or a model makes them.

use playproof_kit::Template;
use playproof_proto::{AssetRequest, Direction, Recipe, Shape, Spec};

/// With the slot's own words, it stays within what Hunyuan takes for a model.
const MAX_PROMPT_CHARS: usize = 700;
const MAX_SCRIPT_BYTES: usize = 32 << 10;

pub fn request(name: &str, recipe: Recipe, template: &Template) -> Result<AssetRequest, String> {
    let slots = &template.manifest().assets;
    let slot =
        slots.get(name).ok_or_else(|| match Vec::from_iter(slots.keys().map(String::as_str)).join(", ") {
            names if names.is_empty() => format!("{} draws no generated art", template.name()),
            names => format!("{} has no asset `{name}`, only {names}", template.name()),
        })?;
    let fault = match &recipe {
        Recipe::Prompt(text) | Recipe::ViaPicture(text) | Recipe::Script(text) if text.trim().is_empty() => {
            "is empty".to_owned()
        }
        Recipe::Script(text) if text.len() > MAX_SCRIPT_BYTES => {
            format!("has a script of over {} KiB", MAX_SCRIPT_BYTES >> 10)
        }
        Recipe::Prompt(text) | Recipe::ViaPicture(text) if text.chars().count() > MAX_PROMPT_CHARS => {
            format!("has a prompt of over {MAX_PROMPT_CHARS} characters")
        }
        Recipe::ViaPicture(_) if !matches!(slot.shape, Shape::Model { .. }) => {
            "is no model, so it cannot be made via a picture".to_owned()
        }
        _ => return Ok(AssetRequest { name: name.to_owned(), slot: slot.clone(), recipe }),
    };
    Err(format!("the asset `{name}` {fault}"))
}

/// A doc cannot spend the user's money, so the user is told what it asked for in vain.
pub fn note_unmade(spec: &mut Spec, direction: &Direction) {
    if direction.assets.is_none() && !spec.assets.is_empty() {
        let names = Vec::from_iter(spec.assets.iter().map(|asset| asset.name.as_str())).join(", ");
        spec.assumptions.push(format!("No art is generated for {names}, since --assets names no service."));
    }
}
