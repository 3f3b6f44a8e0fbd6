//! Which model plays which role, and what they may spend.

use std::collections::BTreeMap;

use playproof_model::{BUILTIN, Catalog};
use playproof_proto::{AssetPlan, Budget, Casting, ModelRole, Problem};
use playproof_settings::Settings;

use crate::args::BudgetArgs;

const DEFAULT_TOKENS: u64 = 2_000_000;

pub fn catalog(settings: &Settings) -> Result<Catalog, Problem> {
    Ok(Catalog::new(settings.models.clone(), playproof_settings::variables()?))
}

/// `model` takes each of `roles` that neither `by_role` nor a `ROLE=MODEL` flag gives to another.
pub fn cast(
    roles: &[ModelRole],
    model: &str,
    mut by_role: BTreeMap<ModelRole, String>,
    flags: &[String],
    settings: &Settings,
) -> Result<BTreeMap<ModelRole, Casting>, Problem> {
    for flag in flags {
        let named = |(name, model): (&str, &str)| {
            let role = roles.iter().find(|role| role.to_string().eq_ignore_ascii_case(name))?;
            Some((*role, model.to_owned()))
        };
        let (role, model) = flag.split_once('=').and_then(named).ok_or_else(|| {
            let names: Vec<_> = roles.iter().map(ModelRole::to_string).collect();
            Problem::new(
                format!("--role {flag} is not ROLE=MODEL"),
                format!("the roles are {}", names.join(", ")),
            )
        })?;
        by_role.insert(role, model);
    }
    let names = roles.iter().map(|role| (*role, by_role.get(role).map_or(model, String::as_str)));
    let catalog = Catalog::new(settings.models.clone(), []);
    names
        .filter(|(_, name)| *name != BUILTIN)
        .map(|(role, name)| Ok((role, catalog.casting(name)?)))
        .collect()
}

/// The asset services that the flags name, or else the settings.
pub fn assets(
    names: Option<Vec<String>>,
    limit: Option<u32>,
    settings: &Settings,
) -> Result<Option<AssetPlan>, Problem> {
    let names = names.or(settings.assets.clone()).unwrap_or_default();
    let limit = limit.or(settings.max_assets).unwrap_or(playproof_assets::DEFAULT_LIMIT);
    playproof_assets::plan(&names, limit, &Catalog::new(settings.models.clone(), []))
}

/// Whether this process could call every model of the cast.
pub fn check_keys(cast: &BTreeMap<ModelRole, Casting>, settings: &Settings) -> Result<(), Problem> {
    cast.values().try_for_each(|casting| catalog(settings)?.check(&casting.model))
}

pub fn usual_budget(settings: &Settings) -> Budget {
    Budget { tokens: settings.max_tokens.unwrap_or(DEFAULT_TOKENS), dollars: settings.max_cost }
}

/// `base` with what the flags change.
pub fn budget(
    args: &BudgetArgs,
    base: Budget,
    cast: &BTreeMap<ModelRole, Casting>,
) -> Result<Budget, Problem> {
    let budget =
        Budget { tokens: args.max_tokens.unwrap_or(base.tokens), dollars: args.max_cost.or(base.dollars) };
    let Some(dollars) = budget.dollars else { return Ok(budget) };
    if !(0.0..f64::INFINITY).contains(&dollars) {
        return Err(Problem::new(
            format!("the cost limit is {dollars}"),
            "give an amount in dollars, such as 2.50",
        ));
    }
    match cast.values().find(|casting| casting.price.is_none() && casting.model != playproof_model::INBOX) {
        None => Ok(budget),
        Some(Casting { model, .. }) => Err(Problem::new(
            format!("a cost limit needs the price of {model}"),
            format!(
                "under [models.\"{model}\"] in playproof.toml, set price = {{ input = 1.25, output = 10 }}, in dollars for a million tokens"
            ),
        )),
    }
}
