//! Runs an untrusted program under bubblewrap, or refuses to run it at all.
//!
//! The program has no network, no variables of ours, no home, and sees only the system's programs and libraries,
//! read-only. It can write to no disk: its folders are in memory, and files go in and out as archives on a pipe.

mod archive;
mod watchdog;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use bytes::Bytes;
use playproof_child::Tether;
use playproof_proto::Problem;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

/// Not all of `/usr`: containers keep applications, and their keys, in `/usr/src`.
const SYSTEM: &str = "/bin /sbin /lib /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/share \
                      /etc/alternatives /etc/fonts /etc/ld.so.cache";
const WRAPPER: &str = r#"ulimit -c 0 && ulimit -d "$0" && tar -xmf - && mkdir -p out && "$@" >&2 </dev/null && tar -C out -cf - ."#;
const LOG_BYTES: usize = 8 << 10;
const HINT: &str =
    "install bubblewrap 0.8 or later on Linux, and allow it user namespaces; see docs/assets.md";

/// By relative path.
pub type Files = BTreeMap<String, Bytes>;

/// Proof that bubblewrap works here.
#[derive(Debug, Clone)]
pub struct Sandbox {
    bwrap: PathBuf,
}

#[derive(Debug, Clone)]
pub struct Program {
    /// Absolute, and no link.
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// Further files and folders that it may read, such as its own libraries.
    pub read_only: Vec<PathBuf>,
    /// What it finds in its working folder, `/work`. What it leaves in `/work/out` comes back.
    pub inputs: Files,
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Bytes, for all of its processes together.
    pub memory: u64,
    /// Bytes that `/work` can hold, inputs included, and as many in `/tmp`.
    pub space: u64,
    /// Bytes that may come back.
    pub output: u64,
}

#[derive(Debug)]
pub struct Finished {
    pub outputs: Files,
    /// The end of what it printed.
    pub log: String,
}

/// Each reads on from the program's name. All but `System` are the program's doing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("failed: {}", log.trim().lines().last().unwrap_or("it printed nothing"))]
    Failed { log: String },
    #[error("ran for more than {0:?}")]
    Time(Duration),
    #[error("used more than {} MiB of memory", .0 >> 20)]
    Memory(u64),
    #[error("started more than {} processes", watchdog::MAX_PROCESSES)]
    Processes,
    #[error("wrote more than {} KiB", .0 >> 10)]
    Output(u64),
    #[error("left an output that is not a plain file")]
    NotAFile,
    #[error("could not be started: {0}")]
    System(#[from] io::Error),
}

impl Sandbox {
    /// Finds bubblewrap on the path, and tries it.
    pub async fn find() -> Result<Self, Problem> {
        let missing = |_| Problem::new("untrusted code needs a sandbox, and bubblewrap was not found", HINT);
        Self::at(which::which("bwrap").map_err(missing)?).await
    }

    pub async fn at(bwrap: PathBuf) -> Result<Self, Problem> {
        let sandbox = Self { bwrap };
        let trial = Program {
            path: "/bin/true".into(),
            arguments: Vec::new(),
            read_only: Vec::new(),
            inputs: Files::new(),
            limits: Limits {
                time: Duration::from_secs(60),
                memory: 64 << 20,
                space: 1 << 20,
                output: 1 << 20,
            },
        };
        match sandbox.run(&trial).await {
            Ok(_) => Ok(sandbox),
            Err(error) => {
                Err(Problem::new(format!("untrusted code needs a sandbox, and bubblewrap {error}"), HINT))
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.bwrap
    }

    /// Nothing that the program started outlives this call, or Playproof.
    pub async fn run(&self, program: &Program) -> Result<Finished, Error> {
        let Limits { time, memory, output, .. } = program.limits;
        let inputs = archive::pack(&program.inputs)?;
        let tether = Tether::new("sandbox")?;
        let mut child = tether.spawn(&mut self.command(program))?;
        let id = child.id().expect("it has not been waited for");
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("they are piped");

        let feed = async move {
            // A sandbox that cannot start closes the pipe, and its log says why.
            stdin.write_all(&inputs).await.ok();
            Ok(())
        };
        let collect = async {
            let mut packed = Vec::new();
            stdout.take(output + 1).read_to_end(&mut packed).await?;
            if packed.len() as u64 > output { Err(Error::Output(output)) } else { Ok(packed) }
        };
        let exit = async { Ok(child.wait().await?) };
        let ((), packed, log, status) = tokio::select! {
            ended = async { tokio::try_join!(feed, collect, tail(stderr), exit) } => ended?,
            breach = watchdog::watch(id, memory) => return Err(breach),
            () = tokio::time::sleep(time) => return Err(Error::Time(time)),
        };
        if !status.success() {
            return Err(Error::Failed { log });
        }
        Ok(Finished { outputs: archive::unpack(&packed).ok_or(Error::NotAFile)?, log })
    }

    fn command(&self, Program { path, arguments, read_only, limits, .. }: &Program) -> Command {
        let mut command = Command::new(&self.bwrap);
        // Cleared here and not by bubblewrap, whose own process is visible inside.
        command.env_clear().envs([("PATH", "/usr/bin:/bin"), ("HOME", "/tmp"), ("LANG", "C.UTF-8")]);
        command.args([
            "--unshare-all",
            "--unshare-user",
            "--disable-userns",
            "--uid",
            "1000",
            "--gid",
            "1000",
        ]);
        command.args(["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--hostname", "sandbox"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for folder in ["/work", "/tmp"] {
            command.args(["--size", &limits.space.to_string(), "--tmpfs", folder]);
        }
        for folder in SYSTEM.split(' ') {
            command.args(["--ro-bind-try", folder, folder]);
        }
        for path in read_only.iter().chain([path]) {
            command.arg("--ro-bind").args([path, path]);
        }
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/work"]);
        // The watchdog only samples, so the kernel bounds each process too. Programs reserve more than they use.
        let kib_for_each = (limits.memory * 2) >> 10;
        command.args(["--", "/bin/sh", "-c", WRAPPER, &kib_for_each.to_string()]).arg(path).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }
}

async fn tail(mut pipe: impl AsyncRead + Unpin) -> Result<String, Error> {
    let mut kept = Vec::with_capacity(2 * LOG_BYTES);
    while pipe.read_buf(&mut kept).await? > 0 {
        kept.drain(..kept.len().saturating_sub(LOG_BYTES));
    }
    Ok(String::from_utf8_lossy(&kept).into_owned())
}
