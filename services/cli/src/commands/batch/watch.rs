//! Waits for a batch's runs. Each look is one listing, and each run's summary is read once, when it has ended.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use playproof_batch::{Outcome, Plan, text};
use playproof_proto::{RunId, Summary};
use playproof_store::{Location, PARALLEL_REQUESTS, Store, StoreError};
use tokio::time::sleep;
use tracing::warn;

use crate::home::Home;
use crate::print::Printer;

const FOLDER_POLL: Duration = Duration::from_millis(200);
/// Each request to a remote store costs money.
const REMOTE_POLL: Duration = Duration::from_secs(1);
/// A long listing is repeated less often, so that watching takes a small share of the store's time.
const REST_FOR_EACH_LOOK: u32 = 10;

pub async fn until_ended(
    mut pending: BTreeSet<RunId>,
    plan: &Plan,
    home: &Home,
    printer: Printer,
) -> Result<()> {
    let terms = &plan.batch.terms;
    if terms.models.iter().chain([&terms.judge]).any(|model| model.name == playproof_model::INBOX) {
        printer.note(&format!("Its requests wait in `{}`", home.command("inbox list")));
    }
    let style = ProgressStyle::with_template("{spinner:>7}  {pos}/{len} {bar:24} {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(pending.len() as u64)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    let designs: BTreeSet<RunId> = plan.designs().map(|cell| cell.run).collect();
    let poll = if matches!(home.location, Location::Folder(_)) { FOLDER_POLL } else { REMOTE_POLL };
    let (began, mut outcomes) = (Instant::now(), BTreeMap::new());
    loop {
        let looked = Instant::now();
        let ended = match take_ended(&mut pending, &home.store).await {
            Err(error @ StoreError::Unavailable(_)) => {
                warn!(?error, "cannot list the runs");
                Vec::new()
            }
            ended => ended?,
        };
        bar.inc(ended.len() as u64);
        for summary in ended {
            let (outcome, is_design) = (Outcome::of(&summary), designs.contains(&summary.run));
            let what = match is_design {
                true if outcome == Outcome::Passed => "designed".to_owned(),
                _ => outcome.to_string(),
            };
            *outcomes.entry(outcome).or_default() += usize::from(!is_design);
            let score: String = summary.score.iter().map(|score| format!("{score:.2}")).collect();
            let (seconds, Summary { run, name, model, .. }) = (began.elapsed().as_secs_f64(), &summary);
            bar.suspend(|| {
                printer.note(&format!("{seconds:6.1}s  {what:<10} {score:<4}  {run}  {name} ({model})"))
            });
        }
        if pending.is_empty() {
            return Ok(());
        }
        outcomes.retain(|_, count| *count > 0);
        bar.set_message(text::outcomes(&outcomes));
        sleep(poll.max(looked.elapsed() * REST_FOR_EACH_LOOK).min(REMOTE_POLL * 10)).await;
    }
}

async fn take_ended(pending: &mut BTreeSet<RunId>, store: &Store) -> Result<Vec<Summary>, StoreError> {
    let open: BTreeSet<RunId> = store.markers().await?.into_iter().map(|marker| marker.run).collect();
    let reads = pending.difference(&open).map(|run| store.summary(run));
    let ended: Vec<_> = stream::iter(reads).buffered(PARALLEL_REQUESTS).try_collect().await?;
    pending.retain(|run| open.contains(run));
    Ok(ended.into_iter().flatten().collect())
}
