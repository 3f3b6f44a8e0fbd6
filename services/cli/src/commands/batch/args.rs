//! The grammar of `batch` and `compare`, and the terms that it comes to.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use playproof_model::BUILTIN;
use playproof_proto::{Budget, Entrant, Limits, ModelRole, Problem, Severity, Terms};
use playproof_settings::Settings;

use crate::args::{BudgetArgs, severities};
use crate::casting;
use crate::commands::submit;

/// Time in the queue would count against a limit on time, so only rounds and tokens bound a batch's runs.
const NO_TIME_LIMIT: u64 = u32::MAX as u64;
pub const MAX_RUNS: usize = 100_000;

#[derive(Debug, Args)]
pub struct BatchArgs {
    /// Docs, games, folders or globs of them, or a .jsonl file of briefs
    #[arg(required = true, value_name = "DOC|DIR")]
    pub paths: Vec<PathBuf>,
    /// The models to compare; each builds and fixes every doc [default: builtin]
    #[arg(long, env = "PLAYPROOF_MODEL", value_delimiter = ',')]
    pub model: Vec<String>,
    /// Who designs, plays, critiques and reviews for all of them
    #[arg(long, value_name = "MODEL", default_value = BUILTIN)]
    pub judge: String,
    /// Run everything once with each of these seeds [default: 1]
    #[arg(long, env = "PLAYPROOF_SEED", value_name = "N", value_delimiter = ',')]
    pub seed: Vec<u32>,
    /// Use this many seeds, counting up from --seed
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=MAX_RUNS as i64))]
    pub seeds: Option<u32>,
    /// A template's name, or a folder that holds one [default: chosen from each doc]
    #[arg(long, env = "PLAYPROOF_TEMPLATE")]
    pub template: Option<String>,
    /// A YAML file with the target score, weights and checks of your own
    #[arg(long, env = "PLAYPROOF_RUBRIC", value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// The most fixing rounds; a model uses them all, even past the target [default: 5, until the target]
    #[arg(long, env = "PLAYPROOF_ROUNDS", value_name = "N")]
    pub rounds: Option<u32>,
    /// End a run after this many rounds in a row without gain [default: 3]
    #[arg(long, env = "PLAYPROOF_PLATEAU", value_name = "N")]
    pub plateau: Option<NonZeroU32>,
    /// Fixes that a model tries in each round [default: 1]
    #[arg(long, env = "PLAYPROOF_CANDIDATES", value_name = "N")]
    pub candidates: Option<NonZeroU32>,
    /// One critic for each clip, and a lead who merges what they say
    #[arg(long, env = "PLAYPROOF_PANEL", value_parser = clap::builder::BoolishValueParser::new())]
    pub panel: bool,
    /// Fail a game without a doc on a confirmed finding of this severity or above
    #[arg(long, default_value = "medium", value_name = "SEVERITY", ignore_case = true, value_parser = severities())]
    pub fail_on: Severity,
    /// Ask models again, and take no reply from the cache
    #[arg(long)]
    pub fresh: bool,
    /// Stop a run before its model calls pass this many tokens [default: 2000000]
    #[arg(long, env = "PLAYPROOF_MAX_TOKENS", value_name = "N")]
    pub max_tokens: Option<u64>,
    /// The most that the whole batch may cost; each model needs a price in playproof.toml
    #[arg(long, env = "PLAYPROOF_MAX_COST", value_name = "DOLLARS")]
    pub max_cost: Option<f64>,
    /// Check the inputs and list the runs, and store nothing
    #[arg(long, conflicts_with_all = ["csv", "html"])]
    pub dry_run: bool,
    /// Print the batch's id and return, leaving it to the workers on --nats
    #[arg(long, conflicts_with_all = ["csv", "html"])]
    pub detach: bool,
    #[command(flatten)]
    pub files: FileArgs,
}

#[derive(Debug, Default, Args)]
pub struct FileArgs {
    /// Also write the results as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Also write the results as one HTML file
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CompareArgs {
    /// The baseline: a batch's id, the end of one, or `last`, perhaps with one of its models
    #[arg(value_name = "BATCH[:MODEL]")]
    pub a: String,
    /// What to set beside it
    #[arg(value_name = "BATCH[:MODEL]")]
    pub b: String,
    #[command(flatten)]
    pub files: FileArgs,
}

impl BatchArgs {
    /// `[roles]` in the settings are not used: they would let a model vary the judging.
    pub fn terms(&self, settings: &Settings) -> Result<Terms, Problem> {
        let entrant = |name: &str| {
            let (name, role) = (name.trim(), ModelRole::Builder);
            let mut cast = casting::cast(&[role], name, BTreeMap::new(), &[], settings)?;
            Ok(Entrant { name: name.to_owned(), casting: cast.remove(&role) })
        };
        let names = or_else(&self.model, settings.model.clone().unwrap_or_else(|| BUILTIN.to_owned()));
        let models: Vec<Entrant> = names.iter().map(|name| entrant(name)).collect::<Result<_, Problem>>()?;
        let terms = Terms {
            judge: entrant(&self.judge)?,
            seeds: self.all_seeds(settings)?,
            rubric: submit::rubric(self.rubric.as_deref(), settings)?,
            limits: Limits { seconds: NO_TIME_LIMIT, ..submit::limits(self.rounds, self.plateau, settings) },
            fail_on: self.fail_on,
            budget: casting::usual_budget(settings),
            candidates: submit::candidates(self.candidates, settings)?,
            panel: self.panel || settings.panel == Some(true),
            fresh: self.fresh,
            models,
        };
        let budget = budget(&BudgetArgs { max_tokens: self.max_tokens, max_cost: self.max_cost }, &terms)?;
        Ok(Terms { budget, ..terms })
    }

    fn all_seeds(&self, settings: &Settings) -> Result<Vec<u64>, Problem> {
        let named: Vec<u64> =
            or_else(&self.seed, settings.seed.unwrap_or(1)).into_iter().map(Into::into).collect();
        match (self.seeds, named.as_slice()) {
            (None, _) => Ok(named),
            (Some(count), &[first]) => Ok((first..first + u64::from(count)).collect()),
            (Some(_), _) => Err(Problem::new(
                "--seeds counts up from one seed, and --seed names several",
                "give --seeds 3, or --seed 1,2,3",
            )),
        }
    }
}

/// The terms' budget with what the flags change. A cap on cost needs every model's price.
pub fn budget(args: &BudgetArgs, terms: &Terms) -> Result<Budget, Problem> {
    let mut budget = casting::budget(args, terms.budget, &BTreeMap::new())?;
    for cast in casts(terms) {
        budget = casting::budget(args, budget, &cast)?;
    }
    Ok(budget)
}

/// Each model that the batch may call, as a cast of one.
pub fn casts(terms: &Terms) -> impl Iterator<Item = BTreeMap<ModelRole, playproof_proto::Casting>> {
    let castings = terms.models.iter().chain([&terms.judge]).filter_map(|entrant| entrant.casting.clone());
    castings.map(|casting| [(ModelRole::Builder, casting)].into())
}

/// Without repeats, and never empty.
fn or_else<T: Clone + Ord>(given: &[T], usual: T) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    let distinct: Vec<T> = given.iter().filter(|value| seen.insert(*value)).cloned().collect();
    if distinct.is_empty() { vec![usual] } else { distinct }
}
