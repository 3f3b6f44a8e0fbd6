//! `replay`: judges a stored version again, and compares what the bots saw.

use anyhow::{Result, bail};
use playproof_coordinator::{Journal, Version};
use playproof_proto::{Direction, Gate, Problem, Purpose, Request, Severity, Source};
use playproof_recorder::load_site;
use serde_json::json;

use crate::Exit;
use crate::args::VersionArgs;
use crate::commands::submit::new_run_id;
use crate::drive::Driver;
use crate::game_files::store_game;
use crate::home::{Home, version_of};
use crate::print::Printer;

pub async fn replay(args: VersionArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let original = home.find(&args.run).await?;
    let original = original.run();
    let (number, version) = version_of(original, args.version)?;
    let Some(spec) = original.spec.as_ref().filter(|_| version.is_judged) else {
        bail!(Problem::new(
            format!("version {number} was never played in full"),
            "choose another with --version"
        ));
    };

    let id = new_run_id();
    let driver = Driver::start(home, &id, &Direction::default(), false).await?;
    // The replay is a run of its own with its own copies, so deleting either cannot hurt the other.
    let (from, to) = (home.store.blobs(&original.id), home.store.blobs(&id));
    let gate = Gate { fail_on: Severity::Medium, required: Vec::new(), baseline: None, accepted: Vec::new() };
    let request = Request {
        name: format!("replay of {} v{number}", original.id),
        purpose: Purpose::Test(gate),
        source: Source::Spec { spec: to.put(&from.get(spec).await?).await?, title: original.title.clone() },
        game: Some(store_game(load_site(&version.game, &from).await?, &to).await?),
        model: playproof_model::BUILTIN.to_owned(),
        direction: Direction::default(),
        is_local: driver.is_local(),
        batch: None,
        ..original.request.clone()
    };
    let mut journal = Journal::create(&home.store, id, request).await?;
    driver.drive(&mut journal).await?;
    let Some(again) = journal.run().best() else { return printer.outcome(journal.run(), false, home).await };

    let (before, after) = (&version.judgement.play, &again.judgement.play);
    let identical = before.state_hash == after.state_hash;
    let result = json!({
        "run": original.id, "version": number, "replay": journal.run().id, "identical": identical,
        "state_hash": before.state_hash, "replayed_hash": after.state_hash,
    });
    printer.print(&result, || describe(version, again, home));
    Ok(if identical { Exit::Met } else { Exit::Short })
}

fn describe(original: &Version, again: &Version, home: &Home) -> String {
    let (before, after) = (&original.judgement.play, &again.judgement.play);
    let verdict = if before.state_hash == after.state_hash {
        format!(
            "Identical: {:.0} s of play gave the state hash {} again.",
            after.game_seconds, after.state_hash
        )
    } else if before.browser != after.browser {
        format!("Different, and so is the browser: {} then, {} now.", before.browser, after.browser)
    } else {
        format!("Different: the state hash was {}, and is now {}.", before.state_hash, after.state_hash)
    };
    let reel = again.media.reel.iter().map(|reel| format!("\nWatch it: {}", home.path_of(reel)));
    verdict + &reel.collect::<String>()
}
