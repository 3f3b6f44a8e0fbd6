//! What the queue and journal cost, and how work scales with workers.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use futures::future::{join_all, try_join_all};
use playproof_coordinator::{Coordinator, Journal, Runs, Scope};
use playproof_proto::{Job, Reply, Request, RunState, Stage};
use playproof_queue::{Lane, Notice, Order, Role};
use tokio_util::sync::CancellationToken;

use crate::recording::{Recording, local_run};
use crate::site::{Site, cpu_seconds, time};
use crate::{median, row};

const WORKERS: usize = 64;

pub async fn overhead(program: &Path, doc: &Path, recording: &Recording) -> Result<()> {
    let (mut real, mut bare) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        real.push(time(&mut local_run(&Site::new(program).await?, doc)).await?);
        bare.push(replay_locally(program, recording).await?);
    }
    let (real, bare, jobs) = (median(real), median(bare), recording.jobs.len());
    let measured = format!(
        "**{:.1}%**: {:.0} ms of {real:.2} s, for {jobs} jobs; {:.1} ms a job, there and back",
        100.0 * bare / real,
        1000.0 * bare,
        1000.0 * bare / jobs as f64
    );
    row("Queue and journal in a local run", &measured, "≤ 5%", Some(bare <= 0.05 * real));
    Ok(())
}

/// All of a local run but its stages' work, the broker's start included. One slot each, so that little overlaps.
async fn replay_locally(program: &Path, recording: &Recording) -> Result<f64> {
    let began = Instant::now();
    let site = Site::new(program).await?;
    let queue = site.broker.connect().await?;
    let mut journal = Journal::create(&site.store, recording.run.clone(), recording.request.clone()).await?;
    let coordinator = Coordinator::new(
        site.store.clone(),
        queue.clone(),
        Scope::Runs { own: [recording.run.clone()].into(), at_once: 1 },
    );
    let stages =
        Stage::ALL.map(|stage| recording.serve(stage, 1, Duration::ZERO, queue.clone(), &site.store));
    let ended = async {
        while journal.run().is_running() {
            tokio::time::sleep(Duration::from_millis(1)).await;
            journal.read_on().await?;
        }
        ensure!(journal.run().state == RunState::Passed, "the replay ended: {}", journal.run().reason);
        Ok(began.elapsed().as_secs_f64())
    };
    let never = CancellationToken::new();
    tokio::select! {
        seconds = ended => seconds,
        _ = futures::future::join(coordinator.serve(&never), join_all(stages)) => bail!("the workers stopped"),
    }
}

pub async fn recorders(recording: &Recording) -> Result<()> {
    // Workers drop the jobs of a run that has ended.
    recording.site.store.delete_summary(&recording.run).await?;
    let mut jobs: Vec<Job> =
        recording.jobs.iter().filter(|job| job.task.stage() == Stage::Recorder).cloned().collect();
    let (mut workers, mut rates) = (Vec::new(), Vec::new());
    for count in [1, 2] {
        workers.push(recording.site.command("worker recorder --slots 1", Some(count - 1)).spawn()?);
        // Once untimed, so that each Chromium is up.
        record(recording, &mut jobs, count).await?;
        rates.push(record(recording, &mut jobs, 4 * count).await?);
    }
    let ratio = rates[1] / rates[0];
    let measured = format!("**{ratio:.2}×**: {:.2} jobs a second against {:.2}", rates[1], rates[0]);
    row("Two recorders against one, a core each", &measured, "≥ 1.8×", Some(ratio >= 1.8));
    Ok(())
}

/// Has the jobs done `copies` times, under new ids. Returns how many were done each second.
async fn record(recording: &Recording, jobs: &mut [Job], copies: usize) -> Result<f64> {
    let Site { broker, store, .. } = &recording.site;
    let (queue, began) = (broker.connect().await?, Instant::now());
    for _ in 0..copies {
        for job in jobs.iter_mut() {
            *job = job.clone().retried();
            queue.order(&Order { job: job.clone(), epoch: 0, round: 0, lane: Lane::Batch }).await?;
        }
    }
    let (total, done, finished) = (copies * jobs.len(), &AtomicUsize::new(0), &CancellationToken::new());
    let count = |Notice { run, job, .. }, _| async move {
        let reply = store.result(&run, &job.expect("only workers publish here")).await?;
        assert!(matches!(reply, Some(Reply::Done(_) | Reply::Need(_))), "a job ended as {reply:?}");
        if done.fetch_add(1, SeqCst) + 1 == total {
            finished.cancel();
        }
        Ok(())
    };
    queue.consume(Role::Coordinator, 1, finished, count).await;
    Ok(total as f64 / began.elapsed().as_secs_f64())
}

pub async fn waiting_workers(program: &Path, recording: &Recording) -> Result<()> {
    let recorded = recording.jobs.iter().filter(|job| job.task.stage() == Stage::Recorder).count();
    let (runs, wait) = (4 * WORKERS, Duration::from_millis(500));
    let ideal = (runs * recorded) as f64 * wait.as_secs_f64() / WORKERS as f64;
    let (seconds, _) = replay_in_a_fleet(program, recording, runs, wait).await?;
    let measured =
        format!("**{:.1}%**: {runs} runs in {seconds:.1} s, ideally {ideal:.1} s", 100.0 * ideal / seconds);
    row("64 workers whose jobs wait 0.5 s", &measured, "≥ 90%", Some(ideal / seconds >= 0.9));

    let (seconds, cpu) = replay_in_a_fleet(program, recording, runs, Duration::ZERO).await?;
    let jobs = (runs * recording.jobs.len()) as f64;
    let measured = format!(
        "**{:.0} jobs a second**, with all on this machine; the coordinator uses {:.2} ms of CPU a job",
        jobs / seconds,
        1000.0 * cpu / jobs
    );
    row("One coordinator, when jobs take no time", &measured, "none", None);
    Ok(())
}

/// The seconds until all runs have ended, and the coordinator's CPU seconds.
async fn replay_in_a_fleet(
    program: &Path,
    recording: &Recording,
    runs: usize,
    wait: Duration,
) -> Result<(f64, f64)> {
    let site = Site::new(program).await?;
    for number in 0..runs {
        let request =
            Request { is_local: false, batch: Some(recording.run.clone()), ..recording.request.clone() };
        Journal::create(&site.store, format!("replay-{number}").parse()?, request).await?;
    }
    let others = Stage::ALL
        .into_iter()
        .filter(|stage| *stage != Stage::Recorder)
        .map(|stage| (stage, 8, Duration::ZERO));
    let crew = std::iter::repeat_n((Stage::Recorder, 1, wait), WORKERS).chain(others);
    let work = try_join_all(crew.map(async |(stage, slots, wait)| {
        recording.serve(stage, slots, wait, site.broker.connect().await?, &site.store).await;
        anyhow::Ok(())
    }));
    let (began, coordinator) = (Instant::now(), site.command("worker coordinator", None).spawn()?);
    let ended = async {
        while !site.store.markers().await?.is_empty() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        let measured = (began.elapsed().as_secs_f64(), cpu_seconds(&coordinator)?);
        let summaries = Runs::new(site.store.clone(), site.folder.path().into()).summaries().await?;
        ensure!(
            summaries.iter().filter(|run| run.state == RunState::Passed).count() == runs,
            "a replay did not pass"
        );
        Ok(measured)
    };
    tokio::select! {
        measured = ended => measured,
        stopped = work => bail!("the workers stopped: {stopped:?}"),
    }
}
