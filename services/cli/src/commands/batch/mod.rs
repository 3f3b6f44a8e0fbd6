//! `batch`, and `stop` and `resume` of one.

mod args;
mod inputs;
pub mod results;
mod watch;

use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use playproof_batch::{Cell, Plan, Resumption, discover};
use playproof_proto::{Batch, Direction, Paper, Problem, Terms, codec, content_hash};
use playproof_queue::Lane;
use serde_json::{Value, json};

pub use args::{BatchArgs, CompareArgs, FileArgs};

use crate::args::ResumeArgs;
use crate::commands::submit::new_run_id;
use crate::drive::Driver;
use crate::home::Home;
use crate::print::Printer;
use crate::print::text::counted;
use crate::{Exit, casting};

pub async fn batch(args: BatchArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let terms = args.terms(&home.settings)?;
    let found = discover(&args.paths)?;
    let most = found.len() * terms.models.len() * terms.seeds.len();
    if most > args::MAX_RUNS {
        let cause = format!("that makes {most} runs, and the limit is {}", args::MAX_RUNS);
        bail!(Problem::new(cause, "split it into several batches"));
    }
    let template = args.template.as_deref().or(home.settings.template.as_deref());
    let read = inputs::read(found, template, &terms).await?;
    let inputs = inputs::describe(&read).await?;
    let batch = Batch {
        id: new_run_id(),
        name: name_of(&args),
        started: jiff::Timestamp::now().as_millisecond() as u64,
        inputs: inputs.len(),
        refused: inputs.iter().filter(|input| matches!(input.paper, Paper::Refused(_))).count(),
        fingerprint: content_hash(&codec::encode(&(&inputs, &terms))),
        terms,
        earlier_terms: None,
        is_submitted: false,
        is_local: false,
    };
    let mut plan = Plan { batch, inputs };
    check(&plan, &args)?;
    if args.dry_run {
        let runs = listing(&plan, |_| json!({ "run": null, "state": "planned" }));
        let (designs, terms) = (plan.designs().count(), &plan.batch.terms);
        let document = json!({ "runs": runs, "designs": designs, "terms": terms });
        printer.print(&document, || playproof_batch::text::plan(&plan));
        return Ok(Exit::Met);
    }

    let is_twin = |old: &Batch| !old.is_submitted && old.fingerprint == plan.batch.fingerprint;
    if let Some(old) = home.store.batches().await?.into_iter().find(is_twin) {
        printer.note(&format!("The submit of batch {} was cut short, so this completes it.", old.id));
        let old = Plan { inputs: home.store.batch_inputs(&old.id).await?, batch: old };
        return go_on(old, plan.batch.terms, args.detach, &args.files, home, printer).await;
    }
    let driver = start(&mut plan, args.detach, home).await?;

    // Nothing is refused past this point, so nothing is stored before it.
    let id = plan.batch.id.clone();
    let blobs = home.store.batch_blobs(&id);
    let storing = inputs::store(&read, &blobs);
    let Some(stored) = driver.interrupted().run_until_cancelled_owned(storing).await else {
        printer.note("Interrupted before any run was submitted.");
        return Ok(Exit::Short);
    };
    plan.inputs = stored?;
    drop(read);
    home.store.put_batch_inputs(&id, &plan.inputs).await?;
    home.store.put_batch(&plan.batch).await?;
    drive(driver, &plan, Resumption::fresh(&plan), home, printer).await?;
    if args.detach {
        let runs = listing(&plan, |cell| json!({ "run": cell.run, "state": "running" }));
        printer.print(&json!({ "batch": id, "runs": runs }), || json!({ "batch": id }).to_string());
        return Ok(Exit::Met);
    }
    plan.batch.is_submitted = true;
    results::report(&plan, &args.files, home, printer).await
}

/// Needs no broker: workers look in the store before they begin a job.
pub async fn stop(plan: &Plan, home: &Home, printer: Printer) -> Result<Exit> {
    let (id, stopped) = (&plan.batch.id, playproof_batch::stop(&home.store, plan).await?);
    printer.print(&playproof_batch::load(plan, &home.runs).await?, || match stopped {
        0 => format!("No run of batch {id} was running."),
        _ => {
            format!("Stopped {}. Go on with `{}`", counted(stopped, "run"), resume_command(&plan.batch, home))
        }
    });
    Ok(Exit::Met)
}

pub async fn resume(plan: Plan, args: &ResumeArgs, home: &Home, printer: Printer) -> Result<Exit> {
    if !args.note.is_empty() || args.doc.is_some() {
        bail!(Problem::new(
            format!("the specs of batch {} are frozen", plan.batch.id),
            "start a new batch, or go on from one game with `export` and `run DOC --from GAME`"
        ));
    }
    let mut terms = plan.batch.terms.clone();
    terms.budget = args::budget(&args.budget, &terms)?;
    terms.limits.rounds = args.limits.rounds.unwrap_or(terms.limits.rounds);
    terms.limits.plateau = args.limits.plateau.map_or(terms.limits.plateau, Into::into);
    if args.limits.time_limit.is_some() {
        printer.note("A batch's runs have no time limit, since time in the queue would count against it.");
    }
    go_on(plan, terms, args.detach, &FileArgs::default(), home, printer).await
}

