//! What the model is told of generated art, and what it may ask for.

use playproof_kit::{Template, prompt};
use playproof_model::section;
use playproof_proto::{AssetPlan, AssetRequest, Part, Recipe, Shape, Spec};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::assets::request;
use crate::front_matter;

#[derive(Deserialize, JsonSchema)]
pub struct Artwork {
    pub slot: String,
    pub how: How,
    /// The prompt or the script. Empty for `keep`.
    #[serde(default)]
    pub text: String,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum How {
    Prompt,
    ViaPicture,
    Script,
    Keep,
}

pub fn offer(plan: &AssetPlan, templates: &[Template], previous: Option<&Spec>) -> Part {
    let mut lines = vec![format!("{}\n\nAsk for at most {}. The slots are:\n", prompt("assets"), plan.limit)];
    for template in templates {
        for (name, slot) in &template.manifest().assets {
            let is_possible = |recipe: fn(String) -> Recipe| {
                request(name, recipe("text".to_owned()), template)
                    .is_ok_and(|request| plan.maker(&request).is_ok())
            };
            let ways = [
                ("prompt", Recipe::Prompt as fn(_) -> _),
                ("via_picture", Recipe::ViaPicture),
                ("script", Recipe::Script),
            ];
            let ways = Vec::from_iter(ways.into_iter().filter(|way| is_possible(way.1)).map(|way| way.0))
                .join(" or ");
            let shape = match slot.shape {
                Shape::Picture { width, height } => format!("a picture of {width}×{height} pixels"),
                Shape::Sprite { width, height } => format!("a sprite within {width}×{height} pixels"),
                Shape::Model { triangles, .. } => format!("a model of up to {triangles} triangles"),
            };
            if !ways.is_empty() {
                lines.push(format!("- {name} in {}: {shape}, by {ways}. {}", template.name(), slot.about));
            }
        }
    }
    for AssetRequest { name, recipe, .. } in previous.iter().flat_map(|spec| &spec.assets) {
        lines.push(format!("\nThe earlier spec has the {name}: {recipe:?}"));
    }
    section("Generated art", &lines.join("\n"))
}

/// Gives the spec the front matter's assets, word for word, and then the model's for other slots.
pub fn settle(
    spec: &mut Spec,
    artworks: &[Artwork],
    template: &Template,
    plan: Option<&AssetPlan>,
    previous: Option<&Spec>,
) -> Result<(), String> {
    for asked in front_matter::split(&spec.doc).iter().flat_map(|(matter, _)| matter.assets(template)) {
        match asked {
            Ok(request) => spec.assets.push(request),
            Err(problem) => spec.assumptions.push(format!("No art is generated for {problem}.")),
        }
    }
    let Some(plan) = plan else { return Ok(()) };
    let stated = spec.assets.len();
    for Artwork { slot, how, text } in artworks {
        if spec.assets.iter().any(|asset| asset.name == *slot) {
            continue;
        }
        let recipe = match how {
            How::Prompt => Recipe::Prompt(text.clone()),
            How::ViaPicture => Recipe::ViaPicture(text.clone()),
            How::Script => Recipe::Script(text.clone()),
            How::Keep => {
                let kept = previous.iter().flat_map(|spec| &spec.assets).find(|asset| asset.name == *slot);
                kept.ok_or_else(|| format!("no earlier spec has the asset `{slot}` to keep"))?.recipe.clone()
            }
        };
        let request = request(slot, recipe, template)?;
        plan.maker(&request).map_err(|lack| format!("the asset `{slot}` cannot be made that way: {lack}"))?;
        spec.assets.push(request);
    }
    if spec.assets.len() > stated.max(plan.limit as usize) {
        return Err(format!(
            "it has {} assets, with the front matter's, and the limit is {}",
            spec.assets.len(),
            plan.limit
        ));
    }
    Ok(())
}
