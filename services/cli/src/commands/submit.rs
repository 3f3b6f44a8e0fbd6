//! `run` and `test`: check the input, create a run, and see it through.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::Result;
use playproof_browser::Site;
use playproof_coordinator::Journal;
use playproof_kit::Template;
use playproof_model::BUILTIN;
use playproof_proto::{
    AssetPlan, Baseline, Casting, Direction, Gate, Limits, ModelRole, Problem, Purpose, Request, Rubric,
    RunId, SavedTape, Source, Spec,
};
use playproof_settings::{Settings, read_rubric, read_text};

use crate::args::{JudgingArgs, RunArgs, TestArgs};
use crate::drive::Driver;
use crate::game_files::{Extras, read_game, store_game};
use crate::home::Home;
use crate::print::{Printer, write_junit};
use crate::tape_files::read_tapes;
use crate::{Exit, baseline, casting};

const MAX_CANDIDATES: u32 = 16;

/// All that a command was given, read and checked.
struct Input {
    name: String,
    doc: Option<Doc>,
    site: Option<Site>,
    template: Option<Template>,
    purpose: Purpose,
    baseline: Option<Baseline>,
    tapes: Vec<SavedTape>,
    model: String,
    cast: BTreeMap<ModelRole, Casting>,
    candidates: u32,
    assets: Option<AssetPlan>,
}

pub struct Doc {
    pub name: String,
    pub text: String,
    pub path: Option<String>,
}

impl Doc {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let absolute =
            std::path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
        // A pipe cannot be read again.
        let lasting = absolute.filter(|path| Path::new(path).is_file() && !path.starts_with("/dev/"));
        Ok(Self { name: path.display().to_string(), text: read_text(path, "design doc")?, path: lasting })
    }

    /// The designer reads the doc again as a job; this only refuses it before anything is stored.
    pub fn check(
        &self,
        template: Option<&Template>,
        game_supplied: bool,
        direction: &Direction,
    ) -> Result<(), Problem> {
        playproof_designer::check(&self.text, template, game_supplied, direction)
            .map_err(|problem| Problem { cause: format!("{}: {problem}", self.name), ..problem })
    }
}

pub async fn run(args: RunArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let settings = &home.settings;
    let doc = match &args.doc {
        Some(path) => Doc::read(path)?,
        None => Doc { name: "brief".to_owned(), text: args.brief.unwrap_or_default(), path: None },
    };
    let model = args.model.or(settings.model.clone()).unwrap_or_else(|| BUILTIN.to_owned());
    let cast = casting::cast(&ModelRole::ALL, &model, settings.roles.clone(), &args.judging.role, settings)?;
    let mut limits = limits(args.limits.rounds, args.limits.plateau, settings);
    limits.seconds = args.limits.time_limit.unwrap_or(limits.seconds);
    limits.polish &= cast.contains_key(&ModelRole::Fixer);
    let candidates = candidates(args.candidates, settings)?;
    let input = Input {
        name: doc.name.clone(),
        doc: Some(doc),
        site: args.from.map(|game| read_game(&game, &Extras::default())).transpose()?,
        template: args.template.or(settings.template.clone()).as_deref().map(Template::open).transpose()?,
        purpose: Purpose::Improve(limits),
        baseline: None,
        tapes: Vec::new(),
        model,
        cast,
        candidates,
        assets: casting::assets(args.assets, args.max_assets, settings)?,
    };
    Ok(submit(input, &args.judging, home, printer).await?.1)
}

pub async fn test(args: TestArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let extras = Extras { entry: args.entry.as_deref(), adapter: args.adapter.as_deref(), map: &args.map };
    let known = match &args.baseline {
        Some(path) if args.update_baseline && !path.exists() => Some(baseline::empty()),
        Some(path) => Some(baseline::read(path)?),
        None => None,
    };
    let accepted = known.iter().flat_map(|known| &known.findings).filter(|known| known.accepted);
    let accepted = accepted.map(|known| known.id.clone()).collect();
    // Only flags choose a model here: a test in CI must not start to cost money because of a setting.
    let model = args.model.unwrap_or_else(|| BUILTIN.to_owned());
    let roles = [ModelRole::Designer, ModelRole::Player, ModelRole::Critic];
    let input = Input {
        name: args.game.display().to_string(),
        site: Some(read_game(&args.game, &extras)?),
        doc: args.doc.as_deref().map(Doc::read).transpose()?,
        template: None,
        purpose: Purpose::Test(Gate {
            fail_on: args.fail_on,
            required: args.require,
            baseline: None,
            accepted,
        }),
        baseline: known.clone(),
        tapes: read_tapes(&args.tape)?,
        cast: casting::cast(&roles, &model, BTreeMap::new(), &args.judging.role, &home.settings)?,
        model,
        candidates: 1,
        assets: None,
    };
    let (journal, exit) = submit(input, &args.judging, home, printer).await?;

    let update = args.baseline.zip(known).zip(journal.run().best()).filter(|_| args.update_baseline);
    let Some(((path, known), judged)) = update else { return Ok(exit) };
    baseline::update(&path, known, &judged.judgement.findings, &home.store.blobs(&journal.run().id)).await?;
    printer.note(&format!("Accepted the confirmed findings in {}", path.display()));
    Ok(Exit::Met)
}

