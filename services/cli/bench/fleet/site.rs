//! A scratch store and broker, and `playproof` processes on them.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use playproof_queue::{Broker, find_nats_server};
use playproof_store::Store;
use tokio::process::{Child, Command};

pub struct Site {
    pub folder: tempfile::TempDir,
    pub store: Store,
    pub broker: Broker,
    program: PathBuf,
}

impl Site {
    pub async fn new(program: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let store = Store::in_folder(&folder.path().join("store"))?;
        Ok(Self { folder, store, broker: new_broker().await?, program: program.to_owned() })
    }

    /// On this site's broker, and on one core if one is given.
    pub fn command(&self, words: &str, core: Option<usize>) -> Command {
        let mut command = Command::new(if core.is_some() { Path::new("taskset") } else { &self.program });
        if let Some(core) = core {
            command.args(["-c", &core.to_string()]).arg(&self.program);
        }
        command.args(words.split(' ')).current_dir(&self.folder).stdout(Stdio::null()).stderr(Stdio::null());
        command
            .env("PLAYPROOF_HOME", self.folder.path())
            .env("PLAYPROOF_NATS", self.broker.url())
            .kill_on_drop(true);
        command
    }
}

pub async fn new_broker() -> Result<Broker> {
    Broker::start(&find_nats_server(None)?).await
}

/// The seconds that a command takes.
pub async fn time(command: &mut Command) -> Result<f64> {
    let began = Instant::now();
    let output = command.stderr(Stdio::piped()).spawn()?.wait_with_output().await?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(began.elapsed().as_secs_f64())
}

fn read_proc(process: &Child, name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(format!("/proc/{}/{name}", process.id().context("the process has ended")?))?)
}

pub fn peak_megabytes(process: &Child) -> Result<f64> {
    let status = read_proc(process, "status")?;
    let kilobytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    Ok(kilobytes.context("no VmHWM")?.parse::<f64>()? * 1.024 / 1000.0)
}

pub fn cpu_seconds(process: &Child) -> Result<f64> {
    let stat = read_proc(process, "stat")?;
    // User and system time, in hundredths of a second.
    let ticks = stat.split_whitespace().skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    Ok(ticks / 100.0)
}
