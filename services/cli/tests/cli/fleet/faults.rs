//! Batches go on while everything around them breaks, and must end as an undisturbed batch does.
//!
//! `CHAOS_RUNS` and `CHAOS_FAULTS` make it longer, as `make chaos` does. `CHAOS_SEED` orders the faults.
#![expect(clippy::print_stderr, reason = "it tells what it did, which a failure needs")]

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use regex::bytes::Regex;
use serde_json::{Value, json};

use super::Fleet;
use super::audit::{audit, objects};
use super::crew::Crew;
use super::relay::Moment;
use crate::harness::{SMALL_DOC, WALK};

const ROLES: [&str; 6] =
    ["coordinator", "coordinator", "recorder", "recorder", "designer builder fixer", "media critic verifier"];
const GAMES: &str = "games/sound.html games/throws.html";
const OUTAGE: Duration = Duration::from_secs(4);
/// The writes of a commit, as they look on the wire: a worker's, and then a coordinator's.
const STEPS: [&str; 9] = [
    r"PUT \S+/attempts/",
    r"PUT \S+/blobs/",
    r"PUT \S+/results/",
    r"PUB playproof\.coordinator\.",
    r"PUB \$JS\.ACK\.PLAYPROOF\.recorder",
    r"PUT \S+/journal/",
    r"PUB playproof\.recorder\.",
    r"PUT \S+/summaries/",
    r"fleet/open/\S+\.0\b",
];