/// Sorts by time, and ends in enough chance to tell apart the runs of a large batch.
pub fn new_run_id() -> RunId {
    let chance: String = std::iter::repeat_with(|| fastrand::digit(36)).take(8).collect();
    format!("{}-{chance}", jiff::Timestamp::now().strftime("%y%m%d-%H%M"))
        .parse()
        .expect("it has safe characters")
}

async fn submit(input: Input, args: &JudgingArgs, home: &Home, printer: Printer) -> Result<(Journal, Exit)> {
    let Input { name, doc, site, template, mut purpose, baseline, tapes, model, cast, candidates, assets } =
        input;
    let settings = &home.settings;
    let budget = casting::budget(&args.budget, casting::usual_budget(settings), &cast)?;
    let (seed, panel) =
        (args.seed.or(settings.seed).unwrap_or(1).into(), args.panel || settings.panel == Some(true));
    let mut direction =
        Direction { cast, seed, fresh: args.fresh, candidates, panel, assets, ..Direction::default() };
    doc.iter().try_for_each(|doc| doc.check(template.as_ref(), site.is_some(), &direction))?;
    let rubric = rubric(args.rubric.as_deref(), settings)?;
    let id = args.id.clone().unwrap_or_else(new_run_id);
    let driver = Driver::start(home, &id, &direction, args.detach).await?;

    // Nothing is refused past this point, so nothing is stored before it.
    let blobs = home.store.blobs(&id);
    if let (Purpose::Test(gate), Some(baseline)) = (&mut purpose, baseline) {
        gate.baseline = Some(blobs.put(&baseline).await?);
    }
    for tape in &tapes {
        direction.tapes.push(blobs.put(tape).await?);
    }
    let (source, doc_path) = match doc {
        Some(doc) => (Source::Doc(blobs.put_file(doc.text, "md").await?), doc.path),
        None => (Source::Spec { spec: blobs.put(&Spec::default()).await?, title: String::new() }, None),
    };
    let game = match site {
        Some(site) => Some(store_game(site, &blobs).await?),
        None => None,
    };
    let template = match template {
        Some(template) => Some(template.store(&blobs).await?),
        None => None,
    };
    let is_local = driver.is_local();
    let request = Request {
        name,
        purpose,
        source,
        doc_path,
        game,
        template,
        model,
        direction,
        budget,
        seed,
        rubric,
        is_local,
        batch: None,
    };
    let mut journal = Journal::create(&home.store, id, request).await?;
    driver.drive(&mut journal).await?;

    let exit = printer.outcome(journal.run(), args.detach, home).await?;
    if let Some(path) = &args.junit {
        write_junit(journal.run(), path)?;
    }
    Ok((journal, exit))
}

/// Rounds that were asked for are all used, by a fixer that can polish.
pub fn limits(rounds: Option<u32>, plateau: Option<NonZeroU32>, settings: &Settings) -> Limits {
    let rounds = rounds.or(settings.rounds);
    Limits {
        rounds: rounds.unwrap_or(5),
        plateau: plateau.or(settings.plateau).map_or(3, Into::into),
        seconds: settings.time_limit.unwrap_or(3600),
        polish: rounds.is_some(),
    }
}

pub fn candidates(given: Option<NonZeroU32>, settings: &Settings) -> Result<u32, Problem> {
    match given.or(settings.candidates).map_or(1, Into::into) {
        candidates @ ..=MAX_CANDIDATES => Ok(candidates),
        candidates => Err(Problem::new(
            format!("{candidates} candidates are too many"),
            format!("the limit is {MAX_CANDIDATES}"),
        )),
    }
}

pub fn rubric(given: Option<&Path>, settings: &Settings) -> Result<Rubric, Problem> {
    let Some(path) = given.or(settings.rubric.as_deref()) else { return Ok(Rubric::default()) };
    let rubric = read_rubric(path)?;
    for check in &rubric.checks {
        playproof_expression::check_expression(&check.cel).map_err(|cause| {
            let cause = format!("the rubric's check `{}` is not valid: {cause}", check.id);
            Problem::new(cause, "docs/findings.md lists what a CEL check can use")
        })?;
    }
    Ok(rubric)
}
