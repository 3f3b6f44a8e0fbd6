//! `run` and `test`: check the input, create a run, and see it through.

use std::path::Path;

use anyhow::{Result, bail};
use playproof_browser::Site;
use playproof_coordinator::Journal;
use playproof_proto::{Gate, Limits, Problem, Purpose, Request, Rubric, RunId, Source, Spec};
use playproof_settings::{read_rubric, read_text};

use crate::args::{JudgingArgs, RunArgs, TestArgs};
use crate::drive::Driver;
use crate::game_files::{Extras, read_game, store_game};
use crate::home::Home;
use crate::print::{Printer, write_junit};
use crate::{Exit, baseline};

const BUILTIN: &str = "builtin";

pub async fn run(args: RunArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let settings = &home.settings;
    let template = args.template.or(settings.template.clone());
    let (name, doc) = match &args.doc {
        Some(path) => (path.display().to_string(), read_text(path, "design doc")?),
        None => ("brief".to_owned(), args.brief.unwrap_or_default()),
    };
    check_doc(&name, &doc, template.as_deref(), args.from.is_some())?;
    let site = args.from.map(|game| read_game(&game, &Extras::default())).transpose()?;
    let limits = Limits {
        rounds: args.rounds.or(settings.rounds).unwrap_or(5),
        plateau: args.plateau.or(settings.plateau).map_or(3, Into::into),
        seconds: args.time_limit.or(settings.time_limit).unwrap_or(1800),
    };
    let submission = Submission::prepare(&args.judging, home).await?;
    let input = Input { name, doc: Some(doc), site, template, purpose: Purpose::Improve(limits) };
    let journal = submission.submit(input).await?;
    conclude(&journal, &args.judging, home, printer).await
}

pub async fn test(args: TestArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let extras = Extras { entry: args.entry.as_deref(), adapter: args.adapter.as_deref(), map: &args.map };
    let site = read_game(&args.game, &extras)?;
    let doc = args.doc.as_deref().map(read_doc_of_game).transpose()?;
    let known = match &args.baseline {
        Some(path) if args.update_baseline && !path.exists() => Some(baseline::empty()),
        Some(path) => Some(baseline::read(path)?),
        None => None,
    };
    let submission = Submission::prepare(&args.judging, home).await?;
    let blobs = home.store.blobs(&submission.id);
    let mut gate =
        Gate { fail_on: args.fail_on, required: args.require, baseline: None, accepted: Vec::new() };
    if let Some(known) = &known {
        gate.baseline = Some(blobs.put(known).await?);
        gate.accepted =
            known.findings.iter().filter(|known| known.accepted).map(|known| known.id.clone()).collect();
    }
    let name = args.game.display().to_string();
    let input = Input { name, doc, site: Some(site), template: None, purpose: Purpose::Test(gate) };
    let journal = submission.submit(input).await?;
    let exit = conclude(&journal, &args.judging, home, printer).await?;

    let update = args.baseline.zip(known).zip(journal.run().best()).filter(|_| args.update_baseline);
    let Some(((path, known), judged)) = update else { return Ok(exit) };
    baseline::update(&path, known, &judged.judgement.findings, &blobs).await?;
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

fn read_doc_of_game(path: &Path) -> Result<String, Problem> {
    let doc = read_text(path, "design doc")?;
    check_doc(&path.display().to_string(), &doc, None, true).map(|()| doc)
}

/// The designer reads the doc again as a job; this only refuses it before a run exists.
fn check_doc(name: &str, doc: &str, template: Option<&str>, game_supplied: bool) -> Result<(), Problem> {
    let refusal = playproof_designer::read(doc, template, game_supplied).err();
    refusal.map_or(Ok(()), |problem| Err(Problem { cause: format!("{name}: {problem}"), ..problem }))
}

struct Input {
    name: String,
    doc: Option<String>,
    site: Option<Site>,
    template: Option<String>,
    purpose: Purpose,
}

/// All that could be refused has been, and a broker is ready.
struct Submission<'a> {
    id: RunId,
    home: &'a Home,
    driver: Driver<'a>,
    rubric: Rubric,
    seed: u32,
}

impl<'a> Submission<'a> {
    async fn prepare(args: &JudgingArgs, home: &'a Home) -> Result<Self> {
        let settings = &home.settings;
        if let Some(model) = args.model.as_ref().or(settings.model.as_ref()).filter(|model| *model != BUILTIN)
        {
            bail!(Problem::new(format!("there is no model `{model}`"), "the one backend is `builtin`"));
        }
        let rubric = args.rubric.as_ref().or(settings.rubric.as_ref());
        let rubric = rubric.map_or(Ok(Rubric::default()), |path| read_rubric(path))?;
        for check in &rubric.checks {
            playproof_verifier::check_expression(&check.cel).map_err(|cause| {
                let cause = format!("the rubric's check `{}` is not valid: {cause}", check.id);
                Problem::new(cause, "docs/findings.md lists what a CEL check can use")
            })?;
        }
        let id = new_run_id();
        let driver = Driver::start(home, &id, args.detach).await?;
        Ok(Self { id, home, driver, rubric, seed: args.seed.or(settings.seed).unwrap_or(1) })
    }

    async fn submit(self, Input { name, doc, site, template, purpose }: Input) -> Result<Journal> {
        let blobs = self.home.store.blobs(&self.id);
        let source = match doc {
            Some(doc) => Source::Doc(blobs.put_file(doc, "md").await?),
            None => Source::Spec { spec: blobs.put(&Spec::default()).await?, title: String::new() },
        };
        let game = match site {
            Some(site) => Some(store_game(site, &blobs).await?),
            None => None,
        };
        let (model, seed, is_local) = (BUILTIN.to_owned(), self.seed.into(), self.driver.is_local());
        let request =
            Request { name, purpose, source, game, template, model, seed, rubric: self.rubric, is_local };
        let mut journal = Journal::create(&self.home.store, self.id, request).await?;
        self.driver.drive(&mut journal).await?;
        Ok(journal)
    }
}

async fn conclude(journal: &Journal, args: &JudgingArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let exit = printer.outcome(journal.run(), args.detach, home).await?;
    if let Some(path) = &args.junit {
        write_junit(journal.run(), path)?;
    }
    Ok(exit)
}