#[derive(Debug, Clone, Copy)]
enum Fault {
    At(&'static str, Moment),
    KillAny,
    Drain,
    RestartBroker,
    KillLeader,
    WipeBroker,
    FailStore,
    FillDisk,
    Garbage,
}

/// Every kind once, and then as many again as it takes.
fn plan(count: usize, random: &mut fastrand::Rng) -> Vec<Fault> {
    use Fault::*;
    let mut faults = Vec::new();
    while faults.is_empty() || faults.len() < count {
        // Each step's `Before` is the previous one's `After`, but for timing. The short form takes one of the two.
        let mut round: Vec<_> =
            STEPS.map(|step| At(step, if random.bool() { Moment::Before } else { Moment::After })).into();
        round.extend([
            KillAny,
            KillAny,
            Drain,
            At(STEPS[1], Moment::Frozen),
            RestartBroker,
            KillLeader,
            WipeBroker,
            FailStore,
            FillDisk,
            Garbage,
        ]);
        random.shuffle(&mut round);
        faults.extend(round);
    }
    faults
}

struct Chaos {
    crew: Crew,
    fleet: Fleet,
    random: fastrand::Rng,
    began: Instant,
}

impl Chaos {
    #[track_caller]
    fn until(&mut self, what: &str, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !has_happened(self) {
            assert!(began.elapsed() < Duration::from_secs(900), "still waiting until {what}");
            self.crew.tend(&self.fleet);
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn pause(&mut self, time: Duration) {
        let end = Instant::now() + time;
        self.until("a pause ends", |_| Instant::now() > end);
    }

    fn runs(&self) -> Vec<Value> {
        self.fleet.json("status", 0)["runs"].as_array().unwrap().clone()
    }

    fn unfinished(&self) -> usize {
        self.runs().iter().filter(|run| run["state"] == "running").count()
    }

    fn finish(&mut self) {
        self.until("every run has ended", |chaos| {
            chaos.pause(Duration::from_secs(1));
            chaos.unfinished() == 0
        });
    }

    /// The broker may still be choosing a leader, and then nothing is accepted.
    fn submit(&mut self, inputs: &str) {
        self.until("a batch is accepted", |chaos| {
            chaos.fleet.run(&format!("batch {inputs} --detach")).code == 0
        });
    }

    /// Every fault must find work to disturb.
    fn feed(&mut self, at_least: usize) {
        while self.unfinished() < 4 || self.runs().len() < at_least {
            let inputs = if self.random.u8(..8) == 0 { "docs" } else { GAMES };
            self.submit(inputs);
        }
    }

    /// Lasts until some time after a worker has met it.
    fn outage(&mut self, sign: &str) {
        let before = self.fleet.project.read("workers.log").len();
        self.until(sign, |chaos| {
            let log = chaos.fleet.project.read("workers.log");
            log[before..].lines().any(|line| line.contains("the store failed") && line.contains(sign))
        });
        self.pause(OUTAGE);
    }

    fn inflict(&mut self, fault: Fault) {
        eprintln!("{:6.1} s  {fault:?}", self.began.elapsed().as_secs_f64());
        let chosen = self.random.usize(..ROLES.len());
        match fault {
            Fault::At(step, moment) => {
                *self.crew.traps.once.lock().unwrap() = Some((Regex::new(step).unwrap(), moment));
                self.until(step, |chaos| {
                    let is_sprung = chaos.crew.traps.once.lock().unwrap().is_none();
                    if !is_sprung {
                        chaos.pause(Duration::from_millis(500));
                        chaos.feed(0);
                    }
                    is_sprung
                });
            }
            Fault::KillAny | Fault::Drain => {
                self.until("it is up", |chaos| chaos.crew.members[chosen].process.is_some());
                let signal = if matches!(fault, Fault::Drain) { "TERM" } else { "KILL" };
                self.crew.members[chosen].process.as_ref().unwrap().signal(signal);
            }
            Fault::RestartBroker => self.fleet.nats.iter_mut().for_each(|node| node.kill()),
            Fault::WipeBroker => self.fleet.nats.iter_mut().for_each(|node| node.wipe()),
            Fault::KillLeader => {
                self.until("there is a leader to kill", |chaos| {
                    let leads = |index, stream: Value| stream["cluster"]["leader"] == format!("n{index}");
                    let mut nodes = chaos.fleet.nats.iter_mut().enumerate();
                    let leader =
                        nodes.find(|(index, node)| node.stream().is_some_and(|stream| leads(*index, stream)));
                    leader.map(|(_, node)| node.kill()).is_some()
                });
                self.pause(OUTAGE);
            }
            Fault::FailStore => {
                self.crew.traps.store_is_down.store(true, SeqCst);
                self.outage("503");
                self.crew.traps.store_is_down.store(false, SeqCst);
            }
            Fault::FillDisk => {
                let path = self.fleet.minio.disk.join("ballast");
                let mut ballast = std::fs::File::create(&path).unwrap();
                let full = std::iter::repeat_with(|| ballast.write_all(&[0; 1 << 16])).find_map(Result::err);
                assert_eq!(full.unwrap().kind(), std::io::ErrorKind::StorageFull);
                self.outage("Storage");
                std::fs::remove_file(path).unwrap();
            }
            Fault::Garbage => self.until("a message is queued", |chaos| chaos.publish_garbage().is_ok()),
        }
        self.fleet.nats.iter_mut().for_each(|node| node.start());
    }

    /// Under the name of a real run, which must not be taken to be busy for ever.
    fn publish_garbage(&self) -> anyhow::Result<()> {
        let subject = format!("playproof.recorder.batch.{}.garbage", self.runs()[0]["run"].as_str().unwrap());
        tokio::runtime::Runtime::new()?.block_on(async {
            let options =
                async_nats::ConnectOptions::with_user_and_password("tester".into(), "pass/word@1".into());
            let client = options.connect(format!("127.0.0.1:{}", self.fleet.nats[0].port)).await?;
            async_nats::jetstream::new(client).publish(subject, "not a job".into()).await?.await?;
            Ok(())
        })
    }

    /// What must not depend on faults, with the input's name.
    fn outcome(&self, run: &Value) -> (String, Value) {
        let report = self.fleet.json(&format!("status {}", run["run"].as_str().unwrap()), 0);
        let versions = report["versions"].as_array().unwrap().iter();
        let seen =
            versions.map(|version| json!([version["hash"], version["score"], version["play"]["state_hash"]]));
        let name = run["name"].as_str().unwrap().rsplit('/').next().unwrap();
        (
            name.to_owned(),
            json!([report["state"], report["reason"], report["score"], seen.collect::<Value>()]),
        )
    }
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn every_accepted_run_ends_as_it_would_have_without_faults() {
    let fleet = Fleet::new(3);
    fleet.project.write("docs/pebble.md", SMALL_DOC);
    fleet.project.write("games/sound.html", WALK.replace("ON_GEM", ""));
    fleet.project.write("games/throws.html", WALK.replace("ON_GEM", "null.gem;"));
    let random = fastrand::Rng::with_seed(setting("CHAOS_SEED", 1) as u64);
    let mut chaos = Chaos { crew: Crew::new(&fleet, &ROLES), fleet, random, began: Instant::now() };

    // A job that kills whichever worker reads its doc. No worker is up yet.
    let poisoned = chaos.fleet.json("run docs/pebble.md --detach", 0)["run"].as_str().unwrap().to_owned();
    let poison = Regex::new(&format!(r"GET \S+/{poisoned}/blobs/")).unwrap();
    ["docs", GAMES].into_iter().for_each(|inputs| chaos.submit(inputs));
    chaos.fleet.json(&format!("stop {poisoned}"), 0);
    chaos.finish();
    let calm = chaos.runs().into_iter().filter(|run| run["run"] != poisoned.as_str());
    let undisturbed: BTreeMap<_, _> = calm.map(|run| chaos.outcome(&run)).collect();
    let states: Vec<_> = undisturbed.values().map(|outcome| &outcome[0]).collect();
    assert_eq!(states, ["passed", "passed", "short"], "{undisturbed:?}");
    *chaos.crew.traps.poison.lock().unwrap() = Some(poison);
    chaos.fleet.json(&format!("resume {poisoned} --detach"), 0);
    chaos.submit("docs");

    let faults = plan(setting("CHAOS_FAULTS", 1), &mut chaos.random);
    let wanted_runs = setting("CHAOS_RUNS", 0);
    for (done, fault) in faults.iter().enumerate() {
        chaos.feed(4 + wanted_runs * (done + 1) / faults.len());
        chaos.inflict(*fault);
        let pause = chaos.random.u64(..1000);
        chaos.pause(Duration::from_millis(pause));
    }
    chaos.finish();

    let status = chaos.fleet.run(&format!("status {poisoned}")).stdout;
    assert!(status.contains("Failed jobs") && status.contains("its worker died"), "{status}");
    *chaos.crew.traps.poison.lock().unwrap() = None;
    chaos.fleet.json(&format!("resume {poisoned} --detach"), 0);
    chaos.finish();

    let runs = chaos.runs();
    for run in &runs {
        let (name, outcome) = chaos.outcome(run);
        assert_eq!(outcome, undisturbed[&name], "run {} of {name}", run["run"]);
    }
    let audit = audit(&objects(&chaos.fleet));
    assert!(audit.repeated_jobs > 1, "the faults disturbed nothing");
    eprintln!(
        "{} runs ({} undisturbed) and {} faults in {:.0} s: {} jobs, {} started more than once; {} blobs",
        runs.len(),
        undisturbed.len(),
        faults.len() + 1,
        chaos.began.elapsed().as_secs_f64(),
        audit.jobs,
        audit.repeated_jobs,
        audit.blobs
    );
}
