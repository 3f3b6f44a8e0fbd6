//! No work is lost to a kill, a stop, or a broker that forgets everything.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::harness::{Project, Running, SMALL_DOC, wait_until};

fn hashes(report: &Value) -> Vec<(Value, Value)> {
    let versions = report["versions"].as_array().unwrap().iter();
    versions.map(|version| (version["hash"].clone(), version["play"]["state_hash"].clone())).collect()
}

/// Chromium and nats-server both name their scratch folders on their command lines.
fn has_children(project: &Project) -> bool {
    let listing = Command::new("ps").args(["-A", "-ww", "-o", "args"]).output().unwrap().stdout;
    String::from_utf8_lossy(&listing).contains(project.path("tmp").to_str().unwrap())
}

#[test]
fn killed_again_and_again_a_run_redoes_no_committed_job_and_ends_like_an_undisturbed_one() {
    let undisturbed = Project::new().write("doc.md", SMALL_DOC).json("run doc.md", 0);
    let project = Project::new();
    project.write("doc.md", SMALL_DOC);
    let mut committed_after = Vec::new();
    for (epoch, results) in [1, 4, 7, 11].into_iter().enumerate() {
        let mut command = project.start(if epoch == 0 { "run doc.md" } else { "resume last" });
        wait_until("the run has begun", || {
            project.stored("attempts").iter().any(|name| name.contains(&format!(".{epoch}.")))
        });
        wait_until("more jobs are committed", || {
            project.stored("results").len() >= results || command.has_ended()
        });
        assert!(!command.has_ended(), "{:?}", command.finish());
        assert!(has_children(&project));
        drop(command);
        committed_after.push(project.stored("results"));
        wait_until("the children have died", || !has_children(&project));
        assert_eq!(project.json("status last", 0)["state"], "interrupted");
    }
    assert_eq!(hashes(&project.json("resume last", 0)), hashes(&undisturbed));

    for attempt in project.stored("attempts") {
        let [job, epoch, _] = attempt.split('.').collect::<Vec<_>>()[..] else { panic!("{attempt}") };
        let earlier = &committed_after[..epoch.parse().unwrap()];
        assert!(!earlier.iter().flatten().any(|done| done == job), "{job} was redone");
    }
    wait_until("the scratch folders have gone", || project.path("tmp").read_dir().unwrap().next().is_none());
}

#[test]
fn ctrl_c_and_stop_both_keep_the_run_for_resume() {
    let project = Project::new();
    let command = project.write("doc.md", SMALL_DOC).start("run doc.md");
    wait_until("a job is committed", || !project.stored("results").is_empty());
    command.signal("INT");
    let outcome = command.finish();
    let run = project.json("status", 0)["runs"][0]["run"].as_str().unwrap().to_owned();
    assert!(outcome.code == 1 && outcome.stdout.contains(&format!("playproof resume {run}")), "{outcome:?}");

    let entries = project.stored("journal").len();
    let command = project.start(&format!("resume {run} --json"));
    wait_until("it is resumed", || project.stored("journal").len() > entries);
    assert_eq!(project.json("stop last", 0)["state"], "stopped");
    assert_eq!(command.finish().json(1)["state"], "stopped");
    assert_eq!(project.json("resume last", 0)["state"], "passed");
}

#[test]
fn separate_workers_finish_a_detached_run_though_the_broker_is_wiped() {
    let project = Project::new();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let start_broker = |folder| {
        let mut command = Command::new(playproof_queue::find_nats_server(None).unwrap());
        command.args(["--jetstream", "--addr", "127.0.0.1", "--port", &port.to_string(), "--store_dir"]);
        let broker = Running::of(command.arg(project.path(folder)).stderr(Stdio::null()));
        wait_until("the broker listens", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        broker
    };
    let broker = start_broker("first");
    project.write("doc.md", SMALL_DOC).write("playproof.toml", format!("nats = 'nats://127.0.0.1:{port}'"));
    let run = project.json("run doc.md --detach", 0)["run"].as_str().unwrap().to_owned();
    let first = ["coordinator", "designer builder"].map(|roles| project.start(&format!("worker {roles}")));
    wait_until("the game waits for a recorder", || project.stored("journal").len() == 3);

    drop(broker);
    let _broker = start_broker("second");
    let _rest =
        ["recorder", "media critic verifier fixer"].map(|roles| project.start(&format!("worker {roles}")));
    wait_until("the run ends", || project.path(&format!("home/store/summaries/{run}")).exists());
    assert_eq!(project.json(&format!("report {run}"), 0)["state"], "passed");
    for worker in first {
        worker.signal("TERM");
        assert_eq!(worker.finish().code, 0);
    }
}
