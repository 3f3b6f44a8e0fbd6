//! Child processes that cannot outlive Playproof, even after SIGKILL.
//!
//! Each child joins a process group led by a shell that waits on a pipe from this process. However this
//! process ends, the kernel closes the pipe, and the shell kills the group. That also reaches grandchildren,
//! such as the browser behind a launcher script, which a parent-death signal would miss.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tokio::process::{Child, Command};

/// A process group and a scratch folder. Both go when this is dropped or the process dies.
#[derive(Debug)]
pub struct Tether {
    group: i32,
    scratch: PathBuf,
    _watchers: [Child; 2],
}

impl Tether {
    pub fn new(name: &str) -> io::Result<Self> {
        let leader = watcher("read -r _; kill -9 0").spawn()?;
        let group = leader.id().expect("it has not been waited for").cast_signed();
        let prefix = format!("playproof-{name}-");
        let private = Permissions::from_mode(0o700);
        let scratch = tempfile::Builder::new().prefix(&prefix).permissions(private).tempdir()?.keep();
        // The pause lets the group die first, so that nothing writes to the folder again.
        let janitor = watcher(r#"read -r _; sleep 0.2; rm -rf "$0""#).arg(&scratch).spawn()?;
        Ok(Self { group, scratch, _watchers: [leader, janitor] })
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// The id of the process group.
    pub fn group(&self) -> i32 {
        self.group
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.group).spawn()
    }
}

/// In a group of its own, so that Ctrl-C at the terminal reaches only Playproof.
fn watcher(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]).env_clear().env("PATH", "/usr/bin:/bin").process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}