async fn go_on(
    mut plan: Plan,
    terms: Terms,
    detach: bool,
    files: &FileArgs,
    home: &Home,
    printer: Printer,
) -> Result<Exit> {
    plan.amend(terms)?;
    // Its lock comes before the reading, so that no other command changes what is read.
    let driver = start(&mut plan, detach, home).await?;
    let resumption = Resumption::read(&home.store, &plan, &plan.summaries(&home.runs).await?).await?;
    resumption.check()?;
    drive(driver, &plan, resumption, home, printer).await?;
    (plan.batch.is_submitted, plan.batch.earlier_terms) = (true, None);
    if detach {
        let report = playproof_batch::load(&plan, &home.runs).await?;
        printer.print(&report, || json!({ "batch": plan.batch.id }).to_string());
        return Ok(Exit::Met);
    }
    results::report(&plan, files, home, printer).await
}

async fn start<'a>(plan: &mut Plan, detach: bool, home: &'a Home) -> Result<Driver<'a>> {
    let driver = Driver::start(home, &plan.batch.id, &Direction::default(), detach).await?;
    plan.batch.is_local = driver.is_local();
    if driver.is_local() {
        args::casts(&plan.batch.terms).try_for_each(|cast| casting::check_keys(&cast, &home.settings))?;
    }
    Ok(driver)
}

/// Ctrl-C stops a local batch. A fleet's goes on, as it would if the laptop closed.
async fn drive(
    driver: Driver<'_>,
    plan: &Plan,
    work: Resumption<'_>,
    home: &Home,
    printer: Printer,
) -> Result<()> {
    let (batch, runs, interrupted) = (&plan.batch, work.runs(), driver.interrupted());
    let models: Vec<_> = batch.terms.models.iter().map(|model| model.name.as_str()).collect();
    printer.note(&format!(
        "Batch {}: {} to do, of {} (model {}, judge {})",
        batch.id,
        counted(runs.len(), "run"),
        counted(batch.inputs, "input"),
        models.join(", "),
        batch.terms.judge.name
    ));
    let bar = ProgressBar::new(work.missing() as u64);
    bar.enable_steady_tick(Duration::from_millis(200));
    let applied = interrupted.run_until_cancelled(work.apply(&home.store, || bar.inc(1))).await;
    bar.finish_and_clear();
    let watch = async {
        let watched =
            interrupted.run_until_cancelled(watch::until_ended(runs.clone(), plan, home, printer)).await;
        match watched {
            Some(ended) => ended,
            None if batch.is_local => Ok(playproof_batch::stop(&home.store, plan).await.map(drop)?),
            None => {
                let stop = home.command(&format!("stop {}", batch.id));
                printer.note(&format!("The fleet goes on with the batch. `{stop}` stops it."));
                Ok(())
            }
        }
    };
    match applied.transpose()? {
        Some(()) => {
            driver.drive_all(runs.clone(), Lane::Batch, args::casts(&batch.terms).count() > 0, watch).await
        }
        None => bail!("the submit was interrupted; `{}` completes it", resume_command(batch, home)),
    }
}

/// Without `--nats`, the command would take a fleet's batch over. The URL may hold a password.
fn resume_command(batch: &Batch, home: &Home) -> String {
    home.command(&format!("resume {}{}", batch.id, if batch.is_local { "" } else { " --nats URL" }))
}

fn check(plan: &Plan, args: &BatchArgs) -> Result<(), Problem> {
    if let (None, Some(first)) = (plan.runs().next(), plan.inputs.first())
        && let Paper::Refused(Problem { cause, hint }) = &first.paper
    {
        return Err(Problem::new(format!("no input can be used; {}: {cause}", first.name), hint));
    }
    let has_models = plan.batch.terms.models.iter().any(|model| model.casting.is_some());
    if has_models && !args.model.is_empty() && plan.inputs.iter().all(|input| input.is_test) {
        return Err(Problem::new(
            "--model builds and fixes, and games without a doc are only tested",
            "have a model play and critique them with --judge",
        ));
    }
    Ok(())
}

/// A shell turns a glob into thousands of words.
fn name_of(args: &BatchArgs) -> String {
    let words: Vec<_> = args.paths.iter().take(3).map(|path| path.to_string_lossy()).collect();
    match args.paths.len() - words.len() {
        0 => words.join(" "),
        more => format!("{} and {more} more", words.join(" ")),
    }
}

/// The runs, as far as the plan alone tells of them. `known` gives a run's id and state.
fn listing(plan: &Plan, known: impl Fn(&Cell) -> Value) -> Vec<Value> {
    let row = |cell: Cell| {
        let mut row = match &cell.input.paper {
            Paper::Refused(problem) => json!({ "run": null, "state": "failed", "reason": problem.cause }),
            _ => known(&cell),
        };
        (row["name"], row["model"], row["seed"]) =
            (json!(cell.input.name), json!(cell.model_name()), json!(cell.seed));
        row
    };
    plan.cells().map(row).collect()
}
