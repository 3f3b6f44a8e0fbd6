//! Real servers on loopback: MinIO, and NATS alone or as a cluster.

use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use reqwest::blocking::Client;

use crate::harness::{Running, checkout, wait_until};

pub const BUCKET: &str = "playproof";
pub const S3_USER: &str = "tester";
pub const S3_PASSWORD: &str = "a-test-password";
pub const NATS_USERS: &str = r#"authorization { user: tester, password: "pass/word@1" }"#;
pub const NATS_LOGIN: &str = "tester:pass%2Fword%401";

/// A program that `deploy/setup.sh dev` installs.
pub fn tool(name: &str) -> PathBuf {
    let path = checkout().join("target/tools/bin").join(name);
    assert!(path.exists(), "{name} is missing: run `make setup-dev`");
    path
}

/// Below the range that outgoing connections take, so that a restarted server finds it free.
pub fn free_port() -> u16 {
    std::iter::repeat_with(|| fastrand::u16(10_000..32_000))
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap()
}

/// Its output goes to a file, since a pipe that nobody reads would block it.
pub fn start_logged(command: &mut Command, log: &Path) -> Running {
    let log = std::fs::File::options().create(true).append(true).open(log).unwrap();
    Running::of(command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log))
}

/// Shared, since making one reads every certificate of the system.
pub static CLIENT: LazyLock<Client> =
    LazyLock::new(|| Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap());

/// The body of a reply with status 200.
pub fn get(port: u16, path: &str) -> Option<String> {
    CLIENT.get(format!("http://127.0.0.1:{port}{path}")).send().ok()?.error_for_status().ok()?.text().ok()
}

pub struct Minio {
    pub port: u16,
    /// Its disk, as seen from outside its mount namespace.
    pub disk: PathBuf,
    _server: Running,
}

impl Minio {
    /// It gets a disk of its own, in memory, so that a test can fill it.
    pub fn start(folder: &Path) -> Self {
        let (port, data) = (free_port(), folder.join("minio"));
        std::fs::create_dir_all(&data).unwrap();
        let script = r#"mount -t tmpfs -o size=1g tmpfs "$1" && mkdir "$1/$2" && exec "$0" server --quiet --address "$3" --console-address "$4" --certs-dir "$1.certs" "$1""#;
        let mut command = Command::new("unshare");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", script])
            .arg(tool("minio"))
            .arg(&data)
            .arg(BUCKET);
        command.args([port, free_port()].map(|port| format!("127.0.0.1:{port}")));
        command.envs([("MINIO_ROOT_USER", S3_USER), ("MINIO_ROOT_PASSWORD", S3_PASSWORD)]);
        command.envs([("MINIO_UPDATE", "off"), ("MINIO_BROWSER", "off"), ("MINIO_CI_CD", "on")]);
        let mut server = start_logged(&mut command, &folder.join("minio.log"));
        wait_until("MinIO is ready", || {
            assert!(!server.has_ended(), "{}", std::fs::read_to_string(folder.join("minio.log")).unwrap());
            get(port, "/minio/health/cluster").is_some()
        });
        Self { port, disk: format!("/proc/{}/root{}", server.id(), data.display()).into(), _server: server }
    }
}

pub struct Node {
    pub port: u16,
    pub monitor: u16,
    folder: PathBuf,
    server: Option<Running>,
}

impl Node {
    pub fn start(&mut self) {
        let mut command = Command::new(playproof_queue::find_nats_server(None).unwrap());
        command.arg("--config").arg(self.folder.with_extension("conf"));
        self.server.get_or_insert_with(|| start_logged(&mut command, &self.folder.with_extension("log")));
    }

    pub fn kill(&mut self) {
        self.server = None;
    }

    pub fn wipe(&mut self) {
        self.kill();
        std::fs::remove_dir_all(&self.folder).unwrap();
    }

    /// What its monitoring port says of Playproof's stream.
    pub fn stream(&self) -> Option<serde_json::Value> {
        let state: serde_json::Value =
            serde_json::from_str(&get(self.monitor, "/jsz?consumers=true&config=true")?).ok()?;
        state["account_details"]
            .as_array()?
            .iter()
            .find_map(|account| account["stream_detail"].get(0).cloned())
    }
}

/// `security` is a part of the configuration file, such as [`NATS_USERS`].
pub fn start_nats(folder: &Path, count: usize, security: &str) -> Vec<Node> {
    let peers: Vec<u16> = (0..count).map(|_| free_port()).collect();
    let routes: Vec<_> = peers.iter().map(|port| format!("\"nats://127.0.0.1:{port}\"")).collect();
    let node = |(index, peer)| {
        let mut node = Node {
            port: free_port(),
            monitor: free_port(),
            folder: folder.join(format!("n{index}")),
            server: None,
        };
        let mut config = format!(
            "server_name: n{index}\nlisten: \"127.0.0.1:{}\"\nhttp: \"127.0.0.1:{}\"\njetstream {{ store_dir: {:?} }}\n{security}\n",
            node.port, node.monitor, node.folder
        );
        if count > 1 {
            // Clients must stay with the addresses that they were given, which may be a test's relays.
            config += &format!(
                "cluster {{ name: test, listen: \"127.0.0.1:{peer}\", no_advertise: true, routes: [{}] }}\n",
                routes.join(", ")
            );
        }
        std::fs::write(node.folder.with_extension("conf"), config).unwrap();
        node.start();
        node
    };
    let nodes: Vec<Node> = peers.iter().enumerate().map(node).collect();
    for node in &nodes {
        let is_ready = || {
            get(node.monitor, "/healthz").is_some() && TcpStream::connect(("127.0.0.1", node.port)).is_ok()
        };
        wait_until("NATS is ready", is_ready);
    }
    nodes
}
