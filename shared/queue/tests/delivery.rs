//! The worker loop against a real nats-server.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use anyhow::anyhow;
use playproof_proto::{BuildTask, Entry, Event, Job, Key, Output, Reply, Stage, Task};
use playproof_queue::{Access, Broker, Lane, Notice, Order, Queue, Role, find_nats_server};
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

fn job(seed: u64) -> Job {
    let task = Task::Build(BuildTask { spec: Key::new("spec".into()), seed, template: None });
    Job::new("run".parse().unwrap(), task, Default::default(), None)
}

impl Bench {
    async fn new() -> Self {
        let broker = Broker::start(&find_nats_server(None).unwrap()).await.unwrap();
        let queue = broker.connect().await.unwrap();
        let (store, job) = (Store::in_memory(), job(1));
        // Workers ask only whether there is a first entry.
        store
            .append(&job.run, 0, &Entry { at: 0, event: Event::Stopped, changes: Vec::new() })
            .await
            .unwrap();
        Self { broker, queue, store, job }
    }

    async fn order(&self, job: &Job, lane: Lane) {
        self.queue.order(&Order { job: job.clone(), epoch: 0, round: 0, lane }).await.unwrap();
    }

    /// Orders the job and works until it is announced. Returns its result, and how often it was executed.
    async fn outcome(&self, execute: fn(u32) -> anyhow::Result<Reply>) -> (Reply, u32) {
        self.order(&self.job, Lane::Interactive).await;
        let (shutdown, executions) = (CancellationToken::new(), AtomicU32::new(0));
        let work = |_, _| {
            let number = executions.fetch_add(1, SeqCst) + 1;
            async move { execute(number) }
        };
        let announced = |_: Notice, _| async {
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
    assert!(bench.queue.busy_runs().await.unwrap().is_empty());
    bench.order(&bench.job, Lane::Interactive).await;
    assert!(bench.queue.busy_runs().await.unwrap().contains(&bench.job.run));
    assert_eq!(bench.outcome(|_| Ok(done())).await, (done(), 1));
}

#[tokio::test]
async fn a_committed_job_is_announced_and_not_executed() {
    let bench = Bench::new().await;
    bench.store.commit(&bench.job, &done(), 0).await.unwrap();
    bench.store.commit(&bench.job, &Reply::Failed("a second result".into()), 0).await.unwrap();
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
async fn a_job_that_may_have_killed_a_worker_runs_alone() {
    static RUNNING: AtomicU32 = AtomicU32::new(0);
    let bench = Bench::new().await;
    for seed in [2, 1, 3] {
        bench.order(&job(seed), Lane::Interactive).await;
    }
    for _ in 0..2 {
        bench.store.begin_attempt(&bench.job, 0).await.unwrap();
    }
    let work = |_, _| async {
        let before = RUNNING.fetch_add(1, SeqCst) + 1;
        tokio::time::sleep(Duration::from_millis(100)).await;
        Ok(Reply::Failed(format!("{} at once", before.max(RUNNING.fetch_sub(1, SeqCst)))))
    };
    let shutdown = CancellationToken::new();
    let announced = async |notice: Notice, _| {
        if notice.job.as_ref() == Some(&bench.job.id) {
            shutdown.cancel();
        }
        Ok(())
    };
    tokio::join!(
        bench.queue.serve(Stage::Builder, 3, &bench.store, &shutdown, work),
        bench.queue.consume(Role::Coordinator, 1, &shutdown, &announced),
    );
    let result = bench.store.result(&bench.job.run, &bench.job.id).await.unwrap();
    assert_eq!(result, Some(Reply::Failed("1 at once".into())));
}

#[tokio::test]
async fn a_draining_worker_finishes_the_job_in_hand_and_takes_no_other() {
    let bench = Bench::new().await;
    for seed in [1, 2] {
        bench.order(&job(seed), Lane::Interactive).await;
    }
    let shutdown = CancellationToken::new();
    let work = |_, _| {
        shutdown.cancel();
        async {
            tokio::time::sleep(Duration::from_millis(100)).await;
            Ok(done())
        }
    };
    bench.queue.serve(Stage::Builder, 1, &bench.store, &shutdown, work).await;
    let result = async |seed| bench.store.result(&bench.job.run, &job(seed).id).await.unwrap();
    assert_eq!((result(1).await, result(2).await), (Some(done()), None));
}

#[tokio::test]
async fn batches_get_every_fourth_pull_when_both_lanes_wait() {
    let bench = Bench::new().await;
    for (seeds, lane) in [(0..6, Lane::Batch), (6..13, Lane::Interactive)] {
        for seed in seeds {
            bench.order(&job(seed), lane).await;
        }
    }
    let (shutdown, lanes) = (CancellationToken::new(), std::sync::Mutex::new(String::new()));
    let take = |order: Order, _| {
        let mut lanes = lanes.lock().unwrap();
        lanes.push_str(&order.lane.to_string()[..1]);
        if lanes.len() == 13 {
            shutdown.cancel();
        }
        async { Ok(()) }
    };
    bench.queue.consume(Role::Worker(Stage::Builder), 1, &shutdown, take).await;
    assert_eq!(*lanes.lock().unwrap(), "iiibiiibibbbb");
}

#[tokio::test]
async fn a_busy_worker_keeps_no_job_from_an_idle_one() {
    let bench = Bench::new().await;
    let (shutdown, (taken, mut takings)) = (CancellationToken::new(), tokio::sync::mpsc::unbounded_channel());
    let hold = |order: Order, _| {
        taken.send(order.lane).unwrap();
        async {
            shutdown.cancelled().await;
            Ok(())
        }
    };
    let worker = || bench.queue.consume(Role::Worker(Stage::Builder), 1, &shutdown, hold);
    let script = async {
        // Long enough for the first worker to be waiting on both lanes.
        tokio::time::sleep(Duration::from_millis(200)).await;
        bench.order(&job(1), Lane::Batch).await;
        assert_eq!(takings.recv().await, Some(Lane::Batch));
        bench.order(&job(2), Lane::Interactive).await;
        tokio::join!(worker(), async {
            assert_eq!(takings.recv().await, Some(Lane::Interactive));
            shutdown.cancel();
        })
    };
    // Less than a lease, after which the broker would take the job back anyway.
    tokio::time::timeout(Duration::from_secs(14), futures::future::join(worker(), script)).await.unwrap();
}

#[tokio::test]
async fn the_local_broker_admits_only_its_token() {
    let bench = Bench::new().await;
    let (_, address) = bench.broker.url().split_once('@').unwrap();
    let error = Queue::connect(address, &Access::default()).await.unwrap_err();
    assert!(format!("{error:#}").contains("authorization"), "{error:#}");
}
