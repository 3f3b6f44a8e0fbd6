//! `stop` and `resume`. Each is an entry in the run's journal.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use playproof_coordinator::Run;
use playproof_proto::{Event, ModelRole, Problem, Purpose, Request, RunState, Source};

use crate::args::ResumeArgs;
use crate::commands::batch;
use crate::commands::submit::Doc;
use crate::drive::Driver;
use crate::home::Home;
use crate::print::Printer;
use crate::{Exit, casting};

/// Needs no broker: workers look in the store before they begin a job.
pub async fn stop(run: &str, home: &Home, printer: Printer) -> Result<Exit> {
    if let Some(plan) = batch::results::named(run, home).await? {
        return batch::stop(&plan, home, printer).await;
    }
    let mut journal = home.find(run).await?;
    let was_running = journal.record(Event::Stopped).await?.is_some();
    let run = journal.run();
    printer.print(&run.summary(), || match was_running {
        true => format!("Stopped {}. Go on with `{}`", run.id, home.command(&format!("resume {}", run.id))),
        false => format!("Run {} had ended already: {}", run.id, run.state),
    });
    Ok(Exit::Met)
}

pub async fn resume(args: ResumeArgs, home: &Home, printer: Printer) -> Result<Exit> {
    if let Some(plan) = batch::results::named(&args.run, home).await? {
        return batch::resume(plan, &args, home, printer).await;
    }
    let mut journal = home.find(&args.run).await?;
    if let Some(id) = &journal.run().request.batch {
        // Its terms and its share of the money are the batch's to change.
        let hint = format!("use `{}`", home.command(&format!("resume {id}")));
        bail!(Problem::new(
            format!("run {} is part of a batch, whose runs all go on alike", journal.run().id),
            hint
        ));
    }
    check_not_deleted(journal.run())?;
    let mut request = amended(&args, journal.run(), home, printer).await?;
    let is_finished = matches!(journal.run().state, RunState::Passed | RunState::Short);
    if is_finished && request == journal.run().request {
        // A kill may have come between the last entry and the summary.
        journal.update_index().await?;
    } else {
        let driver = Driver::start(home, &journal.run().id, &request.direction, args.detach).await?;
        request.is_local = driver.is_local();
        journal.record(Event::Resumed(Box::new(request))).await?;
        check_not_deleted(journal.run())?;
        driver.drive(&mut journal).await?;
    }
    printer.outcome(journal.run(), args.detach, home).await
}

fn check_not_deleted(run: &Run) -> Result<()> {
    ensure!(
        !run.is_deleted,
        Problem::new(format!("`gc` has begun to delete run {}", run.id), "start a new run")
    );
    Ok(())
}

/// The run's request with the new limits, notes and doc.
async fn amended(args: &ResumeArgs, run: &Run, home: &Home, printer: Printer) -> Result<Request> {
    let mut request = run.request.clone();
    request.budget = casting::budget(&args.budget, request.budget, &request.direction.cast)?;
    if let Some((plan, limit)) = request.direction.assets.as_mut().zip(args.max_assets) {
        plan.limit = limit;
    }
    let Purpose::Improve(limits) = &mut request.purpose else {
        if args.note.is_empty() && args.doc.is_none() {
            return Ok(request);
        }
        bail!(Problem::new(
            format!("run {} only tests a game, so it cannot be revised", run.id),
            "use `playproof run DOC --from GAME`"
        ));
    };
    limits.rounds = args.limits.rounds.unwrap_or(limits.rounds);
    limits.plateau = args.limits.plateau.map_or(limits.plateau, Into::into);
    limits.seconds = args.limits.time_limit.unwrap_or(limits.seconds);
    limits.polish |= args.limits.rounds.is_some() && request.direction.cast.contains_key(&ModelRole::Fixer);
    request
        .direction
        .notes
        .extend(args.note.iter().map(|note| note.trim().to_owned()).filter(|note| !note.is_empty()));

    let known_path = request.doc_path.as_ref().map(PathBuf::from).filter(|path| path.exists());
    let Some(path) = args.doc.clone().or(known_path) else { return Ok(request) };
    let doc = Doc::read(&path)?;
    let template =
        playproof_kit::Template::of_run(request.template.as_ref(), None, &home.store.blobs(&run.id)).await?;
    doc.check(template.as_ref(), request.game.is_some(), &request.direction)?;
    let source = Source::Doc(home.store.blobs(&run.id).put_file(doc.text, "md").await?);
    if source != request.source {
        printer.note(&format!("{} has changed, so the spec is revised", doc.name));
        (request.source, request.doc_path) = (source, doc.path);
    }
    Ok(request)
}
