//! The worker loop against a real nats-server.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use anyhow::anyhow;
use playproof_proto::{BuildTask, Job, Key, Output, Reply, Stage, Task};
use playproof_queue::{Broker, Notice, Queue, Role, find_nats_server};
use playproof_store::{Store, StoreError};
use tokio_util::sync::CancellationToken;

struct Bench {
    broker: Broker,
    queue: Queue,
    store: Store,
    job: Job,
}

fn done() -> Reply {
    Reply::Done(Output::NoFix { reason: "done".into() })
}

impl Bench {
    async fn new() -> Self {
        let broker = Broker::start(&find_nats_server(None).unwrap()).await.unwrap();
        let queue = Queue::connect(broker.url()).await.unwrap();
        let task = Task::Build(BuildTask { spec: Key::new("spec".into()), seed: 1 });
        let job = Job::new("run".parse().unwrap(), task, Default::default(), None);
        Self { broker, queue, store: Store::in_memory(), job }
    }

    /// Orders the job and works until it is announced. Returns its result, and how often it was executed.
    async fn outcome(&self, execute: fn(u32) -> anyhow::Result<Reply>) -> (Reply, u32) {
        self.queue.order(&self.job, 0).await.unwrap();
        let (shutdown, executions) = (CancellationToken::new(), AtomicU32::new(0));
        let work = |_, _| {
            let number = executions.fetch_add(1, SeqCst) + 1;
            async move { execute(number) }
        };
        let announced = |_: Notice| async {
            shutdown.cancel();
            Ok(())
        };
        let both = futures::future::join(
            self.queue.serve(Stage::Builder, 2, &self.store, &shutdown, work),
            self.queue.consume(Role::Coordinator, 1, &shutdown, announced),
        );
        tokio::time::timeout(Duration::from_secs(120), both).await.expect("the job was never announced");
        (self.store.result(&self.job.run, &self.job.id).await.unwrap().unwrap(), executions.into_inner())
    }
}

#[tokio::test]
async fn a_job_ordered_twice_is_queued_and_executed_once() {
    let bench = Bench::new().await;
    assert!(!bench.queue.queued(None).await.unwrap().contains(&bench.job));
    bench.queue.order(&bench.job, 0).await.unwrap();
    assert!(bench.queue.queued(Some(&bench.job.run)).await.unwrap().contains(&bench.job));
    assert_eq!(bench.outcome(|_| Ok(done())).await, (done(), 1));
}

#[tokio::test]
async fn a_committed_job_is_announced_and_not_executed() {
    let bench = Bench::new().await;
    bench.store.commit(&bench.job, &done()).await.unwrap();
    bench.store.commit(&bench.job, &Reply::Failed("a second result".into())).await.unwrap();
    assert_eq!(bench.outcome(|_| Err(anyhow!("executed"))).await, (done(), 0));
}

#[tokio::test]
async fn errors_and_panics_are_retried_and_then_recorded() {
    let outcome = Bench::new()
        .await
        .outcome(|n| if n == 1 { panic!("on purpose") } else { Err(anyhow!("no browser")) })
        .await;
    assert_eq!(outcome, (Reply::Failed("no browser".into()), 3));
}

#[tokio::test]
async fn a_store_outage_is_not_an_attempt() {
    fn execute(number: u32) -> anyhow::Result<Reply> {
        let outage = object_store::Error::Generic { store: "test", source: "down".into() };
        if number <= 3 {
            Err(anyhow::Error::from(StoreError::from(outage)).context("reading"))
        } else {
            Ok(done())
        }
    }
    assert_eq!(Bench::new().await.outcome(execute).await, (done(), 4));
}

#[tokio::test]
async fn a_job_that_keeps_killing_its_worker_ends_as_a_failure() {
    let bench = Bench::new().await;
    for _ in 0..5 {
        bench.store.begin_attempt(&bench.job, 0).await.unwrap();
    }
    assert!(matches!(bench.outcome(|_| Ok(done())).await, (Reply::Failed(_), 0)));
}

#[tokio::test]
async fn the_local_broker_admits_only_its_token() {
    let bench = Bench::new().await;
    let (_, address) = bench.broker.url().split_once('@').unwrap();
    let error = Queue::connect(address).await.unwrap_err();
    assert!(format!("{error:#}").contains("authorization"), "{error:#}");
}
