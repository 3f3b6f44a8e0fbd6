//! Roles as processes of their own, which share a real broker and a real S3 store, and no disk.

mod access;
mod audit;
mod crew;
mod deploy;
mod faults;
mod relay;
pub mod servers;

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use crate::harness::{Outcome, Project, Running};
use servers::{BUCKET, Minio, NATS_LOGIN, NATS_USERS, Node, S3_PASSWORD, S3_USER, start_logged, start_nats};

pub struct Fleet {
    pub nats: Vec<Node>,
    pub minio: Minio,
    pub project: Project,
}

impl Fleet {
    pub fn new(nats_nodes: usize) -> Self {
        Self::secured(Project::new(), nats_nodes, NATS_USERS)
    }

    /// `security` is a part of each NATS server's configuration.
    pub fn secured(project: Project, nats_nodes: usize, security: &str) -> Self {
        let folder = project.path("");
        Self { minio: Minio::start(&folder), nats: start_nats(&folder, nats_nodes, security), project }
    }

    /// The environment that reaches this fleet.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        variables(self.minio.port, self.nats.iter().map(|node| node.port))
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = self.project.command(words);
        command.envs(self.variables());
        command
    }

    pub fn run(&self, words: &str) -> Outcome {
        Running::of(&mut self.command(words)).finish()
    }

    #[track_caller]
    pub fn json(&self, words: &str, code: i32) -> Value {
        self.run(&format!("{words} --json")).json(code)
    }

    pub fn worker(&self, roles: &str) -> Running {
        self.start_apart(&mut self.command(&format!("worker {roles} --slots 2")))
    }

    /// Starts it in an empty folder, with a home that cannot be written. It logs to `workers.log`.
    pub fn start_apart(&self, command: &mut Command) -> Running {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let folder = self.project.path(&format!("w{}", STARTED.fetch_add(1, Ordering::Relaxed)));
        std::fs::create_dir(&folder).unwrap();
        command.current_dir(&folder).env("TMPDIR", &folder).env("PLAYPROOF_HOME", "/dev/null/home");
        start_logged(command, &self.project.path("workers.log"))
    }
}

impl Drop for Fleet {
    #[expect(clippy::print_stderr, reason = "a failed test shows it")]
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = std::fs::read_to_string(self.project.path("workers.log")).unwrap_or_default();
            let lines: Vec<_> = log.lines().collect();
            eprintln!("The workers' last words:\n{}", lines[lines.len().saturating_sub(60)..].join("\n"));
        }
    }
}

pub fn variables(store_port: u16, nats_ports: impl Iterator<Item = u16>) -> Vec<(&'static str, String)> {
    let urls: Vec<_> = nats_ports.map(|port| format!("nats://{NATS_LOGIN}@127.0.0.1:{port}")).collect();
    vec![
        ("PLAYPROOF_NATS", urls.join(",")),
        ("PLAYPROOF_STORE", format!("s3://{BUCKET}/fleet")),
        ("AWS_ENDPOINT", format!("http://127.0.0.1:{store_port}")),
        ("AWS_ALLOW_HTTP", "true".to_owned()),
        ("AWS_ACCESS_KEY_ID", S3_USER.to_owned()),
        ("AWS_SECRET_ACCESS_KEY", S3_PASSWORD.to_owned()),
    ]
}
