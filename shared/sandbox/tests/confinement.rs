//! Shell scripts under real bubblewrap, against a listener and files that the tests make.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use playproof_sandbox::{Error, Files, Finished, Limits, Program, Sandbox};

fn script(text: &str) -> Program {
    Program {
        path: "/bin/bash".into(),
        arguments: vec!["-c".into(), text.into()],
        read_only: Vec::new(),
        inputs: Files::new(),
        limits: Limits { time: Duration::from_secs(300), memory: 256 << 20, space: 4 << 20, output: 1 << 20 },
    }
}

async fn run(program: Program) -> Result<Finished, Error> {
    Sandbox::find().await.unwrap().run(&program).await
}

async fn failure(program: Program) -> String {
    run(program).await.unwrap_err().to_string()
}

fn works_outside(text: &str) -> bool {
    std::process::Command::new("/bin/bash").args(["-c", text]).output().unwrap().status.success()
}

#[tokio::test]
async fn files_go_in_and_come_out() {
    let inputs = [("deep/in.txt".to_owned(), "quiet".into())].into();
    let program = script("mkdir out/a; tr a-z A-Z < deep/in.txt > out/a/b.txt; echo done");
    let finished = run(Program { inputs, ..program }).await.unwrap();
    assert_eq!(finished.outputs, [("a/b.txt".to_owned(), "QUIET".into())].into());
    assert_eq!(finished.log, "done\n");
    assert_eq!(failure(script("echo first; echo why >&2; exit 3")).await, "failed: why");
}

#[tokio::test]
async fn a_loopback_listener_is_out_of_reach() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let connect = format!("echo hello > /dev/tcp/127.0.0.1/{}", listener.local_addr().unwrap().port());
    assert!(failure(script(&connect)).await.contains("Connection refused"));
    assert!(listener.accept().is_err());
    assert!(works_outside(&connect) && listener.accept().is_ok());
}

#[tokio::test]
async fn our_files_are_hidden_or_read_only() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("note");
    std::fs::write(&file, "mine").unwrap();
    let (read, write) = (format!("cat {}", file.display()), format!("echo theirs > {}", file.display()));
    assert!(works_outside(&read));
    assert!(failure(script(&read)).await.contains("No such file"));

    let shown = |text| Program { read_only: vec![folder.path().into()], ..script(text) };
    assert_eq!(run(shown(&read)).await.unwrap().log, "mine");
    assert!(failure(shown(&write)).await.contains("Read-only file system"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "mine");

    let survey =
        "for folder in /* /usr/* /dev/shm; do if [ -w $folder -a -d $folder ]; then echo $folder; fi; done";
    assert_eq!(run(script(survey)).await.unwrap().log, "/tmp\n/work\n");
    let link = format!("ln -s {} out/link", file.display());
    assert!(matches!(run(script(&link)).await, Err(Error::NotAFile)));
}

#[tokio::test]
async fn no_variable_of_ours_is_inherited() {
    assert!(std::env::var("CARGO_MANIFEST_DIR").is_ok());
    let names = run(script("compgen -e")).await.unwrap().log;
    let by_the_shell = ["OLDPWD", "PWD", "SHLVL", "_"];
    assert_eq!(
        Vec::from_iter(names.lines().filter(|name| !by_the_shell.contains(name))),
        ["HOME", "LANG", "PATH"]
    );
}

#[tokio::test]
async fn each_limit_ends_the_program() {
    let mut slow = script("sleep 1000");
    slow.limits.time = Duration::from_millis(100);
    assert_eq!(failure(slow).await, "ran for more than 100ms");

    // Each is within the limit alone.
    let mut greedy = script("for i in 1 2 3 4; do dd if=/dev/zero bs=20M count=1 | sleep 1000 & done; wait");
    greedy.limits.memory = 48 << 20;
    assert_eq!(failure(greedy).await, "used more than 48 MiB of memory");

    let many = script("for i in {1..70}; do (sleep 1000 &); done; sleep 1000");
    assert_eq!(failure(many).await, "started more than 64 processes");
    assert_eq!(failure(script("truncate -s 2M out/big")).await, "wrote more than 1024 KiB");
    assert!(failure(script("head -c 5M /dev/zero > /tmp/big")).await.contains("No space left"));

    let log = run(script("seq 100000")).await.unwrap().log;
    assert!(log.len() == 8 << 10 && log.ends_with("\n100000\n"));
}

#[tokio::test]
async fn a_bubblewrap_that_cannot_start_is_a_refusal() {
    let folder = tempfile::tempdir().unwrap();
    let (source, fake) = (folder.path().join("source"), folder.path().join("bwrap"));
    std::fs::write(&source, "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1").unwrap();
    // A file that this process has had open for writing may be busy while other tests fork.
    assert!(works_outside(&format!("cp {} {}", source.display(), fake.display())));
    std::fs::set_permissions(&fake, std::fs::Permissions::from_mode(0o755)).unwrap();
    let problem = Sandbox::at(fake).await.unwrap_err();
    assert_eq!(problem.cause, "untrusted code needs a sandbox, and bubblewrap failed: bwrap: no namespaces");
}
