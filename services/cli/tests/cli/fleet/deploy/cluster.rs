//! A Kubernetes API server with no nodes, which judges manifests as a real cluster's does.

use std::process::Command;

use serde_json::Value;

use super::{outcome_of, output_of};
use crate::fleet::servers::{free_port, start_logged, tool};
use crate::harness::{Outcome, Project, Running, wait_until};

pub struct Cluster {
    project: Project,
    port: u16,
    _servers: [Running; 2],
}

impl Cluster {
    pub fn start() -> Self {
        let (project, port) = (Project::new(), free_port());
        let [clients, peers] = [free_port(), free_port()].map(|port| format!("http://127.0.0.1:{port}"));
        project.write("tokens.csv", "a-test-token,tester,1,system:masters\n");
        output_of(Command::new("openssl").args(["genrsa", "-out"]).arg(project.path("accounts.key")));
        let start = |program: &str, words: String| {
            let mut command = Command::new(tool(program));
            command.current_dir(project.path("")).args(words.split_whitespace());
            start_logged(&mut command, &project.path("log"))
        };
        let etcd = format!(
            "--listen-client-urls {clients} --advertise-client-urls {clients} --listen-peer-urls {peers}
             --initial-advertise-peer-urls {peers} --initial-cluster default={peers}"
        );
        let api = format!(
            "--etcd-servers {clients} --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port {port}
             --cert-dir . --token-auth-file tokens.csv --endpoint-reconciler-type none
             --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer test
             --service-account-key-file accounts.key --service-account-signing-key-file accounts.key"
        );
        let mut servers = [start("etcd", etcd), start("kube-apiserver", api)];
        let client = reqwest::blocking::Client::builder()
            .no_proxy()
            .danger_accept_invalid_certs(true)
            .build()
            .unwrap();
        wait_until("the API server is ready", || {
            assert!(!servers.iter_mut().any(Running::has_ended), "{}", project.read("log"));
            std::thread::sleep(std::time::Duration::from_millis(200));
            let request = client.get(format!("https://127.0.0.1:{port}/readyz")).bearer_auth("a-test-token");
            request.send().is_ok_and(|reply| reply.status().is_success())
        });
        Self { project, port, _servers: servers }
    }

    pub fn kubectl(&self, words: &str) -> Outcome {
        let mut command = Command::new(tool("kubectl"));
        command.current_dir(self.project.path("")).env_clear().env("HOME", self.project.path(""));
        command.arg(format!("--server=https://127.0.0.1:{}", self.port));
        command.args(["--token=a-test-token", "--certificate-authority=apiserver.crt"]);
        outcome_of(command.args(words.split_whitespace()))
    }

    pub fn apply(&self, objects: &[Value], words: &str) -> Outcome {
        let documents: Vec<_> = objects.iter().map(|object| format!("---\n{object}\n")).collect();
        self.project.write("objects.yaml", documents.concat());
        self.kubectl(&format!("apply --filename objects.yaml --validate=strict {words}"))
    }
}
