//! From the names that the user gave to a plan for the run.

use std::path::Path;

use playproof_model::Catalog;
use playproof_proto::{AssetPlan, Problem};

use crate::Blender;
use crate::vendors::makes_models;

pub const DEFAULT_LIMIT: u32 = 8;
const HUNYUAN: [&str; 2] = ["hunyuan/hy-image-v3", "hunyuan/hy-3d-3.1"];

/// Of two services that make the same kind, the first is used. `None` when none is named.
pub fn plan(names: &[String], limit: u32, catalog: &Catalog) -> Result<Option<AssetPlan>, Problem> {
    let mut plan = AssetPlan { limit, ..AssetPlan::default() };
    for name in names {
        let services = match name.trim() {
            "blender" => {
                plan.scripts = true;
                continue;
            }
            "hunyuan" => HUNYUAN.to_vec(),
            name => vec![name],
        };
        for name in services {
            let maker =
                if makes_models(&catalog.endpoint(name)?) { &mut plan.models } else { &mut plan.pictures };
            maker.get_or_insert(name.to_owned());
        }
    }
    Ok((!names.is_empty()).then_some(plan))
}

/// Whether this process has the keys, and what scripts need.
pub async fn check(plan: &AssetPlan, catalog: &Catalog, blender: Option<&Path>) -> Result<(), Problem> {
    plan.services().try_for_each(|name| catalog.endpoint(name)?.check_key())?;
    if plan.scripts {
        Blender::find(blender).await?;
    }
    Ok(())
}
