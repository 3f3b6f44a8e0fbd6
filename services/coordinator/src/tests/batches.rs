//! Design runs, the runs that wait for them, and what a batch counts.

use playproof_store::Store;

use super::*;
use crate::{Journal, design};

/// A design run, and one run that waits for it.
async fn waiting(store: &Store) -> (Journal, Journal) {
    let (design, cell): (RunId, RunId) = ("b-d1".parse().unwrap(), "b-1".parse().unwrap());
    let request = Request { batch: "b".parse().ok(), ..Script::improving(1).run.request };
    let designing = Request {
        purpose: Purpose::Design(vec![cell.clone()]),
        source: Source::Doc(key("doc")),
        ..request.clone()
    };
    let cell = Journal::create(store, cell, Request { source: Source::Design(design.clone()), ..request });
    (Journal::create(store, design, designing).await.unwrap(), cell.await.unwrap())
}

async fn reply(journal: &mut Journal, reply: Reply) {
    let job = journal.run().open_jobs().next().unwrap().id.clone();
    journal.record(Event::Replied { job, reply, worked_ms: 250 }).await.unwrap();
}

async fn resume(journal: &mut Journal) {
    journal.record(Event::Resumed(Box::new(journal.run().request.clone()))).await.unwrap();
}

#[tokio::test]
async fn a_run_shares_its_designs_failure_and_after_a_resume_copies_its_spec() {
    let store = Store::in_memory();
    let (mut design, mut cell) = waiting(&store).await;
    let outcome = async |cell: &Journal| design::outcome(&store, cell.run()).await.unwrap();
    assert_eq!((cell.run().summary().state, outcome(&cell).await), (RunState::Waiting, None));

    reply(&mut design, Reply::Failed("its worker died".into())).await;
    cell.record(outcome(&cell).await.unwrap()).await.unwrap();
    assert_eq!((cell.run().state, cell.run().fault), (RunState::Failed, Some(Fault::System)));
    assert!(cell.run().reason.contains("its worker died"));

    resume(&mut design).await;
    resume(&mut cell).await;
    assert_eq!(outcome(&cell).await, None);
    let spec = store.blobs(&design.run().id).put(&Spec::default()).await.unwrap();
    reply(&mut design, Reply::Done(Output::Spec { spec: spec.clone(), title: "Title".into() })).await;
    assert_eq!((design.run().state, design.run().jobs.len()), (RunState::Passed, 0));

    let designed = outcome(&cell).await.unwrap();
    assert!(cell.record(designed.clone()).await.unwrap().is_some());
    assert!(cell.record(designed).await.unwrap().is_none());
    let Task::Build(build) = &cell.run().open_jobs().next().unwrap().task else { panic!("nothing is built") };
    assert!(build.spec.as_str().starts_with("runs/b-1/") && build.spec.hash() == spec.hash());
}

#[test]
fn a_tally_has_the_best_score_of_each_round_and_the_claims_of_every_version() {
    let mut script = Script::improving(2);
    script.run.request.batch = "b".parse().ok();
    let builtin_claims = Verdicts { confirmed: 1, contradicted: 2, unverifiable: 0 };
    script.round(Judgement {
        builtin_claims,
        ..judgement(&[("completable", CheckResult::Fail)], &["pit"], &[])
    });
    script.round(Judgement { builtin_claims, ..judgement(&[("height", CheckResult::Fail)], &["pit"], &[]) });
    script.round(judgement(&[], &[], &["pit"]));
    let tally = script.run.summary().tally.unwrap();
    assert_eq!((tally.scores, tally.fault), (vec![0.8, 0.8, 1.0], None));
    assert_eq!(tally.work_seconds, 18.0 * 0.25);
    assert_eq!((tally.found, tally.left), ([FindingKind::Softlock].into(), [].into()));
    assert_eq!(tally.claims["builtin"], Verdicts { confirmed: 2, contradicted: 4, unverifiable: 0 });
}
