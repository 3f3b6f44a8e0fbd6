//! Journals, listings and `gc` on a store, where commands race.

use std::time::{Duration, SystemTime};

use playproof_store::Store;

use super::*;
use crate::{Journal, Runs, Sweep};

fn id(name: &str) -> RunId {
    name.parse().unwrap()
}

async fn submit(store: &Store, name: &str, batch: Option<&str>) -> Journal {
    let request = Request { batch: batch.map(id), is_local: false, ..Script::improving(1).run.request };
    store.blobs(&id(name)).put_file("a doc", "md").await.unwrap();
    Journal::create(store, id(name), request).await.unwrap()
}

async fn stopped(store: &Store, name: &str, batch: Option<&str>) -> Journal {
    let mut journal = submit(store, name, batch).await;
    journal.record(Event::Stopped).await.unwrap();
    journal
}

fn resumed(journal: &Journal) -> Event {
    Event::Resumed(Box::new(journal.run().request.clone()))
}

fn runs(store: &Store) -> Runs {
    Runs::new(store.clone(), "no-locks".into())
}

async fn sweep(store: &Store, cutoff: SystemTime, is_dry: bool) -> Vec<String> {
    let swept = Sweep { store, cutoff, is_dry }.all(&runs(store)).await.unwrap();
    let mut names: Vec<_> = swept.runs.iter().map(RunId::to_string).collect();
    names.sort();
    names
}

fn soon() -> SystemTime {
    SystemTime::now() + Duration::from_secs(1)
}

#[tokio::test]
async fn a_repeated_submission_changes_nothing() {
    let store = &Store::in_memory();
    stopped(store, "a", None).await;
    assert_eq!(submit(store, "a", None).await.run().state, RunState::Stopped);
    assert_eq!(store.entries(&id("a"), 0).await.unwrap().len(), 2);
}

#[tokio::test]
async fn a_listing_that_is_kept_follows_stops_resumes_and_deletions() {
    let store = &Store::in_memory();
    let runs = runs(store);
    let states = async || runs.summaries().await.unwrap().iter().map(|run| run.state).collect::<Vec<_>>();
    let mut journal = submit(store, "a", None).await;
    for _ in 0..2 {
        assert_eq!(states().await, [RunState::Running]);
        journal.record(Event::Stopped).await.unwrap();
        assert_eq!(states().await, [RunState::Stopped]);
        journal.record(resumed(&journal)).await.unwrap();
    }
    journal.record(Event::Stopped).await.unwrap();
    sweep(store, soon(), false).await;
    assert_eq!(states().await, []);
}

#[tokio::test]
async fn a_damaged_run_hides_no_other_and_is_not_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let store = &Store::in_folder(folder.path()).unwrap();
    for name in ["whole", "damaged"] {
        stopped(store, name, None).await;
    }
    std::fs::write(folder.path().join("summaries/damaged"), "half a summ").unwrap();
    assert_eq!(sweep(store, soon(), false).await, ["whole"]);
    assert_eq!(store.run_folders().await.unwrap(), [id("damaged")]);
}

#[tokio::test]
async fn gc_takes_only_old_ended_runs_and_whole_batches() {
    let store = &Store::in_memory();
    submit(store, "running", None).await;
    submit(store, "busy-1", Some("busy")).await;
    for (name, batch) in
        [("old", None), ("busy-2", Some("busy")), ("done-1", Some("done")), ("late-1", Some("late"))]
    {
        stopped(store, name, batch).await;
    }
    let cutoff = SystemTime::now();
    stopped(store, "new", None).await;
    stopped(store, "late-2", Some("late")).await;
    store.blobs(&id("being-submitted")).put_file("a doc", "md").await.unwrap();

    for is_dry in [true, false] {
        assert_eq!(sweep(store, cutoff, is_dry).await, ["done-1", "old"]);
    }
    let left: Vec<_> = store.run_folders().await.unwrap().iter().map(RunId::to_string).collect();
    assert_eq!(left, ["being-submitted", "busy-1", "busy-2", "late-1", "late-2", "new", "running"]);
    assert!(!store.wants_work(&id("old")).await.unwrap());
}

#[tokio::test]
async fn resume_and_gc_cannot_both_win() {
    let store = &Store::in_memory();
    let (mut resumer, mut collector) = (stopped(store, "a", None).await, submit(store, "a", None).await);
    resumer.record(resumed(&resumer)).await.unwrap().unwrap();
    assert_eq!(collector.record(Event::Deleted).await.unwrap(), None);

    let (mut resumer, mut collector) = (stopped(store, "b", None).await, submit(store, "b", None).await);
    collector.record(Event::Deleted).await.unwrap().unwrap();
    assert_eq!(resumer.record(resumed(&resumer)).await.unwrap(), None);
    // A later `gc` finishes what that one began.
    assert_eq!(sweep(store, soon(), false).await, ["b"]);

    let mut late = stopped(store, "c", None).await;
    assert_eq!(sweep(store, soon(), false).await, ["c"]);
    assert!(late.record(resumed(&late)).await.is_err());
}
