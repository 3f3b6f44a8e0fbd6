//! The throwaway `nats-server` that a command starts when it is given no other.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use playproof_child::Tether;
use playproof_proto::Problem;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, Command};
use tokio::time::timeout;

use crate::{Access, Queue};

const START_LIMIT: Duration = Duration::from_secs(30);

/// Listens on a free loopback port, for holders of its token. It dies, with its data, when dropped.
#[derive(Debug)]
pub struct Broker {
    url: String,
    server: Child,
    _tether: Tether,
}

pub fn find_nats_server(setting: Option<&Path>) -> Result<PathBuf, Problem> {
    let hint = "run `make setup`, or set PLAYPROOF_NATS_SERVER to its path";
    match setting {
        Some(path) => which::which(path)
            .map_err(|_| Problem::new(format!("nats-server was not found at {}", path.display()), hint)),
        // Debian puts it in /usr/sbin, which only root has on the path.
        None => which::which("nats-server")
            .or_else(|_| which::which("/usr/sbin/nats-server"))
            .map_err(|_| Problem::new("nats-server was not found", hint)),
    }
}

impl Broker {
    pub async fn start(program: &Path) -> Result<Self> {
        let tether = Tether::new("nats")?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow::anyhow!("no randomness: {error}"))?;
        let token = playproof_proto::content_hash(&secret);
        // In a file that only this user can read: every user can see a command line.
        let config = tether.scratch().join("nats.conf");
        std::fs::write(&config, format!("authorization {{ token: \"{token}\" }}\n"))?;

        let mut command = Command::new(program);
        command.args(["--jetstream", "--addr", "127.0.0.1", "--port", "-1"]);
        command.arg("--config").arg(&config).arg("--store_dir").arg(tether.scratch());
        command.env_clear().stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut server =
            tether.spawn(&mut command).with_context(|| format!("cannot run {}", program.display()))?;

        let mut log = BufReader::new(server.stderr.take().expect("it is piped")).lines();
        let address =
            timeout(START_LIMIT, read_address(&mut log)).await.context("nats-server did not start")??;
        tokio::spawn(async move { tokio::io::copy(&mut log.into_inner(), &mut tokio::io::sink()).await });
        Ok(Self { url: format!("nats://{token}@{address}"), server, _tether: tether })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub async fn connect(&self) -> Result<Queue> {
        Queue::connect(&self.url, &Access::default()).await
    }

    /// Completes only if the server dies.
    pub async fn died(&mut self) {
        let _ = self.server.wait().await;
    }
}

async fn read_address(log: &mut Lines<BufReader<ChildStderr>>) -> Result<String> {
    let mut last = String::from("it printed nothing");
    while let Some(line) = log.next_line().await? {
        if let Some((_, address)) = line.split_once("Listening for client connections on ") {
            return Ok(address.to_owned());
        }
        last = line;
    }
    bail!("nats-server ended at once: {last}")
}
